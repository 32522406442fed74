"""`--record`: each game as audio, a transcript and events, all valid at any moment."""

import struct
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path

from grammar.events import Event, Heard, Ignored, Say, Solved
from voice.errors import InputError
from voice.storage import transcripts
from voice.storage.logs import Appender, as_json

FORMAT = "ktane-voice recording"
VERSION = 1
_RATE = 16_000
_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
_MOST_SAMPLES = (2**32 - 1 - _HEADER.size) // 2


def games_in(folder: Path) -> list[Path]:
    """The event files, oldest first. Audio and transcript differ only in their suffix."""
    return sorted(folder.glob("game-*.jsonl"), key=lambda path: (len(path.name), path.name))


class Recorder:
    def __init__(
        self, folder: Path, start: Mapping[str, object], warn: Callable[[str], None]
    ) -> None:
        """`start` holds what a replay needs to begin in the same state."""
        names = (f"game-{number:03}" for number in count(1))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stem = folder / next(name for name in names if not any(folder.glob(f"{name}.*")))
            stem.with_suffix(".jsonl").touch()
        except OSError as error:
            raise InputError(
                f"Cannot record in {folder} ({error.strerror}); name another folder."
            ) from error
        self._warn = warn
        self._audio: Path | None = stem.with_suffix(".wav")
        self._samples = 0
        self._events = Appender(stem.with_suffix(".jsonl"), warn)
        self._transcript = Appender(stem.with_suffix(".txt"), warn)
        self._events.record({"format": FORMAT, "version": VERSION, **start})
        self._transcript.line(transcripts.HEADER)
        rules = start["rules"]
        for module, version in rules.items() if isinstance(rules, Mapping) else ():
            self._transcript.line(f"# rules: {module} {version}")

    def audio(self, pcm: bytes) -> None:
        """16-bit samples, exactly as the listener gets them."""
        if self._audio is None:
            return
        samples = self._samples + len(pcm) // 2
        try:
            if samples > _MOST_SAMPLES:
                raise OSError(0, "a WAV file holds at most 37 hours")
            with self._audio.open("r+b" if self._samples else "wb") as file:
                file.seek(_HEADER.size + 2 * self._samples)
                file.write(pcm)
                file.seek(0)
                file.write(_wav_header(samples))
            self._samples = samples
        except OSError as error:
            self._warn(f"Cannot write {self._audio} ({error.strerror}); its audio ends here.")
            self._audio = None

    def note(self, name: str, text: str = "") -> None:
        """An input that is not in the audio: `typed`, `silence`, `pause`, or whose voice it was."""
        self._events.record({"event": name, "text": text, "sample": self._samples})

    def __call__(self, event: Event) -> None:
        if record := as_json(event):
            self._events.record({**record, "sample": self._samples})
        match event:
            case Heard(text):
                self._transcript.line(" ".join(text.replace("#", " ").split()))
            case Ignored(text) if text:
                self._transcript.line(f"# ignored: {' '.join(text.split())}")
            case Say():
                self._transcript.line(f"# said: {event.text}")
            case Solved(_, data):
                self._transcript.line(f"# expect: {data['answer']}")


def _wav_header(samples: int) -> bytes:
    size = 2 * samples
    sizes = (b"RIFF", _HEADER.size - 8 + size, b"WAVE", b"fmt ", 16)
    return _HEADER.pack(*sizes, 1, 1, _RATE, 2 * _RATE, 2, 16, b"data", size)
