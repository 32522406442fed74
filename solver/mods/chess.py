"""Chess. A square is a letter and a number, as in "a1", which is black."""

from collections.abc import Iterator, Sequence
from itertools import product

SIDE = PIECES = 6
SQUARES = tuple(f"{file}{rank}" for rank in range(SIDE, 0, -1) for file in "abcdef")
"""In reading order."""
_STRAIGHT, _SLANTED = ((0, 1), (1, 0), (0, -1), (-1, 0)), tuple(product((1, -1), repeat=2))
_LEAPS = (*product((1, -1), (2, -2)), *product((2, -2), (1, -1)))
_MOVES = {
    "king": (_STRAIGHT + _SLANTED, 1),
    "queen": (_STRAIGHT + _SLANTED, SIDE),
    "rook": (_STRAIGHT, SIDE),
    "bishop": (_SLANTED, SIDE),
    "knight": (_LEAPS, 1),
}
"""Its steps, and how many of one it may take."""


def pieces(squares: Sequence[str], is_odd: bool) -> tuple[str, ...]:
    is_white = (ord(squares[4][0]) - ord("a") + int(squares[4][1])) % 2 == 0
    fifth, second = "queen" if is_white else "rook", "rook" if is_odd else "knight"
    third = "king" if "rook" in (second, fifth) else "queen"
    five = ("king" if is_white else "bishop", second, third, "rook", fifth)
    return (*five, next((each for each in ("queen", "knight") if each not in five), "bishop"))


def free_squares(squares: Sequence[str], is_odd: bool) -> list[str]:
    """The game leaves exactly one."""
    placed = zip(squares, pieces(squares, is_odd), strict=True)
    covered = {each for square, piece in placed for each in _reach(square, piece, squares)}
    return [square for square in SQUARES if square not in covered and square not in squares]


def _reach(square: str, piece: str, taken: Sequence[str]) -> Iterator[str]:
    steps, most = _MOVES[piece]
    for across, up in steps:
        for count in range(1, most + 1):
            there = f"{chr(ord(square[0]) + across * count)}{int(square[1]) + up * count}"
            if there in taken or there not in SQUARES:
                break
            yield there
