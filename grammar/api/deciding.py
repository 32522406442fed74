"""Runs a rule on edgework that is known in part, once for each way in which the rest may fall."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple, cast

from grammar.api.casing import Casing
from grammar.api.facts import FACTS, FACTS_ABOUT, Fact
from grammar.api.steps import Question
from solver.edgework import Edgework
from solver.ruling import Ruling

_MOST_WAYS = 600
"""A rule that needs more is taken to hang on the edgework."""
_MOST_NARROW_QUESTIONS = 2
_MOST_REASONS = 2

Guesses = Mapping[Fact, int]
"""For unknown facts: which of their possible values is tried. It is the first for the others."""


class _UnboundedError(Exception):
    """A fact was read that may be anything."""


class Decision(NamedTuple):
    result: Any = None
    question: Question | None = None
    """In place of a result."""


class _Way(NamedTuple):
    result: Any
    guesses: Guesses
    """In the order in which the rule read them."""


_fact_about = cache(lambda name, argument: FACTS_ABOUT[name](argument))
_possible = lru_cache(maxsize=1024)(lambda fact, casing: fact.possible(casing))


class _Probe:
    """Stands in for an `Edgework`."""

    def __init__(self, casing: Casing, guesses: Guesses) -> None:
        self._casing, self._guesses = casing, guesses
        self.guessed: dict[Fact, int] = {}

    def __getattr__(self, name: str) -> Any:
        if name in FACTS:
            return self._value(FACTS[name])
        if name in FACTS_ABOUT:
            return lambda argument: self._value(_fact_about(name, argument))
        return vars(Edgework)[name].__get__(self)

    def _value(self, fact: Fact) -> Any:
        values, guess = _possible(fact, self._casing), self._guesses.get(fact, 0)
        if len(values) != 1:
            self.guessed[fact] = guess
        if not values:
            raise _UnboundedError
        return values[guess]


@lru_cache(maxsize=256)
def decision(rule: Callable[..., Any], given: tuple[object, ...], casing: Casing) -> Decision:
    read: dict[Fact, int] = {}

    def tried(guesses: Guesses) -> _Way:
        probe = _Probe(casing, guesses)
        try:
            result = rule(*given, cast(Edgework, probe))
        except _UnboundedError as error:
            result = error
        read.update(probe.guessed)
        return _Way(result, probe.guessed)

    first = tried({})
    # One fact at a time finds most differences, and the rest of what the rule reads, far sooner.
    telling = [
        fact
        for fact in first.guesses
        if any(tried({fact: n}).result != first.result for n in _others(fact, casing))
        or not _possible(fact, casing)
    ]
    ways = [first]
    for way in () if telling else islice(_further(first, tried, casing), _MOST_WAYS):
        ways.append(way)
        if way.result != first.result or len(ways) > _MOST_WAYS:
            telling = [fact for fact, guess in way.guesses.items() if guess]
            break
    if telling:
        return Decision(question=_widened(telling[0], read).question(casing))
    return Decision(_for_any_reason([way.result for way in ways]))


def _others(fact: Fact, casing: Casing) -> range:
    return range(1, len(_possible(fact, casing)))


def _further(way: _Way, tried: Callable[[Guesses], _Way], casing: Casing) -> Iterator[_Way]:
    """Every other way, as an odometer counts."""
    guesses = list(way.guesses.items())
    while guesses:
        fact, guess = guesses.pop()
        if guess + 1 in _others(fact, casing):
            yield (way := tried({**dict(guesses), fact: guess + 1}))
            guesses = list(way.guesses.items())


def _widened(fact: Fact, read: Guesses) -> Fact:
    """One list is quicker than several questions about it."""
    if fact.whole is None:
        return fact
    narrow = sum(each.weight for each in read if each.whole is fact.whole)
    is_needed = any(each.question is fact.whole.question for each in read)
    return fact.whole if is_needed or narrow > _MOST_NARROW_QUESTIONS else fact


def _for_any_reason(results: list[Any]) -> Any:
    """They are equal, but which rule gives them may hang on a fact that is not known."""
    if not isinstance(first := results[0], Ruling):
        return first
    reasons = list(dict.fromkeys(each.reason for each in results))
    if len(reasons) > _MOST_REASONS:
        return Ruling(first.result, "it comes out so whatever the rest of the edgework is")
    return Ruling(first.result, ", or else ".join(reasons))
