"""The microphone and speaker streams, watched and reopened on a thread of their own."""

import atexit
import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import soxr

from models.sound import RATE, Floats
from voice.audio.devices import NOUNS, Device, Kind, NoSuchDevice, find_device, portaudio
from voice.errors import Fault

# Waking up is most of what idling costs, so the stream that never rests has longer blocks.
_BLOCK_SECONDS = {"input": 0.064, "output": 0.02}
_STALLED_SECONDS = 2.0
_WATCH_SECONDS = 0.5
_PROBE_SECONDS = 1.5


class _Stream:
    """One direction, at the device's own rate, since many refuse 16 kHz."""

    def __init__(self, kind: Kind, name: str, move: Callable[..., Any]) -> None:
        self.device = find_device(kind, name)
        self.moved_at = self.sound_at = time.monotonic()
        self._move, self._resting = move, False
        rate = self.device.rate
        rates = (rate, RATE) if kind == "input" else (RATE, rate)
        self._resampler = soxr.ResampleStream(*rates, 1, quality="LQ")
        self._spare = np.zeros(0, np.float32)
        self._powers, self._channel = np.zeros(1), 0
        self.stream = _open(kind, self.device, self._capture if kind == "input" else self._play)

    @property
    def healthy(self) -> bool:
        return self._resting or time.monotonic() - self.moved_at < _STALLED_SECONDS

    def rest(self, resting: bool) -> None:
        if resting != self._resting:
            self._resting, self.moved_at = resting, time.monotonic()
            # A stream that will not start shows up as stalled.
            with suppress(portaudio().PortAudioError):
                (self.stream.abort if resting else self.stream.start)()

    def _capture(self, block: Floats, *_: object) -> None:
        self.moved_at = time.monotonic()
        # The louder channel, since the mean of two in opposite phase is silence.
        self._powers = 0.9 * self._powers + np.square(block).sum(axis=0)
        if self._powers.max() > 2 * self._powers[self._channel]:
            self._channel = int(self._powers.argmax())
        mono = np.ascontiguousarray(block[:, self._channel])
        if mono @ mono:
            self.sound_at = self.moved_at
        self._move(self._resampler.resample_chunk(mono))

    def _play(self, block: Floats, frames: int, *_: object) -> None:
        self.moved_at = time.monotonic()
        while len(self._spare) < frames:
            more = self._resampler.resample_chunk(
                self._move(round(RATE * _BLOCK_SECONDS["output"]))
            )
            self._spare = np.concatenate([self._spare, more])
        block[:] = self._spare[:frames, np.newaxis]
        self._spare = self._spare[frames:]


def _open(kind: Kind, device: Device, callback: Callable[..., None] | None) -> Any:
    library = portaudio()
    make = library.InputStream if kind == "input" else library.OutputStream
    # Left to itself, WASAPI takes only the device's own count of channels.
    converting = library.WasapiSettings(auto_convert=True) if "WASAPI" in device.host else None
    try:
        stream = make(
            device=device.index,
            samplerate=device.rate,
            # An audio interface may have the microphone on either of its first two channels.
            channels=min(device.channels, 2),
            dtype="float32",
            blocksize=round(device.rate * _BLOCK_SECONDS[kind]),
            latency=_BLOCK_SECONDS[kind] * (1 if kind == "input" else 2),
            callback=callback,
            extra_settings=converting,
        )
        if callback:
            stream.start()
    except library.PortAudioError as error:
        raise Fault(
            f"The {NOUNS[kind]} {device.name!r} does not open ({error.args[0]}); "
            f"pick another with --{kind}."
        ) from error
    return stream


