"""Morse Code: which flashes make which letter, once the word is known."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from solver.base.morse import CODES, GAP, LONGEST_RUN, RESTART

_SLIP = 4
"""Against 1 for a gap that was not said, or for a pause inside a letter."""


class Letter(NamedTuple):
    letter: str
    flashes: str
    is_cut_short: bool
    """The reading stopped in the middle of it."""


def letters_of(word: str, signs: str) -> list[Letter]:
    """The split that fits the word best, from any letter of its loop."""
    places = [at for at, sign in enumerate(signs) if sign in ".-"]
    # By the number of flashes taken, and then by the letter that is due.
    best: list[dict[int, tuple[int, list[Letter]]]] = [{} for _ in range(len(places) + 1)]
    best[0] = {due: (0, []) for due in range(len(word))}
    for start in range(len(places)):
        for stop, flashes, parting in _runs(signs, places, start):
            for due, (so_far, letters) in best[start].items():
                for at, slips, letter in _as_letters(word, due, flashes, stop == len(places)):
                    cost, after = so_far + parting + _SLIP * slips, (at + 1) % len(word)
                    if after not in best[stop] or cost < best[stop][after][0]:
                        best[stop][after] = cost, [*letters, letter]
    return min(best[-1].values())[1]


def _runs(signs: str, places: list[int], start: int) -> Iterator[tuple[int, str, int]]:
    """Where a letter that begins here may stop, its flashes, and the cost of parting it so."""
    is_joined = start > 0 and places[start - 1] + 1 == places[start]
    for stop in range(start + 1, min(start + LONGEST_RUN, len(places)) + 1):
        run = signs[places[start] : places[stop - 1] + 1]
        if GAP not in run and RESTART not in run:
            flashes = "".join(signs[at] for at in places[start:stop])
            yield stop, flashes, is_joined + len(run) - len(flashes)


def _as_letters(
    word: str, due: int, flashes: str, is_last: bool
) -> Iterator[tuple[int, int, Letter]]:
    """As the letter that is due, or as the one after it: its place, its slips and itself."""
    for at, missed in ((due, 0), ((due + 1) % len(word), len(CODES[word[due]]))):
        code = CODES[word[at]]
        is_cut_short = is_last and code != flashes and code.startswith(flashes)
        slips = 0 if is_cut_short else Levenshtein.distance(flashes, code)
        yield at, missed + slips, Letter(word[at], flashes, is_cut_short)
