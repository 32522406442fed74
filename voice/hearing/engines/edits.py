"""Where one sentence differs from another, in stretches as short as their sounds allow."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice, pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from models.head import phone_numbers
from models.lexicon import pronunciations
from models.lexicon.guessing import guessed
from voice.hearing.engines.search import Sentence
from voice.hearing.engines.tree import Sounds, Tree

_MOST_WAYS = 8


class Edit(NamedTuple):
    """Other words in the place of a sentence's words from `start` up to `stop`."""

    start: int
    stop: int
    words: Sentence

    def clashes_with(self, other: "Edit") -> bool:
        return self[:2] == other[:2] or (self.start < other.stop and other.start < self.stop)


def edited(sentence: Sentence, edits: Iterable[Edit]) -> Sentence:
    words = list(sentence)
    for edit in sorted(edits, reverse=True):
        words[edit.start : edit.stop] = edit.words
    return tuple(words)


def edits_between(sentence: Sentence, other: Sentence, tree: Tree) -> Iterator[Edit]:
    start = begin = 0
    for shared in Levenshtein.opcodes(sentence, other).as_matching_blocks():
        ours, theirs = sentence[start : shared.a], other[begin : shared.b]
        for (a, b), (c, d) in pairwise(_shared_boundaries(ours, theirs, tree)):
            if ours[a:c] != theirs[b:d]:
                yield Edit(start + a, start + c, theirs[b:d])
        start, begin = shared.a + shared.size, shared.b + shared.size


def _shared_boundaries(one: Sentence, other: Sentence, tree: Tree) -> list[tuple[int, int]]:
    """The places, in each, where both pass from word to word when their phones are aligned."""
    sounds = [[sounds_of(word, tree)[0] for word in each] for each in (one, other)]
    ours, theirs = (
        {at: count for count, at in enumerate(accumulate(map(len, each), initial=0))}
        for each in sounds
    )
    places = [(0, 0)]
    for step in Levenshtein.opcodes(*([*chain(*each)] for each in sounds)):
        sizes = (step.src_end - step.src_start, step.dest_end - step.dest_start)
        for done in range(1, max(sizes) + 1):
            a, b = step.src_start + min(done, sizes[0]), step.dest_start + min(done, sizes[1])
            if a in ours and b in theirs:
                places.append((ours[a], theirs[b]))
    # Words that only the other has are one edit, since two could not share that place.
    inner = (b for a, b, c in zip(places, places[1:], places[2:], strict=False) if a[0] == c[0])
    return sorted(set(places).difference(inner))


def phones_apart(one: Sentence, other: Sentence, tree: Tree) -> int:
    def ways(words: Sentence) -> list[bytes]:
        each = product(*(sounds_of(word, tree) for word in words))
        return [bytes(chain(*way)) for way in islice(each, _MOST_WAYS)]

    return min(Levenshtein.distance(*pair) for pair in product(ways(one), ways(other)))


def sounds_of(word: str, tree: Tree) -> Sequence[Sounds]:
    """Of any word at all. The tree does not grow by it."""
    return tree.sounds(word) if word in tree else _foreign_sounds(word)


@lru_cache(maxsize=256)
def _foreign_sounds(word: str) -> list[Sounds]:
    return list(map(phone_numbers, pronunciations(word) or [guessed(word)]))
