"""How edgework is said and typed."""

import re
from collections.abc import Sequence

from grammar.fields import Field
from grammar.meanings import Cell, Into, Item, Value
from grammar.phrases import (
    Mark,
    Meaning,
    Phrase,
    Typed,
    choice,
    means,
    optional,
    rare,
    repeat,
    series,
)
from grammar.vocabulary import (
    LETTER,
    characters,
    digit_characters,
    numbers,
    spoken,
    spoken_run,
    whole_number,
)
from solver.edgework import SERIAL_LENGTH, is_usual_serial

_NICKNAMES = {
    "BOB": "bob",
    "CAR": "car",
    "CLR": "clear",
    "FRK": "freak",
    "FRQ": "frequency",
    "IND": "ind",
    "MSA": "mike s a",
    "NSA": "november s a",
    "SIG": "sig",
    "SND": "sound|send",
    "TRN": "turn",
    "NLL": "null",
}
_PORT_NAMES = (
    *("parallel", "serial", "dvi d?", "ps two", "rj", "rj forty five", "stereo? rca"),
    *("ac", "usb", "vga", "hdmi", "pcmcia", "component|composite video?"),
)
_LABEL_PATTERN = rf"\*?({'|'.join(_NICKNAMES).lower()})"
_SERIAL_PATTERN = r"(?=.*\d)(?=.*[a-z])[a-z\d]"
_BATTERY_PATTERN = r"\b(\d\d?) ?b(?: ?\d\d? ?h)?\b"
_EDGEWORK_WORDS = r"\b(batter|indicator|ports?\b|\d+ in \d|parallel|serial|dvi|ps/?2|rj|rca|stereo)"
_PLATE_PATTERN = r"\[[^\[\]]*\]"


def _batteries(values: Sequence[Cell]) -> tuple[Cell, bool]:
    """The holders are only a check on the count."""
    count, *holders = map(int, values)
    return count, all(held <= count <= 2 * held for held in holders)


_NUMBER = choice(
    numbers(range(1, 11)),
    means(Value(0), "zero"),
    rare(numbers(range(11, 21))),
    Typed(r"\d\d?", whole_number),
)
_BARE_COUNT = choice(_NUMBER, means(Value(0), "none"))

SERIAL = Field(
    "serial",
    "serial",
    repeat(
        choice(
            LETTER,
            digit_characters("0123456789"),
            Typed(rf"[a-z]|\d+|(?!\d\d?[bh]$|.{{6}}$){_SERIAL_PATTERN}+", characters),
        )
    ),
    size=SERIAL_LENGTH,
    say=lambda cells: " ".join(map(str, cells)),
    is_usual=lambda cells: is_usual_serial("".join(map(str, cells))),
)
BATTERIES = Field("batteries", "batteries", _BARE_COUNT, fold=_batteries)
INDICATORS = Field("indicators", "indicators", _BARE_COUNT)
PORTS = Field("ports", "ports", _BARE_COUNT)
EDGEWORK = (SERIAL, BATTERIES, INDICATORS, PORTS)


def _all_of(field: Field) -> Into:
    return Into(field.key, 0, field.size)


def _count(field: Field, noun: str, *after: Phrase) -> Phrase:
    count = choice(_NUMBER, means(Value(0), "no"))
    keyword_first = series(noun, "is|are", _BARE_COUNT)
    return series(Mark(_all_of(field)), choice(series(count, noun, *after), rare(keyword_first)))


def _indicator(label: str, typed: bool = False) -> Item:
    # A bomb repeats no label but NLL, so a label that comes again is the same indicator.
    return Item(INDICATORS.key, None if label == "NLL" else label, typed=typed)


def _ports_on(plate: str) -> int:
    names = re.findall(r"[a-z][a-z\d/-]*", plate)
    return sum(name not in "empty plate stereo video d two forty five".split() for name in names)


