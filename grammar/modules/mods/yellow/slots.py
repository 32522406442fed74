"""What the cipher's three pages show, and how players say it."""

from collections.abc import Sequence

from grammar.api import *
from grammar.words.pasted import INITIAL
from grammar.words.values import LETTER, NATO, ORDINALS, TENS, characters
from grammar.words.weighing import near_words
from solver.dictionary import is_english
from solver.mods.ciphers.cipher import LENGTH
from solver.mods.ciphers.hill import MODULUS, is_invertible
from solver.mods.ciphers.three_by_three import ENTRIES, PAGES

_LARGEST_DETERMINANT = 2 * 25**3
_SCREENS = dict(zip(PAGES, ("middle", "bottom"), strict=True))


def _ciphertext(token: str) -> Meaning | None:
    """Letters run together, unless they are talk or a misspelled NATO word."""
    is_word = is_english(token) or near_words(token, frozenset(NATO.values()))
    return None if is_word else characters(token)


def _too_large(token: str) -> Meaning | None:
    if token.isdigit() and int(token) < MODULUS:
        return None
    # A longer one is no slip of the tongue, and may be a number that was meant for someone else.
    slip = f", not {token}" if len(token.lstrip("-")) <= 2 else ""
    return (Refusal(f"The numbers run from zero to twenty five{slip}."),)


_DIGITS = tuple(Value(str(digit)) for digit in range(10))
"""As text, so that no matrix takes them."""


def _long_number(token: str) -> Meaning | None:
    digits = tuple(Value(digit, whole=True) for digit in token)
    return None if len(token) == 2 and int(token) < MODULUS else digits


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


def _singular_pages(cells: Cells) -> float:
    pages = (filled(cells[start : start + ENTRIES]) for start in (0, ENTRIES))
    return DOUBT * sum(
        len(page) == ENTRIES and not is_invertible(tuple(map(int, page))) for page in pages
    )


def determinant_in(words: Sequence[Cell]) -> int:
    """Reads `3 6 2 5`, `30 6 20 5` and `3 thousand 6 hundred 20 5` alike."""
    digits, total, after_tens = "", 0, False
    for word in words:
        if word in ("thousand", "hundred"):
            total += int(digits or 1) * (1000 if word == "thousand" else 100)
            digits = ""
        elif after_tens and word in range(1, 10):
            digits = digits[:-1] + str(word)
        elif word != "minus":
            digits += str(word)
        after_tens = word in (20, *TENS)
    size = total + int(digits or 0)
    return -size if "minus" in words else size


def _unlike_a_determinant(cells: Cells) -> float:
    words = filled(cells)
    return 3 * DOUBT * (abs(determinant_in(words)) > _LARGEST_DETERMINANT or "minus" in words[1:])


def _page(number: int) -> Phrase:
    return choice(
        series("page|p", said(number)),
        f"{ORDINALS[number - 1]} page",
        *["last page"] * (number == 3),
    )


