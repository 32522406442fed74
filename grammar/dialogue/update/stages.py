"""What a stage's number does: in a log, in a module that builds up, and in any other."""

from dataclasses import replace

from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.outcomes import Unfit
from grammar.dialogue.notes.state import Notes, Place, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.dialogue.update.around import Around
from grammar.syntax.phrases import Meaning
from grammar.words.marks import (
    RETRACTIONS,
    Command,
    Op,
    Open,
    Stage,
    Value,
)


def ready_to_log(around: Around, work: Work, is_due: bool) -> Work:
    """The value may come after a pause, and is then no echo of the last."""
    is_last = is_due and all(isinstance(mark, Op) for mark in around.later)
    return work.noting(replace(work.notes, focus=None)) if is_last else work


def at_stage(around: Around, work: Work, index: int | None) -> Work:
    is_over = any(mark in (Command.DONE, Command.SOLVED) for mark in around.later[:1])
    if work.notes.is_in_a_log and index is not None and around.later[:1] == [Op.SCRATCH]:
        return _without_stage(work, index)
    if work.notes.is_in_a_log and not is_over:
        due = work.stage + bool(work.written)
        stage = due if index is None else index
        work = ready_to_log(
            around,
            work.paying("a stage out of turn", stage != due and not around.is_retracted),
            stage == due,
        )
        return replace(work, stage=stage, due=_first_place(work.notes, stage), is_staged=True)
    if index is None or index == work.stage or is_over:
        return replace(work, is_staged=index == work.stage and builds_up(work.notes))
    if builds_up(work.notes) and index and around.later:
        is_blank = work.notes.sheet is not None and work.notes.sheet.is_blank
        work = work.paying("a stage out of turn", is_blank)
        return replace(work, stage=index, due=_first_place(work.notes, index), is_staged=True)
    if index > work.stage:
        return work
    if any(mark in RETRACTIONS for mark in (*around.earlier, *around.later)):
        return replace(work, stage=index)
    return refreshed(work.noting(sheets.back_at_stage(work.notes, index)))


def _without_stage(work: Work, index: int) -> Work:
    """Only the last of a log can be one too many."""
    notes, place = work.notes, _first_place(work.notes, index)
    if place is None or notes.entry(place._replace(stage=index + 1)).values:
        return work.refusing(Unfit.NO_SUCH_PLACE, 0)
    is_held = bool(notes.entry(place).values)
    notes = sheets.back_at_stage(notes, index) if is_held else replace(notes, focus=None)
    return replace(refreshed(work.noting(notes)), insists=True)


def calls_the_end(work: Work) -> bool:
    """Whether the line says that a log is over."""
    is_called = any(not (place.slot.echo or is_edgework(place.slot)) for place in work.written)
    return is_called and work.notes.is_in_a_log


def builds_up(notes: Notes) -> bool:
    return notes.module is not None and notes.module.builds_up


def _first_place(notes: Notes, stage: int) -> Place | None:
    return Place(notes.module.slots[0], stage) if notes.module else None


def stage_first(meaning: Meaning) -> Meaning:
    """As in "a six for stage two"."""
    places = [at for at, mark in enumerate(meaning) if isinstance(mark, Value | Stage)]
    if [type(meaning[at]) for at in places] != [Value, Stage]:
        return meaning
    value, stage = places
    return (*meaning[:value], meaning[stage], *meaning[value:stage], *meaning[stage + 1 :])


def count_last(meaning: Meaning) -> Meaning:
    """In "five, and three wires" the three is no entry of the log, but the next module's."""
    places = [at for at, mark in enumerate(meaning) if isinstance(mark, Value | Stage | Open)]
    for one, two, name in zip(places, places[1:], places[2:], strict=False):
        is_surplus = [type(meaning[at]) for at in (one, two, name)] == [Value, Value, Open]
        if is_surplus and name == two + 1 and set(meaning[one:two]).isdisjoint(RETRACTIONS):
            return (*meaning[:two], meaning[name], meaning[two], *meaning[name + 1 :])
    return meaning
