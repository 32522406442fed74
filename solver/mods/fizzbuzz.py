"""FizzBuzz."""

from itertools import compress

from solver.edgework import Edgework
from solver.ruling import Ruling

ROWS, DIGITS = 3, 7
_ADDENDS = {
    "red": (7, 3, 4, 2, 6, 1, 3),
    "green": (3, 4, 5, 3, 6, 2, 1),
    "blue": (2, 9, 8, 7, 1, 2, 8),
    "yellow": (4, 2, 8, 9, 2, 5, 3),
    "white": (5, 8, 2, 1, 8, 3, 4),
}
"""For each condition, and then for none of them."""
COLOURS = tuple(_ADDENDS)
Digits = tuple[int, ...]


def settings(
    colours: tuple[str, ...], numbers: tuple[Digits, ...], edgework: Edgework
) -> Ruling[tuple[str, ...]]:
    met = _conditions(edgework)
    addends = [sum(compress(_ADDENDS[colour], (*met, not any(met)))) % 10 for colour in colours]
    reason = f"row by row, add {', '.join(map(str, addends))} to each digit"
    return Ruling(tuple(map(_setting, numbers, addends)), f"{reason}; fizz is threes, buzz fives")


def _conditions(edgework: Edgework) -> tuple[bool, ...]:
    is_half_letters = len(edgework.letters) == 3
    return (
        edgework.holders >= 3,
        edgework.has_port("serial") and edgework.has_port("parallel"),
        is_half_letters,
        edgework.has_port("dvi") and edgework.has_port("rca"),
        edgework.strikes >= 2,
        edgework.batteries >= 5,
    )


def _setting(digits: Digits, addend: int) -> str:
    number = int("".join(str((digit + addend) % 10) for digit in digits))
    return "fizz" * (number % 3 == 0) + "buzz" * (number % 5 == 0) or "number"
