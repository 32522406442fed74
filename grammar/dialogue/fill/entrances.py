"""Where in a form the next values may go: further on, to a field that is named, or over a slip."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from grammar.api.fields import Ahead, Field, was_said
from grammar.api.slots import FIELDS_ON_A_PAGE
from grammar.dialogue.fill.align import mending
from grammar.dialogue.fill.clauses import Clause
from grammar.syntax.prices import PRICES
from grammar.words.marks import Axis, Cell, Part
from grammar.words.values import is_a_word

Row = tuple[Cell, ...]
Rows = tuple[Row, ...]
_MOST_PASSED = 8.0


class Entrance(NamedTuple):
    field: int
    kept: Row
    """The field's cells before the new ones."""
    cost: float = 0.0
    length: int = 0
    """If not 0, this many values are among the kept cells already."""


def onwards(
    fields: Sequence[Field], rows: Rows, at: int, ahead: Ahead, is_parted: bool
) -> Iterator[Entrance]:
    """More for the field that was written last, or else the next that lacks any."""
    if rows[at]:
        field, row = fields[at], rows[at]
        is_whole = len(row) >= field.least
        yield Entrance(at, row, PRICES["more for a field that seemed whole"] * is_whole * is_parted)
        is_open = len(row) < len(field.places) and not is_parted and not field.is_a_word
        name = "a field ends in mid-run" if is_whole else "a field is left short"
        cost = PRICES[name] * (is_open or not is_whole)
    else:
        at, cost = at - 1, 0.0
    yield from (door._replace(cost=door.cost + cost) for door in _later(fields, rows, at, ahead))


def _later(fields: Sequence[Field], rows: Rows, at: int, ahead: Ahead) -> Iterator[Entrance]:
    passed = 0.0
    for index in (*range(at + 1, len(fields)), *range(at)):
        field = fields[index]
        if len(rows[index]) >= field.least or (field.is_optional and index != at + 1):
            continue
        turns_the_page = index % FIELDS_ON_A_PAGE == 0 and 0 <= at < index < 2 * FIELDS_ON_A_PAGE
        cost = min(passed, PRICES["the rest of a page passed over"]) if turns_the_page else passed
        yield from [Entrance(index, rows[index], cost)] * (not (passed and field.name))
        # Any talk has words in it, so one is taken only in its turn.
        if not field.is_optional and (is_a_word(ahead[0]) or passed >= _MOST_PASSED):
            return
        passed += PRICES[
            "an optional field passed over" if field.is_optional else "a field passed over"
        ]


def entrances(
    fields: Sequence[Field], rows: Rows, at: int, ahead: Ahead, clause: Clause, asked: range | None
) -> Iterator[Entrance]:
    """For a clause's first value. `asked` are the cells that we have a question about."""
    parts: dict[Axis, Part] = {
        Axis.ROW if part.axis is Axis.ANY else part.axis: part for part in clause.aim.parts
    }
    cell = parts.pop(Axis.CELL, None) or parts.pop(Axis.EDGE, None)
    if not clause.correcting:
        unheeded = PRICES["a field's name unheeded"] * bool(parts or cell)
        doors = (
            *onwards(fields, rows, at, ahead, True),
            *_second_try(fields[at], at, rows[at], ahead),
        )
        yield from (door._replace(cost=door.cost + unheeded) for door in doors)
    if asked and not (parts or cell):
        yield from _in_reply(fields, rows, ahead, asked)
    if asked and cell and not parts:
        index, cost = asked.start // asked.step, PRICES["doubted cells read again"]
        for door in _into(fields[index], index, rows[index], ahead, clause, cell):
            yield door._replace(cost=door.cost + cost)
    if clause.correcting and not cell:
        later = _later(fields, rows, at, ahead) if not parts else ()
        yield from (d._replace(cost=d.cost + PRICES["a correction read as new"]) for d in later)
    if parts or cell or clause.correcting:
        for index, cost in _named(fields, rows, at, parts, clause):
            for door in _into(fields[index], index, rows[index], ahead, clause, cell):
                yield door._replace(cost=door.cost + cost)


def _named(
    fields: Sequence[Field], rows: Rows, at: int, parts: dict[Axis, Part], clause: Clause
) -> Iterator[tuple[int, float]]:
    """Both pages have a top, so a field's name may fit several."""
    page, row = (parts[axis].index if axis in parts else None for axis in (Axis.BLOCK, Axis.ROW))
    here, later = at // FIELDS_ON_A_PAGE, list(_later(fields, rows, at - (not rows[at]), [0]))
    if row == "next" and page is None:
        yield from ((door.field, door.cost) for door in later)
        return
    if isinstance(row, int) and row >= FIELDS_ON_A_PAGE:
        page, row = divmod(row, FIELDS_ON_A_PAGE)
    is_first_read = all(
        len(r) >= f.least or f.is_optional
        for f, r in zip(fields[:FIELDS_ON_A_PAGE], rows, strict=False)
    )
    other = int(is_first_read or here == 0)
    page = {"next": other, "this": here, -1: 1}.get(page or 0, page)
    due = next((door.field for door in later if not fields[door.field].is_optional), at)
    for index in (index for index, field in enumerate(fields) if field.places):
        on, line = divmod(index, FIELDS_ON_A_PAGE)
        is_last = row == -1 and not any(f.places for f in fields[index + 1 :][: 2 - line])
        is_the_row = is_last or row in (None, "next", line, {1: "middle"}.get(line))
        if page not in (None, on) or not (is_the_row or (row == "this" and index == at)):
            continue
        if row is None and page is not None and not clause.correcting:
            before = range(index - line, index)
            lacking = (n for n in before if len(rows[n]) < fields[n].least)
            passed = sum(not fields[n].is_optional for n in lacking)
            yield index, PRICES["a field passed over"] * (passed + bool(line and rows[index]))
        elif row is None:
            yield from [(index, PRICES["another field than the last"] * (index != at))] * bool(
                rows[index]
            )
        else:
            is_near = page is not None or on == here or (index == due and not clause.correcting)
            yield index, PRICES["a row of another page"] * (not is_near)


