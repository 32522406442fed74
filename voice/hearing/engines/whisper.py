"""The small ear: Whisper's encoder, a phone head, and a search among weighed words."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import groupby
from pathlib import Path

import numpy as np

from grammar.dialogue.language.listening import Listening
from models.encoder import SAMPLES_PER_FRAME, Encoder
from models.head import BLANK, PhoneHead
from models.sound import Floats, silence
from models.weights import WEIGHTS_FILE
from voice.hearing.engines.doubt import hearing_of
from voice.hearing.engines.engine import Impression
from voice.hearing.engines.frames import seam_in
from voice.hearing.engines.search import Finding, Search
from voice.hearing.engines.tree import Tree

# In the encoder's frames.
_LEAD_IN = 20
"""Settled audio that the encoder hears again with each further piece."""
_SEAM_WITHIN = range(-24, -4)
"""From a piece's end. What follows the seam may have been cut off in mid-word."""


class WhisperEngine:
    def __init__(self, folder: Path, weights: Path = WEIGHTS_FILE) -> None:
        self._encoder, self._head, self.tree = Encoder(folder), PhoneHead(weights), Tree()

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        if not self.tree.sounds(word):
            heard = (self._phones(audio).argmax(axis=1).tolist() for audio in examples)
            ways = {tuple(phone for phone, _ in groupby(each) if phone != BLANK) for each in heard}
            self.tree.add(word, sorted(filter(None, ways)))
        return bool(self.tree.sounds(word))

    def prepare(self, listening: Listening) -> None:
        self.tree.context(listening)

    def listen(self, listening: Listening) -> Callable[[Floats], Impression]:
        follow = self.follow(listening)
        return lambda piece: Impression.final(hearing_of(follow(piece), self.tree, listening))

    def follow(self, listening: Listening) -> Callable[[Floats], Finding]:
        """Like `listen`, but with all that the search found."""
        search, frames = Search(self.tree, listening), list[Floats]()
        earlier, settled = silence(0), 0

        def hear(piece: Floats) -> Finding:
            nonlocal earlier, settled
            audio = np.concatenate([earlier, piece])
            phones = self._phones(audio)
            blanks = phones[: len(audio) // SAMPLES_PER_FRAME, BLANK]
            seam = seam_in(blanks, settled, _SEAM_WITHIN, reach=3)
            search.advance(phones[settled:seam])
            (to_the_end := copy(search)).advance(phones[seam:])
            frames.append(phones[settled:seam])
            settled = min(seam, _LEAD_IN)
            earlier = audio[(seam - settled) * SAMPLES_PER_FRAME :]
            return Finding(to_the_end.results(), np.concatenate([*frames, phones[seam:]]))

        return hear

    def _phones(self, audio: Floats) -> Floats:
        return self._head(self._encoder(audio))
