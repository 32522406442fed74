"""The player's own slips, pauses and corrections."""

import pytest

from tests.talk import EDGEWORK, GRID, LETTERS, ROWS, SOLVED, TRITS, Talk


def test_a_pause_after_no_still_replaces_the_row():
    slip = "zero star one zero"
    assert Talk(*EDGEWORK, *GRID[:2], slip, "no", *ROWS[1:]).answers == [TRITS]


def test_a_no_that_meant_nothing_loses_no_row():
    game = Talk(*EDGEWORK, *GRID[:3], "no", *ROWS[2:], ...)
    assert game("repeat") == "Row two: zero star one one?"
    game("yes", "yes", "yes")
    assert game.answers == [TRITS]


def test_a_pause_after_no_does_not_shift_the_counts():
    assert Talk(*GRID, EDGEWORK[0], "two", "no", "three", "one", "two").answers == [TRITS]


def test_rows_that_were_shifted_by_a_lost_word_give_no_answer():
    game = Talk(*EDGEWORK, "not karnaugh", "one star one", *ROWS[1:], ..., "one", ...)
    assert game.answers == []
    game(f"row one is {ROWS[0]}")
    assert game.answers == [TRITS]


def test_a_lost_word_and_a_stray_one_do_not_cancel_out():
    game = Talk(*EDGEWORK, "not karnaugh", "one star one", ROWS[1], "one", *ROWS[2:], ...)
    assert game.answers == []


@pytest.mark.parametrize("words", [("one lit", "one unlit"), ("one", "two port plates")])
def test_words_that_only_start_like_a_count_are_not_taken_for_one(words):
    assert Talk(*GRID, *EDGEWORK[:2], *words, ...).answers == []


def test_a_pause_before_the_holders_leaves_the_serial_alone():
    assert Talk(*GRID, EDGEWORK[0], "three batteries in", "two", "one", "two").answers == [TRITS]


def test_a_correction_that_never_comes_is_given_up_aloud():
    assert Talk(*SOLVED, "row two is")(...) == "Nothing changed."


@pytest.mark.parametrize("opening", ["no", "sorry,", "wait no", "I mean", "actually"])
def test_a_retraction_replaces_what_was_just_said(opening):
    rows = (ROWS[0], "zero star one zero", f"{opening} {ROWS[1]}", *ROWS[2:])
    counts = ("two", f"{opening} three", "one", f"{opening} one indicator", "two")
    assert Talk("not karnaugh", *rows, "KT4NE3", *counts).answers == [TRITS]
    assert Talk("lit freak", f"{opening} lit frequency").value("indicators") == "1"


def test_a_retraction_in_mid_row_replaces_the_last_value():
    assert Talk(*GRID[:2], "one star sorry zero").value("grid") == "1 * 0 1 1 0"


@pytest.mark.parametrize(
    "lines",
    [
        (*GRID[:3], f"not karnaugh {ROWS[0]} {ROWS[1]}", *ROWS[2:]),
        (*GRID[:3], f"not karnaugh {ROWS[2]}", ROWS[3]),
        (*GRID[:4], "one zero", ROWS[3]),
        (*GRID[:2], "one", *ROWS[1:], "yes"),
    ],
    ids=["started over", "resumed", "false start", "stray word"],
)
def test_the_count_sorts_out_restarts_and_stray_words(lines):
    assert Talk(*EDGEWORK, *lines, ...).answers == [TRITS]


def test_a_serial_port_before_a_pause_is_confirmed():
    assert Talk("plate parallel serial")("kilo tango four november echo three").endswith("?")


def test_a_row_named_after_the_answer_does_not_wait_for_ever():
    game = Talk(*SOLVED)
    game("row two", ..., "one one one one")
    assert game.answers == [TRITS]


def test_half_a_correction_withdraws_the_old_presses():
    game = Talk(*SOLVED, "row two is zero star")
    assert game("repeat") == game("not karnaugh") == "Row two so far: zero star. And?"


