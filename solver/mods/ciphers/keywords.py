"""The words that a cipher hides or shows, beside its answer."""

from functools import cache, lru_cache
from random import Random

from solver.dictionary import short_words
from solver.mods.ciphers.cipher import LENGTH

LENGTHS = range(4, 9)
_EVERYDAY = 500
"""The least count of a word that is dealt."""


def is_word(text: str) -> bool:
    return text in short_words()


def is_word_without_j(text: str) -> bool:
    """A square has I in the place of J."""
    places = (at for at, letter in enumerate(text) if letter == "I")
    return is_word(text) or any(is_word(f"{text[:at]}J{text[at + 1 :]}") for at in places)


@lru_cache(maxsize=64)
def parted(text: str) -> tuple[str, ...]:
    """The words that are run together in it. Empty if it is not all words."""
    for length in (n for n in reversed(LENGTHS) if n <= len(text) and is_word(text[:n])):
        if (rest := parted(text[length:])) or length == len(text):
            return text[:length], *rest
    return ()


def are_words(text: str) -> bool:
    return bool(parted(text))


@cache
def _everyday(length: int) -> list[str]:
    return [word for word, n in short_words().items() if len(word) == length and n >= _EVERYDAY]


def random_word(random: Random, length: int = 0) -> str:
    return random.choice(_everyday(length or random.choice(LENGTHS)))


def random_answer(random: Random) -> str:
    return random_word(random, LENGTH)
