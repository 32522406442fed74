"""Semaphore."""

from dataclasses import replace
from itertools import product
from random import Random

from grammar.api import *
from grammar.words.values import ORDINALS
from solver.mods.semaphore import MOST_SIGNALS, POINTS, meanings, pose, signalled, strangers

_UPRIGHT = {"north": "north|up|top|upper", "south": "south|down|bottom|lower"}
_LEVEL = {"west": "west|left", "east": "east|right"}
_HOURS = dict(
    zip(
        POINTS,
        "six seven|eight nine ten|eleven twelve one|two three four|five".split(),
        strict=True,
    )
)
_CLOCK = {
    at: idiom(f"{hours} o'clock", *[f"half past {hours}", f"{hours} thirty"] * ("|" in hours))
    for at, hours in _HOURS.items()
}
_WAYS = {at: any_of(f"straight? out? to? {words}") for at, words in (_UPRIGHT | _LEVEL).items()} | {
    a + b: choice(a + b, rare(any_of(f"{up} {side}, {up} and? to {side}"), -0.4))
    for (a, up), (b, side) in product(_UPRIGHT.items(), _LEVEL.items())
}
# In "the left flag is up", left is no direction.
_WHICH = idiom("left|right|other|one|first|second flag|arm|hand|one", "one is")
_ONE = optional(rare("one|other|other's", -0.5))
_TYPED = {at: Typed(at[0] + at[5:6], lambda _: ()) for at in POINTS}
_FLAG = {
    at: series(choice(_WHICH, _ONE), "pointing?", choice(_WAYS[at], _CLOCK[at], _TYPED[at]))
    for at in POINTS
}
_AND = choice(rare("and", -2.0), rare(series(), 0.5))
_POSE = choice(
    *(
        rare(means(Value(pose(a, b)), series(_FLAG[a], _AND, _FLAG[b])), 1.0 * (a == b))
        for a, b in product(POINTS, repeat=2)
    )
)
# Or a signal whose place does not fit would be taken for the next, and the count would be off.
_PLACES = (
    means(
        Part(Axis.CELL, at),
        f"{word} signal|position|one?",
        series("signal|number|position?", said(at + 1)),
    )
    for at, word in enumerate(ORDINALS[:MOST_SIGNALS])
    if at
)
_PLACED = rare(series(choice(*_PLACES), "is|has?", _POSE), -6.0)
_SHAPE = listed(1, MOST_SIGNALS, "signal|position", Ends.ON_A_PAUSE)
SIGNALS = Slot("signals", _POSE, _SHAPE, question="First two flags?", say=with_commas)


def play(bomb: Bomb) -> Steps:
    poses = yield from bomb.read(SIGNALS)
    if not all(signs := meanings(poses)):
        at = signs.index("")
        fault = f"Signal {spoken(at + 1)} cannot be {poses[at]}."
        yield Ask(SIGNALS, fault, start=0, asking="From the first?")
    found = yield from bomb.decide(strangers, poses)
    if len(found) > 1 or (not found and len(poses) == MOST_SIGNALS):
        yield Ask(SIGNALS, "Just one should be missing from the serial.", start=0)
    if not found:
        yield Ask(SIGNALS, asking=f"Signal {spoken(len(poses) + 1)}?")
    (at,) = found
    working = because(f"that signal is {spoken(signs[at])}, which is not in the serial")
    words, lead = f"press OK on signal {spoken(at + 1)}", f"{poses[at].capitalize()}:"
    yield Tell(f"position {at + 1}", words, lead, working=working)


def picture(scene: Scene) -> list[Panel]:
    tiles = scene.tiles(SIGNALS)
    for at, tile in enumerate(tiles):
        arrows = "".join("↓↙←↖↑↗→↘"[POINTS.index(point)] for point in tile.text.split()[::2])
        tiles[at] = replace(tile, text=arrows, mark="OK" * (f"position {at + 1}" in scene.answers))
    return [Panel.of("signals", tiles)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    stranger = random.choice([c for c in "ABCDEFGHIJKLMN0123456789" if c not in edgework.serial])
    return [{SIGNALS: signalled([*random.sample(edgework.serial, random.randrange(6)), stranger])}]


MODULE = Module(
    **described(__file__),
    slots=(SIGNALS,),
    play=play,
    phrases=choice(
        _WHICH, _PLACED, idiom("both? on? same side", "both flags|arms", "pair|set of? flags")
    ),
    deal=deal,
    picture=picture,
)
