"""The player's own words for things."""

from collections.abc import Mapping, Sequence

from grammar.words.tokens import tokenize
from grammar.words.values import NATO, UP_TO_TWENTY

Synonyms = Mapping[tuple[str, ...], tuple[str, ...]]
"""From the player's own words to the ones that they stand for."""
_TAKEN = frozenset((*NATO.values(), *UP_TO_TWENTY, "yes", "no", "star"))
"""Any other word of ours yields to a synonym, so that a new module cannot spoil a saved one."""


class SynonymError(ValueError):
    pass


def check_synonyms(given: Mapping[str, str], known: frozenset[str]) -> Synonyms:
    synonyms = {}
    for new, old in given.items():
        new_words, old_words = tuple(tokenize(new)), tuple(tokenize(old))
        if not new_words or not all(word.isalpha() for word in new.split()):
            raise SynonymError(f"the synonym {new!r} is not made of plain words")
        if _TAKEN.issuperset(new_words):
            raise SynonymError(f"the synonym {new!r} already has a meaning")
        if not old_words or not known.issuperset(old_words):
            raise SynonymError(f"the synonym {new!r} stands for {old!r}, which cannot be said")
        synonyms[new_words] = old_words
    return synonyms


def substituted(words: Sequence[str], synonyms: Synonyms) -> tuple[str, ...]:
    result: list[str] = []
    at = 0
    while at < len(words):
        fitting = (own for own in synonyms if tuple(words[at : at + len(own)]) == own)
        own = max(fitting, key=len, default=(words[at],))
        result += synonyms.get(own, own)
        at += len(own)
    return tuple(result)
