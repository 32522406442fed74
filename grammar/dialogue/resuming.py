"""What outlives a game that is cut short, and the offer to go on with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Doubt, Notes, Offer, Restore, State, restore_in
from grammar.dialogue.reply.report import Reply, say
from grammar.words.marks import Command


def remembered(state: State) -> State:
    """The bomb, the answers that were surely heard, and what is in doubt."""
    unsure = {page: told for page, told in _surely_told(state) if state.told.get(page, ()) != told}
    told = {**state.told, **unsure} if unsure else state.told
    if offered := restore_in(state.offer.yes if state.offer else ()):
        return State(offered.notes, told=told, expecting=offered.question, doubts=offered.doubts)
    former = state.former_bomb
    if former and not is_worth_resuming(state.notes):
        return State(former, told=told)
    doubts = tuple(
        Doubt(about, State(world.notes, told=world.told)) for about, world in state.doubts
    )
    return State(state.notes, told=told, expecting=state.offer if former else None, doubts=doubts)


def is_worth_resuming(notes: Notes) -> bool:
    casing = notes.casing
    has_values = any(not (sheet.is_blank or sheet.module.needy) for sheet in notes.sheets)
    return bool(casing.entries or casing.items or has_values)


def after_restart(earlier: State, rules: Mapping[str, str], *cautions: str) -> Reply:
    """A new game, in which the bomb that is remembered is offered and never assumed."""
    notes, fresh = earlier.notes, State(Notes(rules=rules))
    if not is_worth_resuming(notes):
        return say(fresh, cautions)
    offer = Offer(
        (Restore(notes, earlier.offer, earlier.doubts),), (), "Resume the last bomb?", age=None
    )
    is_ruled_anew = notes.resumed_rules is None and notes.rules != rules
    lines = [*cautions, "The rules have changed since." * is_ruled_anew, offer.question]
    blank = replace(fresh.notes, numbered=notes.numbered)
    return say(replace(fresh, notes=blank, told=earlier.told, expecting=offer), lines)


def offered_bomb(state: State) -> Notes | None:
    """The bomb of a game that was cut short, if the offer to resume it has had no reply."""
    restore = restore_in(state.offer.yes if state.offer else ())
    return restore.notes if restore else None


def while_on_offer(before: State, after: State, said: Sequence[object]) -> State:
    """Only a reply or another bomb ends the offer to resume, since nothing brings it back."""
    if offered_bomb(before) is None:
        return after
    if Command.YES in said:
        # The blank notes of a restart are nothing to go back to.
        return replace(after, past=())
    if after.offer or Command.NEW_BOMB in said or is_worth_resuming(after.notes):
        return after
    return replace(after, expecting=before.offer)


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
