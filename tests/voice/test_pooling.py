"""How the two ears' findings become one hearing."""

from itertools import groupby, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rig.voices import say
from grammar.api.entries import DOUBT
from grammar.dialogue.understand.choose import SURE
from models.sound import RATE
from tests.talk import EDGEWORK, GRID, LETTERS, Talk
from voice.hearing.engines.both import BothEars
from voice.hearing.engines.edits import Edit, edited, edits_between
from voice.hearing.engines.frames import Fit
from voice.hearing.engines.tree import Tree

TREE = Tree()
SENTENCES = st.lists(
    st.sampled_from("one none a car no karnaugh map zzyx to two".split()), max_size=7
)


@given(SENTENCES, SENTENCES, st.randoms())
def test_the_edits_between_two_sentences_make_one_into_the_other(one, other, random):
    edits = list(edits_between(tuple(one), tuple(other), TREE))
    random.shuffle(edits)
    assert edited(tuple(one), edits) == tuple(other)
    assert not any(a.clashes_with(b) for a, b in product(edits, edits) if a is not b)


def test_words_that_differ_side_by_side_are_parted_by_their_sounds():
    edits = edits_between(("car", "no", "nap"), ("karnaugh", "map"), TREE)
    assert list(edits) == [Edit(0, 2, ("karnaugh",)), Edit(2, 3, ("map",))]


@pytest.mark.parametrize("seed", range(20))
def test_a_fit_is_the_sum_over_every_alignment(seed):
    random, spellings = Random(seed), {"a": (1,), "b": (2, 1), "c": (2, 2)}
    frames = np.log(np.random.default_rng(seed).dirichlet([1] * 3, 7)).astype(np.float32)
    words = tuple(random.choices("abc", k=random.randint(0, 2)))
    symbols = [symbol for word in words for symbol in spellings[word]]
    paths = product(range(3), repeat=len(frames))
    fitting = (path for path in paths if [each for each, _ in groupby(path) if each] == symbols)
    expected = np.logaddexp.reduce([frames[range(len(frames)), path].sum() for path in fitting])
    fit = Fit(frames, 0, lambda word: [spellings[word]])
    for shared_end in range(len(words) + 1):
        assert fit(words, shared_end) == pytest.approx(expected, abs=1e-3)


def padded(words):
    return np.pad(say(words), (RATE // 3, RATE // 10))


def test_words_that_the_small_ear_does_not_know_are_heard(both_ears):
    words = "my grandmother collects antique porcelain in her attic"
    impression = both_ears.listen(Talk(GRID[0]).listening)(padded(words))
    assert impression.considered().text == words != impression.first.text


@pytest.mark.parametrize(
    "words",
    ["not karnaugh map", "the serial is kilo xray four foxtrot", "six tracks pitchfork okay"],
)
def test_the_games_words_are_spelled_our_way(both_ears, words):
    assert both_ears.listen(Talk().listening)(padded(words)).considered().text == words


class Swapped:
    """The real large ear, but given other words than the small one."""

    def __init__(self, ear, words):
        self.pieces, self.begin = ear.pieces, lambda audio: ear.begin(padded(words))


@pytest.mark.parametrize(("small", "large"), [("four", "five"), ("three ports", "two ports")])
def test_where_the_ears_differ_on_a_count_it_asks(engine, both_ears, small, large):
    ears, game = BothEars(engine, Swapped(both_ears.large, large)), Talk(*EDGEWORK[:3], *GRID)
    hearing = ears.listen(game.listening)(padded(small)).considered()
    close = {reading.text for reading in hearing.readings if reading.cost < DOUBT}
    assert close >= {small, large} or hearing.confidence < SURE
    game(hearing)
    assert game.answers == []


class Watched:
    def __init__(self, ear):
        self.pieces, self.lengths, self._ear = ear.pieces, [], ear

    def begin(self, audio):
        self.lengths.append(len(audio))
        return self._ear.begin(audio)


def test_of_a_long_utterance_only_the_end_is_heard_again(engine, both_ears):
    rows = ["one seventeen seven", "sixteen nineteen sixteen", "zero twenty four seventeen"] * 3
    hear = BothEars(engine, large := Watched(both_ears.large)).listen(Talk(*LETTERS).listening)
    impressions = [hear(padded(row)) for row in rows]
    assert impressions[-1].considered().text == " ".join(rows)
    assert max(large.lengths) < 7 * RATE < sum(map(len, map(padded, rows))) / 2
