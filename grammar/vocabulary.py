"""Letters and numbers, as players say them and as the assistant says them back."""

from collections.abc import Iterable
from string import ascii_uppercase

from grammar.meanings import Cell, Value
from grammar.phrases import Choice, Meaning, Phrase, choice, means, rare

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
_VARIANTS: dict[Cell, str] = {
    "I": "indigo",
    "N": "nancy",
    "S": "south",
    "U": "umbrella",
    0: "oh",
    3: "tree",
    4: "fower",
    5: "fife",
    9: "niner",
}


def spoken(cell: Cell) -> str:
    """A value in the words that a player would use for it."""
    if isinstance(cell, str):
        return spoken(int(cell)) if cell.isdigit() else NATO.get(cell, "star")
    if cell < 0:
        return f"minus {spoken(-cell)}"
    if cell <= 20:
        return UP_TO_TWENTY[cell]
    if cell < 30:
        return f"twenty {UP_TO_TWENTY[cell - 20]}"
    return " ".join(map(spoken, str(cell)))


def spoken_run(cells: Iterable[Cell]) -> str:
    return " ".join(map(spoken, cells))


def said(cell: Cell) -> Phrase:
    """Every way to say one letter, or one number up to twenty."""
    variant = _VARIANTS.get(cell)
    # "Oh" is so short that it would soak up any word that noise has blurred.
    cost = 2.5 if variant == "oh" else 1.0
    return choice(spoken(cell), rare(variant, cost)) if variant else choice(spoken(cell))


def numbers(values: Iterable[int]) -> Choice:
    return choice(*(means(Value(value), said(value)) for value in values))


def digit_characters(digits: str) -> Choice:
    return choice(*(means(Value(digit), said(int(digit))) for digit in digits))


def characters(token: str) -> Meaning:
    return tuple(Value(character) for character in token.upper())


def whole_number(token: str) -> Meaning:
    return (Value(int(token), whole=True),)


LETTER = choice(*(means(Value(letter), said(letter)) for letter in NATO))
