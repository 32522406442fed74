"""Decides what an utterance is: meant for us or not, new or the rest of the last, sure or not."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grammar.dialogue.language.language import NO_MODULE, Language
from grammar.dialogue.notes.outcomes import (
    Unfit,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import NEW_BOMB, Place, State, Turn
from grammar.dialogue.notes.work import Work
from grammar.dialogue.understand.candidates import Reading, readings, setting_for
from grammar.dialogue.understand.commands import meant, reread
from grammar.dialogue.understand.echoes import without_our_answer
from grammar.dialogue.understand.moves import Moves, moves_of
from grammar.dialogue.understand.open_words import unquoted
from grammar.dialogue.understand.own_words import is_meant_after_all, with_own_word
from grammar.dialogue.understand.pronouns import with_copies_named
from grammar.dialogue.understand.rivals import has_a_close_rival, is_far_fetched, merged, runner_ups
from grammar.dialogue.understand.scopes import Scope
from grammar.dialogue.understand.signs import (
    is_a_stray_count,
    is_muttering,
    is_ragged,
    may_be_shifted,
    mixes_alphabets,
    stops_short,
)
from grammar.dialogue.understand.twins import with_twin_named
from grammar.dialogue.understand.which import placed
from grammar.events import Hearing
from grammar.syntax.effort import Effort, TooMuchWorkError
from grammar.syntax.parser import Parse
from grammar.words.marks import Command, Op, Query, Settled, Value
from grammar.words.roles import GLUE
from grammar.words.tokens import PAUSE
from grammar.words.weighing import is_foreign

NEAR_MISS = 0.15
"""From this confidence on, an utterance was probably meant for us, even if it is not accepted."""
ACCEPTED = 0.55
SURE = 0.8
"""Below this, values are confirmed before they are used, and so are commands that destroy."""
CERTAIN = 0.96

MOST_STEPS = 650_000
"""For one utterance, with all its readings."""

_MOST_WORDS_IN_A_TURN = 80


class Understood(NamedTuple):
    state: State
    """That the line starts from, which is another if it settles a doubt."""
    work: Work
    turn: Turn
    reading: Reading
    """With the meaning that the line was taken to have."""
    is_clear: bool = True
    """It was heard well enough to be acted on."""
    moves: Moves | None = None
    """None for a plain line."""
    suspected: str = ""
    unheeded: Reading | None = None
    """The best reading, if some of it was set aside."""


def doubted(hearing: Hearing) -> Hearing:
    """The same words, to be confirmed before they are used."""
    return replace(hearing, confidence=min(hearing.confidence, (ACCEPTED + SURE) / 2))


def understand(language: Language, state: State, hearing: Hearing, assumed: str = "") -> Understood:
    """`assumed` is a suspicion that is taken to be true."""
    try:
        return _understood(language, state, hearing, assumed, Effort(MOST_STEPS))
    except TooMuchWorkError:
        return _refused(state, language.words_in(hearing.text))


def every_reading(language: Language, state: State, hearing: Hearing) -> list[Reading]:
    """What the grammar alone makes of the line, best first, whatever the player meant by it."""
    words = language.words_in(hearing.text)
    return readings(language, state, words, hearing.is_spoken, Effort(MOST_STEPS))


def _refused(state: State, words: tuple[str, ...]) -> Understood:
    """None of the line is used, since the best reading may be one that was not reached."""
    work = Work(state.notes, refusal=Unfit.TOO_MUCH_WORK)
    reading = Reading(work, words, Scope(NO_MODULE), Parse(0.0, (), tuple(range(len(words)))))
    return Understood(state, work, Turn(state.notes, len(state.past), words, 0.0), reading)


def _understood(
    language: Language, state: State, hearing: Hearing, assumed: str, effort: Effort
) -> Understood:
    words = with_copies_named(language, state.notes, language.words_in(hearing.text))
    words = with_twin_named(language, state.notes, words)
    if not any(name.start == 0 for _, name in language.names_in(words)):
        words = without_our_answer(state, words)
    read = partial(readings, language, spoken=hearing.is_spoken, effort=effort)
    if state.turn and is_meant_after_all(state.turn, words):
        state = replace(state, notes=state.turn.notes, past=state.past[: state.turn.depth])
        own = read(state, words)
    else:
        own = with_own_word(state, read(state, words), partial(read, state))
    turn = Turn(state.notes, len(state.past), own[0].words, own[0].cost)
    if joined := _joined(language, state, own[0], hearing.is_spoken, effort):
        own, turn = joined
    before = replace(state, notes=turn.notes)
    rivals = [] if joined else list(runner_ups(language, before, hearing, own[0], effort))
    first = min([own[0], *rivals], key=lambda reading: reading.cost)
    first = _noting_talk(language, first)
    moves = moves_of(language, before, hearing, first)
    meaning, suspected = meant(language, before, first, moves, assumed)
    meaning = placed(before, first, meaning, own)
    if settled := next((mark for mark in meaning if isinstance(mark, Settled)), None):
        state = before = state.settling(settled)
        turn = Turn(state.notes, len(state.past), words, 0.0)
    setting = setting_for(before, hearing.is_spoken, effort)
    best = (
        reread(language, before, first, meaning, moves, setting)
        if meaning != first.meaning or settled or moves
        else first
    )
    work = merged(best, [own[0], *rivals], own[1:]) if best is first else best.work
    is_contested = has_a_close_rival(language, hearing, own[0].scope.key, effort)
    sure = (
        turn.sure
        and hearing.confidence >= SURE
        and not work.unsure
        and not (is_contested and (joined or (best is not first and work.written)))
        and not may_be_shifted(best)
        and not is_a_stray_count(best)
        and not (hearing.is_spoken and mixes_alphabets(best))
        and not (hearing.may_lack_words and stops_short(best))
        and not is_far_fetched(language, hearing, best)
    )
    if not sure and hearing.is_spoken and Command.NEW_BOMB in best.meaning:
        # If our question gets no reply, the old edgework must not give an answer.
        sure, suspected = assumed == NEW_BOMB, NEW_BOMB
    if is_contested or not sure:
        work = _unconfirmed(work)
    if not sure:
        work = _in_doubt(work)
    is_muttered = not any(isinstance(r, Query) for r in work.requests) and is_muttering(
        before, first
    )
    is_clear = hearing.confidence >= _least_confidence(before, best) and not is_muttered
    unheeded = None if best is first else first
    best = best._replace(is_muttered=is_muttered)
    work = replace(work, says_back=work.says_back or is_ragged(language, first, moves))
    turn = replace(turn, sure=sure and not is_contested)
    return Understood(state, work, turn, best, is_clear, moves, suspected, unheeded)


def _noting_talk(language: Language, reading: Reading) -> Reading:
    module = reading.work.notes.module
    vocabulary = language.vocabulary(module.key if module else reading.scope.key)
    skipped = (reading.words[at] for at in reading.parsed.skipped)
    return reading._replace(has_talk=any(is_foreign(word, vocabulary) for word in skipped))


def _joined(
    language: Language, state: State, fresh: Reading, spoken: bool, effort: Effort
) -> tuple[list[Reading], Turn] | None:
    """The last line and this one as one, if a phrase runs across the pause between them."""
    last = state.turn
    if last is None or last.notes.aim.name or len(last.words) > _MOST_WORDS_IN_A_TURN:
        return None
    if any(is_foreign(word, language.vocabulary(fresh.scope.key)) for word in fresh.words):
        return None
    is_whole = fresh.work.written or Command.SOLVED in fresh.meaning
    if is_whole and progress(state.notes).latest not in ([], progress(last.notes).latest):
        # The last line was answered, and this one stands by itself.
        return None
    module, focus = state.notes.module, state.notes.focus
    if module and module.is_a_log and last.sure and focus and focus.slot in module.slots:
        # The entry was said back, and would be lost.
        return None
    if fresh.work.struck and state.notes is not last.notes:
        # The number that ends a row is no count of strikes.
        return None
    words = (*map(unquoted, last.words), PAUSE, *fresh.words)
    scopes = {fresh.scope.key, last.notes.module.key if last.notes.module else ""}
    parses = [p for scope in scopes for p in language.parses(words, scope, "", 3).paid_from(effort)]
    if all(parsed.meaning.count(Op.BRIDGE) <= last.bridges for parsed in parses):
        return None
    before = replace(state, notes=last.notes, expecting=None)
    bridged = [
        r
        for r in readings(language, before, words, spoken, effort)
        if r.parsed.meaning.count(Op.BRIDGE) > last.bridges
        and (len(last.words) - 1 not in r.parsed.skipped or last.words[-1] in GLUE)
    ]
    gain = last.cost + fresh.cost - bridged[0].cost if bridged else 0.0
    if gain <= 0 or _held(bridged[0].work) == _held(fresh.work):
        return None
    # Where the pause changes what the values mean, either reading is confirmed before it is used.
    after = bridged[0].work.notes
    is_changed = focus is not None and state.notes.entry(focus).cells != after.entry(focus).cells
    takes_back = state.notes is not last.notes and is_changed and gain < 1.5 and not state.notes.aim
    bridges = bridged[0].parsed.meaning.count(Op.BRIDGE)
    return bridged, Turn(
        last.notes, last.depth, words, bridged[0].cost, last.sure and not takes_back, bridges
    )


def _held(work: Work) -> object:
    return work.notes.held, work.requests, work.outcomes


def _unconfirmed(work: Work) -> Work:
    """Values that are read again confirm nothing if they too were heard with doubt."""
    notes = work.notes
    for place in work.written:
        entry = notes.entry(place)
        kept = frozenset(claim for claim in entry.confirmed if claim[0] not in entry.draft.recent)
        notes = notes.with_entry(replace(entry, confirmed=kept), place.stage)
    return work.noting(notes)


def _in_doubt(work: Work) -> Work:
    notes = work.notes
    for place in work.written:
        notes = notes.with_entry(notes.entry(place).doubted(), place.stage)
    return replace(work, notes=notes, unsure=True)


def _least_confidence(state: State, reading: Reading) -> float:
    """A bare value or two is most often an exclamation, unless it was due just then."""
    work, marks = (
        reading.work,
        [mark for mark in reading.parsed.meaning if not isinstance(mark, Op)],
    )
    if any(p.slot.shape.fields for p in work.written) and progress(work.notes).is_finished:
        # Its answer has checked it.
        return NEAR_MISS
    if not work.written or len(marks) > 2 or not all(isinstance(mark, Value) for mark in marks):
        return ACCEPTED
    place: Place = work.written[0]
    was_due = place == progress(state.notes).due and place.slot.shape.size == 1
    entry = state.notes.entry(place)
    reads_on = (
        entry.is_mid_row
        or any(draft.pauses for draft in entry.close_drafts)
        or (place.slot.shape.is_list and bool(entry.values))
    )
    is_named = len(work.written) > 1 or not work.notes.entry(place).is_mid_row
    return ACCEPTED if was_due or reads_on or is_named else CERTAIN
