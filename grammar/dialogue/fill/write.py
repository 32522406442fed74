"""Writes a clause into an entry, in each of the ways that it may be meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from grammar.api.entries import Draft, Entry
from grammar.api.slots import Cells, Slot, filled
from grammar.dialogue.fill.align import Start, paying, value_starts
from grammar.dialogue.fill.clauses import Clause, Said
from grammar.dialogue.fill.forms import form_drafts
from grammar.dialogue.fill.records import begins_a_record, record_starts
from grammar.dialogue.fill.search import Setting
from grammar.syntax.prices import price
from grammar.words.marks import Axis, Cell, Op, Value

__all__ = ["Setting", "write"]

_MOST_DRAFTS = 128
_STEPS_FOR_A_START = 10
_STEPS_FOR_A_VALUE = 1.5


def write(entry: Entry, clause: Clause, setting: Setting) -> tuple[Entry, float] | None:
    """With how badly the values fit. None if they do not."""
    search, key = setting.search, (entry, clause, setting[1:])
    search.effort.spend(len(entry.drafts))
    if key not in search.writes:
        search.writes[key] = _written(entry, clause, setting)
    return search.writes[key]


def _written(entry: Entry, clause: Clause, setting: Setting) -> tuple[Entry, float] | None:
    drafts = (form_drafts if entry.slot.shape.fields else _drafts)(entry, clause, setting)
    if not drafts:
        return None
    after = entry.ranked(drafts)
    stays_closed = entry.closed and clause.correcting and after.draft.length == entry.draft.length
    return replace(after, closed=stays_closed), max(min(draft.cost for draft in drafts), 0.0)


def _drafts(entry: Entry, clause: Clause, setting: Setting) -> list[Draft]:
    # The more a player stops anywhere, the less a pause says about where rows and numbers end.
    weight = 1 / (1 + entry.pauses) ** 2
    starts = record_starts if entry.slot.shape.required else value_starts
    # A correction is tried over each tail of what was just said.
    tails = sum(len(draft.recent) ** 2 // 8 for draft in entry.drafts) if clause.correcting else 0
    setting.search.effort.spend(_STEPS_FOR_A_START * len(entry.drafts) + tails)
    return [
        _finished(entry, draft, after, clause, weight)
        for draft in entry.drafts
        for start in starts(entry, draft, clause, setting)
        for after in _filled(entry, _begun(start, setting), clause, setting, weight)
    ]


def _begun(start: Start, setting: Setting) -> Start:
    if setting.same_breath or start.said == ():
        return start
    return start._replace(draft=start.draft._replace(recent=()))


def _filled(
    entry: Entry, start: Start, clause: Clause, setting: Setting, weight: float
) -> list[Draft]:
    slot, said = entry.slot, clause.said if start.said is None else start.said
    effort = setting.search.effort
    effort.spend(_STEPS_FOR_A_START + len(said) + slot.shape.size // 4)
    if slot.shape.required:
        effort.spend(3 * _STEPS_FOR_A_VALUE * len(said) + len(said) ** 2 // 16)
        return list(_records(slot, start, said, clause))
    drafts, pause = [start.draft], price("a pause inside a number", weight)
    if slot.pause is not None and _is_grouped(said):
        said = tuple(Value(slot.pause) if each is Op.BREAK else each for each in said)
    for at, each in enumerate(said):
        if not drafts:
            break
        effort.spend(_STEPS_FOR_A_VALUE * len(drafts))
        if isinstance(each, Op):
            is_inner = each is Op.BREAK and not slot.join and at < len(said) - 1
            drafts = [_parted(slot, draft, is_inner) for draft in drafts]
            continue
        drafts = [d for draft in drafts for d in _added(entry, draft, each, start, pause, setting)]
        drafts, pause = sorted(drafts, key=lambda draft: draft.cost)[:_MOST_DRAFTS], 0.0
    return drafts


def _is_grouped(said: Sequence[Said]) -> bool:
    """Whether its breaks are as good as pauses. One "and then" may well lie inside a group."""
    has_runs = any(Op.BREAK not in pair for pair in pairwise(said))
    return has_runs and (said.count(Op.BREAK) > 1 or Op.AND not in said)


def _parted(slot: Slot, draft: Draft, is_inner: bool) -> Draft:
    mid_row = bool(slot.shape.width) and (draft.gap or 0) % slot.shape.width > 0
    return paying("a comma inside a row", draft._replace(joinable=None), is_inner and mid_row)


def _put(draft: Draft, index: int, cell: Cell, cost: float = 0.0, may_join: bool = False) -> Draft:
    cells, recent = draft.cells, draft.recent
    if index in recent:
        recent = tuple([at for at in recent if at != index])
    return Draft(
        draft.cost + cost,
        (*cells[:index], cell, *cells[index + 1 :]),
        draft.shaky and draft.shaky - {index},
        cursor=index + 1,
        joinable=index if may_join else None,
        recent=(*recent, index),
        pauses=draft.pauses,
    )


def _next_cell(entry: Entry, draft: Draft, start: Start) -> tuple[int | None, float]:
    shape, span, cost = entry.slot.shape, start.span, 0.0
    for index in span.cells if span else ():
        if draft.cells[index] is None:
            return index, 0.0
    goes_round = span and not shape.width and (draft.gap or 0) < span.start
    is_past = span and shape.width and len(span.cells) < shape.block_size
    if span and (is_past or goes_round) and draft.cursor == span.stop:
        cost += price("values run past the named part")
    if entry.count and shape.is_list and draft.gap is not None and draft.gap >= entry.count:
        cost += price("a value beyond the list's count")
    return draft.gap, cost


def _added(
    entry: Entry, draft: Draft, value: Value, start: Start, pause: float, setting: Setting
) -> Iterator[Draft]:
    slot = entry.slot
    may_join = slot.join is not None and not value.whole
    index, cost = _next_cell(entry, draft, start)
    is_first_of_a_part = start.span is not None and index == start.span.start
    may_repeat = slot.distinct and draft.recent and not is_first_of_a_part
    last = filled([draft.cells[at] for at in draft.recent[-1:] if slot.is_described])
    is_retold = slot.meaning(value.value) in map(slot.meaning, last)
    if is_retold or (may_repeat and _has_come_round(slot, draft, value, index)):
        yield paying("a value has come round again", draft)
    elif index is not None:
        yield _put(draft, index, value.value, cost, may_join)
        for other in filter(slot.choices.__contains__, value.alike) if setting.spoken else ():
            yield _put(draft, index, other, cost + price("a value that sounds alike"))
    if slot.join and may_join and draft.joinable is not None:
        first = draft.cells[draft.joinable]
        if first is not None and (joined := slot.join(first, value.value)):
            yield _put(draft, draft.joinable, joined[0], joined[1] + pause)


def _has_come_round(slot: Slot, draft: Draft, value: Value, index: int | None) -> bool:
    start, stop = slot.shape.row_at(draft.recent[-1] if index is None else index)
    just_filled = index is not None and index == start == draft.recent[-1] + 1
    if just_filled and len(draft.recent) <= slot.shape.width:
        return value.value == draft.cells[start - slot.shape.width]
    return value.value in draft.cells[start:stop]


def _records(slot: Slot, start: Start, said: Sequence[Said], clause: Clause) -> Iterator[Draft]:
    """A value goes to the present row, unless its cell there is taken."""
    width, draft = slot.shape.width, start.draft
    row = draft.cursor - draft.cursor % width
    stale = set(range(row, row + width)) if start.overwrites else set()
    mends_a_part = clause.correcting and not begins_a_record(said)
    for at, each in enumerate(said):
        cells = draft.cells[row : row + width]
        if isinstance(each, Op):
            is_whole = None not in cells[: slot.shape.required]
            parts = each is Op.BREAK or (bool(stale) and at > 0)
            begins = parts and is_whole and begins_a_record(said[at + 1 :])
            row, stale = (row + width, set()) if begins else (row, stale)
            continue
        column = _column(each, cells, row, stale)
        taken = row < slot.shape.size and cells[column] is not None and row + column not in stale
        is_named = start.span is not None and start.span[:2] == (row, row + width)
        is_named = (is_named and slot.shape.required < width) or mends_a_part
        if taken and _restates(slot, cells, each, said[at:], is_named):
            is_needless = row + column in draft.recent and not (is_named or clause.correcting)
            taken, draft = False, paying("a record's value said again", draft, is_needless)
        if taken:
            draft = _borrowing_a_key(slot, draft, row)
            short = None in draft.cells[row : row + slot.shape.required]
            draft = paying("a record is left short", draft, short)
            row, stale = row + width, set()
        if row >= slot.shape.size:
            return
        stale.discard(row + column)
        draft = _put(draft, row + column, each.value)._replace(cursor=row)
    draft = _borrowing_a_key(slot, draft, row)
    yield draft._replace(cursor=row + width) if start.again else draft


def _borrowing_a_key(slot: Slot, draft: Draft, row: int) -> Draft:
    """In "red to A and B" the second record most likely shares the first one's key."""
    before = row - slot.shape.width
    lacks_a_key = row + 1 in draft.recent and draft.cells[row] is None
    if not (lacks_a_key and before in draft.recent and slot.shape.required > 1):
        return draft
    draft = _put(draft, row, filled(draft.cells[before:])[0], price("a record borrows its key"))
    return draft._replace(cursor=row, shaky=draft.shaky | {row})


