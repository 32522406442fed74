"""Where values may begin in a slot of records, such as wires with a colour and a terminal."""

from collections.abc import Iterator, Sequence

from grammar.api.entries import Draft, Entry
from grammar.api.slots import Shape, filled
from grammar.dialogue.fill.align import Start
from grammar.dialogue.fill.clauses import Clause, Said
from grammar.dialogue.fill.spans import Span, spans
from grammar.words.marks import Op, Value


def record_starts(entry: Entry, draft: Draft, clause: Clause, just_struck: bool) -> list[Start]:
    if just_struck and (again := _read_again(entry, draft, clause)):
        return [again]
    aim, count = clause.aim, len(clause.values)
    named = spans(entry, draft, aim, clause.correcting, count) if aim.parts else []
    return list(_in_records(entry.slot.shape, draft, clause, named))


def _in_records(
    shape: Shape, draft: Draft, clause: Clause, named: Sequence[Span]
) -> Iterator[Start]:
    last = shape.row_at(max(draft.length - 1, 0))[0]
    recent = shape.row_at(draft.recent[-1])[0] if draft.recent else last
    for span in named:
        is_block = span.stop - span.start > shape.width and shape.block_rows
        anew = draft.emptied(span.start, span.stop) if is_block and not clause.correcting else draft
        row = (
            recent
            if is_block and clause.correcting and span.start <= recent < span.stop
            else span.start
        )
        yield _from_row(shape, anew, clause, row, overwrites=True)._replace(span=span)
    if clause.aim.parts:
        return
    is_whole = None not in draft.cells[last : last + shape.required]
    is_full = last + shape.width == shape.size and is_whole
    if clause.correcting and (meant := _rows_called_so(shape, draft, clause, recent)):
        yield from (_from_row(shape, draft, clause, row, overwrites=True) for row in meant)
    elif clause.correcting or (clause.aim.name and is_full):
        yield _from_row(shape, draft, clause, recent, overwrites=True)
    elif is_whole and (clause.same or begins_a_record(clause.said)):
        yield from [] if is_full else [_from_row(shape, draft, clause, last + shape.width)]
    else:
        short = (at for at in range(0, last, shape.width) if _is_short(shape, draft, at))
        yield _from_row(
            shape, draft, clause, next(short, recent if not begins_a_record(clause.said) else last)
        )


def _rows_called_so(shape: Shape, draft: Draft, clause: Clause, last: int) -> list[int]:
    """A correction that shares nothing with the last record is for a recent one with its key."""
    new = [value.value for value in clause.values]
    if len(new) < 2 or set(new) & set(draft.cells[last : last + shape.width]):
        return []
    first = min(
        min(draft.recent, default=last), last - last % shape.block_size * bool(shape.block_rows)
    )
    return [
        row
        for row in range(first - first % shape.width, last, shape.width)
        if draft.cells[row] == new[0]
    ]


def _read_again(entry: Entry, draft: Draft, clause: Clause) -> Start | None:
    """After a strike, records that begin like the last ones are those, and no further ones."""
    width, new = entry.slot.shape.width, [value.value for value in clause.values]
    if not draft.recent or clause.aim:
        return None
    start = min(draft.recent) // width * width
    first = filled(draft.cells[start : start + width])
    is_alike = tuple(new[: len(first)]) == first
    return Start(draft.emptied(start, len(draft.cells))) if is_alike else None


def _is_short(shape: Shape, draft: Draft, start: int) -> bool:
    row = draft.cells[start : start + shape.width]
    return bool(filled(row)) and None in row[: shape.required]


def _from_row(
    shape: Shape, draft: Draft, clause: Clause, row: int, overwrites: bool = False
) -> Start:
    if clause.same:
        source = row - shape.width if clause.same.index is None else clause.same.index * shape.width
        draft = draft.written(row, draft.cells[max(source, 0) :][: shape.width])
        draft, overwrites = draft._replace(recent=(row,)), True
    return Start(draft._replace(cursor=row), overwrites=overwrites)


def begins_a_record(said: Sequence[Said]) -> bool:
    """Whether the values, up to the first break, hold the one that every record starts with."""
    for each in said:
        if each is Op.BREAK or (isinstance(each, Value) and not each.column):
            return isinstance(each, Value)
    return False
