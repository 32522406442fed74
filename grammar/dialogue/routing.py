"""Finds the slot for each run of values."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from grammar.api.casing import COUNTS, EDGEWORK, SERIAL
from grammar.api.entries import Entry
from grammar.api.slots import Ends, Slot
from grammar.api.steps import Ask, Check
from grammar.dialogue import edgework, sheets
from grammar.dialogue.clauses import Clause
from grammar.dialogue.progress import progress
from grammar.dialogue.spans import spans
from grammar.dialogue.state import Aim, Place, is_edgework
from grammar.dialogue.work import Work
from grammar.dialogue.writing import Setting, is_mid_row, write
from grammar.words.marks import Axis, Op, Part, Value
from grammar.words.values import spoken

VALUE_EVIDENCE = 1.5
_HOMELESS = 3.5
_OVERFLOW = 5.0
_NEW_COPY = 3.5
_NEXT_STAGE = 2.0
_NOT_THE_REPLY = 2.0
_WIDTH = 2
_CLOSE = 1.5


class _Target(NamedTuple):
    work: Work
    place: Place
    clause: Clause


def routed(work: Work, clause: Clause, setting: Setting) -> list[Work]:
    """The best few ways to place the clause's values, in one slot or in several in turn."""
    clause = replace(clause, aim=with_pending(work.notes.aim, clause.aim))
    work = _on_the_copy_meant(work.noting(replace(work.notes, aim=Aim())), clause)
    if not clause.values:
        return [each for each, _ in _steps(work, clause, setting)] or [work.weighed(_HOMELESS)]
    waiting, done, order = [(0.0, 0, work, clause)], list[Work](), count(1)
    visits = Counter[int]()
    while waiting and not (done and waiting[0][0] > done[0].cost + _CLOSE):
        _, _, each, rest = heappop(waiting)
        visits[left := len(rest.values)] += 1
        if not left:
            done.append(_with_leftovers(work, each, clause))
            done.sort(key=lambda each: each.cost)
        for after, more in _steps(each, rest, setting) if left and visits[left] <= _WIDTH else ():
            heappush(waiting, (after.cost, next(order), after, more))
    return done[:_WIDTH]


def with_pending(pending: Aim, aim: Aim) -> Aim:
    """A page that was named before a pause still holds for a row that is named after it."""
    if not aim:
        return pending
    axes = {part.axis for part in aim.parts}
    wider = [p for p in pending.parts if p.axis is Axis.BLOCK or axes == {Axis.CELL}]
    kept = tuple(part for part in wider if part.axis not in axes and not aim.name)
    return aim._replace(parts=(*kept, *aim.parts))


def _on_the_copy_meant(work: Work, clause: Clause) -> Work:
    """A correction right after a finished module's name is for that module, and no new copy."""
    later_part = any(
        p.axis is not Axis.BLOCK and p.index not in (0, "next") for p in clause.aim.parts
    )
    is_whole = len(clause.values) > 4 or clause.aim.name in EDGEWORK
    if (
        (clause.correcting or later_part)
        and not is_whole
        and (earlier := sheets.earlier_copy(work.notes))
    ):
        return refreshed(work.noting(earlier))
    return work


def refreshed(work: Work) -> Work:
    """With what is due worked out anew."""
    so_far, sheet = progress(work.notes), work.notes.sheet
    begun = [n for n, page in enumerate(sheet.pages) if page.entries] if sheet else []
    return replace(work, due=so_far.due, stage=max([so_far.stage, *begun]))


def _steps(work: Work, clause: Clause, setting: Setting) -> Iterator[tuple[Work, Clause]]:
    """Each way to place some of the first values, with what is then left of the clause."""
    values = clause.values
    for target in _targets(work, clause):
        entry = _entry(target.work, target.place)
        fitting = len(list(takewhile(entry.slot.takes, values)))
        if values and not fitting:
            continue
        for taken, rest in _splits(entry, target.clause, fitting):
            if after := _written(target._replace(clause=taken), entry, setting):
                yield after, rest
    if values:
        lost = replace(work, homeless=(*work.homeless, values[0].value))
        yield lost.weighed(_HOMELESS * (1 + clause.correcting)), replace(clause, said=_after(clause, 1), same=None)


