"""The words for what an update did, and the question that it may raise."""

from collections.abc import Iterator

from grammar.dialogue.notes.outcomes import (
    Did,
    LeftBomb,
    Misplaced,
    Obstacle,
    Outcome,
    Resumed,
    RulesChanged,
    Struck,
    Undone,
    Unfit,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Offer, Restore
from grammar.dialogue.reply.held import read_back
from grammar.dialogue.reply.prompts import sentence, strike_count
from grammar.words.marks import OtherRules
from grammar.words.values import spoken

_MOST_WORDS_READ_BACK = 12
_PLAIN: dict[object, str] = {
    Did.NEW_BOMB: "New bomb.",
    Did.CANCELLED: "Cancelled.",
    Did.FOUND_NO_MODULE: "No module is open.",
    Unfit.TOO_MUCH_WORK: "That is too much at once; give it in shorter lines.",
    Unfit.TOO_MANY_VALUES: "Too many values.",
    Unfit.NO_SUCH_PLACE: "I cannot place that.",
}


def reason_for(obstacle: Obstacle) -> str:
    if isinstance(obstacle, Misplaced):
        return sentence(f"{spoken(obstacle.cell)} cannot be there")
    return _PLAIN[obstacle] if isinstance(obstacle, Unfit) else obstacle.reason


def remarks_on(outcome: Outcome, notes: Notes) -> Iterator[str]:
    match outcome:
        case Did.SET_STRIKES:
            yield strike_count(notes.casing.strikes)
        case Did.RETURNED:
            yield f"Stage {spoken(progress(notes).stage + 1)}."
        case Did():
            yield _PLAIN[outcome]
        case Struck():
            yield from _after_a_strike(outcome, notes)
        case RulesChanged(module) if module.rules:
            yield sentence(f"{module.rules.noun} {notes.rules_of(module)} from now on")
        case Resumed():
            yield "Resumed."
        case Undone(before):
            yield _undone(before, notes)


def question_after(outcome: Outcome, notes: Notes) -> Offer | None:
    module = notes.module
    match outcome:
        case Resumed(question):
            return question
        case LeftBomb(former, by_its_serial):
            words = "Is this a new bomb?" if by_its_serial else "New bomb?"
            return Offer((), (Restore(former),), words)
        case Struck.AND_IS_UNCHANGED if module and module.rules and progress(notes).uses_edgework:
            words = f"Or shall I try the other {module.rules.noun}?"
            return Offer((OtherRules(module.key),), (), words, alone=True)
    return None


def _after_a_strike(struck: Struck, notes: Notes) -> Iterator[str]:
    yield f"Strike {spoken(notes.casing.strikes)}."
    if struck is Struck.AND_WENT_BACK:
        yield f"Stage {spoken(progress(notes).stage + 1)} again."
    elif struck is Struck.AND_IS_UNCHANGED:
        held = " ".join(line.text for line in read_back(notes))
        yield held if len(held.split()) <= _MOST_WORDS_READ_BACK else "To check it, say read back."


def _undone(before: Notes, after: Notes) -> str:
    place = before.focus
    if place is None or before.stack != after.stack:
        return "Undone."
    pairs = enumerate(zip(before.entry(place).cells, after.entry(place).cells, strict=True))
    rows = {place.slot.shape.row_at(at) for at, (old, new) in pairs if old != new}
    name = place.slot.span_name(*min(rows)) if len(rows) == 1 else place.slot.name
    return sentence(f"{name} undone") if rows else "Undone."
