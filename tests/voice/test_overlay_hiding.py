"""What a page with `?answer=hide` is sent."""

import json
from dataclasses import replace
from random import Random

import pytest

from grammar.api import Panel, Scene, Tile
from grammar.api.casing import Casing
from grammar.api.picture import drawn_twice
from grammar.dialogue.reply.board import board_of
from grammar.rehearsal import SILENCE, Player, random_casing
from tests.overlays import states_from
from tests.pictures import SCENES, board_after, tiles_of
from tests.talk import DIALOGUE, LETTERS, PAGE_THREE, PAGE_TWO, Talk
from voice.display.overlay.spoilers import without_answer

MODULES = DIALOGUE.language.modules
DISPLAY = "who's on first, the display says r e e d"


def hidden(*lines):
    return without_answer(board_after(*lines))


def texts(board):
    return [tile.text for tile in tiles_of(board)]


@pytest.mark.parametrize(
    ("lines", "secrets"),
    [
        (SCENES["morse"], ['"B"', '"R"', "BREAK", "3.572"]),
        (["morse, dash dot dot dot"], ['"B"']),
        (["button, blue abort"], ["hold", "trip"]),
        (SCENES["button"], ["hold", "trip", "yellow", "release"]),
        (SCENES["whos_on_first"], ["FIRST", "label is"]),
        (SCENES["maze"], ['"up"', "\\u2191"]),
        (SCENES["password"], ["ABOUT", '"set"']),
        (SCENES["yellow"], ["BRI", "DLE"]),
    ],
)
def test_the_answer_is_not_even_sent(overlay, lines, secrets):
    overlay.show(board_after(*lines), lines[-1], True)
    with states_from(overlay.url) as shown, states_from(f"{overlay.url}?answer=hide") as withheld:
        whole, rest = json.dumps(next(shown)), json.dumps(next(withheld))
    assert [secret for secret in secrets if secret in whole] == secrets
    assert [secret for secret in secrets if secret in rest] == []


def test_a_tap_a_hold_and_a_release_look_the_same():
    games = (["button, red hold"], ["button, blue abort"], SCENES["button"])
    before = ("button, red hold", "three wires, red red white")
    tap, hold, release = (hidden(*before, *lines) for lines in games)
    assert hold == release and replace(tap, panels=hold.panels) == hold
    assert tap.done == ("The Button", "Wires")


@pytest.mark.parametrize("line", ["the label is first", "bottom left is first"])
def test_a_label_does_not_betray_the_place_that_was_named(line):
    assert hidden(DISPLAY, line) == hidden(DISPLAY)


def test_all_six_labels_are_the_puzzle():
    board = hidden(f"{DISPLAY}, labels ready first no yes okay left")
    assert texts(board) == "REED READY FIRST NO YES OKAY LEFT".split()


def test_the_words_that_a_password_could_be_are_not_named():
    columns = ("t j k q x z", "h j k q x z", "i j k q x z", "n j k q x z", "g k j q x z")
    lines = ["password", *(f"column {n} {letters}" for n, letters in enumerate(columns, 1))]
    assert "thing or think" in board_after(*lines).question
    assert hidden(*lines).question == ""


def test_the_cipher_asks_about_the_puzzle_and_never_names_its_word():
    lines = (*LETTERS, "one seventeen eight", *PAGE_TWO[1:], *PAGE_THREE)
    board = board_after(*lines)
    assert board.question and not board.answer
    assert "bridle" not in board.question.lower()
    assert texts(hidden(*lines)) == texts(board)


def test_plain_questions_and_the_puzzle_stay():
    assert hidden("wires").question == "Colours?"
    for key in SCENES.keys() - {"morse", "whos_on_first", "button"}:
        assert texts(hidden(*SCENES[key])) == texts(board_after(*SCENES[key])), key


def test_a_new_modules_drawing_cannot_tell_its_answer():
    def careless(scene):
        lamp = Tile(" ".join(("lamp", *scene.answers)), mark="press", walls=("up",))
        return [Panel.of("lamp", [lamp]), *(Panel.of(each, [lamp]) for each in scene.answers)]

    panels = drawn_twice(careless, Scene((), Casing(), answers=["4"]))
    board = without_answer(replace(board_after(), panels=tuple(panels), answer=("4",)))
    assert board.panels == (Panel.of("lamp", [Tile("lamp")]),)


@pytest.mark.parametrize("key", MODULES)
def test_nothing_that_is_asked_for_because_of_an_answer_is_shown(key):
    """Within a stage, the slots that were empty at its first answer leave the card as it was."""
    random, answered = Random(key), 0
    for _ in range(4):
        player, game = Player.facing(MODULES[key], random_casing(random), random), Talk()
        cards = {}
        for _ in range(60):
            if (words := player.reply(game.state)) is None:
                break
            game(... if words == SILENCE else words)
            board, sheet = board_of(game.state), game.state.notes.sheet
            card = without_answer(board)
            assert not card.answer and not any(tile.mark or tile.walls for tile in tiles_of(card))
            if board.answer:
                answered += 1
                assert not card.question
                held = sheet.pages[-1].entries if sheet.pages else {}
                cells = {slot: entry.cells for slot, entry in held.items() if entry.values}
                first_cells, first = cards.setdefault(len(sheet.pages), (cells, card))
                if first_cells.items() <= cells.items():
                    assert card.panels == first.panels, words
    assert answered
