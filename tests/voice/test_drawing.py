"""The board, as the terminal draws it. Styles are dropped, so colour is never the only sign."""

import re
from dataclasses import replace
from random import Random

import pytest

from grammar.api.picture import COLOURS, Panel, Tile
from grammar.dialogue.reply.board import Board, board_of
from grammar.rehearsal import SILENCE, Player, random_casing
from solver.base.morse import CODES, FREQUENCIES
from solver.base.morse_letters import letters_of
from tests.pictures import SCENES, board_after, tiles_of
from tests.talk import DIALOGUE, GRID, SOLVED, Talk, heard
from voice.display.drawing import draw

MODULES = DIALOGUE.language.modules


def lines_of(board, width=79):
    return ["".join(text for _, text in line).rstrip() for line in draw(board, width)]


def words_of(board):
    return " ".join(" ".join(lines_of(board)).split())


@pytest.mark.parametrize(
    ("key", "drawn"),
    [
        ("wires", "═════ red ══════ <CUT> ═════ blue ═════ ════ white"),
        ("button", "(ABORT) yellow blue ANSWER hold, release on a 5"),
        ("keypad", "Ϙ <1> Ѭ <3> Ͽ <4> ƛ <2> lollipop kitty backwards c lambda ANSWER Ϙ ƛ Ѭ Ͽ"),
        ("simon", "stage 3 flashes (red) (blue) (yellow) ANSWER blue red green"),
        ("whos_on_first", "REED . . . . FIRST . ANSWER LEFT OKAY"),
        ("memory", "stage 2 display labels 1 4 <PRESS> 3 2 1 ANSWER label 4"),
        ("morse", "▬••• •▬• • B R E ANSWER BREAK 3.572"),
        ("complicated_wires", "(off) (on) red blue/white white red/blue blue red/white <CUT>"),
        ("wire_sequence", "═════ red ══════ <CUT> C ═════ blue ═════ A"),
        ("password", "A <SET> B <SET> . . . T X"),
        ("knob", "(off) (off) (on) (off) (on) (on) (on) (on) (on) (on) (off) (on) ANSWER up"),
        ("venting_gas", "vent gas ANSWER yes"),
        ("capacitor", "Capacitor Discharge ANSWER hold"),
        ("karnaugh", "1 0 1 1 ANSWER 3311 3233 1131 1111S"),
        ("plain_karnaugh", "Plain Karnaugh Map grid 1 * 1 1"),
        ("yellow", "0 24 17 9 2 14 ANSWER BRI DLE"),
    ],
)
def test_each_module(key, drawn):
    assert drawn in words_of(board_after(*SCENES[key]))


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (SOLVED, ("3311", "3233", "1131", "1111S")),
        (SCENES["plain_karnaugh"], ("1133S", "144SS")),
        (("karnaugh", "0*** **** **** ****"), ("S",)),
    ],
)
def test_either_karnaugh_shows_each_s_that_is_spoken(lines, shown):
    game = Talk(*lines[:-1])
    spoken = re.findall(r"\bS\b", game(lines[-1]))
    assert board_of(game.state).answer == shown
    assert "".join(shown).count("S") == len(spoken)


def morse_tiles(signs):
    words = " ".join({".": "dot", "-": "dash", "/": "next"}[sign] for sign in signs)
    return [
        (tile.text.replace("•", ".").replace("▬", "-"), tile.caption + "?" * tile.doubtful)
        for tile in tiles_of(board_after(f"morse {words}"))
    ]


def test_morse_with_no_gaps_is_split_as_its_answer_is():
    assert morse_tiles("-....-...--.-") == [(CODES[letter], letter) for letter in "BREAK"]


@pytest.mark.parametrize("word", FREQUENCIES)
def test_every_morse_word_is_split_from_any_of_its_letters(word):
    for start in range(len(word)):
        seen = (word * 3)[start : start + 9]
        letters = letters_of(word, "".join(CODES[letter] for letter in seen))
        assert letters == [(letter, CODES[letter], False) for letter in seen]


@pytest.mark.parametrize(
    ("signs", "captions"),
    [
        ("-.../.-././.-/-.-/-.", "B R E A K B…"),
        ("-.../.-././.-/-.-/-..../.-././.-", "B R E A K B? R E A"),
        ("-.../.-./.-/-.-/-.../.-././.-", "B R A K B R E A"),
    ],
)
def test_morse_letters_that_were_cut_short_misread_or_missed(signs, captions):
    assert [caption for _, caption in morse_tiles(signs)] == captions.split()


