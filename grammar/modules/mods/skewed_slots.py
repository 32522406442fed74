"""Skewed Slots."""

from grammar.api import *
from solver.mods.skewed_slots import REELS, solution

DIGITS = Slot("digits", paired_digits(), run(REELS, "slot|reel|digit|number|wheel"))
_HUNDREDS = (
    series(in_full(n).replace("hundred", "hundred and?"), *(Mark(Value(int(d))) for d in str(n)))
    for n in range(100, 10**REELS)
)
_PLACES = (
    means(Part(Axis.CELL, at), f"{words} one is|was|says|shows")
    for at, words in enumerate(("first|left", "second|middle", "third|last|right"))
)
"""Here "one" is no digit, though it would fill a reel."""


def play(bomb: Bomb) -> Steps:
    shown = yield from bomb.read(DIGITS)
    ruling = yield from bomb.decide(solution, shown)
    yield Tell(
        "".join(map(str, ruling.result)),
        f"submit {spoken_run(ruling.result)}",
        f"{spoken_run(shown).capitalize()}:",
        working=because(ruling.reason),
    )


def picture(scene: Scene) -> list[Panel]:
    due = (Tile(digit, mark="set") for digit in "".join(scene.answers[-1:]))
    return [*scene.panels(DIGITS), Panel.of("submit", due)]


MODULE = Module(
    **described(__file__),
    slots=(DIGITS,),
    play=play,
    phrases=idiom(idiom(*_PLACES, *_HUNDREDS), "three reels|wheels|slots|digits|numbers"),
    on_strike=OnStrike.STARTS_OVER,
    picture=picture,
)
