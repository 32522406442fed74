"""The slots that a run of values may be meant for, each with its cost."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from grammar.api.casing import COUNTS, EDGEWORK, SERIAL
from grammar.api.doubts import checks
from grammar.api.entries import Entry
from grammar.api.slots import Ends, Slot
from grammar.api.steps import Ask, Check
from grammar.dialogue.fill.clauses import Clause
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Aim, Place, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.syntax.prices import price
from grammar.words.marks import Axis, Op, Part


class Target(NamedTuple):
    work: Work
    place: Place
    clause: Clause


def targets(work: Work, clause: Clause) -> Iterator[Target]:
    module, name = work.notes.module, clause.aim.name
    own = module.slots if module else ()
    if name in EDGEWORK:
        yield Target(work, Place(EDGEWORK[name]), clause)
        return
    slots = [slot for slot in own if slot.name == name or not name]
    for slot in slots:
        yield from _in_module(work, slot, clause)
    if not name:
        yield from _in_edgework(work, clause)


def _in_module(work: Work, slot: Slot, clause: Clause) -> Iterator[Target]:
    notes, module, place = work.notes, work.notes.module, Place(slot, work.stage)
    entry, parts = notes.entry(place), clause.aim.parts
    # With nothing before it, "next" names no part.
    is_idle = parts == (Part(Axis.ANY, "next"),) and not (slot.shape.width or entry.values)
    # Before all of a stage's values, "the last one" is that stage.
    is_whole = not entry.values and len(clause.values) >= slot.shape.size
    is_staged = module is not None and module.stages > 1 and module.is_rare
    is_idle = is_idle or (is_whole and is_staged and [p.axis for p in parts] == [Axis.ANY])
    if is_idle or (parts and not (slot.shape.row_nouns or slot.shape.cell_nouns)):
        work = work.paying("a part of a slot that has none", not is_idle)
        clause = replace(clause, aim=clause.aim._replace(parts=()))
    if clause.fills and work.insists and not (clause.aim or clause.cut_off or work.written):
        # Right after a module's name, "all stars" only describes it.
        work = work.paying("all, right after the module's name")
    if module and module.is_a_log:
        yield from _in_a_log(work, place, clause)
        return
    if clause.correcting:
        yield from _corrected(work, place, clause)
        return
    if reread := _reread(work, place, clause):
        yield reread
        work = work.paying("not the cells that were asked for", not slot.shape.is_list)
    is_spent = slot.shape.ends is Ends.ON_A_PAUSE and entry.values and place not in work.written
    has_stages = module is not None and module.stages > work.stage + 1
    wakes_again = module is not None and module.needy and module.slots[0].name == clause.aim.name
    is_closed = notes.sheet is not None and notes.sheet.closed
    begins_anew = module is not None and slot is module.slots[0] and not entry.values
    is_over = (is_closed or wakes_again or begins_anew) and progress(notes).is_finished
    if is_spent and has_stages and _is_said_again(entry, clause):
        # Its stage has had no answer, so the player cannot have reached the next.
        yield Target(work.noting(notes.with_entry(Entry.empty(slot), place.stage)), place, clause)
        return
    if not ((is_spent and has_stages) or is_over):
        yield Target(work.weighed(_cost_of(work, place, clause)), place, clause)
    if entry.is_read and has_stages and (is_spent or place in work.written):
        later = replace(work, stage=work.stage + 1).paying("the next stage in the same breath")
        yield Target(later, Place(slot, later.stage), clause)
    may_open = (slot.unprompted or clause.aim.name) and not work.written
    if module and may_open and (so_far := progress(notes)).may_be_over:
        fresh = refreshed(work.noting(sheets.with_new_copy(notes, module)))
        is_a_scrap = slot.shape.is_list and len(clause.values) == 1 and not clause.aim
        if module.is_rare and len(clause.values) == 1 and not clause.aim:
            # A bomb seldom has a mod twice, and many a mod's value is an everyday word.
            fresh, is_a_scrap = replace(fresh, unsure=True), True
        if is_a_scrap or not (is_over or (module.needy and so_far.is_finished)):
            mends = any(part.index != 0 or part.axis is Axis.CELL for part in clause.aim.parts)
            fresh = fresh.paying("a new copy, unannounced")
            fresh = fresh.paying("the old copy may be meant", mends or not so_far.is_finished)
        yield Target(fresh.weighed(_cost_of(fresh, Place(slot), clause)), Place(slot), clause)


def _in_a_log(work: Work, place: Place, clause: Clause) -> Iterator[Target]:
    """A stage that is named is written in place. No other is ever lost, nor a new copy begun."""
    notes, slot = work.notes, place.slot
    mends = clause.correcting and place in work.written
    named = replace(clause, aim=Aim(slot.name), correcting=mends, denied=())
    is_entry = notes.module is not None and slot is notes.module.slots[0]
    if not is_entry:
        pages = enumerate(notes.sheet.pages if notes.sheet else ())
        held = (at for at, page in pages for s, e in page.entries.items() if s != slot and e.values)
        last = max(held, default=-1)
        yield Target(work, Place(slot, last + 1), named)
    elif place in work.written and not mends:
        if notes.entry(place).values == (clause.values[0].value,):
            yield Target(work, place, replace(named, aim=Aim()))
        later = replace(work, stage=work.stage + 1).paying("a stage out of turn")
        yield Target(replace(later, unsure=True), Place(slot, later.stage), named)
    elif work.is_staged:
        yield Target(work, place, named)
    elif clause.correcting and notes.focus and notes.focus.slot is slot:
        yield Target(work, notes.focus, named)
    elif work.insists and _passes_over_a_check(work, place, clause):
        later = replace(work, stage=work.stage + 1, unsure=True)
        yield Target(later, Place(slot, later.stage), named)
    elif work.insists or not (work.due and is_edgework(work.due.slot)):
        question, is_ready = progress(notes).question, notes.focus is None and not clause.correcting
        is_due = is_ready or not (isinstance(question, Ask) and question.optional)
        is_due = is_due and not progress(notes).is_finished
        # With neither the module's name nor a stage, it may be our own words, or another's value.
        yield Target(
            replace(work, unsure=work.unsure or not (is_due or work.insists)), place, named
        )


def _passes_over_a_check(work: Work, place: Place, clause: Clause) -> bool:
    """Who names the log anew, with another value, has more likely come to its next stage."""
    entry = work.notes.entry(place)
    is_another = entry.values != (clause.values[0].value,) and not clause.correcting
    return is_another and bool(entry.values and checks(entry))


def _is_said_again(entry: Entry, clause: Clause) -> bool:
    old, new = entry.values, (value.value for value in clause.values)
    return [each for each in old if str(each).isalpha()] == [e for e in new if str(e).isalpha()]


def _cost_of(work: Work, place: Place, clause: Clause) -> float:
    if clause.aim.name:
        # While a page of rows is being read, its own parts are the likelier meaning.
        due = work.notes.entry(work.due or place)
        is_mid_page = due.slot.shape.block_rows and (due.draft.gap or 0) % due.slot.shape.block_size
        is_aside = not place.slot.unprompted and place.slot.shape.is_list
        return price("a list named in the middle of a page", bool(is_mid_page and is_aside))
    entry, slots = work.notes.entry(place), work.notes.module.slots if work.notes.module else ()
    last = work.written[-1].slot if work.written else None
    if (
        last
        and not (last.unprompted or place.slot.unprompted)
        and (last, place.slot) in pairwise(slots)
    ):
        return price("the slot after the one just filled")
    if place == work.due:
        return price("the empty slot that is due", not entry.values)
    if place == work.notes.focus and (not entry.is_read or entry.may_go_on):
        return 0.0
    is_open = place.slot.unprompted or place == work.notes.focus
    return price("a slot that is not due" if is_open else "a slot without its keyword")


def _corrected(work: Work, place: Place, clause: Clause) -> Iterator[Target]:
    """It goes to the latest stage in which the slot holds anything."""
    notes, slot = work.notes, place.slot
    begun = [n for n, page in enumerate(notes.sheet.pages) if page.entries] if notes.sheet else []
    latest = place if work.is_staged else Place(slot, min(max(begun, default=0), work.stage))
    if notes.entry(latest).values:
        is_focus = latest == notes.focus or bool(clause.aim) or bool(clause.denied)
        is_focus = is_focus or any(each.counted_by is slot for each in notes.slots)
        mended = work.paying("a correction of an earlier slot", not is_focus)
        is_elsewhere = bool(work.written) and latest not in work.written
        mended = mended.paying("a retraction that spares the values before it", is_elsewhere)
        yield Target(mended, latest, clause)
    if not notes.entry(place).values:
        is_idle = (clause.aim and latest == place) or not begun
        name = "a correction with nothing to correct" if is_idle else "a correction read as new"
        work = work.weighed(_cost_of(work, place, clause)).paying(name)
        yield Target(work, place, replace(clause, correcting=False, denied=()))


def _reread(work: Work, place: Place, clause: Clause) -> Target | None:
    """Values in reply to a question about some cells are those cells, read again."""
    if place != work.due or clause.aim or work.written or place.slot.shape.fields:
        return None
    question, shape = progress(work.notes).question, place.slot.shape
    if isinstance(question, Check):
        start, size = question.start, len(question.values)
        drafts, new = work.notes.entry(place).close_drafts, tuple(v.value for v in clause.values)
        is_unplaced = len({draft.recent[:1] for draft in drafts}) > 1
        is_other = is_unplaced or set(new).isdisjoint(question.values)
        is_held = any(draft.holds((start, new)) for draft in drafts)
        if is_edgework(place.slot) and 2 * len(new) < size:
            return None
        if shape.ends is Ends.ON_A_PAUSE and not place.slot.self_checking and len(new) > 1:
            work = work.noting(
                work.notes.with_entry(work.notes.entry(place).cleared(start, size), place.stage)
            )
        is_past = len(new) > size and drafts[0].length > start + shape.row_size
        if shape.required and len(new) > 1 and (is_other or is_past) and not is_held:
            # A question never blocks, so this record is the player reading on.
            return None
    elif isinstance(question, Ask) and question.start is not None:
        start, size = question.start, shape.row_size
        if shape.is_list and not shape.width and (entry := work.notes.entry(place)).is_read:
            # Or else the values would go into the list's spare room.
            work = work.noting(work.notes.with_entry(entry.cleared(start, size), place.stage))
    else:
        return None
    block, offset = divmod(start, shape.block_size)
    parts = [Part(Axis.BLOCK, block)]
    if size < shape.block_size and shape.width:
        parts.append(Part(Axis.ROW, offset // shape.width))
    if size < shape.row_size:
        parts.append(Part(Axis.CELL, offset % shape.row_size))
    aimed = replace(clause, aim=Aim("", tuple(parts)))
    is_doubted = isinstance(question, Check) or bool(question.preface)
    name = "doubted cells read again" if is_doubted else "the cells that were asked for"
    return Target(work.paying(name), place, aimed)


def _in_edgework(work: Work, clause: Clause) -> Iterator[Target]:
    notes, focus, due, count = work.notes, work.notes.focus, work.due, len(clause.values)
    # A retraction in mid-line is about what the line has said.
    is_a_reply = not (
        clause.aim or (clause.correcting and work.written and due not in work.written)
    )
    if due and is_edgework(due.slot) and not notes.entry(due).is_read and is_a_reply:
        replying = work.paying("a correction taken for edgework that is due", clause.correcting)
        yield Target(replying, due, replace(clause, correcting=False))
    elif due and is_edgework(due.slot) and (reread := _reread(work, due, clause)):
        yield reread
    if focus and is_edgework(focus.slot):
        mends_a_part = clause.correcting and clause.aim.parts and focus.slot is SERIAL
        is_begun = focus.slot not in COUNTS and not notes.entry(focus).is_read
        is_open = clause.correcting or is_begun
        if mends_a_part or (is_open and not clause.aim):
            yield Target(work, focus, clause)
    first = (*(value.value for value in clause.values), *[None] * 6)[: SERIAL.shape.size]
    is_mixed = {int, str} <= set(map(type, first)) and Op.AND not in clause.said[:5]
    if is_mixed and count in (3, 6, 7) and not (clause.aim or SERIAL.misfit(first)):
        work = work.paying("an unnamed serial" if count > 3 else "half of an unnamed serial")
        work = work.noting(replace(notes, casing=edgework.before_a_bare_serial(notes.casing)))
        yield Target(work, Place(SERIAL), replace(clause, aim=Aim("serial")))
