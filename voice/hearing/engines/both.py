"""The small ear and, when it is there, the large one beside it."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Protocol

import numpy as np

from grammar.dialogue.language.listening import Listening
from grammar.events import Hearing
from models.parakeet.pieces import BLANK, SAMPLES_PER_FRAME, Pieces
from models.sound import RATE, Floats, silence
from voice.hearing.engines.doubt import hearing_of
from voice.hearing.engines.engine import Impression
from voice.hearing.engines.frames import seam_in
from voice.hearing.engines.pooling import pooled
from voice.hearing.engines.whisper import WhisperEngine

Awaited = Callable[[], Floats | None]
"""Waits for the large ear's frames. None if that ear has been lost."""

_HEARD_AGAIN = 4 * RATE
"""Up to here an utterance is heard whole with each piece, since the model leans on context."""
# In the large ear's frames.
_LEAD_IN = 12
_SEAM_WITHIN = range(-18, -2)


class LargeEar(Protocol):
    pieces: Pieces

    def begin(self, audio: Floats) -> Awaited:
        """What was begun before, and not waited for, may be given up."""


class LocalEar:
    """The large ear in this process. It works only when its result is asked for."""

    def __init__(self, folder: Path) -> None:
        self.pieces, self._folder = Pieces(folder), folder

    def begin(self, audio: Floats) -> Awaited:
        return cache(lambda: self._network(audio))

    @cached_property
    def _network(self) -> Callable[[Floats], Floats]:
        from models.parakeet.network import Network

        return Network(self._folder)


class BothEars:
    def __init__(self, small: WhisperEngine, large: LargeEar | None = None) -> None:
        self.large = large
        """A change counts from the next utterance."""
        self._small = small

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        return self._small.learn(word, examples)

    def prepare(self, listening: Listening) -> None:
        self._small.prepare(listening)

    def listen(self, listening: Listening) -> Callable[[Floats], Impression]:
        if (large := self.large) is None:
            return self._small.listen(listening)
        follow, window, tree = self._small.follow(listening), _Window(large), self._small.tree

        def hear(piece: Floats) -> Impression:
            awaited = window.add(piece)
            finding = follow(piece)
            first = hearing_of(finding, tree, listening)

            def considered() -> Hearing:
                if (frames := awaited()) is None:
                    return first
                return pooled(finding, frames, large.pieces, tree, listening)

            return Impression(first, considered)

        return hear


class _Window:
    """The end of a long utterance, which is all that the large ear hears with each new piece."""

    def __init__(self, ear: LargeEar) -> None:
        self._ear, self._audio = ear, silence(0)
        self._settled: list[Floats] = []
        self._lead_in = 0
        self._latest: Awaited = lambda: None

    def add(self, piece: Floats) -> Awaited:
        if len(self._audio) > _HEARD_AGAIN and (frames := self._latest()) is not None:
            seam = seam_in(frames[:, BLANK], self._lead_in, _SEAM_WITHIN, reach=2)
            self._settled = [*self._settled, frames[self._lead_in : seam]]
            self._lead_in = _LEAD_IN
            self._audio = self._audio[(seam - _LEAD_IN) * SAMPLES_PER_FRAME :]
        self._audio = np.concatenate([self._audio, piece])
        self._latest = self._ear.begin(self._audio)
        return partial(_joined, self._settled, self._latest, self._lead_in)


def _joined(settled: list[Floats], latest: Awaited, lead_in: int) -> Floats | None:
    frames = latest()
    return None if frames is None else np.concatenate([*settled, frames[lead_in:]])
