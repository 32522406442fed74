"""How players speak of what is on the bomb's casing."""

from collections.abc import Callable
from string import ascii_uppercase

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
from grammar.words.bounds import BOUND
from grammar.words.marks import Axis, Item, Lamp, Listing, Name, Op, Part, Refusal, Times, Value
from grammar.words.parts import numbered
from grammar.words.pasted import INITIAL, LABELS, PASTED
from grammar.words.tallies import TALLIES, TALLY_FOLLOW_UPS
from grammar.words.values import (
    LETTER,
    NUMBER,
    TYPED_COMMA,
    characters,
    letters,
    numbers,
    said,
    spelled,
)

MOST_COUNTED = 20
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
_PORTS = {
    "parallel": any_of("parallel"),
    "serial": rare("serial", 0.7),
    "dvi": series(choice("dvi", spelled("dvi")), "d?"),
    "ps": series(choice("ps", spelled("ps")), optional(rare("two", -1.5))),
    "rj": choice(series(choice("rj", spelled("rj")), optional("forty five")), "ethernet|network"),
    "rca": choice(series(optional(rare("stereo", -1.0)), choice("rca", spelled("rca"))), "stereo"),
    **{name: rare(name, 1.0) for name in "ac usb vga hdmi pcmcia".split()},
    **{name: rare(f"{name} video?", 1.0) for name in ("component", "composite")},
}
_NOUNS = {
    "batteries": "batteries|battery|batts|batt|bats",
    "indicators": "indicators|indicator|inds",
    "ports": "ports|port",
}
_THE_ONE = "just|only the one"
_NONE = "no|not|zero|without|none"


def _counted(mark: Callable[[int], Phrase]) -> Phrase:
    """A number of things, with the marks that each number leaves."""
    counting = (
        series(idiom(series(*map(said, range(1, n + 1)))), optional(idiom(said(n))), mark(n))
        for n in range(3, 7)
    )
    return choice(
        *(
            series(rare(said(n), 1.0) if n > 10 else said(n), mark(n))
            for n in range(MOST_COUNTED + 1)
        ),
        *counting,
        series("one two", mark(2)),
        series("single|lone", mark(1)),
        rare(series(_THE_ONE, mark(1)), -2),
        series("couple|pair", mark(2)),
        rare(series("a|an", mark(1)), 1.0),
    )


def _items(slot: str, label: str = "", sort: str = "") -> Phrase:
    return _counted(lambda n: Mark(Item(slot, label, sort, n)))


COUNT = choice(_counted(lambda n: Mark(Value(n))), means(Value(0), "none|nil"))
_SECOND_THOUGHT = optional(
    muted(NUMBER), repeat(any_of("no, sorry, wait, actually, i mean, make that"))
)
_PLACES = "left|right|top|bottom|back|front|side|end"


def _count(slot: str) -> Phrase:
    nouns, name = _NOUNS[slot], Mark(Name(slot))
    places = (
        series(_items(slot, sort=place), nouns, "on|at", words, "side?")
        for place, words in {
            **{p: p for p in _PLACES.split("|")},
            "other": "other|opposite",
        }.items()
    )
    return choice(
        rare(series(name, _SECOND_THOUGHT, COUNT, nouns), -1.0),
        rare(series(name, means(Value(0), _NONE), nouns), -1.0),
        idiom(series(name, means(Value(0), "not|without|never a? single"), nouns)),
        rare(series(name, slot, COUNT), -0.7),
        idiom(series(name, slot, "it|there|we", means(Value(0), "not have|any", "none"))),
        series(name, choice(nouns, f"number of {nouns}"), optional("count")),
        rare(series(Mark(Op.MORE), name, COUNT, "more|extra|additional|other", nouns), -2.0),
        idiom(series(Mark(Op.MORE), name, means(Value(1), "another|extra"), nouns)),
        idiom(means(Listing(slot, whole=True), f"no|not more|other|further {nouns}")),
        idiom(
            means(Listing(slot, whole=True), f"that's all|it for|of? {nouns}", f"the only {nouns}")
        ),
        rare(choice(*places), -0.8),
        rare(series(Mark(Op.TRAILING), name, nouns), 2.0),
    )


