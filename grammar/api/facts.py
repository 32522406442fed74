"""What rules ask of the edgework. Each fact knows what it may still be, and what to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from grammar.api import casing as slots
from grammar.api.casing import Casing
from grammar.api.doubts import checks, question_about, sure_cells
from grammar.api.slots import Cells, Slot, filled
from grammar.api.steps import Ask, Question, YesOrNo
from grammar.words.edgework import MOST_COUNTED
from grammar.words.marks import Bound, Item, Listing, Name, Value

_EITHER = (False, True)


@dataclass(frozen=True)
class Fact:
    possible: Callable[[Casing], Sequence[Any]]
    question: Callable[[Casing], Question]
    """The smallest one that settles it."""


def _sure_of_serial(casing: Casing) -> Cells:
    """Of one that was heard well and is only unusual, the characters that stand where they may."""
    entry = casing.entry(slots.SERIAL)
    if entry.doubtful_cells() or not checks(entry):
        return sure_cells(entry)
    pairs = zip(entry.cells, slots.USUAL_SERIAL, strict=True)
    return tuple(cell if str(cell) in usual else None for cell, usual in pairs)


def _serial_digit(casing: Casing) -> int | None:
    cells, held = _sure_of_serial(casing), casing.entry(slots.SERIAL).cells
    last = max((at for at, cell in enumerate(held) if not isinstance(cell, str)), default=0)
    known = filled((cells[last], *sure_cells(casing.entry(slots.LAST_DIGIT))))
    return next((cell for cell in known if isinstance(cell, int)), None)


def _digits(casing: Casing) -> Sequence[int]:
    if (digit := _serial_digit(casing)) is not None:
        return (digit,)
    (parity,) = sure_cells(casing.entry(slots.PARITY_OF_SERIAL))
    return range(10) if parity is None else range(parity == "odd", 10, 2)


def _has_vowel(casing: Casing) -> Sequence[bool]:
    cells, (said,) = _sure_of_serial(casing), sure_cells(casing.entry(slots.VOWEL))
    if any(str(cell) in "AEIOU" for cell in filled(cells)) or said == "yes":
        return (True,)
    # A consonant where a digit belongs is no vowel, whichever of the two it really is.
    places = zip(cells, casing.entry(slots.SERIAL).cells, slots.USUAL_SERIAL, strict=True)
    is_heard = not casing.entry(slots.SERIAL).doubtful_cells()
    is_known = all(
        sure is not None
        or (is_heard and usual.isdigit() and str(held) not in "AEIOU" and held is not None)
        for sure, held, usual in places
    )
    return (False,) if is_known or said == "no" else _EITHER


def _doubts_first(question: Question, *sources: Slot) -> Callable[[Casing], Question]:
    def ask(casing: Casing) -> Question:
        entries = (casing.entry(slot) for slot in sources if casing.entry(slot).values)
        return next(filter(None, map(question_about, entries)), question)

    return ask


def _total(casing: Casing, slot: Slot) -> int | None:
    (count,) = sure_cells(casing.entry(slot))
    if count is None or casing.listing is slot or _is_contradicted(casing, slot):
        return None
    return int(count)


def _is_contradicted(casing: Casing, slot: Slot) -> bool:
    """By a later comparison, as "one battery" is by "more than two"."""
    bound, counts = casing.batteries, casing.entry(slot).values
    return slot is slots.BATTERIES and any(not bound.least <= int(n) <= bound.most for n in counts)


def _about_count(slot: Slot) -> Callable[[Casing], Question]:
    def ask(casing: Casing) -> Question:
        entry = casing.entry(slot)
        if casing.listing is slot and entry.values:
            words = f"{slot.say(entry.values).capitalize()}. More?"
            return YesOrNo(words, (Listing(slot.name),), (Listing(slot.name, whole=True),))
        again = 0 if _is_contradicted(casing, slot) else None
        return question_about(entry) or Ask(slot, start=again)

    return ask


def count_of(slot: Slot) -> Fact:
    """While unknown, it may be any number that a player can give, or one far above them all."""

    def possible(casing: Casing) -> Sequence[int]:
        if (total := _total(casing, slot)) is not None:
            return (total,)
        least = int(sure_cells(casing.entry(slot))[0] or 0) * (not _is_contradicted(casing, slot))
        bound = casing.batteries if slot is slots.BATTERIES else Bound()
        least = max(least, bound.least)
        most = max(bound.most, least)
        return (*range(least, min(most, MOST_COUNTED + 1)), most)

    return Fact(possible, _about_count(slot))


def _is_there(slot: Slot, label: str, sort: str, words: str) -> Fact:
    def possible(casing: Casing) -> Sequence[bool]:
        if (
            casing.entry(slot).doubtful_cells()
            and casing.items_of(slot)
            and slot not in casing.totalled
        ):
            return _EITHER
        items = casing.items_of(slot)
        for item in reversed(items):
            if item.label == label and (item.sort or not sort or not item.count):
                return (bool(item.count) and sort in ("", item.sort),)
        named = sum(item.count for item in items if item.label and sort in ("", item.sort))
        stated = [item.count for item in items if sort and item.sort == sort and not item.label]
        all_named = _total(casing, slot) == sum(
            item.count
            for item in items
            if item.label != label and (item.label or item.sort == "unlit")
        )
        return (False,) if all_named or stated[-1:] == [named] else _EITHER

    yes, no = ((Item(slot.name, label, sort, count),) for count in (1, 0))
    return Fact(possible, lambda casing: _about_item(casing, slot, YesOrNo(words, yes, no)))


def _about_item(casing: Casing, slot: Slot, question: YesOrNo) -> Question:
    entry = casing.entry(slot)
    is_a_sum = bool(entry.values) and slot not in casing.totalled
    return (question_about(entry) if is_a_sum else None) or question


def lit(label: str) -> Fact:
    return _is_there(slots.INDICATORS, label, "lit", f"Is there a lit {' '.join(label)}?")


def port(name: str) -> Fact:
    return _is_there(slots.PORTS, name, "", f"Is there a {name} port?")


def _whole_serial(casing: Casing) -> Sequence[str]:
    cells = sure_cells(casing.entry(slots.SERIAL))
    return () if None in cells else ("".join(map(str, cells)),)


_ASK_DIGIT = _doubts_first(
    Ask(slots.LAST_DIGIT), slots.LAST_DIGIT, slots.SERIAL, slots.PARITY_OF_SERIAL
)
_ASK_VOWEL = YesOrNo("A vowel in the serial?", *((Name("vowel"), Value(r)) for r in ("yes", "no")))

SERIAL = Fact(_whole_serial, _doubts_first(Ask(slots.SERIAL), slots.SERIAL))
LAST_DIGIT = Fact(_digits, _ASK_DIGIT)
ODD = Fact(lambda casing: sorted({digit % 2 == 1 for digit in _digits(casing)}), _ASK_DIGIT)
VOWEL = Fact(_has_vowel, _doubts_first(_ASK_VOWEL, slots.VOWEL, slots.SERIAL))
BATTERIES, INDICATORS, PORTS = map(count_of, slots.COUNTS)
