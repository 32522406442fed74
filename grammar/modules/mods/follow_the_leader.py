"""Follow the Leader. Each plug holds the colour of the wire that leaves it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from grammar.api import *
from solver.mods.follow_the_leader import BARE, COLOURS, PLUGS, cuts, is_possible

_NO_WIRE = "skip|skips|skipped|skipping|empty|bare|blank|gap|none|nothing|missing|unused"
_BARE = means(Value(BARE), _NO_WIRE, idiom("no wire"))
_COLOUR = colours(COLOURS)
_WIRE = choice(_COLOUR, _BARE)
RING = Slot("wires", _WIRE, run(PLUGS, "plug|wire"), question="Wires, from plug one?")
_GOES = series("wire|one? and? it|that|which?", "goes|going|runs|jumps|jumping|skips|connects?")
_LAST = any_of("last|final one|wire? is?, finally|lastly")
_END = any_of("done, that's all|it|everything, that's last, no more wires")


def _plug(at: int) -> Phrase:
    return series("plug|wire|number?", said(at % PLUGS + 1))


def _bare(at: int) -> Phrase:
    return series(Mark(Part(Axis.CELL, at % PLUGS)), Mark(Value(BARE)))


def _numbered(at: int) -> Iterator[Phrase]:
    """`three black`, `black three`, and `three to five black`, which leaves four bare."""
    start, here = series("from?", _plug(at)), Mark(Part(Axis.CELL, at))
    for step in range(3):
        # The last mark says how far the player has come, so a bare plug one goes first.
        skipped = [_bare(at + 1)] * (step == 2)
        before, after = (skipped, []) if at == PLUGS - 1 else ([], skipped)
        to = series(_GOES, "back|over?", "to", _plug(at + step)) if step else series()
        end = rare(choice(to, _plug(at + step)), -2.0) if step else to
        ways = [series(start, end, "is|has?", _WIRE), rare(series(_WIRE, _GOES, start, end), 0.5)]
        ways += [rare(series(start, "is|has?", _COLOUR, to), -2.0)] * bool(step)
        yield rare(series(*before, here, choice(*ways), *after), -2.0)
    for colour in COLOURS:
        # As in "no, black, five black".
        yield rare(
            series("no|sorry that's|it's?", colour, here, start, means(Value(colour), colour)), -8.0
        )
    none = any_of("skip|skips|skipping, nothing|none on|at|from, no wire on|at|from, there's no")
    gap = series(none, _plug(at), _bare(at))
    yield rare(gap, -1.8)
    # "Skips eight, nine white" is no wire from eight to nine.
    after_it = means(Part(Axis.CELL, (at + 1) % PLUGS), _plug(at + 1))
    yield rare(series(gap, after_it, "is|has?", _COLOUR), -5.5)


def _several() -> Iterator[Phrase]:
    """`four and five are both yellow`. With no plugs named, "all yellow" is only a remark."""
    plug = choice(*(means(Part(Axis.CELL, at), _plug(at)) for at in range(PLUGS)))
    are = any_of("are both|all?, both|all")
    yield rare(series(repeat(plug, "and?", Mark(Op.AND)), plug, are, _WIRE), -5.0)
    count = choice(*(means(Times(n), said(n)) for n in range(2, 6)))
    yield rare(series("first|next", count, are, _COLOUR), -6.0)
    much = any_of("all|both|everything|mostly, so|too much|many, lot|lots of")
    yield idiom(series(much, muted(_COLOUR)))


def _ending() -> Iterator[Phrase]:
    """If the last wire leaves plug eleven, then twelve is bare."""
    wire = series(Mark(Part(Axis.CELL, PLUGS - 2)), _plug(PLUGS - 2), "is|has?", _COLOUR)
    ways = series(wire, "and?", _END), series(_LAST, wire)
    yield rare(series(choice(*ways), _bare(PLUGS - 1)), -7.0)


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
_NUMBERED = (phrase for at in range(PLUGS) for phrase in _numbered(at))
_PHRASES = choice(_AFTER_A_GAP, *_NUMBERED, *_several(), *_ending())
MODULE = Module(
    **described(__file__), slots=(RING,), play=play, phrases=_PHRASES, deal=deal, picture=picture
)