TEXT = Slot(
    "letters",
    choice(
        LETTER,
        Typed("[a-z]{6}", _ciphertext),
        rare(Typed("[a-z]{3}|[a-z]{5}|[a-z]{7}", _ciphertext), 1.5),
    ),
    run(LENGTH, "letter"),
    choice(
        any_of("letters, ciphertext, text, our|my word, cipher|encrypted|scrambled text|word"),
        _page(1),
    ),
    self_checking=True,
)
MATRICES = Slot(
    "matrices",
    choice(
        numbers(range(MODULUS)),
        rare(Typed(rf"\d{{2,6}}|{'|'.join(TENS.values())}", _too_large), 1.0),
    ),
    in_blocks(
        rows(6, 3, "row|line|screen|display", "number|value|entry|column"), 3, "page|p", first=2
    ),
    say=lambda cells: ", ".join(map(spoken, cells)),
    misfit=_singular_pages,
    join=_join,
    self_checking=True,
)
WHITE = Slot(
    "white page",
    choice(
        *(
            rare(means(Value(spoken(page)), _page(page), said(page), screen), 1.5)
            for page, screen in _SCREENS.items()
        )
    ),
    question="Which page is white?",
    unprompted=False,
    self_checking=True,
)
_DETERMINANT = choice(
    numbers(range(MODULUS)),
    rare(series(numbers(range(MODULUS)), means(Value("thousand"), "thousand")), -3.0),
    idiom(means(Value("hundred"), "hundred and"), means(Value("thousand"), "thousand and")),
    table({word: Value(tens) for tens, word in TENS.items()}),
    table(
        {
            "thousand": Value("thousand"),
            "hundred": Value("hundred"),
            "minus|negative": Value("minus"),
        }
    ),
    Typed(r"\d{2,6}", _long_number, _DIGITS),
)
DETERMINANTS = tuple(
    Slot(
        f"{screen} screen",
        _DETERMINANT,
        listed(1, 9, ends=Ends.ON_A_PAUSE),
        choice(
            rare(f"{screen} screen|number|display", -2.0),
            f"{screen}|{ordinal} determinant",
            "determinant|determinants|det|dets" if page == 2 else choice(),
        ),
        f"Page one, {screen} screen?",
        lambda cells: spoken(determinant_in(cells)),
        _unlike_a_determinant,
        unprompted=False,
        self_checking=True,
    )
    for (page, screen), ordinal in zip(_SCREENS.items(), ORDINALS, strict=False)
)


def _colour_of(page: int) -> Phrase:
    """A page's colour, perhaps with its numbers to follow."""
    ways = []
    light, dark = "all? white|bright", "all? black|dark|normal"
    for colour, other, white in ((light, dark, page), (dark, light, 5 - page)):
        noted = series(Mark(Name(WHITE.name)), Mark(Value(spoken(white))))
        screens = optional("background|backgrounds|screens|screen|page|colour")
        said_so = choice(
            series(_page(page), optional("it's|which|that's|this one?"), colour, screens),
            rare(series(_page(page), "is? the", colour, "one"), -2.0),
            series(colour, choice(screens, "one"), optional("on|was|is"), _page(page)),
            series(f"{colour} page", said(page)),
            rare(
                series(_page(page), other, "text|letters|numbers|writing", optional("on", colour)),
                -2.0,
            ),
            rare(series(_page(page), "not", other, screens), -1.0),
            rare(series(said(page), "is", colour), 0.6),
            f"{_SCREENS[page]} screen? {colour}",
        )
        ways.append(series(said_so, noted))
        ways.append(
            series(said_so, noted, "it's|with|goes|reads", Mark(Part(Axis.BLOCK, page - 2)))
        )
        ways.append(
            rare(
                series(
                    _page(page),
                    optional("it's|which|that's|this one?"),
                    colour,
                    screens,
                    noted,
                    Mark(Part(Axis.BLOCK, page - 2)),
                ),
                -0.6,
            )
        )
    return rare(choice(*ways), -2.0)


PHRASES = choice(
    rare("yellow", -0.5),
    series(
        means(Name(TEXT.name), any_of("letters, spelling|spell it? out?, text")),
        *[choice(LETTER, INITIAL)] * LENGTH,
    ),
    *map(_colour_of, PAGES),
    *(rare(means(Name(f"{screen} screen"), f"{screen} one?"), 0.6) for screen in _SCREENS.values()),
    *(
        means(Part(Axis.BLOCK, at), f"{ORDINALS[at]} matrix|grid", series("matrix", said(at + 1)))
        for at in (0, 1)
    ),
    rare(
        any_of("all? white|black one?, white|black text|letters|numbers|writing on? white|black?"),
        -0.2,
    ),
    idiom(
        "three by|on|x|times three",
        "six letters",
        rare("that's|this|that|it's the white|black page|one", -2.0),
        "two big|large|long? numbers",
        "three screens|pages|rows",
    ),
)
