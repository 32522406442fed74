"""Wires."""

from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.operators import plural_colours
from grammar.words.values import ORDINALS
from solver.base import wires

_COLOUR = colours(wires.COLOURS)
COUNT = Slot(
    "count",
    numbers(range(2, 10)),
    keywords="wires, of them, in total",
    question="How many wires?",
    say=lambda cells: f"{spoken(cells[0])} wires",
)
WIRES = Slot(
    "wires",
    _COLOUR,
    listed(3, 6, "wire"),
    question="Colours?",
    say=with_commas,
    counted_by=COUNT,
)


def play(bomb: Bomb) -> Steps:
    if any(count not in wires.COUNTS for count in bomb.entry(COUNT).values):
        yield Stuck("There are three to six wires. How many?")
    seen = yield from bomb.read(WIRES)
    ruling = yield from bomb.decide(wires.wire_to_cut, seen)
    cut = ruling.result
    place = "last" if cut == len(seen) else ORDINALS[cut - 1]
    yield Tell(
        str(cut),
        f"cut the {place}, {seen[cut - 1]}",
        f"{spoken(len(seen)).capitalize()} wires:",
        shown=(f"cut wire {cut}",),
        working=because(f"{len(seen)} wires: {ruling.reason}"),
    )


def picture(scene: Scene) -> list[Panel]:
    tiles = (
        replace(tile, form="wire", mark="cut" * (str(place) in scene.answers))
        for place, tile in enumerate(scene.tiles(WIRES), 1)
    )
    return [Panel.of("from the top", tiles, 1)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{WIRES: random.choices(wires.COLOURS, k=random.choice(wires.COUNTS))}]


MODULE = Module(
    **described(__file__),
    slots=(WIRES, COUNT),
    play=play,
    phrases=plural_colours(wires.COLOURS),
    deal=deal,
    picture=picture,
)
