"""What it costs to pass over each word of a line, and which words a slip may stand for."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from grammar.syntax.parser import Parse, Skip, Token
from grammar.syntax.prices import Paid, paid_in, quoted
from grammar.words.marks import Op
from grammar.words.roles import (
    CARRIERS,
    CHAT,
    CURSES,
    GLUE,
    HESITATIONS,
    JOINTS,
    OPERATORS,
    SIZES,
    THINKING,
)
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
_COUNTED = frozenset("battery batt indicator port holder strike more".split())
_AFTER_A_PRONOUN = CARRIERS - JOINTS - HESITATIONS - {"a", "with"}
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
            ends_a_phrase=_ends_a_phrase(words[at + 1 : at + 3]),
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
        slips = _slips(word, vocabulary.known, place.in_a_run)
        ways = ((word, 0.0), *((meant, quoted(name)) for meant, name in slips))
        between, within = _skips(word, vocabulary, place)
        if _is_grammar(words, at, vocabulary):
            ways = ((word, quoted("an article or a pronoun taken for a value")),)
            between = Skip(quoted("a carrier skipped"))
        tokens.append(Token(ways, between, within))
    return tuple(tokens)


def passed_over(tokens: Sequence[Token], parsed: Parse) -> Paid:
    """The features of the words that a parse skips. Idle talk counts as lying between phrases."""
    inside = {at for each in parsed.phrases for at in range(each.tokens[0], each.tokens[-1])}
    skips = (tokens[at].within if at in inside else tokens[at].between for at in parsed.skipped)
    return tuple(feature for skip in skips for feature in paid_in(skip.cost))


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
    ends_a_phrase: bool
    """The next word is one that follows no article."""
    neighbours: tuple[bool, bool]
    """Whether the word before may be a value, and the word after."""


def _ends_a_phrase(following: Sequence[str]) -> bool:
    first, second = (*following, "", "")[:2]
    return first in ("and", "or", "then", "the") or (
        first == COMMA and len(second) == 1 and second not in GLUE
    )


def _is_grammar(words: Sequence[str], at: int, vocabulary: Vocabulary) -> bool:
    """As in "a red one" or "I don't know". Not so in "to a red to b", or "red, one battery"."""
    before, after = tuple(words[max(at - 2, 0) : at]), words[at + 1 : at + 2]
    if words[at] == "oh":
        return any(word in CURSES or word in CHAT for word in after)
    is_in_a_run = any(len(word) == 1 or word in VALUE_WORDS for word in before[-1:])
    if words[at] in ("i", "at") and words[at] in vocabulary.values and not is_in_a_run:
        return any(word in _AFTER_A_PRONOUN or is_foreign(word, vocabulary) for word in after)
    if words[at] == "a" and before[-1:] == ("with",):
        return any(word in NATO.values() or word in vocabulary.values for word in after)
    if words[at] == "a":
        is_led_to = any(word in (*COLOURS, "to", "into", "at") for word in before)
        is_led_to = is_led_to and not (before[-1] in NATO.values() or len(before[-1]) == 1)
        return any(_follows_an_article(word, vocabulary) for word in after) and not is_led_to
    if words[at] == "not":
        return any(word in THINKING or is_foreign(word, vocabulary) for word in after)
    return words[at] == "one" and _is_a_pronoun(before, after, vocabulary)


def _is_a_pronoun(before: Sequence[str], after: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Of "one", with the two words before it and the one after."""
    lead, last = ("", "", *before)[-2:]
    if lead == "the" and not after and last in ("next", "other"):
        return True
    is_described = last in COLOURS or last == "striped"
    is_a_thing = lead in {"the", "a", *SIZES} and (is_described or is_foreign(last, vocabulary))
    if any(word in _COUNTED for word in after):
        return False
    if "one" in vocabulary.values:
        return is_a_thing and VALUE_WORDS.isdisjoint(after)
    return is_described or is_a_thing


def _follows_an_article(word: str, vocabulary: Vocabulary) -> bool:
    has_a_role = any(word in each for each in (CARRIERS, OPERATORS, VALUE_WORDS, _RETRACTIONS))
    is_a_noun = word.isalpha() and len(word) > 1 and (word in vocabulary.values or not has_a_role)
    is_a_thing = (is_a_noun and word not in VALUE_WORDS | _COUNTED) or word in SIZES
    return word in COLOURS or (is_a_thing and "a" in vocabulary.values)


