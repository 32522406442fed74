"""Which module a line describes, by naive Bayes on the sentences that each module keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import exp, log, sqrt

from grammar.words.roles import GLUE, JOINTS, OPERATORS
from grammar.words.tokens import COMMA
from grammar.words.usage import kind_of
from grammar.words.values import spoken
from grammar.words.weighing import VALUE_WORDS

NOTHING = ""
"""The class of the lines that describe no module."""
_EMPTY = (GLUE | JOINTS) - {"big", "large", "round", "square", "small", "little", "says"}
_SMOOTHING = 400
"""How many features of everyone's talk are added to each module's own."""
_ODDS_OF_NOTHING = 8
_CHANCE_SIGHTING = 0.8
"""Taken off each count, since a word that was seen once says little."""
_STEM = 6
_TELLING = 2
"""In nats. A word that says this much for a module is part of its talk."""


class Looks:
    def __init__(self, sentences: Mapping[str, Iterable[Sequence[str]]]) -> None:
        self._counts = {
            key: Counter(feature for words in each for feature in set(_features(words)))
            for key, each in sentences.items()
        }
        self._all = Counter[str]()
        for counts in self._counts.values():
            self._all.update(counts)
        self._size = self._all.total()
        self._sizes = {key: counts.total() for key, counts in self._counts.items()}
        self._lifts = cache(lambda feature: [self._lift(key, feature) for key in self._counts])

    def evidence(self, words: Sequence[str]) -> dict[str, float]:
        """For each module, in nats, against the line's describing none. A word may be blank."""
        features = [each for each in dict.fromkeys(_features(words)) if each in self._all]
        lifts = zip(self._counts, *map(self._lifts, features), strict=True)
        sums = {key: sum(own) for key, *own in lifts}
        nothing = sums.pop(NOTHING)
        # Words and their pairs are far from independent witnesses.
        damping = max(sqrt(len(features)) / 2, 1)
        return {key: (total - nothing) / damping for key, total in sums.items()}

    def words_for(self, key: str) -> frozenset[str]:
        counts = self._counts[key]
        words = (each for each, count in counts.items() if count > 1 and each.isalpha())
        telling = (word for word in words if self._lift(key, word) >= _TELLING)
        return frozenset(telling) - VALUE_WORDS - OPERATORS

    def has_all(self, key: str, words: Iterable[str]) -> bool:
        return all(word in self._counts[key] for word in words)

    def _lift(self, key: str, feature: str) -> float:
        usual = self._all[feature] / self._size
        count = max(self._counts[key][feature] - _CHANCE_SIGHTING, 0)
        own = (count + _SMOOTHING * usual) / (self._sizes[key] + _SMOOTHING)
        return log(own / usual)


def chances(evidence: Mapping[str, float]) -> dict[str, float]:
    """Likeliest first. What they lack of 1 is the chance that no module was described."""
    most = max([0, *evidence.values()])
    odds = {key: exp(each - most) for key, each in evidence.items()}
    total = sum(odds.values()) + _ODDS_OF_NOTHING * exp(-most)
    return {key: odds[key] / total for key in sorted(odds, key=lambda key: -odds[key])}


def _features(words: Sequence[str]) -> Iterator[str]:
    told = [each for word in words if word not in _EMPTY for each in _as_spoken(word)]
    kinds = [kind_of(word) for word in told]
    yield from (word for word, kind in zip(told, kinds, strict=True) if word and kind != "#letter")
    yield from filter(None, kinds)
    yield from (f"{word[:_STEM]}-" for word in kinds if len(word) > _STEM and word.isalpha())
    yield from (" ".join(pair) for pair in pairwise(kinds) if all(pair))


def _as_spoken(word: str) -> list[str]:
    if word.replace("*", "0").isdecimal():
        return (
            spoken(word) if word.isdecimal() and len(word) < 3 else " ".join(map(spoken, word))
        ).split()
    return [] if word == COMMA else [word]
