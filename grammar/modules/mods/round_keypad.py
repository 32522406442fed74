"""Round Keypad. Any eight symbols may appear, so no column settles what a vague name means."""

from collections.abc import Sequence
from itertools import product
from random import Random

from grammar.api import *
from grammar.modules.base import keypad
from grammar.modules.base.keypad.names import DESCRIPTION, SYMBOLS, name_of
from solver.base.keypad import GLYPHS
from solver.mods.round_keypad import KEYS, to_press

# Or "smiley face" would be two symbols.
_WHOLE = idiom(named(name for name in SYMBOLS if " " in name and min(map(len, name.split())) > 1))
# With room for too many, so that none is dropped to make them fit.
_SHAPE = listed(KEYS, 2 * KEYS, "symbol|key", Ends.ON_A_PAUSE)
RING = Slot(
    "symbols",
    choice(DESCRIPTION, _WHOLE),
    _SHAPE,
    say=with_commas,
    is_described=True,
    meaning=keypad.DESCRIPTIONS.meaning,
)


def _meant(bomb: Bomb, at: int, name: str) -> Sequence[str]:
    """A symbol's own name means no other."""
    fits, refused = SYMBOLS[name], bomb.entry(RING).refused
    left = [each for each in fits if (at, (name_of(each),)) not in refused]
    return fits[:1] if name == name_of(fits[0]) else left


def _symbols(bomb: Bomb, names: Sequence[str]) -> Asking[tuple[str, ...]]:
    options = [_meant(bomb, at, name) for at, name in enumerate(names)]
    rings = [ring for ring in product(*options) if len(set(ring)) == KEYS]
    for at, name in reversed(list(enumerate(names))):
        is_twice = not rings and options.count(options[at]) > 1
        # A lone letter may be only a piece of another's description.
        is_a_scrap = len(name) == len(SYMBOLS[name]) == 1
        doubt = Check(RING, at, (name,), "Two are the same." * is_twice)
        if (is_twice or is_a_scrap) and bomb.is_unasked(doubt):
            yield doubt
    if not rings:
        yield Ask(RING, "All eight must differ.", start=0)
    for rival in (ring for ring in rings if to_press(ring) != to_press(rings[0])):
        at = next(n for n in range(KEYS) if rival[n] != rings[0][n])
        yield Check(RING, at, (name_of(rings[0][at]),), f"Which {names[at]}?")
    return rings[0]


def play(bomb: Bomb) -> Steps:
    names = yield from bomb.read(RING)
    if len(names) > KEYS:
        yield Ask(RING, "That is more than eight.", start=0)
    called = dict(zip((yield from _symbols(bomb, names)), names, strict=True))
    ruling = to_press(tuple(called))
    yield Tell(
        " ".join(ruling.result),
        tuple(called[symbol] for symbol in ruling.result),
        "Press",
        f"Not {', '.join(name for each, name in called.items() if each not in ruling.result)}.",
        shown=tuple(GLYPHS[symbol] for symbol in ruling.result),
        working=because(ruling.reason),
    )


def picture(scene: Scene) -> list[Panel]:
    due, keys = "".join(scene.answers[-1:]).split(), []
    for tile in scene.tiles(RING):
        symbol = SYMBOLS.get(tile.text, ("",))[0]
        mark = "press" * (symbol in due)
        keys.append(Tile(GLYPHS.get(symbol, ""), tile.doubtful, "symbol", (), tile.text, mark))
    return [Panel.of("symbols", keys, KEYS // 2)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{RING: [name_of(symbol) for symbol in random.sample(list(GLYPHS), KEYS)]}]


MODULE = Module(
    **described(__file__),
    slots=(RING,),
    play=play,
    phrases=choice(keypad.MODULE.phrases, idiom("from|at the top", "eight symbols|keys|buttons")),
    deal=deal,
    picture=picture,
)