def _twitch_line(line: str) -> Meaning | None:
    """None if a section seems to be ours but cannot be read, since it would count as zero."""
    batteries = re.search(_BATTERY_PATTERN, line)
    plates = re.findall(_PLATE_PATTERN, line)
    rest = re.sub(rf"{_BATTERY_PATTERN}|{_PLATE_PATTERN}|\([^()]*\)|\b(un)?lit\b", " ", line)
    labels: list[str] = []
    serial: Meaning = ()
    for section in rest.split("//"):
        words = re.findall(r"[^\s,.:;]+", section)
        if words and re.fullmatch(_SERIAL_PATTERN + "{6}", words[-1]):
            serial = (_all_of(SERIAL), *characters(words[-1]))
            words = words[:-2] if words[-2:-1] == ["serial"] else words[:-1]
        if re.search(_EDGEWORK_WORDS, " ".join(words)):
            return None
        if any(re.fullmatch(_LABEL_PATTERN, word) for word in words):
            labels += words
    counts = {
        BATTERIES: int(batteries[1]) if batteries else 0,
        INDICATORS: len(labels),
        PORTS: sum(map(_ports_on, plates)),
    }
    marks = (mark for field, count in counts.items() for mark in (_all_of(field), Value(count)))
    return (*serial, *marks) if batteries or plates or labels or serial else None


_HOLDERS = choice(series("in", _NUMBER, "holders|holder?"), series(_NUMBER, "holders|holder"))
_TYPED_BATTERIES = series(
    Typed(r"\d\d?b", lambda token: whole_number(token[:-1])),
    optional(Typed(r"\d\d?h", lambda token: whole_number(token[:-1]))),
)
COUNTS = choice(
    _count(BATTERIES, "battery|batteries", optional(_HOLDERS)),
    series(Mark(_all_of(BATTERIES)), _NUMBER, "in", _NUMBER, "holders|holder?"),
    series(Mark(_all_of(BATTERIES)), _TYPED_BATTERIES),
    _count(INDICATORS, "indicator|indicators"),
    _count(PORTS, "port|ports"),
)

_LABEL = choice(
    *(means(_indicator(label), name, spoken_run(label)) for label, name in _NICKNAMES.items())
)
_TYPED_LABEL = Typed(_LABEL_PATTERN, lambda token: (_indicator(token[-3:].upper(), typed=True),))
_PORT = means(
    Item(PORTS.key),
    *_PORT_NAMES[:6],
    *(rare(name, 1.0) for name in _PORT_NAMES[6:]),
)
_LAMPS = series("lit|unlit indicator?", choice(repeat(_LABEL), _TYPED_LABEL))
_PLATE = choice(
    series("plate with?", repeat(_PORT)),
    means(Item(PORTS.key, count=0), "empty port? plate", "plate empty"),
)
LIST_ITEMS = choice(_LAMPS, _PLATE)
HEADED_LIST = choice(
    series("indicators|indicator", choice(_LAMPS, repeat(_LABEL), _TYPED_LABEL)),
    repeat("port plate with?", repeat(_PORT)),
    series("ports", choice(_PLATE, repeat(_PORT))),
)
"""Only at the start of a sentence, since after a number the heading would make a count."""
TYPED_LIST_ITEMS = choice(
    _TYPED_LABEL,
    Typed(_PLATE_PATTERN, lambda token: (Item(PORTS.key, count=_ports_on(token), typed=True),)),
)
BARE_ITEMS = {INDICATORS.key: repeat(_LABEL), PORTS.key: repeat(_PORT)}
"""A list goes on without its keywords, once it is begun or asked for."""

SERIAL_CLAUSE = series("serial number? is?", Mark(_all_of(SERIAL)), SERIAL.values)
TYPED_SERIAL = series(
    optional("serial number? is?"),
    Typed(_SERIAL_PATTERN + "{6}", lambda token: (_all_of(SERIAL), *characters(token))),
)
TWITCH_LINE = Typed(r".*//.*", _twitch_line)


def describe(field: Field, cells: Sequence[Cell]) -> str:
    """One piece of edgework with its name, as in `two ports`."""
    if field is SERIAL:
        return f"serial {field.say(cells)}"
    singular = field.name.replace("ies", "y").removesuffix("s")
    return f"{spoken(cells[0])} {singular if cells[0] == 1 else field.name}"
