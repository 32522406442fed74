"""Which words of a line were used. The rest may be private, and are shown to nobody unasked."""

from collections import Counter
from collections.abc import Iterator

from grammar.dialogue.language.language import Language
from grammar.dialogue.understand.candidates import Reading
from grammar.dialogue.understand.open_words import unquoted
from grammar.syntax.phrases import Meaning
from grammar.words.marks import Value
from grammar.words.tokens import COMMA, PAUSE, is_pasted


def used_words(language: Language, text: str, reading: Reading) -> str:
    """The text as it is, if all of it was used."""
    words = reading.words
    # What came before a pause was an utterance of its own.
    start = max((at + 1 for at, word in enumerate(words) if word == PAUSE), default=0)
    used = [
        # Such a line may hold remarks beside the edgework.
        "pasted edgework" if is_pasted(words[at]) else unquoted(words[at])
        for at in sorted(_places_used(reading))
        if at >= start and words[at] != COMMA
    ]
    is_all = used == [word for word in language.words_in(text) if word != COMMA]
    return text if is_all else " ".join(used) or "..."


def _places_used(reading: Reading) -> Iterator[int]:
    """From the end, since values that find no room are the last of their run."""
    homeless = Counter(reading.work.homeless)
    counted = reading.parsed.meaning if reading.is_reply else reading.meaning
    phrases = [
        p for p in reading.parsed.phrases if any(map(_kinds(counted).__contains__, _kinds(p.marks)))
    ]
    for phrase in () if reading.work.refusal else reversed(phrases):
        values = Counter(mark.value for mark in phrase.marks if isinstance(mark, Value))
        if values and values <= homeless:
            homeless -= values
        else:
            yield from phrase.tokens


def _kinds(marks: Meaning) -> set[type]:
    return {type(mark) for mark in marks}
