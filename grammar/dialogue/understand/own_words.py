"""Where a word is due, one of our own may be it, though it would otherwise be a command."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State, Turn
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.open_words import (
    FILLERS,
    JOINING,
    QUOTE,
    SHORTEST,
    form_rows,
    words_lacking,
)
from grammar.words import roles
from grammar.words.marks import (
    RETRACTIONS,
    Command,
    Listing,
    Name,
    Op,
    Open,
    Request,
    Strike,
    Value,
)
from grammar.words.tokens import COMMA
from grammar.words.values import NATO

_MOST_IN_A_LIST = 3
_FATEFUL = (Command.UNDO, Command.CANCEL, Command.START_OVER, Command.NEW_BOMB, Command.BOMB_OVER)
_USUAL = (Command.YES, Command.DONE, Command.SOLVED, Op.WRONG, *RETRACTIONS)
_LINES = frozenset(("top", "middle", "bottom"))
_NOUNS, _COPULAS = frozenset(("word", "keyword")), ("is", "says", "reads")

Read = Callable[[tuple[str, ...]], list[Reading]]


def with_own_word(state: State, readings: list[Reading], read: Read) -> list[Reading]:
    """The answer decides if it can. Otherwise the place does, for a word that is not harmless."""
    best = readings[0]
    lacking = words_lacking(best.work.notes) or words_lacking(state.notes)
    for at, is_named in _places(best) if lacking and not best.is_reply else ():
        word = best.words[at]
        others = read((*best.words[:at], QUOTE + word, *best.words[at + 1 :]))
        notes = others[0].work.notes
        held = form_rows(best.work.notes) if best.work.notes.module is notes.module else []
        is_changed = form_rows(notes) not in ([], held, form_rows(state.notes))
        if word in held or others[0].scope.is_guess or not is_changed:
            continue
        is_last = notes.focus is not None and notes.entry(notes.focus).is_read
        if progress(notes).is_finished:
            return others
        if is_named or not (_is_harmless(best, word) or (is_last and _is_fateful(best))):
            work = replace(others[0].work, says_back=_is_fateful(best))
            return [others[0]._replace(work=work)]
    return readings


def is_meant_after_all(last: Turn, words: tuple[str, ...]) -> bool:
    """A word that was taken for a value comes again, so it is the command."""
    return len(words) == 1 and last.words == (QUOTE + words[0],)


def _is_fateful(reading: Reading) -> bool:
    return any(
        mark in _FATEFUL or isinstance(mark, Strike | Open | Name | Listing)
        for mark in reading.meaning
    )


def _is_harmless(reading: Reading, word: str) -> bool:
    """Alone, it is far likelier to mean what it says. It is obeyed, and kept as a rival value."""
    is_alone = sum(each not in JOINING for each in reading.words) == 1
    is_usual = any(mark in _USUAL or isinstance(mark, Request) for mark in reading.meaning)
    is_a_place = word in _LINES | _NOUNS | {"next"}
    return (
        word in FILLERS or is_a_place or (is_usual and (is_alone or word in roles.SECOND_THOUGHTS))
    )


def _places(reading: Reading) -> Iterator[tuple[int, bool]]:
    """Of words that were not taken, and whether a field's name announces each."""
    words = reading.words
    phrases = {at: phrase for phrase in reading.parsed.phrases for at in phrase.tokens}
    telling = [word for word in words if word not in JOINING]
    is_a_list = len(telling) <= _MOST_IN_A_LIST and all(len(word) >= SHORTEST for word in telling)
    for at, word in enumerate(words):
        own, tokens = phrases.get(at, ((), ()))
        values = [mark.value for mark in own if isinstance(mark, Value) and mark.value != word]
        is_taken = values and not (reading.scope.is_guess or Name in map(type, own))
        is_free = len(tokens) == 1 or len(telling) == 1
        if is_taken or word in JOINING or len(word) < SHORTEST:
            continue
        lead, following = ("", "", *words)[at : at + 2], (*words, COMMA)[at + 1]
        is_announced = lead[1] in _NOUNS or (lead[1] in _COPULAS and lead[0] in _NOUNS | _LINES)
        is_last = following in JOINING | _LINES or following == NATO.get(word[0].upper())
        is_named = is_announced and is_last and Op.WRONG not in own
        if is_named or (is_free and (is_a_list or (is_last and lead[1] in _LINES | {"two"}))):
            yield at, is_named
