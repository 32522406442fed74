"""Logic. Each row is a record of three terms, the gates between them, and its brackets."""

from collections.abc import Sequence
from random import Random

from grammar.api import *
from solver.mods.logic import GATES, STATEMENTS, Row, truth

_LEFT, _RIGHT, _WIDTH = "brackets left", "brackets right", 6
_TERMS = (*STATEMENTS, *(f"not {letter}" for letter in STATEMENTS))
_NEGATED = (
    means(
        Value(f"not {each}"), series("not|negated|red", said(each)), series(said(each), "negated")
    )
    for each in STATEMENTS
)
_TERM = choice(letters(STATEMENTS), idiom(*_NEGATED))
_GATE = named(
    {
        "and": "wedge|caret|conjunction, upside down v",
        "or": "disjunction",
        "xor": "x|ex|exclusive or",
        "nand": "pipe, vertical line|bar",
        "nor": "down arrow, arrow pointing? down",
        "xnor": "x|ex|exclusive nor, double arrow, biconditional",
        "right arrow": "implies, arrow pointing? to? right",
        "left arrow": "implied by, arrow pointing? to? left",
    }
)
_BRACKETS = "bracket|brackets|paren|parens|parenthesis|parentheses"
_OPEN, _CLOSE = (choice(f"{w} {_BRACKETS}?", _BRACKETS) for w in ("open", "close|closed|end"))


def _pair(name: str, side: str, two: str) -> Phrase:
    ways = f"{_BRACKETS} around|on? {side}, {_BRACKETS} around|on? {two}, {two} in {_BRACKETS}"
    return means(Value(name, _WIDTH - 1), idiom(any_of(ways)), any_of(f"{side}, {two}"))


_PART = choice(
    _TERM,
    idiom(series(_OPEN, _TERM)),
    idiom(series(_GATE, _TERM, optional(rare(_CLOSE, -0.5)))),
    rare(series(optional(_OPEN), _TERM, _GATE, _TERM), -4.0),
    rare(series(_GATE, means(Value(_RIGHT, _WIDTH - 1), _OPEN), _TERM), -4.0),
    rare(series(means(Value(_LEFT, _WIDTH - 1), _CLOSE), _GATE, _TERM), -4.0),
    _pair(_LEFT, "left pair|two?", "first two|pair"),
    _pair(_RIGHT, "right pair|two?", "last|second two|pair"),
)


def _say(cells: Sequence[Cell]) -> str:
    return " ".join(spoken(word) for cell in cells for word in str(cell).split())


def _is_a_row(cells: Sequence[Cell | None]) -> bool:
    return set(cells[:5:2]) <= set(_TERMS) and set(cells[1:5:2]) <= GATES.keys()


ROWS = Slot(
    "rows", _PART, records(2, _WIDTH, _WIDTH, "row|line"), question="Top row?", say=_say, echo=True
)


def play(bomb: Bomb) -> Steps:
    rows, entry = [], bomb.entry(ROWS)
    for at, cells in enumerate(ROWS.rows_of(entry.cells)):
        if not filled(cells):
            yield Ask(ROWS)
        if None not in cells[:5] and not (_is_a_row(cells) and cells[5] in (None, _LEFT, _RIGHT)):
            yield Ask(ROWS, "A row is three letters and two gates.", start=at * _WIDTH)
        if None not in cells[:5] and cells[5] is None:
            words = f"{('Top', 'Bottom')[at]} row: brackets left or right?"
            yield Ask(ROWS, start=at * _WIDTH, asking=words)
        row = yield from bomb.record(ROWS, at)
        rows.append(Row(row[:5:2], row[1:5:2], row[5] == _LEFT))
    truths = []
    for each in rows:
        truths.append(str((yield from bomb.decide(truth, each))).lower())
    working = because("each letter is a fact of the edgework, and the brackets go first")
    yield Tell(" ".join(truths), (f"top {truths[0]}", f"bottom {truths[1]}"), working=working)


def deal(random: Random, edgework: Edgework) -> Puzzle:
    columns = (_TERMS, list(GATES), _TERMS, list(GATES), _TERMS, (_LEFT, _RIGHT))
    return [{ROWS: [random.choice(each) for each in columns * 2]}]


MODULE = Module(
    **described(__file__),
    slots=(ROWS,),
    play=play,
    phrases=rare(choice(_OPEN, _CLOSE), -0.5),
    deal=deal,
)
