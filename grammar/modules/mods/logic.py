"""Logic. Each row is a record of three terms, the gates between them, and its brackets."""

from collections.abc import Sequence
from itertools import cycle
from random import Random

from grammar.api import *
from grammar.words.operators import RETRACTION
from solver.mods.logic import GATES, STATEMENTS, Row, truth

_LEFT, _RIGHT, _WIDTH = "brackets left", "brackets right", 6
_TERMS = (*STATEMENTS, *(f"not {letter}" for letter in STATEMENTS))
_COLUMNS = (_TERMS, tuple(GATES), _TERMS, tuple(GATES), _TERMS, (_LEFT, _RIGHT))
_LAMP = "light|led|lamp|dot"
_HAS = optional(any_of("with|has|under, which|that? is|has, that's|it's"), "a|an?")
_OVER = "above|over|on|under it?"


def _lit(colour: str, letter: Phrase) -> Phrase:
    """A gate stands between any two letters, so a colour beside one can only be its own."""
    lamp = choice(colour, f"{colour} {_LAMP}", f"{_LAMP} is? {colour}")
    after = series(optional("and it's|it|the"), _HAS, lamp, optional(_OVER), "too|again?")
    return choice(series(lamp, optional(_OVER), letter), series(letter, after))


def _term(name: str) -> Phrase:
    letter = said(name)
    negated = choice(series("not|negated", letter), _lit("red|negated|inverted", letter))
    plain = choice(letter, idiom(_lit("green", letter)))
    return choice(means(Value(name), plain), idiom(means(Value(f"not {name}"), negated)))


def _amended(value: Phrase) -> Phrase:
    """It may be taken back, and the new one may come twice: "and, no, it's a V, so or"."""
    retraction = series(muted(repeat(RETRACTION)), optional("it's|that's|it"))
    return choice(value, rare(series(muted(value), retraction, value), -1.0))


_V = "v|vee shape|symbol|sign|thing?"
_ARROW = "arrow that|which? pointing|points|going|goes|facing? to?"
_GATES = {
    "and": f"""wedge|caret|conjunction|hat|roof|tent, upside down {_V}, inverted|flipped {_V},
        {_V} upside down, {_V} pointing up, a without bar|line|crossbar""",
    "or": f"""disjunction, a|the|normal|regular|plain {_V}, v|vee shape|symbol|sign,
        {_V} pointing down""",
    "xor": f"""x|ex|xray|exclusive or, underlined {_V}, {_V} underlined,
        {_V} with underline, {_V} with line|bar under|underneath|below|beneath it?""",
    "nand": "pipe|bar|stroke, vertical|straight|upright line|bar, sheffer stroke, not and",
    "nor": f"down|downward|downwards arrow, {_ARROW} down|downward|downwards, not or",
    "xnor": f"""x|ex|xray|exclusive nor, double headed|ended|sided? arrow, biconditional,
        two way|headed|sided arrow, {_ARROW} both ways|directions, points|goes both ways,
        left and? right arrow, {_ARROW} left and right, arrow with two heads, if and only if""",
    "right arrow": f"implies, {_ARROW} right, right pointing|facing arrow, points|to right",
    "left arrow": f"implied by, {_ARROW} left, left pointing|facing arrow, points|to left",
}


def _gate(name: str) -> Phrase:
    """The more words describe it, the surer: a V with a line under it is no plain V."""
    ways = f"{name},{_GATES[name]}".split(",")
    way = choice(*(rare(way, -0.7 * (len(way.split()) - way.count("?") - 1)) for way in ways))
    return means(Value(name), way, series(way, "so", "that's?", name))


_TERM, _GATE = (_amended(choice(*each)) for each in (map(_term, STATEMENTS), map(_gate, _GATES)))
_BRACKET = "bracket|paren|parenthesis"
_BRACKETS = f"{_BRACKET}|brackets|parens|parentheses"
_OPEN = any_of(f"""open|opening {_BRACKETS}?, in|inside? {_BRACKETS} again?, left|start {_BRACKET},
    {_BRACKETS} open|opens|around""")
_CLOSE = any_of(f"""close|closed|closing|end {_BRACKETS}?, in? {_BRACKETS}, right {_BRACKET},
    {_BRACKETS} close|closes|closed, and? those|they|they're|both two? in {_BRACKETS}""")
_THEN = optional(rare(any_of("and? then there's? another?, another, followed by"), -0.3))
_LINK = series(_THEN, _GATE, choice(_THEN, rare("and", 1.0)))
_ON_THE_LEFT, _ON_THE_RIGHT = (Mark(Value(side, _WIDTH - 1)) for side in (_LEFT, _RIGHT))


def _pair(side: Mark, hand: str, two: str) -> Phrase:
    around = f"{_BRACKETS} around|on|at|over|to?"
    ways = f"{around} {hand}, {around} {two}, {two} in {_BRACKETS}, {two} bracketed|grouped"
    return series(choice(idiom(any_of(ways)), any_of(f"{hand}, {two}")), side)


_PART = choice(
    _TERM,
    idiom(series(_OPEN, _TERM)),
    idiom(series(_LINK, _TERM, optional(rare(_CLOSE, -0.5)))),
    rare(series(optional(_OPEN), _TERM, _LINK, _TERM), -4.0),
    rare(series(_LINK, _OPEN, _ON_THE_RIGHT, _TERM), -4.5),
    rare(series(_CLOSE, _ON_THE_LEFT, _LINK, _TERM), -4.5),
    _pair(_ON_THE_LEFT, "left pair|two|side?", "first two|pair letters?"),
    _pair(_ON_THE_RIGHT, "right pair|two|side?", "last|second two|pair letters?"),
)
_NONE_RED = any_of("""none of them|those|these? red|negated, nothing red|negated,
    no red|reds lights|leds?, no nots|negations, all green lights|leds?, all lights|leds green""")


def _say(cells: Sequence[Cell]) -> str:
    return " ".join(spoken(word) for cell in cells for word in str(cell).split())


def _is_a_row(cells: Sequence[Cell | None]) -> bool:
    return set(cells[:5:2]) <= set(_TERMS) and set(cells[1:5:2]) <= GATES.keys()


def _misfit(cells: Cells) -> float:
    """So that "and R C A" is a port, though it is a gate and three letters."""
    return 4.0 * sum(bool(cell) and cell not in kind for cell, kind in zip(cells, cycle(_COLUMNS)))


ROWS = Slot(
    "rows",
    _PART,
    records(2, _WIDTH, _WIDTH, "row|line"),
    question="Top row?",
    say=_say,
    misfit=_misfit,
    echo=True,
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
    return [{ROWS: [random.choice(each) for each in _COLUMNS * 2]}]


MODULE = Module(
    **described(__file__),
    slots=(ROWS,),
    play=play,
    phrases=choice(rare(choice(_OPEN, _CLOSE), -0.5), idiom(_NONE_RED)),
    deal=deal,
)
