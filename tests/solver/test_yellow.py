from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.edgework import PuzzleError, last_digit
from solver.mods import yellow
from solver.mods.yellow import Puzzle
from solver.mods.yellow_checks import Evidence, repairs
from tests.talk import cases

FIRST = (1, 17, 7, 16, 19, 16, 0, 24, 17)
SECOND = (19, 24, 15, 21, 1, 15, 9, 2, 14)
WORKED = Puzzle("BOTVAT", FIRST, SECOND)
matrices = st.sampled_from([tuple(case["page2"]) for case in cases("yellow")])


@pytest.mark.parametrize("case", cases("yellow"), ids=lambda case: case["text"])
def test_cases(case):
    puzzle = Puzzle(case["text"], tuple(case["page2"]), tuple(case["page3"]))
    (route,) = yellow.routes(case["white"], last_digit(case["serial"]))
    assert yellow.decrypt(puzzle, route) == case["answer"]
    assert [yellow.determinant(puzzle.page(page)) for page in (2, 3)] == case["determinants"]


def test_the_manuals_examples():
    assert yellow.multiply(FIRST, "LAB") == "QIF"
    assert yellow.determinant(SECOND) == -3625
    assert yellow.inverse(SECOND) == (18, 16, 23, 5, 7, 2, 23, 24, 11)


def test_a_determinant_of_one_which_the_manual_leaves_out():
    assert yellow.inverse((1, 2, 0, 0, 1, 0, 0, 0, 1)) == (1, 24, 0, 0, 1, 0, 0, 0, 1)


def test_the_dictionary_finds_the_route():
    assert Evidence(yellow.routes(None, None)).words(WORKED) == {"BRIDLE": yellow.Route(2, 2)}


def test_a_determinant_pins_down_a_wrong_number():
    spoiled = replace(WORKED, page3=(19, 24, 15, 21, 1, 15, 9, 2, 4))
    assert list(repairs(spoiled, Evidence(yellow.routes(None, None), (None, -3625)))) == [WORKED]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": "BOTVA"}, "six letters"),
        ({"page2": FIRST[1:]}, "8 numbers"),
        ({"page3": (26, *SECOND[1:])}, "holds 26"),
        ({"page3": (2,) * 9}, "no inverse"),
    ],
)
def test_bad_puzzles(change, cause):
    with pytest.raises(PuzzleError, match=cause):
        yellow.check(replace(WORKED, **change))


@given(
    st.text(yellow.ALPHABET, min_size=6, max_size=6),
    matrices,
    matrices,
    st.sampled_from(yellow.routes(None, None)),
)
def test_decrypting_undoes_encrypting(word, page2, page3, route):
    assert yellow.decrypt(yellow.encrypt(word, page2, page3, route), route) == word
