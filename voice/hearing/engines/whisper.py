"""The default recogniser: Whisper's encoder, a phone head, and a search among weighed words."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import groupby
from pathlib import Path

import numpy as np

from grammar.dialogue.language.listening import Listening
from grammar.events import Hearing
from models.encoder import SAMPLES_PER_FRAME, Encoder
from models.head import BLANK, PhoneHead
from models.sound import Floats
from models.weights import WEIGHTS_FILE
from voice.hearing.engines.doubt import hearing_of
from voice.hearing.engines.search import Search
from voice.hearing.engines.tree import Tree

# In the encoder's frames.
_LEAD_IN = 20
"""Settled audio that the encoder hears again with each further piece."""
_SEAM_WITHIN = range(-24, -4)
"""From a piece's end. What follows the seam may have been cut off in mid-word."""


class WhisperEngine:
    def __init__(self, folder: Path, weights: Path = WEIGHTS_FILE) -> None:
        self._encoder, self._head, self._tree = Encoder(folder), PhoneHead(weights), Tree()

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        if not self._tree.sounds(word):
            heard = (self._phones(audio).argmax(axis=1).tolist() for audio in examples)
            ways = {tuple(phone for phone, _ in groupby(each) if phone != BLANK) for each in heard}
            self._tree.add(word, sorted(filter(None, ways)))
        return bool(self._tree.sounds(word))

    def prepare(self, listening: Listening) -> None:
        self._tree.context(listening)

    def listen(self, listening: Listening) -> Callable[[Floats], Hearing]:
        search, blur = Search(self._tree, listening), 0.0
        earlier, settled = np.zeros(0, np.float32), 0

        def hear(piece: Floats) -> Hearing:
            nonlocal blur, earlier, settled
            audio = np.concatenate([earlier, piece])
            phones = self._phones(audio)
            seam = _seam(phones[: len(audio) // SAMPLES_PER_FRAME], settled)
            search.advance(phones[settled:seam])
            (to_the_end := copy(search)).advance(phones[seam:])
            blur += _blur(phones[settled:seam])
            settled = min(seam, _LEAD_IN)
            earlier = audio[(seam - settled) * SAMPLES_PER_FRAME :]
            whole_blur = blur + _blur(phones[seam:])
            return hearing_of(to_the_end.results(), whole_blur, self._tree, listening)

        return hear

    def _phones(self, audio: Floats) -> Floats:
        return self._head(self._encoder(audio))


def _seam(phones: Floats, earliest: int) -> int:
    """The frame that is furthest from any phone, so that a second hearing agrees about it."""
    frames = [len(phones) + back for back in _SEAM_WITHIN if len(phones) + back > earliest + 2]
    return max(frames, key=lambda at: phones[at - 3 : at + 3, BLANK].sum(), default=earliest)


def _blur(phones: Floats) -> float:
    return -float(phones.max(axis=1).sum())
