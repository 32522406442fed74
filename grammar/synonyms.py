"""The player's own words for things."""

from collections.abc import Mapping

from grammar.graph import Synonyms


class SynonymError(ValueError):
    pass


def check_synonyms(given: Mapping[str, str], known: frozenset[str]) -> Synonyms:
    synonyms = {}
    for new, old in given.items():
        new_words, old_words = tuple(new.lower().split()), tuple(old.lower().split())
        if not new_words or not all(word.isalpha() for word in new_words):
            raise SynonymError(f"the synonym {new!r} is not made of plain words")
        if known.issuperset(new_words):
            raise SynonymError(f"the synonym {new!r} already has a meaning")
        if not old_words or not known.issuperset(old_words):
            raise SynonymError(f"the synonym {new!r} stands for {old!r}, which cannot be said")
        synonyms[new_words] = old_words
    return synonyms
