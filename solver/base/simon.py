"""Simon Says."""

from collections.abc import Sequence

from solver.edgework import Edgework
from solver.ruling import Ruling

COLOURS = ("red", "blue", "green", "yellow")
MOST_FLASHES = 5
# For no strike, one, and more: what to press for each of COLOURS.
_WITH_VOWEL = ("blue red yellow green", "yellow green blue red", "green red yellow blue")
_WITHOUT_VOWEL = ("blue yellow green red", "red blue yellow green", "yellow green blue red")


def presses(flashes: Sequence[str], edgework: Edgework) -> Ruling[tuple[str, ...]]:
    strikes, vowel = edgework.strikes, edgework.has_vowel
    rows = (table[min(strikes, 2)].split() for table in (_WITHOUT_VOWEL, _WITH_VOWEL))
    keys = [{flash: row[COLOURS.index(flash)] for flash in flashes} for row in rows]
    given = ("no strikes", "one strike", "two strikes")[min(strikes, 2)]
    if keys[0] != keys[1]:
        given += " and a vowel" if vowel else " and no vowel"
    pairs = ", ".join(f"{flash} means {press}" for flash, press in keys[vowel].items())
    return Ruling(tuple(keys[vowel][flash] for flash in flashes), f"with {given}, {pairs}")
