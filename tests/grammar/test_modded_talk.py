"""How mods are opened, left and echoed, beside the base game."""

import pytest

from tests.talk import Talk, heard

EDGEWORK = "3B 2H // *FRK CLR // [Parallel] [RJ-45] // KT4NE3"


def module_after(*lines):
    module = Talk(*lines).state.notes.module
    return module and module.key


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        (["white button says detonate it's square"], "square_button"),
        (["square blue button"], "square_button"),
        (["keypad", "it's round"], "round_keypad"),
        (["simon but it's the round one"], "simon_states"),
        (["next round simon red"], "simon"),
        (["keypad", "it's round with a tail"], "keypad"),
        (["morse", "the bulb is flashing dot dash dot"], "morse"),
        (["simon", "the first colour flash is red"], "simon"),
        (["complicated buttons as if the wires weren't bad enough"], "complicated_buttons"),
        (["fizzbuzz what is this a job interview"], "fizzbuzz"),
        (["do you know chess"], None),
        (["cruel piano keys"], None),
        (["astro air mercury taurus"], None),
        (["chess", "astro air mercury taurus"], "astrology"),
    ],
)
def test_which_module_is_meant(lines, key):
    assert module_after(*lines) == key


@pytest.mark.parametrize(
    ("name", "reply"), [("chess", "I know Chess."), ("souvenir", "I do not know that module.")]
)
def test_it_says_whether_it_knows_a_mod(name, reply):
    assert Talk()(f"do you know {name}") == reply


def test_our_answer_may_begin_the_next_line():
    game = Talk(EDGEWORK, "forget me not two", "anagrams it says rusted")
    assert game("duster nice forget me not zero") == "Stage two: zero."
    game("mastermind", "white white magenta magenta yellow okay that gives me zero and four")
    assert len(game.answers) == 3


def test_a_mod_that_was_only_named_does_not_answer_later():
    game = Talk("safety safe", "no let's do murder", EDGEWORK)
    assert game.answers == []


def test_a_description_gives_no_values():
    game = Talk("chess", "there's one with five coloured lights in a row and a query button")
    assert (game.state.notes.module.key, game.value("score")) == ("mastermind_simple", "")


def test_a_port_that_is_named_in_a_yes_counts_once():
    game = Talk("KT4NE3, 3 in 2", "complicated buttons, red press, white hold, blue press")
    game("yeah there's a serial port and an rj forty five", "that's all")
    assert game.value("ports") == "2"


def test_what_the_game_guarantees_points_to_the_slip():
    game = Talk("word scramble, tango echo kilo charlie oscar zulu")
    assert game.state.offer.question.endswith("Letter six: romeo?")
    game("yes")
    assert game.answers == ["ROCKET"]


def test_things_in_a_row_are_no_batteries():
    game = Talk("there's one with five coloured lights in a row and a query button")
    assert game("the button is blue and says detonate") == "Batteries?"


def test_a_module_is_started_over_by_its_name():
    game = Talk("two bits", "no batteries", "serial a b 3 d e 4", "no", "25", "3", "strike")
    assert game("can we start two bits over") == "Query delta kilo. Its result?"


def test_a_two_factor_code_is_explained():
    assert "six digits" in Talk("combination lock")("what's a two factor")


def test_a_ports_number_is_no_modules_digits():
    game = Talk("skewed slots", "ports are dvi ps two rj forty five and um rca that's all")
    assert game("four batteries", ...) == "Digits?"


@pytest.mark.parametrize("first", ["plus", "plus equals", "plus equals open colon"])
def test_a_pause_inside_a_sum_loses_nothing(first):
    rest = "plus equals open colon pipe".removeprefix(first)
    assert Talk("emoji math colon pipe open colon", first, ..., rest, ...).answers == ["100"]


def test_a_title_among_the_values_is_one_of_them():
    game = Talk("sea shells")
    game(heard("sea sells she sells on the sea shore", ("sea sells she sells on the she sure", 1)))
    game("she sells sea shells on the sea shore")
    assert not game.answers


def test_a_word_of_any_bomb_may_be_the_scramble():
    assert Talk("scramble", "casing", "yes").answers == ["CASING"]
    assert Talk("scramble", "wait let me look at the casing").value("letters") == ""


def test_a_word_before_a_mods_name_is_none_of_its_values():
    assert Talk()("and now bitwise") == "Which operator?"


@pytest.mark.parametrize(
    ("twin", "words", "answer"),
    [
        ("simon states", "no not states simon says the vanilla one it flashes red", "blue"),
        ("simon states", "this is simon says not simon states / red", "blue"),
        (
            "round keypad lambda double k",
            "it's not the round one just regular keypad / lambda double k melted three pumpkin",
            "pumpkin double-k melted-three lambda",
        ),
    ],
)
def test_a_twin_is_left_for_the_base_module_when_the_player_says_so(twin, words, answer):
    assert Talk("no vowel", twin, *words.split(" / ")).answers == [answer]


def test_the_last_word_of_an_ending_corrects_it():
    game = Talk("sea shells", "she sells she shells on the she sure no wait sore")
    assert game.answers == ["can, tutu, cancan, cancan, can, tutu"]


@pytest.mark.parametrize("words", ["it's not the normal button", "it's like a regular button"])
def test_a_twin_is_kept_when_it_is_only_compared(words):
    assert Talk("square button", words).state.notes.module.key == "square_button"


@pytest.mark.parametrize("words", ["solved and now chess", "done and dusted", "or was it"])
def test_an_everyday_word_begins_no_second_copy_of_a_mod(words):
    edgework = "2B 1H // *FRK // [Parallel] // KT4NE3", "ten modules", "we started with ten minutes"
    assert len(Talk(*edgework, "bitwise xor", words, ...).answers) == 1


def test_a_number_that_was_answered_is_no_count_of_solves():
    game = Talk("2B 1H // *FRK // [Parallel] // KT4NE3", "lettered keys, three zero")
    assert game("solved") == ""


def test_a_name_is_no_echo_of_our_answer():
    game = Talk("scramble lima echo tango tango echo romeo", "letter keys, three five")
    assert game.value("number") == "35"


def test_the_time_left_is_not_the_time_at_the_start():
    game = Talk("2B 1H // *FRK // [Parallel] // KT4NE3", "ten modules", "bitwise xor")
    game("three minutes left")
    assert not game.answers
