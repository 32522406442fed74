"""The classic mods, against answers that an independent implementation gave."""

import pytest

from benchmarks.bombs import modded
from benchmarks.bombs.puzzles import alone, casing_of, puzzles
from tests.talk import DIALOGUE


def faults(attempts):
    return ["\n".join(each.transcript) for each in attempts if each.outcome != "solved"]


def test_every_classic_mod_has_puzzles():
    modules = DIALOGUE.language.modules
    assert set(puzzles()) == {
        key for key, each in modules.items() if each.is_rare and not each.form
    }


@pytest.mark.parametrize("module", puzzles())
@pytest.mark.parametrize("most", [2, pytest.param(None, marks=pytest.mark.slow)])
def test_each_puzzle_said_in_words(module, most):
    assert faults(alone(DIALOGUE, module, most)) == []


@pytest.mark.parametrize(
    ("seed", "size"), [(1, 11), (20, 11), (1017, 11), pytest.param(3, 101, marks=pytest.mark.slow)]
)
def test_a_modded_bomb_is_defused(seed, size):
    attempts = list(modded.play(DIALOGUE, seed, size, has_a_boss=seed % 2 == 1))
    assert (len(attempts), faults(attempts)) == (size, [])


def test_the_judge_of_long_logs_agrees_with_the_puzzles():
    for puzzle in puzzles()["forget_me_not"]:
        assert [modded.boss_code(puzzle["shown"]["digits"], casing_of(puzzle))] == puzzle["answers"]
