"""How pieces of edgework add up, and what becomes of those that disagree."""

from dataclasses import replace

from grammar.api.casing import (
    BATTERIES,
    COUNTS,
    EDGEWORK,
    FIRST_LETTER,
    HOLDERS,
    INDICATORS,
    LAST_DIGIT,
    PARITY_OF_SERIAL,
    PORTS,
    SERIAL,
    TALLIES,
    VOWEL,
    Casing,
)
from grammar.api.entries import Entry
from grammar.api.slots import Slot
from grammar.api.widgets import OTHER_SORT
from grammar.words.marks import Bound, Item, Listing

_SORTS_THAT_PILE_UP = ("plate",)


def reconciled(casing: Casing, slot: Slot) -> Casing:
    """After new values for this slot. The newest word on a fact stands."""
    entry = casing.entry(slot)
    if slot in COUNTS:
        kept = _listed(casing, slot) <= int(entry.values[0])
        items = tuple(item for item in casing.items if kept or item.slot != slot.name)
        listing = None if casing.listing is slot else casing.listing
        casing = _with_batteries(casing, int(entry.values[0])) if slot is BATTERIES else casing
        return replace(casing, totalled=casing.totalled | {slot}, items=items, listing=listing)
    if slot in TALLIES:
        return casing
    if slot is HOLDERS and (batteries := casing.entry(BATTERIES)).values:
        held, count = int(entry.values[0]), int(batteries.values[0])
        return casing if held <= count <= 2 * held else casing.with_entry(batteries.doubted())
    if slot is SERIAL:
        parts = (FIRST_LETTER, LAST_DIGIT, PARITY_OF_SERIAL, VOWEL)
        return casing.without(*parts) if entry.is_read else casing
    return _against_the_serial(casing, entry)


def _with_batteries(casing: Casing, count: int) -> Casing:
    """Holders that were given first still hold, but not after the batteries are corrected."""
    fits = BATTERIES not in casing.totalled and all(
        int(held) <= count <= 2 * int(held) for held in casing.entry(HOLDERS).values
    )
    return replace(casing if fits else casing.without(HOLDERS), batteries=Bound())


def _against_the_serial(casing: Casing, entry: Entry) -> Casing:
    serial, (said,) = casing.entry(SERIAL), entry.values
    other = {LAST_DIGIT: PARITY_OF_SERIAL, PARITY_OF_SERIAL: LAST_DIGIT}.get(entry.slot)
    digits = [at for at, cell in enumerate(serial.cells) if isinstance(cell, int)]
    if entry.slot is PARITY_OF_SERIAL and (digit := casing.entry(LAST_DIGIT).values):
        other = None if said == ("even", "odd")[int(digit[0]) % 2] else other
    casing = casing.without(other) if other else casing
    if not (serial.is_read and digits) or entry.slot is HOLDERS:
        return casing
    digit_now = int(serial.values[digits[-1]])
    if entry.slot is LAST_DIGIT:
        cells = serial.draft.written(digits[-1], (said,)).cells
        sure = not entry.doubtful_cells() and not serial.doubtful_cells() - {digits[-1]}
        return (
            casing if said == digit_now else casing.with_entry(Entry.holding(SERIAL, cells, sure))
        )
    has_vowel = any(str(cell) in "AEIOU" for cell in serial.values)
    letters = [cell for cell in serial.values if isinstance(cell, str)]
    agrees = said in (("even", "odd")[digit_now % 2], "yes" if has_vowel else "no", *letters[:1])
    return casing if agrees else casing.with_entry(Entry.holding(SERIAL, serial.cells, sure=False))


def before_a_bare_serial(casing: Casing) -> Casing:
    """The word "serial" that seemed to end a list of ports may have been the serial's keyword."""
    if casing.listing is PORTS and [item.label for item in casing.items[-1:]] == ["serial"]:
        return casing.with_entry(casing.entry(PORTS).doubted())
    return casing


def added_to(casing: Casing, slot: Slot, count: int, sure: bool) -> Casing:
    """`one more port`."""
    known = casing.entry(slot)
    total = count + sum(map(int, known.values))
    entry = Entry.holding(slot, [total], sure and bool(known.values) and not known.doubtful_cells())
    casing = casing.without(HOLDERS) if slot is BATTERIES else casing
    return replace(casing.with_entry(entry), totalled=casing.totalled | {slot})


