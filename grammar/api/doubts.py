"""What must be asked before an entry can be relied on."""

from grammar.api.entries import DOUBT, Entry
from grammar.api.slots import Cells
from grammar.api.steps import Ask, Check


def question_about(entry: Entry) -> Ask | Check | None:
    return next(iter(checks(entry)), None) if entry.is_read else Ask(entry.slot)


def checks(entry: Entry) -> list[Check]:
    """One for each row that is in doubt and has not been confirmed."""
    slot, cells = entry.slot, entry.cells
    doubtful = entry.doubtful_cells()
    if slot.misfit(cells) >= DOUBT:
        doubtful.add(0)
    spans = dict.fromkeys(slot.shape.row_at(at) for at in sorted(doubtful))
    claims = ((start, cells[start:stop]) for start, stop in spans if start < entry.draft.length)
    return [Check(slot, *claim) for claim in claims if claim not in entry.confirmed]


def is_unasked(entry: Entry, check: Check) -> bool:
    return (check.start, check.values) not in entry.confirmed | entry.refused


def sure_cells(entry: Entry) -> Cells:
    """With None in place of each cell that is in doubt."""
    if not checks(entry):
        return entry.cells
    doubtful = entry.doubtful_cells() or range(len(entry.cells))
    return tuple(None if at in doubtful else cell for at, cell in enumerate(entry.cells))
