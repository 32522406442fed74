"""FizzBuzz. A row's colour may come before its digits or after them."""

from dataclasses import replace
from random import Random

from grammar.api import *
from solver.mods.fizzbuzz import COLOURS, DIGITS, ROWS, settings

_CYAN = choice("cyan|teal|aqua|turquoise", idiom("light|sky|pale blue"))
_BLUE = choice(
    _CYAN, idiom(series(_CYAN, "or|so?", choice(_CYAN, "blue")), series("blue or?", _CYAN))
)
_COLOUR = choice(colours(COLOURS), means(Value("blue"), _BLUE))
_PLACES = ("top", "middle", "bottom")


def _is_misread(row: Cells) -> bool:
    at = [at for at, cell in enumerate(row) if cell in COLOURS]
    return at not in ([0], [DIGITS]) and bool(at or None not in row)


NUMBERS: Slot = Slot(
    "numbers",
    choice(_COLOUR, paired_digits()),
    rows(ROWS, DIGITS + 1, "row|number|line|display|screen"),
    question="Top row, colour and digits?",
    misfit=lambda cells: DOUBT * sum(map(_is_misread, NUMBERS.rows_of(cells))),
    echo=True,
)


def play(bomb: Bomb) -> Steps:
    for at, row in enumerate(NUMBERS.rows_of(bomb.entry(NUMBERS).cells)):
        if _is_misread(row):
            yield Ask(NUMBERS, "A row is a colour and seven digits.", start=at * len(row))
    each = NUMBERS.rows_of((yield from bomb.read(NUMBERS)))
    inks = tuple(cell for row in each for cell in row if cell in COLOURS)
    numbers = tuple(tuple(cell for cell in row if cell not in COLOURS) for row in each)
    ruling = yield from bomb.decide(settings, inks, numbers)
    words = (word.replace("zb", "z b") for word in ruling.result)
    groups = tuple(map(" ".join, zip(_PLACES, words, strict=True)))
    yield Tell(" ".join(ruling.result), groups, working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    marks = "".join(scene.answers[-1:]).split() or [""] * ROWS
    each = zip(Panel.of("", scene.tiles(NUMBERS), DIGITS + 1).rows, marks, strict=True)
    return [Panel("rows", tuple((*row[:-1], replace(row[-1], mark=mark)) for row, mark in each))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    columns: list[list[Cell]] = [[*COLOURS], *[[*range(10)]] * DIGITS]
    return [{NUMBERS: [random.choice(each) for each in columns * ROWS]}]


_WHICH = choice("that|this", *(means(Part(Axis.ROW, at), w) for at, w in enumerate(_PLACES)))
_SHARED = (
    series(
        f"all three? numbers|rows? are? {colour}",
        Mark(Part(Axis.CELL, 0)),
        *[Mark(Value(colour))] * ROWS,
    )
    for colour in COLOURS
)
_PHRASES = choice(
    rare(choice(*_SHARED), -5.0),
    idiom("three? seven digit number|numbers", "that|this one is|was"),
    means(Part(Axis.CELL, 0), "colours|colour"),
    rare(series(_WHICH, means(Part(Axis.CELL, 0), "one|colour is|was"), _COLOUR), -5.0),
)
MODULE = Module(
    **described(__file__),
    slots=(NUMBERS,),
    play=play,
    is_perishable=True,
    phrases=_PHRASES,
    deal=deal,
    picture=picture,
)
