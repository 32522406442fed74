"""Answers that a strike or a solve has changed, on modules that the player has left."""

from dataclasses import replace

from grammar.api.casing import SOLVED
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Sheet, State

_MOST_SINCE = 3
"""One that was left before so many modules were opened has been solved."""


def overtaken(before: Notes, state: State) -> tuple[State, list[str]]:
    """Each is withdrawn once, and is given anew if the player goes back to it."""
    notes, told, lines = state.notes, dict(state.told), []
    for sheet in notes.sheets[-_MOST_SINCE:] if _has_moved_on(before, notes) else ():
        if _is_outdated(state, sheet):
            del told[sheet.pages[-1].number]
            lines.append(f"If {sheet.module.title} is unsolved, go back to it: it has changed.")
    return replace(state, told=told) if lines else state, lines


def _has_moved_on(before: Notes, notes: Notes) -> bool:
    was = before.find(notes.sheet.number) if notes.sheet else None
    is_solved = notes.sheet and notes.sheet.closed and not (was and was.closed)
    count = notes.casing.entry(SOLVED).values
    is_recounted = count and count != before.casing.entry(SOLVED).values
    return bool(is_solved or is_recounted) or notes.casing.strikes != before.casing.strikes


def _is_outdated(state: State, sheet: Sheet) -> bool:
    notes, module = state.notes, sheet.module
    if not module.is_perishable or sheet.closed or module is notes.module:
        return False
    told = state.told.get(sheet.pages[-1].number)
    return bool(told) and told != tuple(tell.answer for tell in progress(notes, sheet).latest)
