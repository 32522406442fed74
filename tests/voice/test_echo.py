import numpy as np
import pytest

from benchmarks.rig.voices import HELD_OUT, say
from grammar.events import Say
from models.sound import silence
from tests.room import Room
from tests.talk import EDGEWORK, GRID, SOLVED, Talk
from voice.audio.echo import EchoGuard

(ANSWER,) = Talk(*SOLVED).answers


@pytest.fixture
def room(engine, tmp_path):
    room = Room(engine, tmp_path / "games")
    room.type(*SOLVED)
    room.wait_for_quiet()
    yield room
    room.close()


def answers_over_a_readback(room, after):
    room.type("new bomb", *EDGEWORK, *GRID[:-1], "read back")
    before = len(room.game.answers)
    room.wait(after)
    assert room.speaker.busy
    row = say(GRID[-1])
    room.speak(np.concatenate([row * (0.07 / row.std()), silence(1.2)]))
    answers = room.game.answers[before:]
    room.wait_for_quiet()
    return answers


def seconds_to_read_back(room):
    room.type("read back")
    return room.wait_for_quiet()


def test_the_player_is_heard_over_an_echo_whose_delay_creeps(room):
    room.drift = 150e-6
    for after in (0.5, 0.9, 1.3, 1.7):
        assert answers_over_a_readback(room, after) == [ANSWER]


def test_a_stalled_microphone_does_not_make_it_wait_for_its_own_echo(room):
    undisturbed = seconds_to_read_back(room)
    room.speak(silence(0.25), stall=True)
    seconds_to_read_back(room)
    assert seconds_to_read_back(room) < undisturbed + 0.5
    assert answers_over_a_readback(room, 0.9) == [ANSWER]


@pytest.mark.parametrize(("delay", "gain"), [(0.24, 0.3), (0.35, 0.3), (0.28, 0.9)])
def test_a_changed_echo_is_never_obeyed_and_is_learned_again(room, delay, gain):
    bomb = room.game.bomb
    room.delay, room.gain = delay, gain
    seconds_to_read_back(room)
    seconds_to_read_back(room)
    assert room.game.bomb == bomb
    assert answers_over_a_readback(room, 0.9) == [ANSWER]


def leaks_in_a_readback(room):
    room.type("read back")
    leaked = False
    while room.speaker.busy:
        room.wait(0.06)
        leaked |= room.conversation.guard.leaks
    room.wait(1)
    return leaked


def test_the_guard_knows_when_the_echo_has_moved(room):
    assert not leaks_in_a_readback(room)
    room.delay += 0.07
    assert leaks_in_a_readback(room)
    assert not leaks_in_a_readback(room)


def test_a_row_said_over_a_leak_is_asked_about_live_and_in_replay(room, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(EchoGuard, "leaks", True)
    assert answers_over_a_readback(room, 0.6) == []
    question = "Row four: one zero one one?"
    assert question in [event.text for event in room.game.events if isinstance(event, Say)]
    room.type("yes")
    assert room.game.answers == [ANSWER, ANSWER]
    replayed = cli("replay", tmp_path / "games")
    assert replayed.returncode == 0
    assert question in replayed.stdout


@pytest.mark.parametrize(("left", "obeyed"), [(0.1, False), (0.5, True)])
def test_a_scrap_of_what_the_guard_removed_is_not_obeyed(room, monkeypatch, left, obeyed):
    monkeypatch.setattr(EchoGuard, "clean", lambda _, near, *__: near * left)
    # This guard would let the reply's echo through as well.
    room.gain = 0
    room.speak(np.concatenate([say("five batteries"), silence(1)]))
    assert room.game.value("batteries") == ("5" if obeyed else "3"), room.game.events[-3:]


@pytest.fixture
def headset(engine, tmp_path):
    room = Room(engine, tmp_path / "games")
    room.gain = 0
    room.type(*SOLVED)
    room.wait_for_quiet()
    assert room.conversation.guard.echo is False
    yield room
    room.close()


@pytest.mark.parametrize("voice", HELD_OUT)
def test_a_row_that_begins_as_the_readback_does_is_no_echo(headset, voice):
    row = say(GRID[4], voice)
    for after in (0.1, 0.2, 0.3):
        headset.type("new bomb", *EDGEWORK, *GRID[:4])
        before = len(headset.game.answers)
        headset.wait(after)
        headset.speak(np.concatenate([row * (0.07 / row.std()), silence(1.2)]))
        assert headset.game.answers[before:] == [ANSWER]


@pytest.mark.parametrize("gain", [0.03, 0.3, 0.9])
def test_the_echo_is_found_when_the_headset_is_unplugged(headset, gain):
    bomb, headset.gain = headset.game.bomb, gain
    seconds_to_read_back(headset)
    assert headset.conversation.guard.echo
    assert headset.game.bomb == bomb