def _splits(entry: Entry, clause: Clause, fitting: int) -> Iterator[tuple[Clause, Clause]]:
    shape, values = entry.slot.shape, clause.values
    if clause.trailing and (lead := len(values) - _trailing_size(entry, clause)) > 0:
        first = Clause(said=_before(clause, lead), correcting=clause.correcting, cut_off=True)
        if lead <= fitting and not entry.slot.join:
            yield first, replace(clause, said=_after(clause, lead), correcting=False)
            return
    room = shape.size if clause.aim.name or clause.correcting else entry.cells.count(None)
    counts = (
        {fitting} if entry.slot.join or shape.is_list else {fitting, min(fitting, room or fitting)}
    )
    if shape.is_list and not entry.slot.unprompted:
        ands = (at for at, each in enumerate(clause.said) if isinstance(each, Op))
        counts |= {
            min(len(replace(clause, said=clause.said[:at]).values), fitting) or fitting
            for at in ands
        }
    for count in sorted(counts):
        unused = clause.aim if count < len(values) and clause.trailing else Aim()
        yield (
            replace(clause, said=_before(clause, count)),
            Clause(unused, _after(clause, count), cut_off=clause.cut_off),
        )


def _trailing_size(entry: Entry, clause: Clause) -> int:
    shape = entry.slot.shape
    named = spans(entry, entry.draft, clause.aim, clause.correcting, 0) if clause.aim.parts else []
    return shape.row_size if shape.width or not named else len(named[0].cells)


def _cut(clause: Clause, count: int) -> int:
    places = [at for at, each in enumerate(clause.said) if isinstance(each, Value)]
    return places[count] if count < len(places) else len(clause.said)


def _before(clause: Clause, count: int) -> tuple[Value | Op, ...]:
    return clause.said[: _cut(clause, count)]


def _after(clause: Clause, count: int) -> tuple[Value | Op, ...]:
    return clause.said[_cut(clause, count) :]


def _entry(work: Work, place: Place) -> Entry:
    entry = work.notes.entry(place)
    if counter := place.slot.counted_by:
        counts = work.notes.entry(Place(counter, place.stage)).values
        return replace(entry, count=int(counts[0]) if counts else None)
    return entry


def _targets(work: Work, clause: Clause) -> Iterator[_Target]:
    module, name = work.notes.module, clause.aim.name
    own = module.slots if module else ()
    if name in EDGEWORK:
        yield _Target(work, Place(EDGEWORK[name]), clause)
        return
    slots = [slot for slot in own if slot.name == name or not name]
    for slot in slots:
        yield from _in_module(work, slot, clause)
    if not name:
        yield from _in_edgework(work, clause)


def _in_module(work: Work, slot: Slot, clause: Clause) -> Iterator[_Target]:
    notes, module = work.notes, work.notes.module
    place = Place(slot, work.stage)
    if clause.aim.parts and not (slot.shape.row_nouns or slot.shape.cell_nouns):
        work, clause = work.weighed(1.5), replace(clause, aim=clause.aim._replace(parts=()))
    if clause.fills and work.insists and not clause.aim:
        # Right after a module's name, "all stars" only describes it.
        work = work.weighed(6.0)
    if clause.correcting:
        yield from _corrected(work, place, clause)
        return
    entry = notes.entry(place)
    if reread := _reread(work, place, clause):
        yield reread
        work = work.weighed(_NOT_THE_REPLY * (not slot.shape.is_list))
    is_spent = slot.shape.ends is Ends.ON_A_PAUSE and entry.values and place not in work.written
    has_stages = module is not None and module.stages > work.stage + 1
    is_over = notes.sheet is not None and notes.sheet.closed and progress(notes).is_finished
    if not ((is_spent and has_stages) or is_over):
        yield _Target(work.weighed(_cost_of(work, place, clause)), place, clause)
    if entry.is_read and has_stages and (is_spent or place in work.written):
        later = replace(work, stage=work.stage + 1).weighed(_NEXT_STAGE)
        yield _Target(later, Place(slot, later.stage), clause)
    if (
        module
        and (slot.unprompted or clause.aim.name)
        and not work.written
        and progress(notes).may_be_over
    ):
        fresh = refreshed(work.noting(sheets.with_new_copy(notes, module)))
        mends = any(part.index != 0 or part.axis is Axis.CELL for part in clause.aim.parts)
        cost = 0.0 if is_over else _NEW_COPY + 3.0 * (mends or not progress(notes).is_finished)
        yield _Target(
            fresh.weighed(cost + _cost_of(fresh, Place(slot), clause)), Place(slot), clause
        )


