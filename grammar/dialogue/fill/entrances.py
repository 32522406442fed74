"""Which field of a form the next values may go to: the next, a named one, or one in question."""

from collections.abc import Iterator, Sequence

from grammar.api.fields import Ahead, Field
from grammar.api.slots import FIELDS_ON_A_PAGE
from grammar.dialogue.fill.clauses import Clause
from grammar.dialogue.fill.in_a_field import Entrance, Row, into, leading, second_try, spliced
from grammar.syntax.prices import PRICES
from grammar.words.marks import Axis, Part
from grammar.words.values import is_a_word

Rows = tuple[Row, ...]
_MOST_PASSED = 8.0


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
            *second_try(fields[at], at, rows[at], ahead),
        )
        yield from (door._replace(cost=door.cost + unheeded) for door in doors)
    if asked and not (parts or cell):
        yield from _in_reply(fields, rows, ahead, asked)
    if asked and cell and not parts:
        index, cost = asked.start // asked.step, PRICES["doubted cells read again"]
        for door in into(fields[index], index, rows[index], ahead, clause, cell):
            yield door._replace(cost=door.cost + cost)
    if clause.correcting and not cell:
        later = _later(fields, rows, at, ahead) if not parts else ()
        yield from (d._replace(cost=d.cost + PRICES["a correction read as new"]) for d in later)
    if parts or cell or clause.correcting:
        for index, cost in _named(fields, rows, at, parts, clause):
            for door in into(fields[index], index, rows[index], ahead, clause, cell):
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
        elif row is None and rows[index]:
            yield index, PRICES["another field than the last"] * (index != at)
        elif row is not None:
            is_near = page is not None or on == here or (index == due and not clause.correcting)
            yield index, PRICES["a row of another page"] * (not is_near)


def _in_reply(
    fields: Sequence[Field], rows: Rows, ahead: Ahead, asked: range
) -> Iterator[Entrance]:
    """The cell that we asked about, or its whole field."""
    index, start = divmod(asked.start, asked.step)
    field, cost = fields[index], PRICES["doubted cells read again"]
    length, new = leading(field, ahead)
    if len(new) == 1 and asked.stop - asked.start == 1:
        yield from spliced(field, index, rows[index], start, length, new, cost)
    yield Entrance(index, (), 0.0 if is_a_word(ahead[0]) else cost)
