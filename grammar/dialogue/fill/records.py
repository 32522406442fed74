"""Where values may begin in a slot of records, such as wires with a colour and a terminal."""

from collections.abc import Iterator, Sequence
from operator import ne

from grammar.api.entries import DOUBT, Draft, Entry
from grammar.api.slots import Shape, filled
from grammar.dialogue.fill.align import Start, mending, paying
from grammar.dialogue.fill.clauses import Clause, Said, multiplied
from grammar.dialogue.fill.search import Setting
from grammar.dialogue.fill.spans import Span, spans
from grammar.syntax.prices import price
from grammar.words.marks import Op, Value


def record_starts(entry: Entry, draft: Draft, clause: Clause, setting: Setting) -> Iterator[Start]:
    shape, aim, count = entry.slot.shape, clause.aim, len(clause.values)
    if not (aim or clause.correcting or clause.same) and begins_a_record(clause.said):
        yield from _read_again(shape, draft, clause, setting.just_struck)
        draft = paying("a second reading is broken off", draft, _is_midway(draft))
    named = spans(entry, draft, aim, clause.correcting, count) if aim.parts else []
    for start in _in_records(shape, draft, clause, named, setting.same_breath):
        yield from _shared(shape, start, clause) if shape.required == shape.width else [start]


def _shared(shape: Shape, start: Start, clause: Clause) -> Iterator[Start]:
    """ "Both" and "all" before a key stand for two records, or for a block that has no other."""
    if Op.ALL not in clause.said:
        yield start
        return
    at, is_alone = clause.said.index(Op.ALL), _keys(clause) == 1
    may_fill = shape.block_rows and is_alone and start.draft.cursor % shape.block_size == 0
    for count in (shape.block_rows, 2) if may_fill else (2,):
        said = (*clause.said[:at], Op.TWICE, *clause.said[at + 1 : at + 2] * count)
        yield start._replace(said=tuple(multiplied((*said, *clause.said[at + 2 :]))))


def _keys(clause: Clause) -> int:
    return sum(value.column == 0 for value in clause.values) or 1


def _is_midway(draft: Draft) -> bool:
    """Through records that are being read again."""
    return bool(draft.recent) and max(draft.recent) < draft.cursor < draft.length


def _in_records(
    shape: Shape, draft: Draft, clause: Clause, named: Sequence[Span], in_one_breath: bool
) -> Iterator[Start]:
    last = shape.row_at(max(draft.length - 1, 0))[0]
    recent = shape.row_at(draft.recent[-1])[0] if draft.recent else last
    for span in named:
        is_block = span.stop - span.start > shape.width and shape.block_rows
        is_whole = not clause.correcting or _keys(clause) > 1
        anew = draft.emptied(span.start, span.stop) if is_block and is_whole else draft
        is_inside = is_block and not is_whole and span.start <= recent < span.stop
        row = recent if is_inside else span.start
        yield _from_row(shape, anew, clause, row, overwrites=True)._replace(span=span)
    if clause.aim.parts:
        return
    is_whole = None not in draft.cells[last : last + shape.required]
    is_full = last + shape.width == shape.size and is_whole
    if clause.correcting and not clause.same and begins_a_record(clause.said):
        yield from _corrections(shape, draft, clause, recent, in_one_breath)
    elif clause.correcting or (clause.aim.name and is_full):
        yield _from_row(shape, draft, clause, recent, overwrites=True)
    elif is_whole and (clause.same or begins_a_record(clause.said)):
        yield from [] if is_full else [_from_row(shape, draft, clause, last + shape.width)]
    else:
        short = (at for at in range(0, last, shape.width) if _is_short(shape, draft, at))
        row = next(short, last if begins_a_record(clause.said) else recent)
        yield _from_row(shape, draft, clause, row)


def _in_sight(shape: Shape, draft: Draft, last: int) -> range:
    """The rows of the last line, and those of the block that ends with this row."""
    first = last
    while first and last - first + shape.width < shape.block_rows * shape.width:
        if draft.cells[first - shape.width] is None:
            break
        first -= shape.width
    return range(shape.row_at(min((first, *draft.recent)))[0], last + 1, shape.width)


def _corrections(
    shape: Shape, draft: Draft, clause: Clause, last: int, in_one_breath: bool
) -> Iterator[Start]:
    """They go over the last records. One that is like none of the last may name an earlier one."""
    new, stop = [value.value for value in clause.values], last + shape.width
    is_unlike = len(new) > 1 and not set(new) & set(draft.cells[last:stop])
    for row in _in_sight(shape, draft, last):
        end = row + _keys(clause) * shape.width
        if row == last or (end >= stop and len(new) > _keys(clause)):
            cost = mending(filled(draft.cells[row:stop]), new, row == last or not in_one_breath)
            cost += price(
                "a correction that adds or drops values", end > stop and not in_one_breath
            )
            cost += price("several records taken back in mid-line", row < last and in_one_breath)
            blank = draft.emptied(row, stop if row < last else row, cost)
            yield Start(blank, overwrites=True)
        elif is_unlike and draft.cells[row] == new[0]:
            name = (
                "a record just said, by its key"
                if row in draft.recent
                else "an older record, by its key"
            )
            yield Start(paying(name, draft)._replace(cursor=row), overwrites=True)


def _read_again(shape: Shape, draft: Draft, clause: Clause, struck: bool) -> Iterator[Start]:
    """Records that are like the last ones may be those, above all after a strike."""
    new, last = [value.value for value in clause.values], shape.row_at(max(draft.length - 1, 0))[0]
    rows, was_reread = _in_sight(shape, draft, last), draft.cursor > last
    for row in rows if draft.length and (struck or shape.block_rows) else ():
        old = filled(draft.cells[row:])
        slips, size = sum(map(ne, old, new)), min(len(old), len(new))
        cost = price("each value of a record said again", size - slips)
        cost += price("each slip in records said again", slips)
        if not (_is_midway(draft) and row == draft.cursor):
            cost += price("a second reading is broken off", _is_midway(draft))
            is_first = row == rows[0] or row % shape.block_size == 0
            cost += price("records said again for no reason", not struck)
            cost += price("records said again out of turn", struck and (was_reread or not is_first))
        # With no strike, even a whole block may be the next one that is just like it.
        cost = cost if struck or _is_midway(draft) else max(cost, DOUBT / 4)
        if cost < DOUBT * (1 + (struck or _is_midway(draft))):
            stop = min(row + shape.width * _keys(clause), shape.size)
            yield Start(draft.emptied(row, stop, cost), again=True)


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