@pytest.mark.parametrize("opening", [GRID[:2], (*GRID, EDGEWORK[0]), LETTERS])
@pytest.mark.parametrize("words", ["one second", "wait, one second", "okay one second"])
def test_asking_for_a_second_gives_no_value(opening, words):
    assert Talk(*opening, words).bomb == Talk(*opening).bomb


def test_the_next_one_is_no_value():
    assert Talk(*GRID[:2], "and then the next one").value("grid") == "1 * 0 1"


def test_a_row_read_again_after_a_misheard_sorry_is_confirmed():
    game = Talk(*EDGEWORK, *GRID[:3], f"no star {ROWS[1]}", *ROWS[2:], ...)
    assert game("repeat") == "Row two: zero star one one?"
    game("yes")
    assert game.answers == [TRITS]


def test_a_strike_that_may_have_been_said_to_the_chat_is_counted_or_asked_about():
    game = Talk("two strikes chat don't panic", "yes")
    assert game.state.notes.casing.strikes == 2


@pytest.mark.parametrize("rest", ["one is parallel", "one parallel", "one"])
def test_a_number_left_over_does_not_shift_the_counts(rest):
    counts = f"three batteries one indicator two ports {rest}"
    assert Talk(counts, EDGEWORK[0], *GRID, ...).answers in ([], [TRITS])


def test_the_one_is_no_count():
    assert Talk(*EDGEWORK[:3], *GRID, "and the one").answers == []


@pytest.mark.parametrize(
    "panel",
    [
        "blue to b red to and black to c",
        "one is blue going to b two is red going to and three is black going to c",
    ],
)
def test_a_wire_whose_letter_was_lost_is_asked_about_and_not_dropped(panel):
    game = Talk("wire sequences")
    assert game(panel) == "Cut blue B. Panel one wire two so far: red. And?"
    game("alpha")
    assert game.answers == ["cut", "skip", "cut"]


@pytest.mark.parametrize("mend", ["i mean", "no", "sorry", "no wait"])
def test_an_impossible_value_that_is_taken_back_spoils_nothing(mend):
    assert Talk(*LETTERS, f"eight nine sixty {mend} sixteen").value("matrices") == "8 9 16"


def test_a_value_before_and_is_not_taken_into_the_next_phrase():
    game = Talk("knob", "top are on off on and the bottom are on on on")
    assert game.value("top row") == "on off on"


def test_a_half_that_is_said_before_its_row_belongs_to_that_row():
    game = Talk("knob", "the left three on top are on off on", "left side of the bottom on on on")
    assert game.answers == ["right"]


@pytest.mark.parametrize(
    "line", ["red now it's red green", "red and now it goes red green", "red and now green"]
)
def test_two_stages_of_simon_in_one_breath_are_not_run_together(line):
    assert Talk("no vowel", f"simon is flashing {line}").answers == ["blue green"]


@pytest.mark.parametrize(
    "lines",
    [
        ("on off on off on off", "off off off off off off", "off on on off on on"),
        ("on off on off on off", "on on on on off on", "yes", "off on on off on on"),
        ("off on on off off on", "off on on off on on", "no", "on off on off on off"),
        ("on on on on on on", "on off on off on off", "off on on off on on"),
    ],
)
def test_either_row_of_a_knob_can_be_mended(lines):
    assert Talk("knob", *lines).answers == ["up"]


def test_a_list_that_is_asked_for_again_is_replaced_and_not_added_to():
    game = Talk("morse", "dash dash dash", "dash dash dash", "dash dot dash dash")
    game("dash dot dot dot")
    game("dot dash dot")
    game("dot dot")
    assert game.answers == ["3.575"]


def test_a_denied_word_of_another_slot_is_never_written_in_as_a_value():
    game = Talk(*LETTERS, "eighteen twenty twenty three", "seven ten zero")
    game("not twenty three four twelve")
    assert "three" not in game.value("matrices")
