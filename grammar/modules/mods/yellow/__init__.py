"""3x3 Yellow Cipher."""

from functools import cache
from random import Random

from grammar.api import *
from grammar.modules.mods.yellow.questions import play
from grammar.modules.mods.yellow.slots import DETERMINANTS, MATRICES, PHRASES, TEXT, WHITE
from solver.dictionary import six_letter_words
from solver.edgework import last_digit
from solver.mods import yellow

_EVERYDAY_WORDS = 4000


@cache
def _everyday_words() -> list[str]:
    counts = six_letter_words()
    return sorted(counts, key=counts.__getitem__)[-_EVERYDAY_WORDS:]


def _matrix(random: Random) -> yellow.Matrix:
    while True:
        matrix = tuple(random.choices(range(yellow.MODULUS), k=yellow.ENTRIES))
        if yellow.is_invertible(matrix):
            return matrix


def deal(random: Random, edgework: Edgework, word: str = "") -> Puzzle:
    (route,) = yellow.routes(random.choice(yellow.PAGES), last_digit(edgework.serial))
    puzzle = yellow.encrypt(
        word or random.choice(_everyday_words()), _matrix(random), _matrix(random), route
    )
    sizes = (yellow.determinant(puzzle.page(page)) for page in yellow.PAGES)
    determinants: list[list[Cell]] = [[*["minus"] * (n < 0), *map(int, str(abs(n)))] for n in sizes]
    return [
        {
            TEXT: puzzle.text,
            MATRICES: puzzle.page2 + puzzle.page3,
            WHITE: [spoken(route.white)],
            **dict(zip(DETERMINANTS, determinants, strict=True)),
        }
    ]


_SIZE = choice("three by three", Typed("3x3", lambda _: ()))
MODULE = Module(
    **described(__file__),
    names=choice(
        rare("yellow cipher|ciphers", -3.0),
        rare(series(_SIZE, choice("yellow cipher?", "cipher")), -5.0),
        series("cipher", optional("yellow")),
        rare(series("yellow cipher", _SIZE, "one?"), -6.0),
    ),
    slots=(TEXT, MATRICES, *DETERMINANTS, WHITE),
    play=play,
    phrases=PHRASES,
    deal=deal,
    is_favoured=True,
)
