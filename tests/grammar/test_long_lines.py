"""No line may cost much more than another. Work is counted in calls, and never timed."""

import sys
from random import Random

import pytest

from grammar.dialogue.turns import MOST_CHARACTERS
from grammar.expert import expert
from grammar.rehearsal import Player, edgework_lines, random_casing
from tests.talk import CIPHER, DIALOGUE, EDGEWORK, GRID, LETTERS, Talk

MOST_CALLS = 6_000_000
TOO_MUCH = "shorter lines"
MISREAD_CIPHER = (*CIPHER[:-1], "nine two sixteen")


def repeated(words, start=""):
    return f"{start} {f'{words} ' * MOST_CHARACTERS}"[:MOST_CHARACTERS].rsplit(" ", 1)[0].strip()


def within_the_bound(game, line):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call"
        if calls > MOST_CALLS:
            pytest.fail(f"over {MOST_CALLS} calls")

    sys.setprofile(count)
    try:
        return game(line)
    finally:
        sys.setprofile(None)


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (LETTERS, "twenty one"),
        slow(("password",), "a"),
        slow(("maze",), "one"),
        slow(("keypad",), "star"),
        slow(("morse",), "dot no dash"),
        slow(("wire sequence", "red to alpha"), "a"),
        slow(MISREAD_CIPHER, " ".join(f"no {number} done" for number in range(26))),
        slow((), "another maze 1 2"),
        slow((), "maze 1 2 simon red morse dot keypad star cipher 7 password a memory 4"),
        slow((), "[dvi]"),
        slow(("black cipher",), "india victor no sore"),
        slow(("black cipher",), "india"),
        slow(("ordinary yellow cipher",), "one"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_the_work_on_a_line_is_bounded_and_the_line_gets_a_reply(before, words):
    assert within_the_bound(Talk(*before), repeated(words))


@pytest.mark.slow
def test_a_phrase_cannot_be_parsed_in_ways_without_end():
    assert TOO_MUCH in within_the_bound(Talk("keypad"), repeated("press" + " last" * 39))


def test_values_cannot_be_doubled_without_end():
    line = "red blue red blue" + " twice" * 18
    assert TOO_MUCH in within_the_bound(Talk("simon"), line)


def test_a_search_that_is_cut_short_changes_nothing():
    game = Talk(*EDGEWORK, *GRID[:3])
    notes = game.state.notes
    assert TOO_MUCH in game(repeated("twenty one", "five batteries, wires red red blue, cipher"))
    assert game.state.notes == notes
    assert not game.answers
    game(*GRID[3:])
    assert game.answers == Talk(*EDGEWORK, *GRID).answers


def test_a_line_is_cut_short_again_though_the_caches_now_hold_it():
    game, line = Talk(*LETTERS, dialogue=expert()), repeated("twenty one")
    assert TOO_MUCH in game(line)
    assert TOO_MUCH in game(line)


def test_a_whole_cipher_in_one_line_is_answered_though_read_digit_by_digit():
    game = Talk(
        "last digit seven, yellow cipher white on page three, mike bravo mike bravo whiskey uniform"
        ", page two, one three one six one nine, zero zero zero seven two four, one four one zero "
        "zero five, page three, two three zero four one six, two four zero zero one five, one nine "
        "one three zero nine",
        ...,
    )
    assert game.answers == ["SILVER"]


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 4))])
def test_a_whole_bomb_in_one_line_is_answered(seed):
    random, keys = Random(seed), "wires keypad password maze morse karnaugh yellow".split()
    truth, modules = random_casing(random), DIALOGUE.language.modules
    players = [Player.facing(modules[key], truth, random) for key in (*keys, *keys[:4])]
    pieces = [piece for player in players for piece in (player.opener, *player.rows())]
    game = Talk(", ".join((*edgework_lines(truth), *pieces)), ...)
    assert game.answers == [answer for player in players for answer in player.answers]
