"""What it costs to pass over each word of a line, and which words a slip may stand for."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from grammar.syntax.parser import Skip, Token
from grammar.words.marks import Op
from grammar.words.roles import CARRIERS, CHAT, GLUE, HESITATIONS, JOINTS, OPERATORS
from grammar.words.tokens import COMMA, PAUSE
from grammar.words.values import COLOURS, NATO, TENS, UP_TO_TWENTY
from solver.dictionary import is_english

VALUE_WORDS = frozenset((*UP_TO_TWENTY, *TENS.values(), *NATO.values(), *COLOURS, "star"))
_HOMOPHONES = {
    "won": "one",
    "to": "two",
    "too": "two",
    "for": "four",
    "fore": "four",
    "ate": "eight",
    "o": "oh",
    "cereal": "serial",
    "knot": "not",
    "blew": "blue",
}
_UNFINISHED = frozenset("in with to of is are the".split())
"""No sentence ends on these, so a phrase may well go on after a pause that follows one."""
_LINKS = ("then", COMMA)
_RETRACTIONS = frozenset("no sorry wait actually oops".split())


class Vocabulary(NamedTuple):
    known: frozenset[str]
    """Every word of every module, and so no slip for another."""
    values: frozenset[str]
    """The words that fill a slot of the open module."""
    keywords: frozenset[str]
    """Those that aim at one, and are carriers only where no value is near."""
    talk: frozenset[str]
    """Its own carriers."""


def weighed(words: Sequence[str], vocabulary: Vocabulary) -> tuple[Token, ...]:
    is_value = [_is_value(w, vocabulary) or _is_spelled(words, at) for at, w in enumerate(words)]
    sounds_so = [value or word in _HOMOPHONES for value, word in zip(is_value, words, strict=True)]
    may_be = [
        value or word in vocabulary.values or word == "oh"
        for value, word in zip(is_value, words, strict=True)
    ]
    tokens, distinct = [], set(words) - HESITATIONS - {COMMA}
    for at, word in enumerate(words):
        beside = [sounds_so[n] for n in (at - 1, at + 1) if 0 <= n < len(words)]
        place = _Place(
            is_a_value=is_value[at],
            alone=word != "oh" and distinct == {word},
            in_a_run=bool(beside) and all(beside),
            between_values=0 < at < len(words) - 1
            and is_value[at - 1]
            and is_value[at + 1]
            and len({w in UP_TO_TWENTY for w in (words[at - 1], words[at + 1])}) == 1,
            after_a_value=any(is_value[max(at - 3, 0) : at]),
            before_a_value=any(may_be[at + 1 : at + 6]),
            neighbours=(
                at > 0 and may_be[at - 1 - (at > 1 and words[at - 1] == COMMA)],
                any(may_be[at + 1 : at + 2]),
            ),
            before_other_talk=any(is_foreign(w, vocabulary) for w in words[at + 1 : at + 2]),
        )
        if word == PAUSE and words[at - 1] in _UNFINISHED:
            tokens.append(Token((), Skip(0.0, (Op.PAUSE,)), Skip(0.0, (Op.BRIDGE,))))
            continue
        ways = ((word, 0.0), *_slips(word, vocabulary.known, place.in_a_run))
        tokens.append(Token(ways, *_skips(word, vocabulary, place)))
    return tuple(tokens)


def is_foreign(word: str, vocabulary: Vocabulary) -> bool:
    """Whether the word has no role at all, or belongs to talk with someone else."""
    if word in vocabulary.values or word in vocabulary.talk or word in vocabulary.keywords:
        return False
    return word in CHAT or (word not in vocabulary.known and word.replace("'", "").isalpha())


def near_words(token: str, words: frozenset[str]) -> list[str]:
    """The words that a token may be a slip for. More than one is a tie."""
    if len(token) < 3 or not token.isalpha():
        return []
    slips = 1 if len(token) < 7 else 2
    found = process.extract(token, words, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return sorted(word for word, distance, _ in found if distance == found[0][1])


class _Place(NamedTuple):
    is_a_value: bool
    in_a_run: bool
    between_values: bool
    after_a_value: bool
    before_a_value: bool
    before_other_talk: bool
    alone: bool
    neighbours: tuple[bool, bool]
    """Whether the word before may be a value, and the word after."""


def _is_spelled(words: Sequence[str], at: int) -> bool:
    """Between two other lone letters, "a" and "I" are letters too."""
    if len(words[at]) > 1 or not words[at].isalpha():
        return False
    before, after = (
        next((word for word in side if word not in _LINKS), "")
        for side in (words[:at][::-1], words[at + 1 :])
    )
    return all(len(word) == 1 and word.isalpha() for word in (before, after))


def _is_value(word: str, vocabulary: Vocabulary) -> bool:
    is_ours = word in vocabulary.values and word not in CARRIERS
    return is_ours or word in VALUE_WORDS or word.strip("*").isdigit()


@lru_cache(maxsize=1024)
def _slips(word: str, known: frozenset[str], in_a_run: bool) -> list[tuple[str, float]]:
    """A common word is taken for a value only among values, and never for a keyword."""
    if word in _HOMOPHONES:
        meant = _HOMOPHONES[word]
        return [(meant, 1.8)] if in_a_run or meant not in VALUE_WORDS else []
    if word in known:
        return []
    if not is_english(word):
        return [(near, 1.0) for near in near_words(word, _telling(known))]
    return [(near, 2.5) for near in near_words(word, VALUE_WORDS)] if in_a_run else []


@lru_cache(maxsize=4)
def _telling(known: frozenset[str]) -> frozenset[str]:
    return known - CARRIERS - CHAT | VALUE_WORDS


def _skips(word: str, vocabulary: Vocabulary, place: _Place) -> tuple[Skip, Skip]:
    """Between two phrases, and within one."""
    if word == PAUSE:
        return Skip(0.0, (Op.PAUSE,)), Skip(1.5, (Op.BRIDGE,))
    if word == COMMA:
        return Skip(0.0, (Op.BREAK,)), Skip(0.6)
    if place.is_a_value:
        return Skip(1.5 if place.before_other_talk else 6.0), Skip(inf)
    if word in _RETRACTIONS:
        return Skip(6.0 if place.after_a_value else 4.0 if word == "no" else 1.8), Skip(inf)
    if word in vocabulary.values or word == "oh":
        before, after = place.neighbours
        between = 0.6 + 1.8 * (before or place.alone) + (2.0 if word == "oh" else 0.6) * after
        return Skip(between), Skip(0.8 if word in GLUE else 2.6)
    if word in vocabulary.keywords and word not in GLUE and word not in OPERATORS:
        near = (1.4 if word in CARRIERS else 3.0) * place.before_a_value
        return Skip(0.4 + near + 0.8 * place.neighbours[0] + 2.0 * place.neighbours[1]), Skip(2.6)
    if word in OPERATORS and word not in vocabulary.talk:
        return Skip(3.0, (Op.DOUBT,)) if place.neighbours[1] else Skip(1.5), Skip(4.0)
    if word in CARRIERS or word in vocabulary.talk:
        return _carrier_skips(word, vocabulary, place)
    return Skip(3.0, (Op.DOUBT,) if place.between_values else ()), Skip(3.2)


def _carrier_skips(word: str, vocabulary: Vocabulary, place: _Place) -> tuple[Skip, Skip]:
    if word in HESITATIONS:
        return Skip(0.2), Skip(0.2)
    # After a value, a joint most likely ends the phrase.
    within = 0.6 if word in GLUE else 2.2 + 1.4 * place.neighbours[0] if word in JOINTS else 1.2
    return Skip(0.3 if word in vocabulary.talk else 0.5), Skip(within)
