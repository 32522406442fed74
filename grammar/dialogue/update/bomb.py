"""Going on to the next bomb, and the choice of rules, which outlasts one."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.casing import SERIAL, Casing
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.state import Notes, Offer, Place, Restore, State, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.dialogue.reply.prompts import strike_count
from grammar.words.marks import (
    RETRACTIONS,
)


def next_bomb(work: Work, asks: bool) -> Work:
    old = work.notes
    fresh = refreshed(
        replace(work, notes=Notes(rules=old.rules, numbered=old.numbered), written=())
    )
    if asks:
        return replace(fresh, offer=Offer((), (Restore(old),), "New bomb?"))
    return fresh if "New bomb." in work.remarks else fresh.remarking("New bomb.")


def former_bomb(state: State) -> Notes | None:
    """The one that a "no" brings back, while it is a question whether this is a new bomb."""
    restore = restore_in(state.offer.no if state.offer else ())
    return restore.notes if restore else None


def restore_in(marks: Sequence[object]) -> Restore | None:
    return next((mark for mark in marks if isinstance(mark, Restore)), None)


def restored(work: Work, restore: Restore) -> Work:
    """A strike that came while the question was open belongs to the bomb that is brought back."""
    now, notes = work.notes, restore.notes
    notes = replace(notes, rules=now.rules, numbered=max(now.numbered, notes.numbered))
    work = replace(work, insists=True, offer=restore.question).remarking("Resumed.")
    if now.casing.strikes:
        total = notes.casing.strikes + now.casing.strikes
        notes = replace(notes, casing=replace(notes.casing, strikes=total))
        work = work.remarking(strike_count(total))
    return refreshed(work.noting(notes))


def other_rules(work: Work, language: Language, key: str) -> Work:
    module, notes = language.modules[key], work.notes
    if module.rules is None:
        return work
    versions = module.rules.versions
    following = versions[(versions.index(notes.rules_of(module)) + 1) % len(versions)]
    notes = replace(sheets.earlier_copy(notes) or notes, rules={**notes.rules, key: following})
    if notes.resumed_rules is not None:
        notes = replace(notes, resumed_rules={**notes.resumed_rules, key: following})
    return work.noting(notes).remarking(
        f"{module.rules.noun.capitalize()} {following} from now on."
    )


def if_another_bomb(before: Notes, work: Work, marks: Sequence[object]) -> Work:
    """A wholly different serial after an answer is the next bomb, unless the player says no."""
    notes, place = work.notes, Place(SERIAL)
    old, new = notes.answered.entry(SERIAL) if notes.answered else None, notes.entry(place)
    if not (old and old.is_read and new.is_read and place in work.written):
        return work
    differing = sum(a != b for a, b in zip(old.cells, new.cells, strict=True))
    if differing < 4 or any(mark in RETRACTIONS for mark in marks):
        return work
    given = {p.slot: notes.entry(p) for p in work.written if is_edgework(p.slot)}
    casing = Casing(given, totalled=notes.casing.totalled & given.keys())
    kept = tuple(s for s in notes.sheets if s is notes.sheet and s.number > notes.answered_at)
    fresh = Notes(casing, kept, tuple(s.number for s in kept), notes.rules, notes.numbered, place)
    return replace(work, notes=fresh, offer=Offer((), (Restore(notes),), "Is this a new bomb?"))
