"""Text Field."""

from collections.abc import Callable

from solver.edgework import Edgework
from solver.ruling import Ruling

COLUMNS = 4
CELLS = tuple(column + row for row in "123" for column in "abcd")
_TABLES = {
    "FB01": "DCFA BEFF BBBC",
    "965A": "CBEF EBFE DCAA",
    "1459": "BABB CDFD DFCE",
    "BBFF": "DABF DFBE CEBA",
    "DC52": "CBDE AFDC BEBD",
    "7F67": "ADCB ACBC AEFA",
    "A0C1": "ECFA CFBD FFBC",
    "AA12": "BEAB EDFA BCEC",
}
_Rule = tuple[str, str, Callable[[Edgework], bool]]
"""A table, and when it is used: in words, and as a test."""


def _lit(table: str, label: str) -> _Rule:
    return table, f"a lit {' '.join(label)}", lambda edgework: edgework.has_lit(label)


def _otherwise(table: str) -> _Rule:
    return table, "all other bombs", lambda edgework: True


RULES: dict[str, tuple[_Rule, ...]] = {
    "A": (
        _lit("1459", "CLR"),
        ("BBFF", "over 2 batteries", lambda edgework: edgework.batteries > 2),
        ("7F67", "1 battery", lambda edgework: edgework.batteries == 1),
        _lit("DC52", "FRK"),
        _otherwise("A0C1"),
    ),
    "B": (
        ("965A", "no batteries", lambda edgework: edgework.batteries == 0),
        ("1459", "an odd last digit", lambda edgework: edgework.is_odd),
        ("DC52", "no serial port", lambda edgework: not edgework.has_port("serial")),
        _lit("A0C1", "TRN"),
        _otherwise("7F67"),
    ),
    "C": (
        ("AA12", "a D V I port", lambda edgework: edgework.has_port("dvi")),
        ("FB01", "2 batteries", lambda edgework: edgework.batteries == 2),
        ("DC52", "no vowel", lambda edgework: not edgework.has_vowel),
        _lit("1459", "CAR"),
        _otherwise("7F67"),
    ),
    "D": (
        ("FB01", "a parallel port", lambda edgework: edgework.has_port("parallel")),
        ("AA12", "under 2 batteries", lambda edgework: edgework.batteries < 2),
        _lit("BBFF", "SIG"),
        ("965A", "no P S 2 port", lambda edgework: not edgework.has_port("ps")),
        _otherwise("1459"),
    ),
    "E": (
        ("7F67", "under 3 batteries", lambda edgework: edgework.batteries < 3),
        ("AA12", "no R C A port", lambda edgework: not edgework.has_port("rca")),
        _lit("A0C1", "BOB"),
        ("BBFF", "an R J 45 port", lambda edgework: edgework.has_port("rj")),
        _otherwise("DC52"),
    ),
    "F": (
        ("DC52", "no serial port", lambda edgework: not edgework.has_port("serial")),
        ("A0C1", "a vowel", lambda edgework: edgework.has_vowel),
        _lit("1459", "IND"),
        ("FB01", "an even last digit", lambda edgework: not edgework.is_odd),
        _otherwise("AA12"),
    ),
}


def presses(letter: str, edgework: Edgework) -> Ruling[tuple[str, ...]]:
    table, why = next((table, why) for table, why, holds in RULES[letter] if holds(edgework))
    entries = zip(CELLS, _TABLES[table].replace(" ", ""), strict=True)
    cells = tuple(cell for cell, entry in entries if entry == letter)
    return Ruling(cells, f"the table for {why}")
