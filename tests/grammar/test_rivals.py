"""What the recogniser's runner-ups and its doubts lead to."""

from dataclasses import replace

import pytest

from tests.talk import EDGEWORK, GRID, SOLVED, TRITS, Talk, heard


@pytest.mark.parametrize(("reply", "answers"), [("yes", []), ("no", [TRITS])])
def test_a_new_bomb_that_was_half_heard_is_asked_about_until_it_is_settled(reply, answers):
    at_once, later = Talk(*EDGEWORK), Talk(*EDGEWORK)
    for game in (at_once, later):
        assert game(heard("new bomb", confidence=0.7)).endswith("bomb?")
    at_once(reply, *GRID)
    assert (later(*GRID).endswith("bomb?"), later.answers) == (True, [])
    later(reply)
    assert at_once.answers == later.answers == answers


def test_a_new_bomb_that_was_heard_well_is_not():
    assert "?" not in Talk(*SOLVED)(heard("new bomb", confidence=0.99))


def test_a_value_that_cannot_be_gives_way_to_a_runner_up_that_can():
    line = "yellow cipher i'll start from page three eight nine {}"
    game = Talk(heard(line.format("fifty"), (line.format("fifteen"), 3.0), confidence=0.99))
    assert game.value("matrices") == "8 9 15"


@pytest.mark.parametrize(("rival", "end"), [("battery", "."), ("indicators", "?")])
def test_a_runner_up_is_asked_about_only_if_it_means_something_else(rival, end):
    assert (
        Talk("three")(heard("batteries", (rival, 2.0), confidence=0.99)) == f"Three batteries{end}"
    )


@pytest.mark.parametrize(
    ("words", "answers"),
    [
        ("the display reads you are as two words", ["read bottom right"]),
        ("display they are two words", ["read middle left"]),
        ("the display reads you are", []),
    ],
)
def test_a_word_that_was_explained_is_not_doubted_for_its_sound(words, answers):
    assert Talk("who's on first", heard(words, confidence=0.99)).answers == answers


@pytest.mark.parametrize("is_noisy", [True, False])
def test_in_noise_a_row_that_came_in_pieces_is_confirmed(is_noisy):
    pieces = ("one star zero", "one", *GRID[2:])
    game = Talk(*EDGEWORK, GRID[0])
    game(*(replace(heard(each, confidence=0.99), may_lack_words=is_noisy) for each in pieces))
    assert game.answers == [TRITS] * (not is_noisy)
    game("yes")
    assert game.answers == [TRITS]


@pytest.mark.parametrize(
    ("serial", "is_asked"),
    [
        ("kilo b four november echo three", True),
        ("k t four n e three", False),
        (EDGEWORK[0], False),
    ],
)
def test_a_letters_own_name_among_nato_words_is_confirmed(serial, is_asked):
    game = Talk(*EDGEWORK[1:], *GRID, heard(serial, confidence=0.99))
    assert bool(game.answers) != is_asked


def test_a_serial_that_starts_with_three_digits_is_no_row_of_a_cipher():
    assert Talk(*GRID, "four nine two", "quebec sierra two").value("serial") == "4 9 2 Q S 2"
