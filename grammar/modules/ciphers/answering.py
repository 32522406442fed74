"""A cipher is answered as soon as a likely reading gives a word."""

from grammar.api import Bomb, Slot, Steps, Wait
from grammar.modules.ciphers.asking import to_go_on
from grammar.modules.ciphers.case import Case
from grammar.modules.ciphers.faultfinding import (
    Step,
    about_all_of,
    disproofs,
    find_fault,
    guesses_against,
    has_real_words,
    without_proofs,
)
from grammar.modules.ciphers.screens import Layout
from grammar.modules.ciphers.telling import answer
from solver.mods.ciphers.checking import Solution, is_borne_out, words

# Any reading may give some word by chance, so only a few likely ones are trusted.
_TRUSTED_READINGS = 12
_TRUSTED_COST = 8.0


def play(layout: Layout, bomb: Bomb) -> Steps:
    case = Case(layout, bomb)
    unended = [slot for slot in layout.slots if bomb.entry(slot).may_go_on]
    step = _from_readings(case, bool(unended))
    if step and not any(_may_be_cut_short(case, slot) for slot in unended):
        yield step
    elif case.lacking(case.shown) and not step:
        yield to_go_on(case)
    elif unended:
        yield Wait(unended[0])
    else:
        # The proofs can tell between ways to part the values.
        every = (reading.shown for reading in case.readings)
        yield next(find_fault(case, min(every, key=lambda each: len(disproofs(case, each)))))


def _may_be_cut_short(case: Case, slot: Slot) -> bool:
    """Most of a field of no fixed length can give another word. Most of a keyword hardly can."""
    field = case.bomb.entry(slot).last_field
    return field is not None and not field.is_a_word


def _from_readings(case: Case, may_go_on: bool) -> Step | None:
    readings = case.readings[:_TRUSTED_READINGS]
    trusted = [shown for cost, shown in readings if cost <= _TRUSTED_COST]
    found = [each for shown in trusted for each in words(case.cipher, shown, case.keys)]
    if not found and readings and case.layout.proofs and not may_go_on:
        # A word from the likeliest reading is far surer than a proof that was said in passing.
        found = list(words(case.cipher, without_proofs(case, readings[0].shown), case.keys))
    found = [each for each in found if is_borne_out(case.cipher, each)] or found
    if not found:
        return None
    best = found[0]
    rivals = [each for each in found if each.word != best.word]
    if not rivals:
        guesses = () if has_real_words(case, best) else guesses_against(case, best.shown, best.word)
        return next(iter(guesses), None) or answer(case, best)
    if rivals[0].shown == best.shown:
        return case.question_between([best.key, rivals[0].key])
    return _between(case, best, rivals[0])


def _between(case: Case, best: Solution, rival: Solution) -> Step:
    for screen, ours, theirs in zip(case.layout.screens, best.shown, rival.shown, strict=False):
        if ours != theirs and screen.is_needed(best.shown):
            if screen.slot.shape.fields:
                return about_all_of(case, screen)
            return next(screen.differences(ours, theirs))
    return answer(case, best)
