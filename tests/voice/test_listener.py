"""The second look at an unfinished turn. Hearings are scripted, to place them at its thresholds."""

import numpy as np
import pytest

from benchmarks.rig.voices import say
from grammar.events import Heard, Hearing, Reading
from models.sound import silence
from tests.talk import GRID, Talk
from voice.hearing.engines.engine import Impression
from voice.hearing.listener import FRAME_SECONDS, Listener

pytestmark = pytest.mark.slow

PART, WHOLE = "one star zero", GRID[1]


class Scripted:
    def __init__(self, hearings):
        self.left = [Hearing((Reading(text, 0),), confidence) for text, confidence in hearings]

    def prepare(self, listening):
        pass

    def listen(self, listening):
        hearing = self.left.pop(0)
        return lambda audio: Impression.final(hearing)


def heard(*hearings):
    game = Talk(GRID[0])
    game.events.clear()
    Listener(Scripted(hearings), game).feed(np.concatenate([silence(0.3), say("star"), silence(1)]))
    return [event.text for event in game.events if isinstance(event, Heard)]


@pytest.mark.parametrize(
    ("first", "second", "taken"),
    [
        pytest.param((PART, 0.9), (WHOLE, 0.9), [WHOLE], id="it finds the row's soft end"),
        pytest.param((PART, 0.9), ("one zero zero", 0.99), [PART], id="it must finish the turn"),
        pytest.param((PART, 0.01), (WHOLE, 0.9), [], id="other talk gets no even chance"),
        pytest.param((PART, 0.01), (WHOLE, 0.99), [WHOLE], id="unless it is certain"),
    ],
)
def test_an_unfinished_turn_is_heard_again(first, second, taken):
    assert heard(first, second) == taken


def test_a_finished_turn_is_heard_once():
    assert heard((WHOLE, 0.9), (GRID[2], 1.0)) == [WHOLE]


@pytest.mark.parametrize(("added", "turns"), [("", 2), (" one", 1)])
def test_a_sound_that_adds_no_word_does_not_restart_the_pause(added, turns):
    class Growing(Scripted):
        def listen(self, listening):
            texts = iter(["star", f"star{added}"])
            return lambda audio: Impression.final(Hearing((Reading(next(texts, "star")),), 0.9))

    voice = iter([1] * 10 + [0] * 14 + [1] * 2 + [0] * 14 + [1] * 10 + [0] * 30)
    listener, hearings = Listener(Growing([]), Talk(GRID[0]), lambda frame: next(voice)), []
    listener.deliver = hearings.append
    listener.feed(silence(80 * FRAME_SECONDS))
    assert len(hearings) == turns


@pytest.mark.parametrize(
    ("sentence", "yields"), [("okay this bomb has two ports", True), ("thanks for the raid", False)]
)
def test_the_floor_is_yielded_to_what_only_the_large_ear_makes_out(sentence, yields):
    class Garbling(Scripted):
        def listen(self, listening):
            first, considered = (
                Hearing((Reading("a ten star"),), 0.01),
                Hearing((Reading(sentence),), 0.99),
            )
            return lambda audio: Impression(first, lambda: considered)

    voice = iter([1] * 10 + [0] * 3)
    listener = Listener(Garbling([]), Talk(), lambda frame: next(voice))
    listener.feed(silence(13 * FRAME_SECONDS))
    assert (listener.in_utterance, listener.may_be_for_us) == (True, yields)


@pytest.mark.parametrize(("noise", "is_marked"), [(0.01, False), (0.5, True)])
def test_a_turn_that_stops_short_in_noise_may_lack_words(noise, is_marked):
    audio = np.concatenate([silence(0.3), say("one star zero"), silence(1)])
    audio += np.random.default_rng(1).normal(0, noise * say("one star zero").std(), len(audio))
    listener, hearings = Listener(Scripted([(PART, 0.9)] * 2), Talk(GRID[0])), []
    listener.deliver = hearings.append
    listener.feed(audio)
    assert [each.may_lack_words for each in hearings] == [is_marked]
