"""The fields of a form: rows that differ in kind and length, and what words can fill each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from grammar.words.marks import Cell
from grammar.words.sounds import near_in_sound
from grammar.words.values import in_full, is_a_word, spoken, spoken_run
from solver.dictionary import is_english

PADDING = ""
"""In the cells that a whole field has no use for."""
_OUT_OF_RANGE = 3.0
_SPELLS_A_WORD = 1.1
"""For each letter, since random ones seldom do."""
_IN_ANOTHER_GUISE = 2.0
_AS_A_WORD = 3.0
"""For the name of a letter or a number."""
_DIGIT_BY_DIGIT = 1.0
_MOST_STAND_INS = 6
_JOINED = -0.5
_SCALES = (1000, 100)
_LETTERS = tuple(ascii_uppercase)

Ahead = Sequence[Cell | None]
"""The values still to be placed. None is a break between two."""


class Piece(NamedTuple):
    """One way to read the first few values."""

    length: int
    cells: tuple[Cell, ...]
    cost: float = 0.0


Reader = Callable[[Ahead, "Field"], Iterator[Piece]]


def _numerals(ahead: Ahead) -> Iterator[tuple[int, str]]:
    """Each number that the values may begin with, in figures, and how many of them it takes."""
    first, second = (*ahead[:2], None, None)[:2]
    if isinstance(first, str) and first.isdigit():
        yield 1, first
    if not isinstance(first, int) or first in _SCALES:
        return
    yield 1, str(first)
    if first >= 20 and isinstance(second, int) and 1 <= second <= 9:
        yield 2, str(first + second)
    if isinstance(second, int) and second in _SCALES:
        yield 2, str(first * second)
        for length, rest in _numerals(ahead[2:]):
            yield from [(2 + length, str(first * second + int(rest)))] * (0 < int(rest) < second)


def read_letters(ahead: Ahead, field: "Field") -> Iterator[Piece]:
    first = str(ahead[0])
    if first.isupper():
        yield Piece(1, (first,))
    elif first == "0":
        yield Piece(1, ("O",), _IN_ANOTHER_GUISE)
    elif is_a_word(first):
        yield Piece(1, tuple(first.upper()), _SPELLS_A_WORD * len(first) * is_english(first))


def read_digits(ahead: Ahead, field: "Field") -> Iterator[Piece]:
    if ahead[0] == "O":
        yield Piece(1, (0,), _IN_ANOTHER_GUISE)
    for length, figures in _numerals(ahead):
        yield Piece(length, tuple(map(int, figures)), _JOINED * (length - 1))


def read_numbers(ahead: Ahead, field: "Field") -> Iterator[Piece]:
    for length, figures in _numerals(ahead):
        yield Piece(length, (int(figures),), _JOINED * (length - 1))
    if len(ahead) > 1 and ahead[0] in range(10) and ahead[1] in range(10):
        yield Piece(2, (int(f"{ahead[0]}{ahead[1]}"),), _DIGIT_BY_DIGIT)


def read_word(ahead: Ahead, field: "Field") -> Iterator[Piece]:
    """One that was said is held in lower case, since its spelling is only our guess."""
    first = ahead[0]
    if first is None:
        return
    if is_a_word(first):
        word = str(first)
        if field.fits(len(word)):
            yield Piece(1, tuple(word))
        elif len(word) > len(field.places) or (len(word) > 3 and is_english(word)):
            # It cannot be what was said, so something that sounds like it was.
            ways = islice((w for w in near_in_sound(word) if field.fits(len(w))), _MOST_STAND_INS)
            yield from (Piece(1, tuple(w), _IN_ANOTHER_GUISE + n / 10) for n, w in enumerate(ways))
        return
    if str(first).isupper():
        yield Piece(1, (first,))
    stands_apart = not (ahead[1:2] and ahead[1] is not None and not is_a_word(ahead[1]))
    if stands_apart and field.fits(len(name := spoken(first))) and name.isalpha():
        yield Piece(1, tuple(name), _AS_A_WORD)


@dataclass(frozen=True)
class Field:
    places: tuple[Sequence[Cell], ...] = ()
    """What each of its cells may hold. A field with none is always blank."""
    least: int = 0
    reads: Reader = read_letters
    name: str = ""
    is_optional: bool = False
    echo: bool = False
    """It is said back as it comes."""

    @property
    def is_a_word(self) -> bool:
        return self.reads is read_word

    @property
    def noun(self) -> str:
        """For one of its cells."""
        nouns = ((read_letters, "letter"), (read_digits, "digit"), (read_numbers, "number"))
        return next((noun for reads, noun in nouns if reads is self.reads), "character")

    def fits(self, length: int) -> bool:
        return self.least <= length <= len(self.places)

    def strays(self, cells: Sequence[Cell], start: int = 0) -> list[Cell]:
        """Those that cannot stand where they do."""
        pairs = zip(cells, self.places[start:], strict=False)
        return [] if self.is_a_word else [cell for cell, place in pairs if cell not in place]

    def misfit(self, kept: Sequence[Cell], new: Sequence[Cell]) -> float:
        """Once it is out of range, a little more makes little difference."""
        cost = _OUT_OF_RANGE / (4 if self.strays(kept) else 1)
        return cost * bool(self.strays(new, len(kept)))


def letters_field(least: int, most: int = 0, name: str = "") -> Field:
    return Field((_LETTERS,) * (most or least), least, read_letters, name)


def digits_field(digits: range, least: int, most: int = 0) -> Field:
    return Field((digits,) * (most or least), least, read_digits)


def numbers_field(numbers: range, count: int) -> Field:
    return Field((numbers,) * count, count, read_numbers)


def word_field(least: int, most: int = 0) -> Field:
    return Field((_LETTERS,) * (most or least), least, read_word)


def written(cells: Sequence[Cell | None]) -> tuple[Cell, ...]:
    return tuple([cell for cell in cells if cell is not None and cell != PADDING])


def was_said(cells: Sequence[Cell | None]) -> bool:
    """As a word, and not spelled."""
    return bool(cells) and isinstance(cells[0], str) and cells[0].islower()


def spoken_field(cells: Sequence[Cell]) -> str:
    own = written(cells)
    if was_said(own):
        return "".join(map(str, own))
    if all(isinstance(cell, int) for cell in own) and any(int(cell) > 9 for cell in own):
        return ", ".join(in_full(int(cell)) for cell in own)
    return spoken_run(own)
