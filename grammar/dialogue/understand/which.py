"""Whether it is clear which module a line is for, or the player must be asked."""

from collections.abc import Sequence

from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import OTHER_MANUAL, State, is_edgework
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.scopes import FAIR_GUESS, SURE_GUESS
from grammar.syntax.phrases import Meaning
from grammar.words.marks import (
    RETRACTIONS,
    Manual,
    Name,
    Op,
    Open,
    Stranger,
    Value,
    Which,
    has_values,
    opener_in,
)

_NEAR_TIE = 0.8
_WORTH_NAMING = 3
_MOST_CHOICES = 3


def placed(state: State, best: Reading, meaning: Meaning, others: Sequence[Reading]) -> Meaning:
    """The meaning as it is, or a question or a refusal in its place."""
    if best.is_reply or any(isinstance(mark, Manual | Stranger) for mark in meaning):
        return meaning
    if refusal := _beside_a_stranger(state, best, meaning):
        return refusal
    if not (opener_in(meaning) or (_takes(best) and has_values(meaning))):
        return meaning
    rivals = {_sheet_of(state, best): best}
    for each in others:
        if each.cost < best.cost + _WORTH_NAMING and _is_a_rival(state, each, best):
            rivals.setdefault(_sheet_of(state, each), each)
    _, *rest = list(rivals.values())[:_MOST_CHOICES]
    margin = _NEAR_TIE if opener_in(best.meaning) else _WORTH_NAMING
    if _is_fair(state, best) and all(each.cost >= best.cost + margin for each in rest):
        return meaning
    # Where the line's values do not count, neither do a rival's.
    theirs = [
        each.meaning if meaning == best.meaning else (opener_in(each.meaning),) for each in rest
    ]
    return (Which(tuple(_addressed(state, each) for each in (meaning, *theirs))),)


def _beside_a_stranger(state: State, best: Reading, meaning: Meaning) -> Meaning:
    """No value is taken until the player names another module. A needy one may still cut in."""
    stranger, opener, module = state.notes.stranger, opener_in(meaning), best.work.notes.module
    is_new = best.work.notes.numbered > state.notes.numbered
    if stranger is None and is_new and opener == Open(state.rumour):
        stranger = state.rumour
    cuts_in = opener and module and module.needy and module.key != stranger
    if stranger is None or cuts_in or not (opener or (best.work.homeless and has_values(meaning))):
        return ()
    if stranger == OTHER_MANUAL:
        return (Manual(is_ours=False),)
    has_moved_on = opener and not best.scope.is_guess and (opener.scope != stranger or opener.copy)
    is_left = opener and isinstance(opener.copy, int) and opener.scope != stranger
    goes_back = is_left and stranger and any(isinstance(mark, Name) for mark in meaning)
    return () if has_moved_on or goes_back else (Stranger(stranger, meaning if opener else ()),)


def _is_fair(state: State, guess: Reading) -> bool:
    """Whether its looks are enough. Bare values that lead to no answer cut no module off."""
    module = guess.work.notes.module
    is_free = progress(state.notes).is_finished or "needy" in guess.words
    cuts_in = module is not None and module.needy and is_free
    if cuts_in or not progress(sheets.in_hand(state.notes)).is_busy:
        return guess.scope.chance >= FAIR_GUESS
    is_bare = (
        all(isinstance(mark, Value) for mark in guess.parsed.meaning) and not guess.parsed.skipped
    )
    is_idle = guess.scope.chance < 1 and is_bare and not progress(guess.work.notes).tells
    return guess.scope.chance >= SURE_GUESS and not is_idle


def _sheet_of(state: State, reading: Reading) -> object:
    """All new copies of a module are alike."""
    sheet = reading.work.notes.sheet
    return sheet and (sheet.module, min(sheet.number, state.notes.numbered + 1))


def _takes(reading: Reading) -> bool:
    return any(not is_edgework(place.slot) for place in reading.work.written)


def _is_a_rival(state: State, reading: Reading, best: Reading) -> bool:
    """Another copy of the module, or another guess. Or one that would overwrite the open module."""
    opens = sum(isinstance(mark, Open) for mark in reading.meaning)
    if reading.work.refusal or _takes(reading) < _takes(best) or opens != 1:
        return False
    if not opener_in(best.meaning):
        overwrites = (
            progress(best.work.notes).tells[: len(told := progress(state.notes).tells)] != told
        )
        is_new = (
            reading.work.notes.module is not state.notes.module
            and reading.scope.is_guess
            and reading.scope.chance >= FAIR_GUESS
        )
        return (
            overwrites
            and is_new
            and not any(mark in (*RETRACTIONS, Op.NOT) for mark in best.meaning)
        )
    is_a_copy = reading.work.notes.module is best.work.notes.module
    both_guess = reading.scope.is_guess and best.scope.is_guess
    return is_a_copy or both_guess


def _addressed(state: State, meaning: Meaning) -> Meaning:
    sheet = state.notes.sheet
    return (
        meaning
        if opener_in(meaning) or not sheet
        else (Open(sheet.module.key, sheet.number), *meaning)
    )
