import pytest

from solver.edgework import PuzzleError, last_digit
from solver.mods.ciphers import hill
from solver.mods.ciphers.checking import faults, solution, words
from solver.mods.ciphers.three_by_three import CIPHER, check, page_applied_first
from tests.talk import cases

FIRST = (1, 17, 7, 16, 19, 16, 0, 24, 17)
SECOND = (19, 24, 15, 21, 1, 15, 9, 2, 14)
WORKED = ("BOTVAT", FIRST, SECOND, "", "")


@pytest.mark.parametrize("case", cases("yellow"), ids=lambda case: case["text"])
def test_cases(case):
    pages = tuple(case["page2"]), tuple(case["page3"])
    shown = (case["text"], *pages, *((each,) for each in case["determinants"]))
    key = case["white"], page_applied_first(last_digit(case["serial"]))
    assert (solution(CIPHER, shown, key).word, faults(CIPHER, shown)) == (case["answer"], [])


def test_the_manuals_examples():
    assert hill.multiply(FIRST, "LAB") == "QIF"
    assert hill.determinant(SECOND) == -3625
    assert hill.inverse(SECOND) == (18, 16, 23, 5, 7, 2, 23, 24, 11)


def test_a_determinant_of_one_which_the_manual_leaves_out():
    assert hill.inverse((1, 2, 0, 0, 1, 0, 0, 0, 1)) == (1, 24, 0, 0, 1, 0, 0, 0, 1)


def test_the_dictionary_finds_the_white_page_and_the_order():
    assert [(e.word, e.key) for e in words(CIPHER, WORKED, CIPHER.keys)] == [("BRIDLE", (2, 2))]


def test_a_determinant_shows_a_wrong_number():
    spoiled = ("BOTVAT", FIRST, (*SECOND[:-1], 4), "", (-3625,))
    assert "Page three and its determinant disagree" in [g.fault for g in faults(CIPHER, spoiled)]


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        (("BOTVA", FIRST, SECOND), "six letters"),
        (("BOTVAT", FIRST[1:], SECOND), "8 numbers"),
        (("BOTVAT", FIRST, (26, *SECOND[1:])), "holds 26"),
        (("BOTVAT", FIRST, (2,) * 9), "no inverse"),
    ],
)
def test_bad_puzzles(shown, cause):
    with pytest.raises(PuzzleError, match=cause):
        check(*shown)
