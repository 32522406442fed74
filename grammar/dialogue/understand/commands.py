"""From a line's moves to typed commands: which of its marks count, and which it lacks."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from grammar.api.casing import TALLIES
from grammar.dialogue.fill.write import Setting
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State, is_edgework
from grammar.dialogue.notes.work import Work
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.mishaps import ENDS, blamed, settling, with_events
from grammar.dialogue.understand.moves import (
    ACTING,
    BEYOND_DOUBT,
    CONCEIVABLE,
    LIKELY,
    POSSIBLE,
    PROBABLE,
    WRITING,
    Move,
    Moves,
)
from grammar.dialogue.understand.unknown import minding_strangers
from grammar.dialogue.update.apply import applied
from grammar.dialogue.update.stages import calls_the_end
from grammar.syntax.phrases import Meaning
from grammar.words import roles
from grammar.words.marks import (
    RETRACTIONS,
    Command,
    Echo,
    Group,
    Manual,
    Name,
    Op,
    Open,
    OtherRules,
    Query,
    Request,
    Settled,
    Stage,
    Strike,
    Topic,
    Value,
    has_values,
    opener_in,
)

_A_SENTENCE = 4
"""In words. Shorter lines are often scraps of other talk."""
_NEGLIGIBLE = CONCEIVABLE / 2
_DESTRUCTIVE = (
    Command.UNDO,
    Command.CANCEL,
    Command.START_OVER,
    Command.NEW_BOMB,
    Command.BOMB_OVER,
)
_TURNING = (*WRITING, Move.SURVEY, Move.STRANGER)
_KNOWING = frozenset(("know", "support", "handle", "heard", "have"))
_OMISSIONS = frozenset(("forgot", "missed", "overlooked", "also", "too"))
_REPLIES = ("no", "nope", "nah")
_FINISHES = (Command.DONE, Command.SOLVED)
_VAGUE = (
    Request.REPEAT,
    Request.READ_BACK,
    Request.STATUS,
    Request.NEXT,
    Request.BACK,
    Request.HELP,
    Request.EXPLAIN,
)
"""Their words also begin questions on other topics."""


class Meant(NamedTuple):
    meaning: Meaning
    suspected: str = ""
    """What may have happened too: STRIKE, NEW_BOMB, or a strike on the module with this key."""


def meant(
    language: Language, state: State, reading: Reading, moves: Moves | None, assumed: str
) -> Meant:
    """With no `moves`, the line is plain. `assumed` is a suspicion that is taken to be true."""
    meaning, suspected = reading.meaning, ""
    is_reply = reading.is_reply and _is_the_reply(state, reading, moves)
    if moves and not is_reply:
        meaning = tuple(_kept(language, state, reading, moves))
        meaning, suspected = with_events(state, reading, meaning, moves, assumed)
        suspected = "" if _asks_for_a_log(reading) else suspected
        meaning += (Op.DOUBT,) * (not assumed and _is_rash(state, reading, meaning, moves))
        if _may_be_either(state, reading) and not has_values(meaning):
            meaning = (*reading.meaning, Op.DOUBT)
    if not is_reply:
        meaning, suspected = settling(state, reading, meaning, suspected)
        meaning = minding_strangers(language, state, reading, meaning, moves)
    meaning, culprit = blamed(language, state, reading, meaning, assumed)
    return Meant(meaning, suspected or culprit)


def _is_the_reply(state: State, reading: Reading, moves: Moves | None) -> bool:
    """ "Yeah, parallel port, let me look" is none. But to echo a check is to confirm it."""
    offer = state.offer
    if not (moves and offer) or (offer.alone and roles.CHAT.isdisjoint(reading.words)):
        return True
    if not (offer.age or reading.has_talk) and reading.words[0] in _REPLIES:
        return True
    is_a_check = any(isinstance(mark, tuple) for mark in offer.yes)
    is_at_once = reading.parsed.extent.start < _A_SENTENCE - 1
    turning = [Move.SURVEY] * (reading.has_talk and has_values(reading.meaning))
    idle = moves.chance(Move.ASIDE, Move.ASK, *turning, *[Move.ECHO] * (not is_a_check))
    return idle < (LIKELY if is_at_once else CONCEIVABLE)


def _is_rash(state: State, reading: Reading, meaning: Meaning, moves: Moves) -> bool:
    """Whether it would destroy work or take a strike back, on weak grounds."""
    strikes = state.notes.casing.strikes
    counts = (m.total for m in meaning if isinstance(m, Strike) and m.total is not None)
    # After other play, "no strike" may be about that alone.
    is_late = not (state.just_struck or state.doubts or has_values(meaning))
    if is_late and any(count < strikes for count in counts):
        return True
    least = BEYOND_DOUBT if reading.has_talk else POSSIBLE
    if Command.START_OVER in meaning and progress(state.notes).is_busy:
        # A player who then reads it again, unheard, would get a wrong answer.
        least = CONCEIVABLE
    destroys = any(mark in _DESTRUCTIVE for mark in meaning) and not has_values(meaning)
    return destroys and moves.chance(Move.COMMAND, Move.END, Move.CORRECT) < least


def reread(
    language: Language,
    state: State,
    reading: Reading,
    meaning: Meaning,
    moves: Moves | None,
    setting: Setting,
) -> Reading:
    """The reading with this meaning. A correction need not begin with "sorry", nor "was" be one."""

    def with_meaning(meaning: Meaning) -> Reading:
        is_same = meaning == reading.meaning and not any(isinstance(m, Settled) for m in meaning)
        if is_same:
            return reading
        work = applied(language, Work(state.notes), meaning, setting)
        return reading._replace(work=work or Work(state.notes), meaning=meaning)

    if moves and meaning[:1] == (Op.SORRY,) and moves.chance(Move.CORRECT) < _NEGLIGIBLE:
        told = with_meaning(meaning[1:])
        if told.work.written and not (told.work.refusal or told.work.homeless):
            return told
    is_mending = moves and moves.chance(Move.CORRECT) >= BEYOND_DOUBT
    plain = with_meaning(_with_a_retraction(reading, meaning) if is_mending else meaning)
    is_marked = any(
        mark in (*RETRACTIONS, Op.NOT, Op.INSTEAD, Op.SCRATCH, Op.WRONG) for mark in meaning
    )
    is_added = not (has_values(meaning) or _OMISSIONS.isdisjoint(reading.words))
    if is_marked or is_added or not is_mending or plain.meaning != meaning:
        return plain
    at = next((at for at, mark in enumerate(meaning) if not isinstance(mark, Strike)), 0)
    mended = with_meaning((*meaning[:at], Op.MISTAKE, *meaning[at:]))
    return mended if mended.work.written and not mended.work.refusal else plain


def _with_a_retraction(reading: Reading, meaning: Meaning) -> Meaning:
    """A module may have "no" among its values, but before another one it takes something back."""
    places = [at for at, mark in enumerate(meaning) if isinstance(mark, Value)]
    phrases = (p for p in reading.parsed.phrases if has_values(p.marks))
    words = (reading.words[at] for phrase in phrases for at in phrase.tokens)
    count = len(list(takewhile(roles.SECOND_THOUGHTS.__contains__, words)))
    if len(places) != count + 1:
        return meaning
    return tuple(Op.NO if at in places[:count] else mark for at, mark in enumerate(meaning))


def _kept(language: Language, state: State, reading: Reading, moves: Moves) -> Iterator[object]:
    marks = reading.parsed.meaning if reading.is_reply else reading.meaning
    requests = [mark for mark in marks if isinstance(mark, Request | Group)]
    is_query = _is_a_question(reading, moves) and all(each in _VAGUE for each in requests)
    is_for_a_log = _asks_for_a_log(reading) and moves.chance(Move.ASIDE) < PROBABLE
    is_for_a_log = is_for_a_log or _names_an_entry(reading, moves)
    if is_for_a_log or _turns_to_a_mod(language, state, reading, moves):
        is_told = is_for_a_log or moves.chance(*WRITING) >= POSSIBLE
        yield from (
            mark
            for mark in marks
            if isinstance(mark, Open | Strike) or mark is Request.STOP or is_told
            if mark not in _VAGUE
        )
        return
    for mark in marks:
        if isinstance(mark, Open):
            is_exact = bool(mark.copy) and not (reading.has_talk or reading.work.written)
            is_kept = is_exact or _opens(language, state, reading, moves, mark.scope)
        elif isinstance(mark, Request | Group):
            is_bare = len(reading.words) < _A_SENTENCE and not reading.has_talk
            is_long = len(reading.words) > 2 * _A_SENTENCE and moves.chance(Move.SURVEY) >= LIKELY
            kinds = (Move.COMMAND,) if is_long else ACTING
            is_meant = is_bare or moves.chance(Move.ASK, *kinds) >= POSSIBLE
            # A stop that is missed would cost the player's privacy.
            is_kept = mark is Request.STOP or (is_meant and not is_query)
        else:
            is_kept = _counts(mark, reading, moves)
        yield from [mark] * is_kept
    is_only_done = moves.chance(Move.DONE) >= LIKELY > moves.chance(*_TURNING)
    if is_only_done and not any(mark in _FINISHES for mark in marks):
        yield Command.DONE
    if is_query:
        yield Query(moves.topic, reading.words)
    elif moves.chance(Move.ECHO) >= PROBABLE:
        yield Echo(reading.words)


def _turns_to_a_mod(language: Language, state: State, reading: Reading, moves: Moves) -> bool:
    """Players greet one with any remark at all, and to open it costs only a short question."""
    notes, words = reading.work.notes, reading.words
    if not (notes.module and notes.module.is_rare and notes.numbered > state.notes.numbered):
        return False
    places = [at for key, at in language.names_in(words) if key == notes.module.key]
    was_met = any(sheet.module is notes.module for sheet in state.notes.sheets)
    is_asked_about = moves.topic is Topic.MODULES and not _KNOWING.isdisjoint(words[:4])
    if not places or was_met or is_asked_about or moves.chance(Move.END, Move.DONE) >= LIKELY:
        return False
    is_marked = places[0].start < _A_SENTENCE - 1 or len(places[0]) > 1
    is_free = not progress(state.notes).is_busy
    return (is_marked and is_free) or moves.chance(Move.ASIDE) < PROBABLE


def _asks_for_a_log(reading: Reading) -> bool:
    """Its end is a value and its length a correction, though players put them as questions."""
    pairs = pairwise(reading.meaning)
    is_cut = any(isinstance(one, Stage) and two is Op.SCRATCH for one, two in pairs)
    return calls_the_end(reading.work) or (is_cut and reading.work.notes.is_in_a_log)


def _names_an_entry(reading: Reading, moves: Moves) -> bool:
    """It follows a solve, so its line often begins with talk of another module."""
    module, opener = reading.work.notes.module, opener_in(reading.meaning)
    is_named = module and module.is_a_log and opener and opener.scope == module.key
    is_entered = any(place.slot.echo for place in reading.work.written)
    return bool(is_named and is_entered) and moves.chance(Move.ASK, Move.ECHO, Move.ASIDE) < LIKELY


def _counts(mark: object, reading: Reading, moves: Moves) -> bool:
    if isinstance(mark, Strike) or mark in ENDS:
        # `with_events` has the last word on these.
        return True
    if isinstance(mark, Manual):
        return moves.chance(Move.ASIDE, Move.ASK) < LIKELY
    if isinstance(mark, Command | OtherRules):
        may_be_meant = mark in _DESTRUCTIVE and moves.chance(Move.COMMAND) >= CONCEIVABLE
        return may_be_meant or moves.chance(*ACTING) >= LIKELY
    is_open_question = reading.words[0] in roles.ASKING and Op.NO not in reading.meaning
    least = PROBABLE if is_open_question else LIKELY
    is_told = moves.chance(*_TURNING) >= least and not _only_surveys(reading, moves)
    work = reading.work
    is_told = is_told or (_is_labelled(reading) and moves.chance(Move.ASK, Move.ECHO) < LIKELY)
    is_edgework_only = work.written and all(is_edgework(place.slot) for place in work.written)
    beside = (Move.STRIKE,) * bool(is_edgework_only and work.struck and not work.homeless)
    return is_told or moves.chance(Move.COMMAND, *beside) >= LIKELY


def _is_labelled(reading: Reading) -> bool:
    """Nobody by chance gives a mod's values with their stage, or names the tally that is due."""
    work, marks = reading.work, reading.meaning
    module, due = work.notes.module, work.due
    if module is None or not (module.is_rare and work.written):
        return False
    is_due = due is not None and due.slot in TALLIES and Name(due.slot.name) in marks
    return is_due or Stage in map(type, marks)


