"""Slots for common kinds of value. Each brings its speech, its typing and its reading back."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from grammar.api.slots import Shape, Slot, run
from grammar.syntax.phrases import Mark, Phrase, Typed, any_of, choice, idiom, means, rare, series
from grammar.words.marks import Cell, Value
from grammar.words.roles import CARRIERS, OPERATORS
from grammar.words.values import (
    characters,
    in_full,
    letters,
    numbers,
    said,
    spoken_run,
    whole_numbers,
)
from grammar.words.weighing import VALUE_WORDS
from solver.dictionary import is_english

_SINGLE = Shape()


def with_commas(cells: Sequence[Cell]) -> str:
    return ", ".join(map(str, cells))


def named(ways: Mapping[str, str] | Iterable[str], column: int | None = None) -> Phrase:
    """Values by their own names, and by any others that are given, with commas between them."""
    others = ways if isinstance(ways, Mapping) else dict.fromkeys(ways, "")
    texts = {name: ",".join(filter(None, (name, more))) for name, more in others.items()}
    return choice(*(means(Value(name, column), any_of(text)) for name, text in texts.items()))


def squares(columns: int, rows: int, column: int | None = None) -> Phrase:
    """Such as "alpha four" or `a4`, which is held as the text "a4"."""
    letters = ascii_uppercase[:columns]
    spoken = (
        means(Value(f"{letter.lower()}{row}", column), series(said(letter), said(row)))
        for letter in letters
        for row in range(1, rows + 1)
    )
    typed = Typed(f"[{letters.lower()}][1-{rows}]", lambda token: (Value(token, column),))
    return choice(rare(choice(*spoken), -2.0), typed)


def spoken_squares(cells: Iterable[Cell]) -> str:
    return ", ".join(spoken_run(str(cell).upper()) for cell in cells)


def square_slot(name: str, columns: int, rows: int, shape: Shape = _SINGLE, **more: Any) -> Slot:
    return Slot(name, squares(columns, rows), shape, say=spoken_squares, **more)


def number_slot(name: str, values: range, shape: Shape = _SINGLE, **more: Any) -> Slot:
    """Whole numbers, said as such or digit by digit."""

    def say(cells: Sequence[Cell]) -> str:
        return ", ".join(in_full(int(cell)) for cell in cells)

    return Slot(name, whole_numbers(values), shape, say=say, **more)


def digits(values: range = range(10), column: int | None = None) -> Phrase:
    """One by one, or typed in a run."""
    typed = Typed(f"[{values[0]}-{values[-1]}]{{2,}}", characters)
    return choice(numbers(values, column), *[typed] * (column is None))


def paired_digits(values: range = range(10)) -> Phrase:
    """One by one, or two at a time, as in "five forty two"."""
    pairs = (
        series(idiom(in_full(10 * tens + units)), Mark(Value(tens)), Mark(Value(units)))
        for tens in values
        for units in values
        if tens
    )
    return choice(digits(values), *pairs)


def word_slot(
    name: str, shape: Shape, words: Iterable[str] = (), alphabet: str = ascii_uppercase, **more: Any
) -> Slot:
    """Letters, spelled or typed in a run. Any of `words` may also be said."""

    def typed(token: str) -> tuple[object, ...] | None:
        is_a_word = token in CARRIERS | OPERATORS | VALUE_WORDS or is_english(token)
        return None if is_a_word else characters(token)

    whole = (series(word.lower(), *map(Mark, map(Value, word.upper()))) for word in words)
    a_run = Typed(f"[{alphabet.lower()}]{{{shape.row_size}}}|[a-z]{{{shape.size}}}", typed)
    return Slot(name, choice(letters(alphabet), a_run, *whole), shape, **more)


def row_slot(name: str, size: int, nouns: str, on: str, off: str, **more: Any) -> Slot:
    """Things with two states. Each is held as its first word, and may be typed as 1 or 0."""
    states = [Value(ways.partition("|")[0]) for ways in (off, on)]
    typed = Typed(f"[01]{{{size}}}", lambda token: tuple(states[int(bit)] for bit in token))
    values = choice(means(states[1], on), means(states[0], off), typed)
    return Slot(name, values, run(size, nouns), **more)
