"""From the parts that the player names to cells."""

from typing import NamedTuple

from grammar.api.entries import Draft, Entry
from grammar.api.slots import Shape, filled
from grammar.dialogue.notes.state import Aim
from grammar.syntax.prices import price
from grammar.words.marks import Axis, Index, Part


class Span(NamedTuple):
    start: int
    stop: int
    step: int = 1
    """More than 1 for a column."""
    cost: float = 0.0

    @property
    def cells(self) -> range:
        return range(self.start, self.stop, self.step)


class _Here(NamedTuple):
    """How far the player has read, and what they now say."""

    last: int
    """The cell that was filled last, or -1."""
    following: int
    correcting: bool
    value_count: int


def spans(entry: Entry, draft: Draft, aim: Aim, correcting: bool, count: int) -> list[Span]:
    """Each place that the aim may mean, for this many values. Empty if there is no such part."""
    shape = entry.slot.shape
    last = draft.recent[-1] if draft.recent else draft.length - 1
    following = draft.length if shape.is_list else shape.size if draft.gap is None else draft.gap
    here = _Here(last, following, correcting, count)
    block, row, cell = _by_axis(shape, aim.parts, here)
    found = []
    for start, cost in _blocks(shape, block, row, here):
        span: Span | None = Span(start, start + shape.block_size, 1, cost)
        if row and span:
            span = _row(entry, draft, span, row, here)
        if cell and span:
            is_narrowed = row or not shape.width or (block and count == 1)
            span = (_cell if is_narrowed else _column)(entry, draft, span, cell, here)
        if span and 0 <= span.start < shape.size:
            found.append(span._replace(stop=shape.size) if aim.onwards else span)
    return found


def _by_axis(
    shape: Shape, parts: tuple[Part, ...], here: _Here
) -> tuple[Part | None, Part | None, Part | None]:
    count = here.value_count
    named = {part.axis: part for part in parts}
    if edge := named.get(Axis.EDGE):
        # With a whole row's worth, it is the first or the last row that is meant.
        axis = Axis.ROW if shape.width and count >= shape.width else Axis.CELL
        size = 1 if axis is Axis.ROW else max(min(count, shape.row_size - 1), 1)
        named.setdefault(axis, Part(axis, 0 if edge.index == 0 else -size, size))
    if (loose := named.get(Axis.ANY)) and _is_the_next_block(shape, loose, here):
        named.setdefault(Axis.BLOCK, loose)
    elif loose:
        is_single = count == 1 and not shape.required and loose.index != "next"
        mends_a_cell = here.correcting and is_single
        is_a_row = shape.width and Axis.ROW not in named and not mends_a_cell
        named.setdefault(Axis.ROW if is_a_row else Axis.CELL, loose)
    row = named.get(Axis.ROW) if shape.width else None
    return named.get(Axis.BLOCK) if shape.block_rows else None, row, named.get(Axis.CELL)


def _is_the_next_block(shape: Shape, part: Part, here: _Here) -> bool:
    """After two panels, "the third" is one too if it has several wires, or wire three is read."""
    present = max(here.last, 0) // shape.block_size
    if here.correcting or not (shape.required and shape.block_rows) or part.index != present + 1:
        return False
    is_read = (present * shape.block_rows + present + 1) * shape.width < here.following
    return is_read or (here.value_count > shape.width and present > 0)


def _blocks(
    shape: Shape, block: Part | None, row: Part | None, here: _Here
) -> list[tuple[int, float]]:
    size, count = shape.block_size, shape.size // shape.block_size
    if row and isinstance(row.index, int) and row.index >= size // shape.row_size:
        return [(0, 0.0)]
    if block:
        return [(_index(block.index, count, here, size) * size, 0.0)]
    present = max(here.last, 0) // size
    if shape.is_list:
        return [(present * size, 0.0)]
    due = min(here.following // size, count - 1)
    far = price("a row of another page")
    return [(n * size, 0.0 if n in (present, due) else far) for n in range(count)]


def _index(index: Index, count: int, here: _Here, unit: int, offset: int = 0) -> int:
    if index == "next":
        return (max(here.following, 0) - offset + unit - 1) // unit
    if index == "this":
        return (max(here.last, 0) - offset) // unit
    if index == "middle":
        return count // 2 if count % 2 else -count
    return index if index >= 0 else count + index


def _length(entry: Entry, draft: Draft, unit: int, correcting: bool) -> int:
    """Of a list, as far as "the last one" goes: one more than so far, unless it is over."""
    so_far = -(-draft.length // unit)
    is_over = correcting or entry.closed or draft.length >= entry.slot.shape.size
    return entry.count or (so_far if is_over else so_far + 1)


def _row(entry: Entry, draft: Draft, block: Span, row: Part, here: _Here) -> Span | None:
    shape = entry.slot.shape
    count = shape.block_size // shape.width
    if shape.is_list and row.index == "middle" and not shape.block_rows:
        row = Part(row.axis, 1 if here.correcting else "next")
    if shape.is_list and row.index != "middle":
        count = _length(entry, draft, shape.width, here.correcting) - block.start // shape.width
    elif row.index == -1 and here.correcting and not here.value_count and here.last in block.cells:
        # The last row that can be called wrong is the last that was read.
        count = -(-(min(draft.length, block.stop) - block.start) // shape.width)
    index = _index(row.index, count, here, shape.width, block.start)
    start = block.start + index * shape.width
    is_outside = not block.start <= start < block.stop and not shape.is_list
    stop = min(start + row.count * shape.width, shape.size)
    return None if index < 0 or is_outside else Span(start, stop, 1, block.cost)


def _column(entry: Entry, draft: Draft, block: Span, cell: Part, here: _Here) -> Span | None:
    """With no row named, it is a whole column, or a cell of the row that is being read."""
    shape, width = entry.slot.shape, entry.slot.shape.width
    index = _index(cell.index, width, here._replace(following=len(filled(draft.cells[:width]))), 1)
    if here.value_count == len(block.cells) // width and cell.count == 1 and 0 <= index < width:
        return Span(block.start + index, block.stop, width, block.cost)
    at = here.last if here.correcting or here.following % width else here.following
    row = Span(*shape.row_at(at), 1, block.cost)
    return _cell(entry, draft, row, cell, here) if at in block.cells else None


def _cell(entry: Entry, draft: Draft, span: Span, cell: Part, here: _Here) -> Span | None:
    room = len(span.cells)
    size = _list_size(entry, draft, cell, here) if entry.slot.shape.is_list else room
    index = _index(cell.index, size, here, 1, span.start)
    start, fits = span.start + index, 0 <= index <= room - cell.count
    return Span(start, start + cell.count, 1, span.cost) if fits else None


def _list_size(entry: Entry, draft: Draft, cell: Part, here: _Here) -> int:
    """The length that "the middle one" or "the last two" suppose."""
    size = _length(entry, draft, 1, here.correcting)
    if cell.index == "middle":
        return entry.count or max(draft.length, 3)
    is_known = entry.count or here.correcting or entry.closed
    return size if is_known or isinstance(cell.index, str) else size + max(-cell.index - 1, 0)
