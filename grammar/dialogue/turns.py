"""One turn after another: an utterance, a silence or a restart, and what comes of each."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.steps import Check, Wait
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.outcomes import (
    LeftBomb,
    Undone,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Aim, Correction, Expectation, Notes, Offer, State, Turn
from grammar.dialogue.notes.work import Work
from grammar.dialogue.reply import requests
from grammar.dialogue.reply.outcomes import reason_for
from grammar.dialogue.reply.prompts import offer_for, prompt, strike_count
from grammar.dialogue.reply.report import Reply, ask, report, say
from grammar.dialogue.resuming import offered_bomb, while_on_offer
from grammar.dialogue.understand.candidates import described
from grammar.dialogue.understand.choose import NEAR_MISS, Understood, understand
from grammar.dialogue.understand.used_words import used_words
from grammar.dialogue.update.bomb import if_another_bomb
from grammar.events import Event, Heard, Hearing, Ignored, Say, Solved, Tone
from grammar.words.marks import Command, Group, Op, Open, OtherRules, Request, Strike

MOST_CHARACTERS = 2000
PATIENCE = 4.0
"""Seconds of silence after which the player is taken to be waiting for us."""
_END_OF_A_LIST = 1.4
_LIFE_OF_A_QUESTION = 30.0
_A_FALSE_START = 6
"""The most words of a line that was passed over, if the next may still complete it."""
_FADING = 0.8
"""Of a hint, with each line that follows it."""
_OLDEST_OFFER = 2
"""In silences and lines of other talk."""
_SWITCHES = (Request.STOP, Request.START)
_DESTRUCTIVE: dict[object, str] = {
    Command.UNDO: "Undo?",
    Command.CANCEL: "Cancel this module?",
    Command.START_OVER: "Start over?",
    Command.NEW_BOMB: "New bomb?",
    Command.BOMB_OVER: "New bomb?",
}


class Dialogue:
    def __init__(self, language: Language) -> None:
        self.language = language

    def hear(self, state: State, hearing: Hearing) -> Reply:
        text = hearing.text
        if state.stopped:
            return self._while_stopped(state, hearing)
        if len(text) > MOST_CHARACTERS:
            refusal = f"That is over {MOST_CHARACTERS} characters; send it in shorter lines."
            return state, [Ignored(text[:80] + "..."), *say(state, [refusal])[1]]
        if not self.language.words_in(text):
            return state, [Ignored(text)]
        if hearing.confidence < NEAR_MISS:
            return _aged(state), [Ignored(text)]
        understood = understand(self.language, state, hearing)
        if not (understood.accepted and _does_something(state, understood)):
            return self._pass_over(state, hearing, understood)
        owed: list[Event] = []
        if (
            len(understood.work.notes.sheets) < len(state.notes.sheets)
            and isinstance(progress(state.notes).question, Wait)
            and not understood.work.notes.sheets
        ):
            # Moving on ends a list, even if it is to the next bomb.
            state, owed = self.after_silence(state)
        state, events = self._take(state, understood)
        used = used_words(self.language, text, understood.reading)
        return state, [Heard(text, used), *owed, *events]

    def patience(self, state: State) -> float | None:
        """After how many seconds of silence `after_silence` has something to do."""
        question = progress(state.notes).question
        if state.stopped:
            return None
        if isinstance(question, Wait) and question.slot.shape.is_list:
            return _END_OF_A_LIST
        if (
            state.is_reading_on
            or isinstance(question, Wait)
            or (state.offer and not state.offer.age)
        ):
            return PATIENCE
        return _LIFE_OF_A_QUESTION if state.offer else None

    def after_silence(self, state: State) -> Reply:
        """The player has said nothing for a while, and may be waiting for us."""
        before = state.notes
        if state.stopped or self.patience(state) is None:
            return state, []
        owed, state = state.is_reading_on, _aged(state).prompted
        if before.aim and progress(before).is_finished:
            # No values followed, and muttered presses must not be taken for them.
            return say(
                replace(state, notes=replace(before, aim=Aim()), turn=None), ["Nothing changed."]
            )
        notes, due = sheets.hushed(before), progress(before).due
        is_elsewhere = before.aim and not (due and before.aim == Aim(due.slot.name))
        if progress(notes) != progress(before):
            return report(before, replace(state, notes=notes), Work(notes, insists=True))
        if not owed or is_elsewhere or progress(before).may_be_over or _is_reading_slowly(notes):
            return state, []
        return ask(state) if prompt(before) else (state, [])

    def _while_stopped(self, state: State, hearing: Hearing) -> Reply:
        """No word leaves here, but for those that start it listening again."""
        text = hearing.text
        is_read = len(text) <= MOST_CHARACTERS and self.language.words_in(text)
        if is_read and hearing.confidence >= NEAR_MISS:
            understood = understand(self.language, state, hearing)
            if understood.accepted and _switch(understood.work) is Request.START:
                used = used_words(self.language, text, understood.reading)
                state, events = self._take(replace(state, stopped=False), understood)
                return state, [Heard(used, used), *events]
        return state, [Ignored("")]

    def _pass_over(self, state: State, hearing: Hearing, understood: Understood) -> Reply:
        """Nothing is stored, but the line may bear on the next one."""
        text, marks = hearing.text, understood.marks
        hints = described(
            self.language,
            replace(state, hints={k: w * _FADING for k, w in state.hints.items() if w > 0.3}),
            self.language.words_in(text),
        )
        may_go_on = not understood.signs.foreign and len(understood.turn.words) <= _A_FALSE_START
        is_ours = not understood.signs.foreign and understood.signs.odds >= 0
        state = state if understood.nearly else _aged(state)
        state = replace(
            state,
            hints={key: min(weight, 0.75) for key, weight in hints.items()},
            turn=understood.turn if may_go_on else None,
            expecting=_expected_after(state, marks if is_ours else ()),
            interrupted=True,
        )
        if marks and set(marks) == {Command.YES} and is_ours and offer_for(state.notes):
            state, events = ask(state)
            return state, [Ignored(text), *events]
        strikes = understood.work.notes.casing.strikes
        is_news = understood.work.struck and strikes != state.notes.casing.strikes
        # A question about it must not displace the offer to resume.
        if (
            is_news
            and not offered_bomb(state)
            and understood.signs.evidence > understood.signs.against
        ):
            # A strike that we miss spoils later answers.
            question = strike_count(strikes, "?")
            offer = Offer((Strike(strikes),), (), question, alone=True)
            state, events = say(replace(state, expecting=offer), [question])
            return state, [Ignored(text), *events]
        if not understood.nearly or not (understood.work.written or understood.work.homeless):
            return state, [Ignored(text)]
        if state.offer:
            state, events = say(state, ["Yes or no?", state.offer.question])
        else:
            state, events = (
                ask(state, ["Sorry?"])
                if prompt(state.notes)
                else say(state, ["Which module is that?"])
            )
        return state, [Ignored(text), Tone("puzzled"), *events]

    def _take(self, before: State, understood: Understood) -> Reply:
        """Stopping and starting are obeyed, whatever else the line does."""
        state, events = self._obey(before, understood)
        state = while_on_offer(before, state, (*understood.work.requests, *understood.marks))
        switch = _switch(understood.work)
        said = [line for event in events if isinstance(event, Say) for line in event.lines]
        if switch is None or (switch is Request.START and said):
            return state, events
        state, _ = requests.fulfil(self.language, replace(state, interrupted=True), switch)
        state, speech = say(state, [*said, *state.last])
        return state, [*(event for event in events if isinstance(event, Solved)), *speech]

    def _obey(self, state: State, understood: Understood) -> Reply:
        work, turn, marks = understood.work, understood.turn, understood.marks
        before = state.notes
        if work.unsure and state.offer and Command.YES in work.requests and not work.written:
            return say(state, ["Yes or no?", state.offer.question])
        if (former := state.former_bomb) and any(isinstance(o, LeftBomb) for o in work.outcomes):
            # "Bomb defused" once more: a "no" must still bring back the bomb, and not a blank one.
            work = replace(work, outcomes=(LeftBomb(former),))
        asks_only = _changes_nothing(before, work) and Command.YES not in work.requests
        state = replace(state, hints={}, turn=None)
        state = replace(state, expecting=None) if state.offer and not asks_only else state
        if work.unsure and (question := self._double_check(before, marks)):
            return say(replace(state, expecting=Offer(tuple(marks), (), question)), [question])
        if work.refusal:
            return (
                ask(state, [reason_for(work.refusal)])
                if prompt(before)
                else say(state, [reason_for(work.refusal), "Say it again?"])
            )
        if Command.UNDO in work.requests:
            return _undo(state)
        events: list[Event] = []
        if not asks_only:
            work = if_another_bomb(before, _lists_closed(work), marks)
            state, events = report(before, _having_taken(state, work, turn, marks), work)
        wanted = [r for r in work.requests if isinstance(r, Request | Group) and r not in _SWITCHES]
        if wanted and (asks_only or not (work.written or work.outcomes)):
            state = replace(state, interrupted=True)
            state, reply = requests.fulfil(self.language, state, _main_request(wanted))
            events = [*(event for event in events if isinstance(event, Solved)), *reply]
        return state, events

    def _double_check(self, notes: Notes, marks: Sequence[object]) -> str | None:
        for mark in marks:
            if isinstance(mark, OtherRules) and (rules := self.language.modules[mark.module].rules):
                return f"Other {rules.noun}?"
            if marks == (mark,) and isinstance(mark, Open) and progress(notes).is_finished:
                return f"{self.language.modules[mark.scope].title}?"
            if mark in _DESTRUCTIVE:
                return _DESTRUCTIVE[mark]
        return None


def is_finished(before: State, reply: Reply) -> bool:
    """Whether the utterance behind this reply ends where a player can be expected to stop."""
    state, events = reply
    notes = state.notes
    if not isinstance(events[0], Heard) or notes.aim or state.correction:
        return False
    # Commands that destroy work wait for the full pause, in case a sentence follows.
    if len(state.past) < len(before.past) or len(notes.sheets) < len(before.notes.sheets):
        return False
    if notes is before.notes or notes.focus is None:
        return bool(notes.sheets) or notes is before.notes
    if isinstance(progress(notes).question, Check):
        # The next words may settle the doubt.
        return False
    entry = notes.entry(notes.focus)
    if notes.focus.slot.self_checking and progress(notes).is_finished:
        return True
    return not (notes.casing.listing or entry.is_unsettled or entry.is_mid_row)


def _having_taken(state: State, work: Work, turn: Turn, marks: Sequence[object]) -> State:
    is_reply = Command.YES in work.requests
    last = [mark for mark in marks[-1:] if mark is not Op.WRONG and not is_reply]
    state = replace(
        state,
        notes=work.notes,
        past=state.past[: turn.depth] + ((turn.notes,) if work.notes != turn.notes else ()),
        turn=None if work.requests or work.outcomes else turn,
        interrupted=False,
        expecting=None,
    )
    return replace(state, expecting=_expected_after(state, last))


def _does_something(state: State, understood: Understood) -> bool:
    work = understood.work
    is_reply = state.offer is not None and Command.YES in work.requests
    asks = any(each not in (Command.YES, Op.NO) for each in work.requests)
    return is_reply or asks or bool(work.refusal) or not _changes_nothing(state.notes, work)


def _changes_nothing(notes: Notes, work: Work) -> bool:
    return work.notes == notes and not (work.written or work.outcomes or work.insists)


def _switch(work: Work) -> Request | None:
    return next((each for r in reversed(work.requests) for each in _SWITCHES if r is each), None)


def _main_request(wanted: list[Request | Group]) -> Request | Group:
    """ "Say that again slower" is one request."""
    return next((each for each in wanted if each not in (Request.REPEAT, Request.NEXT)), wanted[0])


def _aged(state: State) -> State:
    offer = state.offer
    if offer is None or offer.age is None:
        return state
    is_recent = offer.age + 1 < _OLDEST_OFFER
    return replace(state, expecting=replace(offer, age=offer.age + 1) if is_recent else None)


def _expected_after(state: State, marks: Sequence[object]) -> Expectation:
    """A "no" that nothing follows may be about the last values."""
    said = set(marks) if state.notes.focus and not state.offer else set()
    is_firm = bool(said & {Op.NO, Op.MISTAKE, Op.WRONG})
    if is_firm or (Op.SORRY in said and not state.correction):
        return Correction(is_firm, was_prompted=not state.is_reading_on)
    return state.expecting


def _undo(state: State) -> Reply:
    if not state.past:
        return say(state, ["Nothing to undo."])
    before, after = state.notes, replace(state.past[-1], numbered=state.notes.numbered)
    work = Work(after, insists=True).having(Undone(before))
    return report(before, replace(state, notes=after, past=state.past[:-1], expecting=None), work)


def _lists_closed(work: Work) -> Work:
    """A list of edgework ends when the player goes on to anything else."""
    casing = work.notes.casing
    if casing.listing and work.written and work.written[-1].slot is not casing.listing:
        return work.noting(replace(work.notes, casing=edgework.closed(casing)))
    return work


def _is_reading_slowly(notes: Notes) -> bool:
    """Half a row and then a silence is most often the player looking for their place."""
    entry = notes.entry(notes.focus) if notes.focus else None
    if entry is None or not entry.is_mid_row or entry.slot.shape.is_list:
        return False
    return entry.cells.count(None) >= entry.slot.shape.row_size or len(entry.draft.recent) < 3
