"""How players speak of indicators: their labels, and which are lit."""

from functools import cache

from grammar.syntax.phrases import (
    Mark,
    Phrase,
    any_of,
    choice,
    idiom,
    means,
    optional,
    rare,
    repeat,
    series,
)
from grammar.words.edgework.counts import (
    AND,
    COMMA,
    INEXACT,
    NONE,
    NOUNS,
    count_of,
    items,
    none_of_them,
)
from grammar.words.marks import Item, Lamp, Listing, Op
from grammar.words.pasted import LABELS
from grammar.words.values import TYPED_COMMA, spelled

_NICKNAMES = {
    "BOB": "bob",
    "CAR": "car",
    "CLR": "clear",
    "FRK": "freak|frank",
    "FRQ": "frequency",
    "IND": "ind",
    "SIG": "sig|signal",
    "SND": "sound|send",
    "TRN": "turn|train",
    "NLL": "null",
}
_NOUN = NOUNS["indicators"]
_LIT = any_of(
    "lit, lit up, glowing, illuminated, white? light|lights on|glowing, switched|turned on"
)
_UNLIT = choice(
    any_of("unlit, dark, light|lights off, switched|turned off"),
    rare(any_of("not lit|glowing|on|illuminated, not lit up"), -1.0),
)
_LAMP = optional("indicator|indicators|light|label")
_IS = "is|are"
_SORTS = ("lit", "unlit")
_SPELLED = -2.5
"""Beside its lamp, a spelled label is one even where the open module takes letters."""


def _label(label: str, spelling: float) -> Phrase:
    nickname = [_NICKNAMES[label]] if label in _NICKNAMES else []
    return choice(label.lower(), rare(spelled(label), spelling), *nickname)


@cache
def any_label(sort: str, count: int = 1, spelling: float = 0.0) -> Phrase:
    items = (Item("indicators", label, sort, count) for label in LABELS)
    return choice(*(means(item, _label(item.label, spelling)) for item in items))


def _several(label: Phrase) -> Phrase:
    return series(label, optional(repeat(AND, label)))


def _lamp_first(sort: str) -> Phrase:
    which = choice(_LAMP, rare(series(optional(f"one|ones|{_NOUN}"), _IS), -1.0))
    return series(
        optional(choice("one", rare("a|an", -3))),
        sort,
        choice(
            series(which, "that? says|labelled|marked?"), rare("one says|labelled|marked", -1.0)
        ),
        _several(any_label(sort, spelling=_SPELLED)),
    )


def _headed(sort: str) -> Phrase:
    """As in "Lit: BOB, FRK"."""
    return series(sort, repeat(rare(TYPED_COMMA, -0.1), any_label(sort)))


def _lamp_last(sort: str, lamp: Phrase, switch: str) -> Phrase:
    is_so = any_of("and|but it's|it, which, that's, it's, with it's|the, they're")
    return series(
        optional(rare(choice("indicator", means(Listing("indicators"), "indicators")), -0.5)),
        _several(any_label(sort, spelling=_SPELLED)),
        _LAMP,
        optional(is_so),
        optional(rare(_IS, -0.5)),
        optional("both|all|also"),
        choice(lamp, rare(switch, 0.3)),
    )


def _none_or_some(sort: str) -> Phrase:
    absent = any_label(sort, 0)
    none = choice(
        f"{NONE} {sort} {_NOUN}|ones",
        rare(f"none of the {_NOUN} {_IS}? {sort}", -1.0),
        f"no {_NOUN} {_IS} {sort}",
    )
    some = choice(rare(f"{sort} {_NOUN}", -2.0), rare(f"{sort} ones|one?", -0.5))
    return choice(
        idiom(
            series(NONE, sort, absent, optional(repeat(rare("or|nor", -1.0), f"{sort}?", absent)))
        ),
        idiom(means(Item("indicators", "", sort, 0), none, f"{sort} {_NOUN} none")),
        series(items("indicators", sort=sort), some),
    )


def _so_many_are(sort: str) -> Phrase:
    return series(items("indicators", sort=sort), f"of? them? {_IS}?", sort)


_ARE_NOT = series(
    "but|and?", _several(any_label("unlit", spelling=_SPELLED)), _LAMP, rare(f"{_IS}? not", -0.5)
)
"""As in "Bob is lit, car isn't"."""
_ONE_LIT = means(
    Item("indicators", "", "lit"),
    "only one|thing|indicator|label? that's? lit|glowing up|one|indicator?",
)
_THE_LIT = any_label("lit", spelling=_SPELLED)
INDICATORS = choice(
    rare(
        choice(
            series(_ONE_LIT, "is|says", _THE_LIT),
            series(_THE_LIT, "is", _ONE_LIT),
            series("only", Mark(Item("indicators", "", "lit")), _THE_LIT, "is lit"),
        ),
        -4.0,
    ),
    count_of("indicators"),
    rare(choice(*map(_lamp_first, _SORTS)), -1.5),
    rare(series(_lamp_last("lit", _LIT, "on"), optional(COMMA, _ARE_NOT)), -1.2),
    rare(choice(*map(_headed, _SORTS)), -1.5),
    rare(_lamp_last("unlit", _UNLIT, "off"), -1.2),
    *map(_none_or_some, _SORTS),
    idiom(series(any_label("unlit"), "that|which is? not")),
    rare(series(NONE, any_label("", 0), optional(repeat("or|nor", any_label("", 0))), _LAMP), -2.0),
    rare(series(any_label(""), "indicator"), -0.5),
    rare(series(Mark(Listing("indicators")), "indicators|indicator", any_label("")), -0.5),
    *(means(Item("indicators", each), each.lower()) for each in LABELS if each not in "BOB CAR"),
    *(rare(means(Item("indicators", each), spelled(each)), -0.5) for each in LABELS),
    rare(series("says|marked|labelled|reads", any_label("")), -0.5),
    idiom(
        series("label|light|tag|sticker|sign", "says|saying|marked|reads|reading", any_label(""))
    ),
    idiom(means(Listing("indicators", whole=True), "no other|more labels")),
    rare(choice(means(Lamp("lit"), _LIT), means(Lamp("unlit"), _UNLIT)), -0.3),
    idiom(means(Item("indicators", "", "lit", 0), "none|nothing|neither lit")),
    idiom(series(Mark(Op.ALL), means(Lamp("unlit"), "all|both unlit"))),
    means(Item("indicators", "", "lit", 0), "no lit"),
)
INDICATOR_FOLLOW_UPS = choice(
    any_label(""),
    idiom(series("indicators?", choice(*map(_so_many_are, _SORTS)))),
    idiom(series(Mark(Op.ALL), means(Lamp("lit"), f"all|both of? them? {_IS}? lit"))),
    idiom(means(Item("indicators", "", "lit", 0), f"none|neither of? them? {_IS}? lit|on")),
    none_of_them("indicators"),
    idiom(INEXACT),
)
