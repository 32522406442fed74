"""Karnaugh Map: the shortest sum of products that covers every 1 and no 0."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

MOST_CHARACTERS = 15
NO_ONES = "false"
_HEADINGS = ((0, 0), (0, 1), (1, 1), (1, 0))
_VARIABLES = tuple((*column, *row) for row in _HEADINGS for column in _HEADINGS)
"""The values of 1, 2, 3 and 4 in each cell, in reading order."""


class Term(NamedTuple):
    presses: str
    """A digit once for plain, and twice for overlined."""
    cells: frozenset[int]


def solve(grid: str) -> str:
    """The digits as pressed, with + between terms."""
    ones = frozenset(at for at, trit in enumerate(grid) if trit == "1")
    allowed = [term for term in terms() if all(grid[at] != "0" for at in term.cells)]
    # A rectangle that could be larger has a longer term, so it is in no shortest cover.
    largest = [term for term in allowed if not any(term.cells < other.cells for other in allowed)]
    covers = ("+".join(sorted(cover)) for cover in _covers(ones, largest))
    return min(covers, key=lambda text: (characters(text), len(text), text)) or NO_ONES


def characters(expression: str) -> int:
    """Its length on the screen, where an overlined digit is one character."""
    return sum(len(set(term)) + 1 for term in expression.split("+")) - 1


@cache
def terms() -> list[Term]:
    found = []
    for wanted in product((None, 0, 1), repeat=4):
        fixed = [(at, value) for at, value in enumerate(wanted) if value is not None]
        cells = (n for n, has in enumerate(_VARIABLES) if all(has[at] == v for at, v in fixed))
        presses = "".join(str(at + 1) * (2 - value) for at, value in fixed)
        found += [Term(presses, frozenset(cells))] if fixed else []
    return found


def _covers(ones: frozenset[int], allowed: list[Term]) -> Iterator[tuple[str, ...]]:
    if not ones:
        yield ()
        return
    for term in (term for term in allowed if min(ones) in term.cells):
        for rest in _covers(ones - term.cells, allowed):
            yield (term.presses, *rest)
