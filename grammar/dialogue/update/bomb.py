"""What befalls the whole bomb: a strike, its end, and the choice of rules, which outlasts it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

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
from grammar.dialogue.notes.state import (
    OTHER_MANUAL,
    Doubt,
    Notes,
    Place,
    Restore,
    Sheet,
    is_edgework,
)
from grammar.dialogue.notes.work import Work, refreshed
from grammar.words.marks import ONE_FEWER, RETRACTIONS, Manual, Stranger, Strike


def after_strike(work: Work, strike: Strike) -> Work:
    """It is counted, and does to the module that earned it what the game does."""
    notes = sheets.hushed(work.notes)
    before = notes.casing.strikes
    total = before + 1 if strike.total is None else strike.total
    total = max(before - 1, 0) if total == ONE_FEWER else total
    counted = replace(notes, casing=replace(notes.casing, strikes=total))
    work, culprit = replace(work, struck=True), _culprit(notes, strike)
    if total <= before or culprit is None:
        counted = sheets.cleared(counted) if total < before else counted
        return refreshed(work.noting(counted)).having(Did.SET_STRIKES)
    there = sheets.at(counted, culprit)
    after = sheets.struck(there)
    is_new = culprit.closed or progress(there).latest != progress(notes, culprit).latest
    outcome = Struck(
        culprit.number, "went back" if after is not there else "new answer" if is_new else "none"
    )
    after, work = sheets.redrawn(sheets.blamed(after)), work.having(outcome)
    if culprit is not notes.sheet and not progress(notes).is_finished and notes.sheet:
        after = replace(after, stack=notes.stack, focus=notes.focus, aim=notes.aim)
    elif culprit is notes.sheet:
        after = replace(after, stack=notes.stack)
    elif after.focus:
        after = sheets.opened(replace(after, stack=notes.stack), culprit.module, culprit.number)
    if outcome.effect == "went back" or culprit.module.redrawn:
        work = replace(work, insists=True, written=())
    return refreshed(work.noting(after))


def _culprit(notes: Notes, strike: Strike) -> Sheet | None:
    recent = (notes.find(strike.sheet), notes.find(notes.answered_at), notes.sheet)
    named = (sheet for sheet in reversed(notes.sheets) if sheet.module.key in strike.blames)
    suspects = (
        sheet
        for sheet in chain(recent, named)
        if sheet and sheet.module.key in (strike.blames or (sheet.module.key,))
    )
    acted_on = next((sheet for sheet in suspects if progress(notes, sheet).tells), None)
    return None if acted_on is None or acted_on.module.key in strike.spares else acted_on


def with_stranger(work: Work, mark: Stranger | Manual) -> Work:
    """Nothing that is open may take its values."""
    if work.notes.stranger == OTHER_MANUAL and isinstance(mark, Stranger):
        return work.having(Manual(is_ours=False))
    if mark == Manual(is_ours=True):
        return work.noting(replace(work.notes, stranger=None)).having(mark)
    stranger = mark.relative if isinstance(mark, Stranger) else OTHER_MANUAL
    notes = replace(sheets.left(work.notes), stranger=stranger)
    return refreshed(replace(work, notes=notes, written=())).having(mark)


def next_bomb(work: Work, asks: bool) -> Work:
    old = work.notes
    # A rule seed is a setting of the game.
    stranger = OTHER_MANUAL if old.stranger == OTHER_MANUAL else None
    notes = Notes(rules=old.rules, numbered=old.numbered, stranger=stranger)
    fresh = refreshed(replace(work, notes=notes, written=()))
    return fresh.having(LeftBomb(old) if asks else Did.NEW_BOMB)


def restored(work: Work, restore: Restore) -> Work:
    """A strike that came while the question was open belongs to the bomb that is brought back."""
    now, notes = work.notes, restore.notes
    notes = replace(notes, rules=now.rules, numbered=max(now.numbered, notes.numbered))
    doubts = tuple(
        Doubt(about, replace(world, notes=replace(world.notes, rules=now.rules)))
        for about, world in restore.doubts
    )
    work = replace(work, insists=True).having(Resumed(restore.question, doubts))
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
