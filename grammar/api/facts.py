"""What each fact of the edgework may still be, and the smallest question that settles it.

They bear the names that they have in `Edgework`. Its other facts follow from these.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from grammar.api import casing as slots
from grammar.api import serial
from grammar.api.casing import Casing
from grammar.api.doubts import question_about, sure_cells
from grammar.api.slots import Slot
from grammar.api.steps import Ask, Question, YesOrNo
from grammar.api.widgets import Widgets, holders_of, is_contradicted
from grammar.words.marks import Item, Listing, Name, Value
from grammar.words.tallies import NO_CODE

_PORT_WORDS = {"dvi": "a D V I", "ps": "a P S two", "rj": "an R J", "rca": "an R C A"}
_CODE_LENGTH = 6


@dataclass(frozen=True)
class Fact:
    possible: Callable[[Casing], Sequence[Any]]
    """Empty if it may be anything."""
    question: Callable[[Casing], Question]
    whole: "Fact | None" = None
    """A wider one that settles it, and others with it."""
    weight: int = 1
    """In questions with a yes or no."""


def _doubts_first(question: Question, *sources: Slot) -> Callable[[Casing], Question]:
    def ask(casing: Casing) -> Question:
        entries = (casing.entry(slot) for slot in sources if casing.entry(slot).values)
        return next(filter(None, map(question_about, entries)), question)

    return ask


def _about_count(slot: Slot, casing: Casing, asking: str = "") -> Question | None:
    """None if the count is known."""
    entry = casing.entry(slot)
    if casing.listing is slot and entry.values:
        words = f"{slot.say(entry.values).capitalize()}. More?"
        return YesOrNo(words, (Listing(slot.name),), (Listing(slot.name, whole=True),))
    if not entry.values:
        return Ask(slot, asking=asking)
    return question_about(entry) or (Ask(slot, start=0) if is_contradicted(casing, slot) else None)


def _count(slot: Slot, whole: Fact | None = None, weight: int = 1) -> Fact:
    return Fact(
        lambda casing: Widgets(casing, slot).totals,
        lambda casing: _about_count(slot, casing) or Ask(slot),
        whole,
        weight,
    )


def _number(slot: Slot) -> Fact:
    return Fact(
        lambda casing: [n for n in sure_cells(casing.entry(slot)) if n is not None] or slot.choices,
        _doubts_first(Ask(slot), slot),
    )


def _about_item(slot: Slot, words: str, label: str, sort: str, casing: Casing) -> Question:
    entry = casing.entry(slot)
    is_a_sum = bool(entry.values) and slot not in casing.totalled
    yes, no = ((Item(slot.name, label, sort, count),) for count in (1, 0))
    return (question_about(entry) if is_a_sum else None) or YesOrNo(words, yes, no)


def _about_list(slot: Slot, asking: str, casing: Casing) -> Question:
    widgets = Widgets(casing, slot)
    if question := _about_count(slot, casing, asking):
        return question
    unsorted = [item.label for item in widgets.named if not item.sort]
    if slot is slots.INDICATORS and unsorted:
        yes, no = ((Item(slot.name, unsorted[0], sort),) for sort in ("lit", "unlit"))
        return YesOrNo(f"Is {' '.join(unsorted[0])} lit?", yes, no)
    return Ask(slot, start=0, asking=asking.replace("Which", "Which other", bool(widgets.named)))


def _indicators(casing: Casing) -> Widgets:
    return Widgets(casing, slots.INDICATORS)


def _ports(casing: Casing) -> Widgets:
    return Widgets(casing, slots.PORTS)


_ABOUT_LABELS = partial(_about_list, slots.INDICATORS, "Which indicators, lit and unlit?")
_LABELS = Fact(lambda casing: _indicators(casing).names(), _ABOUT_LABELS)
_PORT_NAMES = Fact(
    lambda casing: _ports(casing).names(), partial(_about_list, slots.PORTS, "Which ports?")
)


def _has_label(sort: str, label: str) -> Fact:
    article = {"lit": "a lit", "unlit": "an unlit", "": "an indicator"}[sort]
    words = f"Is there {article} {' '.join(label)}?"
    return Fact(
        lambda casing: _indicators(casing).has(label, sort),
        partial(_about_item, slots.INDICATORS, words, label, sort),
        _LABELS,
    )


def _has_port(name: str) -> Fact:
    words = f"Is there {_PORT_WORDS.get(name, f'a {name}')} port?"
    return Fact(
        lambda casing: _ports(casing).has(name),
        partial(_about_item, slots.PORTS, words, name, ""),
        _PORT_NAMES,
    )


def _about_holders(casing: Casing) -> Question:
    both = _about_count(slots.BATTERIES, casing, "Batteries, in how many holders?")
    return both or _doubts_first(Ask(slots.HOLDERS), slots.HOLDERS)(casing)


def _codes(casing: Casing) -> Sequence[tuple[int, ...]]:
    """One may be shorter than six digits. Several are told apart by their length."""
    entry = casing.entry(slots.TWO_FACTOR)
    if question_about(entry):
        return ()
    if entry.values in ((NO_CODE,), (NO_CODE, NO_CODE)):
        return [()]
    digits = "".join(map(str, entry.values))
    codes = (int(digits[at:][:_CODE_LENGTH]) for at in range(0, len(digits), _CODE_LENGTH))
    return [tuple(codes)] * (len(digits) == _CODE_LENGTH - 1 or len(digits) % _CODE_LENGTH == 0)


def _about_codes(casing: Casing) -> Question:
    slot = slots.TWO_FACTOR
    again = Ask(slot, "Give each as six digits, with zeros in front.", start=0)
    return question_about(casing.entry(slot)) or again


_ASK_DIGIT = _doubts_first(
    Ask(slots.LAST_DIGIT), slots.LAST_DIGIT, slots.SERIAL, slots.PARITY_OF_SERIAL
)
_ASK_VOWEL = YesOrNo("A vowel in the serial?", *((Name("vowel"), Value(r)) for r in ("yes", "no")))
_HOLDERS = Fact(holders_of, _about_holders)

SERIAL = Fact(serial.whole, _doubts_first(Ask(slots.SERIAL), slots.SERIAL))
LAST_DIGIT = Fact(serial.last_digits, _ASK_DIGIT, SERIAL)
BATTERIES = _count(slots.BATTERIES, _HOLDERS)
INDICATORS, PORTS = _count(slots.INDICATORS, _LABELS, 2), _count(slots.PORTS, _PORT_NAMES, 2)

FACTS = {
    "serial": SERIAL,
    "first_letter": Fact(serial.first_letter, SERIAL.question),
    "last_digit": LAST_DIGIT,
    "is_odd": Fact(
        lambda casing: sorted({n % 2 == 1 for n in serial.last_digits(casing)}), _ASK_DIGIT, SERIAL
    ),
    "has_vowel": Fact(
        serial.has_vowel, _doubts_first(_ASK_VOWEL, slots.VOWEL, slots.SERIAL), SERIAL
    ),
    "batteries": BATTERIES,
    "holders": _HOLDERS,
    "indicators": INDICATORS,
    "labels": _LABELS,
    "lit": Fact(lambda casing: _indicators(casing).names("lit"), _ABOUT_LABELS),
    "unlit": Fact(lambda casing: _indicators(casing).names("unlit"), _ABOUT_LABELS),
    "lit_count": Fact(lambda casing: _indicators(casing).counts("lit"), _ABOUT_LABELS),
    "unlit_count": Fact(lambda casing: _indicators(casing).counts("unlit"), _ABOUT_LABELS),
    "ports": PORTS,
    "port_names": _PORT_NAMES,
    "plate_count": _number(slots.PLATES),
    "two_factor": Fact(_codes, _about_codes),
    "modules": _number(slots.MODULES),
    "solved": _number(slots.SOLVED),
    "minutes": _number(slots.MINUTES),
    "strikes": Fact(lambda casing: [casing.strikes], SERIAL.question),
}
FACTS_ABOUT: dict[str, Callable[[Any], Fact]] = {
    "character": lambda at: Fact(partial(serial.character, at), SERIAL.question),
    "has_lit": partial(_has_label, "lit"),
    "has_unlit": partial(_has_label, "unlit"),
    "has_indicator": partial(_has_label, ""),
    "has_port": _has_port,
    "port_count": lambda name: Fact(lambda c: _ports(c).copies(name), _PORT_NAMES.question),
}
"""Those that are about one label, port or place."""