def _cost_of(work: Work, place: Place, clause: Clause) -> float:
    if clause.aim.name:
        return 3.0 * (
            not place.slot.unprompted and place.slot.shape.is_list and _is_mid_block(work)
        )
    entry, slots = work.notes.entry(place), work.notes.module.slots if work.notes.module else ()
    last = work.written[-1].slot if work.written else None
    if last and not last.unprompted and (last, place.slot) in pairwise(slots):
        return -1.0
    if place == work.due:
        return -0.5 if not entry.values else 0.0
    if place == work.notes.focus and (not entry.is_read or entry.may_go_on):
        return 0.0
    return 1.0 if place.slot.unprompted else 5.0


def _is_mid_block(work: Work) -> bool:
    """Whether a page of rows is being read, so that its own parts are the likelier meaning."""
    entry = work.notes.entry(work.due) if work.due else None
    return (
        entry is not None
        and bool(entry.slot.shape.block_rows)
        and (entry.draft.gap or 0) % entry.slot.shape.block_size > 0
    )


def _corrected(work: Work, place: Place, clause: Clause) -> Iterator[_Target]:
    """It goes to the latest stage in which the slot holds anything."""
    notes, slot = work.notes, place.slot
    begun = [n for n, page in enumerate(notes.sheet.pages) if page.entries] if notes.sheet else []
    latest = Place(slot, min(max(begun, default=0), work.stage))
    if notes.entry(latest).values:
        is_focus = latest == notes.focus or bool(clause.aim) or bool(clause.denied)
        yield _Target(work.weighed(0.0 if is_focus else 2.0), latest, clause)
    if not notes.entry(place).values:
        plain = replace(clause, correcting=False, denied=())
        cost = _cost_of(work, place, clause) + (
            0.5 if (clause.aim and latest == place) or not begun else 3.0
        )
        yield _Target(work.weighed(cost), place, plain)


def _reread(work: Work, place: Place, clause: Clause) -> _Target | None:
    """Values in reply to a question about some cells are those cells, read again."""
    if place != work.due or clause.aim or work.written:
        return None
    question, shape = progress(work.notes).question, place.slot.shape
    if isinstance(question, Check):
        start, size = question.start, len(question.values)
    elif isinstance(question, Ask) and question.start is not None:
        start, size = question.start, shape.row_size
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
    return _Target(work.weighed(-2.5 if is_doubted else -0.5), place, aimed)


def _in_edgework(work: Work, clause: Clause) -> Iterator[_Target]:
    focus, due = work.notes.focus, work.due
    if due and is_edgework(due.slot) and not work.notes.entry(due).is_read and not clause.aim:
        yield _Target(work.weighed(3.0 * clause.correcting), due, replace(clause, correcting=False))
    elif due and is_edgework(due.slot) and (reread := _reread(work, due, clause)):
        yield reread
    if focus and is_edgework(focus.slot):
        is_part = bool(clause.aim.parts) and focus.slot is SERIAL
        if (clause.correcting and (is_part or not clause.aim)) or (not work.notes.entry(focus).is_read and not clause.aim):
            yield _Target(work, focus, clause)
    first = (*(value.value for value in clause.values), *[None] * 6)[: SERIAL.shape.size]
    if (
        {int, str} <= set(map(type, first))
        and len(clause.values) in (3, 6, 7)
        and Op.AND not in clause.said[:5]
        and not (clause.aim or SERIAL.misfit(first))
    ):
        cost = 1.5 if len(clause.values) >= SERIAL.shape.size else 4.0
        work = work.noting(replace(work.notes, casing=edgework.before_a_bare_serial(work.notes.casing)))
        yield _Target(work.weighed(cost), Place(SERIAL), replace(clause, aim=Aim("serial")))


