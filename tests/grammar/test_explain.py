"""Every module can say how it is read, how its answer is carried out, and why it is the answer."""

from random import Random

import pytest

from grammar.api import Ask, Bomb
from grammar.api.casing import BATTERIES, SERIAL, Casing
from grammar.dialogue.notes.progress import progress
from grammar.rehearsal import SILENCE, Player, random_casing
from tests.talk import DIALOGUE, Talk

MODULES = DIALOGUE.language.modules
LONG_WORKINGS = ("karnaugh", "yellow")


@pytest.mark.parametrize("key", MODULES)
def test_a_beginner_is_told_how_in_a_few_words(key):
    for text in (MODULES[key].reading, MODULES[key].acting):
        assert 0 < len(text.split()) <= 25


@pytest.mark.parametrize("key", MODULES)
def test_every_answer_has_a_working(key):
    tells = set()
    for random in map(Random, range(6)):
        player, game = Player.facing(MODULES[key], random_casing(random), random), Talk()
        for _ in range(80):
            if (line := player.reply(game.state)) is None:
                break
            game(... if line == SILENCE else line)
            tells |= {tell.working for _, tell in progress(game.state.notes).tells}
    assert tells
    for words in (" ".join(working).split() for working in tells):
        assert words
        assert key in LONG_WORKINGS or len(words) <= 22


@pytest.mark.parametrize(
    ("lines", "working"),
    [
        (["wires red blue blue", ...], "Three wires: a red and two blues."),
        (["simon red"], "With no strikes, red means blue."),
        (["button red hold"], "A red hold is always tapped."),
        (
            ["memory display three three four one two"],
            "Stage one, display three: position three, labelled one.",
        ),
        (
            ["wires red red yellow blue", ..., "serial ends in three"],
            "Four wires: several reds and an odd serial.",
        ),
        # The serial is not known, and so neither is the rule.
        (
            ["wires red red white white", ...],
            "Four wires: no special rule fits, or else several reds and an odd serial.",
        ),
        (
            ["karnaugh map", "**01 0001 **** ****"],
            "Those are the shortest terms that cover every one and no zero.",
        ),
    ],
)
def test_the_working_gives_the_rule_that_applied(lines, working):
    assert progress(Talk(*lines).state.notes).latest[-1].working == (working,)


@pytest.mark.parametrize("limit", [1, 4, 9, 30])
def test_an_unknown_count_has_no_upper_bound(limit):
    steps = Bomb([], Casing(), "").decide(lambda edgework: edgework.batteries > limit)
    assert next(steps) == Ask(BATTERIES)


def test_a_rule_that_needs_the_whole_serial_asks_for_it():
    steps = Bomb([], Casing(), "").decide(lambda edgework: "A" in edgework.serial)
    assert next(steps) == Ask(SERIAL)
