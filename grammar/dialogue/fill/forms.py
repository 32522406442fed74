"""Shares a clause's values out over a form's fields, in every way that is worth keeping.

Nothing here has to choose right. The ways become drafts, and the module checks them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from grammar.api.entries import Draft, Entry
from grammar.api.fields import PADDING, Ahead, Field, was_said, written
from grammar.api.slots import Shape, Slot
from grammar.dialogue.fill.clauses import Clause
from grammar.dialogue.fill.entrances import Rows, entrances, onwards
from grammar.dialogue.fill.in_a_field import Entrance, leading
from grammar.dialogue.fill.search import Setting
from grammar.syntax.prices import PRICES
from grammar.words.marks import Cell, Op, Value
from grammar.words.values import is_a_word

_MOST_WAYS = 32
_MOST_IN_A_REMARK = 3
_BEAM = 10.0
_NO_FIT = 28.0
"""More than three values have found no place."""
_STEPS_FOR_A_WAY = 10
_LATER = 0.01
"""Of two words that would do, the first is likelier."""
_ALIKE = 0.5


class _Way(NamedTuple):
    cost: float
    rows: Rows
    at: int
    """The field that was written last."""
    touched: frozenset[int]
    is_begun: bool = False
    """Some of this clause has been written."""


def form_drafts(entry: Entry, clause: Clause, setting: Setting) -> list[Draft]:
    shape = entry.slot.shape
    said = [each for each in clause.said if each is Op.BREAK or isinstance(each, Value)]
    if clause.fills and len(set(clause.values)) == 1:
        # As in "all ones, six ones".
        said = said[:1]
    filler = _Filler(shape.fields, said, clause, setting)
    drafts = (_with_misfit(entry.slot, draft, -1) for draft in entry.drafts[:_MOST_WAYS])
    ways = [_way_of(shape, draft, setting.same_breath) for draft in drafts]
    arriving: list[list[_Way]] = [ways, *([] for _ in said)]
    if filler.may_be_a_remark:
        cost = PRICES["a few values that no field takes"]
        arriving[-1] += [way._replace(cost=way.cost + cost) for way in ways]
    for start in range(len(said)):
        for way in _best(arriving[start]):
            setting.search.effort.spend(_STEPS_FOR_A_WAY)
            for length, after in filler.steps(way, start):
                arriving[start + length].append(after)
    ways = _best(list(map(filler.ended, arriving[-1])))
    fitting = (way for way in ways if way.cost < _NO_FIT)
    return [_with_misfit(entry.slot, _draft_of(shape, way), 1) for way in fitting]


def _with_misfit(slot: Slot, draft: Draft, sign: int) -> Draft:
    """It is taken off while values are added, since they may end it."""
    return draft._replace(cost=draft.cost + sign * slot.misfit(draft.cells))


def _best(ways: list[_Way]) -> list[_Way]:
    distinct: dict[object, _Way] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        distinct.setdefault((way.rows, way.at, way.is_begun), way)
    best = list(distinct.values())[:_MOST_WAYS]
    return [way for way in best if way.cost <= best[0].cost + _BEAM]


def _way_of(shape: Shape, draft: Draft, same_breath: bool) -> _Way:
    width = shape.width
    rows = tuple(written(draft.cells[at : at + width]) for at in range(0, shape.size, width))
    touched = frozenset(at // width for at in draft.recent if same_breath)
    return _Way(draft.cost, rows, draft.last_row(width), touched)


def _draft_of(shape: Shape, way: _Way) -> Draft:
    width, cells = shape.width, list[Cell | None]()
    for field, row in zip(shape.fields, way.rows, strict=True):
        is_whole = len(row) >= field.least or (field.is_optional and not row)
        cells += (*row, *[PADDING if is_whole else None] * (width - len(row)))
    if not any(way.rows):
        return Draft(way.cost, (None,) * shape.size)
    order = sorted(way.touched, key=lambda at: at == way.at)
    recent = tuple(at * width + n for at in order for n in range(len(way.rows[at])))
    cursor = way.at * width + len(way.rows[way.at])
    return Draft(way.cost, tuple(cells), cursor=cursor, recent=recent)


def _with(way: _Way, at: int, row: Sequence[Cell], cost: float) -> _Way:
    rows = (*way.rows[:at], tuple(row), *way.rows[at + 1 :])
    return _Way(way.cost + cost, rows, at, way.touched | {at}, True)


class _Filler:
    def __init__(
        self, fields: Sequence[Field], said: Sequence[Value | Op], clause: Clause, setting: Setting
    ) -> None:
        self._fields, self._said, self._clause, self._setting = fields, said, clause, setting
        self._cells: Ahead = [each.value if isinstance(each, Value) else None for each in said]
        count = sum(not is_a_word(cell) for cell in self._cells if cell is not None)
        self._skip_cost = PRICES["a value that no field takes"]
        if count == 1:
            self._skip_cost = PRICES["a stray value between rows"]
        self.may_be_a_remark = count <= _MOST_IN_A_REMARK and not (clause.aim or clause.correcting)

    def steps(self, way: _Way, start: int) -> Iterator[tuple[int, _Way]]:
        """Each with the number of values that it takes."""
        value, ahead = self._said[start], self._cells[start:]
        if not isinstance(value, Value):
            yield 1, way
            return
        is_word = is_a_word(value.value)
        idle = PRICES["an everyday word skipped among letters"]
        skip_cost = 0.0 if is_word else idle if value.everyday else self._skip_cost
        yield 1, way._replace(cost=way.cost + skip_cost)
        name = "an everyday word in a field" if value.everyday else "a word in a field"
        gain = PRICES[name] + _LATER * start if is_word else 0.0
        if way.is_begun:
            is_parted = self._cells[start - 1] is None
            doors = list(onwards(self._fields, way.rows, way.at, ahead, is_parted))
            # Values never run into a field that is on no page.
            doors = [d for d in doors if d.field == way.at or not self._fields[d.field].name]
        else:
            clause, asked = self._clause, self._setting.asked
            doors = list(entrances(self._fields, way.rows, way.at, ahead, clause, asked))
        before = self._cells[start - 1] if start else None
        is_in_a_run = not is_word and before is not None and not is_a_word(before)
        for door in doors:
            for length, after in self._through(way, door, ahead, gain):
                # The last of a run of letters is no word, whatever it is called.
                if not (is_in_a_run and was_said(after.rows[after.at])):
                    yield length, after
        is_aimed = self._clause.aim.parts and not way.is_begun
        if self._fields[way.at].is_a_word and not is_aimed:
            yield from self._said_again(way, ahead, gain)
        elif way.is_begun and self._cells[start - 1] != value.value:
            # As in "ten ten, one zero one zero".
            length, again = leading(self._fields[way.at], ahead)
            if again == way.rows[way.at] and len(again) >= max(self._fields[way.at].least, 2):
                yield length, _with(way, way.at, again, PRICES["a field said twice in a breath"])

    def _through(
        self, way: _Way, door: Entrance, ahead: Ahead, gain: float
    ) -> Iterator[tuple[int, _Way]]:
        field, kept = self._fields[door.field], door.kept
        if door.length:
            yield door.length, _with(way, door.field, kept, door.cost + gain)
            return
        for length, cells, cost in field.reads(ahead, field):
            is_mixed = kept and field.is_a_word and (was_said(kept) or was_said(cells))
            # Only a whole field may be letters that happen to spell a word.
            is_talk = cost > 0 and len(cells) > 2 and not field.is_a_word and is_a_word(ahead[0])
            if is_talk and (kept or not field.fits(len(cells))):
                continue
            if len(kept) + len(cells) <= len(field.places) and not is_mixed:
                cost += door.cost + gain + field.misfit(kept, cells)
                yield length, _with(way, door.field, kept + cells, cost)

    def _said_again(self, way: _Way, ahead: Ahead, gain: float) -> Iterator[tuple[int, _Way]]:
        """A word is spelled after it was said, whole or in part, or said after it was spelled."""
        field, row = self._fields[way.at], way.rows[way.at]
        held, letters = "".join(map(str, row)).upper(), ""
        if is_a_word(ahead[0]) and not was_said(row):
            if _likeness(held, str(ahead[0]).upper()) > _ALIKE:
                yield 1, _with(way, way.at, row, gain)
            return
        for length, cell in enumerate(ahead[: len(field.places)] if row else (), 1):
            if not str(cell).isupper():
                return
            letters += str(cell)
            slips = Levenshtein.distance(held, letters)
            if field.fits(length) and _likeness(held, letters) >= _ALIKE:
                cost = PRICES["a word spelled out"] + PRICES["each slip in its spelling"] * slips
                yield length, _with(way, way.at, letters, cost)
            is_last = not str((*ahead, None)[length]).isupper()
            if (
                is_last
                and letters != held
                and (letters in held or was_said(row))
                and length < len(held)
            ):
                cost = PRICES["a part of a word spelled"]
                cost += PRICES["each slip in its spelling"] * 2 * length * (letters not in held)
                yield length, _with(way, way.at, row, cost)

    def ended(self, way: _Way) -> _Way:
        if not way.is_begun:
            return way
        field, row = self._fields[way.at], way.rows[way.at]
        if self._clause.fills and isinstance(row[-1], int):
            return _with(way, way.at, row + row[-1:] * (field.least - len(row)), 0.0)
        is_short = len(row) < field.least and not self._clause.cut_off
        cost = PRICES["a pause inside a field"] + PRICES["a field is begun, and then a pause"] * (
            len(way.touched) > 1
        )
        return way._replace(cost=way.cost + cost * is_short)


def _likeness(one: str, other: str) -> float:
    return Levenshtein.normalized_similarity(one, other)
