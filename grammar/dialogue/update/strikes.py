"""A strike is counted, does to the open module what the game does, and is then looked into."""

from dataclasses import replace

from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Offer
from grammar.dialogue.notes.work import Work, refreshed
from grammar.dialogue.reply.prompts import strike_count
from grammar.dialogue.reply.requests import read_back
from grammar.words.marks import ONE_FEWER, OtherRules, Strike
from grammar.words.values import spoken

_MOST_WORDS_READ_BACK = 12


def after_strike(work: Work, strike: Strike, is_repeated: bool) -> Work:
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
        return refreshed(work.noting(counted)).remarking(strike_count(total))
    after = sheets.struck(counted)
    work = refreshed(work.noting(sheets.blamed(after))).remarking(f"Strike {spoken(total)}.")
    if after is not counted:
        return replace(
            work.remarking(f"Stage {spoken(progress(after).stage + 1)} again."),
            insists=True,
            written=(),
        )
    return work if progress(after).latest != progress(notes).latest else _looked_into(work)


def _looked_into(work: Work) -> Work:
    module, sheet = work.notes.module, work.notes.sheet
    if module is None or sheet is None or sheet.closed:
        return work
    held = " ".join(line.text for line in read_back(work.notes))
    work = work.remarking(
        held if len(held.split()) <= _MOST_WORDS_READ_BACK else "To check it, say read back."
    )
    if module.rules and progress(work.notes).uses_edgework:
        question = f"Or shall I try the other {module.rules.noun}?"
        return replace(work, offer=Offer((OtherRules(module.key),), (), question, alone=True))
    return work
