"""Connection Check."""

from grammar.api import *
from solver.mods.connection_check import NUMBERS, PAIRS, is_possible, lights

_NOUNS = "pair|light|led"
CONNECTIONS = Slot(
    "pairs",
    paired_digits(NUMBERS),
    rows(PAIRS, 2, _NOUNS),
    question="Its four pairs?",
    echo=True,
    constraint=Constraint(is_possible, "No pair comes twice, or has a number twice."),
)
_CORNERS = (
    means(Part(Axis.ROW, at), f"{corner} {_NOUNS}|corner?", f"{corner} one is|has")
    for at, corner in enumerate(
        f"{height} {side}" for height in ("top|upper", "bottom|lower") for side in ("left", "right")
    )
)


def play(bomb: Bomb) -> Steps:
    numbers = yield from bomb.read(CONNECTIONS)
    ruling = yield from bomb.decide(lights, numbers)
    yield Tell(" ".join(ruling.result), ruling.result, working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    due = "".join(scene.answers[-1:]).split()
    lamps = [Tile(each, form="lamp", colours=(each,)) for each in due]
    pairs = Panel.of("", scene.tiles(CONNECTIONS), 2).rows
    each = zip(pairs, lamps or [Tile(form="lamp")] * PAIRS, strict=True)
    return [Panel.of("pairs", (tile for (a, b), lamp in each for tile in (a, lamp, b)))]


MODULE = Module(
    **described(__file__),
    slots=(CONNECTIONS,),
    play=play,
    phrases=idiom(*_CORNERS, "four pairs|lights|leds"),
    picture=picture,
)
