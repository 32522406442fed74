"""Shares out a run of values among the slots that it may be meant for."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from grammar.api.casing import COUNTS, EDGEWORK
from grammar.api.entries import Entry
from grammar.api.fields import written
from grammar.api.steps import Ask, Check
from grammar.dialogue.fill.clauses import Clause
from grammar.dialogue.fill.slots import Target, targets
from grammar.dialogue.fill.spans import spans
from grammar.dialogue.fill.write import Setting, write
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.outcomes import Misplaced, Unfit
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Aim, Notes, Place, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.syntax.prices import price
from grammar.words.marks import Axis, Op, Value
from grammar.words.values import is_a_word, spoken

_WIDTH = 2
_CLOSE = 1.5
_STEPS_FOR_TARGETS = 80
_STEPS_FOR_A_SPLIT = 22


def routed(work: Work, clause: Clause, setting: Setting) -> list[Work]:
    """The best few ways to place the clause's values, in one slot or in several in turn."""
    pending = work.notes.aim if _may_hold(work.notes, clause) else Aim()
    clause = replace(clause, aim=with_pending(pending, clause.aim))
    work = _on_the_copy_meant(work.noting(replace(work.notes, aim=Aim())), clause)
    work = work.paying("a command where a value was due", clause.severed)
    if not clause.values:
        copied = [each for each, _ in _steps(work, clause, setting)]
        return copied or [work.paying("a value fits nowhere")]
    waiting, done, order = [(0.0, 0, work, clause)], list[Work](), itertools.count(1)
    visits = Counter[int]()
    while waiting and not (done and waiting[0][0] > done[0].cost + _CLOSE):
        _, _, each, rest = heappop(waiting)
        if each.cost > setting.search.ceiling:
            break
        visits[left := len(rest.values)] += 1
        if not left:
            done.append(_with_leftovers(work, each, clause))
            done.sort(key=lambda each: round(each.cost, 6))
        for after, more in _steps(each, rest, setting) if left and visits[left] <= _WIDTH else ():
            heappush(waiting, (round(after.cost, 6), next(order), after, more))
    return done[:_WIDTH]


def _may_hold(notes: Notes, clause: Clause) -> bool:
    """Whether the slot that was named before the pause takes any of these values."""
    named = [slot for slot in notes.slots if slot.name == notes.aim.name]
    return not named or any(map(named[0].takes, clause.values))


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
    parts = (part for part in clause.aim.parts if part.axis is not Axis.BLOCK)
    mends = clause.correcting or any(part.index not in (0, "next") for part in parts)
    is_whole = len(clause.values) > 4 or clause.aim.name in EDGEWORK
    earlier = sheets.earlier_copy(work.notes) if mends and not is_whole else None
    return refreshed(work.noting(earlier)) if earlier else work


