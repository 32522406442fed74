"""A CTC prefix beam search through the grammar's graph, with its words spelled in phones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from math import exp, inf, log1p

from grammar.pronunciations import FILLER_SOUNDS

from grammar.syntax.graph import Position
from models.head import BLANK
from models.sound import Floats

Lexicon = Mapping[str, Sequence[tuple[int, ...]]]

_FLOOR = -14.0
"""No single frame can cost a path more than this."""
_BLANK_COST = 0.5
"""In noise the head leans towards hearing nothing."""
_BEAM = 22.0
_MOST_PATHS = 24
_WORD_COST = 1.0
_FILLER_COST = 4.0
_UNFINISHED_COST = 6.0
_HANDICAP_EXCUSED = 0.75
_SURELY_BLANK = -1e-3


@dataclass(eq=False)
class _Branch:
    """A node in the tree of the pronunciations that may come next."""

    phone: int
    children: dict[int, "_Branch"] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Path:
    words: tuple[str, ...]
    fillers: frozenset[str]
    """The kinds that were heard among the words."""
    score: float
    """Log-probability relative to the best path through any phones at all, less handicaps."""
    misfit: float
    """How much worse than that path it fits the sound, with a share of the handicaps left in."""


# The words so far, where they lead, and how far into the next word the path has come.
_Key = tuple[tuple[str, ...], Position, _Branch]
# The summed scores of the alignments that end in a blank, and in the branch's phone.
_Paths = dict[_Key, tuple[float, float]]


def _either(first: float, second: float) -> float:
    """The sum of two probabilities, in logarithms."""
    if first < second:
        first, second = second, first
    return first + log1p(exp(second - first)) if first - second < 10 else first


def _after(position: Position, word: str) -> tuple[Position, float]:
    """Where a word leads, and its handicap. A filler may come anywhere."""
    if word in FILLER_SOUNDS:
        return position, _FILLER_COST
    return position.after(word), position.costs[word]


class Trees:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.at = lru_cache(maxsize=1024)(lambda position: self._of(tuple(position.costs)))
        self._of = lru_cache(maxsize=256)(self._grow)

    def _grow(self, words: tuple[str, ...]) -> _Branch:
        root = _Branch(BLANK)
        for word in (*words, *FILLER_SOUNDS):
            for phones in self.lexicon.get(word, ()):
                branch = root
                for phone in phones:
                    branch = branch.children.setdefault(phone, _Branch(phone))
                branch.words.append(word)
        return root


class Search:
    def __init__(self, trees: Trees, start: Position) -> None:
        self._trees, self._start = trees, start
        self._paths: _Paths = {((), start, trees.at(start)): (0.0, -inf)}

    def advance(self, log_probabilities: Floats) -> None:
        scores = log_probabilities.copy()
        scores[:, BLANK] -= _BLANK_COST
        relative = (scores - scores.max(axis=1, keepdims=True)).clip(_FLOOR)
        was_blank = False
        for frame, blank in zip(relative, log_probabilities[:, BLANK].tolist(), strict=True):
            is_blank = blank > _SURELY_BLANK
            # One frame of a silence does all that the rest of it could.
            if not (is_blank and was_blank):
                self._step(frame.tolist())
            was_blank = is_blank

    def results(self) -> list[Path]:
        """Best first. Among them may be the path with no words."""
        scores: dict[tuple[str, ...], float] = {}
        for (words, position, branch), ends in self._paths.items():
            if branch.phone == BLANK and not words:
                scores[()] = _either(*ends)
            for word in branch.words:
                after, cost = _after(position, word)
                score = _either(*ends) - cost - (0 if after.complete else _UNFINISHED_COST)
                scores[*words, word] = _either(score, scores.get((*words, word), -inf))
        paths: dict[tuple[str, ...], Path] = {}
        for words, score in sorted(scores.items(), key=lambda item: -item[1]):
            meant = tuple(word for word in words if word not in FILLER_SOUNDS)
            fillers = frozenset(words).difference(meant)
            paths.setdefault(meant, Path(meant, fillers, score, -score - self._excused(words)))
        return list(paths.values())

    def _excused(self, words: tuple[str, ...]) -> float:
        position, handicaps = self._start, 0.0
        for word in words:
            position, cost = _after(position, word)
            handicaps += cost
        handicaps += 0 if position.complete else _UNFINISHED_COST
        return _WORD_COST * (len(words) - 1) + _HANDICAP_EXCUSED * handicaps

    def _step(self, frame: list[float]) -> None:
        before = [(key, *ends, _either(*ends)) for key, ends in self._paths.items()]
        paths: _Paths = {
            key: (either + frame[BLANK], voiced + frame[key[2].phone])
            for key, _, voiced, either in before
        }
        least = max(map(max, paths.values())) - _BEAM

        def extend(source: _Key, last: int, blank: float, either: float) -> None:
            for phone, child in source[2].children.items():
                # The same phone twice needs a blank between.
                score = (blank if phone == last else either) + frame[phone]
                if score > least:
                    key = (source[0], source[1], child)
                    known = paths.get(key, (-inf, -inf))
                    paths[key] = (known[0], _either(known[1], score))

        for key, blank, _, either in before:
            words, position, branch = key
            extend(key, branch.phone, blank, either)
            for word in branch.words:
                after, cost = _after(position, word)
                cost += _WORD_COST
                following = ((*words, word), after, self._trees.at(after))
                extend(following, branch.phone, blank - cost, either - cost)

        best = nlargest(_MOST_PATHS, paths.items(), key=lambda item: max(item[1]))
        least = max(best[0][1]) - _BEAM
        self._paths = {key: ends for key, ends in best if max(ends) > least}
