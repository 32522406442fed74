"""Signs that the best reading of a line is not what the player meant."""

from grammar.api.casing import COUNTS, SERIAL
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.moves import BEYOND_DOUBT, WRITING, Moves
from grammar.words.edgework import COUNTED
from grammar.words.marks import RETRACTIONS, Item, Name, Op, Value, has_values
from grammar.words.values import LETTER_NAMES, NATO, UP_TO_TWENTY, spoken
from grammar.words.weighing import is_foreign


def may_be_shifted(reading: Reading) -> bool:
    """With a number left over, each count in a row of them may belong to the noun next door."""
    words = ("", *reading.words, "")
    nouns = [at for at, word in enumerate(words) if word in COUNTED]
    flanked = [all(words[at + step] in UP_TO_TWENTY for step in (-1, 1)) for at in nouns]
    skipped = (reading.words[at] for at in reading.parsed.skipped)
    is_spare = bool(reading.work.homeless) or any(word in UP_TO_TWENTY for word in skipped)
    starts = {phrase.tokens[0] + 1 for phrase in reading.parsed.phrases}
    is_first_spare = any(flanked[:1]) and nouns[0] in starts
    return is_spare and len(nouns) > 1 and (all(flanked) or is_first_spare)


def is_a_stray_count(reading: Reading) -> bool:
    """A bare number in a sentence that is not understood, or that corrects something else."""
    work, marks = reading.work, reading.meaning
    named = {mark.slot for mark in marks if isinstance(mark, Name | Item)}
    is_bare = any(place.slot in COUNTS and place.slot.name not in named for place in work.written)
    mends_another = len(work.written) > 1 and any(mark in RETRACTIONS for mark in marks[:1])
    return is_bare and (mends_another or (bool(work.homeless) and reading.has_talk))


def mixes_alphabets(reading: Reading) -> bool:
    """Among NATO words, a letter's own name is most often another word that was misheard."""
    phrases = (phrase for phrase in reading.parsed.phrases if has_values(phrase.marks))
    used = {reading.words[at] for phrase in phrases for at in phrase.tokens}
    is_serial = any(place.slot is SERIAL for place in reading.work.written)
    return is_serial and len(used & LETTER_NAMES) == 1 and not used.isdisjoint(NATO.values())


def stops_short(reading: Reading) -> bool:
    """If a value was lost, the next ones would fill the row up, each in the wrong place."""
    entries = map(reading.work.notes.entry, reading.work.written)
    return any(entry.is_mid_row and not entry.slot.shape.is_list for entry in entries)


def is_ragged(language: Language, reading: Reading, moves: Moves | None) -> bool:
    """Whether what was taken is said back. Talk before or after clear values is no reason."""
    vocabulary, parsed = language.vocabulary(reading.scope.key), reading.parsed
    inner = (reading.words[at] for at in parsed.skipped if at in parsed.extent)
    is_unclear = moves is not None and moves.chance(*WRITING) < BEYOND_DOUBT
    is_broken = is_unclear or any(is_foreign(word, vocabulary) for word in inner)
    return bool(reading.work.homeless) or (reading.has_talk and is_broken)


def is_muttering(state: State, reading: Reading) -> bool:
    """Players say the answer to themselves as they enter it."""
    so_far = progress(state.notes)
    if not so_far.is_finished or state.notes.aim or state.correction:
        return False
    told = {
        word.strip(".,").lower()
        for tell in so_far.latest
        for group in tell.groups
        for word in group.split()
    }
    values = [
        mark.value if isinstance(mark, Value) else None
        for mark in reading.parsed.meaning
        if mark not in (Op.AND, Op.BREAK)
    ]
    same_copy = reading.work.notes.stack == state.notes.stack and not reading.work.homeless
    is_mended = same_copy and bool(reading.work.written)
    return (
        bool(values) and not is_mended and all(v is not None and spoken(v) in told for v in values)
    )
