"""Fast Math."""

from solver.edgework import Edgework
from solver.ruling import Ruling

LETTERS = "ABCDEGKNPSTXZ"
FEWEST_STAGES, MOST_STAGES = 3, 5
_TABLE = """
    25 11 53 97 02 42 51 97 12 86 55 73 33
    54 07 32 19 84 33 27 78 26 46 09 13 58
    86 37 44 01 05 26 93 49 18 69 23 40 22
    54 28 77 93 11 00 35 61 27 48 13 72 80
    99 36 23 95 67 05 26 17 44 60 26 41 67
    74 95 03 04 56 23 54 29 52 38 10 76 98
    88 46 37 96 02 52 81 37 12 70 14 36 78
    54 43 12 65 94 03 47 23 16 62 73 46 21
    07 33 26 01 67 26 27 77 83 14 27 93 09
    63 64 94 27 48 84 33 10 16 74 43 99 04
    35 39 03 25 47 62 38 45 88 48 34 31 27
    67 30 27 71 09 11 44 37 18 40 32 15 78
    13 23 26 85 92 12 73 56 81 07 75 47 99
""".split()
"""A row for each left letter, and a column for each right one."""


def offset(edgework: Edgework) -> int:
    """The same at every stage."""
    return (
        -5 * (not set(edgework.serial).isdisjoint("FAST"))
        - 15 * (edgework.batteries > 3)
        + 20 * edgework.has_lit("MSA")
        + 14 * edgework.has_port("serial")
        + 27 * edgework.has_port("rj")
    )


def answer(left: str, right: str, added: int) -> Ruling[str]:
    listed = int(_TABLE[LETTERS.index(left) * len(LETTERS) + LETTERS.index(right)])
    total = listed + added
    reason = f"the table gives {listed}, and the edgework {'minus ' * (added < 0)}{abs(added)}"
    if total < 0:
        return Ruling(f"{total + 50:02}", f"{reason}; a negative total gains 50")
    return Ruling(f"{total % 100:02}", reason + "; drop the hundred" * (total > 99))
