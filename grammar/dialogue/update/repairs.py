"""What a reply to a check, "wrong", "scratch that" and "start over" do to the notes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile

from grammar.api.slots import Slot
from grammar.api.steps import Check
from grammar.dialogue.fill.clauses import Clause
from grammar.dialogue.fill.spans import spans
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import place_of, progress
from grammar.dialogue.notes.work import Work, refreshed
from grammar.syntax.phrases import Meaning
from grammar.words.marks import RETRACTIONS, Command, Op, Refusal, Request, Value


def without_mended_slips(meaning: Meaning, slots: Sequence[Slot]) -> Meaning:
    """In "sixty, I mean sixteen", the impossible value is all that is taken back."""
    between = (*RETRACTIONS, Op.BREAK, Op.PAUSE, Command.YES)
    for at, mark in enumerate(meaning[:-2]):
        if not isinstance(mark, Refusal | Value) or meaning[at + 1] not in between:
            continue
        rest = tuple(dropwhile(between.__contains__, meaning[at + 1 :]))
        is_retracted = any(m in RETRACTIONS for m in meaning[at + 1 : len(meaning) - len(rest)])
        if is_retracted and rest and _is_a_slip_for(rest[0], slots, mark):
            slips = takewhile(partial(_is_a_slip_for, rest[0], slots), reversed(meaning[:at]))
            return (*meaning[: at - len(list(slips))], *without_mended_slips(rest, slots))
    return meaning


def _is_a_slip_for(mark: object, slots: Sequence[Slot], slip: object) -> bool:
    if not (isinstance(mark, Value) and isinstance(slip, Value)):
        return isinstance(mark, Value) and isinstance(slip, Refusal)
    own = [slot for slot in slots if slot.unprompted]
    is_alike = type(slip.value) is type(mark.value)
    return is_alike and any(s.takes(mark) for s in own) and not any(s.takes(slip) for s in own)


def checked(work: Work, check: Check, is_right: bool) -> Work:
    place = place_of(check.slot, progress(work.notes).stage)
    entry, claim = work.notes.entry(place), (check.start, check.values)
    rivals = [draft for draft in entry.close_drafts if not draft.holds(claim)]
    if rivals and place.slot.shape.required and not is_right:
        # The records were right, and only their place was not.
        entry = entry.ranked(rivals)
    entry = entry.confirming(claim) if is_right else entry.refusing(claim)
    notes = replace(work.notes.with_entry(entry, place.stage), focus=place)
    return replace(refreshed(work.noting(notes)), insists=True)


def disputed(work: Work, clause: Clause) -> Work:
    """A part that is called wrong is forgotten, so that no answer rests on it."""
    notes, place = work.notes, work.notes.focus
    if named := [slot for slot in notes.slots if slot.name == clause.aim.name]:
        place = place_of(named[0], place.stage if place else 0)
    elif clause.aim.parts:
        parted = (s for s in reversed(notes.slots) if s.shape.row_nouns or s.shape.cell_nouns)
        place = place_of(next(parted), place.stage if place else 0)
    if place is None or not notes.entry(place).values:
        return work
    entry = notes.entry(place)
    found = spans(entry, entry.draft, clause.aim, True, 0) if clause.aim else []
    if len(found) != 1 or clause.denied:
        return replace(work, requests=(*work.requests, Op.NO))
    entry = entry.cleared(found[0].start, found[0].stop)
    return replace(
        work.noting(replace(notes.with_entry(entry, place.stage), focus=place)), insists=True
    )


def scratched(work: Work) -> Work:
    place = work.notes.focus
    if place is None or not (entry := work.notes.entry(place)).draft.recent:
        return work
    shape, recent = place.slot.shape, entry.draft.recent
    start = max(min(recent), shape.row_at(recent[-1])[0]) if shape.width else min(recent)
    entry = entry.cleared(start, max(recent) + 1)
    return replace(refreshed(work.noting(work.notes.with_entry(entry, place.stage))), insists=True)


def started_over(work: Work) -> Work:
    notes, place = work.notes, work.notes.focus
    if progress(notes).is_finished or place is None:
        return replace(work, requests=(*work.requests, Request.REPEAT))
    if notes.module and notes.module.stages > 1:
        return replace(refreshed(work.noting(sheets.back_at_stage(notes, 0))), insists=True)
    entry, shape = notes.entry(place), place.slot.shape
    size = shape.size if shape.fields else shape.block_size
    start = max(entry.draft.cursor - 1, 0) // size * size
    notes = notes.with_entry(entry.cleared(start, start + size), place.stage)
    return replace(refreshed(work.noting(notes)), insists=True)
