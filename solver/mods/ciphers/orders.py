"""Transpositions. An order gives, for each enciphered letter, its place in the plain text."""

from collections.abc import Sequence
from functools import lru_cache

Order = tuple[int, ...]
_SIZE = 6
_ROUTES = {"1": (0, 1, 2, 5, 4, 3), "2": (0, 1, 5, 2, 4, 3)}
"""How far round a grid three wide, or two wide, each of its cells lies."""
_GRILLE = (0, 12, 13, 4, 8, 5, 9, 1, 10, 2, 14, 3, 15, 6, 7, 11)


def in_order(text: str, order: Sequence[int]) -> str:
    return "".join([text[at] for at in order])


def restored(text: str, order: Order) -> str:
    return in_order(text, _inverse(order))


@lru_cache(maxsize=1024)
def _inverse(order: Order) -> Order:
    return tuple(map(order.index, range(len(order))))


@lru_cache(maxsize=64)
def columnar(ranks: str) -> Order:
    """With the ranks in order, this is a scytale."""
    return tuple(sorted(range(_SIZE), key=lambda at: ranks[at % len(ranks)]))


def route(number: str) -> Order:
    """The first digit picks the grid, and the second where the way round it starts."""
    return _inverse(tuple((step + int(number[1]) - 1) % _SIZE for step in _ROUTES[number[0]]))


def grille(turns: int) -> Order:
    return tuple((at - 4 * turns) % len(_GRILLE) for at in _GRILLE)