def test_morse_is_not_split_by_guessing_before_its_word_is_known():
    assert morse_tiles("......") == [("......", "")]
    assert morse_tiles("-...") == [("-...", "B")]


def test_the_maze_has_its_walls_and_its_route():
    assert lines_of(board_after(*SCENES["maze"]))[-14:-7] == [
        "+---+---+---+---+---+---+",
        "| →   →   ↓ |           |",
        "+   +---+   +   +---+---+",
        "| ○↑| ↓   ← |     ▲   ← |",
        "+   +   +---+---+---+   +",
        "| ↑ | →   ↓ | →   →   ○↑|",
        "+   +---+   +   +---+   +",
    ]


@pytest.mark.parametrize(
    ("line", "signs"),
    [
        ("maze, circle one two", "12"),
        ("maze, circle column one row two", "○○"),
        ("maze, circle column one row two, start three four", "○○"),
        ("maze, circle column one row two, start column three row four", "○○■"),
    ],
)
def test_nothing_is_placed_in_a_maze_by_guessing_the_order_of_coordinates(line, signs):
    assert "".join(tile.text for tile in tiles_of(board_after(line))) == signs


def test_there_is_a_scene_for_every_usual_module():
    assert SCENES.keys() >= set(DIALOGUE.language.usual)


@pytest.mark.parametrize("key", MODULES)
def test_every_step_of_a_random_puzzle_fits_and_names_its_colours(key):
    random = Random(key)
    for _ in range(3):
        player, game = Player.facing(MODULES[key], random_casing(random), random), Talk()
        for _ in range(40):
            if (words := player.reply(game.state)) is None:
                break
            game(... if words == SILENCE else words)
            board = board_of(game.state)
            assert max(map(len, lines_of(board))) <= 79, words
            for tile in tiles_of(board):
                is_named = all(colour in tile.text + tile.caption for colour in tile.colours)
                assert is_named or tile.form == "room" or tile.text == "on"
                assert board.answer or not tile.mark
        assert game.answers


def test_each_colour_is_painted_differently():
    panel = Panel.of("paints", (Tile(colour, colours=(colour,)) for colour in COLOURS))
    pieces = [piece for line in draw(Board(True, (), panels=(panel,)), 79) for piece in line]
    assert len({style for style, text in pieces if text.strip() in COLOURS} - {""}) == len(COLOURS)


def test_an_answer_stands_until_the_next_stage_is_begun_or_a_strike_voids_it():
    first = "memory, display three, buttons two four one three"
    assert board_after(first).answer == ("label 1",)
    begun, struck = board_after(first, "display two"), board_after(first, "strike")
    assert (begun.stage, begun.answer, struck.stage, struck.answer) == (2, (), 1, ())


def test_strikes_and_the_modules_done_and_left():
    board = board_after(
        *SOLVED, "done", "password, first column alpha", "strike", "needy, vent gas"
    )
    assert lines_of(board)[1:4] == [
        "STRIKES  X 1",
        "DONE  Not Karnaugh Map",
        "UNFINISHED  Password",
    ]


def test_copies_that_are_done_are_counted():
    board = board_after(*["another wires, three wires, blue yellow white"] * 3, *SOLVED)
    assert "DONE  Wires (3), Not Karnaugh Map" in lines_of(board)


def test_a_doubtful_row_is_marked_and_asked_about():
    game = Talk(*GRID[:2], heard(GRID[2], ("zero star one zero", 1.0)), *GRID[3:])
    assert "0? *? 1? 1?" in words_of(board_of(game.state))
    assert "WAITING FOR Row two" in words_of(board_of(game.state))


def test_a_question_that_is_not_the_modules_own_shows_too():
    game = Talk(*SOLVED, "serial alpha bravo one charlie delta two")
    assert board_of(game.state).question == "Is this a new bomb?"


def test_the_group_being_spoken_is_bracketed():
    assert "3311 [3233] 1131" in words_of(board_of(Talk(*SOLVED).state, 1))


def test_a_narrow_terminal_stacks_the_panels_and_wraps_at_words():
    board = replace(board_after(*SCENES["yellow"]), question="Which of the two pages is white?")
    lines = lines_of(board, 30)
    assert max(map(len, lines)) <= 30
    assert lines[-2:] == ["WAITING FOR  Which of the two", "  pages is white?"]
