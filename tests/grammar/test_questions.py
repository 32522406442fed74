"""A question gets its answer from what we hold, and changes nothing."""

import pytest

from tests.talk import EDGEWORK, Talk

MAZE = "maze column first circle four four i'm at one one triangle six six"
KEYPAD = "keypad lollipop kitty backwards c lambda"
MEMORY = (
    "memory display three buttons three four one two",
    "display one buttons two three four one",
)


@pytest.mark.parametrize(
    ("before", "question", "reply"),
    [
        (EDGEWORK, "how many batteries did i say", "Three batteries."),
        (["one battery"], "did i give you the serial", "Serial: not given."),
        (["strike"], "how many strikes are we on", "One strike."),
        (["three wires red blue blue"], "sorry which wire was it", "cut the last, blue."),
        (["three wires red blue blue"], "are you sure about that", "Red, blue, blue."),
        (["three wires red blue blue"], "why that one", "blue"),
        ([KEYPAD], "what comes after lambda", "After lambda: kitty, backwards c."),
        ([MAZE], "i did the first two where now", "After the first two: left, up two,"),
        (MEMORY, "what did we press in stage one", "Stage one: label one."),
        (MEMORY, "what stage are we on", "Stage three."),
        ([KEYPAD, MAZE], "what was the keypad order again", "lollipop, lambda, kitty"),
        (["button yellow detonate"], "i don't know where those are", "Batteries sit in holders"),
        ([], "where do i find the serial number", "six letters and digits"),
        (["password"], "how do i describe this one", "column"),
        ([], "hello can you hear me", "I hear you."),
        ([], "which modules do you know", "mods, and the base game"),
        ([], "can you do simon screams", "I do not know that module."),
        ([MAZE], "how much time do we have left", "I know only the manual"),
    ],
)
def test_a_question_is_answered(before, question, reply):
    game = Talk(*before)
    notes, answers = game.state.notes, game.answers
    assert reply in game(question)
    assert (game.state.notes, game.answers) == (notes, answers)


def test_the_open_question_follows_the_reply():
    assert Talk("button yellow detonate")("can you hear me") == "I hear you. Batteries?"


def test_a_question_to_the_chat_gets_none():
    assert Talk(MAZE)("chat what should i have for dinner") == ""
