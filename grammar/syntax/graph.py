"""A phrase compiled to a graph of words, which the parser and the recognisers both walk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from math import inf
from typing import NamedTuple

from grammar.syntax.phrases import Choice, Mark, Meaning, Phrase, Rare, Repeat, Series, Typed, Word


class Arc(NamedTuple):
    target: "Node"
    marks: Meaning = ()
    """Those passed on the way to the word."""
    cost: float = 0.0


@dataclass(eq=False)
class Node:
    """A place between two words. Its arcs are worked out when they are first needed."""

    final: bool = False
    leaf: tuple[Word | Typed, "Node"] | None = None
    shortcuts: list[Arc] = field(default_factory=list)

    @cached_property
    def words(self) -> dict[str, list[Arc]]:
        arcs: dict[str, list[Arc]] = {}
        for leaf, arc in self._leaves():
            if isinstance(leaf, Word):
                arcs.setdefault(leaf.text, []).append(arc)
        return arcs

    @cached_property
    def typed(self) -> list[tuple[Typed, Arc]]:
        return [(leaf, arc) for leaf, arc in self._leaves() if isinstance(leaf, Typed)]

    @cached_property
    def endings(self) -> list[Arc]:
        """The ways to end the phrase here. Empty if it cannot."""
        return [arc for arc in self._reach() if arc.target.final]

    def _leaves(self) -> Iterator[tuple[Word | Typed, Arc]]:
        for arc in self._reach():
            if arc.target.leaf:
                leaf, target = arc.target.leaf
                yield leaf, arc._replace(target=target)

    def _reach(self) -> Iterator[Arc]:
        waiting = [Arc(self)]
        while waiting:
            yield (arc := waiting.pop())
            for step in arc.target.shortcuts:
                waiting.append(Arc(step.target, arc.marks + step.marks, arc.cost + step.cost))


def compile_phrase(phrase: Phrase) -> Node:
    return _link(phrase, Node(final=True))


def lone_words(phrase: Phrase) -> frozenset[str]:
    """Those that are the whole phrase by themselves."""
    arcs = compile_phrase(phrase).words
    return frozenset(word for word in arcs if any(arc.target.endings for arc in arcs[word]))


def _link(phrase: Phrase, after: Node) -> Node:
    match phrase:
        case Word() | Typed():
            return Node(leaf=(phrase, after))
        case Mark(meaning):
            return Node(shortcuts=[Arc(after, (meaning,))])
        case Rare(part, cost):
            return Node(shortcuts=[Arc(_link(part, after), cost=cost)])
        case Choice((only,)):
            return _link(only, after)
        case Choice(options):
            return Node(shortcuts=[Arc(_link(option, after)) for option in options])
        case Series(parts):
            for part in reversed(parts):
                after = _link(part, after)
            return after
        case Repeat(part):
            again = Node()
            start = _link(part, again)
            again.shortcuts = [Arc(start), Arc(after)]
            return start


@dataclass(frozen=True, eq=False)
class Frontier:
    """All the places that some words lead to. Steps between frontiers are remembered."""

    arcs: tuple[Arc, ...]

    @classmethod
    def of(cls, phrase: Phrase) -> "Frontier":
        return cls((Arc(compile_phrase(phrase)),))

    @cached_property
    def endings(self) -> list[tuple[Meaning, float]]:
        """What the words mean, if the phrase ends here."""
        costs: dict[Meaning, float] = {}
        for target, marks, cost in self.arcs:
            for ending in target.endings:
                meaning = marks + ending.marks
                costs[meaning] = min(costs.get(meaning, inf), cost + ending.cost)
        return list(costs.items())

    @cached_property
    def costs(self) -> dict[str, float]:
        """The words that may come next, each with its handicap in nats."""
        costs: dict[str, float] = {}
        for target, _, cost in self.arcs:
            for word, arcs in target.words.items():
                costs[word] = min(costs.get(word, inf), *(cost + arc.cost for arc in arcs))
        return costs

    @cached_property
    def goes_on(self) -> bool:
        return any(arc.target.words or arc.target.typed for arc in self.arcs)

    def after(self, word: str) -> "Frontier | None":
        return _after(self, word)


@lru_cache(maxsize=16384)
def _after(frontier: Frontier, word: str) -> Frontier | None:
    costs: dict[tuple[Node, Meaning], float] = {}
    for node, marks, cost in frontier.arcs:
        for arc in (*node.words.get(word, ()), *_typed(node, word)):
            key = arc.target, marks + arc.marks
            costs[key] = min(costs.get(key, inf), cost + arc.cost)
    return Frontier(tuple(Arc(*key, cost) for key, cost in costs.items())) if costs else None


def _typed(node: Node, token: str) -> Iterator[Arc]:
    for typed, arc in node.typed:
        marks = typed.read(token) if _pattern(typed.pattern).fullmatch(token) else None
        if marks is not None:
            yield arc._replace(marks=arc.marks + marks)


_pattern = cache(re.compile)
