"""A correction replaces what it names, and else the last thing said. Nothing is counted twice."""

import pytest

from tests.talk import CIPHER, EDGEWORK, GRID, ROWS, SOLVED, TRITS, Talk

PANEL = ("wire sequence", "black to alpha", "blue to bravo")


@pytest.mark.parametrize(
    "again",
    [
        PANEL[1:],
        ("black a blue b",),
        ("three batteries", *PANEL[1:]),
        ("blue to bravo", "no"),
    ],
)
def test_a_panel_that_is_read_again_after_a_strike_counts_once(again):
    game = Talk(*PANEL, "strike", *again, "next panel", "blue to alpha")
    assert game.value("wires") == "black A blue B blue A"
    assert game.answers == ["cut"] * 3


def test_a_panel_may_be_read_again_in_the_line_of_the_strike():
    assert Talk(*PANEL, "strike, black a blue b").value("wires") == "black A blue B"


@pytest.mark.parametrize("words", ["next panel black to alpha", "red to charlie"])
def test_the_panel_is_left_behind_when_the_player_goes_on(words):
    assert len(Talk(*PANEL, "strike", words).answers) == 3


def test_a_wire_that_differs_on_a_second_reading_is_asked_about():
    game = Talk(*PANEL, "strike", "black to alpha")
    assert game("blue to charlie").endswith("blue to charlie?")
    game("yes")
    assert game.value("wires") == "black A blue C"


@pytest.mark.parametrize(("reply", "count"), [(("no",), 2), (("yes",), 4)])
def test_two_wires_like_the_last_two_are_asked_about(reply, count):
    game = Talk("wire sequence red c red a")
    assert game("red c red a").endswith("?")
    game(*reply)
    assert len(game.answers) == count


@pytest.mark.parametrize("opening", ["no", "let me reread", "sorry,"])
@pytest.mark.parametrize("wires", ["red C blue A", "red C blue B", "black C blue A"])
def test_several_wires_are_corrected_together(opening, wires):
    assert Talk("wire sequence red c blue a", f"{opening} {wires}").value("wires") == wires


def test_a_correction_that_may_be_for_an_earlier_wire_is_asked_about():
    game = Talk("wire sequence", "blue to charlie", "red to bravo")
    assert game("I mean blue to alpha").endswith("?")
    game("red to bravo", "yes")
    assert game.value("wires") == "blue C blue A red B"


@pytest.mark.parametrize(
    ("lines", "wires"),
    [
        (("blue a and both reds go to a",), "blue A red A red A"),
        (("both blue wires go to b and red to c",), "blue B blue B red C"),
        (("black c, the rest are red to a",), "black C red A red A"),
        (("both reds go to a", "no"), "red A red A"),
        (("all blues go to c", "yes"), "blue C blue C blue C"),
        (("red to a and b", "yes"), "red A red B"),
        (("blue to alpha and charlie", "black to bravo", "yes"), "blue A blue C black B"),
    ],
)
def test_wires_that_share_their_words_are_all_kept(lines, wires):
    game = Talk("wire sequence", *lines)
    assert game.value("wires") == wires
    assert len(game.answers) == len(wires.split()) // 2


@pytest.mark.parametrize("opening", ["no wait,", "no sorry", "no no wait", "no,"])
def test_a_retraction_is_no_label(opening):
    game = Talk("who's on first", "display says yes", f"{opening} the display says first")
    assert game.answers == ["read middle left", "read top right"]


@pytest.mark.parametrize(
    ("words", "wires"),
    [
        ("no wait, four wires blue white red blue", "blue white red blue"),
        ("I miscounted, three wires, red red blue", "red red blue"),
        ("no, blue black blue black black", "blue black blue black black"),
        ("no five wires", ""),
    ],
)
def test_a_shorter_list_is_not_spliced_into_the_old(words, wires):
    game = Talk("KT4NE4", "six wires blue black blue black black black", words)
    assert game.value("wires") == wires


def test_a_value_that_was_left_out_is_put_in_its_place():
    game = Talk("wires red white black", "no, red blue white black")
    assert game.value("wires") == "red blue white black"


@pytest.mark.parametrize("slip", ["star one zero one", "one zero star star", "one zero one star"])
def test_a_row_that_is_corrected_after_the_answer_starts_no_new_grid(slip):
    assert Talk(*SOLVED[:-1], slip, f"sorry, {ROWS[3]}").answers[-1] == TRITS


@pytest.mark.parametrize(
    "words",
    [
        "wait, ignore that last row",
        "scratch that last line",
        "forget that third row",
        "ignore this row",
        "the last row is wrong",
    ],
)
def test_dropping_the_last_row_drops_only_that(words):
    assert Talk(*EDGEWORK, *GRID[:3], "one one one zero", words, *ROWS[2:]).answers == [TRITS]


@pytest.mark.parametrize(
    "words", ["no excuse me it is green and then yellow", "sorry green yellow", "I mean yellow"]
)
def test_the_newest_flash_can_be_corrected(words):
    assert Talk("no vowel", "simon green", "green red", words).answers[-1] == "green red"


@pytest.mark.parametrize(
    "words", ["number one is white no sorry it is", "red, sorry, it is", "white no it's"]
)
def test_a_colour_that_is_corrected_before_its_marks_is_one_wire(words):
    game = Talk("complicated wires", f"{words} blue with the lamp off and a star")
    assert game.value("wires") == "blue light off star"


@pytest.mark.parametrize("words", ["star", "zero", "zero one"])
def test_a_value_left_over_has_the_grid_checked(words):
    assert Talk(*SOLVED)(words) == f"Wait. Row one: {ROWS[0]}?"


@pytest.mark.parametrize("words", ["one", "one one", "three one"])
def test_muttered_presses_are_not_left_over(words):
    assert not Talk(*SOLVED)(words)


def test_a_stray_number_between_the_rows_of_the_cipher_is_left_out():
    assert Talk(*CIPHER[:4], "five", *CIPHER[4:], ...).answers == ["BRIDLE"]
