"""Opening, leaving and closing the copies of modules, and what a strike does to them."""

from collections.abc import Iterable
from dataclasses import replace

from grammar.api.casing import SOLVED
from grammar.api.entries import Entry
from grammar.api.module import Module, OnStrike
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Aim, Notes, Page, Place, Sheet
from grammar.syntax.prices import price
from grammar.words.values import ORDINALS, SIDES

_MOST_LISTENING = 6


def opened(notes: Notes, module: Module, copy: str | int) -> Notes:
    """The copy that the player means: one that was left unfinished, or else a new one."""
    notes = hushed(notes, module.needy)
    sheet = next(iter(copies_called(notes, module, copy)), None)
    if sheet is None and not (
        notes.module is module and notes.sheet and notes.sheet.is_blank and not module.needy
    ):
        notes = with_new_copy(notes, module, is_another=copy not in ("", "earlier"))
    elif sheet is not None and sheet is not notes.sheet:
        notes = _entered(notes, sheet)
    elif not copy:
        notes = _perhaps_started_over(notes)
    side = str(copy).removeprefix("another ")
    is_nameless = notes.sheet and not notes.sheet.name and side in SIDES
    return (
        notes.with_sheet(replace(notes.sheet, name=side)) if notes.sheet and is_nameless else notes
    )


def copies_called(notes: Notes, module: Module, copy: str | int) -> list[Sheet | None]:
    """Those that the player may mean by this, likeliest first. None stands for a new one."""
    if isinstance(copy, int):
        return [notes.find(copy)]
    # A needy module that was left has woken anew.
    is_gone = module.needy and notes.module is not module and copy != "earlier"
    own = [] if is_gone or copy.startswith("another") else _copies(notes, module)
    own = [sheet for sheet in own if not (copy and sheet is notes.sheet and _is_unused(sheet))]
    going = _going(notes, own)
    if copy in (*ORDINALS, *SIDES, "other"):
        return _named(notes, [sheet for sheet in own if sheet.standing != "uncounted"], going, copy)
    if module.is_a_log:
        return [*own[:1]]
    if notes.sheet in going and (not copy or len(going) == 1):
        return [notes.sheet]
    others = [sheet for sheet in going if sheet is not notes.sheet]
    return [*(others or own[:1] * bool(copy))]


def _named(notes: Notes, own: list[Sheet], going: list[Sheet], name: str) -> list[Sheet | None]:
    """A name brings back even a copy that only seemed to be over."""
    if name in ORDINALS:
        called = own[::-1][ORDINALS.index(name) :][:1]
    elif name in SIDES:
        called = [sheet for sheet in own if sheet.name == name][:1]
        if not called and (nameless := [sheet for sheet in going if not sheet.name]):
            return [None, *nameless]
    else:
        others = [sheet for sheet in own if sheet is not notes.sheet] if len(own) > 1 else []
        called = [sheet for sheet in others if sheet in going] or others[:1]
    return [s for s in called if not (s.closed or progress(notes, s).is_finished)]


def unfinished(notes: Notes) -> list[Sheet]:
    """Those that were left, and still listen for their values. The latest first."""
    current = notes.sheet
    others = [
        sheet
        for sheet in reversed(notes.sheets)
        if sheet.standing != "done" and sheet is not current and not sheet.module.needy
    ]
    logs = (sheet for sheet in others[_MOST_LISTENING:] if sheet.module.is_a_log)
    return [sheet for sheet in (*others[:_MOST_LISTENING], *logs) if _goes_on(notes, sheet)]


def name_of(notes: Notes, sheet: Sheet) -> str:
    """What tells it from other unfinished copies. Empty if there are none."""
    own = [each for each in reversed(_copies(notes, sheet.module)) if each.standing != "uncounted"]
    if sheet not in own or _going(notes, own) in ([], [sheet]):
        return ""
    at = own.index(sheet)
    return sheet.name or (ORDINALS[at] if at < len(ORDINALS) else f"number {at + 1}")


def _copies(notes: Notes, module: Module) -> list[Sheet]:
    """The latest first."""
    return [sheet for sheet in reversed(notes.sheets) if sheet.module is module]


