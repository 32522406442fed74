"""A strike goes to the module that earned it, and one in doubt is never settled by default."""

import pytest

from grammar.dialogue.reply.board import board_of
from tests.journals import Resumed
from tests.talk import Talk, heard

STAGES = (
    "memory display three buttons three four one two",
    "display one buttons two three four one",
)
AT_STAGE_TWO, AT_STAGE_ONE = "label 4", "label 3"
MAYBE = heard("strike", confidence=0.4)
"""Too faint to be counted."""


def strikes(game):
    return game.state.notes.casing.strikes


@pytest.mark.parametrize("second", ["strike", "another strike", "damn it buzzed again"])
def test_two_strikes_in_a_row_are_two(second):
    assert strikes(Talk("wires red blue blue", ..., "strike", second)) == 2


def test_more_talk_of_the_same_strike_is_asked_about():
    game = Talk("wires red blue blue", ..., "strike")
    assert game("ugh it buzzed at me") == "Was that another strike?"
    assert strikes(game) == 1


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["strike"], AT_STAGE_ONE),
        (["strike on the needy"], AT_STAGE_TWO),
        (["strike but not on memory"], AT_STAGE_TWO),
        (["strike", "that wasn't a strike"], AT_STAGE_TWO),
        (["password", "strike", "memory"], AT_STAGE_ONE),
        (["button red hold", "strike on memory"], AT_STAGE_ONE),
        (["needy vent gas", "strike", "yes"], AT_STAGE_ONE),
        (["needy vent gas", "strike", "no"], AT_STAGE_TWO),
    ],
)
def test_only_the_module_that_earned_it_starts_over(lines, label):
    assert Talk(STAGES[0], *lines, STAGES[1]).answers[-1] == label


@pytest.mark.parametrize(("reply", "press"), [("yes", "yellow"), ("no", "green")])
def test_a_possible_strike_is_asked_about_again_before_an_answer_that_hangs_on_it(reply, press):
    game = Talk("no vowel")
    assert game(MAYBE) == "Was that a strike?"
    assert game("three wires red blue blue") == "Three wires: cut the last, blue."
    assert game("simon green") == game("repeat") == game("explain") == "Was that a strike?"
    assert (game.answers, board_of(game.state).answer) == (["3"], ())
    game(reply)
    assert game.answers == ["3", press]


def test_a_doubt_holds_up_no_other_module():
    game = Talk("no vowel", MAYBE, "simon green")
    assert game("needy vent gas") == "Vent gas: yes."


def test_a_strike_that_is_confirmed_late_counts_from_when_it_came():
    game = Talk(STAGES[0], MAYBE, STAGES[1])
    assert game.answers == ["label 1"]
    game("yes")
    assert game.answers == ["label 1", AT_STAGE_ONE]


def test_a_count_of_strikes_settles_the_doubt():
    assert Talk("no vowel", MAYBE, "we have one strike", "simon green").answers == ["yellow"]


@pytest.mark.parametrize(("reply", "press"), [("yes", "yellow"), ("no", "green")])
def test_a_doubt_outlives_a_crash(reply, press):
    game = Resumed()
    game("no vowel", MAYBE)
    game = game.crash()
    assert game("yes", "simon green") == "Was that a strike?"
    game(reply)
    assert game.answers == [press]


@pytest.mark.parametrize(
    "line", ["well we lost", "hit retry", "that's the bomb gone", "we made it"]
)
def test_after_the_end_no_answer_rests_on_the_old_edgework(line):
    game = Talk("three batteries", "button red hold", line, "button red detonate")
    assert game.answers == ["tap"]


def test_the_button_draws_a_new_strip_and_the_maze_asks_where_the_light_is():
    assert Talk("button blue abort", "yellow", "strike", "yellow").answers[1:] == ["release 5"] * 2
    game = Talk("maze column first circle one two i'm at three one triangle two three")
    assert game("strike").endswith("White light?")
    game("three two")
    assert game.answers == ["down left down", "left down"]


def test_a_strike_goes_to_the_copy_that_is_named():
    game = Talk(f"the left {STAGES[0]}", f"the right {STAGES[0]}", "strike on the left memory")
    game(f"the right memory {STAGES[1]}", f"the left memory {STAGES[1]}")
    assert game.answers[-2:] == [AT_STAGE_TWO, AT_STAGE_ONE]


def test_the_reply_to_a_doubt_may_be_a_sentence():
    game = Talk(STAGES[0], "needy vent gas", "strike", "yeah it reset on me", STAGES[1])
    assert (game.answers[-1], strikes(game)) == (AT_STAGE_ONE, 1)


def test_an_answer_that_a_strike_elsewhere_changes_is_withdrawn_once_and_given_anew():
    game = Talk("1B 1H // [DVI] // GK2NR4", "strike", "fizzbuzz")
    game("red 2130573", "red 3334244", "green 8524717", "three wires red blue blue")
    first = game.answers[0]
    assert "FizzBuzz is unsolved" in game("strike")
    assert "FizzBuzz" not in game("done")
    game("back to fizzbuzz")
    assert len(game.answers) == 3 and game.answers[-1] != first


@pytest.mark.parametrize(("lock", "is_withdrawn"), [((), True), (("solved",), False)])
def test_a_solve_withdraws_the_code_of_a_lock_that_may_still_be_open(lock, is_withdrawn):
    game = Talk("KT4NE3, two batteries, no two factor", "five modules zero solved", "combo lock")
    game(*lock, "three wires red blue blue")
    assert ("Combination Lock" in game("solved")) is is_withdrawn
