"""What befalls the whole bomb: a strike, its end, and the choice of rules, which outlasts it."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.casing import SERIAL, Casing
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.outcomes import (
    Did,
    LeftBomb,
    Resumed,
    RulesChanged,
    Struck,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place, Restore, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.words.marks import ONE_FEWER, RETRACTIONS, Strike


def after_strike(work: Work, strike: Strike, is_repeated: bool) -> Work:
    """It is counted, and does to the open module what the game does."""
    notes = sheets.hushed(work.notes)
    before = notes.casing.strikes
    total = before + (not is_repeated) if strike.total is None else strike.total
    total = max(before - 1, 0) if total == ONE_FEWER else total
    counted = replace(notes, casing=replace(notes.casing, strikes=total))
    work = replace(work, struck=True)
    if total <= before or not progress(notes).tells:
        if total < before:
            counted = sheets.cleared(counted)
        elif total > before and strike.total is None and work.insists:
            counted = sheets.earlier_copy_blamed(counted)
        return refreshed(work.noting(counted)).having(Did.SET_STRIKES)
    after = sheets.struck(counted)
    work = refreshed(work.noting(sheets.blamed(after)))
    if after is not counted:
        return replace(work.having(Struck.AND_WENT_BACK), insists=True, written=())
    is_settled = progress(after).latest != progress(notes).latest or (
        after.sheet and after.sheet.closed
    )
    return work.having(Struck.AND_HAS_A_NEW_ANSWER if is_settled else Struck.AND_IS_UNCHANGED)


def next_bomb(work: Work, asks: bool) -> Work:
    old = work.notes
    fresh = refreshed(
        replace(work, notes=Notes(rules=old.rules, numbered=old.numbered), written=())
    )
    return fresh.having(LeftBomb(old) if asks else Did.NEW_BOMB)


def restored(work: Work, restore: Restore) -> Work:
    """A strike that came while the question was open belongs to the bomb that is brought back."""
    now, notes = work.notes, restore.notes
    notes = replace(notes, rules=now.rules, numbered=max(now.numbered, notes.numbered))
    work = replace(work, insists=True).having(Resumed(restore.question))
    if now.casing.strikes:
        total = notes.casing.strikes + now.casing.strikes
        notes = replace(notes, casing=replace(notes.casing, strikes=total))
        work = work.having(Did.SET_STRIKES)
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
    return work.noting(notes).having(RulesChanged(module))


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
    return work.noting(fresh).having(LeftBomb(notes, by_its_serial=True))
