"""Asking, answering, repeating and resuming."""

from random import Random

import pytest

from benchmarks.states import rehearsal
from grammar.dialogue.resuming import after_restart, remembered
from grammar.events import Hearing, Say, Tone
from tests.talk import CIPHER, DIALOGUE, EDGEWORK, GRID, LETTERS, ROWS, SOLVED, TRITS, Talk

PRESSES = (
    "Press three three one one, three two three three, one one three one, one one one one. Then S."
)
READBACK = "One star zero one. Zero star one one. One zero one zero. One zero one one."


def test_the_usual_exchange():
    game = Talk()
    assert game("Not Karnaugh. " + ". ".join(ROWS)) == f"{READBACK} Serial?"
    edgework = "Kilo tango four november echo three. Three in two, one indicator, two ports."
    assert game(edgework) == f"K T 4 N E 3. Three batteries. One indicator. Two ports. {PRESSES}"


def test_it_asks_only_for_what_it_lacks():
    game = Talk("one indicator", *GRID)
    assert [game("KT4NE3"), game("three")] == ["K T 4 N E 3. Batteries?", "Three batteries. Ports?"]


def test_a_row_is_said_back_as_it_comes_and_half_a_row_gets_nothing():
    game = Talk("not karnaugh")
    assert game("one star") == game(...) == ""
    assert game("zero one") == "One star zero one."
    game("one two three four")
    assert game.value("grid") == "1 * 0 1"


def test_in_the_terse_manner_a_row_gets_only_a_tick():
    game = Talk("not karnaugh", manner="terse")
    assert game(ROWS[0]) == ""
    assert game.events[-1] == Tone("tick")


@pytest.mark.parametrize("row", ["zero star one", "zero star one one one"])
def test_a_row_of_the_wrong_length_is_asked_for_again_and_the_rest_kept(row):
    game = Talk(*EDGEWORK, "not karnaugh", ROWS[0], row, *ROWS[2:], ...)
    assert game("repeat") == "Row two?"
    game(ROWS[1])
    assert game.answers == [TRITS]


def test_reading_on_again_from_a_row():
    lines = ("not karnaugh", ROWS[0], "zero star one", *ROWS[2:], ..., "from row two", *ROWS[1:])
    assert Talk(*EDGEWORK, *lines).answers == [TRITS]


def test_a_short_serial_is_reported():
    game = Talk(*GRID, "kilo tango four november echo")
    assert game(...) == "Serial so far: K T 4 N E. And?"
    assert game("three").endswith("Batteries?")


def test_an_unusual_serial_is_confirmed_not_refused():
    game = Talk(*EDGEWORK[1:], *GRID)
    assert game("KTONE3") == "Serial kilo tango oscar november echo three?"
    game("yes")
    assert len(game.answers) == 1


def test_batteries_that_do_not_fit_their_holders_are_confirmed():
    game = Talk()
    assert game("five in two") == "Five batteries?"
    assert game("no") == "Batteries?"
    game("three")
    assert game.value("batteries") == "3"


def test_an_open_list_holds_the_answer_back():
    game = Talk(*EDGEWORK[:3], *GRID)
    assert game("plate dvi") == "One port. More?"
    game("plate parallel")
    assert game.answers == []
    game("done")
    assert game.answers == [TRITS]


def test_a_list_that_names_some_of_a_total_leaves_the_total():
    game = Talk(*SOLVED)
    assert game("plate dvi done") == "Two ports."
    assert game("plate parallel serial rj done") == "Wait. Four ports?"
    assert game.answers == [TRITS]


def test_a_row_corrected_after_the_answer():
    game = Talk(*EDGEWORK, "not karnaugh", ROWS[0], "1111", *ROWS[2:])
    assert game("row two is zero star one one") == f"Row two: zero star one one. {PRESSES}"
    assert game.answers[1:] == [TRITS]


def test_an_answer_is_sent_only_when_it_is_new():
    game = Talk(*SOLVED, "repeat", "two ports", "cancel", "undo", "new bomb", "undo")
    assert game("five batteries") == "Now five batteries. Same answer."
    assert game.answers == [TRITS]
    game("four ports", "seven ports", "undo", "undo")
    assert game.answers[-1] == TRITS
    assert len(game.answers) == 3


def test_a_second_module_says_that_it_reuses_the_edgework():
    game = Talk(*SOLVED)
    assert game(*GRID) == f"One zero one one. Same edgework. {PRESSES}"
    assert game.answers == [TRITS, TRITS]


