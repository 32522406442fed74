"""3x3 Yellow Cipher."""

from collections.abc import Mapping
from functools import cache
from random import Random

from grammar.edgework import SERIAL
from grammar.fields import Field
from grammar.meanings import Cell
from grammar.phrases import Typed, choice, optional, repeat, series
from grammar.script import Sample, Script
from grammar.scripts import yellow_fields as fields
from grammar.scripts.yellow_questions import decide
from grammar.vocabulary import NATO
from solver import yellow
from solver.dictionary import six_letter_words
from solver.edgework import last_digit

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


def _sample(random: Random, edgework: Mapping[str, Cell]) -> Sample:
    word = random.choice(_everyday_words())
    (route,) = yellow.routes(random.choice(yellow.PAGES), last_digit(str(edgework[SERIAL.key])))
    puzzle = yellow.encrypt(word, _matrix(random), _matrix(random), route)
    truth: dict[Field, tuple[Cell, ...]] = {
        fields.TEXT: tuple(puzzle.text),
        fields.MATRICES: puzzle.page2 + puzzle.page3,
        fields.WHITE: (route.white,),
    }
    for field, page in zip(fields.DETERMINANTS, yellow.PAGES, strict=True):
        truth[field] = (yellow.determinant(puzzle.page(page)),)
    return Sample(truth, word)


SCRIPT = Script(
    key="yellow",
    title="3x3 Yellow Cipher",
    opener=series(optional(choice("three by three", Typed("3x3", lambda _: ()))), "yellow cipher"),
    fields=(fields.TEXT, fields.MATRICES, fields.WHITE, *fields.DETERMINANTS),
    decide=decide,
    unprompted=(fields.TEXT, fields.MATRICES),
    clauses=fields.clauses,
    asides=fields.WHITE_CLAUSE,
    unmistakable=fields.UNMISTAKABLE,
    mutter=repeat(choice(*NATO.values())),
    sample=_sample,
)
