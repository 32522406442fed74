"""The second look at an unfinished turn. Hearings are scripted, to place them at its thresholds."""

import numpy as np
import pytest

from benchmarks.rig.voices import say
from grammar.events import Heard, Hearing, Reading
from models.sound import silence
from tests.talk import GRID, Talk
from voice.hearing.engines.engine import Impression
from voice.hearing.listener import Listener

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
