"""A phrase compiled to a graph of words, which the parser and the recognisers both walk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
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
    """A place before a phrase. What lies beyond it is linked only when it is first reached."""

    phrase: Phrase | None = None
    """None at the very end."""
    after: "Node | None" = None

    @cached_property
    def words(self) -> dict[str, list[Arc]]:
        arcs: dict[str, list[Arc]] = {}
        for leaf, arc in self._leaves:
            if isinstance(leaf, Word):
                arcs.setdefault(leaf.text, []).append(arc)
        return arcs

    @cached_property
    def typed(self) -> dict[str, list[tuple[Typed, Arc]]]:
        """By pattern."""
        arcs: dict[str, list[tuple[Typed, Arc]]] = {}
        for leaf, arc in self._leaves:
            if isinstance(leaf, Typed):
                arcs.setdefault(leaf.pattern, []).append((leaf, arc))
        return arcs

    @cached_property
    def endings(self) -> list[Arc]:
        """The ways to end the phrase here. Empty if it cannot."""
        return [arc for leaf, arc in self._leaves if leaf is None]

    @cached_property
    def _leaves(self) -> list[tuple[Word | Typed | None, Arc]]:
        """Each word that may come first, or None for the end, with the arc that passes it."""
        leaves: list[tuple[Word | Typed | None, Arc]] = []
        waiting: list[tuple[Phrase | None, Node, Meaning, float]] = [
            (self.phrase, self.after or self, (), 0.0)
        ]
        while waiting:
            phrase, after, marks, cost = waiting.pop()
            if phrase is None or isinstance(phrase, Word | Typed):
                leaves.append((phrase, Arc(after, marks, cost)))
            elif isinstance(phrase, Choice):
                waiting += [(option, after, marks, cost) for option in phrase.options]
            elif isinstance(phrase, Rare):
                waiting.append((phrase.part, after, marks, cost + phrase.cost))
            elif isinstance(phrase, Repeat):
                waiting.append((phrase.part, after.behind(phrase.again), marks, cost))
            elif isinstance(phrase, Series) and phrase.parts:
                for part in phrase.parts[:0:-1]:
                    after = after.behind(part)
                waiting.append((phrase.parts[0], after, marks, cost))
            else:
                marks += (phrase.meaning,) if isinstance(phrase, Mark) else ()
                waiting.append((after.phrase, after.after or after, marks, cost))
        return leaves

    def behind(self, phrase: Phrase) -> "Node":
        """The place from which this phrase leads here. It is made once, so that loops close."""
        if phrase not in self._earlier:
            self._earlier[phrase] = Node(phrase, self)
        return self._earlier[phrase]

    @cached_property
    def _earlier(self) -> dict[Phrase, "Node"]:
        return {}


def compile_phrase(phrase: Phrase) -> Node:
    return Node(phrase, Node())


def lone_words(phrase: Phrase) -> frozenset[str]:
    """Those that are the whole phrase by themselves."""
    arcs = compile_phrase(phrase).words
    return frozenset(word for word in arcs if any(arc.target.endings for arc in arcs[word]))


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
        arcs = node.words.get(word, [])
        for arc in (*arcs, *_typed(node, word)) if node.typed else arcs:
            key = arc.target, marks + arc.marks
            costs[key] = min(costs.get(key, inf), cost + arc.cost)
    return Frontier(tuple(Arc(*key, cost) for key, cost in costs.items())) if costs else None


def _typed(node: Node, token: str) -> Iterator[Arc]:
    for pattern in node.typed:
        for typed, arc in node.typed[pattern] if _fits(pattern, token) else ():
            if (marks := typed.read(token)) is not None:
                yield arc._replace(marks=arc.marks + marks)


@lru_cache(maxsize=16384)
def _fits(pattern: str, token: str) -> bool:
    return re.fullmatch(pattern, token) is not None
