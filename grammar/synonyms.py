"""The player's own words for things, grafted onto a compiled grammar."""

from collections.abc import Mapping

from grammar.graph import Arc, Node, compile_phrase, reachable
from grammar.phrases import series

Synonyms = Mapping[tuple[str, ...], tuple[str, ...]]


class SynonymError(ValueError):
    pass


def check_synonyms(given: Mapping[str, str], known: frozenset[str]) -> Synonyms:
    synonyms = {}
    for new, old in given.items():
        new_words, old_words = tuple(new.lower().split()), tuple(old.lower().split())
        if not new_words or not all(word.isalpha() for word in new_words):
            raise SynonymError(f"the synonym {new!r} is not made of plain words")
        if known.issuperset(new_words):
            raise SynonymError(f"the synonym {new!r} already has a meaning")
        if not old_words or not known.issuperset(old_words):
            raise SynonymError(f"the synonym {new!r} stands for {old!r}, which cannot be said")
        synonyms[new_words] = old_words
    return synonyms


def add_synonyms(start: Node, synonyms: Synonyms) -> None:
    """Wherever a synonym's meaning can be said, let the synonym lead to the same place."""
    for node in list(reachable(start)) if synonyms else ():
        for (first, *rest), meaning in synonyms.items():
            arcs = [Arc(node, (), 0.0)]
            for word in meaning:
                arcs = [
                    Arc(step.target, arc.meaning + step.meaning, arc.cost + step.cost)
                    for arc in arcs
                    for step in arc.target.words.get(word, ())
                ]
            for arc in arcs:
                target = compile_phrase(series(*rest), arc.target)
                node.words.setdefault(first, []).append(Arc(target, arc.meaning, arc.cost))
