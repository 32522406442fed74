"""Which module a line is for: one that was left, a copy, one of a family, or none that we know."""

import pytest

from grammar.dialogue.language.looks import chances
from tests.journals import Resumed
from tests.talk import DIALOGUE, Talk

FIRST, SECOND = "display three buttons three four one two", "display two buttons one two four three"
NEXT = "display two buttons two three four one"
"""It gives label four after the first, and label one after the second."""
MAZE = "column first, circle one two, i'm at three one, triangle two three"
UNCLEAR = "yellow"
LANGUAGE = DIALOGUE.language


def test_a_module_that_was_left_finds_its_values_and_is_named():
    game = Talk("button blue abort", "morse dot dash dot dot")
    assert game("the strip is yellow") == "The Button: Yellow: release on a five."


def test_values_that_fit_two_modules_that_were_left_are_asked_about():
    game = Talk(f"memory {FIRST}", f"another memory {SECOND}", "three wires red blue blue")
    assert game(NEXT) == "For Second Memory?"
    game("no")
    assert game.answers[-1] == "label 4"


@pytest.mark.parametrize(
    ("first", "second", "back"),
    [
        ("memory", "another memory", "back to the first memory"),
        ("memory", "the second memory", "the other memory"),
        ("the left memory", "the right memory", "the left memory"),
        ("front memory", "the memory on the back", "the memory on the front"),
    ],
)
def test_copies_have_names_that_outlive_a_crash(first, second, back):
    game = Resumed()
    game(f"{first} {FIRST}", f"{second} {SECOND}")
    game = game.crash()
    game("yes", back, NEXT)
    assert game.answers[-1] == "label 4"


def test_a_family_is_told_apart_by_a_question_and_the_values_are_kept():
    game = Talk()
    assert game(UNCLEAR) in {module.told_apart_by for module in LANGUAGE.modules.values()} - {""}
    game("it's simon says", "no vowel")
    assert game.answers == ["red"]


@pytest.mark.parametrize("key", LANGUAGE.modules)
def test_a_modules_own_sentences_point_to_it(key):
    looks = LANGUAGE.modules[key].looks
    assert looks
    for line in looks.splitlines():
        likeliest = list(chances(LANGUAGE.looks.evidence(LANGUAGE.words_in(line))))
        assert key in likeliest[:3], line


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("simon screams", "red"),
        ("next is simon gargles", "red"),
        ("not memory", FIRST),
        ("this one is the haunted maze", MAZE),
        ("maze deluxe", f"the maze is {MAZE}"),
        ("skinny wires", "red blue blue"),
        ("next one is bouncing buttons", "red hold"),
        ("this is a mod called souvenir", FIRST),
    ],
)
def test_an_unknown_module_is_refused_until_the_player_moves_on(name, values):
    game = Talk("no vowel", "simon green")
    assert game(name).startswith("I do not know that module.")
    game("needy vent gas", values, ...)
    assert game.answers == ["green", "yes"]
    game("keypad lollipop kitty backwards c lambda")
    assert len(game.answers) == 3


def test_a_name_that_only_sounded_like_a_mod_loses_no_values():
    game = Talk(f"gorgeous maze {MAZE}", "yes")
    assert game.answers == ["down left down"]


@pytest.mark.parametrize("line", ["rule seed five", "we use rule seeds", "verification code 724"])
def test_another_manual_is_refused_on_every_bomb_until_it_is_ours(line):
    game = Talk()
    assert "two four one" in game(line)
    assert "two four one" in game("new bomb", "three wires red blue blue")
    game("rule seed one", "three wires red blue blue")
    assert game.answers == ["3"]


def test_a_module_that_is_denied_is_not_opened():
    game = Talk("no vowel", "simon", "there are no wires on this one", "red")
    assert game.answers == ["blue"]


def test_a_name_brings_back_a_copy_that_only_seemed_over():
    panel = "red to alpha, blue to alpha, black to alpha"
    game = Talk("the left wire sequence", *[f"next panel {panel}"] * 3, "the right wire sequence")
    game("blue to bravo", "back to the left wire sequence", "red to charlie")
    assert game.state.notes.sheet.name == "left"
    assert len(game.value("wires").split()) == 20


def test_the_left_one_is_the_copy_of_that_name():
    game = Talk(f"the left memory {FIRST}", f"the right memory {SECOND}")
    assert game(f"switching to the left one {NEXT}").startswith("Left Memory:")
    assert game.answers[-1] == "label 4"


def test_a_mod_that_was_named_in_passing_is_not_answered_as_its_relative():
    game = Talk("my friend told me about simon gargles yesterday", "no vowel", "it flashes red")
    assert game.answers == []
