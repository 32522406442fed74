"""How players speak of ports and their plates."""

from functools import cache

from grammar.syntax.phrases import (
    Mark,
    Phrase,
    Typed,
    any_of,
    choice,
    idiom,
    means,
    muted,
    optional,
    rare,
    repeat,
    series,
)
from grammar.words.edgework.counts import (
    AND,
    INEXACT,
    NONE,
    NOUNS,
    Manner,
    count_of,
    items,
    none_of_them,
)
from grammar.words.marks import Item, Listing, Name, Op, Times, Value
from grammar.words.values import said, spelled

_FORTY_FIVE = rare("forty five|fives", -4.0)
"""Or else a module that awaits digits would take it."""
_NOUN = NOUNS["ports"]
_NAMES = {
    "parallel": series("parallel|parallels"),
    "serial": choice(rare("serial", 0.7), "serials"),
    "dvi": series(choice("dvi|dvis", spelled("dvi")), "d?"),
    # Its "two" is no count of the next port.
    "ps": series(choice("ps", spelled("ps")), choice(rare("two|twos", -1.5), rare("", 1.5))),
    "rj": choice(
        series(choice("rj|rjs", spelled("rj")), optional(_FORTY_FIVE)), "ethernet|network"
    ),
    "rca": choice(
        series(optional(rare("stereo", -1.0)), choice("rca|rcas", spelled("rca"))), "stereo"
    ),
    **{name: rare(name, 1.0) for name in "ac usb vga hdmi pcmcia".split()},
    **{name: rare(f"{name} video?", 1.0) for name in ("component", "composite")},
}


@cache
def any_port(count: int) -> Phrase:
    return choice(*(means(Item("ports", name, count=count), way) for name, way in _NAMES.items()))


_NAME, _ABSENT, _LISTED = any_port(1), any_port(0), Mark(Listing("ports"))
_SEVERAL = choice(*(means(Times(n), said(n)) for n in range(2, 7)))
_NUMBER = choice(
    _SEVERAL,
    means(Times(1), "one"),
    Typed("[1-6]x", lambda token: (Times(int(token[0])),)),
    means(Times(2), "couple|pair of?", "double|duplicate"),
    means(Manner.AGAIN, "another", "a second|third", "one more"),
)
_TIMES = choice(series(Mark(Op.TRAILING), "times|x", _SEVERAL), means(Op.TWICE, "twice"), "once")


def _entry(bonus: float) -> Phrase:
    """The first of a list gains less from a number, which may belong to what came before."""
    number = choice(rare(_NUMBER, bonus), means(Times(1), "a|an"))
    return series(optional(number), _NAME, optional(_NOUN), optional(rare(_TIMES, -2.0)))


_FIRST, _REST = _entry(-1.3), repeat(AND, _entry(-2.0))
_WHICH = "one|another|other|first|second|third|last"
_PLATE = series(optional(rare(_WHICH, -3.0)), "port? plate|plates")
_EMPTY = "empty|blank|bare"
_HAS = any_of("with|has|have, and? it has, that|which has")
_LEAD = choice(
    series(_LISTED, _PLATE, optional(_HAS)),
    series(_LISTED, Mark(Manner.ANEW), "ports", "with|are?"),
    rare(series(_SEVERAL, _LISTED, "identical? port? plates each|both with|has|have"), -4.0),
    rare(series(_SEVERAL, _LISTED, any_of("each of, of each")), -2.0),
)
_OF_PLATE = items("ports", sort="plate")
PORTS = choice(
    count_of("ports"),
    series(Mark(Name("ports")), means(Value(0), "portless")),
    rare(series(_LEAD, _FIRST, optional(_REST)), -1.5),
    rare(series(_FIRST, _REST), -0.5),
    rare(series(optional(rare(_NUMBER, -1.3)), _NAME, _NOUN), -1.5),
    rare(series(_NUMBER, _NAME), -1.0),
    *(means(Item("ports", name), _NAMES[name]) for name in ("parallel", "dvi", "ps", "rj", "rca")),
    idiom(series(optional("port"), _NAME, "one")),
    idiom(series("one", optional("of them|which"), "is|being", _NAME)),
    rare(
        series(
            f"{NONE}|neither",
            _ABSENT,
            optional(_NOUN),
            optional(repeat(rare("or|nor", -1.5), _ABSENT, optional(_NOUN))),
        ),
        -1.5,
    ),
    idiom(
        means(
            Listing("ports"),
            series(
                optional(rare(choice("one", muted(_SEVERAL)), -1.5)), _EMPTY, "port? plate|plates"
            ),
            series(_PLATE, "is?", _EMPTY),
        )
    ),
    rare(series(_LISTED, _PLATE, "with|has", _OF_PLATE, optional(rare(_NOUN, -1.2))), -0.8),
)
PORT_FOLLOW_UPS = choice(
    _FIRST,
    rare(series(_LISTED, _WHICH, "one? with|has just|only?", _FIRST, optional(_REST)), -3.5),
    idiom(means(Listing("ports"), f"{_WHICH} one? is? {_EMPTY}")),
    none_of_them("ports"),
    idiom(INEXACT, "red and white"),
)
