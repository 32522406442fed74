"""The ten colour ciphers, as a player reads them."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.ciphers import ciphers, simulate
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.open_words import form_rows
from grammar.events import Heard, Solved
from grammar.rehearsal import Player, random_casing
from grammar.words.values import spoken_run
from solver.mods.ciphers import blue, red
from tests.talk import CIPHER, DIALOGUE, LETTERS, Talk, cases, heard
from voice.storage.changes import change_between, rebuilt

COLOURS = ciphers(DIALOGUE)[1:]
BLUE = ("blue cipher", "HALVLS", "121313", "317163")
RED = ("red cipher", "golf papa papa zulu november foxtrot")
BLACK = ("black cipher", "WXKZSD sore stoic", "C-VIII-V-VII", "TOW", "NR-QP-LO-KA-UV")
YELLOW = ("AOSJSC", "five seven", "three two eight", "four three", "luminous", "18-15-17-17")
TIES = {"REBORN", "STRING", "SAYING", "PUSHED", "FANDOM"}


def with_keywords(module, *keywords):
    """The lines of a puzzle for PLANET, up to its keywords."""
    drawn = iter(("GARDEN",) * (module is blue) + keywords)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "random_word", lambda *_: next(drawn))
        shown = module.CIPHER.puzzle("PLANET", Random(1), module.CIPHER.keys[1])
    name = module.__name__.rpartition(".")[2]
    return (f"{name} cipher", *map(spoken_run, shown[: 3 if module is blue else 1]))


def truthful_reply(game, edgework):
    question = progress(game.state.notes).question
    lit = [f"*{label}" for label in edgework["lit"]]
    plates = " ".join(f"[{', '.join(plate) or 'Empty'}]" for plate in edgework["plates"])
    if question.slot.name == "serial":
        return edgework["serial"]
    if question.slot.name != "screens":
        counts = f"{edgework['batteries']}B {edgework['holders']}H"
        return (
            f"{counts} // {' '.join(lit + edgework['unlit'])} // {plates} // {edgework['serial']}"
        )
    held = game.state.notes.sheet.pages[0].entries[question.slot].draft
    return "yes" if held.holds((question.start, question.values)) else "no"


@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(each, id=each["answers"][0], marks=[pytest.mark.slow] * bool(number % 12))
        for number, each in enumerate(cases("cipher-puzzles"))
    ],
)
def test_each_puzzle_is_solved_and_only_a_tie_needs_edgework(puzzle):
    shown, (word,) = puzzle["shown"], puzzle["answers"]
    name = "ordinary " * ("yellow" in puzzle["module"]) + puzzle["module"].replace("_", " ")
    arrows = [f"left {left}, right {right}" for left, right in filter(None, [shown.get("buttons")])]
    game = Talk(name, *filter(None, shown["page1"] + shown["page2"]), *arrows, ...)
    assert bool(game.answers) == (word not in {*TIES, "NUDGER"})
    for _ in range(10):
        if not game.answers:
            game(truthful_reply(game, puzzle["edgework"]))
    answers = [(e.module, e.data["answer"]) for e in game.events if isinstance(e, Solved)]
    assert answers == [(puzzle["module"], word)]


def test_the_usual_exchange_asks_for_no_spare_screen():
    game = Talk(RED[0])
    assert game(RED[1]) == "Page two?"
    assert game("timed gives doubtful") == "Mantle. Mike alpha november, tango lima echo."
    assert game("explain").endswith("Tri-square gives mantle.")


def test_a_j_on_top_needs_the_spare_screen():
    game = Talk("red cipher")
    assert game("GKJEMN") == "Page one middle?"
    game("QOIKDI", "unkempt sake madness")
    assert game.answers == ["ADJOIN"]


@pytest.mark.parametrize("colour", ["green", "blue", "indigo", "violet", "gray", "black"])
@pytest.mark.parametrize("manner", ["normal", "terse"])
def test_a_top_screen_that_can_give_another_word_is_said_back(colour, manner):
    assert (
        Talk(f"{colour} cipher", manner=manner)("HALVLS") == "Hotel alpha lima victor lima sierra."
    )


@pytest.mark.parametrize(
    "word", "alpha seven middle sorry repeat undo strike wires page that maze serial help".split()
)
def test_our_own_words_are_keywords_in_a_keywords_place(word):
    assert Talk(*with_keywords(blue, word.upper()), word).answers == ["PLANET"]
    lines = with_keywords(red, word.upper(), "TIMED", "GIVES")
    assert Talk(*lines, word, "timed", "gives").answers == ["PLANET"]
    assert Talk(*lines, f"page two, top is {word}, middle is timed, gives").answers == ["PLANET"]


def test_a_command_that_gives_no_word_is_obeyed():
    assert Talk(*BLUE)("undo") == "Page one bottom undone. Page one bottom?"


def test_a_command_that_was_taken_for_a_keyword_is_obeyed_when_it_comes_again():
    game = Talk(*RED)
    assert game("undo") == "Keyword undo."
    assert game("undo").endswith("page one top?")


def test_a_harmless_one_is_obeyed_at_once():
    assert Talk(*RED)("repeat") == "Page two?"


@pytest.mark.parametrize(
    "lines",
    [
        ["night"],
        ["knight"],
        ["kilo november india golf hotel tango"],
        ["night, kilo november india golf hotel tango"],
        ["night", "kilo november india golf hotel tango"],
        ["kilo november india golf hotel tango, knight"],
        ["night with a kilo"],
        ["kilo november india golf", "hotel tango"],
        ["it's a knight like in chess"],
    ],
)
def test_a_keyword_is_said_or_spelled_or_both(lines):
    assert Talk(*with_keywords(blue, "KNIGHT"), *lines).answers == ["PLANET"]


def test_the_spelling_is_asked_for_only_when_no_word_works():
    game = Talk(*BLUE)
    assert game("obvious") == "Spell obvious?"
    game(spoken_run("OBLIVION"))
    assert game.answers == ["GUNMAN"]


def test_a_runner_up_keyword_needs_no_question():
    assert Talk(*BLUE, heard("obvious", ("oblivion", 3.0))).answers == ["GUNMAN"]


def test_one_wrong_letter_is_asked_about():
    game = Talk("blue cipher", "HALVLT", *BLUE[2:])
    assert game("oblivion") == "Page one top, letter six: sierra?"
    assert game("yes").startswith("Gunman.")


@pytest.mark.parametrize(
    ("line", "question", "again"),
    [
        ("HALVL 121313", "Page one top is short: hotel alpha lima victor lima.", "HALVLS"),
        ("HALVLS 121413", "Page one middle can't have four there.", "121313"),
    ],
)
def test_a_bad_screen_gets_a_narrow_question_and_the_others_are_kept(line, question, again):
    game = Talk("blue cipher")
    assert game(line).endswith(f"{question} Read it again?")
    assert game(again, "317163", "oblivion").startswith("Gunman.")


def test_a_screen_that_is_too_long_is_mended_by_the_answer():
    lines = ("red cipher", "golf papa papa papa zulu november foxtrot", "timed gives doubtful")
    assert Talk(*lines).answers == ["MANTLE"]


def test_a_word_outside_the_dictionary_waits_until_all_is_confirmed():
    game = Talk("violet cipher", "QQQQQQ", "angels", "sixteen")
    replies = [game(line) for line in ("wallet", *map(spoken_run, ("ANGELS", "WALLET")))]
    assert replies[:2] == ["Spell angels?", "Spell wallet?"]
    replies.append(game(...))
    while not game.answers:
        assert replies[-1].endswith("?")
        replies.append(game("yes"))
    assert {reply.partition(":")[0] for reply in replies} >= {"Page one top", "Page one bottom"}
    assert replies[-1].startswith("Not in my dictionary")


def test_edgework_that_rules_out_the_only_word_is_questioned():
    game = Talk("serial KT4NE3", *RED)
    assert game("timed gives doubtful").startswith("Serial kilo tango four")


def test_the_plugboard_may_go_on_after_a_pause():
    game = Talk(*BLACK[:2], "left mike right sierra", *BLACK[2:4], "NR-QP-LO")
    assert game.answers == []
    assert game("kilo alpha, uniform victor").startswith("Girdle.")


def test_the_arrows_are_asked_for():
    game = Talk(*BLACK[:-1])
    assert game(BLACK[-1]) == "The characters on the arrows?"
    assert game("mike sierra").startswith("Girdle.")


@pytest.mark.parametrize("name", ["yellow cipher", "the normal yellow cipher", "cipher"])
def test_the_ordinary_yellow_is_told_by_what_is_read(name):
    game = Talk(name, *YELLOW)
    assert [e.module for e in game.events if isinstance(e, Solved)] == ["yellow_cipher"]
    assert (game.answers, len(game.state.notes.sheets)) == (["MIRAGE"], 1)


def test_it_is_told_even_if_page_ones_numbers_come_last():
    game = Talk("yellow cipher", YELLOW[0], *YELLOW[3:], *YELLOW[1:3], ...)
    assert game.answers == ["MIRAGE"]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("i have a red module with three screens and a keyboard", "Red: page one top?"),
        ("white module with three black screens and a keyboard", "White: page one top?"),
        ("it's yellow and has a keyboard and three black screens", "3x3 Yellow Cipher: Letters?"),
        ("next is a cipher, the purple one", "Violet: page one top?"),
    ],
)
def test_a_described_one_goes_by_its_colour(line, reply):
    assert Talk()(line) == reply


@pytest.mark.parametrize("name", ["yellow cipher", "orange cipher"])
@pytest.mark.parametrize("line", ["no it's red", "oh sorry it's actually the red cipher"])
def test_a_wrong_colour_is_mended_and_the_screens_are_kept(name, line):
    game = Talk(name, RED[1], line, "timed gives doubtful")
    assert (game.answers, len(game.state.notes.sheets)) == (["MANTLE"], 1)


def test_another_cipher_is_no_correction():
    game = Talk(*BLUE, *RED, "timed gives doubtful", "back to the blue cipher", "oblivion")
    assert game.answers == ["MANTLE", "GUNMAN"]


@pytest.mark.parametrize("word", ["wreckless", "reckless"])
def test_a_word_that_cannot_fit_stands_for_one_that_sounds_like_it(word):
    assert Talk(*with_keywords(blue, "RECKLESS"), word).answers == ["PLANET"]


def test_a_slip_is_found_beside_a_keyword_of_our_own():
    name, top, *digits = with_keywords(blue, "BRINGS")
    game = Talk(name, f"{top.rpartition(' ')[0]} quebec", *digits)
    assert game("brings").startswith("Page one top, letter six")


def test_a_dropped_letter_is_not_made_up_from_the_next_screen():
    game = Talk("white cipher DKYTGW 1010", spoken_run("RPAADUE"))
    assert game(spoken_run("CALLMDEK")).startswith("Page two top is short")


def test_a_request_of_two_words_is_no_keyword():
    assert Talk(*RED)("read back").startswith("Page one: Golf papa")


def test_the_player_may_say_which_it_is():
    assert Talk(*LETTERS)("it's the normal one") == "Yellow Cipher: Page one middle?"


@pytest.mark.parametrize(
    "remark", ["terrible", "fourteen minutes left", "that's annoying", "3624", "it's white"]
)
def test_the_three_by_three_stays_itself(remark):
    game = Talk(*CIPHER[:2], remark, *CIPHER[2:])
    assert [e.module for e in game.events if isinstance(e, Solved)] == ["yellow"]


@pytest.mark.parametrize(
    "line",
    [
        "thanks for the follow",
        "my password is hunter",
        "pizza is here",
        "no sorry hospital i can't talk now",
        "call doctor smith later today",
    ],
)
def test_talk_is_no_keyword_and_is_kept_nowhere(line):
    game = Talk(*RED)
    before = game.state.notes
    game(line)
    used = [event.used for event in game.events if isinstance(event, Heard)]
    drafts = game.state.notes.sheets[0].pages[0].entries
    assert drafts == before.sheets[0].pages[0].entries
    assert {"follow", "hunter", "pizza", "hospital", "smith"}.isdisjoint(" ".join(used).split())


def test_a_long_word_after_a_row_of_small_numbers_is_no_keyword():
    game = Talk(*LETTERS, "one seven two", "tomorrow")
    assert game.state.notes.module.key == "yellow"


def test_a_few_stray_letters_do_not_replace_a_screen():
    game = Talk("ordinary yellow cipher", YELLOW[0], "mike foxtrot echo", *YELLOW[1:])
    assert game.answers == ["MIRAGE"]


def test_the_spare_screens_letters_are_no_keywords():
    game = Talk("red cipher", spoken_run("PYOFCO"), spoken_run("NYTSQN"), "scissors")
    assert game.answers == []
    game("chalk", "axle", spoken_run("CHALK"))
    assert game.answers == ["CAPPED"]


WORDS = """alpha india victor a oh one two six nine twelve twenty forty hundred double all zeros
    top middle bottom page next word left right no sorry not yes undo then and with ends letter
    third timed night café hash wrong scratch that 0441 GPPZNF spelled same""".split()


@pytest.mark.parametrize("key", [module.key for module in COLOURS])
@settings(max_examples=12, phases=[Phase.generate])
@given(
    lines=st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7), max_size=4),
    seed=st.integers(0, 99),
)
def test_after_any_muddle_a_truthful_player_gets_the_word(key, lines, seed):
    module, random = DIALOGUE.language.modules[key], Random(seed)
    player = Player.facing(module, random_casing(random), random)
    game = Talk(player.opener, *list(player.rows())[: seed % 4], *map(" ".join, lines))
    game(f"another {player.opener}", *player.rows(), ...)
    for _ in range(12):
        if reply := player.reply(game.state):
            game(... if reply == "..." else reply)
    assert game.answers[-1:] == player.answers
    assert "".join(form_rows(game.state.notes))


@pytest.mark.slow
@pytest.mark.parametrize("module", COLOURS, ids=lambda module: module.key)
def test_random_puzzles_with_and_without_a_slip(module):
    clean = simulate(DIALOGUE, module, 40, Random(1), spoil=False)
    assert (clean.right, clean.without_edgework >= 37) == (40, True)
    assert simulate(DIALOGUE, module, 40, Random(2), spoil=True).right == 40


def test_a_word_that_is_only_a_rival_is_not_stored():
    game = Talk(*RED, "timed, like hunter")
    (entry,) = game.state.notes.sheet.pages[0].entries.values()
    stored = rebuilt([change_between(State(), game.state)], DIALOGUE.language.modules)
    (kept,) = stored.notes.sheet.pages[0].entries.values()
    holding = [any("hunter" in "".join(map(str, d.cells)) for d in e.drafts) for e in (entry, kept)]
    assert (holding, kept.cells) == ([True, False], entry.cells)


def test_two_spellings_that_each_give_a_word_are_told_apart_by_the_player():
    lines = ("TOOXPK", "leads", "booked", "C 6 1 3", "OLA", "CD-HY-ZI-UB-FT", "left I, right Q")
    game = Talk("black cipher", *lines[:-1])
    assert game(lines[-1]) == "Spell leads?"
    game(spoken_run("LEADS"))
    assert game.answers == ["RATING"]


@pytest.mark.parametrize("line", ["ugh it buzzed and there's a red x", "it buzzed, that was wrong"])
def test_a_strike_after_the_answer_is_taken_as_it_is_after_the_three_by_threes(line):
    assert Talk(*BLUE, "oblivion")(line) == Talk(*CIPHER)(line) != ""
