"""Letters, numbers and colours, as players say them and as the assistant says them back."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_uppercase

from grammar.syntax.phrases import (
    Meaning,
    Phrase,
    Typed,
    any_of,
    choice,
    means,
    optional,
    rare,
    series,
)
from grammar.words.marks import Cell, Value

NATO = dict(
    zip(
        ascii_uppercase,
        """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
        oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split(),
        strict=True,
    )
)
UP_TO_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty""".split()
TENS = dict(
    zip(range(30, 100, 10), "thirty forty fifty sixty seventy eighty ninety".split(), strict=True)
)
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth""".split()
SIDES = ("left", "right", "front", "back", "top", "bottom")
COLOURS = tuple("red blue yellow white black green orange purple pink grey brown".split())
_WORD = re.compile("[a-z]{2,}")
_VARIANTS: dict[Cell, str] = {
    "I": "indigo",
    "N": "nancy",
    "S": "south",
    "U": "umbrella",
    "Z": "zed",
    0: "oh|nought|null|nil",
    3: "tree",
    4: "fower",
    5: "fife",
    9: "niner",
}


def spoken(cell: Cell) -> str:
    """A value in the words that a player would use for it."""
    if isinstance(cell, str):
        return (
            spoken(int(cell))
            if cell.isdigit()
            else {**NATO, "*": "star", "#": "hash"}.get(cell, cell)
        )
    if cell < 0:
        return f"minus {spoken(-cell)}"
    if cell <= 20:
        return UP_TO_TWENTY[cell]
    if cell < 30:
        return f"twenty {UP_TO_TWENTY[cell - 20]}"
    return TENS.get(cell) or " ".join(map(spoken, str(cell)))


def in_full(number: int) -> str:
    """Up to 999, as "forty two"."""
    hundreds, rest = divmod(abs(number), 100)
    tens = [spoken(rest)] if rest <= 20 or not rest % 10 else map(spoken, _tens_and_units(rest))
    words = [*[spoken(hundreds), "hundred"] * bool(hundreds), *(tens if rest or not number else ())]
    return " ".join(["minus"] * (number < 0) + words)


def _tens_and_units(number: int) -> tuple[int, int]:
    return number - number % 10, number % 10


LETTER_NAMES = frozenset(ascii_uppercase.lower()) - {"a", "i"}
"""But for those that are words too."""


def is_a_word(cell: object) -> bool:
    """Any of English, as a form's field may hold."""
    return isinstance(cell, str) and _WORD.fullmatch(cell) is not None


def spoken_run(cells: Iterable[Cell]) -> str:
    return " ".join(map(spoken, cells))


@cache
def said(cell: Cell) -> Phrase:
    """Every way to say or type one letter, or one number up to twenty."""
    if isinstance(cell, int):
        return choice(aloud(cell), Typed(f"0?{cell}", lambda _: ()))
    return choice(aloud(cell), rare(cell.lower(), 2.0 if cell in "AI" else 0.5))


def aloud(cell: Cell) -> Phrase:
    variants = [rare(_VARIANTS[cell], 1.4 if cell == 0 else 1.0)] if cell in _VARIANTS else []
    return choice(spoken(cell), *variants)


def _digit(digit: int) -> Phrase:
    return choice(aloud(digit), Typed(str(digit), lambda _: ()))


def numbers(values: Iterable[int], column: int | None = None) -> Phrase:
    def number(value: int) -> Phrase:
        typed = Typed(f"0?{value}", lambda _: (Value(value, column, whole=True),))
        return choice(means(Value(value, column), aloud(value)), typed)

    return choice(*map(number, values))


@cache
def number_said(number: int) -> Phrase:
    """As a whole, up to 199. Its words belong together, so a longer one is no dearer."""
    if number <= 20:
        return said(number)
    words = in_full(number).replace("one hundred", "one|a? hundred" + " and?" * (number > 100))
    return choice(rare(words, -float(" " in words)), Typed(str(number), lambda _: ()))


@cache
def whole_numbers(values: range) -> Phrase:
    """Each as one value: "forty two", "four two", or both in turn, as in "thirty, three zero"."""

    def ways(number: int) -> Iterator[Phrase]:
        whole = number_said(number)
        yield rare(whole, -1.5 * (" " in in_full(number)))
        if number < 100:
            each = series(_digit(number // 10), _digit(number % 10))
            yield rare(each, -1.5)
            yield rare(series(whole, optional(any_of("like, as in, that's, so")), each), -4.5)

    return choice(*(means(Value(number, whole=True), *ways(number)) for number in values))


def letters(values: Iterable[str] = ascii_uppercase, column: int | None = None) -> Phrase:
    return choice(*(means(Value(letter, column), said(letter)) for letter in values))


def colours(values: Iterable[str], column: int | None = None) -> Phrase:
    return choice(*(means(Value(name, column), f"{name}|{name}s") for name in values))


def spelled(word: str) -> Phrase:
    return series(*(choice(NATO[letter], letter.lower()) for letter in word.upper()))


def with_nato(text: str) -> str:
    """A phrase's text, in which each lone letter may also be said by its NATO word."""
    return re.sub(r"(?<![\w'])[a-z](?![\w'])", lambda m: f"{m[0]}|{NATO[m[0].upper()]}", text)


def characters(token: str) -> Meaning:
    return tuple(Value(int(each) if each.isdigit() else each, whole=True) for each in token.upper())


TYPED_COMMA = Typed(",", lambda _: ())
"""Where a phrase expects one. Any other that it passes over counts against it."""
LETTER = letters()
NUMBER = numbers(range(21))
