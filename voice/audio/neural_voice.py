"""The voice that sounds the same on every machine. Each piece is rendered once, and kept."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from models import catalogue, store
from models.sound import Floats, level, silence, trimmed
from voice.audio.stretch import stretched
from voice.audio.takes import Take, often_said, pause_after, pieces, take_of, takes_of

if TYPE_CHECKING:
    from models.piper import Piper

_OWN_RATE = 165
"""Words a minute."""
_LEVEL = 0.1
_MOST_FILES = 2000
_FULL_SCALE = 32767


def phrases_folder() -> Path:
    """The number is the version of what is kept there."""
    return store.models_folder() / f"{catalogue.VOICE.name}-phrases-1"


def file_name(take: Take) -> str:
    return f"{hashlib.sha256('|'.join(take).encode()).hexdigest()[:20]}.npy"


class NeuralVoice:
    name = "ljspeech"

    def __init__(self) -> None:
        store.verify(catalogue.VOICE)
        self._folder = phrases_folder()
        # For a folder that cannot be written.
        self._recording = lru_cache(maxsize=200)(self._read_or_render)
        with suppress(OSError):
            for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                old.unlink()

    def stream(self, text: str, rate: int) -> Iterator[Floats]:
        """A piece at a time, so that the first can be played while the next is rendered."""
        speed, pause = rate / _OWN_RATE, 0.0
        for words, mark in pieces(text):
            yield np.concatenate([silence(pause / speed), self.say(take_of(words, mark), rate)])
            pause = pause_after(mark)

    def say(self, take: Take, rate: int) -> Floats:
        # The model's own speed control would give a new take, which nothing has checked.
        return stretched(self._recording(take), rate / _OWN_RATE)

    def warm_up(self) -> tuple[str, ...]:
        """Load the model, so that no phrase waits for that, and name what is still to render."""
        self._piper  # noqa: B018
        try:
            self._folder.mkdir(exist_ok=True)
            kept = {path.name for path in self._folder.iterdir()}
        except OSError:
            return ()
        return tuple(text for text in often_said() if file_name(takes_of(text)[0]) not in kept)

    def close(self) -> None:
        pass

    @cached_property
    def _piper(self) -> "Piper":
        store.require_library(catalogue.VOICE)
        from models.piper import Piper

        return Piper(catalogue.VOICE.folder)

    def _read_or_render(self, take: Take) -> Floats:
        path = self._folder / file_name(take)
        try:
            samples = np.load(path)
        except (OSError, ValueError, EOFError):
            audio = trimmed(self._piper.speak(*take), 45)
            gain = min(_LEVEL / level(audio), 0.98 / np.abs(audio).max())
            samples = (audio * gain * _FULL_SCALE).astype("<i2")
            # A file that is cut short does not load, and is made again.
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                np.save(path, samples)
        return np.asarray(samples / _FULL_SCALE, np.float32)