_SO = optional(TYPED_COMMA)
_INEXACT = means(Refusal("I need the exact number."), muted(BOUND))
_HELD = series(Mark(Name("holders")), COUNT)
_BATTERY = optional(_NOUNS["batteries"] + "|ones|one|cells|cell")
_BATTERIES = choice(
    _count("batteries"),
    rare(
        series(
            Mark(Name("batteries")),
            COUNT,
            optional(_NOUNS["batteries"]),
            "in",
            _HELD,
            "holders|holder?",
        ),
        -1.5,
    ),
    rare(series(_HELD, optional(any_of("battery, double a, aa, d")), "holders|holder"), -2.5),
    idiom(
        series(_items("batteries", sort="AA"), any_of("double a|as, aa"), _BATTERY),
        series(_items("batteries", sort="D"), any_of("d battery|batteries|cell|cells")),
    ),
    idiom(series(BOUND, _NOUNS["batteries"]), series(_NOUNS["batteries"], _SO, BOUND)),
)
_SORTED = choice(rare(_NOUNS["batteries"] + "|ones|one", -1.5), rare("", 1.5))
_SIZES = {"AA": "little|small|skinny|thin", "D": "big|large|fat|d"}
SORTS_OF_BATTERY = choice(
    idiom(
        *(series(_items("batteries", sort=sort), size, _SORTED) for sort, size in _SIZES.items())
    ),
    # The size is that of something else.
    rare(
        series("a|an", "|".join(_SIZES.values()), "sign|label|light|tag|sticker|plate|box|thing"),
        -4,
    ),
)
"""Only where batteries are being spoken of."""

_LIT = any_of("lit, lit up, glowing, illuminated, white? light|lights on|glowing")
_UNLIT = any_of("unlit, not lit|glowing|on, dark, light|lights off, not lit up")
_LAMP = optional("indicator|indicators|light|label")


def _label(label: str, spelling: float) -> Phrase:
    nickname = [_NICKNAMES[label]] if label in _NICKNAMES else []
    return choice(label.lower(), rare(spelled(label), spelling), *nickname)


def _labels(sort: str, count: int = 1, spelling: float = 0.0) -> Phrase:
    items = (Item("indicators", label, sort, count) for label in LABELS)
    return choice(*(means(item, _label(item.label, spelling)) for item in items))


def _several(label: Phrase) -> Phrase:
    return series(label, optional(repeat(optional(means(Op.AND, "and")), label)))


def _lamps(sort: str, before: str, after: Phrase) -> Phrase:
    is_so = optional(any_of("and it's|it, which, that's, it's, with it's|the"))
    return choice(
        rare(
            series(
                optional(choice("one", rare("a|an", -3))),
                before,
                _LAMP,
                optional("that? says"),
                # Even where the open module takes letters.
                _several(_labels(sort, spelling=-2.5)),
            ),
            -1.5,
        ),
        rare(
            series(
                _several(_labels(sort)),
                _LAMP,
                is_so,
                choice(after, "on" if sort == "lit" else "off"),
            ),
            -1.2,
        ),
        idiom(series(_NONE, before, _labels(sort, 0))),
        rare(series(_items("indicators", sort=sort), before, _NOUNS["indicators"]), -2.0),
        idiom(means(Item("indicators", "", sort, 0), f"{_NONE} {before} {_NOUNS['indicators']}")),
        rare(series(_items("indicators", sort=sort), before, "ones|one?"), -0.5),
    )


_ONE_LIT = means(
    Item("indicators", "", "lit"),
    "only one|thing|indicator|label? that's? lit|glowing up|one|indicator?",
)
_INDICATORS = choice(
    idiom(series(_ONE_LIT, "is|says", _labels("lit")), series(_labels("lit"), "is", _ONE_LIT)),
    _count("indicators"),
    _lamps("lit", "lit", _LIT),
    _lamps("unlit", "unlit", _UNLIT),
    idiom(series(_labels("unlit"), "that|which is? not")),
    rare(series(_NONE, _labels("", 0), _LAMP), -2.0),
    rare(series(_labels(""), "indicator"), -0.5),
    rare(series(Mark(Listing("indicators")), "indicators|indicator", _labels("")), -0.5),
    *(means(Item("indicators", each), each.lower()) for each in LABELS if each not in "BOB CAR"),
    *(rare(means(Item("indicators", each), spelled(each)), -0.5) for each in LABELS),
    rare(series("says|marked|labelled|reads", _labels("")), -0.5),
    idiom(series("label|light|tag|sticker|sign", "says|saying|marked|reads|reading", _labels(""))),
    idiom(means(Listing("indicators", whole=True), "no other|more labels")),
    rare(choice(means(Lamp("lit"), _LIT), means(Lamp("unlit"), _UNLIT)), -0.3),
    idiom(
        means(Item("indicators", "", "lit", 0), any_of("none|nothing|neither lit, all|both unlit"))
    ),
    means(Item("indicators", "", "lit", 0), "no lit"),
)
LABEL = _labels("")
"""By itself, once a list is begun or asked for."""


