"""Where in one field of a form the next values may go: at its end, over it, or over a slip."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from grammar.api.fields import Ahead, Field, was_said
from grammar.dialogue.fill.align import mending
from grammar.dialogue.fill.clauses import Clause
from grammar.syntax.prices import PRICES
from grammar.words.marks import Cell, Part
from grammar.words.values import is_a_word

Row = tuple[Cell, ...]


class Entrance(NamedTuple):
    field: int
    kept: Row
    """The field's cells before the new ones."""
    cost: float = 0.0
    length: int = 0
    """If not 0, this many values are among the kept cells already."""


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


def into(
    field: Field, index: int, row: Row, ahead: Ahead, clause: Clause, cell: Part | None
) -> Iterator[Entrance]:
    length, new = leading(field, ahead)
    if not new:
        return
    if cell and not is_a_word(ahead[0]):
        ends = max(len(row), field.least) - len(new)
        start = cell.index if isinstance(cell.index, int) and cell.index >= 0 else ends
        start = len(row) if cell.index == "next" else start
        yield from spliced(field, index, row, start, length, new, 0.0)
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


def spliced(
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
            yield from spliced(field, index, row, start, length, new, cost)
        is_whole = start == 0 and len(new) >= field.least
        if is_whole or len(new) >= len(row) - start:
            cost += PRICES["a correction begins as the values did"] * (
                is_whole and new[0] == row[0]
            )
            yield Entrance(index, row[:start], cost + mending(row[start:], new, is_whole))
    if len(new) > 2 and new[0] in new[1:]:
        # The right value comes first, and then the whole field.
        cost = PRICES["a value mended before its row is read again"] + mending(row, new[1:])
        yield from spliced(field, index, (), 0, length, new[1:], cost)


def second_try(field: Field, index: int, row: Row, ahead: Ahead) -> Iterator[Entrance]:
    """Values that are like the field just read may be that field once more."""
    new = leading(field, ahead)[1] if row else ()
    if is_a_word(ahead[0]) and new and field.is_a_word:
        yield Entrance(index, (), PRICES["another word for a field"])
    elif min(len(row), len(new)) > 2:
        slips = Levenshtein.distance(row[: len(new)], new[: len(row)])
        cost = PRICES["each slip in a part begun again"] * slips
        yield Entrance(index, (), PRICES["a second try, unannounced"] + cost)