def _going(notes: Notes, copies: list[Sheet]) -> list[Sheet]:
    return [sheet for sheet in copies if sheet.standing != "done" and _goes_on(notes, sheet)]


def _goes_on(notes: Notes, sheet: Sheet) -> bool:
    is_over = sheet.closed or sheet.standing in ("done", "uncounted")
    is_known = sheet.module.is_a_log or (sheet.standing != "in hand" and not sheet.struck)
    return not is_over and (is_known or not progress(notes, sheet).is_likely_over)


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
    passed = {*held, *(each for each in notes.sheets if each.module.needy)}
    gone = (each for each in passed if each.number not in stack)
    notes = _without(notes, [e for e in gone if _is_unused(e) or _was_only_named(notes, e)])
    casing = replace(notes.casing, listing=None) if notes.casing.listing else notes.casing
    if held and not (cuts_in or notes.focus == Place(SOLVED)):
        # The module that is left may have been solved.
        casing = casing.later
    stranger = notes.stranger if cuts_in and notes.stranger != sheet.module.key else None
    notes = replace(notes, stack=stack, casing=casing, aim=Aim(), stranger=stranger)
    return replace(notes, focus=_last_written(notes))


def _is_unused(sheet: Sheet) -> bool:
    """One that a strike sent back to its start is blank too, but has a newer page."""
    return sheet.is_blank and sheet.pages[0].number == sheet.number


def _was_only_named(notes: Notes, sheet: Sheet) -> bool:
    """With nothing to describe, it would answer long after the player had turned away."""
    is_unanswered = sheet.number != notes.answered_at and sheet.standing == "in hand"
    return is_unanswered and not (sheet.module.slots or progress(notes, sheet).tells)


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


def in_hand(notes: Notes) -> Notes:
    """With the module open that the player is at, which is not a needy one that was answered."""
    return resumed(notes) if len(notes.stack) > 1 and progress(notes).is_finished else notes


def _perhaps_started_over(notes: Notes) -> Notes:
    """A module that is named again while half read may be read again from its start."""
    place = _last_written(notes)
    if place is None or not place.slot.shape.width or place.slot.shape.is_list:
        return notes
    entry = notes.entry(place)
    if entry.is_read:
        return notes
    blank = entry.draft.emptied(
        0, place.slot.shape.size, price("a module read again from its start")
    )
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


def at(notes: Notes, sheet: Sheet) -> Notes:
    """As if this sheet were the open one, with nothing else touched."""
    return replace(_taken_up(notes, sheet.number), stack=(sheet.number,))


def struck(notes: Notes) -> Notes:
    """What the game does to the open module."""
    so_far, module = progress(notes), notes.module
    if (
        module is None
        or module.on_strike is OnStrike.KEEPS_ALL
        or (notes.sheet and notes.sheet.closed)
    ):
        return notes
    return back_at_stage(
        notes, 0 if module.on_strike is OnStrike.STARTS_OVER else so_far.tells[-1][0]
    )


def redrawn(notes: Notes) -> Notes:
    """Without what the strike may have changed on the open module."""
    for slot in (
        notes.module.redrawn if notes.module and notes.sheet and not notes.sheet.closed else ()
    ):
        if notes.entry(Place(slot)).values:
            notes = notes.with_entry(Entry.empty(slot), 0)
    return notes


def left(notes: Notes) -> Notes:
    """With no module open."""
    notes = hushed(notes)
    notes = dropped(notes) if notes.sheet and _is_unused(notes.sheet) else notes
    return replace(notes, stack=(), focus=None, aim=Aim())


def blamed(notes: Notes) -> Notes:
    """The open module is not done, however it may seem."""
    sheet = notes.sheet
    if sheet is None or sheet.closed or not progress(notes).is_likely_over:
        return notes
    return notes.with_sheet(replace(sheet, struck=True))


def cleared(notes: Notes) -> Notes:
    """The open module has a new answer, or its strike was taken back."""
    sheet = notes.sheet
    return notes.with_sheet(replace(sheet, struck=False)) if sheet and sheet.struck else notes
