"""Wire Sequences."""

from collections import Counter
from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.operators import plural_colours
from solver.base import wire_sequence as rules

_MOST_WIRES = rules.PANELS * rules.WIRES_A_PANEL
_USUAL_WIRES = 9
_COLOUR, _TERMINAL = colours(rules.COLOURS, 0), letters(rules.TERMINALS, 1)
_TO = "to|at|into|until|till|on"
WIRES = Slot(
    "wires",
    choice(
        _COLOUR,
        _TERMINAL,
        rare(series(_TO, _TERMINAL), -2.5),
        rare(series(_COLOUR, _TERMINAL), -1.0),
    ),
    in_blocks(
        records(_MOST_WIRES, 2, required=2, nouns="wire"),
        rules.WIRES_A_PANEL,
        "panel|page|set|screen|stage|section",
    ),
    question="First wire?",
    say=lambda cells: " to ".join(map(spoken, cells)),
)


def play(bomb: Bomb) -> Steps:
    seen = Counter[str]()
    for row in range(_MOST_WIRES):
        colour, terminal = yield from bomb.record(WIRES, row, expected=row < _USUAL_WIRES)
        if seen[colour] == rules.MOST_OF_A_COLOUR:
            yield Stuck(f"There are at most nine {colour} wires. Which one is wrong?")
        if colour:
            cut = rules.is_cut(colour, terminal, seen[colour])
            verdict = "cut" if cut.result else "skip"
            yield Tell(verdict, f"{verdict} {colour} {terminal}", working=because(cut.reason))
            seen[colour] += 1


def picture(scene: Scene) -> list[Panel]:
    rows = tuple(
        (replace(wire, form="wire", mark="cut" * (verdict == "cut")), Tile(to.text, to.doubtful))
        for (wire, to), verdict in scene.records(WIRES)
    )
    first = max(len(rows) - 2 * rules.WIRES_A_PANEL, 0)
    return [Panel(f"from wire {spoken(first + 1)}", rows[first:])]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    options = (rules.COLOURS, rules.TERMINALS)
    return [{WIRES: [random.choice(each) for _ in range(9) for each in options]}]


_NUMBER = choice(*map(said, range(1, _MOST_WIRES + 1)))
MODULE = Module(
    **described(__file__),
    slots=(WIRES,),
    play=play,
    phrases=choice(
        rare(series(_COLOUR, "one"), -1.5),
        plural_colours(rules.COLOURS, 0),
        idiom(series(means(Op.AND, "and one"), _COLOUR)),
        idiom(series(means(Part(Axis.BLOCK, "next"), "next|last panel|page one"), _COLOUR)),
        rare(series(means(Times(2), "both wires?"), _COLOUR), -0.5),
        *(rare(means(Part(Axis.ROW, n - 1), said(n)), 0.6) for n in range(1, _MOST_WIRES + 1)),
        rare(series(_COLOUR, "wire|one?", "from|at|on", _NUMBER, "to", _TERMINAL), -3.0),
        rare(
            means(
                Part(Axis.BLOCK, "next"),
                any_of("going|go|moving|scrolling down, down arrow, pressed|hit down"),
            ),
            -0.5,
        ),
        rare("letters a b and? c", -6.0),
        idiom(any_of("a b and? c, one two and? three, one|two|three wire|wires")),
    ),
    deal=deal,
    picture=picture,
)
