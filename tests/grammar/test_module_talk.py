"""Ways to read each module, and the edgework, other than the plainest."""

import pytest

from solver.base.morse import CODES, FREQUENCIES
from tests.talk import Talk

WIRES = "one battery, odd serial, no ports / complicated wires"
MAZE = "maze column first"
STRUCK = "no vowel / simon green / strike"
ASKED = "lit frk / button red press"
ROUTE = "right down down down left up left left left"
DIALOGUES = {
    "knob / off on on / on on on": ["down"],
    "knob / off on on, on on on": ["down"],
    # One slip from a top row that may mean something else.
    "knob / on off on off on on": [],
    "knob / both lit in columns three and six": ["up"],
    "knob, columns one three and five are lit in both rows": ["right"],
    "knob / no column is lit in both rows": ["down"],
    "knob / both lit in three": [],
    "knob / both off in three and six": [],
    "knob / bottom, both, both, bottom, neither, both": ["down"],
    "knob / top only / bottom only / both": ["up"],
    "knob / top only five / bottom only four and five": ["left"],
    f"{MAZE} / circle four four, square one one, triangle three two": ["right right down"],
    f"{MAZE} / circle is on square four four / triangle three two / square at one one": [
        "right right down"
    ],
    "maze / circle D1 / triangle B3 / start E1": [ROUTE],
    "maze / D1 circle, B3 triangle, E1 start": [ROUTE],
    "maze / circle D1 / start D1 / triangle B3 / strike / I'm at E1": [
        "down right up " + ROUTE,
        ROUTE,
    ],
    "who's on first yes": ["read middle left"],
    "who's on first first": ["read top right"],
    "who's on first, first display is no": ["read bottom right"],
    "who's on first, first one, the display says no": ["read bottom right"],
    "who's on first / okay, wait, middle, left, what, no, first": ["press WHAT"],
    "who's on first / display yes / okay, wait, middle, left, what, no, first": [
        "read middle left",
        "press LEFT",
    ],
    "who's on first / t h e y r e": ["read bottom left"],
    "keypad / smiley, 6, kitty, paragraph": ["six paragraph squid-knife smiley"],
    "keypad / a three pronged fork, smiley, paragraph": [],
    "keypad / trident with three little horns, smiley, paragraph": [],
    "keypad / three with antlers, b t, psi, smiley": ["pitchfork smiley bt dragon"],
    "keypad / six, mangled trident, euro, omega": ["six euro pitchfork omega"],
    "keypad / euro, question mark, an h joined to a c": [],
    "keypad / euro, question mark, an l attached to a c, hollow star": [
        "euro cursive hollow-star question-mark"
    ],
    "keypad / a goofy smiley, a busted up pitchfork, a Norwegian paragraph, a chunky black star": [
        "pitchfork smiley paragraph filled-star"
    ],
    f"{WIRES} / white, unlit LED, star": ["cut"],
    f"{WIRES} / white with a dark bulb and a star": ["cut"],
    f"{WIRES} / red next star next light next blue": ["skip", "cut", "skip", "skip"],
    f"{WIRES} / red, next, only a star": ["skip"],
    f"{WIRES} / red star blue, next, white": ["skip", "cut"],
    f"{WIRES} / red star, blue, next, white": ["cut", "skip", "cut"],
    f"{STRUCK} / it's still flashing green": ["green", "yellow"],
    f"{STRUCK} / green / green green": ["green", "yellow", "yellow yellow"],
    f"{STRUCK} / plus green": ["green", "yellow", "yellow yellow"],
    "button blue abort / red / second try, yellow": ["hold", "release 1", "release 5"],
    "button blue abort / red / strike / blue strip": ["hold", "release 1", "release 4"],
    "any vowel in the serial? nope / simon yellow": ["red"],
    "is there a vowel? nah. two batteries / simon yellow": ["red"],
    "two batteries and a vowel, no, three batteries / simon yellow": ["green"],
    "parallel port, no / complicated blue light": ["skip"],
    "vowel, no, parallel port, yes / complicated blue light": ["cut"],
    "five batteries / car, no / freak, yes / button white press": ["tap"],
    "five batteries / freak yes, car yes / button white press": ["hold"],
    f"{ASKED} / there's more than two": ["tap"],
    f"{ASKED} / no, more than two": ["tap"],
    f"{ASKED} / no more than two": ["hold"],
    f"{ASKED} / two or less": ["hold"],
    f"{ASKED} / more than one": [],
    "one battery / more than two batteries / button red detonate": ["tap"],
    "morse v": ["3.595"],
    "morse dot dot dot dash next dot": ["3.595"],
    # V and E, or else S, T and E.
    "morse dot dot dot dash / dot": [],
    "morse -....-...-.-.-.-": ["3.575"],
}


@pytest.mark.parametrize("dialogue", DIALOGUES)
def test_answers(dialogue):
    assert Talk(*dialogue.split(" / "), ...).answers == DIALOGUES[dialogue]


def test_a_comparison_is_no_count_of_ports():
    game = Talk()
    assert "exact number" in game("more than two ports")
    assert not game.value("ports")


def test_radio_digits_need_no_confirming():
    assert Talk()("serial niner alpha fife bravo charlie fower") == "9 A 5 B C 4."


def test_a_letter_that_does_not_fit_withdraws_the_word():
    game = Talk("morse lima echo")
    assert "does not fit" not in game("alpha")
    assert game("quebec").startswith("Wait. That does not fit leaks.")


@pytest.mark.parametrize("size", [3, 4, 7])
@pytest.mark.parametrize("word", FREQUENCIES)
def test_morse_with_no_gaps_and_pauses_anywhere(word, size):
    flashes = ["dot" if sign == "." else "dash" for letter in word * 3 for sign in CODES[letter]]
    game = Talk("morse")
    while flashes and not game.answers:
        game(" ".join(flashes[:size]))
        del flashes[:size]
    assert game.answers == [FREQUENCIES[word]]
