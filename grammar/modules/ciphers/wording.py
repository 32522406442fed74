"""How players speak of a colour cipher's screens."""

from collections.abc import Iterator, Sequence

from grammar.api import *
from grammar.api.fields import Field
from grammar.api.slots import FIELDS_ON_A_PAGE
from grammar.words.operators import plural
from grammar.words.values import LETTER, NATO, ORDINALS, TENS, aloud

_FIGURES = rare(Typed(r"\d{1,18}", lambda token: (Value(token),)), -0.4)
_SCALES = {"hundred": Value(100), "thousand": Value(1000)}
VALUES = choice(
    LETTER,
    # A recogniser writes "uh" so.
    *(rare(means(Value(letter, everyday=True), letter.lower()), 1.9) for letter in "AI"),
    *(means(Value(number), aloud(number)) for number in range(21)),
    table({word: Value(tens) for tens, word in TENS.items()} | _SCALES),
    _FIGURES,
)
ANNOUNCED = any_of("keyword, word, key word")
_PLURALS = (
    "zeros",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
)
_COUNT = choice(*map(said, range(1, 11)))
_KINDS = "letters|digits|numbers|bits|characters|words|keywords|pairs|rows|screens|pages|numerals"
_PLACE = "top|middle|bottom|third|second|last"
_SCREEN = optional("screen|display|one|line|row")
_J = "juliet|j|juliets|jay"
_ABOUT_J = choice(
    series(any_of("there's, there is|are, has, have, with, see, since"), "no|a|any", _J),
    series("no|a", _J, any_of("so, in it|there|that, on top|it, here")),
)
"""Players tell whether the spare screen counts."""
_NOTHING = "blank|empty|nothing"


def names(colour: str) -> Phrase:
    """Few, since the recognisers turn to a mod at any two words of its name.

    In the 3x3 cipher, "white" and "black" often follow its name.
    """
    after = [] if colour in ("white", "black") else [f"cipher {colour}"]
    return rare(choice(f"{colour} cipher|ciphers", *after), -5.0)


def looks(pattern: str, colour: str) -> str:
    return pattern.replace("{}", colour.partition("|")[0])


def at_field(index: int) -> Phrase:
    page, row = divmod(index, FIELDS_ON_A_PAGE)
    return series(Mark(Part(Axis.BLOCK, page)), Mark(Part(Axis.ROW, row)))


def _numbered_words(fields: Sequence[Field]) -> Iterator[Phrase]:
    places = [at for at, field in enumerate(fields) if field.is_a_word]
    for number, at in enumerate(places):
        place = ORDINALS[number] + "|last" * (at == places[-1])
        ways = choice(f"{place} keyword|word", series("keyword|word", said(number + 1), "is"))
        yield from [idiom(series(ways, at_field(at)))] * (len(places) > 1)


def phrases_for(fields: Sequence[Field]) -> Phrase:
    turning = any_of(
        """other|back page, flip|flipping|flipped|turn|turning|turned page|over|it, flipping,
        press|pressed|click|clicked|hit right? arrow, after arrow"""
    )
    return choice(
        *_numbered_words(fields),
        *(plural(word, Value(digit)) for digit, word in enumerate(_PLURALS)),
        *(plural(f"{word}{'e' * (word == 'echo')}s", Value(c)) for c, word in NATO.items()),
        rare(means(Part(Axis.BLOCK, "next"), turning), -1.5),
        rare(means(Part(Axis.ROW, 0), "up top|first?", "very top"), 0.3),
        idiom(means(Part(Axis.ROW, 0), "above it|that")),
        rare(means(Op.SCRATCH, "start|read|do that|this screen|line|row again|over"), -9.0),
        rare(_ABOUT_J, -8.0) if any(field.is_optional for field in fields) else choice(),
        rare(series(_COUNT, "more|random|scrambled?", _KINDS), -4.0),
        idiom(
            series(_PLACE, _SCREEN, "is|are?", _NOTHING),
            series(_NOTHING, "on|in|at?", _PLACE, _SCREEN),
            series("rest|others|other", optional(said(2)), "screens? is|are?", _NOTHING),
            "one word|keyword",
            "long|longer|short|shorter|big one",
            "three screens|displays",
        ),
    )
