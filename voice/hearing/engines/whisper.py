"""The default engine: Whisper's tuned encoder, our phone head, and a search held to the grammar."""

from collections.abc import Callable, Iterable
from itertools import groupby
from math import exp, log, sqrt
from pathlib import Path as FilePath

import numpy as np
from grammar.pronunciations import FILLER_SOUNDS, PRONUNCIATIONS, SLIPS, SMALL_WORD

from grammar.events import Hearing, Reading
from grammar.syntax.graph import Position
from models.encoder import SAMPLES_PER_FRAME, Encoder
from models.head import BLANK, PhoneHead, phone_numbers
from models.sound import RATE, Floats
from voice.hearing.engines.search import Path, Search, Trees

_LEAD_IN = RATE * 2 // 5
"""Earlier audio that the encoder hears again with each further piece."""
_MOST_READINGS = 8
_WIDEST_COST = 14.0
_AMONG_SMALL_WORDS = 0.75
"""The most confidence in one word, since "we have to" sounds just like "we have two"."""


class WhisperEngine:
    def __init__(self, folder: FilePath) -> None:
        self._encoder, self._head = Encoder(folder), PhoneHead()
        sounds = PRONUNCIATIONS | FILLER_SOUNDS
        sounds |= {word: sounds[word] + ways for word, ways in SLIPS.items()}
        self._lexicon = {word: list(map(phone_numbers, ways)) for word, ways in sounds.items()}
        self._trees = Trees(self._lexicon)

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        heard = (self._phones(audio).argmax(axis=1).tolist() for audio in examples)
        ways = {tuple(phone for phone, _ in groupby(each) if phone != BLANK) for each in heard}
        self._lexicon[word] = sorted(filter(None, ways))
        self._trees = Trees(self._lexicon)
        return any(ways)

    def listen(self, grammar: Position) -> Callable[[Floats], Hearing]:
        search, earlier, blur = Search(self._trees, grammar), np.zeros(0, np.float32), 0.0

        def hear(piece: Floats) -> Hearing:
            nonlocal earlier, blur
            audio = np.concatenate([earlier, piece])
            phones = self._phones(audio)[len(earlier) // SAMPLES_PER_FRAME :]
            search.advance(phones)
            earlier, blur = audio[-_LEAD_IN:], blur - float(phones.max(axis=1).sum())
            return self._hearing(search.results(), blur)

        return hear

    def _phones(self, audio: Floats) -> Floats:
        return self._head(self._encoder(audio))

    def _hearing(self, paths: list[Path], blur: float) -> Hearing:
        if not paths or not paths[0].words:
            return Hearing((), 0.0)
        best = paths[0]
        readings = tuple(
            Reading(" ".join(path.words), _cost(path, best))
            for path in paths[:_MOST_READINGS]
            if best.score - path.score < _WIDEST_COST
        )
        lengths = [len(self._lexicon[word][0]) for word in best.words]
        confidence = _confidence(best.misfit, blur, lengths)
        if len(best.words) == 1 and SMALL_WORD in best.fillers:
            confidence = min(confidence, _AMONG_SMALL_WORDS)
        return Hearing(readings, confidence)


def _cost(rival: Path, best: Path) -> float:
    """The head was taught "one" far more often than "none", and overrates it against that."""
    cost = best.score - rival.score
    return cost / 2 if (best.words[-1:], rival.words[-1:]) == (("one",), ("none",)) else cost


def _confidence(misfit: float, blur: float, lengths: list[int]) -> float:
    """The chance that these words were said, and not others from outside the grammar.

    `blur` is how unsure the head was of any phones at all, in nats, and `lengths` are the words',
    in phones. The weights are a logistic regression of real voices' values against other talk.
    """
    phones = sum(lengths)
    logit = 2.4 - (3 * max(misfit, 0) + 0.85 * blur) / sqrt(phones) + 1.3 * log(phones)
    # Other talk seldom passes for several words in a row, but "follow" does for "four oh".
    words = len(lengths) if len(lengths) > 2 else sum(length > 1 for length in lengths)
    logit += 0.85 * min(max(words - 1, 0), 2)
    return 1 / (1 + exp(min(-logit, 30)))
