"""One turn after another: an utterance, a silence or a restart, and what comes of each."""

from dataclasses import replace

from grammar.api.steps import Check, Wait
from grammar.dialogue.doubts import carried
from grammar.dialogue.language.language import Language
from grammar.dialogue.namesakes import minding_namesakes
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import (
    STRIKE,
    Aim,
    Notes,
    State,
)
from grammar.dialogue.notes.work import Work
from grammar.dialogue.passing import passed_over
from grammar.dialogue.reply.prompts import prompt
from grammar.dialogue.reply.report import Reply, ask, report, say
from grammar.dialogue.resuming import offered_bomb
from grammar.dialogue.taking import does_something, switch_in, taken
from grammar.dialogue.understand.choose import NEAR_MISS, understand
from grammar.dialogue.understand.used_words import used_words
from grammar.events import Event, Heard, Hearing, Ignored
from grammar.words.marks import Request

MOST_CHARACTERS = 2000
PATIENCE = 4
"""Seconds of silence after which the player is taken to be waiting for us."""
_END_OF_A_LIST = 1.4
_LIFE_OF_A_QUESTION = 30


class Dialogue:
    def __init__(self, language: Language) -> None:
        self.language = language

    def hear(self, state: State, hearing: Hearing) -> Reply:
        return minding_namesakes(self.language, state, hearing, self._hear_each_way)

    def _hear_each_way(self, state: State, hearing: Hearing) -> Reply:
        return carried(state, lambda each, assumed: self._hear(each, hearing, assumed))

    def after_silence(self, state: State) -> Reply:
        """The player has said nothing for a while, and may be waiting for us."""
        return carried(state, lambda each, _: (self._after_silence(each), ""))

    def _hear(self, state: State, hearing: Hearing, assumed: str) -> tuple[Reply, str]:
        """Also what else may have happened."""
        text = hearing.text
        if state.stopped:
            return self._while_stopped(state, hearing), ""
        if len(text) > MOST_CHARACTERS:
            refusal = f"That is over {MOST_CHARACTERS} characters; send it in shorter lines."
            return (state, [Ignored(text[:80] + "..."), *say(state, [refusal])[1]]), ""
        if not self.language.words_in(text):
            return (state, [Ignored(text)]), ""
        if hearing.confidence < NEAR_MISS:
            return (state.aged, [Ignored(text)]), ""
        understood = understand(self.language, state, hearing, assumed)
        # A question about it must not displace the offer to resume.
        suspected = "" if offered_bomb(state) else understood.suspected
        if not ((understood.is_clear or assumed) and does_something(understood)):
            is_missed = understood.work.struck and not offered_bomb(state)
            state, events = passed_over(self.language, state, understood)
            return (state, [Ignored(text), *events]), STRIKE if is_missed else suspected
        state, owed = understood.state, list[Event]()
        is_waiting = isinstance(progress(state.notes).question, Wait)
        if is_waiting and state.notes.sheets and not understood.work.notes.sheets:
            # Moving on ends a list, even if it is to the next bomb.
            state, owed = self._after_silence(state)
        state, events = taken(self.language, state, understood)
        used = used_words(self.language, text, understood.reading)
        return (state, [Heard(text, used), *owed, *events]), suspected

    def patience(self, state: State) -> float | None:
        """After how many seconds of silence `after_silence` has something to do."""
        question = progress(state.notes).question
        if state.stopped:
            return None
        if isinstance(question, Wait) and (
            question.slot.shape.is_list or question.slot.shape.fields
        ):
            return _END_OF_A_LIST
        if (
            state.is_reading_on
            or isinstance(question, Wait)
            or (state.offer and not state.offer.age)
        ):
            return PATIENCE
        return _LIFE_OF_A_QUESTION if state.offer else None

    def _after_silence(self, state: State) -> Reply:
        before = state.notes
        if state.stopped or self.patience(state) is None:
            return state, []
        owed, state = state.is_reading_on, state.aged.prompted
        if before.aim and progress(before).is_finished:
            # No values followed, and muttered presses must not be taken for them.
            return say(
                replace(state, notes=replace(before, aim=Aim()), turn=None), ["Nothing changed."]
            )
        notes, due = sheets.hushed(before), progress(before).due
        is_elsewhere = before.aim and not (due and before.aim == Aim(due.slot.name))
        if progress(notes) != progress(before):
            return report(
                self.language, before, replace(state, notes=notes), Work(notes, insists=True)
            )
        if not owed or is_elsewhere or progress(before).may_be_over or _is_reading_slowly(notes):
            return state, []
        return ask(state) if prompt(before) else (state, [])

    def _while_stopped(self, state: State, hearing: Hearing) -> Reply:
        """No word leaves here, but for those that start it listening again."""
        text = hearing.text
        is_read = len(text) <= MOST_CHARACTERS and self.language.words_in(text)
        if is_read and hearing.confidence >= NEAR_MISS:
            understood = understand(self.language, state, hearing)
            if understood.is_clear and switch_in(understood.work) is Request.START:
                used = used_words(self.language, text, understood.reading)
                state, events = taken(self.language, replace(state, stopped=False), understood)
                return state, [Heard(used, used), *events]
        return state, [Ignored("")]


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


def _is_reading_slowly(notes: Notes) -> bool:
    """Half a row and then a silence is most often the player looking for their place."""
    entry = notes.entry(notes.focus) if notes.focus else None
    if entry is None or not entry.is_mid_row or entry.slot.shape.is_list or entry.slot.shape.fields:
        return False
    return entry.cells.count(None) >= entry.slot.shape.row_size or len(entry.draft.recent) < 3
