"""Forget Me Not."""

from random import Random

from grammar.api import *
from solver.mods.forget_me_not import code

_GROUP, _MOST_DRAWN = 3, 12
_OVER = """gone|went|turned|is blank, blank now?, ready to|for? enter|input, enter|input it,
    final|whole|full|the? code|answer, final|whole|full|the sequence,
    give|tell|read me code|sequence|digits|thing,
    what do|should|shall i type|enter|press|put|input, what's code|sequence|answer"""

DIGIT = Slot("digit", numbers(range(10)), question="Which digit?", echo=True)
END = Slot("end", idiom(named({"input": _OVER})))


def play(bomb: Bomb) -> Steps:
    shown = yield from bomb.log(DIGIT, until=END)
    text = "".join(map(str, (yield from bomb.decide(code, shown))))
    groups = tuple(text[at : at + _GROUP] for at in range(0, len(text), _GROUP))
    lead = f"{in_full(len(text)).capitalize()} stages:" if len(text) > 1 else "One stage:"
    working = because("each is the digit shown, plus a number from the two before or the edgework")
    yield Tell(text, tuple(map(spoken_run, groups)), lead, shown=groups, working=working)


def picture(scene: Scene) -> list[Panel]:
    tiles = [tile for _ in scene.stages(scene.stage + 1) for tile in scene.tiles(DIGIT)]
    tiles = tiles if tiles[-1].text else tiles[:-1]
    first = max(len(tiles) - _MOST_DRAWN, 0)
    return [Panel.of(f"from stage {first + 1}", tiles[first:])]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [*({DIGIT: [n]} for n in random.choices(range(10), k=6)), {END: ["input"]}]


MODULE = Module(
    **described(__file__),
    slots=(DIGIT, END),
    play=play,
    stages=150,
    is_a_log=True,
    deal=deal,
    picture=picture,
)
