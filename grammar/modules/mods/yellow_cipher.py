"""The ordinary Yellow Cipher. Its bare name opens the 3x3, until what is read says otherwise."""

from collections.abc import Sequence

from grammar.api import *
from grammar.api.fields import digits_field, numbers_field, word_field, written
from grammar.modules.ciphers.colours import TOP, colour_cipher
from grammar.modules.ciphers.wording import at_field
from grammar.modules.mods.yellow.slots import MATRICES, WHITE
from grammar.words.weighing import VALUE_WORDS
from solver.mods.ciphers.hill import is_invertible
from solver.mods.ciphers.yellow import CIPHER

_DIGITS = range(1, 9)
_THIRD = digits_field(_DIGITS, 1, 6)
PAGE_ONE = (TOP, _THIRD, _THIRD)
PAGE_TWO = (_THIRD, word_field(8), numbers_field(range(26), 4))
_PLAIN = "ordinary|normal|regular|standard|original|plain|classic|vanilla|basic"
_FEWEST = 4
"""Of the digits on its three screens."""
_TELLING_RUN = 7
"""So many numbers of a matrix are all such digits once in four thousand times."""


def _is_settled(words: Sequence[str], three_by_three: Bomb) -> bool | None:
    """Only the last four of its numbers can have a zero or a nine. Few others are said in pairs."""
    text, numbers = f" {' '.join(words)} ", three_by_three.entry(MATRICES).values[:-4]
    strays = [number for number in numbers if number not in _DIGITS]
    is_of_matrices = len(strays) > 2 or not {0, 9, 10, 19}.isdisjoint(strays)
    if is_of_matrices or "minus" in words or three_by_three.entry(WHITE).values:
        return False
    if " 3x3 " in text or " three by three " in text:
        return " not " in text
    is_of_a_page = "page" in words or not VALUE_WORDS.isdisjoint(set(words) - {"one", "yellow"})
    return None if is_of_a_page or set(_PLAIN.split("|")).isdisjoint(words) else True


def _is_meant(own: Bomb, three_by_three: Bomb) -> bool:
    """By its keyword, by a long run of its digits, or by a number that is no determinant."""
    (slot,), numbers = MODULE.slots, three_by_three.entry(MATRICES).values
    *digits, keyword, matrix = map(written, slot.rows_of(own.entry(slot).cells)[1:])
    word = "".join(map(str, keyword)).lower()
    # Any talk has words of eight letters, so one needs other screens around it.
    is_a_matrix = len(matrix) == 4 and is_invertible(tuple(map(int, matrix)))
    counts = [len(row) for row in digits if row]
    has_company = bool(counts) if is_a_matrix else len(counts) > 1 and sum(counts) >= _FEWEST
    has_a_keyword = len(word) == 8 and word not in VALUE_WORDS and has_company
    is_even = not numbers and any(int(row[-1]) % 2 == 0 for row in digits if len(row) > 1)
    are_digits = len(numbers) >= _TELLING_RUN and set(numbers) <= set(_DIGITS)
    return are_digits or ((has_a_keyword or is_even) and not any(map(_THIRD.strays, digits)))


MODULE = colour_cipher(
    __file__,
    CIPHER,
    (*PAGE_ONE, *PAGE_TWO),
    phrases=series("matrix", at_field(5)),
    names=rare(f"{_PLAIN} yellow cipher", -7.0),
    twin_of="",
    namesake=Namesake("yellow", _is_settled, _is_meant),
)