def _is_spelled(words: Sequence[str], at: int) -> bool:
    """Between lone letters, "a" and "I" are letters too. Between commas, "at" is a name."""
    if words[at] == "at":
        return words[max(at - 1, 0) : at] == (COMMA,) and words[at + 1 : at + 2] in ((), (COMMA,))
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
def _slips(word: str, known: frozenset[str], in_a_run: bool) -> list[tuple[str, str]]:
    """A common word is taken for a value only among values, and never for a keyword."""
    if word in _HOMOPHONES:
        meant = _HOMOPHONES[word]
        return [(meant, "a homophone")] if in_a_run or meant not in VALUE_WORDS else []
    if word in known:
        return []
    if not is_english(word):
        words = _telling(known) if len(word) > 3 else VALUE_WORDS
        return [(near, "a misspelling") for near in near_words(word, words)]
    return (
        [(near, "a real word typed for a value") for near in near_words(word, VALUE_WORDS)]
        if in_a_run
        else []
    )


@lru_cache(maxsize=4)
def _telling(known: frozenset[str]) -> frozenset[str]:
    return known - CARRIERS - CHAT | VALUE_WORDS


def _skips(word: str, vocabulary: Vocabulary, place: _Place) -> tuple[Skip, Skip]:
    """Between two phrases, and within one."""
    before, after = place.neighbours
    if word == PAUSE:
        return Skip(0.0, (Op.PAUSE,)), Skip(quoted("a pause inside a phrase"), (Op.BRIDGE,))
    if word == COMMA:
        return Skip(0.0, (Op.BREAK,)), Skip(quoted("a comma inside a phrase"))
    if place.is_a_value:
        name = "a value skipped before other talk" if place.before_other_talk else "a value skipped"
        return Skip(quoted(name)), Skip(inf)
    if word in _RETRACTIONS:
        name = "a no skipped" if word == "no" else "an apology skipped"
        return Skip(
            quoted("a retraction skipped after a value" if place.after_a_value else name)
        ), Skip(inf)
    if word in vocabulary.values or word == "oh":
        between = quoted(
            "an everyday value skipped",
            ("an everyday value skipped alone or after a value", before or place.alone),
            (
                "an oh skipped before a value"
                if word == "oh"
                else "an everyday value skipped before a value",
                after,
            ),
        )
        if word == "a" and place.ends_a_phrase:
            return Skip(quoted("a value skipped")), Skip(inf)
        within = (
            "a small word that is a value, inside a phrase"
            if word in GLUE
            else "an everyday value inside a phrase"
        )
        return Skip(between), Skip(quoted(within))
    if word in vocabulary.keywords and word not in GLUE and word not in OPERATORS:
        near = (
            "an everyday keyword skipped with a value ahead"
            if word in CARRIERS
            else "a keyword skipped with a value ahead"
        )
        between = quoted(
            "a keyword skipped",
            (near, place.before_a_value),
            ("a keyword skipped just after a value", before),
            ("a keyword skipped just before a value", after),
        )
        return Skip(between), Skip(quoted("a keyword inside a phrase"))
    if word in OPERATORS and word not in vocabulary.talk:
        name = "an operator skipped before a value" if after else "an operator skipped"
        return Skip(quoted(name), (Op.DOUBT,) * after), Skip(quoted("an operator inside a phrase"))
    if word in CARRIERS or word in vocabulary.talk:
        return _carrier_skips(word, vocabulary, place)
    unknown = Skip(quoted("an unknown word skipped"), (Op.DOUBT,) * place.between_values)
    return unknown, Skip(quoted("an unknown word inside a phrase"))


def _carrier_skips(word: str, vocabulary: Vocabulary, place: _Place) -> tuple[Skip, Skip]:
    if word in HESITATIONS:
        return Skip(quoted("a hesitation")), Skip(quoted("a hesitation"))
    if word in ("this", "these", "those") and place.neighbours[0]:
        within = "a joint after a value, inside a phrase"
    elif word in GLUE:
        within = "a small word inside a phrase"
    elif word in JOINTS:
        within = (
            "a joint after a value, inside a phrase"
            if place.neighbours[0]
            else "a joint inside a phrase"
        )
    else:
        within = "a carrier inside a phrase"
    between = "the module's own talk skipped" if word in vocabulary.talk else "a carrier skipped"
    return Skip(quoted(between)), Skip(quoted(within))
