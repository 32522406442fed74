"""Switches."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from grammar.api import *
from solver.mods.switches import FORBIDDEN, SWITCHES, route

_SIDES = {"up": "up|top|above|high", "down": "down|bottom|below|low"}


def _row(name: str, nouns: str, **more: Any) -> Slot:
    allowed = Constraint(lambda state: state not in FORBIDDEN, f"The {name} are never like that.")
    return row_slot(name, SWITCHES, nouns, *_SIDES.values(), constraint=allowed, **more)


_AIMS = """goal|target|lights|leds|to, should be, need|needs|have|supposed to be|go,
    green ones|lights|leds|dots, greens"""
# Only a misheard start can cost a strike, so only that is said back.
NOW = _row("switches", "switch", keywords="current|currently|switches|start, right? now", echo=True)
GOAL = _row("lights", "light|led", keywords=_AIMS)
_PLACES = ("first|left|leftmost", "second", "third|middle", "fourth", "fifth|last|right|rightmost")


def _in_bulk(state: str, other: str) -> Iterator[Phrase]:
    side, these = _SIDES[state], Mark(Value(state))
    every = any_of(f"all five? of? them? are? on|at? {side}, everything {side}")
    yield series(every, *[these] * SWITCHES)
    for odd, place in enumerate(_PLACES):
        but = choice(f"{place} one|switch|light?", series("number", said(odd + 1)))
        row = (Mark(Value(other)) if at == odd else these for at in range(SWITCHES))
        yield idiom(series(every, "but|except for?", but, *row))
    for count in range(2, SWITCHES):
        words = f"first|next|last|other {spoken(count)} are? all|both? on|at? {side}"
        yield series(words, *[these] * count)


_PHRASES = choice(
    idiom(series(*[NOW.values] * SWITCHES), *_in_bulk("up", "down"), *_in_bulk("down", "up")),
    rare(series("is|it's", NOW.values), -4.0),
)


def play(bomb: Bomb) -> Steps:
    now, goal = (yield from bomb.read(NOW)), (yield from bomb.read(GOAL))
    if not (flips := route(now, goal)):
        yield Ask(GOAL, "That is how the switches stand.", start=0)
    # A fresh module is two flips or more from its goal.
    too_near = Check(GOAL, 0, goal, "Only one differs.")
    if len(flips) == 1 and not bomb.strikes and bomb.is_unasked(too_near):
        yield too_near
    working = because("that is the shortest way that avoids the 10 forbidden states")
    yield Tell(" ".join(map(str, flips)), ", ".join(map(spoken, flips)), "Flip", working=working)


def picture(scene: Scene) -> list[Panel]:
    flips = "".join(scene.answers[-1:]).split()
    turns = (
        ", ".join(str(turn) for turn, flip in enumerate(flips, 1) if int(flip) == number)
        for number in range(1, SWITCHES + 1)
    )
    marked = zip(scene.tiles(NOW), turns, strict=True)
    tiles = (replace(tile, mark=turn and f"flip {turn}") for tile, turn in marked)
    return [Panel.of("switches", tiles), *scene.panels(GOAL)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    while True:
        now, goal = (tuple(random.choices(("up", "down"), k=SWITCHES)) for _ in range(2))
        if FORBIDDEN.isdisjoint((now, goal)) and len(route(now, goal)) > 1:
            return [{NOW: now, GOAL: goal}]


MODULE = Module(
    **described(__file__),
    slots=(NOW, GOAL),
    play=play,
    phrases=_PHRASES,
    redrawn=(NOW,),
    deal=deal,
    picture=picture,
)