def _restates(slot: Slot, cells: Cells, first: Value, said: Sequence[Said], is_named: bool) -> bool:
    """Whether the first value, for a cell that is taken, is still about the same record."""
    is_short = None in cells[: slot.shape.required]
    if (is_short or is_named) and first.column is not None and first.value in cells:
        return True
    if is_short or (first.column or 0) < slot.shape.required:
        return False
    keys = (each.value for each in said if isinstance(each, Value) and each.column == 0)
    return not begins_a_record(said) or (is_named and next(keys, None) == cells[0])


def _column(value: Value, cells: Sequence[object], row: int, stale: set[int]) -> int:
    if value.column is not None:
        return value.column
    free = (at for at, cell in enumerate(cells) if cell is None or row + at in stale)
    return next(free, 0)


def _finished(entry: Entry, before: Draft, draft: Draft, clause: Clause, weight: float) -> Draft:
    slot, shape = entry.slot, entry.slot.shape
    if slot.pause is not None and not clause.cut_off and draft.gap is not None:
        draft = draft.written(draft.gap, (slot.pause,))
    misfit = slot.misfit(draft.cells) - slot.misfit(before.cells)
    cost = draft.cost + price("each nat of the module's own misfit", misfit)
    if _is_out_of_step(slot, draft, clause):
        first = shape.row_at(draft.recent[0])[0]
        shaky = draft.shaky.union(range(first, draft.recent[-1] + 1))
        draft, cost = draft._replace(shaky=shaky), cost + price("a row lies across two")
    names_a_cell = len(clause.values) == 1 and any(p.axis is Axis.CELL for p in clause.aim.parts)
    if clause.cut_off or names_a_cell or not entry.ends_mid_row(draft):
        return draft._replace(cost=cost)
    if shape.is_list and not shape.required:
        return draft._replace(cost=cost + price("a list is still short"))
    cost += price("a pause inside a row", weight)
    return draft._replace(cost=cost, pauses=draft.pauses + 1)


def _is_out_of_step(slot: Slot, draft: Draft, clause: Clause) -> bool:
    """A row's worth of values that lies across two rows shows a word lost or added before."""
    width = slot.shape.width
    is_a_row = len(clause.values) == len(draft.recent) == width and not clause.aim
    is_checked = slot.self_checking or slot.shape.is_list
    return is_a_row and not is_checked and width > 0 and draft.recent[0] % width > 0
