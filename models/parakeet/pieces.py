"""The word pieces in which Parakeet writes."""

import json
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path

from models.sound import Floats

TOKENIZER = "tokenizer.json"
SAMPLES_PER_FRAME = 1280
BLANK = 1024
_UNKNOWN = 0
_WORD_START = "▁"


class Pieces:
    def __init__(self, folder: Path) -> None:
        self._numbers: dict[str, int] = json.loads((folder / TOKENIZER).read_bytes())["model"][
            "vocab"
        ]
        self._pieces = {number: piece for piece, number in self._numbers.items()}
        self.spelling = lru_cache(maxsize=4096)(self._spelling)

    def transcript(self, frames: Floats) -> tuple[str, ...]:
        """The words of each frame's likeliest piece."""
        numbers = (number for number, _ in groupby(frames.argmax(axis=1).tolist()))
        text = "".join(self._pieces[each] for each in numbers if each not in (BLANK, _UNKNOWN))
        return tuple(filter(None, (word.strip("'") for word in text.split(_WORD_START))))

    def _spelling(self, word: str) -> tuple[int, ...]:
        """As in training: of the neighbours that make a piece, the commonest are joined first."""
        parts = list(_WORD_START + word)
        while joins := [
            (self._numbers[one + other], at)
            for at, (one, other) in enumerate(pairwise(parts))
            if one + other in self._numbers
        ]:
            at = min(joins)[1]
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return tuple(self._numbers.get(part, _UNKNOWN) for part in parts)
