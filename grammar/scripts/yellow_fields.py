"""What the cipher's three pages show, and how players say it."""

from collections.abc import Sequence

from grammar.commands import numbered, ordinal
from grammar.fields import Field
from grammar.meanings import Cell, Into, Refusal, Value
from grammar.phrases import (
    Mark,
    Meaning,
    Phrase,
    Typed,
    choice,
    means,
    optional,
    rare,
    repeat,
    series,
    table,
)
from grammar.tokens import near_words
from grammar.vocabulary import LETTER, NATO, TENS, characters, numbers, spoken, whole_number
from solver.dictionary import is_english
from solver.yellow import ENTRIES, LETTERS, MODULUS, PAGES, is_invertible

_ROW = 3
_LARGEST_DETERMINANT = 2 * 25**3


def _ciphertext(token: str) -> Meaning | None:
    """Letters run together, unless they are talk or a misspelled NATO word."""
    is_word = len(token) > 1 and (is_english(token) or near_words(token, NATO.values()))
    return None if is_word else characters(token)


def _entry(token: str) -> Meaning:
    if token.isdigit() and int(token) < MODULUS:
        return whole_number(token)
    return (Refusal(f"The numbers run from zero to twenty five, not {token}: say it again."),)


def _join(first: Cell, second: Cell) -> tuple[Cell, float] | None:
    """One number is 26 times (3.3 nats) likelier than two, less a charge for rarer habits."""
    if int(second) > 9:
        return None
    if first == 20 and 1 <= int(second) <= 5:
        return 20 + int(second), -3.3
    if first == 0:
        return second, -2.3
    number = 10 * int(first) + int(second)
    return (number, -0.3) if number < MODULUS else None


def _determinant(words: Sequence[Cell]) -> tuple[Cell, bool] | None:
    """Reads `3 6 2 5`, `30 6 20 5` and `3 thousand 6 hundred 20 5` alike."""
    digits, total, after_tens = "", 0, False
    for word in words:
        if word in ("thousand", "hundred"):
            total += int(digits or 1) * (1000 if word == "thousand" else 100)
            digits = ""
        elif after_tens and word in range(1, 10):
            digits = digits[:-1] + str(word)
        elif word != "-":
            digits += str(word)
        after_tens = word in (20, *TENS)
    size = total + int(digits or 0)
    if size > _LARGEST_DETERMINANT:
        return None
    # So small a determinant is more often the first half of one.
    return -size if words[0] == "-" else size, size >= 100


_DETERMINANT = series(
    optional(means(Value("-"), "minus|negative")),
    repeat(
        choice(
            numbers(range(21)),
            table({word: Value(tens) for tens, word in TENS.items()}),
            means(Value("thousand"), "thousand and?"),
            means(Value("hundred"), "hundred and?"),
            Typed(r"\d{1,6}", lambda token: (Value(token),)),
        )
    ),
)
_SCREENS = dict(zip(PAGES, ("middle", "bottom"), strict=True))

TEXT = Field(
    "yellow.text",
    "letters",
    repeat(choice(LETTER, Typed(r"[a-z]|[a-z]{3}|[a-z]{5,7}", _ciphertext))),
    size=LETTERS,
    self_checking=True,
)
MATRICES = Field(
    "yellow.matrices",
    "matrices",
    repeat(choice(numbers(range(21)), Typed(rf"\d{{1,6}}|{'|'.join(TENS.values())}", _entry))),
    size=2 * ENTRIES,
    row=_ROW,
    blocks=tuple(f"page {spoken(page)}" for page in PAGES),
    say=lambda cells: ", ".join(map(spoken, cells)),
    join=_join,
    is_usual=lambda cells: is_invertible(tuple(map(int, cells))),
    self_checking=True,
)
WHITE = Field(
    "yellow.white",
    "white page",
    choice(
        *(
            means(Value(page), numbered("page", page), ordinal(page), screen)
            for page, screen in _SCREENS.items()
        )
    ),
    question="Which page is white?",
    self_checking=True,
)
DETERMINANTS = tuple(
    Field(
        f"yellow.{screen}",
        f"{screen} screen",
        _DETERMINANT,
        question=f"Page one, {screen} screen?",
        fold=_determinant,
        open_ended=True,
        self_checking=True,
    )
    for screen in _SCREENS.values()
)

WHITE_CLAUSE = series(
    Mark(Into(WHITE.key, 0, 1)),
    choice(
        *(
            means(
                Value(page),
                series(numbered("page", page), "is? white"),
                f"{screen} screen? is? white",
                series("white page is", ordinal(page)),
            )
            for page, screen in _SCREENS.items()
        )
    ),
)


def _row(prefix: Phrase | str, offset: int, **how: bool) -> Phrase:
    return choice(
        *(
            MATRICES.select(
                series(prefix, numbered("row", row + 1), "is?"),
                offset + row * _ROW,
                offset + (row + 1) * _ROW,
                **how,
            )
            for row in range(_ROW)
        )
    )


def _pages(alone: bool) -> Phrase:
    values = optional(MATRICES.values) if alone else MATRICES.values
    return choice(
        *(
            series(name, "is?", Mark(Into(MATRICES.key, at, at + ENTRIES, resumes=True)), values)
            for name, at in _PAGE_STARTS.items()
        )
    )


_PAGE_STARTS = {numbered("page", page): (page - 2) * ENTRIES for page in PAGES}
_PAGE_ROWS = choice(*(_row(name, start) for name, start in _PAGE_STARTS.items()))
_PAGE_ONE = choice(
    TEXT.select(
        choice(series(numbered("page", 1), "is?"), "letters are?"), 0, LETTERS, resumes=True
    ),
    *(TEXT.select(series(numbered("letter", n + 1), "is?"), n, n + 1) for n in range(LETTERS)),
    *(
        series(f"{screen} screen? is?", Mark(Into(field.key, 0, 1)), _DETERMINANT)
        for screen, field in zip(_SCREENS.values(), DETERMINANTS, strict=True)
    ),
)
UNMISTAKABLE = rare(choice(_pages(alone=True), _PAGE_ROWS, _PAGE_ONE, WHITE_CLAUSE), 7.0)


def clauses(asked: Field | None) -> Phrase:
    # "Page two" is the reply when the white page is asked for, and a choice of page otherwise.
    if asked is WHITE:
        return choice(_PAGE_ROWS, _pages(alone=False), _PAGE_ONE)
    return choice(rare(_row("", 0, any_block=True), 4.0), _pages(alone=True), rare(_PAGE_ONE, 1.0))
