"""What a field holds: every way to read what the player said, ranked by cost.

Runner-up words from the recogniser and the ways to split numbers all become drafts. Costs are in
nats, so a draft that costs 3 more is about 20 times less likely.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import eq, ne
from typing import NamedTuple

from grammar.fields import Cells, Field, filled
from grammar.meanings import Cell, Comma, Into, Value

_MOST_DRAFTS = 64
_WIDEST_COST = 16.0
_PAUSE_IN_A_ROW = 3.5
_PAUSE_IN_A_NUMBER = 2.5
_UNUSUAL = 4.0
_OVERWRITE = 2.0
_STRAY = 4.0
_DISPUTED = 0.5

Claim = tuple[int, tuple[Cell, ...]]
"""Values that start at a cell."""


class Draft(NamedTuple):
    cost: float
    cells: Cells
    shaky: frozenset[int] = frozenset()
    cursor: int = 0
    stop: int = 0
    """The end of the span that the cursor is filling."""
    joinable: int | None = None
    """The cell that the next word may still be part of."""
    aligned: int = 0
    """Where the player last paused at the start of a row."""
    pauses: int = 0
    """How often the player paused in the middle of one."""

    @property
    def gap(self) -> int | None:
        """The cell that the next value goes to."""
        if self.cursor < self.stop and self.cells[self.cursor] is None:
            return self.cursor
        return self.cells.index(None) if None in self.cells else None

    def written(self, start: int, values: Sequence[Cell | None]) -> "Draft":
        stop = start + len(values)
        cells = (*self.cells[:start], *values, *self.cells[stop:])
        shaky = self.shaky and self.shaky.difference(range(start, stop))
        return self._replace(cells=cells, shaky=shaky, joinable=None)


class Take(NamedTuple):
    """One reading of one clause."""

    into: Into
    values: tuple[Value | Comma, ...]
    cost: float = 0.0
    far_fetched: bool = False
    """If it wins all the same, by fitting the count, it may have made up a word that was lost."""

    @property
    def said(self) -> list[Cell]:
        return [value.value for value in self.values if isinstance(value, Value)]


@dataclass(frozen=True)
class Entry:
    drafts: tuple[Draft, ...]
    aim: Into | None = None
    """Cells that were named, whose values are yet to come."""
    confirmed: frozenset[Claim] = frozenset()
    refused: frozenset[Claim] = frozenset()
    listed: tuple[str | None, ...] | None = None
    """The items, if the count came from a list."""
    closed: bool = False

    @property
    def best(self) -> Draft:
        return self.drafts[0]

    @property
    def pauses(self) -> int:
        """The pauses in mid-row that no reading explains away."""
        return min(draft.pauses for draft in self.drafts)


def empty(field: Field) -> Entry:
    return Entry((Draft(0.0, (None,) * field.size),))


def holding(field: Field, values: Sequence[Cell], sure: bool = True) -> Entry:
    return Entry((Draft(0.0, tuple(values), frozenset(() if sure else range(field.size))),))


def filled_by(field: Field, entry: Entry, takes: Sequence[Take], sure: bool) -> Entry | None:
    """The entry after one clause, given its readings. None if the values do not fit."""
    if not takes[0].values:
        return replace(entry, aim=takes[0].into)
    # The more a player stops anywhere, the less a pause says about where rows and numbers end.
    weight = 1 / (1 + entry.pauses) ** 2
    drafts = [
        after
        for take in takes
        for draft in entry.drafts
        for start in _starts(field, draft, take, entry.aim)
        for after in _fill(field, start, take, sure, weight)
    ]
    if drafts and len(takes[0].said) == 1:
        drafts += _stray(field, entry, takes[0])
    return replace(entry, drafts=_prune(drafts), aim=None, listed=None) if drafts else None


def _stray(field: Field, entry: Entry, take: Take) -> list[Draft]:
    """One word alone between whole rows may be an exclamation. The count will tell."""
    between_rows = field.size > 1 and (entry.best.gap or 0) % field.row_size == 0
    if not between_rows or entry.pauses or entry.aim or take.into.start is not None:
        return []
    # It may also be the true end of the row before, which is therefore in doubt.
    stop = entry.best.gap or 0
    before = frozenset(range(max(stop - field.row_size, 0), stop))
    return [
        draft._replace(cost=draft.cost + _STRAY, pauses=1, shaky=draft.shaky | before)
        for draft in entry.drafts
    ]


def disputed(field: Field, entry: Entry) -> Entry:
    """The last row is in doubt. If more are to come, the next may well be it over again."""
    drafts = []
    for draft in entry.drafts:
        start, stop = field.row_at(max(draft.cursor - 1, 0))
        drafts.append(draft._replace(shaky=draft.shaky.union(range(start, stop))))
        if draft.gap is not None:
            drafts.append(_emptied(draft, start, stop, -_DISPUTED))
    return replace(entry, drafts=_prune(drafts))


def confirm(entry: Entry, claim: Claim) -> Entry:
    start, values = claim
    agreeing = [draft for draft in entry.drafts if holds(draft, claim)] or entry.drafts
    drafts = _prune(draft.written(start, values) for draft in agreeing)
    return replace(entry, drafts=drafts, aim=None, confirmed=entry.confirmed | {claim})


def clear(entry: Entry, start: int, stop: int) -> Entry:
    drafts = (_emptied(draft, start, stop) for draft in entry.drafts)
    return replace(entry, drafts=_prune(drafts), aim=None, listed=None)


def holds(draft: Draft, claim: Claim) -> bool:
    start, values = claim
    return draft.cells[start : start + len(values)] == values


def _starts(field: Field, draft: Draft, take: Take, aim: Into | None) -> Iterator[Draft]:
    """The draft made ready for the values, in each place where they may be meant to go."""
    into = aim if aim and take.into.start is None else take.into
    draft = draft._replace(cost=draft.cost + take.cost)
    if into.start is None:
        yield draft
        yield from _second_try(field, draft, take)
        return
    offsets = range(0, field.size, field.block_size) if into.any_block else range(1)
    said = take.said
    for offset in offsets:
        start, stop = into.start + offset, into.stop + offset
        old = draft.cells[start:stop]
        half_read = into.resumes and None in old and filled(old)
        cost = 0.0
        if half_read:
            yield draft._replace(cursor=start + old.index(None), stop=stop, joinable=None)
            # Starting over sounds like what was said before.
            slips = sum(map(ne, filled(old), said))
            alike = not slips and min(len(said), len(filled(old))) >= 2
            cost = -1.0 if alike else min(_OVERWRITE * max(slips, 1), 5.0)
        elif len(offsets) > 1:
            # A correction repeats most of what it replaces, and a new row comes next in turn.
            lost = sum(cell not in said for cell in filled(old))
            cost = _OVERWRITE * (lost if filled(old) else 2 * (start != draft.gap))
        yield _emptied(draft, start, stop, cost)


def _second_try(field: Field, draft: Draft, take: Take) -> Iterator[Draft]:
    """Values that begin like a half-read row, or like an unusual block, may be it once more."""
    gap, new = draft.gap, take.said
    if not gap or len(new) < field.row_size:
        return
    start, stop = field.row_at(gap)
    if gap - start >= 2 and all(map(eq, draft.cells[start:gap], new)):
        yield _emptied(draft, start, stop, _OVERWRITE)
    elif gap % field.block_size == 0 and field.is_usual:
        old = filled(draft.cells[gap - field.block_size : gap])
        alike = sum(map(eq, old[: field.row_size], new)) >= field.row_size - 1
        if alike and not field.is_usual(old):
            yield _emptied(draft, gap - field.block_size, gap, -_UNUSUAL)


def _emptied(draft: Draft, start: int, stop: int, cost: float = 0.0) -> Draft:
    blank = draft.written(start, (None,) * (stop - start))
    return blank._replace(cost=draft.cost + cost, cursor=start, stop=stop, aligned=start)


def _fill(field: Field, start: Draft, take: Take, sure: bool, weight: float) -> Iterator[Draft]:
    values = take.values
    # A whole row's worth that starts in mid-row suggests that a word was lost or gained before it.
    out_of_step = len(take.said) == field.row_size and (start.gap or 0) % field.row_size > 0
    sure = sure and (field.self_checking or not (take.far_fetched or out_of_step))
    if field.fold:
        folded = field.fold(take.said)
        if folded is None:
            return
        values, sure = (Value(folded[0]),), sure and folded[1]
    drafts, pause = [start], _PAUSE_IN_A_NUMBER * weight
    for value in values:
        if isinstance(value, Comma):
            pause = _PAUSE_IN_A_NUMBER * weight
            continue
        drafts = [after for draft in drafts for after in _add(field, draft, value, pause, sure)]
        drafts, pause = sorted(drafts, key=_cost)[: 4 * _MOST_DRAFTS], 0.0
    for draft in drafts:
        cost = draft.cost + _UNUSUAL * (_unusual(field, draft) - _unusual(field, start))
        gap = draft.gap
        if gap is not None and gap % field.row_size:
            yield draft._replace(cost=cost + _PAUSE_IN_A_ROW * weight, pauses=draft.pauses + 1)
        else:
            yield draft._replace(cost=cost, aligned=field.size if gap is None else gap)


def _add(field: Field, draft: Draft, value: Value, pause: float, sure: bool) -> Iterator[Draft]:
    def put(index: int, cell: Cell) -> Draft:
        after = draft.written(index, (cell,))._replace(cursor=index + 1)
        return after if sure else after._replace(shaky=after.shaky | {index})

    may_join = field.join is not None and not value.whole
    if (gap := draft.gap) is not None:
        yield put(gap, value.value)._replace(joinable=gap if may_join else None)
    if field.join and may_join and draft.joinable is not None:
        first = draft.cells[draft.joinable]
        if first is not None and (joined := field.join(first, value.value)):
            yield put(draft.joinable, joined[0])._replace(cost=draft.cost + joined[1] + pause)


def _unusual(field: Field, draft: Draft) -> int:
    if field.is_usual is None:
        return 0
    size = field.block_size
    blocks = (filled(draft.cells[start : start + size]) for start in range(0, field.size, size))
    return sum(len(block) == size and not field.is_usual(block) for block in blocks)


def _prune(drafts: Iterable[Draft]) -> tuple[Draft, ...]:
    distinct: dict[tuple[Cells, int | None], Draft] = {}
    for draft in sorted(drafts, key=_cost):
        distinct.setdefault((draft.cells, draft.gap), draft)
    ranked = list(distinct.values())[:_MOST_DRAFTS]
    least = ranked[0].cost
    return tuple(
        draft._replace(cost=draft.cost - least)
        for draft in ranked
        if draft.cost - least <= _WIDEST_COST
    )


def _cost(draft: Draft) -> float:
    return draft.cost
