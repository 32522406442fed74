"""Not Karnaugh Map."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.edgework import PuzzleError, Totals, last_digit

TRITS = "0*1"
SIDE = 4
ENDINGS = ("chained", "o4")

# The left operand picks the row, in the order of TRITS. These are the manual's tables, which
# do not always match their names.
_OPERATORS = (
    ("AND", ("000", "0**", "0*1")),
    ("OR", ("0*1", "**1", "111")),
    ("NAND", ("111", "1**", "1*0")),
    ("NOR", ("1*0", "**0", "000")),
    ("XAND", ("0**", "***", "**1")),
    ("XOR", ("1*0", "***", "0*1")),
    ("COMPARISON", ("*00", "1*0", "11*")),
    ("GULLIBILITY", ("00*", "0*1", "*11")),
    ("SUM", ("10*", "0*1", "*10")),
    ("IMPLIES", ("111", "11*", "1*0")),
)


@dataclass(frozen=True)
class Solution:
    trits: str
    working: tuple[str, ...]

    @property
    def presses(self) -> str:
        return self.trits.translate(str.maketrans(TRITS, "123"))


def is_lookalike(grid: str) -> bool:
    """Whether these sixteen trits belong to Karnaugh Map, the module that this one imitates."""
    return grid.count("0") < 5 and grid.count("1") < 5


def solve(grid: str, edgework: Totals, ending: str = ENDINGS[0]) -> Solution:
    """Solve the inner grid, given as sixteen trits in reading order."""
    _check(grid)
    numbers, picking = _pick_numbers(grid, edgework)
    (a, b, c, d), ordering = _order(numbers, edgework)
    first, second, third = operators = _pick_operators(edgework.serial)
    names = ", ".join(_OPERATORS[operator][0] for operator in operators)
    working = [picking, ordering, f"The serial's pairs give the operators {names}."]

    def apply(left: str, operator: int, right: str) -> str:
        name, table = _OPERATORS[operator]
        pairs = zip(left, right, strict=True)
        result = "".join(table[TRITS.index(row)][TRITS.index(column)] for row, column in pairs)
        working.append(f"{left} {name} {right} is {result}.")
        return result

    groups = [apply(a, first, b), apply(b, second, c), apply(c, third, d)]
    working.append(f"The last group, by the {ending} ending:")
    if ending == "o4":
        groups.append(apply(d, sum(operators) % 10, a))
    else:
        groups.append(apply(apply(groups[0], second, c), third, d))
    return Solution("".join(groups), tuple(working))


def _check(grid: str) -> None:
    if stray := next((trit for trit in grid if trit not in TRITS), None):
        raise PuzzleError(f"The grid holds {stray!r}; use only 0, 1 and *.")
    if len(grid) != SIDE * SIDE:
        raise PuzzleError(
            f"The grid has {len(grid)} values, not 16; give the inner four rows of four."
        )
    if is_lookalike(grid):
        raise PuzzleError(
            "With under five zeroes and under five ones this is Karnaugh Map, a different "
            "module; check the grid."
        )


def _pick_numbers(grid: str, edgework: Totals) -> tuple[list[str], str]:
    digit = last_digit(edgework.serial)
    facts = f"Batteries {edgework.batteries} and last digit {digit}"
    if edgework.batteries % 2 != digit % 2:
        rows = [grid[start : start + SIDE] for start in range(0, len(grid), SIDE)]
        return rows, f"{facts} differ in parity, so use the rows."
    columns = [grid[start::SIDE] for start in range(SIDE)]
    return columns, f"{facts} agree in parity, so use the columns."


def _order(numbers: Sequence[str], edgework: Totals) -> tuple[list[str], str]:
    counts = (edgework.batteries, edgework.indicators, edgework.ports)
    ordered = [numbers[index] for index in sorted(range(3), key=lambda index: -counts[index])]
    tied = len(set(counts)) < len(counts)
    ordered.insert(0 if tied else 3, numbers[3])
    reason = "With a tie in the counts" if tied else "By batteries, indicators and ports"
    return ordered, f"{reason}, the order is {', '.join(ordered)}."


def _pick_operators(serial: str) -> list[int]:
    values = [int(character, 36) for character in serial]
    return [(left ^ right) % 10 for left, right in zip(values[::2], values[1::2], strict=True)]
