"""Wires."""

from dataclasses import replace
from pathlib import Path
from random import Random

from grammar.api import (
    Bomb,
    Module,
    Panel,
    Puzzle,
    Scene,
    Slot,
    Steps,
    Stuck,
    Tell,
    because,
    facts,
    listed,
)
from grammar.words.operators import plural_colours
from grammar.words.values import ORDINALS, colours, numbers, spoken
from solver.base import wires
from solver.edgework import Edgework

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
    say=lambda cells: ", ".join(map(str, cells)),
    counted_by=COUNT,
)


def play(bomb: Bomb) -> Steps:
    if any(count not in wires.COUNTS for count in bomb.entry(COUNT).values):
        yield Stuck("There are three to six wires. How many?")
    seen = yield from bomb.read(WIRES)
    ruling = yield from bomb.decide(wires.wire_to_cut, seen, odd=facts.ODD)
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
    "wires",
    "Wires",
    """wires, cables, simple|regular|normal|basic|plain|horizontal|easy wires|wire|cables,
    wire module""",
    (WIRES, COUNT),
    play,
    example="wires, two reds then a white",
    reading="Say each wire's colour, from top to bottom. There are three to six.",
    acting="Count from the top, skipping empty places, and cut only the wire that I name.",
    looks=Path(__file__).with_suffix(".txt"),
    told_apart_by="Do they lie across, with no lights or letters?",
    talk="running stretched gap gaps empty slot slots space spaces skipping skip",
    phrases=plural_colours(wires.COLOURS),
    deal=deal,
    picture=picture,
)
