"""Which modules are done. Each is judged as it is left, so a turn costs the same on any bomb."""

from dataclasses import replace
from typing import NamedTuple

from grammar.dialogue.notes.progress import Progress, progress
from grammar.dialogue.notes.state import Notes, Sheet, Standing, State, is_edgework


class Score(NamedTuple):
    strikes: int
    done: tuple[str, ...]
    """Titles."""
    unfinished: tuple[Sheet, ...]
    open: Sheet | None


def score_of(state: State) -> Score:
    """It is the last bomb's, for as long as a "no" would bring that one back."""
    notes = state.former_bomb or state.notes
    done, unfinished = [], []
    for sheet in notes.sheets:
        if sheet.done_as:
            done.append(sheet.done_as)
        elif sheet.standing == "uncounted" or sheet.module.needy:
            continue
        elif sheet.standing == "in hand" and _is_done(notes, sheet):
            done.append(title_of(notes, sheet))
        else:
            unfinished.append(sheet)
    return Score(notes.casing.strikes, tuple(done), tuple(unfinished), notes.sheet)


def title_of(notes: Notes, sheet: Sheet) -> str:
    """An answer may show the module to be a lookalike of the one that was named."""
    keys = [tell.extra.get("module") for tell in progress(notes, sheet).latest]
    return next((each for each in sheet.module.lookalikes if each.key in keys), sheet.module).title


def in_play(before: Notes, notes: Notes) -> list[Sheet]:
    """The only sheets that the change from `before` can bear on. The open one comes last."""
    is_same = _premises(before) == _premises(notes)
    standings = {"in hand"} if is_same else {"in hand", "waiting"}
    found = [sheet for sheet in notes.sheets if sheet.standing in standings]
    return sorted(found, key=lambda sheet: sheet is notes.sheet)


def _premises(notes: Notes) -> object:
    """What a sheet that was left may be waiting for. A strike settles no question."""
    return vars(notes.casing) | {"strikes": None}, notes.rules_in_force


def filed(notes: Notes, sheet: Sheet) -> Notes:
    """With the sheet's standing put on record, if the player has left it."""
    if sheet.number in notes.stack or (standing := _standing(notes, sheet)) == sheet.standing:
        return notes
    title = title_of(notes, sheet) if standing == "done" else ""
    return notes.with_sheet(replace(sheet, standing=standing, done_as=title))


def _standing(notes: Notes, sheet: Sheet) -> Standing:
    if _is_done(notes, sheet):
        return "uncounted" if sheet.module.needy else "done"
    return "waiting" if _may_yet_answer(progress(notes, sheet)) else "unfinished"


def _may_yet_answer(so_far: Progress) -> bool:
    """With no more of its own values. An answer that was given gets no second thoughts."""
    if so_far.due is None:
        return so_far.question is not None
    return is_edgework(so_far.due.slot) or (so_far.consults_edgework and not so_far.tells)


def _is_done(notes: Notes, sheet: Sheet) -> bool:
    """One of no fixed length counts once the player has left it where no more is expected."""
    if sheet.closed or sheet.struck:
        return sheet.closed
    so_far = progress(notes, sheet)
    was_left = bool(so_far.tells) and sheet.number not in notes.stack
    return so_far.is_finished or (was_left and so_far.is_likely_over)
