"""3x3 Yellow Cipher, which checks itself."""

from random import Random

import pytest

from benchmarks.ciphers import simulate
from grammar.modules.mods.yellow import MODULE
from tests.talk import CIPHER, DIALOGUE, LETTERS, PAGE_THREE, PAGE_TWO, Talk, cases, heard

CIPHERS = 200
SPOILED = (*LETTERS, PAGE_TWO[0], "sixteen nine sixteen", PAGE_TWO[2], *PAGE_THREE)
NO_WORD = ("yellow cipher", "JSITDG", "8 2 25 7 23 13 0 13 9", "13 11 24 6 14 11 7 6 18")


def test_the_usual_exchange():
    game = Talk()
    assert game(". ".join(LETTERS)) == "Page two?"
    assert game(". ".join(PAGE_TWO)) == "Page three?"
    assert game(". ".join(PAGE_THREE)) == "Bridle. Bravo romeo india, delta lima echo."


def test_a_runner_up_reading_mends_it_with_no_question():
    misheard = heard("sixteen nine sixteen", (PAGE_TWO[1], 3.0))
    game = Talk(*LETTERS, PAGE_TWO[0], misheard, PAGE_TWO[2], *PAGE_THREE)
    assert game.answers == ["BRIDLE"]
    assert "Sixteen, nineteen, sixteen." in game("read back")


def test_a_blind_repair_is_only_ever_a_question():
    game = Talk(*SPOILED[:-1])
    assert game(SPOILED[-1]) == "Page two row two: sixteen, nineteen, sixteen?"
    assert game.answers == []
    assert game("no") == "Page one, middle screen?"


@pytest.mark.parametrize(
    "reply", ["yes", PAGE_TWO[1], f"row two is {PAGE_TWO[1]}", "middle screen minus 1997"]
)
def test_a_repair_is_accepted_once_something_supports_it(reply):
    assert Talk(*SPOILED, reply).answers == ["BRIDLE"]


def test_a_letter_is_replaced():
    game = Talk(LETTERS[0], "BOTZAT", *PAGE_TWO, *PAGE_THREE, "letter four is victor")
    assert game.answers == ["BRIDLE"]


def test_no_inverse_is_caught_as_the_page_ends():
    game = Talk(*LETTERS, "2 17 7", PAGE_TWO[1])
    assert game(PAGE_TWO[2]).startswith("Page two has no inverse")
    game("row one is 1 17 7", *PAGE_THREE)
    assert game.answers == ["BRIDLE"]


def test_a_page_with_no_inverse_can_be_read_again_with_no_keyword():
    game = Talk(*LETTERS, "2 17 7", *PAGE_TWO[1:], *PAGE_TWO, *PAGE_THREE)
    assert game.answers == ["BRIDLE"]


def test_a_wrong_colour_is_questioned_not_obeyed():
    game = Talk(*LETTERS, "page three white", *PAGE_TWO, *PAGE_THREE[:2])
    assert game(PAGE_THREE[2]) == "White page: three?"
    game("page two")
    assert game.answers == ["BRIDLE"]


def test_no_word_needs_determinants_colour_serial_and_letters():
    game = Talk(*NO_WORD)
    replies = [game(line) for line in ("repeat", "2453", "589", "page three", "8Q1WT2", "yes")]
    assert replies == [
        "Page one, middle screen?",
        "Page one, bottom screen?",
        "Which page is white?",
        "Serial's last digit?",
        "8 Q 1 W T 2. Letters: juliet sierra india tango delta golf?",
        "Not in my dictionary, but the checks agree: quebec xray juliet, zulu victor kilo.",
    ]


def test_two_wrong_numbers_on_a_page_lead_to_reading_it_again():
    game = Talk(*LETTERS, "1 17 7 16 9 16 0 24 7", *PAGE_THREE, "middle screen -1997")
    assert "Page two and its determinant disagree." in game("repeat")
    game("no", *PAGE_TWO)
    assert game.answers == ["BRIDLE"]


def test_a_finished_cipher_starts_afresh():
    assert Talk(*CIPHER, *CIPHER).answers == ["BRIDLE", "BRIDLE"]


@pytest.mark.slow
def test_independent_ciphers():
    unaided = 0
    for case in cases("yellow"):
        numbers = " ".join(map(str, case["page2"] + case["page3"]))
        answers = Talk("yellow cipher", case["text"], numbers).answers
        assert answers in ([], [case["answer"]])
        unaided += bool(answers)
    assert unaided >= 0.93 * len(cases("yellow"))


@pytest.mark.slow
def test_random_ciphers():
    clean = simulate(DIALOGUE, MODULE, CIPHERS, Random(1), spoil=False)
    assert clean.unaided >= 0.97 * CIPHERS
    assert clean.right == CIPHERS
    spoiled = simulate(DIALOGUE, MODULE, CIPHERS, Random(2), spoil=True)
    assert spoiled.wrong <= 0.003 * CIPHERS
    assert spoiled.right + spoiled.wrong == CIPHERS
    assert spoiled.questions <= 2 * spoiled.right


def test_a_bare_number_is_taken_when_joined_digits_may_have_left_the_row_short():
    game = Talk(*LETTERS, "five one two zero four three eight nine", heard("eight", confidence=0.9))
    assert game.value("matrices") == "5 12 4 3 8 9 8"
