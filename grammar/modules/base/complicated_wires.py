"""Complicated Wires."""

from dataclasses import replace
from itertools import permutations
from random import Random

from grammar.api import *
from grammar.words.operators import plural_colours
from grammar.words.values import TYPED_COMMA
from solver.base.complicated_wires import MOST_WIRES, is_cut

_PLAIN = ("red", "blue", "white")
_STRIPED = ("red and blue", "red and white", "blue and white")
_LAMP = "light|led|lights|lamp|bulb"
_LED = choice(_LAMP, "l e d")
_STAR = "star|stars|starred|asterisk"


def _striped(name: str) -> Phrase:
    one, other = name.split(" and ")
    ways = (series(a, optional("and|with|slash"), b) for a, b in ((one, other), (other, one)))
    return rare(means(Value(name, 0), *ways), -2.0)


def _marks(light: str, star: str) -> Phrase:
    return series(means(Value(light, 1), ""), means(Value(star, 2), ""))


_WIRE = choice(
    *(means(Value(colour, 0), colour) for colour in _PLAIN),
    *map(_striped, _STRIPED),
    means(
        Value("light on", 1),
        _LED,
        "lit|glowing|shining",
        rare(series(_LED, "on|lit|glowing"), -1.0),
        rare("on", 1.2),
        rare(series("lit", _LED), -1.5),
    ),
    rare(
        means(
            Value("light off", 1),
            series("no|not|without", _LED),
            idiom(series("unlit|dark|dead", _LED)),
            rare(series(_LED, any_of("off, dark, out, unlit, not on|lit")), -1),
            "unlit|dark|off",
            "not lit",
        ),
        -1.5,
    ),
    idiom(
        means(Value("no star", 2), "nothing drawn? under|underneath|below|beneath", "nothing drawn")
    ),
    means(Value("star", 2), _STAR),
    rare(means(Value("no star", 2), f"no|not|without {_STAR}", "starless"), -1.5),
    idiom(
        series(
            choice(
                series("no|neither|without", _LED, "or|nor", _STAR),
                series("no|neither|without", _STAR, "or|nor", _LED),
            ),
            _marks("light off", "no star"),
        )
    ),
    rare(
        series(
            any_of("without? nothing, without anything, neither, bare, no marks|markings|extras"),
            _marks("light off", "no star"),
        ),
        -0.3,
    ),
    rare(series(any_of("both, everything"), _marks("light on", "star")), 1.6),
    idiom(
        "nothing else|more",
        series("both", optional("a"), _LED, "and", _STAR, _marks("light on", "star")),
    ),
)


_NEXT = series(optional(TYPED_COMMA), "next", optional(TYPED_COMMA))
_MARK = choice(
    means(Value("light on", 1), series(_LED, "on|lit?"), "lit"),
    means(
        Value("light off", 1),
        series("no", _LED),
        series(_LED, "off"),
        series("unlit", optional(_LED)),
    ),
    idiom(
        means(Value("no star", 2), "nothing drawn? under|underneath|below|beneath", "nothing drawn")
    ),
    means(Value("star", 2), _STAR),
    means(Value("no star", 2), f"no {_STAR}"),
)
_MARKS = series("with?", _MARK, optional("and?", _MARK))
_SPLIT_STRIPE = choice(
    *(
        series(Mark(Value(name, 0)), one, _MARKS, "and?", other, "stripe|stripes?")
        for name in _STRIPED
        for one, other in permutations(name.split(" and "))
    )
)
_NEXT_WIRE = Mark(Part(Axis.ROW, "next"))
_BETWEEN_NEXTS = choice(
    # A player who says "next" between wires has named one wire, wherever its marks come.
    rare(series(_SPLIT_STRIPE, optional(_MARK), means(Op.BREAK, _NEXT)), -0.5),
    rare(series(means(Op.BREAK, _NEXT), _SPLIT_STRIPE), -0.5),
    idiom(series(_NEXT, _NEXT_WIRE, "just|only?", _MARK)),
    # Players leave white out, since it counts for nothing.
    series(
        _NEXT,
        repeat(
            idiom(series(Mark(Op.BREAK), means(Value("white", 0), "just|only?"), _MARKS, _NEXT))
        ),
        Mark(Op.BREAK),
    ),
)


WIRES = Slot(
    "wires",
    _WIRE,
    records(MOST_WIRES, 3, required=1, nouns="wire"),
    question="First wire?",
    say=with_commas,
)


def play(bomb: Bomb) -> Steps:
    for row in range(MOST_WIRES):
        colours, light, star = yield from bomb.record(WIRES, row)
        if colours:
            cut = yield from bomb.decide(is_cut, colours, light == "light on", star == "star")
            verdict = "cut" if cut.result else "skip"
            yield Tell(verdict, f"{verdict} {colours}", working=because(cut.reason))


def picture(scene: Scene) -> list[Panel]:
    columns = []
    for (wire, light, star), verdict in scene.records(WIRES):
        is_lit = light.text == "light on"
        columns.append(
            (
                Tile("on" if is_lit else "off", light.doubtful, "lamp", ("white",) * is_lit),
                replace(wire, form="upright", mark="cut" * (verdict == "cut")),
                Tile("★" * (star.text == "star"), star.doubtful, "bare"),
            )
        )
    return [Panel("from the left", tuple(zip(*columns, strict=True)))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    options = ((*_PLAIN, *_STRIPED), ("light on", "light off"), ("star", "no star"))
    return [{WIRES: [random.choice(each) for _ in range(random.randint(3, 6)) for each in options]}]


MODULE = Module(
    **described(__file__),
    slots=(WIRES,),
    play=play,
    phrases=choice(
        idiom("lights|leds above|on top|them?", "stars drawn? below|underneath|under|beneath"),
        _BETWEEN_NEXTS,
        plural_colours(_PLAIN, 0),
    ),
    deal=deal,
    picture=picture,
)
