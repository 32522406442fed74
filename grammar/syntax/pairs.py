"""Which words begin a phrase, and which follow each other in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from math import inf
from typing import NamedTuple

from grammar.syntax.phrases import Choice, Mark, Phrase, Rare, Repeat, Series, Typed, Word

Costs = Mapping[str, float]
"""Words, each with its rarity in nats. An idiom's bonus says nothing of how often it is said."""


class _Ends(NamedTuple):
    first: Costs
    last: frozenset[str]
    may_be_empty: bool


class Pairs:
    """Read off the phrase itself, which is far smaller than its graph."""

    def __init__(self, phrase: Phrase) -> None:
        self._following: dict[str, list[Costs]] = defaultdict(list)
        self._seen: dict[Phrase, _Ends] = {}
        self.first, self.last, _ = self._ends(phrase)
        self._seen.clear()

    def after(self, word: str) -> Costs:
        return _cheapest(self._following.get(word, ()))

    def _ends(self, phrase: Phrase) -> _Ends:
        if phrase not in self._seen:
            self._seen[phrase] = self._read(phrase)
        return self._seen[phrase]

    def _read(self, phrase: Phrase) -> _Ends:
        match phrase:
            case Word(text):
                return _Ends({text: 0.0}, frozenset((text,)), False)
            case Mark() | Typed():
                return _Ends({}, frozenset(), isinstance(phrase, Mark))
            case Rare(part, cost):
                ends = self._ends(part)
                return ends._replace(first={w: c + max(cost, 0) for w, c in ends.first.items()})
            case Repeat(part):
                ends = self._ends(part)
                self._join(ends.last, ends.first)
                return ends
            case Choice(options):
                each = list(map(self._ends, options))
                return _Ends(
                    _cheapest(ends.first for ends in each),
                    frozenset(chain.from_iterable(ends.last for ends in each)),
                    any(ends.may_be_empty for ends in each),
                )
            case Series(parts):
                return self._in_series(map(self._ends, parts))

    def _in_series(self, parts: Iterable[_Ends]) -> _Ends:
        firsts, last, is_empty = [], frozenset[str](), True
        for part in parts:
            self._join(last, part.first)
            firsts += [part.first] * is_empty
            last = last | part.last if part.may_be_empty else part.last
            is_empty = is_empty and part.may_be_empty
        return _Ends(_cheapest(firsts), last, is_empty)

    def _join(self, words: Iterable[str], following: Costs) -> None:
        for word in words if following else ():
            self._following[word].append(following)


def _cheapest(tables: Iterable[Costs]) -> Costs:
    distinct = list({id(table): table for table in tables}.values())
    if len(distinct) == 1:
        return distinct[0]
    costs: dict[str, float] = {}
    for table in distinct:
        for word, cost in table.items():
            if cost < costs.get(word, inf):
                costs[word] = cost
    return costs
