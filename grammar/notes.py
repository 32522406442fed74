"""A script's read-only view of what the player has said."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grammar import entries
from grammar.entries import Draft, Entry
from grammar.fields import Cells, Field, filled
from grammar.meanings import Cell
from grammar.script import Ask, AskForMore, Confirm

DOUBT = 4.0
"""A rival reading within this many nats of the best one is worth a question."""


@dataclass(frozen=True)
class Notes:
    entries: Mapping[str, Entry]
    rules: str = ""
    listing: str | None = None
    """The field whose list was the last thing said."""
    waited: bool = False
    """The player has fallen silent, so a reading that is complete beats one that is not."""

    def entry(self, field: Field) -> Entry:
        return self.entries.get(field.key) or entries.empty(field)

    def draft(self, field: Field) -> Draft:
        entry = self.entry(field)
        preferred: Iterable[Draft] = ()
        if self.waited:
            preferred = (d for d in entry.drafts if d.gap is None and d.cost < 2 * DOUBT)
        elif field.join and entry.pauses and entry.best.gap is None:
            # A player who stops anywhere may not have finished, even if the count is full.
            preferred = (d for d in entry.drafts if d.gap is not None and d.cost < 2 * DOUBT)
        return next(iter(preferred), entry.best)

    def cells(self, field: Field) -> Cells:
        return self.draft(field).cells

    def text(self, field: Field) -> str:
        return "".join(map(str, filled(self.cells(field))))

    def number(self, field: Field) -> int:
        return int(self.text(field))

    def readings(self, field: Field) -> list[tuple[float, tuple[Cell, ...]]]:
        """Every complete reading with its cost, likeliest first."""
        return [(d.cost, filled(d.cells)) for d in self.entry(field).drafts if d.gap is None]

    def missing(self, *fields: Field) -> Ask | None:
        return next((Ask(field) for field in fields if None in self.cells(field)), None)

    def lacking(self, *fields: Field) -> Ask | Confirm | AskForMore | None:
        """The next question to ask before these fields can be relied on."""
        for field in fields:
            if question := self.missing(field) or self.doubt(field):
                return question
            if field.key == self.listing:
                return AskForMore(field)
        return None

    def doubt(self, field: Field) -> Confirm | None:
        """A question about the first doubtful row of a complete field."""
        if self.missing(field):
            return None
        cells, doubtful = filled(self.cells(field)), self.doubtful_cells(field)
        if field.is_usual and not field.is_usual(cells):
            doubtful |= {0}
        rows = (field.row_at(index) for index in sorted(doubtful))
        questions = (Confirm(field, start, cells[start:stop]) for start, stop in rows)
        return next((question for question in questions if not self.is_confirmed(question)), None)

    def doubtful_cells(self, field: Field) -> set[int]:
        best = self.draft(field)
        rivals = [
            draft
            for draft in self.entry(field).drafts
            # Once the count is full, a shorter reading matters only if it is the likelier one.
            if draft.cost < best.cost + (DOUBT if draft.gap is None or best.gap is not None else 0)
        ]
        return set(best.shaky) | {
            index
            for index, cell in enumerate(best.cells)
            if cell is not None and any(rival.cells[index] != cell for rival in rivals)
        }

    def as_held(self, field: Field) -> Confirm:
        return Confirm(field, 0, filled(self.cells(field)))

    def is_confirmed(self, question: Confirm) -> bool:
        return (question.start, question.values) in self.entry(question.field).confirmed

    def is_unasked(self, question: Confirm) -> bool:
        refused = (question.start, question.values) in self.entry(question.field).refused
        return not refused and not self.is_confirmed(question)

    def refusals(self, *fields: Field) -> int:
        return sum(len(self.entry(field).refused) for field in fields)
