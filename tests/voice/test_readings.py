"""From the search's paths to what the dialogue is told."""

import numpy as np
import pytest

from grammar.dialogue.understand.choose import ACCEPTED, CERTAIN
from models.head import PHONES
from tests.talk import GRID, Talk
from voice.hearing.engines.doubt import hearing_of
from voice.hearing.engines.search import Finding, Path
from voice.hearing.engines.tree import WORD_BONUS, Tree

TREE = Tree()


def found(paths, blur=0.0):
    return Finding(paths, np.full((1, len(PHONES)), -blur, np.float32))


def hearing(*texts, opening=(), blur=0.0):
    """As if each text fitted the sound perfectly."""
    listening, paths = Talk(*opening).listening, []
    for words in (tuple(text.split()) for text in texts):
        score, heard = WORD_BONUS * len(words), listening
        for word in words:
            score, heard = score - TREE.context(heard).cost(word), heard.after(word)
        paths.append(Path(words, score))
    return hearing_of(found(sorted(paths, key=lambda path: -path.score), blur), TREE, listening)


@pytest.mark.parametrize(
    ("opening", "meant", "twin"),
    [
        (("wires",), "red blue red", "read blew red"),
        (GRID[:2], "no zero star one one", "know zero star one one"),
        ((), "three batteries in two holders", "three batteries into holders"),
    ],
)
def test_the_state_chooses_among_homophones_and_leaves_no_doubt(opening, meant, twin):
    assert [each.text for each in hearing(twin, meant, opening=opening).readings] == [meant]


def test_a_rival_is_passed_on_only_if_it_bears_on_the_bomb():
    heard = hearing("fifteen two", "sixteen two", "um fifteen two", opening=("yellow cipher",))
    assert sorted(each.text for each in heard.readings) == ["fifteen two", "sixteen two"]


def test_a_sound_that_the_parser_would_rather_lose_is_nothing():
    paths = [Path(("the",), -1.0), Path((), -1.1)]
    assert hearing_of(found(paths), TREE, Talk().listening).readings == ()


def test_confidence_falls_with_strained_words_and_with_blurred_sound():
    assert hearing(GRID[1], opening=GRID[:1]).confidence > CERTAIN
    assert hearing(GRID[1], opening=GRID[:1], blur=40).confidence < ACCEPTED
    assert (
        hearing("oh in ten a lit row is k one and to e o a", opening=GRID[:1]).confidence < ACCEPTED
    )
