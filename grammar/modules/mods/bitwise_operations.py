"""Bitwise Operations."""

from grammar.api import *
from grammar.words.values import spelled
from solver.mods.bitwise_operations import OPERATORS, byte

_NAMES = {"or": "plain or", "xor": "exclusive or"}
"""These two sound alike."""
_PLAIN_OR = "or? just? just|plain|regular|normal|inclusive or"
_NOT_XOR = any_of("not xor|exclusive or|one?, not x or|one, no|without x")
_OPERATOR = choice(
    named(list(OPERATORS)),
    means(Value("xor"), idiom("x|ex|exclusive or")),
    means(Value("or"), idiom(series(_PLAIN_OR, optional(idiom(_NOT_XOR))), series("or", _NOT_XOR))),
    *(
        means(Value(name), idiom(series(name, "like|as|spelled? in?", spelled(name))))
        for name in OPERATORS
    ),
    *(means(Value(name), idiom(f"{name} just|plain {name}")) for name in OPERATORS),
)
OPERATOR = Slot(
    "operator",
    _OPERATOR,
    keywords="operator|operation|gate|screen|display|says",
    question="Which operator?",
    say=lambda cells: _NAMES.get(str(cells[0]), str(cells[0])),
)


def play(bomb: Bomb) -> Steps:
    operator = yield from bomb.one(OPERATOR)
    bits = yield from bomb.decide(byte, operator)
    name, halves = OPERATOR.say([operator]), (bits[:4], bits[4:])
    how = "not flips the first" if operator == "not" else f"{name} joins them bit by bit"
    working = because(f"the edgework gives two bytes, and {how}")
    yield Tell(bits, tuple(map(spoken_run, halves)), f"Operator {name}:", "", halves, working)


def picture(scene: Scene) -> list[Panel]:
    bits = "".join(scene.answers[-1:])
    tiles = (Tile(bit, mark="set" * (bit == "1")) for bit in bits)
    return [*scene.panels(OPERATOR), Panel.of("bits", tiles, 8)]


MODULE = Module(**described(__file__), slots=(OPERATOR,), play=play, picture=picture)
