"""Strikes and the bomb's end: whether a line reports one, and which module earned a strike."""

from dataclasses import replace

from grammar.api.module import OnStrike
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import NEW_BOMB, STRIKE, Sheet, State
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.moves import (
    BEYOND_DOUBT,
    CONCEIVABLE,
    LIKELY,
    POSSIBLE,
    WRITING,
    Move,
    Moves,
)
from grammar.syntax.phrases import Meaning
from grammar.words.marks import ONE_FEWER, Command, Op, Open, Settled, Strike, has_values, opener_in
from grammar.words.roles import HESITATIONS

ENDS = (Command.NEW_BOMB, Command.BOMB_OVER)
_YES = ("yes", "yeah", "yep", "yup")
_AGAIN = frozenset(("another", "again", "second", "more", "third"))


def with_events(
    state: State, reading: Reading, meaning: Meaning, moves: Moves, assumed: str
) -> tuple[Meaning, str]:
    """Each is counted, suspected or dropped, whether or not the grammar found it."""
    found, casing = _strike_in(meaning), state.notes.casing
    rest = tuple(mark for mark in meaning if not isinstance(mark, Strike) and mark not in ENDS)
    is_said, has_begun = any(m in ENDS for m in meaning), state.notes.sheets or casing.entries
    has_ended = moves.chance(Move.END) * bool(
        is_said or has_begun or casing.items or casing.strikes
    )
    # Beside a strike, "we're dead" may be a fear.
    is_plain = is_said and not found
    if assumed == NEW_BOMB or has_ended >= (LIKELY if is_plain else BEYOND_DOUBT):
        is_sure = assumed or Command.NEW_BOMB in meaning
        return (Command.NEW_BOMB if is_sure else Command.BOMB_OVER, *rest), ""
    total = found.total if found else None
    if (casing.strikes or STRIKE in dict(state.doubts)) and moves.chance(Move.UNSTRIKE) >= LIKELY:
        return (Strike(total if total and total < casing.strikes else ONE_FEWER), *rest), ""
    others = (*WRITING * (total is not None), *[Move.UNSTRIKE] * bool(found))
    has_struck = moves.chance(Move.STRIKE, *others)
    may_be_the_last = state.just_struck and total is None and _AGAIN.isdisjoint(reading.words)
    if assumed or (has_struck >= (LIKELY if found else BEYOND_DOUBT) and not may_be_the_last):
        at = meaning.index(found) if found else 0
        return (*rest[:at], found or Strike(), *rest[at:]), ""
    # A line that gives values has another reason for its words.
    least = LIKELY if has_values(rest) and reading.work.written and not found else POSSIBLE
    least = CONCEIVABLE if total and total > casing.strikes else least
    is_hedged = Op.HEDGE in reading.meaning or Op.DOUBT in reading.meaning
    is_said_first = bool(total) and reading.meaning[0] is found and not reading.parsed.extent.start
    is_named = found and (
        is_hedged or is_said_first or moves.chance(*WRITING, *[Move.SURVEY] * bool(total)) >= LIKELY
    )
    if (max(has_ended, has_struck) < least and not is_named) or total == casing.strikes:
        return rest, ""
    return rest, NEW_BOMB if has_ended > has_struck else STRIKE


def settling(
    state: State, reading: Reading, meaning: Meaning, suspected: str
) -> tuple[Meaning, str]:
    """The reply to a doubt may be a sentence, and any count of strikes settles a doubt of one."""
    asked, strike = state.offer.about if state.offer else "", _strike_in(meaning)
    rest = tuple(mark for mark in meaning if mark is not strike)
    if strike and strike.total is not None and STRIKE in dict(state.doubts):
        is_so = strike.total > state.notes.casing.strikes
        # "No strike" denies the one in doubt, and not those before it.
        return (Settled(STRIKE, is_so), *(meaning if strike.total > 0 else rest)), ""
    is_told_again = (strike and strike.total is None) or suspected == STRIKE
    is_told_again = suspected == NEW_BOMB if asked == NEW_BOMB else is_told_again
    opening = next((word for word in reading.words if word not in HESITATIONS), "")
    is_about_it = is_told_again and (asked in (STRIKE, NEW_BOMB) or opening in _YES)
    if asked and is_about_it and opening not in ("no", "nope", "nah"):
        return (Settled(asked, True), *(rest if has_values(rest) else ())), ""
    return meaning, suspected


def _strike_in(meaning: Meaning) -> Strike | None:
    return next((mark for mark in meaning if isinstance(mark, Strike)), None)


def blamed(
    language: Language, state: State, reading: Reading, meaning: Meaning, assumed: str
) -> tuple[Meaning, str]:
    """The one that the line names, or else the one just acted on.

    Also the key of a module that is spared, though it may be the one and would then reset."""
    strike = _strike_in(meaning)
    if strike is None:
        return meaning, ""
    # With values in the line, a name says whose they are.
    words, goes_on = reading.words, has_values(meaning)
    names = [] if goes_on else _names(language, state, words)
    spares = tuple(key for key, at in names if "not" in words[max(at - 3, 0) : at])
    blames, suspect = tuple(key for key, _ in names if key not in spares), ""
    if assumed in language.modules:
        blames = (assumed,)
    elif not blames and strike.total is None and (suspect := _suspect(state, spares)):
        spares += (suspect,)
    kept = (
        m
        for m in meaning
        if m is strike
        or not isinstance(m, Strike | Open)
        or (isinstance(m, Open) and (goes_on or _is_a_new_mod(language, state, m.scope)))
    )
    named = opener_in(reading.parsed.meaning)
    is_a_copy = named and named.copy and named.scope in blames
    copies = (
        sheets.copies_called(state.notes, language.modules[named.scope], named.copy)
        if named and is_a_copy
        else []
    )
    sheet = next((each.number for each in copies if each), 0)
    exact = replace(strike, blames=blames, spares=spares, sheet=sheet)
    return tuple(exact if mark is strike else mark for mark in kept), suspect


def _is_a_new_mod(language: Language, state: State, key: str) -> bool:
    """Some hang on the strikes, so players give those with the name."""
    module = language.modules[key]
    return module.is_rare and not any(sheet.module is module for sheet in state.notes.sheets)


def _names(language: Language, state: State, words: tuple[str, ...]) -> list[tuple[str, int]]:
    scope = state.notes.module.key if state.notes.module else ""
    found = [
        (key, place.start)
        for key, place in language.names_in(words)
        if key == scope or not (scope and language.is_own_word(scope, key))
    ]
    if found or "needy" not in words:
        return found
    return [(key, words.index("needy")) for key, each in language.modules.items() if each.needy]


def _suspect(state: State, spares: tuple[str, ...]) -> str:
    notes = state.notes
    numbers = (notes.answered_at, *notes.stack, *(each.answered_at for each in state.past[-1:]))

    def is_in_play(sheet: Sheet) -> bool:
        so_far = progress(notes, sheet)
        is_live = sheet.number == notes.answered_at or not (sheet.closed or so_far.is_likely_over)
        return is_live and bool(so_far.tells) and sheet.module.key not in spares

    found = (sheet for sheet in map(notes.find, dict.fromkeys(numbers)) if sheet)
    modules = list(dict.fromkeys(sheet.module for sheet in found if is_in_play(sheet)))
    resets = (each.key for each in modules if each.on_strike is not OnStrike.KEEPS_ALL)
    is_plain = notes.stack[-1:] == (notes.answered_at,) and modules[:1] == [notes.module]
    suspect = next(resets, "")
    return suspect if len(modules) > 1 and not (is_plain and modules[0].key == suspect) else ""
