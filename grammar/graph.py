"""A phrase compiled to a graph of words, which the parser and the recognisers both walk."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from grammar.phrases import Choice, Mark, Meaning, Phrase, Rare, Repeat, Series, Typed, Word


@dataclass(frozen=True)
class Arc:
    target: "Node"
    meaning: Meaning
    cost: float


@dataclass(eq=False)
class Node:
    """A place between two words."""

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
    def endings(self) -> list[Meaning]:
        """The marks still to come if the sentence ends here. Empty if it cannot."""
        return [arc.meaning for arc in self._reach((), 0.0) if arc.target.final]

    def _leaves(self) -> Iterator[tuple[Word | Typed, Arc]]:
        for arc in self._reach((), 0.0):
            if arc.target.leaf:
                leaf, after = arc.target.leaf
                yield leaf, Arc(after, arc.meaning, arc.cost)

    def _reach(self, meaning: Meaning, cost: float) -> Iterator[Arc]:
        yield Arc(self, meaning, cost)
        for arc in self.shortcuts:
            yield from arc.target._reach(meaning + arc.meaning, cost + arc.cost)


def compile_phrase(phrase: Phrase, after: Node | None = None) -> Node:
    return _link(phrase, after or Node(final=True))


def reachable(start: Node) -> Iterator[Node]:
    """The start, and every node that spoken words can lead to."""
    seen, waiting = {start}, [start]
    while waiting:
        node = waiting.pop()
        yield node
        for arcs in node.words.values():
            fresh = [arc.target for arc in arcs if arc.target not in seen]
            seen.update(fresh)
            waiting += fresh


def _link(phrase: Phrase, after: Node) -> Node:
    match phrase:
        case Word() | Typed():
            return Node(leaf=(phrase, after))
        case Mark(meaning):
            return Node(shortcuts=[Arc(after, (meaning,), 0.0)])
        case Rare(part, cost):
            return Node(shortcuts=[Arc(_link(part, after), (), cost)])
        case Choice(options):
            return Node(shortcuts=[Arc(_link(option, after), (), 0.0) for option in options])
        case Series(parts):
            for part in reversed(parts):
                after = _link(part, after)
            return after
        case Repeat(part):
            again = Node()
            start = _link(part, again)
            again.shortcuts = [Arc(start, (), 0.0), Arc(after, (), 0.0)]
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
