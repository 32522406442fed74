"""Finding microphones and speakers by name, since their numbers change."""

import os
import sys
from dataclasses import dataclass
from typing import Any, Literal

from voice.errors import Fault

Kind = Literal["input", "output"]
NOUNS: dict[Kind, str] = {"input": "microphone", "output": "speaker"}


class NoSuchDevice(Fault):
    pass


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    host: str
    rate: int
    channels: int
    is_default: bool

    @property
    def label(self) -> str:
        return f"{self.name} ({self.host})"


def portaudio() -> Any:
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, and its own error if that fails.
        raise Fault(
            f"PortAudio does not start ({error}); on Debian, install libportaudio2."
        ) from error
    return sounddevice


def silence_library_messages() -> None:
    """PortAudio and ALSA print their own errors at each failed try. Ours keep a copy of stderr."""
    if sys.platform == "linux" and (original := sys.__stderr__) and original is sys.stderr:
        original.flush()
        sys.stderr = os.fdopen(os.dup(2), "w", 1, original.encoding, errors="replace")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def list_devices(kind: Kind) -> list[Device]:
    library = portaudio()
    default = library.default.device[kind]
    return [
        Device(
            each["index"],
            each["name"],
            library.query_hostapis(each["hostapi"])["name"],
            int(each["default_samplerate"]),
            each[f"max_{kind}_channels"],
            each["index"] == default,
        )
        for each in library.query_devices()
        if each[f"max_{kind}_channels"]
    ]


def find_device(kind: Kind, name: str) -> Device:
    """By its label, its name or a part of either. No name means the default."""
    devices, wanted = list_devices(kind), name.casefold()
    if not devices:
        raise Fault(f"There is no {NOUNS[kind]}; plug one in.")
    exact = [each for each in devices if wanted in (each.label.casefold(), each.name.casefold())]
    matches = exact or [each for each in devices if wanted in each.label.casefold()]
    if not matches:
        raise NoSuchDevice(f"No {NOUNS[kind]} is named {name!r}; `ktane-voice devices` lists them.")
    return max(matches, key=lambda device: device.is_default)
