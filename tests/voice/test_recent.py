"""How one utterance bears on the next."""

import pytest

from tests.talk import EDGEWORK, GRID, Talk, heard
from voice.hearing.recent import Recent

CHAT = heard("ten in one star", confidence=0.01)


def asked_for_ports(*hearings, power=1.0):
    game, recent = Talk(*EDGEWORK[:3], *GRID), Recent()
    recent.note(heard(GRID[-1]), 1.0, False)
    for hearing in hearings:
        weighed = recent.weighed(hearing, power)
        recent.note(weighed, power, hearing is CHAT)
        game(weighed)
    return game


def test_amid_other_talk_a_short_word_needs_more_confidence():
    assert asked_for_ports(heard("two", confidence=0.85)).answers != []
    assert asked_for_ports(CHAT, heard("two", confidence=0.85)).value("ports") == ""
    assert asked_for_ports(CHAT, heard("two", confidence=0.98)).answers != []


def test_amid_other_talk_a_sentence_that_is_heard_word_for_word_loses_nothing():
    (recent := Recent()).note(CHAT, 1.0, is_other_talk=True)
    sentence, word = (heard(text, confidence=0.9) for text in ("i see two ports", "two"))
    assert recent.weighed(sentence, 1.0, is_word_for_word=True) == sentence
    assert recent.weighed(sentence, 1.0).confidence < 0.6
    assert recent.weighed(word, 1.0, is_word_for_word=True).confidence < 0.6


def test_a_lone_word_far_fainter_than_the_player_needs_more_confidence():
    doubtful = heard("two", confidence=0.9)
    assert asked_for_ports(doubtful, power=0.3).answers != []
    assert asked_for_ports(doubtful, power=0.01).value("ports") == ""
    assert asked_for_ports(heard("two", confidence=0.999), power=0.01).answers != []
    assert asked_for_ports(heard("two ports", confidence=0.9), power=0.01).answers != []


@pytest.mark.parametrize(
    ("missed", "confidence", "is_asked"),
    [("four", 0.9, True), ("two", 0.9, False), ("four", 0.98, False)],
)
def test_a_repeat_is_confirmed_if_it_differs_from_what_was_missed(missed, confidence, is_asked):
    game = asked_for_ports(heard(missed, confidence=0.3), heard("two", confidence=confidence))
    assert (game("repeat") == "Two ports?") == is_asked
    assert bool(game.answers) != is_asked


def test_even_a_word_that_was_barely_heard_must_agree_with_its_repeat():
    game = asked_for_ports(heard("four", confidence=0.02), heard("two", confidence=0.9))
    assert (game("repeat"), game.answers) == ("Two ports?", [])
