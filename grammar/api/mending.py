"""What the game guarantees chooses among a slot's readings, and points to a slip."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from grammar.api.doubts import is_unasked
from grammar.api.entries import DOUBT, Entry
from grammar.api.slots import Cells, Constraint, filled
from grammar.api.steps import Ask, Asking, Check

_MOST_GUESSES = 2
"""With more ways to mend it, reading it again is quicker."""


def fitting(entry: Entry, constraint: Constraint) -> Asking[tuple[Any, ...]]:
    """The likeliest reading that can be."""
    slot, held = entry.slot, entry.cells
    whole = (draft for draft in entry.drafts if entry.is_whole(draft))
    fits = [draft for draft in whole if constraint.holds(filled(draft.cells))]
    if fits and fits[0].cost < entry.draft.cost + DOUBT:
        best, *rivals = fits
        differing = {
            at
            for rival in rivals
            if rival.cost < best.cost + DOUBT
            for at in _differences(best.cells, rival.cells)
        }
        # The player has heard the held values said back, or will see them drawn.
        changed = _differences(best.cells, held)
        rows = dict.fromkeys(map(slot.shape.row_at, sorted({*differing, *best.shaky, *changed})))
        doubts = (Check(slot, start, best.cells[start:stop]) for start, stop in rows)
        yield from (check for check in doubts if is_unasked(entry, check))
        if not changed:
            return filled(held)
    mends = [draft.cells for draft in fits[:1]] or list(
        islice(_one_away(entry, constraint), _MOST_GUESSES + 1)
    )
    guesses = [_about(entry, cells, constraint.fault) for cells in mends]
    yield from (g for g in guesses if len(mends) <= _MOST_GUESSES and is_unasked(entry, g))
    rows = dict.fromkeys(map(slot.shape.row_at, range(entry.draft.length * bool(slot.shape.width))))
    doubts = (Check(slot, at, held[at:stop], constraint.fault * (not at)) for at, stop in rows)
    yield from (check for check in doubts if is_unasked(entry, check))
    yield Ask(slot, constraint.fault, start=0)
    return ()


def _differences(one: Cells, other: Cells) -> list[int]:
    return [at for at, cell in enumerate(one) if cell != other[at]]


def _one_away(entry: Entry, constraint: Constraint) -> Iterator[Cells]:
    held = entry.cells
    for at in (at for at, cell in enumerate(held) if cell is not None):
        for other in entry.slot.choices_at(at):
            cells = (*held[:at], other, *held[at + 1 :])
            if constraint.holds(filled(cells)):
                yield cells


def _about(entry: Entry, cells: Cells, fault: str) -> Check:
    """Whether it is so, in the fewest cells that have a name."""
    shape, (first, *others) = entry.slot.shape, _differences(cells, entry.cells) or [0]
    start, stop = (first, first + 1) if shape.cell_nouns and not others else shape.row_at(first)
    return Check(entry.slot, start, cells[start:stop], fault)
