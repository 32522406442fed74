"""Runs a module's generator over what the player has said."""

from functools import lru_cache
from typing import NamedTuple

from grammar.api.casing import Casing
from grammar.api.doubts import question_about
from grammar.api.slots import Slot
from grammar.api.steps import Ask, Check, Question, Stuck, Tell, Wait
from grammar.api.view import Bomb
from grammar.dialogue.notes.state import Notes, Place, Sheet, is_edgework
from solver.edgework import PuzzleError


class Progress(NamedTuple):
    tells: tuple[tuple[int, Tell], ...] = ()
    """Each with its stage."""
    question: Question | None = None
    """None if the module has run to its end."""
    stage: int = 0
    uses_edgework: bool = False
    consults_edgework: bool = False
    """It looked at some, whether or not anything came to hang on it."""

    @property
    def due(self) -> Place | None:
        if not isinstance(self.question, Ask | Check | Wait):
            return None
        return place_of(self.question.slot, self.stage)

    @property
    def is_finished(self) -> bool:
        return bool(self.tells) and self.question is None

    @property
    def may_be_over(self) -> bool:
        optional = isinstance(self.question, Ask) and self.question.optional
        return (
            self.is_finished
            or optional
            or (isinstance(self.question, Wait) and self.question.slot.shape.is_list)
        )

    @property
    def is_likely_over(self) -> bool:
        return self.may_be_over and not (isinstance(self.question, Ask) and self.question.expected)

    @property
    def is_busy(self) -> bool:
        return self.question is not None and not self.is_likely_over

    @property
    def stages_done(self) -> int:
        """As the player counts them, since a stage that is read twice takes up two."""
        return len({stage for stage, _ in self.tells if stage < self.stage})

    @property
    def latest(self) -> list[Tell]:
        """What the last stage that has an answer tells."""
        return [tell for stage, tell in self.tells if stage == self.tells[-1][0]]


def place_of(slot: Slot, stage: int) -> Place:
    return Place(slot, 0 if is_edgework(slot) else stage)


def progress(notes: Notes, sheet: Sheet | None = None) -> Progress:
    """Of the open sheet, unless another is named. With none open, only edgework can be in doubt."""
    if sheet := sheet or notes.sheet:
        return _run(sheet, notes.casing, notes.rules_of(sheet.module))
    begun = (entry for entry in notes.casing.entries.values() if entry.values or entry.refused)
    return Progress(question=next(filter(None, map(question_about, begun)), None))


# Enough for one turn's readings. Sheets that were left are not run, so their number is no matter.
@lru_cache(maxsize=256)
def _run(sheet: Sheet, casing: Casing, rules: str) -> Progress:
    bomb = Bomb([page.entries for page in sheet.pages], casing, rules)
    tells: list[tuple[int, Tell]] = []
    question: Question | None = None
    try:
        for step in sheet.module.play(bomb):
            if not isinstance(step, Tell):
                question = step
                break
            tells.append((bomb.stage, step))
    except PuzzleError as error:
        question = Stuck(str(error))
    return Progress(tuple(tells), question, bomb.stage, bomb.uses_edgework, bomb.consults_edgework)