def with_item(casing: Casing, item: Item, in_a_list: bool, adding: bool) -> Casing:
    """A thing that is only mentioned says nothing of how many there are."""
    slot = EDGEWORK[item.slot]
    earlier = [each for each in casing.items if _is_same(each, item)]
    repeats = (
        item.label == "NLL" or item.sort in _SORTS_THAT_PILE_UP or (slot is PORTS and item.label)
    )
    if earlier and item.count and (adding or (repeats and in_a_list and casing.listing is slot)):
        item = replace(item, count=item.count + earlier[-1].count)
    elif earlier and not item.sort and item.count:
        item = replace(item, sort=earlier[-1].sort, count=max(item.count, earlier[-1].count))
    elif earlier and item.label and item.sort and not item.count:
        item = _beside_a_denial(earlier[-1], item)
    casing = replace(casing, items=(*(each for each in casing.items if each not in earlier), item))
    if not any(each.count for each in casing.items_of(slot)):
        return _without_any(casing, slot, was_listed=any(each.count for each in earlier))
    if not in_a_list and not casing.entry(slot).values:
        return casing
    return _summed(replace(casing, listing=slot if in_a_list else casing.listing), slot)


def _without_any(casing: Casing, slot: Slot, was_listed: bool) -> Casing:
    """Denials alone give a count only if they cover both sorts."""
    if slot in casing.totalled:
        return casing
    if is_counted_by_sort(casing, slot):
        return casing.with_entry(Entry.holding(slot, [0]))
    return casing.without(slot) if was_listed else casing


def is_counted_by_sort(casing: Casing, slot: Slot) -> bool:
    """As in "two lit, no unlit", which leaves room for no more."""
    sorts = {item.sort for item in casing.items_of(slot) if not item.label}
    return sorts >= {"lit", "unlit"} or sorts >= {"AA", "D"}


def held_as(casing: Casing, item: Item) -> Item | None:
    return next((each for each in casing.items if each.count and _is_same(each, item)), None)


def without_items(casing: Casing, *items: Item | None) -> Casing:
    return replace(casing, items=tuple(each for each in casing.items if each not in items))


def _beside_a_denial(earlier: Item, denial: Item) -> Item:
    """That there is no lit CAR leaves what is known of an unlit one."""
    if earlier.sort == denial.sort:
        return denial
    return replace(earlier, sort=OTHER_SORT[denial.sort] if earlier.count else "")


def with_listing(casing: Casing, listing: Listing) -> Casing:
    slot = EDGEWORK[listing.slot]
    casing = _summed(replace(casing, listing=slot), slot)
    return closed(casing) if listing.whole else casing


def closed(casing: Casing) -> Casing:
    """The open list is over. A total that it does not match is confirmed."""
    slot = casing.listing
    if slot is None:
        return casing
    casing, items = replace(casing, listing=None), casing.items_of(slot)
    entry, sorts = casing.entry(slot), {item.sort for item in items if not item.label}
    only_half = slot is INDICATORS and sorts == {"lit"} and not any(i.label for i in items)
    if only_half and slot not in casing.totalled:
        return casing.with_entry(entry.doubted())
    return casing


def _is_same(one: Item, other: Item) -> bool:
    if (one.slot, one.label) != (other.slot, other.label):
        return False
    return bool(one.label) or one.sort == other.sort


def _listed(casing: Casing, slot: Slot) -> int:
    """Items that are named may be among those that were counted by sort."""
    items = casing.items_of(slot)
    named, counted = ([i for i in items if bool(i.label) is has] for has in (True, False))
    by_sort = (
        max(sum(i.count for i in each if i.sort == sort) for each in (named, counted))
        for sort in {item.sort for item in items if item.sort}
    )
    return max(sum(by_sort), sum(item.count for item in named))


def _summed(casing: Casing, slot: Slot) -> Casing:
    listed, known = _listed(casing, slot), casing.entry(slot)
    if slot not in casing.totalled:
        return casing.with_entry(Entry.holding(slot, [listed], not known.doubtful_cells()))
    if listed <= sum(map(int, known.values)):
        # The list only spells out a total that was given.
        return (
            replace(casing, listing=None)
            if casing.listing is slot
            and not known.doubtful_cells()
            and listed == sum(map(int, known.values))
            else casing
        )
    casing = replace(casing, totalled=casing.totalled - {slot})
    return casing.with_entry(Entry.holding(slot, [listed], sure=False))
