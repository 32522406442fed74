"""A line that does something: its notes become the state, and then it gets its reply."""

from dataclasses import replace

from grammar.api.steps import Wait
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.outcomes import (
    Did,
    LeftBomb,
    Resumed,
    Undone,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import (
    Notes,
    State,
    Turn,
    is_edgework,
)
from grammar.dialogue.notes.work import Work
from grammar.dialogue.reply import requests, trouble
from grammar.dialogue.reply.questions import answer
from grammar.dialogue.reply.report import Reply, report, say
from grammar.dialogue.resuming import while_on_offer
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.choose import Understood
from grammar.dialogue.understand.scopes import hinted
from grammar.dialogue.update.bomb import if_another_bomb
from grammar.events import Event, Say, Solved
from grammar.words.marks import Command, Echo, Group, Op, Query, Request, Which

_SWITCHES = (Request.STOP, Request.START)


def taken(language: Language, before: State, understood: Understood) -> Reply:
    """Stopping and starting are obeyed, whatever else the line does."""
    state, events = _obey(language, before, understood)
    state = while_on_offer(
        before, state, (*understood.work.requests, *understood.reading.parsed.meaning)
    )
    switch = switch_in(understood.work)
    said = [line for event in events if isinstance(event, Say) for line in event.lines]
    if switch is None or (switch is Request.START and said):
        return state, events
    state, _ = requests.fulfil(language, replace(state, interrupted=True), switch)
    state, speech = say(state, [*said, *state.last])
    return state, [*(event for event in events if isinstance(event, Solved)), *speech]


def _obey(language: Language, state: State, understood: Understood) -> Reply:
    work, turn, reading = understood.work, understood.turn, understood.reading
    marks = reading.parsed.meaning if reading.is_reply else reading.meaning
    before = state.notes
    if work.unsure and state.offer and Command.YES in work.requests and not work.written:
        return trouble.yes_or_no(state, state.offer)
    if (former := state.former_bomb) and any(isinstance(o, LeftBomb) for o in work.outcomes):
        # "Bomb defused" once more: a "no" must still bring back the bomb, and not a blank one.
        work = replace(work, outcomes=(LeftBomb(former),))
    asks_only = _changes_nothing(before, work) and Command.YES not in work.requests
    is_undecided = any(isinstance(each, Which) for each in work.outcomes) or (
        asks_only and language.named(reading.words)
    )
    hints = hinted(language, state, reading.words, reading.parsed) if is_undecided else {}
    state = replace(state, hints=hints, turn=None)
    state = replace(state, expecting=None) if state.offer and not asks_only else state
    if work.unsure and (check := trouble.double_checked(language, state, marks)):
        return check
    if work.refusal:
        return trouble.refused(state, work.refusal)
    if Command.UNDO in work.requests:
        return _undo(language, state)
    events: list[Event] = []
    if not asks_only:
        work = _strike_taken_back(state, if_another_bomb(before, _lists_closed(work), marks))
        state = _having_taken(state, work, turn, reading)
        state, events = report(language, before, state, work)
    wanted = [
        r for r in work.requests if isinstance(r, Request | Group | Query) and r not in _SWITCHES
    ]
    has_news = work.written or work.outcomes or any(isinstance(e, Solved) for e in events)
    if wanted and (asks_only or not has_news):
        state = replace(state, interrupted=True)
        state, events = answer(language, state, _main_request(wanted))
    return state, events


def _having_taken(state: State, work: Work, turn: Turn, reading: Reading) -> State:
    is_reply, sheet = Command.YES in work.requests, work.notes.sheet
    last = [mark for mark in reading.meaning[-1:] if mark is not Op.WRONG and not is_reply]
    if sheet and work.notes.stack != state.notes.stack:
        is_unclear = reading.scope.is_guess or (
            not progress(work.notes).is_finished and sheets.name_of(work.notes, sheet)
        )
        state = replace(state, unnamed=sheet.number if is_unclear else 0, rumour="")
    if any(outcome is Did.NEW_BOMB or isinstance(outcome, LeftBomb) for outcome in work.outcomes):
        state = replace(state, doubts=(), withheld=frozenset())
    for resumed in (outcome for outcome in work.outcomes if isinstance(outcome, Resumed)):
        state = replace(state, doubts=resumed.doubts)
    state = replace(
        state,
        notes=work.notes,
        past=state.past[: turn.depth] + ((turn.notes,) if work.notes != turn.notes else ()),
        turn=None if work.requests or work.outcomes else turn,
        interrupted=False,
        expecting=None,
    )
    return state.after_marks(last)


def _strike_taken_back(state: State, work: Work) -> Work:
    """If it was the last change, so is all that it did to its module."""
    is_lowered = work.struck and work.notes.casing.strikes < state.notes.casing.strikes
    if not (is_lowered and state.just_struck and not work.written):
        return work
    earlier = state.past[-1]
    return work.noting(replace(earlier, casing=work.notes.casing, numbered=work.notes.numbered))


def does_something(understood: Understood) -> bool:
    state, work = understood.state, understood.work
    is_reply = state.offer is not None and Command.YES in work.requests
    asks = any(r not in (Command.YES, Op.NO) and not isinstance(r, Echo) for r in work.requests)
    # A part is named, and what follows it is no value that we know.
    is_in_vain = (
        understood.reading.has_talk and work.notes.aim and not (work.written or work.insists)
    )
    changes = not (is_in_vain or _changes_nothing(state.notes, work))
    return is_reply or asks or bool(work.refusal) or changes


def _changes_nothing(notes: Notes, work: Work) -> bool:
    return work.notes == notes and not (work.written or work.outcomes or work.insists)


def switch_in(work: Work) -> Request | None:
    return next((each for r in reversed(work.requests) for each in _SWITCHES if r is each), None)


def _main_request(wanted: list[Request | Group | Query]) -> Request | Group | Query:
    """ "Say that again slower" is one request."""
    return next((each for each in wanted if each not in (Request.REPEAT, Request.NEXT)), wanted[0])


def _undo(language: Language, state: State) -> Reply:
    if not state.past:
        return say(state, ["Nothing to undo."])
    before, after = state.notes, replace(state.past[-1], numbered=state.notes.numbered)
    work = Work(after, insists=True).having(Undone(before))
    return report(
        language, before, replace(state, notes=after, past=state.past[:-1], expecting=None), work
    )


def _lists_closed(work: Work) -> Work:
    """A list ends when the player goes on to anything else."""
    casing = work.notes.casing
    is_aside = work.written and all(is_edgework(place.slot) for place in work.written)
    if is_aside and isinstance(progress(work.notes).question, Wait):
        work = work.noting(sheets.hushed(work.notes))
    if casing.listing and work.written and work.written[-1].slot is not casing.listing:
        return work.noting(replace(work.notes, casing=edgework.closed(casing)))
    return work