def _only_surveys(reading: Reading, moves: Moves) -> bool:
    """A value that is dropped here is asked for, and one that is stored may give a wrong answer."""
    work, tells, surveys = reading.work, moves.chance(*WRITING), moves.chance(Move.SURVEY)
    entries = [work.notes.entry(place) for place in work.written if not is_edgework(place.slot)]
    if entries and not work.homeless and all(entry.slot.shape.size == 1 for entry in entries):
        # The answer will say these back.
        return tells < _NEGLIGIBLE
    is_ragged = any(entry.slot.shape.required and entry.is_mid_row for entry in entries)
    return surveys > (tells / 2 if is_ragged else 2 * tells)


def _is_a_question(reading: Reading, moves: Moves) -> bool:
    """A needless reply costs little, so a line that is shaped like a question needs less."""
    if reading.work.written and moves.chance(Move.CORRECT) >= POSSIBLE:
        return False
    if moves.chance(*ACTING) >= LIKELY or len(reading.words) < _A_SENTENCE:
        return moves.chance(Move.ASK) >= LIKELY
    is_shaped_so = reading.words[0] in roles.ASKING and roles.CHAT.isdisjoint(reading.words)
    return moves.chance(Move.ASK) >= (CONCEIVABLE if is_shaped_so else POSSIBLE)


