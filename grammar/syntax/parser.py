"""Finds the phrases in a line and passes over the words between them, in linear time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import inf
from typing import NamedTuple

from grammar.syntax.effort import Effort
from grammar.syntax.graph import Frontier
from grammar.syntax.phrases import Meaning

_PHRASE_COST = 0.3
"""So that one long phrase beats two short ones."""
_BEAM = 9.0
_LONGEST_PHRASE = 40
_MOST_SKIPPED = 3.9
_MOST_SKIPPED_IN_A_NAME = 2.0


class Skip(NamedTuple):
    """The cost of passing over a token, and the trace that this leaves in the meaning."""

    cost: float
    marks: Meaning = ()


class Token(NamedTuple):
    ways: tuple[tuple[str, float], ...]
    """The words that it may be, each with its cost."""
    between: Skip
    """Between two phrases."""
    within: Skip


@dataclass(frozen=True)
class Enter:
    """A mark after which the phrases of another scope apply."""

    scope: str


class Found(NamedTuple):
    """A phrase in a line, and the tokens that it is made of."""

    marks: Meaning
    tokens: tuple[int, ...]


class Parse(NamedTuple):
    cost: float
    meaning: Meaning
    skipped: tuple[int, ...]
    phrases: tuple[Found, ...] = ()
    """Those that mean anything."""

    @property
    def extent(self) -> range:
        phrases = self.phrases
        return range(phrases[0].tokens[0], phrases[-1].tokens[-1] + 1) if phrases else range(0)


class _Match(NamedTuple):
    stop: int
    cost: float
    marks: Meaning
    skipped: tuple[int, ...]


class _Path(NamedTuple):
    """A linked list, so that extending one costs the same however long the line is."""

    cost: float
    scope: str
    meaning: int
    """A hash of the marks so far, but for those that are too slight to make another reading."""
    match: _Match | None = None
    before: "_Path | None" = None


Roots = Callable[[str], Sequence[Frontier]]


def parse(
    tokens: Sequence[Token], roots: Roots, scope: str, most: int, effort: Effort
) -> list[Parse]:
    """The cheapest readings with different meanings, best first. A mark's `worth` is a discount."""
    arriving: list[list[_Path]] = [[_Path(0.0, scope, 0)], *([] for _ in tokens)]
    for start, token in enumerate(tokens):
        paths = _best(arriving[start], most)
        skip = _Match(start + 1, token.between.cost, token.between.marks, (start,))
        for now in dict.fromkeys(path.scope for path in paths):
            here = [path for path in paths if path.scope == now]
            found = (_matches(tokens, start, root, _MOST_SKIPPED, effort) for root in roots(now))
            for match in (skip, *chain.from_iterable(found)):
                effort.spend(len(here) + len(match.marks))
                arriving[match.stop] += _extended(here, match)
    return list(map(_unfolded, _best(arriving[-1], most)))


def spot(tokens: Sequence[Token], root: Frontier) -> Iterator[tuple[object, range]]:
    """The marks of all phrases that occur anywhere in the line, overlapping or not, in order."""
    effort = Effort(inf)
    for start in range(len(tokens)):
        for match in _matches(tokens, start, root, _MOST_SKIPPED_IN_A_NAME, effort):
            yield from ((mark, range(start, match.stop)) for mark in match.marks)


def _matches(
    tokens: Sequence[Token], start: int, root: Frontier, limit: float, effort: Effort
) -> Iterator[_Match]:
    """The phrases that begin at this token. `limit` bounds the cost of what they pass over."""
    threads = [(root, _Match(start, 0.0, (), ()))]
    for index, token in enumerate(tokens[start : start + _LONGEST_PHRASE], start):
        before, threads = threads, []
        effort.spend(len(before) * len(token.ways))
        for frontier, (_, cost, marks, skipped) in before:
            if frontier is not root and cost + token.within.cost <= limit:
                trace = (marks + token.within.marks, (*skipped, index))
                threads.append((frontier, _Match(index, cost + token.within.cost, *trace)))
            for word, price in token.ways:
                if after := frontier.after(word):
                    effort.spend(len(after.arcs))
                    threads += [
                        (after, _Match(index, cost + price, marks, skipped))
                    ] * after.goes_on
                    # A phrase that means nothing is no reason to read two utterances as one.
                    for meaning, rarity in (e for e in after.endings if e[0] or not marks):
                        words = index + 1 - start - len(skipped)
                        worth = min(sum(getattr(mark, "worth", 0) for mark in meaning), words)
                        total = cost + price + rarity + _PHRASE_COST - worth
                        yield _Match(index + 1, total, marks + meaning, skipped)
        if not threads:
            return


def _extended(paths: Sequence[_Path], match: _Match) -> list[_Path]:
    """The paths are all in one scope."""
    scope, meanings = paths[0].scope, [path.meaning for path in paths]
    for mark in match.marks:
        scope = mark.scope if isinstance(mark, Enter) else scope
        if not getattr(mark, "is_slight", False):
            own = hash((type(mark), mark))
            meanings = [hash((meaning, own)) for meaning in meanings]
    return [
        _Path(path.cost + match.cost, scope, meaning, match, path)
        for path, meaning in zip(paths, meanings, strict=True)
    ]


def _best(paths: list[_Path], most: int) -> list[_Path]:
    distinct: dict[int, _Path] = {}
    for path in sorted(paths, key=lambda path: path.cost):
        distinct.setdefault(path.meaning, path)
    best = list(distinct.values())[:most]
    return [path for path in best if path.cost <= best[0].cost + _BEAM]


def _unfolded(path: _Path) -> Parse:
    matches, each = [], path
    while each.match and each.before:
        matches.append(each.match)
        each = each.before
    matches.reverse()
    meaning = tuple(mark for match in matches for mark in match.marks)
    spans = zip((0, *(match.stop for match in matches)), matches, strict=False)
    phrases = tuple(
        Found(match.marks, tuple(at for at in range(start, match.stop) if at not in match.skipped))
        for start, match in spans
        if match.marks and len(match.skipped) < match.stop - start
    )
    skipped = tuple(at for match in matches for at in match.skipped)
    return Parse(path.cost, meaning, skipped, phrases)
