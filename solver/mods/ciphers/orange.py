"""Orange Cipher."""

from collections.abc import Iterator
from random import Random
from string import digits

from solver.mods.ciphers.alphabets import WITHOUT_J, keyed
from solver.mods.ciphers.cipher import Cipher, Guard, Hidden, Setting, Shown
from solver.mods.ciphers.jays import hiding_j, showing_j, with_j, without_j
from solver.mods.ciphers.keywords import is_word_without_j, random_word
from solver.mods.ciphers.squares import BY_COLUMNS, bazeries, collon, four_square, in_collon

_NAMES = str.maketrans(
    dict(zip(digits, "ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE".split(), strict=True))
)


def _from_number(number: str, leads: bool) -> tuple[str, int]:
    """Its square, and the length of the groups that are reversed."""
    return keyed(number.translate(_NAMES), leads, WITHOUT_J), sum(map(int, number)) % 4 + 2


def decrypt(
    top: str, spare: str, half: str, rest: str, keyword: str, number: str, *leads: bool
) -> Iterator[str]:
    first = keyed(keyword, leads[0], WITHOUT_J)
    yield (hidden := collon(half + rest, first))
    third, group = _from_number(number, leads[1])
    yield (text := bazeries(without_j(top, spare), third, BY_COLUMNS, group))
    fourth = keyed(hidden, leads[2], WITHOUT_J)
    yield with_j(four_square(text, (BY_COLUMNS, third), (first, fourth)), top)


def encrypt(word: str, random: Random, *leads: bool) -> Shown:
    keyword, hidden = random_word(random), random_word(random).replace("J", "I")
    number = "".join(random.choices(digits, k=4))
    first, fourth = keyed(keyword, leads[0], WITHOUT_J), keyed(hidden, leads[2], WITHOUT_J)
    (third, group), both = _from_number(number, leads[1]), in_collon(hidden, first, random)
    text = four_square(hiding_j(word, random), (first, fourth), (BY_COLUMNS, third))
    top, spare = showing_j(bazeries(text, BY_COLUMNS, third, group), word, random)
    return top, spare, both[: len(hidden)], both[len(hidden) :], keyword, number


CIPHER = Cipher(
    ("Collon", "Bazeries", "Foursquare"),
    decrypt,
    encrypt,
    (
        Setting((False, True), lambda edgework: not edgework.is_odd),
        Setting((False, True), lambda edgework: edgework.digits[:2][-1] % 2 == 1),
        Setting((False, True), lambda edgework: edgework.digits[0] % 2 == 0),
    ),
    (
        Guard(
            (3, 2),
            lambda rest, half: len(rest) == len(half),
            "Page two's top must be as long as page one's bottom",
        ),
    ),
    Hidden((2, 3, 4), is_word_without_j),
)
