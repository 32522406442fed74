"""The words for what an update did, and the question that it may raise."""

from collections.abc import Iterator, Mapping, Sequence

from grammar.api.module import Module
from grammar.dialogue.notes.outcomes import (
    Did,
    LeftBomb,
    Logged,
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
from grammar.dialogue.reply.held import briefly_read_back
from grammar.dialogue.reply.prompts import called, logged, sentence, strike_count
from grammar.syntax.phrases import Meaning
from grammar.words.marks import Command, Manual, Open, OtherRules, Stranger, Which, opener_in
from grammar.words.values import spoken

OUR_MANUAL = "manual version one, code two four one, with no rule seed"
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
        case Logged(stage, entry):
            yield logged(stage, entry)
        case Struck():
            yield from _after_a_strike(outcome, notes)
        case RulesChanged(module) if module.rules:
            yield sentence(f"{module.rules.noun} {notes.rules_of(module)} from now on")
        case Resumed():
            yield "Resumed."
        case Undone(before):
            yield _undone(before, notes)
        case Stranger():
            yield "I do not know that module."
        case Manual(is_ours):
            yield "That is the manual that I know." if is_ours else f"I know only {OUR_MANUAL}."
        case _:
            yield _PLAIN.get(outcome, "")


def question_after(outcome: Outcome, notes: Notes, modules: Mapping[str, Module]) -> Offer | None:
    module = notes.module
    match outcome:
        case Resumed(question):
            return question
        case LeftBomb(former, by_its_serial):
            words = "Is this a new bomb?" if by_its_serial else "New bomb?"
            return Offer((), (Restore(former),), words)
        case Struck(effect="none") if module and module.rules and progress(notes).uses_edgework:
            words = f"Or shall I try the other {module.rules.noun}?"
            return Offer((OtherRules(module.key),), (), words, alone=True)
        case Did.CALLED_DONE_EARLY if module and notes.sheet:
            words = f"Is {called(notes, notes.sheet)} solved?"
            return Offer(
                (Open(module.key, notes.sheet.number), Command.SOLVED),
                (Command.END,),
                words,
                alone=True,
            )
        case Stranger(_, meaning) if opener := opener_in(meaning):
            return Offer(
                meaning,
                (),
                f"Or is it simply {modules[opener.scope].title}?",
            )
        case Which(meanings):
            return _which(meanings, notes, modules)
    return None


def _which(meanings: Sequence[Meaning], notes: Notes, modules: Mapping[str, Module]) -> Offer:
    """About the likeliest. A "no" leads to the next."""
    openers = [opener for opener in map(opener_in, meanings) if opener]
    module, copy, rest = modules[openers[0].scope], openers[0].copy, tuple(meanings[1:])
    if isinstance(copy, int) and (sheet := notes.find(copy)):
        words = f"For {called(notes, sheet)}?"
    elif any(other.scope == module.key for other in openers[1:]):
        words = f"Another {module.title.removeprefix('The ')}?"
    else:
        words = module.told_apart_by or f"Is it {module.title}?"
    keys = [opener.scope for opener in openers]
    named = dict(reversed(list(zip(keys, meanings, strict=True))))
    # Of two copies, one must be meant. Of two guesses, neither may be.
    is_left = len(rest) == 1 and openers[1].scope == module.key
    otherwise = rest[0] if is_left else (Which(rest),) * bool(rest)
    return Offer(meanings[0], otherwise, words, named=named)


def _after_a_strike(struck: Struck, notes: Notes) -> Iterator[str]:
    sheet = notes.find(struck.sheet)
    is_open = sheet is None or sheet is notes.sheet
    where = "" if sheet is None or is_open else f", on {called(notes, sheet)}"
    yield f"Strike {spoken(notes.casing.strikes)}{where}."
    if struck.effect == "went back":
        yield f"Stage {spoken(progress(notes, sheet).stage + 1)} again."
    elif struck.effect == "none" and is_open:
        yield from [line.text for line in briefly_read_back(notes)] or [
            "To check it, say read back."
        ]


def _undone(before: Notes, after: Notes) -> str:
    place = before.focus
    if before.casing.strikes > after.casing.strikes:
        return "Strike undone."
    if place is None or before.stack != after.stack:
        return "Undone."
    pairs = enumerate(zip(before.entry(place).cells, after.entry(place).cells, strict=True))
    rows = {place.slot.shape.row_at(at) for at, (old, new) in pairs if old != new}
    name = place.slot.span_name(*min(rows)) if len(rows) == 1 else place.slot.name
    return sentence(f"{name} undone") if rows else "Undone."