def _steps(work: Work, clause: Clause, setting: Setting) -> Iterator[tuple[Work, Clause]]:
    """Each way to place some of the first values, with what is then left of the clause."""
    values = clause.values
    effort, length = setting.search.effort, len(clause.said)
    effort.spend(_STEPS_FOR_TARGETS + length + len(work.notes.sheets))
    for target in targets(work, clause):
        entry = _entry(target.work, target.place)
        fitting = len(list(itertools.takewhile(entry.slot.takes, values)))
        can_be_copied = entry.values and entry.slot.shape.size > 1 and not is_edgework(entry.slot)
        if not (fitting if values else can_be_copied):
            continue
        for taken, rest in _splits(entry, target.clause, fitting):
            effort.spend(_STEPS_FOR_A_SPLIT + length // 3)
            if after := _written(target._replace(clause=taken), entry, setting):
                yield after, rest
    if 0 < len(values) <= 2 and not (clause.aim or clause.correcting or work.written):
        yield from ((each, Clause()) for each in _left_over(work, values))
    if values:
        lost = replace(work, homeless=(*work.homeless, values[0].value))
        # A record that is left short is asked about, whereas a lost one shifts all that follow.
        records = (slot for slot in work.notes.slots if slot.shape.required)
        is_a_records = any(values[0].value in slot.choices for slot in records)
        cost = price("a value fits nowhere")
        cost += price("a lost correction or part of a record", clause.correcting or is_a_records)
        yield lost.weighed(cost), replace(clause, said=_after(clause, 1), same=None)


def _left_over(work: Work, values: Sequence[Value]) -> Iterator[Work]:
    """A value after a grid's answer, and none of the answer's, shows that one came too many."""
    notes, so_far = work.notes, progress(work.notes)
    told = " ".join(words for tell in so_far.latest for words in tell.groups).split()
    is_muttered = all(spoken(value.value) in told for value in values)
    if is_muttered or not (so_far.is_finished and notes.sheet) or notes.sheet.closed:
        return
    for slot, entry in notes.sheet.pages[-1].entries.items():
        if slot.echo and slot.shape.width and all(map(slot.takes, values)):
            place, every = Place(slot, work.stage), frozenset(range(slot.shape.size))
            doubted = Entry(slot, tuple(draft._replace(shaky=every) for draft in entry.drafts))
            after = work.noting(notes.with_entry(doubted, place.stage))
            yield _touched(after, place).paying("a value left over from a full grid")


def _splits(entry: Entry, clause: Clause, fitting: int) -> Iterator[tuple[Clause, Clause]]:
    shape, values = entry.slot.shape, clause.values
    if clause.trailing and (lead := len(values) - _trailing_size(entry, clause)) > 0:
        first = Clause(said=_before(clause, lead), correcting=clause.correcting, cut_off=True)
        if lead <= fitting and not entry.slot.join:
            yield first, replace(clause, said=_after(clause, lead), correcting=False)
            return
    room = shape.size if clause.aim.name or clause.correcting else entry.cells.count(None)
    is_elastic = entry.slot.join or shape.is_list or shape.fields or not room
    counts = {fitting, fitting if is_elastic else min(fitting, room)}
    if shape.is_list and not entry.slot.unprompted:
        ands = (at for at, each in enumerate(clause.said) if isinstance(each, Op))
        befores = (replace(clause, said=clause.said[:at]).values for at in ands)
        counts |= {min(len(before), fitting) or fitting for before in befores}
        cells = tuple(value.value for value in values)
        ends = (n for n in range(1, min(fitting, shape.size + 1)) if not values[n].whole)
        counts |= {n for n in ends if entry.slot.misfit(cells[: n + 1])}
    for count in sorted(counts):
        unused = clause.aim if count < len(values) and clause.trailing else Aim()
        rest = Clause(unused, _after(clause, count), cut_off=clause.cut_off)
        yield replace(clause, said=_before(clause, count)), rest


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


def _written(target: Target, entry: Entry, setting: Setting) -> Work | None:
    work, place, clause = target
    slot, count = place.slot, len(clause.values)
    if slot in COUNTS and count == 1 and (added := _added_up(work, place, clause)):
        return added
    answered = work.notes.answered or work.notes.casing
    struck = setting.just_struck or answered.strikes < work.notes.casing.strikes
    setting = setting._replace(same_breath=place in work.written, just_struck=struck)
    if slot.shape.fields and place == work.due and not work.written:
        setting = setting._replace(asked=_asked_about(work, entry, setting.was_prompted))
    result = write(entry, clause, setting)
    if place == work.due or (result is None and entry.is_read):
        setting.search.pay_for_a_run(work.notes)
    if result is None:
        return _overflowing(work, entry, clause)
    after, misfit = result
    if slot.shape.fields:
        return _in_a_form(work, place, clause, after).paying("each nat of a form's misfit", misfit)
    is_restated = slot.shape.size == 1 and place in work.written and not clause.correcting
    if is_restated and after.cells != entry.cells:
        after, misfit = after.doubted(), misfit + price("two values for one cell")
    if not clause.aim.name and any(value.everyday for value in clause.values):
        after, misfit = after.doubted(), misfit + price("an everyday word as an unnamed value")
    if slot.echo and work.notes.module and work.notes.module.is_rare:
        after = _with_shifts_doubted(entry, after)
    notes = work.notes.with_entry(_settled(work, place, after), place.stage)
    if is_edgework(slot):
        notes = replace(notes, casing=edgework.reconciled(notes.casing, slot))
    else:
        notes = sheets.gone_on_to(notes, place)
    # A value or two that leave a row half read are most often part of some other sentence.
    breaks_off = after.is_mid_row and not entry.is_mid_row
    is_scrap = breaks_off and count < 3 and not (clause.aim or slot.shape.required)
    misfit += price("a half-read row is completed", entry.is_mid_row and not after.is_mid_row)
    misfit += price("values after a wrong", clause.disputed)
    misfit += price("a scrap after other values", is_scrap and bool(work.written))
    return _recounted(_touched(work.noting(notes), place).weighed(misfit), place, clause)


def _asked_about(work: Work, entry: Entry, was_prompted: bool) -> range | None:
    question, width, gap = progress(work.notes).question, entry.slot.shape.width, entry.draft.gap
    if isinstance(question, Check):
        return range(question.start, question.stop, width)
    start = question.start if isinstance(question, Ask) else None
    if start is None and was_prompted and gap is not None and gap % width == 0:
        start = gap
    return None if start is None else range(start, start + width, width)


def _in_a_form(work: Work, place: Place, clause: Clause, after: Entry) -> Work:
    """Words that its likeliest draft has no use for are talk, though a rival may hold them."""
    is_same = after.cells == work.notes.entry(place).cells or not written(after.cells)
    if is_same and all(is_a_word(value.value) for value in clause.values):
        return work.noting(work.notes.with_entry(after, place.stage))
    notes = work.notes.with_entry(_settled(work, place, after), place.stage)
    return _touched(work.noting(sheets.gone_on_to(notes, place)), place)


def _with_shifts_doubted(before: Entry, after: Entry) -> Entry:
    """New values may favour another reading of a row that the player has heard said back."""
    pairs = enumerate(zip(before.cells, after.cells, strict=True))
    shifted = {at for at, (old, new) in pairs if old not in (None, new)} - {*after.draft.recent}
    if not shifted:
        return after
    return after.ranked(draft._replace(shaky=draft.shaky | shifted) for draft in after.drafts)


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
    places = work.written if place in work.written else (*work.written, place)
    return replace(work, notes=replace(work.notes, focus=place), written=places)


def _recounted(work: Work, place: Place, clause: Clause) -> Work:
    """A list learns its length, whichever came first. One that is corrected to less is another."""
    for slot in (slot for slot in work.notes.slots if slot.counted_by is place.slot):
        entry = _entry(work, listed := Place(slot, place.stage))
        is_over = len(entry.values) > (entry.count or 0)
        if is_over and clause.correcting and listed not in work.written:
            entry, is_over = entry.cleared(0, slot.shape.size), False
        work = work.noting(work.notes.with_entry(entry, place.stage))
        work = work.paying("a count below the list's length", is_over)
    return work


def _added_up(work: Work, place: Place, clause: Clause) -> Work | None:
    """ "And a battery" after a count of them may be one more, or the total over again."""
    known, count = work.notes.entry(place).values, int(clause.values[0].value)
    follows = clause.after_and and bool(known) and not clause.correcting and count > 0
    if not (clause.adding or (follows and (place == work.notes.focus or count < int(known[0])))):
        return None
    sure = clause.adding or place in work.written
    casing = edgework.added_to(work.notes.casing, place.slot, count, sure)
    return _touched(work.noting(replace(work.notes, casing=casing)), place)


def _overflowing(work: Work, entry: Entry, clause: Clause) -> Work | None:
    count, is_bare = len(clause.values), not (clause.aim or clause.correcting)
    is_spare = entry.is_read and is_bare and progress(work.notes).is_finished
    if entry.slot.shape.size == 1 or count < 2 or is_spare:
        return None
    reason = Unfit.NO_SUCH_PLACE if clause.correcting or clause.denied else Unfit.TOO_MANY_VALUES
    cost = price("values overflow their slot") + price("each value that overflows", count)
    return work.refusing(reason, cost)


def _with_leftovers(before: Work, work: Work, clause: Clause) -> Work:
    """A value that cannot be, among others that can, spoils the run."""
    lost, place = work.homeless[len(before.homeless) :], work.notes.focus
    if not lost or len(lost) == len(clause.values) or place is None:
        return work
    entry = work.notes.entry(place)
    # As in "two more, so three".
    lost = tuple(cell for cell in lost if place.slot not in COUNTS or entry.values != (cell,))
    counter = place.slot.counted_by or place.slot
    kinds = {type(choice) for choice in (*place.slot.choices, *counter.choices)}
    alike = [cell for cell in lost if type(cell) in kinds]
    if not alike:
        return work
    strange = [cell for cell in alike if cell not in (*place.slot.choices, *counter.choices)]
    if strange and (place.slot.shape.is_list or entry.is_mid_row):
        return work.refusing(Misplaced(strange[0]), price("an impossible value in a run"))
    return replace(work, unsure=True).paying("a value left over from a run")
