"""A numbered log, which lasts the whole bomb."""

import pytest

from tests.journals import Resumed
from tests.talk import Talk, heard

EDGEWORK = "2B 1H // *NSA CLR CAR // [Parallel] // Z72WE2"
BEGUN = (EDGEWORK, "forget me not stage one is eight")
WIRES = "another wires, three wires, red blue blue"


def test_a_digit_is_only_said_back_and_finds_the_log_after_many_modules():
    game = Talk(*BEGUN, *[f"another password, {letter}" for letter in ("alpha", "kilo") * 4], WIRES)
    assert game("stage two is one") == "Forget Me Not: Stage two: one."
    assert game.answers == ["3"]


def test_a_missed_stage_is_named_at_once_and_holds_the_answer_back():
    game = Talk(*BEGUN)
    assert game("stage three is four") == "Stage three: four. Stage two is missing. Which digit?"
    game("it's gone blank")
    assert game.answers == []
    game("stage two was one")
    assert game.answers == ["021"]


def test_a_stage_is_corrected_in_place():
    game = Talk(*BEGUN, "stage two is nine", "stage three is four", "sorry stage two was one")
    game("stage four is two", "no, eight", "input")
    assert game.answers == ["0211"]


def test_our_own_digit_said_back_is_no_new_stage():
    game = Talk(*BEGUN)
    assert game("eight") == "Stage two: eight?"
    game("no", "input")
    assert game.answers == ["0"]


def test_the_log_goes_on_after_an_early_answer_and_after_a_solve():
    game = Talk(*BEGUN, "what's the code", WIRES, "done", "fmn one", "solved", "fmn four", "input")
    assert game.answers == ["0", "3", "021"]


@pytest.mark.parametrize(("logged", "reply"), [(19, "Stage twenty: one."), (20, None)])
def test_twenty_one_is_read_by_the_stage_that_is_due(logged, reply):
    game = Talk("forget me not", *(f"stage {n + 1} is 5" for n in range(logged)))
    said = game("stage twenty one")
    assert said == reply if reply else game("seven") == "Stage twenty one: seven."


def test_it_outlives_a_crash(home):
    game = Resumed()
    game(*BEGUN, WIRES, "stage two is one")
    game = game.crash()
    game("yes", "stage three is four", "input")
    assert game.answers[-1] == "021"


@pytest.mark.parametrize("words", ["there is no stage three", "it only had two stages"])
def test_a_stage_too_many_is_dropped(words):
    game = Talk(*BEGUN, "stage two is one", "stage three is nine", words, "input")
    assert game.answers == ["02"]


def test_a_digit_is_said_back_though_its_line_goes_on_to_another_module():
    said = Talk(*BEGUN)("fmn one three wires red blue blue")
    assert said == "Stage two: one. Three wires: cut the last, blue."


def test_the_last_one_is_a_module_and_no_digit():
    game = Talk(*BEGUN, "last one bitwise it's or", "forget me not is blank")
    assert game.answers[-1] == "0"


def test_the_code_is_read_again_whenever_it_is_asked_for():
    game = Talk(*BEGUN, "stage two is one", "input", WIRES)
    assert "zero two" in game("forget me not give me the code")
    assert "zero two" in game("forget me not give me the code")


def test_the_code_may_be_asked_for_before_the_name():
    game = Talk(*BEGUN, WIRES, "everything else is solved so what do i enter for forget me not")
    assert game.answers[-1] == "0"


def test_a_wire_sequence_is_not_the_logs_sequence():
    assert Talk(*BEGUN, "wire sequence").state.notes.module.key == "wire_sequence"


def test_an_entry_is_kept_after_talk_of_another_module():
    game = Talk(*BEGUN, WIRES)
    assert game("cut it, forget me not says two now").startswith("Stage two: two.")


def test_a_question_that_goes_unheard_costs_no_stage():
    game = Talk(*BEGUN, heard("forget me not seven", confidence=0.7))
    game("forget me not four", "forget me not two", "yes", "yes", "yes")
    assert "Seven. Four. Two." in game("read back")
