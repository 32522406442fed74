"""Walks tokens through a grammar's graph to find what they mean, in time linear in their number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grammar.graph import Node
from grammar.meanings import Comma
from grammar.phrases import Meaning
from grammar.tokens import COMMA, FILLERS, near_words

_Threads = dict[Node, set[int]]


@dataclass(frozen=True)
class Parse:
    meaning: Meaning
    """Of the longest run of words from the start that is a sentence."""
    complete: bool
    """False if the last words only begin a clause."""
    nodes: frozenset[Node]
    """Where the words lead, should more follow."""


class _Meanings:
    """Numbers each meaning by the one that it extends, so extending and comparing cost O(1)."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, object], int] = {}
        self._links: list[tuple[int, object]] = [(0, None)]

    def extend(self, number: int, marks: Meaning) -> int:
        for mark in marks:
            link = (number, mark)
            number = self._numbers.setdefault(link, len(self._links))
            if number == len(self._links):
                self._links.append(link)
        return number

    def unfold(self, number: int) -> Meaning:
        marks = []
        while number:
            number, mark = self._links[number]
            marks.append(mark)
        return tuple(reversed(marks))


def parse(start: Node, tokens: Sequence[str], vocabulary: frozenset[str]) -> Parse | None:
    """None unless every token is accounted for, in exactly one way."""
    meanings = _Meanings()
    threads: _Threads = {start: {0}}
    finished: set[int] = set()
    complete = pause = False
    for token in tokens:
        if token == COMMA:
            pause = True
            continue
        steps = list(_spoken(threads, [token])) or list(_typed(threads, token))
        if not steps and token in FILLERS:
            continue
        if not steps and token not in vocabulary:
            # Tied words that both fit give two meanings, and so are refused below.
            steps = list(_spoken(threads, near_words(token, vocabulary)))
        threads = {}
        for target, number, before, after in steps:
            marks = (*before, Comma(), *after) if pause else before + after
            if len(arrived := threads.setdefault(target, set())) < 2:
                arrived.add(meanings.extend(number, marks))
        if not threads:
            return None
        pause = False
        endings = {
            meanings.extend(number, ending)
            for node, numbers in threads.items()
            for number in numbers
            for ending in node.endings
        }
        complete, finished = bool(endings), endings or finished
    if start in threads or len(finished) > 1:
        return None
    return Parse(meanings.unfold(min(finished, default=0)), complete, frozenset(threads))


_Step = tuple[Node, int, Meaning, Meaning]


def _spoken(threads: _Threads, words: Sequence[str]) -> Iterator[_Step]:
    for node, numbers in threads.items():
        for word in words:
            for arc in node.words.get(word, ()):
                for number in numbers:
                    yield arc.target, number, arc.before, arc.after


def _typed(threads: _Threads, token: str) -> Iterator[_Step]:
    for node, numbers in threads.items():
        for typed, arc in node.typed:
            marks = typed.read(token) if re.fullmatch(typed.pattern, token) else None
            if marks is not None:
                for number in numbers:
                    yield arc.target, number, arc.before, marks + arc.after
