"""What may be true of the serial, from as much of it as the player has given."""

from collections.abc import Sequence

from grammar.api.casing import (
    FIRST_LETTER,
    LAST_DIGIT,
    PARITY_OF_SERIAL,
    SERIAL,
    USUAL_SERIAL,
    VOWEL,
    Casing,
)
from grammar.api.doubts import checks, sure_cells
from grammar.api.slots import Cells, filled


def whole(casing: Casing) -> Sequence[str]:
    cells = sure_cells(casing.entry(SERIAL))
    return () if None in cells else ("".join(map(str, cells)),)


def character(at: int, casing: Casing) -> Sequence[str]:
    """Of a serial that is read in part, a word may be missing anywhere."""
    is_read = casing.entry(SERIAL).is_read
    return [str(cell) for cell in filled([_sure(casing)[at]]) if is_read]


def first_letter(casing: Casing) -> Sequence[str]:
    if serials := whole(casing):
        return ["".join(filter(str.isalpha, serials[0]))[:1]]
    return [str(cell) for cell in filled(sure_cells(casing.entry(FIRST_LETTER)))]


def last_digits(casing: Casing) -> Sequence[int]:
    held = casing.entry(SERIAL).cells
    last = max((at for at, cell in enumerate(held) if not isinstance(cell, str)), default=0)
    known = filled((_sure(casing)[last], *sure_cells(casing.entry(LAST_DIGIT))))
    if digits := [cell for cell in known if isinstance(cell, int)]:
        return digits[:1]
    (parity,) = sure_cells(casing.entry(PARITY_OF_SERIAL))
    return range(10) if parity is None else range(parity == "odd", 10, 2)


def has_vowel(casing: Casing) -> Sequence[bool]:
    cells, (said,) = _sure(casing), sure_cells(casing.entry(VOWEL))
    if any(str(cell) in "AEIOU" for cell in filled(cells)) or said == "yes":
        return (True,)
    # A consonant where a digit belongs is no vowel, whichever of the two it really is.
    places = zip(cells, casing.entry(SERIAL).cells, USUAL_SERIAL, strict=True)
    is_heard = not casing.entry(SERIAL).doubtful_cells()
    is_known = all(
        sure is not None
        or (is_heard and usual.isdigit() and str(held) not in "AEIOU" and held is not None)
        for sure, held, usual in places
    )
    return (False,) if is_known or said == "no" else (False, True)


def _sure(casing: Casing) -> Cells:
    """Of one that was heard well and is only unusual, the characters that stand where they may."""
    entry = casing.entry(SERIAL)
    if entry.doubtful_cells() or not checks(entry):
        return sure_cells(entry)
    pairs = zip(entry.cells, USUAL_SERIAL, strict=True)
    return tuple(cell if str(cell) in usual else None for cell, usual in pairs)