def _opens(language: Language, state: State, reading: Reading, moves: Moves, key: str) -> bool:
    places = [at for each, at in language.names_in(reading.words) if each == key]
    # A "no" that begins a line is a correction.
    before = {reading.words[at.start - 1] for at in places if at.start > 1}
    if before & {"no", "any", "without"} and not reading.work.written:
        return False
    # With nothing under way, a module's name costs only a short question.
    is_cheap = places and language.modules[key].slots and not progress(state.notes).due
    is_meant = moves.chance(*_TURNING) >= (POSSIBLE if is_cheap else LIKELY)
    return is_meant or (bool(places) and moves.chance(Move.DONE) >= LIKELY)


def _may_be_either(state: State, reading: Reading) -> bool:
    """Bare words of our answer that would bring the next one: an echo, or the same value again."""
    before, after = progress(sheets.in_hand(state.notes)), progress(reading.work.notes)
    due, marks = before.due, reading.parsed.meaning
    size = sum(len(str(mark.value).split()) for mark in marks if isinstance(mark, Value))
    is_bare = all(isinstance(mark, Value) for mark in marks) and len(reading.words) <= size
    needs_edgework = after.question and (not after.due or is_edgework(after.due.slot))
    brings_an_answer = len(after.tells) > len(before.tells) or bool(needs_edgework)
    return is_bare and due in reading.work.written and brings_an_answer
