"""Simon Says."""

from collections.abc import Sequence

COLOURS = ("red", "blue", "green", "yellow")
MOST_FLASHES = 5
# For no strike, one, and more: what to press for each of COLOURS.
_WITH_VOWEL = ("blue red yellow green", "yellow green blue red", "green red yellow blue")
_WITHOUT_VOWEL = ("blue yellow green red", "red blue yellow green", "yellow green blue red")


def presses(flashes: Sequence[str], strikes: int, vowel: bool) -> tuple[str, ...]:
    row = (_WITH_VOWEL if vowel else _WITHOUT_VOWEL)[min(strikes, 2)].split()
    return tuple(row[COLOURS.index(flash)] for flash in flashes)
