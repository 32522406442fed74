"""Safety Safe."""

from grammar.api import *
from solver.mods.safety_safe import clicks

_WIDTH = 3
_ROW_NAMES = {0: "top row ", _WIDTH: "bottom row "}


def play(bomb: Bomb) -> Steps:
    ruling = yield from bomb.decide(clicks)
    yield Tell(
        " ".join(map(str, ruling.result)),
        tuple(_ROW_NAMES.get(at, "") + spoken(count) for at, count in enumerate(ruling.result)),
        "Past the loud click:",
        shown=tuple(map(str, ruling.result)),
        working=because(ruling.reason),
    )


def picture(scene: Scene) -> list[Panel]:
    counts = "".join(scene.answers[-1:]).split()
    return [Panel.of("past the loud click", map(Tile, counts), _WIDTH)]


MODULE = Module(**described(__file__), slots=(), play=play, picture=picture)