def _port(count: int) -> Phrase:
    return choice(*(means(Item("ports", name, count=count), way) for name, way in _PORTS.items()))


PORT = series(optional(rare("one", 0.3)), _port(1), optional("port"))
_PORT_LIST = _several(PORT)
_PLATE = series(optional(rare("one|another|first|second|third", -1.5)), "port? plate|plates")
_PORT_PHRASES = choice(
    _count("ports"),
    series(Mark(Name("ports")), means(Value(0), "portless")),
    rare(series(Mark(Listing("ports")), choice(_PLATE, "ports"), "with?", _PORT_LIST), -1.5),
    rare(series(_port(1), "port|ports"), -1.5),
    rare(series("one", _port(1), "port|ports"), -2.0),
    rare(series(_port(1), optional(means(Op.AND, "and")), _PORT_LIST), -0.5),
    *(means(Item("ports", name), _PORTS[name]) for name in ("parallel", "dvi", "ps", "rj", "rca")),
    idiom(series(optional("port"), _port(1), "one")),
    idiom(series("one", optional("of them|which"), "is|being", _port(1))),
    *(rare(series(said(n), _port(n), "ports|port?"), -0.8) for n in (2, 3)),
    # The plural needs a number, so that one is no count of what was named before it.
    *(rare(series(said(n), _port(n), "ports"), -2.6) for n in range(2, 7)),
    rare(series(_NONE, _port(0), "port|ports?"), -1.5),
    idiom(
        means(
            Listing("ports"),
            series(optional(rare("one", -1.5)), "empty port? plate"),
            series(_PLATE, "empty"),
        )
    ),
    rare(
        series(
            Mark(Listing("ports")), _PLATE, "with|has", _items("ports", sort="plate"), "ports|port?"
        ),
        -2.0,
    ),
)

CHARACTER = choice(
    LETTER, numbers(range(10)), Typed(r"\d{2,3}|(?=.*\d)(?=.*[a-z])\w{2,5}", characters)
)
_SERIAL = series("serial", optional("number|code"))
_OF_SERIAL = optional("of|in|on?", _SERIAL)
_LAST_DIGIT = choice(
    series(_SERIAL, "ends|ending|end|finishes|finishing in|with|on?"),
    series(_SERIAL, "last|final digit|number|character?"),
    series("last|final digit", _OF_SERIAL),
    series("last|final number|character|one? of|in|on?", _SERIAL, optional("digit")),
    series("end of", _SERIAL),
    rare("ends|ending|finishes|finishing in|with|on", 2.5),
)
PARITY = choice(means(Value("odd"), "odd"), means(Value("even"), "even"))
_PARITY = series(Mark(Name("parity")), PARITY)
_BESIDE_PARITY = choice(
    series(Mark(Name("batteries")), COUNT, _NOUNS["batteries"]),
    means(Item("ports", "parallel"), "parallel port?"),
    means(Item("ports", "parallel", count=0), "no parallel port?"),
)
_VOWELS = "vowel|vowels"
_VOWEL = choice("a|e|i|u", "alpha|echo|india|uniform")
_DIGIT, _ANY_LETTER = numbers(range(10)), choice(LETTER, INITIAL)
_MADE_UP_SERIAL = (*[choice(_DIGIT, _ANY_LETTER)] * 2, _DIGIT, _ANY_LETTER, _ANY_LETTER, _DIGIT)
_SERIAL_PHRASES = choice(
    means(Name("serial"), _SERIAL),
    rare(series(means(Times(2), "double"), choice(_DIGIT, letters(ascii_uppercase[1:]))), 0.5),
    rare(series(Mark(Name("serial")), numbered(Axis.CELL, "character", 6), _OF_SERIAL), -0.5),
    idiom(series(Mark(Name("serial")), *[CHARACTER] * 6, "is|that's|for", _SERIAL)),
    rare(series(Mark(Name("serial")), _SERIAL, *_MADE_UP_SERIAL), 1.0),
    rare(means(Name("last digit"), _LAST_DIGIT), -1.5),
    idiom(
        series(Mark(Name("parity")), choice(_SERIAL, _LAST_DIGIT), PARITY, optional("number|digit"))
    ),
    idiom(series(Mark(Name("parity")), PARITY, choice(_SERIAL, "last digit"))),
    # Alone, "odd" and "even" are everyday words.
    idiom(series(_BESIDE_PARITY, _PARITY), series(_PARITY, _BESIDE_PARITY)),
    idiom(series(muted(PARITY), Mark(Name("last digit")), numbers(range(10)), "at the end")),
    idiom(series(Mark(Name("last digit")), numbers(range(10)), "at|on end of", _SERIAL)),
    rare(
        series(Mark(Name("vowel")), optional(_SERIAL), means(Value("yes"), _VOWELS), _OF_SERIAL),
        -1.0,
    ),
    idiom(
        series(
            Mark(Name("vowel")),
            optional(_SERIAL),
            means(Value("no"), f"{_NONE} {_VOWELS}", "all|only consonants", "vowels no|none"),
            _OF_SERIAL,
        )
    ),
    idiom(
        series(
            Mark(Name("vowel")),
            choice(
                series(_SERIAL, "has|contains|with?", "a|an|letter", _VOWEL, "in it"),
                series(_SERIAL, "has|contains", "an|letter", _VOWEL),
                series("in", _SERIAL, "is|there's", "an|letter", _VOWEL),
                series(_VOWEL, "in", _SERIAL),
            ),
            Mark(Value("yes")),
        )
    ),
    rare(
        series(Mark(Name("serial")), _SERIAL, means(Part(Axis.CELL, 0), "starts|begins with")), -1.0
    ),
)

