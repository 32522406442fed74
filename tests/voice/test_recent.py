"""How one utterance bears on the next."""

import pytest

from tests.talk import EDGEWORK, GRID, Talk, heard
from voice.recent import Recent

CHAT = heard("ten in one star", confidence=0.01)


def asked_for_ports(*hearings):
    game, recent = Talk(*EDGEWORK[:3], *GRID), Recent()
    for hearing in hearings:
        weighed = recent.weighed(hearing)
        recent.note(weighed)
        game(weighed)
    return game


def test_amid_other_talk_a_short_word_needs_more_confidence():
    assert asked_for_ports(heard("two", confidence=0.85)).answers != []
    assert asked_for_ports(CHAT, heard("two", confidence=0.85)).value("ports") == ""
    assert asked_for_ports(CHAT, heard("two", confidence=0.98)).answers != []


@pytest.mark.parametrize(
    ("missed", "confidence", "is_asked"),
    [("four", 0.9, True), ("two", 0.9, False), ("four", 0.98, False)],
)
def test_a_repeat_is_confirmed_if_it_differs_from_what_was_missed(missed, confidence, is_asked):
    game = asked_for_ports(heard(missed, confidence=0.3), heard("two", confidence=confidence))
    assert (game("repeat") == "Two ports?") == is_asked
    assert bool(game.answers) != is_asked
