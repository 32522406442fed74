"""Adjacent Letters."""

from dataclasses import replace
from random import Random

from grammar.api import *
from solver.mods.adjacent_letters import COLUMNS, ROWS, presses

_NONE = "none"
GRID = word_slot(
    "letters",
    rows(ROWS, COLUMNS, "row|line", "letter|button|key|column"),
    question="Top row?",
    echo=True,
    constraint=Constraint(lambda grid: len(set(grid)) == len(grid), "No letter comes twice."),
)
_CLARIFIED = (means(Value(c), f"a|an? {str(c).lower()} {spoken(c)}") for c in GRID.choices)
"""No letter comes twice, so "q, quebec" is one."""


def play(bomb: Bomb) -> Steps:
    grid = "".join((yield from bomb.read(GRID)))
    if not (found := presses(grid)):
        working = because("no letter has a neighbour from its row of the table")
        yield Tell(_NONE, "Press no letter, only submit", working=working)
        return
    by_row = ("".join(filter(found.__contains__, map(str, r))) for r in GRID.rows_of(tuple(grid)))
    groups = tuple(filter(None, by_row))
    letter, neighbour = map(spoken, next(iter(found.items())))
    working = because(f"each has a neighbour that the table lists, as {letter} has {neighbour}")
    yield Tell(
        "".join(found), tuple(map(spoken_run, groups)), "Press", "Then submit.", groups, working
    )


def picture(scene: Scene) -> list[Panel]:
    pressed = set("".join(scene.answers[-1:]).removeprefix(_NONE))
    tiles = (replace(tile, mark="press" * (tile.text in pressed)) for tile in scene.tiles(GRID))
    return [Panel.of("letters", tiles, COLUMNS)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{GRID: random.sample(GRID.choices, ROWS * COLUMNS)}]


MODULE = Module(
    **described(__file__),
    slots=(GRID,),
    play=play,
    phrases=idiom(*_CLARIFIED),
    deal=deal,
    picture=picture,
)
