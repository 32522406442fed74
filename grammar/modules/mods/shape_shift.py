"""Shape Shift."""

from grammar.api import *
from grammar.syntax.graph import lone_words
from solver.mods.shape_shift import first_repeated

_ENDS = {
    "square": "flat|straight|squared|rectangle|rectangular|box|boxy, square|squared off|corners",
    "round": "rounded|circle|circular|semicircle|convex|pill|oval, half|semi circle",
    "point": "pointy|pointed|triangle|triangular|arrow|arrowhead|spike|spiky",
    "ticket": """concave|notched|notches|stub|scalloped, ticket stub,
        corners cut|bitten|scooped|punched out|off, cut|bitten|scooped|punched out|off? corners,
        bite|bites taken? out, curved|curves|curving|rounded in|inward""",
}
_END = choice(named(_ENDS), means(Op.DOUBT, means(Value("round"), "curved|curve|curvy")))
"""A ticket's corners are curved too."""
LEFT, RIGHT = (
    Slot(side, _END, keywords=f"{side}, {side} hand? side|end|edge", question=f"The {side} end?")
    for side in ("left", "right")
)


def _both(end: str) -> Phrase:
    """A word that comes twice is no stutter here."""
    words, both = muted(named({end: _ENDS[end]})), "both ends|sides|edges?"
    twice = (f"{word} {word}" for word in sorted(lone_words(words)))
    marks = map(Mark, (Name(LEFT.name), Value(end), Name(RIGHT.name), Value(end)))
    ways = (series(both, words), series("double", words), series(words, "on|at", both))
    return idiom(series(choice(*ways, *twice), *marks))


def play(bomb: Bomb) -> Steps:
    start = f"{(yield from bomb.one(LEFT))} {(yield from bomb.one(RIGHT))}"
    shape = yield from bomb.decide(first_repeated, start)
    left, right = shape.split()
    working = because(f"the edgework leads from shape to shape, and {shape} is first to come twice")
    yield Tell(shape, (f"left {left}", f"right {right}"), f"From {start}:", working=working)


def picture(scene: Scene) -> list[Panel]:
    ends = "".join(scene.answers[-1:]).split()
    return [
        Panel.of("start", [*scene.tiles(LEFT), *scene.tiles(RIGHT)]),
        Panel.of("submit", map(Tile, ends)),
    ]


MODULE = Module(
    **described(__file__),
    slots=(LEFT, RIGHT),
    play=play,
    phrases=choice(*map(_both, _ENDS)),
    picture=picture,
)
