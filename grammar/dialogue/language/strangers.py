"""Modules that we do not know, above all those that are named after one that we do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grammar.api.module import Module
from grammar.syntax.phrases import ways_of, words_of
from grammar.words.roles import CARRIERS, CHAT, HESITATIONS, OPERATORS
from grammar.words.tokens import tokenize
from grammar.words.values import UP_TO_TWENTY
from grammar.words.weighing import near_words
from solver.dictionary import is_english

NEIGHBOURS = Path(__file__).with_name("neighbours.txt")
"""Words that were seen beside a name in ordinary talk. `python -m fitting` writes it."""
_COUNTING = frozenset(("a", "an", "some", "of", "with", *UP_TO_TWENTY[2:]))
"""After one of these, the words before a noun describe a thing, and do not name it."""
_LEADS = _COUNTING | {"the", "is", "it's", "called", "got", "this", ","}
_LONGEST_NAME = 5


class LongerName(NamedTuple):
    key: str
    name: range
    qualifier: int | None
    """Where the word is that may belong to the name. None for a mod that we have heard of."""


@cache
def _listed() -> frozenset[tuple[str, ...]]:
    lines = NEIGHBOURS.with_name("mods.txt").read_text("utf-8").splitlines()
    return frozenset(tuple(tokenize(line)) for line in lines if not line.startswith("#"))


@cache
def _qualifiers() -> frozenset[str]:
    firsts = Counter(name[0] for name in _listed() if len(name) > 1)
    return frozenset(word for word, count in firsts.items() if count > 2) - OPERATORS


@cache
def _neighbours() -> frozenset[str]:
    return frozenset(NEIGHBOURS.read_text("utf-8").splitlines())


def listed_mods(words: Sequence[str]) -> Iterator[range]:
    """Where the line holds the name of a mod that we have heard of, and cannot solve."""
    for start in range(len(words)):
        for stop in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            if tuple(words[start:stop]) in _listed():
                yield range(start, stop)


def stands_as_a_name(words: Sequence[str], name: range, module: Module) -> bool:
    """Many a mod is named in everyday words, which then count only just as they are."""
    others = set(words[name.start : name.stop]) - HESITATIONS - words_of(ways_of(module.names))
    is_a_number_of = words[: name.start][-1:] == ("of",) and words[name.start] in CARRIERS
    return not is_a_number_of and all(word.isalpha() and not is_english(word) for word in others)


def longer_name(
    words: Sequence[str], name: range, key: str, own: Collection[str] | None
) -> LongerName | None:
    """If a module's name may be part of one. `own` are the words that go with it.

    Without them, only a word that begins the names of several mods can make it longer.
    """
    leads = (word for word in reversed(words[: name.start][-3:]) if word in _LEADS)
    is_described = next(leads, "the") in _COUNTING
    if any(set(name) < set(mod) for mod in listed_mods(words)) and not is_described:
        return LongerName(key, name, None)
    if own is None:
        is_longer = name.start > 0 and words[name.start - 1] in _qualifiers() - CARRIERS
        return LongerName(key, name, name.start - 1) if is_longer else None
    sides = {name.start - 1: "{} _", name.stop: "_ {}"}
    for at in list(sides)[is_described:]:
        is_new = 0 <= at < len(words) and _is_new(sides[at].format(words[at]), key)
        if is_new and _is_strange(words[at], own, at < name.start):
            return LongerName(key, name, at)
    return None


def _is_new(pair: str, key: str) -> bool:
    return _neighbours().isdisjoint((pair, pair.replace("_", f"<{key}>")))


def _is_strange(word: str, own: Collection[str], is_before: bool) -> bool:
    """After a name, a word that is in no dictionary is more likely values that were typed."""
    is_plain = any(word in each for each in (own, CARRIERS, OPERATORS, CHAT))
    is_coined = is_before and word.isalpha() and len(word) > 3 and not near_words(word, CARRIERS)
    return not is_plain and (is_english(word) or is_coined or word == "3d")
