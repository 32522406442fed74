"""Not Karnaugh Map, and the plain one that it imitates. The grid tells which of the two it is."""

import re
from collections.abc import Sequence
from random import Random

from grammar.api import *
from grammar.words.operators import plural
from grammar.words.values import characters
from solver.edgework import Totals
from solver.mods import karnaugh, plain_karnaugh
from solver.mods.karnaugh import SIDE

_STAR = means(Value("*"), "star", rare("asterisk|asterix|x", 0.5))
_TRIT = choice(numbers((1, 0)), _STAR, Typed(r"[01*]{2,}|\*", characters))
_PLURALS: dict[str, Cell] = {"zeros|ohs|noughts": 0, "ones": 1, "stars|asterisks": "*"}
GRID = Slot(
    "grid",
    _TRIT,
    rows(
        SIDE,
        SIDE,
        "row|line",
        "column|cell|value|digit|number|entry|position|spot|square|symbol|box",
    ),
    echo=True,
)


def play(bomb: Bomb) -> Steps:
    grid = "".join(map(str, (yield from bomb.read(GRID))))
    if karnaugh.is_lookalike(grid):
        yield _plain(plain_karnaugh.solve(grid))
        return
    serial = yield from bomb.fact(facts.SERIAL)
    counts = []
    for fact in (facts.BATTERIES, facts.INDICATORS, facts.PORTS):
        counts.append((yield from bomb.fact(fact)))
    solution = karnaugh.solve(grid, Totals(serial, *counts), bomb.rules)
    groups = tuple(re.findall("....", solution.presses))
    # One misheard cell would make it the other module.
    on_the_border = (
        max(grid.count("0"), grid.count("1")) == 5 and min(grid.count("0"), grid.count("1")) < 5
    )
    yield Tell(
        solution.trits,
        tuple(map(spoken_run, groups)),
        "Not Karnaugh:" if on_the_border else "Press",
        "Then S.",
        _submitted(groups),
        tuple(
            re.sub(r"[01*]{4}", lambda number: spoken_run(number[0]), step)
            for step in solution.working
        ),
        {"presses": solution.presses},
    )


def _submitted(groups: Sequence[str]) -> tuple[str, ...]:
    """The last S joins the last group, with which it is spoken."""
    return (*groups[:-1], groups[-1] + "S")


def _plain(expression: str) -> Tell:
    terms = [] if expression == plain_karnaugh.NO_ONES else expression.split("+")
    words = tuple(f"{spoken_run(term)}, S" for term in terms) or ("S alone",)
    tail = "Then S again." if terms else ""
    return Tell(
        expression,
        words,
        "Plain Karnaugh:",
        tail,
        _submitted([f"{term}S" for term in terms] or [""]),
        working=because(
            "those are the shortest terms that cover every 1 and no 0"
            if terms
            else "the grid has no 1, so there is nothing to enter"
        ),
        extra={"module": _PLAIN.key},
    )


def _deal_plain(random: Random, edgework: Edgework) -> Puzzle:
    zeros, ones = random.randint(1, 4), random.randint(1, 4)
    counts = {0: zeros, 1: ones, "*": SIDE * SIDE - zeros - ones}
    cells = [cell for cell in GRID.choices for _ in range(counts[cell])]
    return [{GRID: random.sample(cells, len(cells))}]


_PLAIN = Lookalike(
    "plain_karnaugh",
    "Plain Karnaugh Map",
    "karnaugh map, star star zero one, zero zero zero one, and so on",
    _deal_plain,
)


def deal(random: Random, edgework: Edgework) -> Puzzle:
    cells = random.choices(GRID.choices, k=SIDE * SIDE)
    return (
        deal(random, edgework)
        if karnaugh.is_lookalike("".join(map(str, cells)))
        else [{GRID: cells}]
    )


MODULE = Module(
    **described(__file__),
    names=choice(
        rare(choice("not karnaugh map?", "not k|kay map", "not car no|now map?"), -3.0),
        "plain? karnaugh map?",
        "k|kay map",
    ),
    slots=(GRID,),
    play=play,
    phrases=choice(
        *(plural(words, Value(trit)) for words, trit in _PLURALS.items()),
        idiom("x for|means|as star|stars", "all sixteen", "s button", "top left corner is|has s"),
    ),
    rules=Rules("ending", karnaugh.ENDINGS),
    deal=deal,
    lookalikes=(_PLAIN,),
    is_favoured=True,
)
