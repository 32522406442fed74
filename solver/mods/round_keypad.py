"""Round Keypad, which has the columns of the ordinary one."""

from collections.abc import Sequence

from solver.base.keypad import COLUMNS
from solver.ruling import Ruling

KEYS = 8


def to_press(symbols: Sequence[str]) -> Ruling[tuple[str, ...]]:
    """In the order given. Of columns that hold equally many, the last counts."""
    held, number = max((len({*symbols} & {*column}), n) for n, column in enumerate(COLUMNS, 1))
    others = tuple(symbol for symbol in symbols if symbol not in COLUMNS[number - 1])
    return Ruling(others, f"column {number} is the last to hold {held}, the most; press the others")
