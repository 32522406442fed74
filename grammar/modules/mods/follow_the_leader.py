"""Follow the Leader. Each plug holds the colour of the wire that leaves it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from grammar.api import *
from solver.mods.follow_the_leader import BARE, COLOURS, PLUGS, cuts, is_possible

_BARE = means(Value(BARE), "skip|skipped|empty|bare|blank|gap|none|nothing", idiom("no wire"))
_WIRE = choice(colours(COLOURS), _BARE)
RING = Slot("wires", _WIRE, run(PLUGS, "plug|wire"), question="Wires, from plug one?")


def _numbered(at: int) -> Iterator[Phrase]:
    """`three black`, `black three`, and `three to five black`, which leaves four bare."""
    start, here = series("from? plug|wire?", said(at + 1)), Mark(Part(Axis.CELL, at))
    near, far = (series("back? to? plug?", said((at + step) % PLUGS + 1)) for step in (1, 2))
    skipped = series(Mark(Part(Axis.CELL, (at + 1) % PLUGS)), Mark(Value(BARE)))
    ends = {series(): series(), rare(near, -2.0): series(), rare(far, -2.0): skipped}
    if at == PLUGS - 2:
        ends[series()] = optional(idiom(any_of("done, that's all|it")), skipped)
    for end, after in ends.items():
        yield rare(series(here, start, end, _WIRE, after), -2.0)
        yield rare(series(here, _WIRE, "wire|one? going|runs?", start, end, after), -1.5)


def play(bomb: Bomb) -> Steps:
    entry = bomb.entry(RING)
    cells, gap = entry.cells, entry.draft.gap
    ring = tuple(str(cell or BARE) for cell in cells)
    # A plug that the player has passed over is bare. One that is still to come may not be.
    if gap is not None and (gap >= entry.draft.cursor or not is_possible(ring)):
        yield Ask(RING, asking=f"Plug {spoken(gap + 1)}?" * any(cells))
    if not is_possible(ring):
        yield Ask(RING, "There are eight wires or more, and none skips two plugs.", start=0)
    yield from bomb.doubts(RING)
    ruling = yield from bomb.decide(cuts, ring)
    bare = ", ".join(spoken(plug) for plug, colour in enumerate(ring, 1) if colour == BARE)
    words = tuple(f"{spoken(plug)} {ring[plug - 1]}" for plug in ruling.result)
    lead = f"None from {bare}. Cut" if bare else "Cut"
    yield Tell(" ".join(map(str, ruling.result)), words, lead, working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    order = enumerate("".join(scene.answers[-1:]).split(), 1)
    marks = {int(plug): f"cut {turn}" for turn, plug in order}
    plugs = enumerate(scene.tiles(RING), 1)
    tiles = (replace(tile, caption=str(n), mark=marks.get(n, "")) for n, tile in plugs)
    return [Panel.of("plugs", tiles, 4)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    while not is_possible(ring := random.choices((*COLOURS, BARE), k=PLUGS)):
        pass
    return [{RING: ring}]


# Here "skip blue" is no word about what the player does with a wire.
_AFTER_A_GAP = rare(series(_BARE, repeat(rare(_WIRE, -1.0))), -1.0)
_PHRASES = choice(_AFTER_A_GAP, *(phrase for at in range(PLUGS) for phrase in _numbered(at)))
MODULE = Module(
    **described(__file__), slots=(RING,), play=play, phrases=_PHRASES, deal=deal, picture=picture
)
