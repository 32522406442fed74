"""A phrase compiled to a graph of words, which the parser and the recognisers both walk."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from grammar.phrases import Choice, Mark, Meaning, Phrase, Rare, Repeat, Series, Typed, Word, series

Synonyms = Mapping[tuple[str, ...], tuple[str, ...]]
"""From the player's own words to the ones that they stand for."""


class Arc(NamedTuple):
    target: "Node"
    before: Meaning = ()
    """Marks passed on the way to the word."""
    after: Meaning = ()
    cost: float = 0.0


@dataclass(eq=False)
class Node:
    """A place between two words. Its arcs are worked out when they are first needed."""

    synonyms: Synonyms
    final: bool = False
    leaf: tuple[Word | Typed, "Node"] | None = None
    shortcuts: list[Arc] = field(default_factory=list)

    @cached_property
    def words(self) -> dict[str, list[Arc]]:
        words = dict(self._own_words)
        for (first, *rest), meaning in self.synonyms.items():
            for arc in self._along(meaning):
                synonym = arc._replace(target=_link(series(*rest), arc.target))
                words[first] = [*words.get(first, ()), synonym]
        return words

    @cached_property
    def typed(self) -> list[tuple[Typed, Arc]]:
        return [(leaf, arc) for leaf, arc in self._leaves() if isinstance(leaf, Typed)]

    @cached_property
    def endings(self) -> list[Meaning]:
        """The marks still to come if the sentence ends here. Empty if it cannot."""
        return [arc.before for arc in self._reach() if arc.target.final]

    @cached_property
    def _own_words(self) -> dict[str, list[Arc]]:
        arcs: dict[str, list[Arc]] = {}
        for leaf, arc in self._leaves():
            if isinstance(leaf, Word):
                arcs.setdefault(leaf.text, []).append(arc)
        return arcs

    def _along(self, words: tuple[str, ...]) -> list[Arc]:
        """Several words as one arc."""
        arcs = self._own_words.get(words[0], [])
        for word in words[1:]:
            arcs = [
                Arc(step.target, arc.before, arc.after + step.before + step.after, arc.cost)
                for arc in arcs
                for step in arc.target._own_words.get(word, ())
            ]
        return arcs

    def _leaves(self) -> Iterator[tuple[Word | Typed, Arc]]:
        for arc in self._reach():
            if arc.target.leaf:
                leaf, target = arc.target.leaf
                # Marks that must follow are taken now, so that all of a choice meets in one node.
                after: Meaning = ()
                while len(target.shortcuts) == 1 and not target.shortcuts[0].cost:
                    target, marks, _, _ = target.shortcuts[0]
                    after += marks
                yield leaf, Arc(target, arc.before, after, arc.cost)

    def _reach(self) -> Iterator[Arc]:
        waiting = [Arc(self)]
        while waiting:
            yield (arc := waiting.pop())
            for step in arc.target.shortcuts:
                waiting.append(Arc(step.target, arc.before + step.before, (), arc.cost + step.cost))


def compile_phrase(
    phrase: Phrase, synonyms: Synonyms | None = None, after: Node | None = None
) -> Node:
    return _link(phrase, after or Node(synonyms or {}, final=True))


def _link(phrase: Phrase, after: Node) -> Node:
    synonyms = after.synonyms
    match phrase:
        case Word() | Typed():
            return Node(synonyms, leaf=(phrase, after))
        case Mark(meaning):
            return Node(synonyms, shortcuts=[Arc(after, (meaning,))])
        case Rare(part, cost):
            return Node(synonyms, shortcuts=[Arc(_link(part, after), cost=cost)])
        case Choice((only,)):
            return _link(only, after)
        case Choice(options):
            return Node(synonyms, shortcuts=[Arc(_link(option, after)) for option in options])
        case Series(parts):
            for part in reversed(parts):
                after = _link(part, after)
            return after
        case Repeat(part):
            again = Node(synonyms)
            start = _link(part, again)
            again.shortcuts = [Arc(start), Arc(after)]
            return start


@dataclass(frozen=True, eq=False)
class Position:
    """All the nodes that some words can lead to: what a recogniser is held to from there on."""

    nodes: frozenset[Node]

    @cached_property
    def costs(self) -> dict[str, float]:
        """The words that may come next, each with its handicap in nats."""
        costs: dict[str, float] = {}
        for node in self.nodes:
            for word, arcs in node.words.items():
                costs[word] = min(costs.get(word, float("inf")), *(arc.cost for arc in arcs))
        return dict(sorted(costs.items()))

    @cached_property
    def complete(self) -> bool:
        return any(node.endings for node in self.nodes)

    def after(self, word: str) -> "Position":
        return _after(self, word)


@lru_cache(maxsize=2048)
def position(nodes: frozenset[Node]) -> Position:
    return Position(nodes)


@lru_cache(maxsize=8192)
def _after(start: Position, word: str) -> Position:
    arcs = (arc for node in start.nodes for arc in node.words.get(word, ()))
    return position(frozenset(arc.target for arc in arcs))
