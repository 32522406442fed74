"""Which modules count as done, on the board and in the reply to "what's left"."""

from random import Random

import pytest

from grammar.dialogue.reply.board import board_of
from grammar.rehearsal import SILENCE, Player, edgework_lines, random_casing
from tests.journals import Resumed
from tests.talk import CIPHER, DIALOGUE, EDGEWORK, GRID, SOLVED, Talk

MODULES = DIALOGUE.language.modules
WIRES, OTHER_WIRES = "three wires red red white", "wires red red blue"
BUTTON = "the button is red and says hold"
MAZE = "maze, circle column one row two"


def score(game):
    """The board's, once it is seen to be what the assistant would say."""
    board, state = board_of(game.state), game.state
    said, game.state = game("what's left"), state
    count = ("", "One", "Two", "Three")[len(board.done)]
    assert f"{count} answered." in said if count else "answered" not in said
    assert all(f"{title} is unfinished." in said for title in board.unfinished)
    return board.done, board.unfinished


@pytest.mark.parametrize(
    ("first", "again", "title"),
    [
        (WIRES, OTHER_WIRES, "Wires"),
        (WIRES, "red red blue", "Wires"),
        (WIRES, "red red white", "Wires"),
        (WIRES, "no, the third is blue", "Wires"),
        (WIRES, "done", "Wires"),
        (WIRES, "that wasn't a strike", "Wires"),
        (WIRES, "undo", "Wires"),
        ("keypad lollipop kitty backwards c lambda", "keypad lollipop kitty at lambda", "Keypad"),
        (BUTTON, BUTTON, "The Button"),
    ],
)
def test_a_struck_module_is_not_done_and_counts_once_when_redone(first, again, title):
    game = Talk(first, ...)
    assert score(game) == ((title,), ())
    game("strike")
    assert score(game) == ((), ())
    game(again, ...)
    assert score(game) == ((title,), ())
    game(MAZE)
    assert score(game) == ((title,), ())


@pytest.mark.parametrize("strike", ["strike on the wires", "the wires gave a strike"])
def test_the_strike_may_name_its_module(strike):
    game = Talk(WIRES, strike)
    assert score(game) == ((), ())
    game(OTHER_WIRES, ...)
    assert score(game) == (("Wires",), ())


@pytest.mark.parametrize(
    "between", [(), ("wires",), (OTHER_WIRES, ..., "cancel"), (OTHER_WIRES, ..., "strike")]
)
def test_a_struck_module_that_is_left_is_unfinished_until_it_is_redone(between):
    game = Talk(WIRES, "strike", *between, BUTTON)
    assert score(game) == (("The Button",), ("Wires",))
    game(OTHER_WIRES, ...)
    assert score(game) == (("The Button", "Wires"), ())


def test_another_copy_does_not_redo_a_struck_one():
    game = Talk(WIRES, "strike", f"another {OTHER_WIRES}", ...)
    assert score(game) == (("Wires",), ("Wires",))
    game(OTHER_WIRES, ...)
    assert score(game) == (("Wires", "Wires"), ())


def test_a_strike_does_not_reopen_a_module_that_was_called_done():
    assert score(Talk(WIRES, "done", "strike")) == (("Wires",), ())


def test_a_new_answer_from_corrected_edgework_redoes_a_struck_module():
    game = Talk(*SOLVED, "strike")
    assert score(game) == ((), ())
    game("no, four batteries")
    assert len(game.answers) == 2
    assert score(game) == (("Not Karnaugh Map",), ())


@pytest.mark.parametrize("key", ["wire_sequence", "simon", "memory", "whos_on_first"])
def test_a_module_of_stages_is_done_after_its_last_and_not_after_its_first(key):
    random = Random(key)
    player = Player.facing(MODULES[key], random_casing(random), random)
    game, title = Talk(*edgework_lines(player.casing)), MODULES[key].title
    scores = []
    while (line := player.reply(game.state)) not in (None, "module solved"):
        game(... if line == SILENCE else line)
        if game.answers:
            state = game.state
            game(MAZE)
            scores.append(score(game))
            game.state = state
    assert scores[:2] == [((), (title,))] * 2
    assert scores[-1] == ((title,), ())


def test_a_short_wire_sequence_is_done_when_the_player_says_so():
    panels = ("wire sequence red to charlie, blue to alpha", *["black to bravo, red to alpha"] * 3)
    assert score(Talk(*panels, MAZE)) == ((), ("Wire Sequences",))
    assert score(Talk(*panels, "module solved", MAZE)) == (("Wire Sequences",), ())


def test_a_module_that_waits_for_edgework_is_answered_and_done_when_it_comes():
    game = Talk(*GRID, MAZE)
    assert score(game) == ((), ("Not Karnaugh Map",))
    game(*EDGEWORK)
    assert game.answers == Talk(*SOLVED).answers
    assert score(game) == (("Not Karnaugh Map",), ())


def test_a_cipher_that_was_left_is_answered_when_edgework_settles_it():
    game = Talk(*CIPHER[:-1], MAZE, "back to the yellow cipher", CIPHER[-1], MAZE, *EDGEWORK)
    assert game.answers == Talk(*EDGEWORK, *CIPHER).answers
    assert score(game) == ((MODULES["yellow"].title,), ())


def test_a_module_that_was_left_done_stays_done_when_edgework_changes():
    game = Talk("three batteries", "the button is white and says detonate", MAZE)
    game("no, one battery")
    assert game.value("batteries") == "1"
    assert score(game) == (("The Button",), ())


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("bomb defused", "New bomb?"),
        ("serial alpha bravo one charlie delta two", "Is this a new bomb?"),
    ],
)
@pytest.mark.parametrize("reply", ["yes", "no"])
def test_the_score_stays_while_a_new_bomb_is_in_question(line, question, reply):
    game = Talk(MAZE, "strike", *SOLVED, WIRES, ..., line)
    kept = (("Not Karnaugh Map", "Wires"), ("Maze",))
    assert (board_of(game.state).question, board_of(game.state).strikes) == (question, 1)
    assert score(game) == kept
    game(reply)
    assert board_of(game.state).strikes == (reply == "no")
    assert score(game) == (kept if reply == "no" else ((), ()))


def test_the_score_goes_once_the_next_bomb_is_begun():
    assert score(Talk(*SOLVED, "bomb defused", WIRES, ...)) == (("Wires",), ())


def test_the_score_stays_when_the_end_of_the_bomb_is_told_twice():
    game = Talk(*SOLVED, "bomb defused", "bomb defused")
    assert score(game) == (("Not Karnaugh Map",), ())
    game("no")
    assert score(game) == (("Not Karnaugh Map",), ())


def test_the_score_outlives_a_crash():
    first = Resumed()
    first(WIRES, "strike", OTHER_WIRES, BUTTON, "strike", MAZE)
    game = first.crash()
    game("yes")
    assert score(game) == (("Wires",), ("The Button",))
