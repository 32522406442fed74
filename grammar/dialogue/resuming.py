"""What outlives a game that is cut short, and the offer to go on with it."""

from collections.abc import Mapping
from dataclasses import replace

from grammar.dialogue.progress import progress
from grammar.dialogue.replies import Reply, say
from grammar.dialogue.state import Notes, Offer, Restore, State


def remembered(state: State) -> State:
    """The bomb, and the answers that the player has surely heard. It holds no words."""
    unsure = {page: told for page, told in _surely_told(state) if state.told.get(page, ()) != told}
    told = {**state.told, **unsure} if unsure else state.told
    return State(offered_bomb(state) or state.notes, told=told)


def is_worth_resuming(notes: Notes) -> bool:
    casing = notes.casing
    return bool(casing.entries or casing.items or not all(s.is_blank for s in notes.sheets))


def after_restart(earlier: State, rules: Mapping[str, str], caution: str = "") -> Reply:
    """A new game, in which the bomb that is remembered is offered and never assumed."""
    notes, fresh = earlier.notes, State(Notes(rules=rules))
    if not is_worth_resuming(notes):
        return say(fresh, [caution])
    offer = Offer((Restore(notes),), (), "Resume the last bomb?", age=None)
    is_ruled_anew = notes.resumed_rules is None and notes.rules != rules
    lines = [caution, "The rules have changed since." * is_ruled_anew, offer.question]
    blank = replace(fresh.notes, numbered=notes.numbered)
    return say(replace(fresh, notes=blank, told=earlier.told, offer=offer), lines)


def offered_bomb(state: State) -> Notes | None:
    """The bomb of a game that was cut short, if the offer to resume it has had no reply."""
    marks = state.offer.yes if state.offer else ()
    return next((mark.notes for mark in marks if isinstance(mark, Restore)), None)


def _surely_told(state: State) -> list[tuple[int, tuple[str, ...]]]:
    """By page of the open sheet: all but the latest answers, which a crash may have cut off."""
    notes, sheet = state.notes, state.notes.sheet
    if sheet is None or sheet.struck:
        return []
    kept = progress(notes).tells[:-1]
    if state.past and state.past[-1].stack == notes.stack:
        kept = kept[: len(progress(state.past[-1]).tells)]
    return [
        (page.number, tuple(tell.answer for at, tell in kept if at == stage))
        for stage, page in enumerate(sheet.pages)
    ]