def test_muttering_the_presses_starts_nothing():
    game = Talk(*SOLVED)
    before = game.bomb
    assert {game(words) for words in ("three three one one", "three", "two", "1131", "s")} == {""}
    assert game.bomb == before
    assert Tone("puzzled") not in game.events


def test_step_by_step():
    game = Talk(*SOLVED)
    replies = [game(line) for line in ("step by step", "next", "back", "group four", "next")]
    assert replies == [
        "Three three one one,",
        "Three two three three,",
        "Three three one one,",
        "One one one one. Then S.",
        "That was all four groups.",
    ]


def test_slower_and_faster_say_it_again():
    game = Talk(*SOLVED)
    assert game("slower") == PRESSES
    assert game.events[-1].pace == -1
    game("faster", "faster")
    assert game.events[-1].pace == 1


def test_a_strike_goes_over_the_inputs_and_offers_the_other_ending():
    game = Talk(*SOLVED)
    reply = game("strike")
    assert len(reply.split()) <= 18
    assert reply.endswith("other ending?")
    assert all(part in game("read back") for part in (READBACK, "Two ports."))
    game("yes", "new bomb", *SOLVED)
    assert game.answers == [TRITS, "11001*1100101111", "11001*1100101111"]


def test_the_grid_tells_plain_karnaugh_map_whatever_name_was_said():
    game = Talk("not karnaugh")
    assert "Plain Karnaugh:" in game("**1* 0**1 *0** 1**0")
    assert game.answers == ["1144+133"]


@pytest.mark.parametrize("opening", [(), GRID[:2], GRID, SOLVED, LETTERS, CIPHER])
def test_stopped_it_obeys_nothing_else(opening):
    game = Talk(*opening)
    before = game.bomb
    assert "start listening" in game("stop listening")
    assert game("new bomb") == game("zero zero") == game(...) == ""
    assert game("start listening").startswith("Listening.")
    assert game.bomb == before


@pytest.mark.parametrize("opening", [(), GRID[:2], GRID, SOLVED, LETTERS, CIPHER])
@pytest.mark.parametrize(
    "request_",
    ["help", "status", "read back", "explain", "spell it", "repeat", "next", "group two"],
)
def test_requests_are_answered_in_every_state_and_change_nothing(opening, request_):
    game = Talk(*opening)
    before = game.bomb
    assert game(request_)
    assert game.bomb == before


def test_a_resumed_module_says_where_it_was():
    game = Talk(*GRID[:2], "zero star", *LETTERS)
    assert "Not Karnaugh Map is unfinished" in game("status")
    assert game("not karnaugh") == "Row two so far: zero star. And?"
    assert game("yellow cipher") == "Page two?"


def test_a_restart_offers_the_bomb_and_never_assumes_it():
    for reply, answers in (("yes", [TRITS]), ("no", [])):
        game = Talk(*SOLVED[:-1])
        game.state, events = after_restart(remembered(game.state), {})
        assert events[0].text == "Resume the last bomb?"
        game(reply, ROWS[3])
        assert game.answers == answers


def test_items_after_a_closed_list_are_never_lost_silently():
    assert Talk("lit freak", "not karnaugh", "unlit clear").value("indicators") == "2"
    assert Talk("plate serial done")("plate parallel done") == "Now two ports."
    game = Talk(*EDGEWORK[:3], *GRID, "[Parallel]", "[Serial]", "done")
    assert game.answers == Talk(*EDGEWORK[:3], *GRID, "[Parallel] [Serial]").answers == [TRITS]


def test_a_correction_after_a_strike_leaves_the_ending_alone():
    assert Talk(*SOLVED, "strike", "yes three ports").state.notes.rules == {}


def test_undo_names_what_went():
    assert Talk(*GRID[:3])("undo") == "Row two undone. Row two?"


@pytest.mark.parametrize("module", DIALOGUE.language.modules.values(), ids=lambda m: m.key)
@pytest.mark.parametrize("words", ["help", "strike"])
def test_help_and_the_reply_to_a_strike_are_short(module, words):
    for state, _ in rehearsal(DIALOGUE, module, Random(1)):
        _, events = DIALOGUE.hear(state, Hearing.typed(words))
        reply = " ".join(event.text for event in events if isinstance(event, Say))
        assert 0 < len(reply.split()) <= 18, reply


def test_at_most_eight_words_stand_before_the_first_press():
    for game in (Talk(*SOLVED[:-1]), Talk(*SOLVED, *GRID[:-1])):
        assert game(ROWS[-1]).split().index("Press") < 8
