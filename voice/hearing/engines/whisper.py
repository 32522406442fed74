"""The default recogniser: Whisper's encoder, a phone head, and a search among weighed words."""

from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import numpy as np

from grammar.dialogue.listening import Listening
from grammar.events import Hearing
from models.encoder import SAMPLES_PER_FRAME, Encoder
from models.head import BLANK, PhoneHead
from models.sound import RATE, Floats
from models.weights import WEIGHTS_FILE
from voice.hearing.engines.doubt import hearing_of
from voice.hearing.engines.search import Search
from voice.hearing.engines.tree import Tree

_LEAD_IN = RATE * 2 // 5
"""Earlier audio that the encoder hears again with each further piece."""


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
        search, earlier, blur = Search(self._tree, listening), np.zeros(0, np.float32), 0.0

        def hear(piece: Floats) -> Hearing:
            nonlocal earlier, blur
            audio = np.concatenate([earlier, piece])
            phones = self._phones(audio)[len(earlier) // SAMPLES_PER_FRAME :]
            search.advance(phones)
            earlier, blur = audio[-_LEAD_IN:], blur - float(phones.max(axis=1).sum())
            return hearing_of(search.results(), blur, self._tree, listening)

        return hear

    def _phones(self, audio: Floats) -> Floats:
        return self._head(self._encoder(audio))