def _written(target: _Target, entry: Entry, setting: Setting) -> Work | None:
    work, place, clause = target
    slot, count = place.slot, len(clause.values)
    if slot in COUNTS and count == 1 and (added := _added_up(work, place, clause)):
        return added
    result = write(entry, clause, setting._replace(same_breath=place in work.written))
    if result is None:
        return _overflowing(work, entry, clause)
    after, misfit = result
    is_restated = slot.shape.size == 1 and place in work.written and not clause.correcting
    if is_restated and after.cells != entry.cells:
        after, misfit = after.doubted(), misfit + 2.0
    if not clause.aim.name and any(value.everyday for value in clause.values):
        after, misfit = after.doubted(), misfit + 1.0
    notes = work.notes.with_entry(_settled(work, place, after), place.stage)
    if is_edgework(slot):
        notes = replace(notes, casing=edgework.reconciled(notes.casing, slot))
    elif notes.sheet:
        notes = (
            notes.with_sheet(replace(notes.sheet, closed=False)) if notes.sheet.closed else notes
        )
    # A value or two that leave a row half read are most often part of some other sentence.
    is_scrap = (
        count < 3
        and not clause.aim
        and not slot.shape.required
        and is_mid_row(after)
        and not is_mid_row(entry)
    )
    evidence = (
        VALUE_EVIDENCE * (count + bool(clause.aim) + 3 * bool(clause.same or clause.fills))
        - 1.4 * is_scrap
        + VALUE_EVIDENCE * (place == work.due and bool(clause.aim))
    )
    completes = is_mid_row(entry) and not is_mid_row(after)
    cost = (
        misfit - 1.0 * completes + 3.0 * clause.disputed + 1.5 * (is_scrap and bool(work.written))
    )
    return _recounted(_touched(work.noting(notes), place).weighed(cost, evidence), place)


def _settled(work: Work, place: Place, entry: Entry) -> Entry:
    """Cells in question that are read again just as we hold them are thereby confirmed."""
    question = progress(work.notes).question if place == work.due else None
    if not isinstance(question, Check) or question.start not in entry.draft.recent:
        return entry
    claim = (question.start, question.values)
    if entry.draft.holds(claim):
        return entry.confirming(claim)
    return replace(entry, refused=entry.refused | {claim})


def _touched(work: Work, place: Place) -> Work:
    written = work.written if place in work.written else (*work.written, place)
    return replace(work, notes=replace(work.notes, focus=place), written=written)


def _recounted(work: Work, place: Place) -> Work:
    """A list learns its length, whichever of the two came first."""
    for slot in work.notes.module.slots if work.notes.module else ():
        if slot.counted_by is place.slot:
            entry = _entry(work, Place(slot, place.stage))
            wrong = bool(entry.values) and len(entry.values) > (entry.count or 0)
            work = work.noting(work.notes.with_entry(entry, place.stage)).weighed(4.0 * wrong)
    return work


def _added_up(work: Work, place: Place, clause: Clause) -> Work | None:
    """ "And a battery" after a count of them may be one more, or the total over again."""
    known, count = work.notes.entry(place).values, int(clause.values[0].value)
    follows = clause.after_and and bool(known) and not clause.correcting and count > 0
    if not (clause.adding or (follows and (place == work.notes.focus or count < int(known[0])))):
        return None
    sure = clause.adding or place in work.written
    casing = edgework.added_to(work.notes.casing, place.slot, count, sure)
    return _touched(work.noting(replace(work.notes, casing=casing)), place).weighed(0, 3.0)


def _overflowing(work: Work, entry: Entry, clause: Clause) -> Work | None:
    shape, count = entry.slot.shape, len(clause.values)
    if (
        shape.size == 1
        or count < 2
        or (
            entry.is_read
            and progress(work.notes).is_finished
            and not clause.aim
            and not clause.correcting
        )
    ):
        return None
    reason = "I cannot place that." if clause.correcting or clause.denied else "Too many values."
    return work.refusing(reason, _OVERFLOW + count).weighed(evidence=VALUE_EVIDENCE * count)


def _with_leftovers(before: Work, work: Work, clause: Clause) -> Work:
    """A value that cannot be, among others that can, spoils the run."""
    lost, place = work.homeless[len(before.homeless) :], work.notes.focus
    if not lost or len(lost) == len(clause.values) or place is None:
        return work
    entry = work.notes.entry(place)
    kinds = {type(choice) for choice in place.slot.choices}
    alike = [cell for cell in lost if type(cell) in kinds]
    if not alike:
        return work
    strange = [cell for cell in alike if cell not in place.slot.choices]
    if strange and (place.slot.shape.is_list or is_mid_row(entry)):
        return work.refusing(f"{spoken(strange[0]).capitalize()} cannot be there.", 1.0)
    return replace(work, unsure=True).weighed(1.0)