_NONE_OF = choice(*(series(Mark(Name(slot)), means(Value(0), n)) for slot, n in _NOUNS.items()))
_YES, _NO = "yes|yeah|yep|yup", "no|nope|nah|negative"


def _ticked(count: int) -> Phrase:
    """An indicator, a port or the vowel, and then whether it is there. Only lit labels matter."""
    vowel = series(Mark(Name("vowel")), means(Value("yes" if count else "no"), _VOWELS), _OF_SERIAL)
    things = choice(series("lit?", _labels("lit", count)), series(_port(count), "port?"), vowel)
    return series(things, _SO, _YES if count else _NO)


_TICKED = choice(_ticked(0), _ticked(1))
_CHECKLIST = choice(
    series(_labels("lit", 0), _SO, _NO),
    idiom(series(_labels("lit"), _SO, _YES)),
    series(idiom(_TICKED), repeat(_SO, idiom(_TICKED))),
)
EDGEWORK = choice(
    _CHECKLIST,
    idiom(series(_INEXACT, f"{_NOUNS['indicators']}|{_NOUNS['ports']}")),
    idiom(series("no|neither|without", _NONE_OF, repeat(series("or|nor", _NONE_OF)))),
    _SERIAL_PHRASES,
    _BATTERIES,
    _INDICATORS,
    _PORT_PHRASES,
    PASTED,
    TALLIES,
    LETTER,
    NUMBER,
    means(Value(0), "none"),
)
_BY_SORT = idiom(*(series(_items("indicators", sort=sort), sort) for sort in ("lit", "unlit")))


def _none_of_them(slot: str) -> Phrase:
    return rare(series(Mark(Name(slot)), means(Value(0), "not see|have|find? any")), 1)


FOLLOW_UPS: dict[str, Phrase] = {
    "batteries": choice(
        SORTS_OF_BATTERY, _none_of_them("batteries"), idiom(BOUND, means(Value(1), _THE_ONE))
    ),
    "indicators": choice(LABEL, _BY_SORT, _none_of_them("indicators"), idiom(_INEXACT)),
    "ports": choice(PORT, _none_of_them("ports"), idiom(_INEXACT, "red and white")),
    **TALLY_FOLLOW_UPS,
}
"""What needs no keyword while that kind of edgework is the subject."""
SUBJECTS = {word: slot for slot, nouns in _NOUNS.items() for word in nouns.split("|")}
