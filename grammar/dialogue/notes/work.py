"""One reading of a line, part of the way to the notes that it leads to."""

from dataclasses import dataclass, field, replace

from grammar.api.steps import Ask
from grammar.dialogue.notes.outcomes import (
    Obstacle,
    Outcome,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place, is_edgework
from grammar.syntax.prices import Paid, paid_in, price
from grammar.words.marks import Cell


@dataclass(frozen=True)
class Work:
    notes: Notes
    cost: float = 0.0
    """How unlikely the reading is, in nats."""
    due: Place | None = None
    stage: int = 0
    is_staged: bool = False
    """The player named the stage."""
    written: tuple[Place, ...] = ()
    homeless: tuple[Cell, ...] = ()
    """Values that fit nowhere."""
    requests: tuple[object, ...] = ()
    """What the player asks to hear."""
    outcomes: tuple[Outcome, ...] = ()
    refusal: Obstacle | None = None
    struck: bool = False
    unsure: bool = False
    says_back: bool = False
    insists: bool = False
    """The open question is asked again."""
    paid: Paid = field(default=(), compare=False)
    """The features behind the cost."""

    def paying(self, name: str, times: float = 1) -> "Work":
        return self.weighed(price(name, times))

    def weighed(self, cost: float) -> "Work":
        """A cost that is a sum of prices brings their features with it."""
        return self._with(cost=self.cost + float(cost), paid=self.paid + paid_in(cost))

    def noting(self, notes: Notes) -> "Work":
        return self._with(notes=notes)

    def having(self, outcome: Outcome) -> "Work":
        return self if outcome in self.outcomes else self._with(outcomes=(*self.outcomes, outcome))

    def refusing(self, reason: Obstacle, cost: float) -> "Work":
        return self._with(refusal=self.refusal or reason).weighed(cost)

    def _with(self, **changes: object) -> "Work":
        """As `replace`, which is slow enough to take a good part of a long line's time."""
        work = object.__new__(Work)
        vars(work).update(vars(self), **changes)
        return work


def refreshed(work: Work) -> Work:
    """With what is due worked out anew."""
    so_far, sheet = progress(work.notes), work.notes.sheet
    begun = [n for n, page in enumerate(sheet.pages) if page.entries] if sheet else []
    # Only a doubt or missing edgework lets the player read on ahead of the stage that is due.
    question = so_far.question
    is_lacking = isinstance(question, Ask) and not (question.preface or is_edgework(question.slot))
    stage = so_far.stage if is_lacking else max([so_far.stage, *begun])
    return replace(work, due=so_far.due, stage=stage)
