"""Blind Alley."""

from grammar.api import *
from solver.mods.blind_alley import REGIONS, regions

_SIDE = 3


def play(bomb: Bomb) -> Steps:
    ruling = yield from bomb.decide(regions)
    yield Tell(", ".join(ruling.result), ruling.result, "Touch", working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    due = "".join(scene.answers[-1:]).split(", ")
    tiles = [Tile(region, mark="touch" * (region in due)) for region in REGIONS]
    tiles.insert(_SIDE - 1, Tile("light", form="bare"))
    return [Panel.of("regions", tiles, _SIDE)]


MODULE = Module(
    **described(__file__), slots=(), play=play, phrases=idiom("status light"), picture=picture
)
