"""Opening, leaving and closing the copies of modules, and what a strike does to them."""

from collections.abc import Iterable
from dataclasses import replace

from grammar.api.module import Module, OnStrike
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Aim, Notes, Page, Place, Sheet

_STARTED_OVER = 5.0


def opened(notes: Notes, module: Module, copy: str) -> Notes:
    """The copy that the player means: the one left unfinished, or else a new one."""
    notes = hushed(notes, module.needy)
    if notes.module is module and notes.sheet and notes.sheet.is_blank and not module.needy:
        return earlier_copy(notes) or notes if copy == "earlier" else notes
    own = _copies(notes, module)
    unfinished = next((sheet for sheet in own if _goes_on(notes, sheet)), None)
    if copy == "earlier" and own:
        return _entered(notes, unfinished or own[0])
    # A needy module that was left has woken anew.
    if copy == "another" or not unfinished or (module.needy and notes.module is not module):
        return with_new_copy(notes, module, is_another=copy == "another")
    if unfinished is notes.sheet:
        return _perhaps_started_over(notes)
    return _entered(notes, unfinished)


def _copies(notes: Notes, module: Module) -> list[Sheet]:
    """The latest first."""
    return [sheet for sheet in reversed(notes.sheets) if sheet.module is module]


def _goes_on(notes: Notes, sheet: Sheet) -> bool:
    is_over = sheet.closed or sheet.standing in ("done", "uncounted")
    return not (is_over or progress(notes, sheet).is_likely_over)


def with_new_copy(notes: Notes, module: Module, is_another: bool = False) -> Notes:
    """Unless the player calls it another, it is a struck one read anew, and counts in its place."""
    own, number = _copies(notes, module), notes.numbered + 1
    if module.needy:
        notes = _without(notes, own)
    to_redo = (s for s in own if s.struck and not s.closed and s.standing != "uncounted")
    redone = None if is_another or module.needy else next(to_redo, None)
    if redone:
        notes = notes.with_sheet(replace(redone, standing="uncounted"))
    sheet = Sheet(number, module, (Page(number, {}),), redoes=redone.number if redone else 0)
    return _entered(replace(notes, sheets=(*notes.sheets, sheet), numbered=number), sheet)


def earlier_copy(notes: Notes) -> Notes | None:
    """In place of a copy that is open but blank."""
    sheet = notes.sheet
    if sheet is None or not sheet.is_blank:
        return None
    earlier = next((each for each in _copies(notes, sheet.module) if not each.is_blank), None)
    return _entered(notes, earlier) if earlier else None


def _entered(notes: Notes, sheet: Sheet) -> Notes:
    cuts_in = sheet.module.needy
    notes = _taken_up(hushed(notes, cuts_in), sheet.number)
    held = [each for each in map(notes.find, notes.stack) if each]
    stack = (*(each.number for each in held if cuts_in and not each.module.needy), sheet.number)
    # A needy module may have been left with no other being entered.
    left = {*held, *(each for each in notes.sheets if each.module.needy)}
    notes = _without(notes, [each for each in left if each.number not in stack and each.is_blank])
    casing = replace(notes.casing, listing=None) if notes.casing.listing else notes.casing
    notes = replace(notes, stack=stack, casing=casing, aim=Aim())
    return replace(notes, focus=_last_written(notes))


def _taken_up(notes: Notes, number: int) -> Notes:
    """The sheet is to be judged anew."""
    sheet = notes.find(number)
    if sheet is None or sheet.standing == "in hand":
        return notes
    return notes.with_sheet(replace(sheet, standing="in hand", done_as=""))


def _without(notes: Notes, unwanted: Iterable[Sheet]) -> Notes:
    for sheet in unwanted:
        kept = tuple(each for each in notes.sheets if each is not sheet)
        notes = _taken_up(replace(notes, sheets=kept), sheet.redoes)
    return notes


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
    if notes.sheet.closed or notes.sheet.struck:
        notes = notes.with_sheet(replace(notes.sheet, closed=False, struck=False))
    for slot in notes.module.slots if notes.module else ():
        entry = notes.entry(Place(slot, place.stage))
        is_other = place.slot not in (slot, slot.counted_by)
        if is_other and slot.shape.is_list and entry.is_read and entry.may_go_on:
            notes = notes.with_entry(replace(entry, closed=True), place.stage)
    return notes


def dropped(notes: Notes) -> Notes:
    return resumed(_without(notes, [notes.sheet] if notes.sheet else []))


def back_at_stage(notes: Notes, stage: int) -> Notes:
    if notes.sheet is None:
        return notes
    page = Page(notes.numbered + 1, {})
    sheet = replace(
        notes.sheet, pages=(*notes.sheet.pages[:stage], page), closed=False, struck=False
    )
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


def blamed(notes: Notes) -> Notes:
    """The open module is not done, however it may seem."""
    sheet = notes.sheet
    if sheet is None or sheet.closed or not progress(notes).is_likely_over:
        return notes
    return notes.with_sheet(replace(sheet, struck=True))


def earlier_copy_blamed(notes: Notes) -> Notes:
    """A name beside a strike has opened a blank copy, which is then the struck one read anew."""
    blank, earlier = notes.sheet, earlier_copy(notes)
    sheet = blamed(earlier).sheet if earlier else None
    if blank is None or sheet is None or not sheet.struck:
        return notes
    notes = notes.with_sheet(replace(sheet, standing="uncounted"))
    return notes.with_sheet(replace(blank, redoes=sheet.number))


def cleared(notes: Notes) -> Notes:
    """The open module has a new answer, or its strike was taken back."""
    sheet = notes.sheet
    return notes.with_sheet(replace(sheet, struck=False)) if sheet and sheet.struck else notes
