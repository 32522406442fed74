"""Opening, leaving and closing the copies of modules, and what a strike does to them."""

from dataclasses import replace

from grammar.api.module import Module, OnStrike
from grammar.dialogue.progress import progress
from grammar.dialogue.state import Aim, Notes, Page, Place, Sheet

_STARTED_OVER = 5.0


def opened(notes: Notes, module: Module, copy: str) -> Notes:
    """The copy that the player means: the one left unfinished, or else a new one."""
    notes = hushed(notes, module.needy)
    own = [sheet for sheet in notes.sheets if sheet.module is module]
    if notes.module is module and notes.sheet and notes.sheet.is_blank and not module.needy:
        return earlier_copy(notes) or notes if copy == "earlier" else notes
    unfinished = [s for s in own if not (s.closed or progress(notes, s).is_likely_over)]
    if copy == "earlier" and own:
        return _entered(notes, (unfinished or own)[-1])
    # A needy module that was left has woken anew.
    if copy == "another" or not unfinished or (module.needy and notes.module is not module):
        return with_new_copy(notes, module)
    if unfinished[-1] is notes.sheet:
        return _perhaps_started_over(notes)
    return _entered(notes, unfinished[-1])


def with_new_copy(notes: Notes, module: Module) -> Notes:
    sheet = Sheet(notes.numbered + 1, module, (Page(notes.numbered + 1, {}),))
    kept = (s for s in notes.sheets if not (s.module is module and module.needy))
    return _entered(replace(notes, sheets=(*kept, sheet), numbered=sheet.number), sheet)


def earlier_copy(notes: Notes) -> Notes | None:
    """In place of a copy that is open but blank."""
    sheet = notes.sheet
    if sheet is None or not sheet.is_blank:
        return None
    earlier = [s for s in notes.sheets if s.module is sheet.module and not s.is_blank]
    return _entered(notes, earlier[-1]) if earlier else None


def _entered(notes: Notes, sheet: Sheet) -> Notes:
    cuts_in = sheet.module.needy
    notes = hushed(notes, cuts_in)
    numbers = {s.number for s in notes.sheets if not s.module.needy}
    stack = (*(n for n in notes.stack if cuts_in and n in numbers), sheet.number)
    sheets = tuple(s for s in notes.sheets if s.number in stack or not s.is_blank)
    casing = replace(notes.casing, listing=None) if notes.casing.listing else notes.casing
    notes = replace(notes, sheets=sheets, stack=stack, casing=casing, aim=Aim())
    return replace(notes, focus=_last_written(notes))


def _last_written(notes: Notes) -> Place | None:
    pages = enumerate(notes.sheet.pages if notes.sheet else ())
    places = [Place(slot, stage) for stage, page in pages for slot in page.entries]
    return places[-1] if places else None


def resumed(notes: Notes) -> Notes:
    """Back with the module that a needy one cut in on."""
    notes = replace(notes, stack=notes.stack[:-1], aim=Aim())
    return replace(notes, focus=_last_written(notes))


def _perhaps_started_over(notes: Notes) -> Notes:
    """A module that is named again while half read may be read again from its start."""
    place = _last_written(notes)
    if place is None or not place.slot.shape.width or place.slot.shape.is_list:
        return notes
    entry = notes.entry(place)
    if entry.is_read:
        return notes
    blank = entry.draft.emptied(0, place.slot.shape.size, _STARTED_OVER)
    return notes.with_entry(entry.ranked((*entry.drafts, blank)), place.stage)


def hushed(notes: Notes, interrupted: bool = False) -> Notes:
    """The player has stopped reading, so every list of the open sheet is as long as it gets.

    After an interruption, that holds only where a list that was cut short gives no wrong answer.
    """
    for stage, page in enumerate(notes.sheet.pages if notes.sheet else ()):
        for slot, entry in page.entries.items():
            ends = not interrupted or (
                entry.is_read and (slot.self_checking or slot.shape.required)
            )
            if ends and not entry.closed and (entry.may_go_on or not entry.is_read):
                notes = notes.with_entry(replace(entry, closed=True), stage)
    return notes


def gone_on_to(notes: Notes, place: Place) -> Notes:
    """New values reopen the sheet, and end any other list of their stage that is long enough."""
    if notes.sheet is None:
        return notes
    if notes.sheet.closed:
        notes = notes.with_sheet(replace(notes.sheet, closed=False))
    for slot in notes.module.slots if notes.module else ():
        entry = notes.entry(Place(slot, place.stage))
        is_other = place.slot not in (slot, slot.counted_by)
        if is_other and slot.shape.is_list and entry.is_read and entry.may_go_on:
            notes = notes.with_entry(replace(entry, closed=True), place.stage)
    return notes


def dropped(notes: Notes) -> Notes:
    sheets = tuple(sheet for sheet in notes.sheets if sheet is not notes.sheet)
    return resumed(replace(notes, sheets=sheets))


def back_at_stage(notes: Notes, stage: int) -> Notes:
    if notes.sheet is None:
        return notes
    page = Page(notes.numbered + 1, {})
    sheet = replace(notes.sheet, pages=(*notes.sheet.pages[:stage], page), closed=False)
    return replace(notes.with_sheet(sheet), numbered=page.number, focus=None, aim=Aim())


def struck(notes: Notes) -> Notes:
    """What the game does to the open module."""
    so_far, module = progress(notes), notes.module
    if module is None or not so_far.tells or (notes.sheet and notes.sheet.closed):
        return notes
    if module.on_strike is OnStrike.KEEPS_ALL:
        return notes
    return back_at_stage(
        notes, 0 if module.on_strike is OnStrike.STARTS_OVER else so_far.tells[-1][0]
    )
