"""What a line does decides whether it may write, and the model keeps up with its examples."""

from random import Random

import pytest

from fitting.examples import RENDERINGS, digest, example_files, examples_in, situations
from fitting.neighbours import neighbours
from grammar.dialogue.language import classifier, strangers
from grammar.dialogue.understand.choose import understand
from grammar.dialogue.understand.moves import Move
from grammar.dialogue.understand.reasons import reasons
from grammar.events import Hearing
from tests.talk import DIALOGUE, EDGEWORK, GRID, Talk, heard

REFIT = "Run `python -m fitting`."
MEMORY = "memory display three buttons three four one two"


def test_the_model_was_fitted_on_these_examples():
    assert classifier.TABLE.read_text("utf-8").partition("\n")[0] == f"# examples {digest()}", REFIT


@pytest.mark.slow
def test_the_neighbours_of_names_are_those_of_the_examples():
    assert strangers.NEIGHBOURS.read_text("utf-8") == neighbours(), REFIT


@pytest.mark.slow
def test_the_model_still_fits_the_lines_as_the_grammar_now_reads_them():
    states = situations(DIALOGUE)
    every = [each for path in example_files() if path != RENDERINGS for each in examples_in(path)]
    chances = []
    for situation, label, line in Random(1).sample(every, 600):
        if moves := understand(DIALOGUE.language, states[situation], Hearing.typed(line)).moves:
            chances.append(moves.chance(Move(label.partition("+")[0].partition(":")[0])))
    assert sum(chance > 0.5 for chance in chances) > 0.97 * len(chances) > 400, REFIT


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("one battery", "did i say two batteries"),
        ("one battery", "the last bomb had four batteries"),
        ("button blue abort", "okay holding the blue one"),
        ("button blue abort", "i bet the strip is going to be yellow"),
        ("no vowel, simon red", "which one is the blue one"),
        ("no vowel, simon red", "that was almost a strike"),
        (MEMORY, "label one got it"),
        (MEMORY, "one more strike and we're dead"),
        ("wire sequence red to charlie", "cutting red c"),
    ],
)
def test_a_question_an_echo_or_an_aside_writes_nothing(before, line):
    game = Talk(before)
    notes = game.state.notes
    game(line)
    assert game.state.notes == notes


def test_a_correction_needs_no_apology():
    game = Talk(
        "no ports", "wire sequence red to charlie", "that red one really goes to alpha instead"
    )
    assert game.answers == ["cut", "skip"]
    assert game.value("wires") == "red A"


def test_a_survey_opens_the_module_and_takes_no_value():
    game = Talk("next is complicated wires and some of them have stars")
    assert (game.state.notes.module.key, game.value("wires")) == ("complicated_wires", "")


def test_an_echo_that_is_wrong_gets_the_answer_again():
    game = Talk(*EDGEWORK)
    answer = game("four wires red blue red black")
    assert game("okay cutting the red one") == ""
    assert game("okay cutting the black one") == answer


def test_bare_words_of_an_answer_that_may_be_the_next_value_are_checked():
    game = Talk("no vowel", "simon red")
    assert game("blue") == "Flashes: blue?"
    assert game("red green") == "Press blue, green."


def test_a_sentence_for_us_that_holds_nothing_we_know_gets_a_question():
    assert (
        Talk("wires", "the first one is sort of turquoise", ...).transcript.count("Colours?") == 2
    )


def test_done_in_mid_module_is_asked_about_and_loses_nothing():
    game = Talk("wire sequence red to charlie")
    assert game("done") == "Is Wire Sequences solved?"
    game("wire sequence red to bravo")
    assert game.answers == ["cut", "cut"]
    assert Talk(MEMORY, "done", "yes").state.notes.sheet.closed


def test_a_named_stage_is_that_stage():
    second, third = (
        "display one buttons two three four one",
        "display four buttons one two three four",
    )
    game = Talk(MEMORY)
    assert game(f"stage three {third}") == "Stage two is missing. Display?"
    game(second)
    assert game.answers == Talk(MEMORY, second, third).answers


def test_a_stage_that_is_mended_keeps_those_after_it():
    later = ("display one buttons two three four one", "display four buttons one two three four")
    game = Talk(MEMORY, *later, "stage two display three")
    assert [bool(page.entries) for page in game.state.notes.sheet.pages] == [True] * 3


def test_the_reasons_name_the_move_and_the_prices():
    found = reasons(DIALOGUE.language, Talk("wires").state, Hearing.typed("well it's red purple"))
    assert found[0].startswith("move: tell")
    assert any(line.endswith("a value fits nowhere") for line in found)


def test_a_value_after_yes_is_no_reply_to_the_next_question():
    game = Talk("KT4NE3", "one indicator", heard("three batteries", confidence=0.6), *GRID)
    assert game("yes still three").endswith("Ports?")
    assert game.answers == []


def test_values_for_a_later_stage_do_not_block_the_one_that_is_due():
    game = Talk("who's on first display r e d display blank", "the label is ready")
    assert game.answers[1].endswith("READY")


def test_a_row_that_is_due_is_not_lost_at_the_end_of_other_talk():
    game = Talk("no vowel", "simon red", "red green")
    reply = game("chat did you see the match last night red green blue")
    if reply.endswith("?"):
        game("yes")
    assert game.answers[-1] == "blue green yellow"
