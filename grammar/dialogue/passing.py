"""A line that stores nothing. It may still bear on the next one, or deserve a question."""

from dataclasses import replace

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import ReadingOn, State, is_edgework
from grammar.dialogue.reply import trouble
from grammar.dialogue.reply.places import if_echoed_wrongly
from grammar.dialogue.reply.prompts import offer_for
from grammar.dialogue.reply.report import Reply, ask
from grammar.dialogue.resuming import offered_bomb
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.choose import Understood
from grammar.dialogue.understand.moves import CONCEIVABLE, LIKELY, POSSIBLE, PROBABLE, WRITING, Move
from grammar.dialogue.understand.scopes import hinted
from grammar.dialogue.understand.unknown import stranger_in
from grammar.words.marks import Command, Echo, Name, Value

_A_FALSE_START = 6
"""The most words of a line that was passed over, if the next may still complete it."""


def passed_over(language: Language, state: State, understood: Understood) -> Reply:
    reading, moves = understood.reading, understood.moves
    tells = moves.chance(*WRITING) if moves else 1
    lost = understood.unheeded or reading
    is_awaited = moves is not None and progress(state.notes).is_busy and len(reading.words) > 2
    has_values = lost.work.written or len(lost.work.homeless) > 1 - is_awaited
    is_a_sentence = moves and tells >= PROBABLE and len(reading.words) > _A_FALSE_START - 2
    is_missed = ((tells >= LIKELY and has_values) or is_a_sentence) and not reading.is_muttered
    state = _bearing_on_the_next(language, state if is_missed else state.aged, understood)
    if is_missed:
        return trouble.not_understood(state)
    if set(reading.meaning) == {Command.YES} and offer_for(state.notes):
        return ask(state)
    if _may_be_for_us(state, understood) and not offered_bomb(state):
        return trouble.whether_for_us(state, lost.work, lost.meaning)
    if tells >= CONCEIVABLE and moves and not state.expecting and progress(state.notes).is_busy:
        # If it was the reply, the player is now waiting for us.
        state = replace(state, expecting=ReadingOn())
    echoes = (if_echoed_wrongly(state, mark) for mark in reading.meaning if isinstance(mark, Echo))
    return next(echoes, (state, []))


def _may_be_for_us(state: State, understood: Understood) -> bool:
    """A whole row or count that we lack may lie in a sentence that is otherwise for the chat."""
    lost, moves = understood.unheeded, understood.moves
    if not (lost and moves and lost.work.written and understood.is_clear):
        return False
    work, so_far = lost.work, progress(state.notes)
    entry, count = work.notes.entry(work.written[-1]), sum(type(m) is Value for m in lost.meaning)
    is_named = lost.scope.opener is not None and not lost.scope.is_guess
    is_awaited = is_named or so_far.due in work.written
    is_a_row = is_awaited and count >= 3 and not (work.homeless or entry.is_mid_row)
    is_whole = (is_a_row or _is_lacking(state, lost)) and moves.chance(Move.ECHO) < LIKELY
    is_wanted = is_awaited and so_far.is_busy and (count >= 3 or not entry.slot.shape.width)
    is_told = moves.chance(*WRITING) >= (CONCEIVABLE if is_wanted else POSSIBLE)
    return work.notes.held != state.notes.held and (is_whole or is_told)


def _is_lacking(state: State, reading: Reading) -> bool:
    """Whether it names edgework that we do not have, while we are asking for some."""
    due, written = progress(state.notes).due, reading.work.written
    if due is None or Name not in map(type, reading.meaning):
        return False
    is_new = not any(state.notes.entry(place).values for place in written)
    return is_new and all(is_edgework(place.slot) for place in (due, *written))


def _bearing_on_the_next(language: Language, state: State, understood: Understood) -> State:
    reading, moves, turn = understood.reading, understood.moves, understood.turn
    describes = not moves or moves.chance(*WRITING, Move.SURVEY) >= POSSIBLE
    hints = (
        hinted(language, state, reading.words, reading.parsed)
        if describes or language.named(reading.words)
        else state.hints
    )
    has_values = (understood.unheeded or reading).work.written
    may_go_on = len(turn.words) <= _A_FALSE_START and (describes or not has_values)
    return replace(
        state.after_marks(reading.meaning),
        hints=hints,
        turn=turn if may_go_on and not reading.has_talk else None,
        rumour=stranger_in(language, state, reading, moves) or state.rumour,
        interrupted=True,
    )
