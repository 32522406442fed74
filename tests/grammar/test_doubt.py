"""What the dialogue does when the recogniser is not sure."""

import pytest

from grammar.expert import expert
from tests.talk import EDGEWORK, GRID, ROWS, SOLVED, TRITS, Talk, heard


@pytest.mark.parametrize(
    "doubtful", [heard(ROWS[1], confidence=0.6), heard(ROWS[1], ("zero star oh one", 1.0))]
)
def test_a_doubtful_row_gets_one_narrow_question(doubtful):
    game = Talk(*EDGEWORK, "not karnaugh", ROWS[0], doubtful, *ROWS[2:])
    assert game.answers == []
    assert game("repeat") == "Row two: zero star one one?"
    game("yes")
    assert game.answers == [TRITS]


def test_a_far_fetched_reading_that_fits_the_count_is_confirmed():
    lost_a_word = heard("papa romeo quebec zulu five", ("papa romeo oh quebec zulu five", 3.4))
    game = Talk(*EDGEWORK[1:], *GRID, lost_a_word, ...)
    assert game.answers == []
    game("papa romeo four quebec zulu five")
    assert game.answers == Talk(*EDGEWORK[1:], *GRID, "PR4QZ5").answers != []

    lost_a_trit = heard("zero star one", ("zero star one oh", 3.0))
    game = Talk(*EDGEWORK, "not karnaugh", ROWS[0], lost_a_trit, *ROWS[2:], ...)
    assert game("repeat") == "Row two: zero star one zero?"


@pytest.mark.parametrize(
    ("words", "finished"), [("undo", False), ("oops", False), ("cancel", False), ("status", True)]
)
def test_a_command_that_destroys_waits_for_the_full_pause(words, finished):
    game = Talk(*GRID[:2], dialogue=expert({"oops": "undo"}))
    assert game.is_finished(heard(words)) == finished


def test_a_command_that_destroys_waits_even_after_an_offer():
    assert not Talk(*SOLVED, "strike").is_finished(heard("new bomb"))


@pytest.mark.parametrize("words", ["one", "one oh"])
def test_a_doubtful_value_or_two_starts_no_row_but_may_go_on_with_one(words):
    assert Talk(GRID[0], heard(words, confidence=0.9)).value("grid") == ""
    assert Talk(GRID[0], "star", heard(words, confidence=0.9)).value("grid")[:3] == "* 1"


def test_the_count_settles_a_miscounted_run():
    miscounted = heard("zero star one", (ROWS[1], 0.5))
    assert Talk(*EDGEWORK, "not karnaugh", ROWS[0], miscounted, *ROWS[2:]).answers == [TRITS]


@pytest.mark.parametrize(
    "reply",
    [["no", ROWS[1]], [ROWS[1]], [f"no {ROWS[1]}"], [f"row two is {ROWS[1]}"], ["0*", "11"]],
)
def test_a_misheard_row_is_mended_in_reply(reply):
    misheard = heard("zero star oh one", (ROWS[1], 1.0))
    game = Talk(*EDGEWORK, "not karnaugh", ROWS[0], misheard, *ROWS[2:], *reply)
    assert game.answers == [TRITS]


def test_a_doubtful_yes_confirms_nothing():
    game = Talk(*EDGEWORK[1:], *GRID, "KTONE3", heard("yes", confidence=0.6))
    assert game.answers == []


@pytest.mark.parametrize("command", ["new bomb", "cancel", "undo", "other ending", GRID[0]])
def test_a_doubtful_command_that_destroys_is_confirmed(command):
    game = Talk(*SOLVED)
    before = game.bomb
    assert game(heard(command, confidence=0.6)).endswith("?")
    assert game.bomb == before
    game("yes")
    assert game.bomb != before or len(game.answers) == 2


def test_the_same_doubtful_hearing_twice_confirms_nothing():
    doubtful = heard("four", ("two", 1.0))
    game = Talk(*EDGEWORK[:3], *GRID, doubtful)
    assert game(doubtful) == "Four ports?"
    game("two")
    assert game.answers == [TRITS]
