"""Each fault is caused for real, halfway through a module that is then finished."""

import signal
import socket
from pathlib import Path

import numpy as np
import psutil
import pytest

from benchmarks.rig.virtual_card import Play, is_alive, wait_for
from benchmarks.rig.voices import with_pauses
from tests.talk import EDGEWORK, GRID, ROWS, TRITS


def begin(card, *flags):
    play = Play(card, *flags)
    play.type(*EDGEWORK, *GRID[:-1])
    return play


def finish(card, play):
    card.speak_in_turn(with_pauses(ROWS[-1:]))
    speaker = card.tap("spk")
    # A row that is spoken over the news of the fault is confirmed first.
    question = f"Row four: {ROWS[-1]}?"
    if wait_for(lambda: play.texts("answer") or question in play.texts("say")) and not play.texts(
        "answer"
    ):
        play.type("yes")
    assert wait_for(lambda: play.texts("answer") == [TRITS]), (play.events[-4:], play.notices)
    assert wait_for(lambda: len(speaker) > 150), play.notices


def test_a_microphone_unplugged_and_back(card):
    play = begin(card)
    card.unplug_microphone()
    assert play.noticed("microphone is gone")
    card.plug_microphone()
    assert play.noticed("microphone is back")
    finish(card, play)


def test_a_microphone_plugged_in_after_the_start(card):
    card.unplug_microphone()
    play = begin(card)
    assert play.noticed("type what you would say")
    card.plug_microphone()
    assert play.noticed("microphone is ready")
    finish(card, play)


def test_an_audio_server_that_starts_late_and_lacks_the_saved_microphone(card):
    card.save(input="Old headset")
    card.server.kill()
    play = begin(card)
    card.start()
    assert play.noticed("microphone is ready")
    assert play.noticed("speaker is ready")
    finish(card, play)


def test_looking_for_a_microphone_does_not_chop_the_reply(card):
    card.unplug_microphone()
    play, speaker = begin(card), card.tap("spk")
    play.type(ROWS[-1], "explain")
    assert wait_for(lambda: len(speaker) > 50)
    streams = card.playing()
    assert wait_for(lambda: len(speaker) > 350)
    assert card.playing() == streams != []


def test_a_stereo_microphone_in_opposite_phase(card):
    card.make_stereo()
    play = begin(card)
    row = with_pauses(ROWS[-1:])
    card.speak_in_turn(np.stack([row, -row], axis=1))
    assert wait_for(lambda: play.texts("answer") == [TRITS]), (play.events[-4:], play.notices)


def test_a_dead_audio_server(card):
    play = begin(card)
    card.server.kill()
    assert play.noticed("microphone is gone")
    play.type("status")
    card.start()
    assert play.noticed("microphone is back")
    assert play.noticed("speaker is back")
    finish(card, play)


def test_a_stalled_stream(card):
    play = begin(card)
    card.server.send_signal(signal.SIGSTOP)
    assert play.noticed("microphone is gone")
    play.type("status")
    card.server.send_signal(signal.SIGCONT)
    assert play.noticed("microphone is back")
    finish(card, play)


def test_ctrl_c_while_the_stream_is_stalled(card):
    play = begin(card)
    card.server.send_signal(signal.SIGSTOP)
    assert play.noticed("microphone is gone")
    assert play.interrupt() == 0


@pytest.mark.parametrize("fault", ["suspend", "kill"])
def test_a_speech_worker_that_hangs_or_dies(card, fault):
    card.save(voice="system", engine="whisper")
    play, speaker = Play(card), card.tap("spk")
    play.type("help")
    assert wait_for(lambda: len(speaker) > 100)
    children = psutil.Process(play.process.pid).children()
    (worker,) = (child for child in children if "--multiprocessing-fork" in child.cmdline())
    getattr(worker, fault)()
    play.type(*EDGEWORK, *GRID[:-1])
    finish(card, play)
    assert play.noticed("was restarted")
    assert not worker.is_running()


def test_a_full_disk(card, tmp_path):
    play = begin(card, "--record", str(tmp_path))
    journal = Path(card.env["KTANE_VOICE_HOME"]) / "journal.jsonl"
    assert wait_for((tmp_path / "game-001.wav").exists)
    for path in (*tmp_path.glob("game-001.*"), journal):
        link = path.with_name("full")
        link.symlink_to("/dev/full")
        link.replace(path)
    finish(card, play)
    assert play.noticed("(No space left on device), so the recording ends here")
    assert play.noticed("journal.jsonl (No space left on device)")


def test_a_kill_leads_to_an_offer(card):
    card.save(voice="system")
    play = begin(card)
    assert wait_for(psutil.Process(play.process.pid).children)
    children = psutil.Process(play.process.pid).children()
    play.process.kill()
    assert wait_for(lambda: not any(map(is_alive, children)))
    play = Play(card)
    assert play.texts("say") == ["Resume the last bomb?"]
    card.speak_in_turn(with_pauses(["yes"]))
    assert wait_for(lambda: play.texts("say")[-1] == "Resumed. Row four?"), play.events
    finish(card, play)


def test_no_microphone_and_no_speaker(card):
    card.server.kill()
    play = begin(card)
    assert play.noticed("type what you would say")
    assert play.noticed("replies are only printed")
    play.type(ROWS[-1])
    play.process.stdin.close()
    assert play.process.wait(30) == 0
    assert wait_for(lambda: play.texts("answer") == [TRITS])


def test_an_overlay_port_in_use(card):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        play = begin(card, "--overlay-port", str(taken.getsockname()[1]))
        assert play.noticed("is in use")
        finish(card, play)
