"""A CTC prefix beam search for any words, each weighed by the state and the word before it."""

from collections.abc import Iterator
from math import exp, inf, log1p
from typing import NamedTuple

import numpy as np

from grammar.dialogue.language.listening import UNKNOWN, Listening
from models.head import BLANK, phone_numbers
from models.sound import Floats
from voice.hearing.engines.tree import ANY_PHONE, Branch, Context, Tree

Sentence = tuple[str, ...]

WIDEST_RIVAL = 10.0
_FLOOR = -14.0
"""No single frame can cost a path more than this."""
_BLANK_COST = 1.4
"""In noise the head leans towards hearing nothing."""
_ANY_PHONE_COST = 2.0
_KINDRED = [phone_numbers(pair.split()) for pair in ("N NG", "AE EH")]
"""Phones that accents exchange."""
_KINDRED_COST = 2.0
_FAINTEST_PHONE = -8.0
_BEAM = 14.0
_MOST_PATHS = 32
_BROKEN_WORD_COST = 12.0
_BETWEEN_PHONES = -0.2


class _Fork(NamedTuple):
    """Other words that led to the same place as the first `length` of a path's own."""

    words: Sentence
    length: int
    cost: float
    earlier: "_Fork | None"


class Path(NamedTuple):
    words: Sentence
    score: float
    """Log-probability relative to the best path through any phones at all, less the words' cost."""


class Finding(NamedTuple):
    paths: list[Path]
    """Best first."""
    frames: Floats
    """The log-probability of each phone in each."""


# The words so far, where they lead, and how far into the next word the path has come.
_Key = tuple[Sentence, Context, Branch]
# The summed scores of the alignments that end in a blank, in the branch's phone, and in either.
_Scores = tuple[float, float, float, _Fork | None]


def _either(first: float, second: float) -> float:
    """The sum of two probabilities, in logarithms."""
    if first < second:
        first, second = second, first
    return first + log1p(exp(second - first)) if first - second < 8 else first


def weighed(log_probabilities: Floats) -> Floats:
    """What each phone, and then any phone at all, scores beside the best in its frame."""
    any_phone = log_probabilities[:, BLANK + 1 :].max(axis=1) - _ANY_PHONE_COST
    scores = np.column_stack([log_probabilities, any_phone])
    for pair in _KINDRED:
        other = log_probabilities[:, pair[::-1]] - _KINDRED_COST
        scores[:, pair] = np.maximum(scores[:, pair], other)
    scores[:, BLANK] -= _BLANK_COST
    return np.asarray((scores - scores.max(axis=1, keepdims=True)).clip(_FLOOR))


class Search:
    """A shallow copy can go on without disturbing the original."""

    def __init__(self, tree: Tree, listening: Listening) -> None:
        self._tree = tree
        self._paths: dict[_Key, _Scores] = {
            ((), tree.context(listening), tree.root): (0.0, -inf, 0.0, None)
        }

    def advance(self, log_probabilities: Floats) -> None:
        relative = weighed(log_probabilities)
        was_blank = False
        for frame, blank in zip(relative.tolist(), log_probabilities[:, BLANK], strict=True):
            phones = [(p, frame[p]) for p in range(1, ANY_PHONE + 1) if frame[p] > _FAINTEST_PHONE]
            # One frame of a silence does all that the rest of it could.
            if phones or not was_blank:
                self._step(frame, sorted(phones, key=lambda each: -each[1]))
                if blank > _BETWEEN_PHONES:
                    self._merge()
            was_blank = not phones

    def results(self) -> list[Path]:
        """Best first. Among them may be the path with no words."""
        ends = sorted(self._ends(), key=lambda end: -end[0].score)
        best, fork = ends[0]
        scores = {path.words: path.score for path, _ in reversed(ends)}
        while fork:
            words = fork.words + best.words[fork.length :]
            scores[words] = max(best.score - fork.cost, scores.get(words, -inf))
            fork = fork.earlier
        return sorted(map(Path._make, scores.items()), key=lambda path: -path.score)

    def _ends(self) -> Iterator[tuple[Path, _Fork | None]]:
        for (words, context, branch), (_, _, score, fork) in self._paths.items():
            if branch is self._tree.root:
                yield Path(words, score), fork
            else:
                yield Path((*words, UNKNOWN), score - _BROKEN_WORD_COST), fork
            for word, cost, _ in context.exits(branch):
                yield Path((*words, word), score - cost), fork

    def _step(self, frame: list[float], phones: list[tuple[int, float]]) -> None:
        paths: dict[_Key, _Scores] = {}
        for key, (_, voiced, either, fork) in self._paths.items():
            blank, voiced = either + frame[BLANK], voiced + frame[key[2].phone]
            paths[key] = blank, voiced, _either(blank, voiced), fork
        if phones:
            self._extend(paths, phones)
        best = sorted(paths.items(), key=lambda item: -item[1][2])[:_MOST_PATHS]
        least = best[0][1][2] - _BEAM
        self._paths = {key: scores for key, scores in best if scores[2] > least}

    def _extend(self, paths: dict[_Key, _Scores], phones: list[tuple[int, float]]) -> None:
        ranked = sorted(scores[2] for scores in paths.values())
        least = max(ranked[-1] - _BEAM, ranked[0] if len(ranked) == _MOST_PATHS else -inf)

        def go_on(source: _Key, last: int, blank: float, either: float, fork: _Fork | None) -> None:
            words, context, branch = source
            for phone, fit in phones:
                if either + fit < least:
                    return
                if (child := branch.children.get(phone)) is None:
                    continue
                # The same phone twice needs a blank between.
                score = (blank if phone == last else either) + fit
                score += context[branch] - context[child]
                if score > least:
                    _add(paths, (words, context, child), score, fork)

        for key, (blank, _, either, fork) in self._paths.items():
            words, context, branch = key
            go_on(key, branch.phone, blank, either, fork)
            for word, cost, after in context.exits(branch) if branch.words else ():
                if either - cost + phones[0][1] > least:
                    start = ((*words, word), self._tree.context(after), self._tree.root)
                    go_on(start, branch.phone, blank - cost, either - cost, fork)

    def _merge(self) -> None:
        """Of paths with the same future only the best goes on, and it remembers the others.

        So a long sentence has rivals for each of its words, and not only for the last few.
        """
        winners: dict[tuple[Context, Branch], _Key] = {}
        for key, scores in list(self._paths.items()):
            winner = winners.setdefault(key[1:], key)
            if winner is not key:
                del self._paths[key]
                blank, voiced, either, fork = self._paths[winner]
                if (cost := either - scores[2]) < WIDEST_RIVAL:
                    fork = _Fork(key[0], len(winner[0]), cost, fork)
                    self._paths[winner] = blank, voiced, either, fork


def _add(paths: dict[_Key, _Scores], key: _Key, score: float, fork: _Fork | None) -> None:
    if known := paths.get(key):
        blank, voiced, either, own = known
        fork = fork if score > either else own
        paths[key] = blank, _either(voiced, score), _either(either, score), fork
    else:
        paths[key] = -inf, score, score, fork
