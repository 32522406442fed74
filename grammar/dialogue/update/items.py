"""What one named or counted piece of edgework does to the notes."""

from dataclasses import replace

from grammar.api.casing import EDGEWORK, PORTS, Casing
from grammar.api.slots import Slot
from grammar.api.steps import YesOrNo
from grammar.dialogue.notes import edgework
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Place
from grammar.dialogue.notes.work import Work
from grammar.dialogue.update.around import Around
from grammar.words.edgework.counts import Manner, Only
from grammar.words.marks import (
    RETRACTIONS,
    Bound,
    Item,
    Listing,
    Op,
)


def with_edgework(around: Around, work: Work, mark: Item | Listing | Only | Bound) -> Work:
    casing = work.notes.casing
    if isinstance(mark, Bound):
        return work.noting(replace(work.notes, casing=replace(casing, batteries=mark)))
    place = Place(EDGEWORK[mark.slot])
    if isinstance(mark, Only):
        # With nothing named, what the only one is may be still to come.
        mark = Listing(mark.slot, whole=True)
        if not any(item.count for item in casing.items_of(place.slot)):
            return work
    if casing.listing not in (None, place.slot):
        casing = edgework.closed(casing)
    if isinstance(mark, Listing):
        casing = edgework.with_listing(_before_a_list(around, casing, place.slot), mark)
    else:
        casing = _item(around, work, casing, mark)
    written = work.written if place in work.written else (*work.written, place)
    return replace(work.noting(replace(work.notes, casing=casing, focus=place)), written=written)


def _before_a_list(around: Around, casing: Casing, slot: Slot) -> Casing:
    """Ports that are read a second time are not twice as many."""
    if around.later[:1] != [Manner.ANEW] or casing.listing is slot or Manner.ALSO in around.later:
        return casing
    said = {mark.label for mark in around.later if isinstance(mark, Item)}
    is_whole = around.is_retracted and len(said) > 1
    old = (item for item in casing.items_of(slot) if is_whole or item.label in said)
    return edgework.without_items(casing, *old)


def _item(around: Around, work: Work, casing: Casing, item: Item) -> Casing:
    slot, line = EDGEWORK[item.slot], (*around.earlier, *around.later)
    others = [m for m in line if isinstance(m, Item | Listing) and m.slot == item.slot]
    is_open, is_again = casing.listing is slot, Manner.AGAIN in around.earlier[-1:]
    is_reply = isinstance(progress(work.notes).question, YesOrNo)
    is_due, is_counted = work.due == Place(slot), bool(casing.entry(slot).values)
    alone = not (others or is_due)
    mentioned = not is_open and (
        (alone and (is_reply or (item.label, item.count) == ("parallel", 1)))
        or bool(edgework.held_as(casing, item) and is_counted and not is_again)
        or Manner.TICKED in line
    )
    # A list that was over is still so after it is mended.
    is_over = not is_open and is_counted and bool(casing.items_of(slot))
    mends = is_over and (around.is_retracted or is_again or Manner.ALSO in line)
    if slot is PORTS and not (is_counted or mentioned):
        # One that was mentioned before the list began is no second of its name.
        coming = (m for m in around.later if isinstance(m, Item) and m.count)
        casing = edgework.without_items(casing, *(edgework.held_as(casing, m) for m in coming))
    if slip := _slip_for(around, work, casing, item):
        casing = edgework.without_items(casing, slip)
        item = replace(item, sort=item.sort or slip.sort * bool(slip.label))
    after_and = bool(others) and Op.AND in around.earlier[-1 - is_again :][:1]
    sorts = {m.sort for m in around.earlier if isinstance(m, Item)} & {"AA", "D"}
    adds = is_again or (after_and and item.sort in sorts)
    casing = edgework.with_item(casing, item, not mentioned, adds)
    # "And" comes before the last item of a list.
    is_all = item.sort in ("AA", "D") or edgework.is_counted_by_sort(casing, slot)
    is_last = not any(isinstance(m, Item) and m.slot == item.slot for m in around.later)
    return edgework.closed(casing) if is_last and (after_and or mends or is_all) else casing


def _slip_for(around: Around, work: Work, casing: Casing, item: Item) -> Item | None:
    """What a retraction takes back: the item of that name, or else the last."""
    is_mending = any(m in RETRACTIONS for m in around.earlier[-1:]) and item.count
    if not is_mending or work.notes.focus != Place(EDGEWORK[item.slot]):
        return None
    denials = (m for m in around.later if isinstance(m, Item) and not m.count)
    spares = Manner.ALSO in around.later or any(edgework.held_as(casing, m) for m in denials)
    last = casing.items_of(EDGEWORK[item.slot])[-1:] * (not spares)
    return edgework.held_as(casing, item) or next(iter(last), None)
