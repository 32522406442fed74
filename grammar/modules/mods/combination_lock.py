"""Combination Lock."""

from grammar.api import *
from solver.mods.combination_lock import combination

_TURNS = ("right", "left", "right")


def play(bomb: Bomb) -> Steps:
    ruling = yield from bomb.decide(combination)
    turns = list(zip(_TURNS, ruling.result, strict=True))
    yield Tell(
        " ".join(map(str, ruling.result)),
        tuple(f"{way} to {spoken(number)}" for way, number in turns),
        shown=tuple(f"{ARROWS[way]}{number}" for way, number in turns),
        working=because(ruling.reason),
    )


def picture(scene: Scene) -> list[Panel]:
    numbers = "".join(scene.answers[-1:]).split()
    turns = zip(numbers, _TURNS, strict=False)
    return [Panel.of("dial", (Tile(number, caption=way) for number, way in turns))]


MODULE = Module(**described(__file__), slots=(), play=play, is_perishable=True, picture=picture)
