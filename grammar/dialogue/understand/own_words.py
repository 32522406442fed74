"""Where a word is due, one of our own may be it, though it would otherwise be a command."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State, Turn
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.open_words import QUOTE, SHORTEST, form_rows, words_lacking
from grammar.words import roles
from grammar.words.marks import Command, Name, Op, Open, Part, Request, Strike, Value
from grammar.words.tokens import COMMA

_MOST_IN_A_LIST = 3
_FATEFUL = (Command.UNDO, Command.CANCEL, Command.START_OVER, Command.NEW_BOMB, Command.BOMB_OVER)
_JOINING = roles.HESITATIONS | {"and", "then", COMMA}
_LEADING = frozenset(("is", "says", "reads", "word", "keyword", "the", "just", "it's"))

Read = Callable[[tuple[str, ...]], list[Reading]]


def with_own_word(state: State, readings: list[Reading], read: Read) -> list[Reading]:
    """The answer decides if it can. Otherwise the place does, for a word that is not harmless."""
    best = readings[0]
    if best.is_reply or not (words_lacking(state.notes) or words_lacking(best.work.notes)):
        return readings
    for at, is_named in _places(best):
        word = best.words[at]
        others = read((*best.words[:at], QUOTE + word, *best.words[at + 1 :]))
        notes = others[0].work.notes
        if word not in form_rows(notes) or others[0].scope.is_guess:
            continue
        is_last = notes.focus is not None and notes.entry(notes.focus).is_read
        if progress(notes).is_finished:
            return others
        if is_named or (_is_fateful(best) and not is_last):
            return [others[0]._replace(work=replace(others[0].work, says_back=True))]
    return readings


def is_meant_after_all(last: Turn, words: tuple[str, ...]) -> bool:
    """A word that was taken for a value comes again, so it is the command."""
    return len(words) == 1 and last.words == (QUOTE + words[0],)


def _is_fateful(reading: Reading) -> bool:
    """Any other is obeyed, and kept as a rival value too."""
    marks = reading.meaning
    is_in_a_list = sum(word not in _JOINING for word in reading.words) > 1
    acts = any(mark in _FATEFUL or isinstance(mark, Strike | Open) for mark in marks)
    return (acts and Request.STOP not in marks) or (is_in_a_list and Request in map(type, marks))


def _places(reading: Reading) -> Iterator[tuple[int, bool]]:
    """Of words with a meaning of their own, and whether a field's name comes before each."""
    words = reading.words
    marks = {at: phrase.marks for phrase in reading.parsed.phrases for at in phrase.tokens}
    telling = [at for at, word in enumerate(words) if word not in _JOINING]
    is_a_list = len(telling) <= _MOST_IN_A_LIST and all(len(words[n]) >= SHORTEST for n in telling)
    for at in telling:
        own = marks.get(at, ())
        if not own or any(isinstance(mark, Value) for mark in own) or len(words[at]) < SHORTEST:
            continue
        before = next((n for n in range(at - 1, -1, -1) if n in marks), None)
        leads = before is not None and _LEADING.issuperset(words[before + 1 : at])
        named = [m for m in marks.get(before or 0, ()) if leads and isinstance(m, Name | Part)]
        following = marks.get(next((n for n in telling if n > at), -1), ())
        is_last = at == telling[-1] or any(isinstance(mark, Part) for mark in following)
        is_spelled = Value(words[at][0].upper()) in following and words[at - 1] in _LEADING
        is_announced = words[at - 1] in _LEADING - {"the"} and Op.WRONG not in own
        if is_a_list or (named and (is_last or is_spelled)) or at == len(words) - 1:
            yield at, bool(named) and is_announced and (is_last or is_spelled)