def _into(
    field: Field, index: int, row: Row, ahead: Ahead, clause: Clause, cell: Part | None
) -> Iterator[Entrance]:
    length, new = leading(field, ahead)
    if not new:
        return
    if cell and not is_a_word(ahead[0]):
        ends = (max(len(row), field.least) if row else field.least) - len(new)
        start = cell.index if isinstance(cell.index, int) and cell.index >= 0 else ends
        start = len(row) if cell.index == "next" else start
        yield from _spliced(field, index, row, start, length, new, 0.0)
    elif not row:
        yield Entrance(
            index, (), PRICES["a correction with nothing to correct"] * clause.correcting
        )
    elif clause.correcting and not is_a_word(ahead[0]):
        yield from _over_a_slip(field, index, row, ahead, clause.denied)
    else:
        is_short = len(row) < field.least
        yield Entrance(index, (), PRICES["a part overwritten"] * (not clause.correcting))
        yield Entrance(
            index, row, PRICES["more for a field that seemed whole"] * 2 * (not is_short)
        )


def leading(field: Field, ahead: Ahead) -> tuple[int, Row]:
    """The plainest reading of as many values as the field takes."""
    taken, cells = 0, tuple[Cell, ...]()
    while taken < len(ahead):
        if ahead[taken] is None or (cells and is_a_word(ahead[taken])):
            taken += 1
        elif pieces := list(field.reads(ahead[taken:], field)):
            piece = min(pieces, key=lambda piece: piece.cost)
            if cells and (piece.cost > 0 or was_said(cells)):
                break
            taken, cells = taken + piece.length, cells + piece.cells
        else:
            break
    return taken, cells


def _spliced(
    field: Field, index: int, row: Row, start: int, length: int, new: Row, cost: float
) -> Iterator[Entrance]:
    cells = (*_spelled(row)[:start], *_spelled(new), *_spelled(row)[start + len(new) :])
    if 0 <= start <= len(row) and len(cells) <= len(field.places):
        yield Entrance(index, cells, cost + field.misfit(row[:start], new), length)


def _spelled(row: Row) -> Row:
    return tuple(cell.upper() if isinstance(cell, str) else cell for cell in row)


def _over_a_slip(
    field: Field, index: int, row: Row, ahead: Ahead, denied: Row
) -> Iterator[Entrance]:
    (length, new), row = leading(field, ahead), _spelled(row)
    old = leading(field, denied)[1]
    for start in range(len(row)):
        cost = PRICES["a correction from the middle of a row"] * (start > 0)
        is_denied = bool(old) and row[start:][: len(old)] == old
        cost += PRICES["a correction that spares what was denied"] * (bool(old) and not is_denied)
        if len(new) < len(row) - start:
            cost += PRICES["a slip before the last values"] * (not is_denied)
            cost += mending(row[start:][: len(new)], new)
            yield from _spliced(field, index, row, start, length, new, cost)
        is_whole = start == 0 and len(new) >= field.least
        if is_whole or len(new) >= len(row) - start:
            cost += PRICES["a correction begins as the values did"] * (
                is_whole and new[0] == row[0]
            )
            yield Entrance(index, row[:start], cost + mending(row[start:], new, is_whole))
    if len(new) > 2 and new[0] in new[1:]:
        # The right value comes first, and then the whole field.
        cost = PRICES["a value mended before its row is read again"] + mending(row, new[1:])
        yield from _spliced(field, index, (), 0, length, new[1:], cost)


def _second_try(field: Field, index: int, row: Row, ahead: Ahead) -> Iterator[Entrance]:
    """Values that are like the field just read may be that field once more."""
    new = leading(field, ahead)[1] if row else ()
    if is_a_word(ahead[0]) and new and field.is_a_word:
        yield Entrance(index, (), PRICES["another word for a field"])
    elif min(len(row), len(new)) > 2:
        slips = Levenshtein.distance(row[: len(new)], new[: len(row)])
        cost = PRICES["each slip in a part begun again"] * slips
        yield Entrance(index, (), PRICES["a second try, unannounced"] + cost)


def _in_reply(
    fields: Sequence[Field], rows: Rows, ahead: Ahead, asked: range
) -> Iterator[Entrance]:
    """The cell that we asked about, or its whole field."""
    index, start = divmod(asked.start, asked.step)
    field, cost = fields[index], PRICES["doubted cells read again"]
    length, new = leading(field, ahead)
    if len(new) == 1 and asked.stop - asked.start == 1:
        yield from _spliced(field, index, rows[index], start, length, new, cost)
    yield Entrance(index, (), 0.0 if is_a_word(ahead[0]) else cost)