class SoundCard:
    """A device that does not open raises a Fault, and is still opened when it comes."""

    def __init__(
        self, warn: Callable[[str], None], arrived: Callable[[Kind], None] = lambda _: None
    ) -> None:
        self.in_use = False
        """Looking for new devices interrupts both streams, so it waits while this is set."""
        self._warn, self._arrived = warn, arrived
        self._wanted: dict[Kind, tuple[Sequence[str], Callable[..., Any]]] = {}
        """The names that will do, best first."""
        self._streams: dict[Kind, _Stream] = {}
        self._lost: set[Kind] = set()
        self._awaited: set[Kind] = set()
        """Those that have never been open."""
        self._closing = self._resting = False
        self._changed = threading.Event()
        self._probed_at = 0.0
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def open_input(self, name: str, receive: Callable[[Floats], None]) -> None:
        self._want("input", name, receive)

    def open_output(self, name: str, supply: Callable[[int], Floats]) -> None:
        self._want("output", name, supply)

    def watch(self) -> None:
        """From now on, reopen whatever fails."""
        self._watcher.start()

    def rest_output(self, resting: bool) -> None:
        """Stop the speaker's stream while nothing can need it, or start it again."""
        if resting != self._resting:
            self._resting = resting
            self._changed.set()

    def name(self, kind: Kind) -> str:
        stream = self._streams.get(kind)
        return stream.device.name if stream else ""

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        if self._watcher.ident is None:
            self.watch()
        self._watcher.join(2)
        if self._watcher.is_alive():
            # PortAudio waits on a frozen audio server for ever, and would again at exit.
            atexit.register(os._exit, 0)

    def _want(self, kind: Kind, name: str, move: Callable[..., Any]) -> None:
        portaudio()
        self._wanted[kind] = ((name, ""), move)
        self._awaited.add(kind)
        self._open(kind, name, move)
        self._awaited.remove(kind)

    def _open(self, kind: Kind, name: str, move: Callable[..., Any]) -> None:
        self._streams[kind] = _Stream(kind, name, move)
        # From now on no other will do: the default may be a monitor of the game's own sound.
        self._wanted[kind] = ((name,), move)

    def _watch(self) -> None:
        if sys.platform == "win32":
            # WASAPI fails on a thread that has not joined COM.
            ctypes.windll.ole32.CoInitializeEx(None, 0)
        tried_at = 0.0
        while not self._closing:
            if output := self._streams.get("output"):
                output.rest(self._resting)
            failed = {kind for kind in self._wanted if not self._works(kind)}
            self._lost |= self._awaited
            for kind in sorted(failed - self._lost):
                self._warn(f"The {NOUNS[kind]} is gone; the bomb is kept, and typing still works.")
            is_urgent = "input" in failed or bool(failed - self._lost)
            self._lost |= failed
            # Reopening interrupts both streams, so a working microphone is seldom disturbed.
            if failed and time.monotonic() - tried_at > (1 if is_urgent else 10):
                self._reopen(failed)
                tried_at = time.monotonic()
            self._changed.wait(_WATCH_SECONDS)
            self._changed.clear()
        self._close_streams()

    def _works(self, kind: Kind) -> bool:
        stream = self._streams.get(kind)
        if stream is None or not stream.healthy:
            return False
        # PulseAudio moves the stream of a vanished microphone elsewhere without a word. Perfect
        # silence is the hint, and a second stream that will not open is the proof.
        shared = sys.platform == "linux" and kind == "input" and "hw:" not in stream.device.name
        if shared and time.monotonic() - max(stream.sound_at, self._probed_at) > _PROBE_SECONDS:
            self._probed_at = time.monotonic()
            try:
                _open(kind, stream.device, None).close()
            except Fault:
                return False
        return True

    def _reopen(self, failed: set[Kind]) -> None:
        for kind in failed & self._streams.keys():
            self._streams.pop(kind).stream.close()
        self._open_missing()
        if self._streams.keys() != self._wanted.keys() and not self.in_use:
            # PortAudio only sees new devices when it is started again.
            self._close_streams()
            library = portaudio()
            with suppress(library.PortAudioError):
                library._terminate()
            with suppress(library.PortAudioError):
                library._initialize()
            self._open_missing()
        for kind in sorted(self._lost & self._streams.keys()):
            self._lost.remove(kind)
            if kind in self._awaited:
                self._awaited.remove(kind)
                self._arrived(kind)
            else:
                self._warn(f"The {NOUNS[kind]} is back.")

    def _open_missing(self) -> None:
        for kind in self._wanted.keys() - self._streams.keys():
            names, move = self._wanted[kind]
            with suppress(Fault, portaudio().PortAudioError):
                for name in names:
                    with suppress(NoSuchDevice):
                        self._open(kind, name, move)
                        break

    def _close_streams(self) -> None:
        while self._streams:
            self._streams.popitem()[1].stream.close()
