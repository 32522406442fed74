"""Sentences whose spare words once became values, or took the place of some."""

import pytest

from tests.talk import CIPHER, EDGEWORK, GRID, Talk

MAZE = "maze column first circle one two i'm at three one triangle five four"


@pytest.mark.parametrize(
    ("lines", "slot", "value"),
    [
        (
            ["last module, yellow cipher letters are quebec charlie golf delta mike sierra"],
            "letters",
            "Q C G D M S",
        ),
        (["karnaugh all stars, one zero one one"], "grid", "* * * * 1 0 1 1"),
        (["karnaugh 1101 then all stars then 0010"], "grid", "1 1 0 1 * * * * 0 0 1 0"),
        (["four batteries not a single indicator and one port"], "indicators", "0"),
        (["karnaugh 110* and then a whole row of ones"], "grid", "1 1 0 * 1 1 1 1"),
        (["serial nine double six golf november five"], "serial", "9 6 6 G N 5"),
        (["three batteries two indicators and one two three four four ports"], "batteries", "3"),
        (["complicated wires red", "no parallel port", "there's five wires man"], "ports", ""),
        (["memory display one four two one three wait no four two three one"], "display", "1"),
        (["wires white red red orange no it's yellow"], "wires", "white red red yellow"),
        (
            ["maze circle column four row four", "start b three", "under the white one"],
            "start",
            "2 3",
        ),
        (["hold on knob on off on off on off"], "top row", "on off on off on off"),
    ],
)
def test_only_the_values_that_were_meant_are_held(lines, slot, value):
    assert Talk(*lines).value(slot) == value


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["simon blue", "simon says blue", "no vowel"], ["yellow"]),
        (
            ["no vowel simon red", "blue worked now it does red and then yellow"],
            ["blue", "blue red"],
        ),
        (["morse", "it goes one long one and then three short ones", ...], []),
        (["sequence blue a", "next red charlie red charlie"], ["skip", "cut", "skip"]),
        (["sequence a blue one goes to alpha a black one to alpha"], ["skip", "cut"]),
        (["who's on first", "the display says they are apostrophe"], ["read bottom left"]),
        (["button blue abort", "needy, detonate"], ["hold", "no"]),
        (["five batteries", "button red abort", "nah just a lit mike sierra alpha"], ["hold"]),
        (["three batteries", "button red press", "the only thing lit is bob"], ["hold"]),
    ],
)
def test_the_answers_are_those_for_what_was_meant(lines, answers):
    assert Talk(*lines).answers == answers


def test_a_strike_after_a_row_that_ends_in_two_is_one_strike():
    game = Talk(*CIPHER[:-1], "nine two two", "strike")
    assert game.state.notes.casing.strikes == 1


def test_no_strike_denies_only_the_one_in_doubt():
    game = Talk("strike", MAZE)
    assert game("i think that might have been a strike").endswith("Was that another strike?")
    game("no no strike")
    assert game.state.notes.casing.strikes == 1


def test_a_count_is_not_taken_from_a_description():
    game = Talk(EDGEWORK[0], "two batteries no indicators", *GRID)
    game("there's the long pink one and a small teal one")
    assert game.answers == []


def test_a_repeat_leaves_out_the_panels_that_are_gone():
    game = Talk("sequence blue b red a blue c", "red b blue b blue c")
    assert game("repeat") == "Cut red B, cut blue B, skip blue C."


def test_verdicts_are_never_given_step_by_step():
    assert Talk("step by step")("sequence blue b red a") == "Cut blue B, skip red A."


def test_steps_go_on_when_asked_for_in_other_words_and_faster_ends_them():
    game = Talk("step by step", MAZE)
    assert game("what's the next move") == "Left,"
    assert game("faster").startswith("Down, left, down,")


def test_a_panel_like_the_last_is_asked_about_as_more_wires():
    game = Talk("sequence blue a", "red alpha black bravo")
    assert game("red alpha black bravo") == "Another red to alpha?"
    assert game("yes") == "Skip red A, skip black B."


def test_a_fourth_stage_of_whos_on_first_is_still_answered():
    game = Talk("who's on first", *["display yes", "press"] * 3, "display okay")
    assert game.answers[-1] == "read top right"


def test_a_spare_number_in_a_correction_is_not_taken_for_the_count_that_is_due():
    game = Talk(*GRID, EDGEWORK[0], "one indicator two ports")
    game("sorry the last character of the serial is in eight none to three")
    assert game.answers == []


def test_an_oh_before_a_red_x_is_no_count_of_strikes():
    game = Talk("strike", MAZE, "uh oh a red x just popped up over the timer")
    assert game.state.notes.casing.strikes > 0


@pytest.mark.parametrize(
    ("before", "line", "reply"),
    [
        (["no vowel simon red", "red yellow"], "red yellow yellow", "Press blue, red, red."),
        (["sequence black b black a black b black b", "next panel"], "black to a", "Skip black A."),
        (["keypad lollipop"], "white star", ""),
    ],
)
def test_after_a_needy_module_bare_values_go_on_where_the_player_was(before, line, reply):
    game = Talk(*before)
    sheet = game.state.notes.sheet.number
    game("needy, detonate")
    assert (game(line), game.state.notes.sheet.number) == (reply, sheet)


def test_three_wires_like_the_last_three_are_not_dropped():
    game = Talk("sequence black c red c red a", "blue c", "red c", "red c")
    assert game("blue to c, red to c, red to c") == "Another blue to charlie?"


def test_a_held_button_is_still_found_beside_a_mod_that_we_do_not_know():
    game = Talk("button blue abort", "simon screams", "no", "yellow", "the strip is blue")
    assert game.answers == ["hold", "release 4"]


@pytest.mark.parametrize("ports", ["two parallel", "three serial", "four dvi"])
@pytest.mark.parametrize("noun", ["batteries", "indicators"])
def test_the_number_before_some_ports_is_no_count_of_what_was_denied(noun, ports):
    assert Talk(f"the bomb has no {noun} {ports} ports").value(noun) == "0"


@pytest.mark.parametrize(
    "label",
    ["uniform with three hotels", "uh with three hs", "uhhh like u with three hs", "three hs"],
)
def test_the_three_hs_make_one_label(label):
    game = Talk("who's on first display is first", f"top right is {label}")
    assert game.answers[-1].endswith("BLANK,UHHH")
