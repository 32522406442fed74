"""Words that sound alike, for a value that may be any word of English."""

from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from models.lexicon import Pronunciation, english, pronunciations
from models.lexicon.guessing import guessed
from solver.dictionary import short_words

_LONGEST = 8
_MOST_SOUNDS = 30
_letter_for: dict[str, str] = defaultdict(lambda: chr(len(_letter_for)))


def _as_text(phones: Pronunciation) -> str:
    """A character for each phone, whatever its stress."""
    return "".join([_letter_for[phone.rstrip("012")] for phone in phones])


@cache
def words_by_sound() -> dict[str, list[str]]:
    table = defaultdict(list)
    for word, way in english(_LONGEST):
        if word.upper() in short_words():
            table[_as_text(way)].append(word)
    return dict(table)


def _sounds(word: str) -> list[str]:
    return [_as_text(way) for way in pronunciations(word) or [guessed(word)]]


@lru_cache(maxsize=256)
def homophones(word: str) -> tuple[str, ...]:
    """Itself first."""
    others = (each for sound in _sounds(word) for each in words_by_sound().get(sound, ()))
    return tuple(dict.fromkeys((word, *others)))


@lru_cache(maxsize=256)
def near_in_sound(word: str) -> list[str]:
    """The nearest first."""
    table = words_by_sound()
    found = process.extract(
        _sounds(word)[0],
        table.keys(),
        scorer=Levenshtein.distance,
        score_cutoff=2,
        limit=_MOST_SOUNDS,
    )
    return [each for sound, *_ in found for each in table[sound]]
