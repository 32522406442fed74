"""A bomb as it is stored: as changes to its values, with none of the words that brought them.

So it opens the same under any synonyms, and however a later release would read those words.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from grammar.api.casing import EDGEWORK, Casing
from grammar.api.entries import Claim, Draft, Entry
from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.dialogue.notes.state import (
    Aim,
    Doubt,
    Notes,
    Offer,
    Page,
    Place,
    Restore,
    Sheet,
    Standing,
    State,
)
from grammar.words.marks import Axis, Bound, Index, Item, Part


class _Entry(Struct, omit_defaults=True):
    drafts: tuple[Draft, ...]
    count: int | None = None
    closed: bool = False
    confirmed: frozenset[Claim] = frozenset()
    refused: frozenset[Claim] = frozenset()


class _Casing(Struct):
    entries: dict[str, _Entry]
    items: tuple[Item, ...]
    totalled: frozenset[str]
    listing: str | None
    batteries: Bound
    strikes: int


class _Edgework(Struct):
    now: _Casing
    answered: _Casing | Literal["same"] | None


class _Sheet(Struct, omit_defaults=True):
    number: int
    module: str
    pages: list[tuple[int, dict[str, _Entry]]]
    closed: bool = False
    struck: bool = False
    redoes: int = 0
    standing: Standing = "in hand"
    done_as: str = ""
    name: str = ""


class _Position(Struct):
    """Where in the bomb the player is."""

    stack: tuple[int, ...]
    numbered: int
    answered_at: int
    focus: tuple[str, int] | None
    aim: tuple[str, list[tuple[str, Index, int]], bool]
    stranger: str | None = None


class Change(Struct, omit_defaults=True):
    """What it leaves out is as it was."""

    rules: dict[str, str] | None = None
    edgework: _Edgework | None = None
    sheets: tuple[_Sheet, ...] = ()
    dropped: tuple[int, ...] = ()
    position: _Position | None = None
    told: tuple[tuple[int, tuple[str, ...]], ...] = ()
    next_bomb: "tuple[str, Change] | None" = None
    """An open question whether one has begun, and all of that bomb. Left out, there is none."""
    doubts: "tuple[tuple[str, Change], ...]" = ()
    """What each is about, and how the bomb differs if it is so. Left out, there are none."""


def change_between(before: State, after: State) -> Change:
    """Both are as `remembered` gives them."""
    old, new = (each.former_bomb or each.notes for each in (before, after))
    change = Change()
    if new.rules_in_force != old.rules_in_force:
        change.rules = dict(new.rules_in_force)
    is_same_casing = new.casing is old.casing and new.answered is old.answered
    if not is_same_casing and _edgework(new) != _edgework(old):
        change.edgework = _edgework(new)
    if new.sheets is not old.sheets:
        differing = sorted(set(old.sheets) ^ set(new.sheets), key=lambda sheet: sheet.number)
        change.sheets = tuple(_stored_sheet(sheet) for sheet in differing if sheet in new.sheets)
        kept = {sheet.number for sheet in change.sheets}
        change.dropped = tuple(sheet.number for sheet in differing if sheet.number not in kept)
    if _position(new) != _position(old):
        change.position = _position(new)
    if after.told is not before.told:
        change.told = _changed_answers(before.told, after.told)
    sure = replace(after, doubts=())
    change.doubts = tuple((about, change_between(sure, world)) for about, world in after.doubts)
    if after.offer:
        change.next_bomb = (after.offer.question, change_between(State(), State(after.notes)))
    elif before.offer or before.doubts:
        # So that the line which ends the question is not empty.
        change.position = _position(new)
    return change


def rebuilt(changes: Sequence[Change], modules: Mapping[str, Module]) -> State:
    """Each change costs only its own size. Raises ValueError if they make no bomb that we know."""
    try:
        doubts = tuple(
            Doubt(about, _rebuilt([*changes, change], modules))
            for last in changes[-1:]
            for about, change in last.doubts
        )
        return replace(_rebuilt(changes, modules), doubts=doubts)
    except LookupError as error:
        raise ValueError(f"there is no {error}") from error


def _rebuilt(changes: Iterable[Change], modules: Mapping[str, Module]) -> State:
    notes, position, next_bomb = Notes(), _position(Notes()), None
    sheets, told = dict[int, Sheet](), dict[int, tuple[str, ...]]()
    for change in changes:
        if change.rules is not None:
            notes = replace(notes, rules=change.rules)
        if change.edgework:
            notes = _with_edgework(notes, change.edgework)
        for number in change.dropped:
            del sheets[number]
        sheets |= {each.number: _sheet(each, modules[each.module]) for each in change.sheets}
        position, next_bomb = change.position or position, change.next_bomb
        told.update(change.told)
    in_order = tuple(sheets[number] for number in sorted(sheets))
    notes = _at(position, replace(notes, sheets=in_order, resumed_rules=notes.rules))
    if next_bomb is None:
        return State(notes, told=told)
    question, begun = next_bomb
    offer = Offer((), (Restore(notes),), question)
    return State(_rebuilt([begun], modules).notes, told=told, expecting=offer)


def _at(position: _Position, notes: Notes) -> Notes:
    notes, focus = replace(notes, stack=position.stack), position.focus
    name, parts, onwards = position.aim
    return replace(
        notes,
        numbered=position.numbered,
        answered_at=position.answered_at,
        stranger=position.stranger,
        focus=focus and Place(_by_name(notes.slots)[focus[0]], focus[1]),
        aim=Aim(name, tuple(Part(Axis[axis], at, count) for axis, at, count in parts), onwards),
    )


def _changed_answers(
    old: Mapping[int, tuple[str, ...]], new: Mapping[int, tuple[str, ...]]
) -> tuple[tuple[int, tuple[str, ...]], ...]:
    pages = {page for page, _ in old.items() ^ new.items()}
    return tuple((p, new.get(p, ())) for p in sorted(pages) if old.get(p, ()) != new.get(p, ()))


def _position(notes: Notes) -> _Position:
    focus, aim = notes.focus, notes.aim
    return _Position(
        notes.stack,
        notes.numbered,
        notes.answered_at,
        focus and (focus.slot.name, focus.stage),
        (aim.name, [(part.axis.name, part.index, part.count) for part in aim.parts], aim.onwards),
        notes.stranger,
    )


def _stored_entries(entries: Mapping[Slot, Entry]) -> dict[str, _Entry]:
    return {
        slot.name: _Entry(e.discreet_drafts, e.count, e.closed, e.confirmed, e.refused)
        for slot, e in entries.items()
    }


def _entries(stored: Mapping[str, _Entry], slots: Mapping[str, Slot]) -> dict[Slot, Entry]:
    for name, each in stored.items():
        if {len(draft.cells) for draft in each.drafts} != {slots[name].shape.size}:
            raise ValueError(f"the {name} is of another size")
    return {
        slots[name]: Entry(slots[name], e.drafts, e.count, e.closed, e.confirmed, e.refused)
        for name, e in stored.items()
    }


def _edgework(notes: Notes) -> _Edgework:
    now, then = notes.casing, notes.answered
    if then is now:
        return _Edgework(_stored_casing(now), "same")
    return _Edgework(_stored_casing(now), _stored_casing(then) if then else None)


def _with_edgework(notes: Notes, stored: _Edgework) -> Notes:
    now, then = _casing(stored.now), stored.answered
    if then == "same":
        return replace(notes, casing=now, answered=now)
    return replace(notes, casing=now, answered=_casing(then) if then else None)


def _stored_casing(casing: Casing) -> _Casing:
    return _Casing(
        _stored_entries(casing.entries),
        casing.items,
        frozenset(slot.name for slot in casing.totalled),
        casing.listing.name if casing.listing else None,
        casing.batteries,
        casing.strikes,
    )


def _casing(stored: _Casing) -> Casing:
    return Casing(
        _entries(stored.entries, EDGEWORK),
        stored.items,
        frozenset(EDGEWORK[name] for name in stored.totalled),
        EDGEWORK[stored.listing] if stored.listing else None,
        stored.batteries,
        stored.strikes,
    )


def _stored_sheet(sheet: Sheet) -> _Sheet:
    pages = [(page.number, _stored_entries(page.entries)) for page in sheet.pages]
    outcome = (sheet.closed, sheet.struck, sheet.redoes, sheet.standing, sheet.done_as)
    return _Sheet(sheet.number, sheet.module.key, pages, *outcome, sheet.name)


def _sheet(stored: _Sheet, module: Module) -> Sheet:
    slots = _by_name(module.slots)
    pages = tuple(Page(number, _entries(entries, slots)) for number, entries in stored.pages)
    outcome = (stored.closed, stored.struck, stored.redoes, stored.standing, stored.done_as)
    return Sheet(stored.number, module, pages, *outcome, stored.name)


def _by_name(slots: Iterable[Slot]) -> dict[str, Slot]:
    return {slot.name: slot for slot in slots}
