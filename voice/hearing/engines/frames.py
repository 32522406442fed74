"""What both ears give: for each frame, a score for each symbol and for a blank."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.sound import Floats

Spellings = Callable[[str], Sequence[tuple[int, ...]]]
"""Each way to write a word in an ear's symbols."""
_Scores = NDArray[np.float64]
_NEVER = -1e9


def blur(frames: Floats) -> float:
    """How unsure an ear was of any symbols at all, in nats."""
    return -float(frames.max(axis=1).sum())


def seam_in(blanks: Floats, earliest: int, within: range, reach: int) -> int:
    """The frame that is furthest from any symbol, so that a second hearing agrees about it.

    `within` counts from the end.
    """
    frames = [len(blanks) + back for back in within if len(blanks) + back >= earliest + reach]
    return max(frames, key=lambda at: blanks[at - reach : at + reach].sum(), default=earliest)


class Fit:
    """How well words fit the frames, summed over all alignments.

    Sentences that share their start and their end cost little more than the words between.
    """

    def __init__(self, frames: Floats, blank: int, spellings: Spellings) -> None:
        self._forward = _Sweep(frames, blank, spellings)
        self._backward = _Sweep(frames[::-1], blank, lambda w: [way[::-1] for way in spellings(w)])

    def __call__(self, words: tuple[str, ...], shared_end: int = 0) -> float:
        """`shared_end` counts the last words that other sentences have too."""
        middle = len(words) - shared_end
        start, end = self._forward(words[:middle]), self._backward(words[middle:][::-1])
        ready = start.in_a_blank if start.symbol == end.symbol else start.either
        return float(np.logaddexp.reduce(ready + end.in_a_symbol[::-1]))


class _Reach(NamedTuple):
    """The score of some words in the first 0, 1, 2... frames, by what the last of those holds."""

    in_a_symbol: _Scores
    in_a_blank: _Scores
    either: _Scores
    symbol: int | None


class _Sweep:
    """CTC's forward pass, a symbol at a time, so that numpy does the frames."""

    def __init__(self, frames: Floats, blank: int, spellings: Spellings) -> None:
        self._frames, self._blank, self._spellings = frames, blank, spellings
        self._totals: dict[int, _Scores] = {}
        nothing = np.concatenate([[0], np.full(len(frames), _NEVER)])
        silent = self._total(blank)
        self._reached: dict[tuple[str, ...], _Reach] = {(): _Reach(nothing, silent, silent, None)}

    def __call__(self, words: tuple[str, ...]) -> _Reach:
        known = next(n for n in range(len(words), -1, -1) if words[:n] in self._reached)
        for count in range(known, len(words)):
            before = self._reached[words[:count]]
            ways = [reduce(self._then, way, before) for way in self._spellings(words[count])]
            self._reached[words[: count + 1]] = reduce(_better, ways)
        return self._reached[words]

    def _then(self, before: _Reach, symbol: int) -> _Reach:
        # The same symbol twice needs a blank between.
        held = self._held(before.in_a_blank if symbol == before.symbol else before.either, symbol)
        blank = self._held(held, self._blank)
        return _Reach(held, blank, np.logaddexp(held, blank), symbol)

    def _held(self, entries: _Scores, symbol: int) -> _Scores:
        total = self._total(symbol)
        scores = np.empty_like(total)
        scores[0] = _NEVER
        scores[1:] = np.logaddexp.accumulate(entries - total)[:-1] + total[1:]
        return scores

    def _total(self, symbol: int) -> _Scores:
        if symbol not in self._totals:
            scores = np.concatenate([[0], self._frames[:, symbol]], dtype=np.float64)
            self._totals[symbol] = scores.cumsum()
        return self._totals[symbol]


def _better(one: _Reach, other: _Reach) -> _Reach:
    in_a_symbol, in_a_blank, either = map(np.maximum, one[:3], other[:3])
    return _Reach(in_a_symbol, in_a_blank, either, one.symbol)
