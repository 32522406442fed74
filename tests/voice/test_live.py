"""The real `play`, from microphone to speaker."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.rig.browser import chromium_page
from benchmarks.rig.virtual_card import Play, is_alive, wait_for
from benchmarks.rig.voices import say, with_pauses
from models.sound import silence
from tests.talk import CIPHER, EDGEWORK, GRID, ROWS, TRITS
from voice.commands.check import PHRASES


def test_both_modules_are_spoken_answered_recorded_and_replayed(card, cli, tmp_path):
    play, speaker = Play(card, "--record", str(tmp_path / "game")), card.tap("spk")
    # Or else it would hang on the machine's load which ears hear the first lines.
    play.with_both_ears().type(EDGEWORK[-1])
    for lines, answer in (((*EDGEWORK[:-1], *GRID), TRITS), (CIPHER, "BRIDLE")):
        card.speak(with_pauses(lines))
        assert wait_for(lambda: answer in play.texts("answer")), play.events  # noqa: B023
        speaker.clear()
        assert wait_for(lambda: len(speaker) > 50)
    play.process.kill()

    replayed = cli("replay", tmp_path / "game", "--json")
    events = map(json.loads, replayed.stdout.splitlines())
    assert [event["answer"] for event in events if event["event"] == "answer"] == [TRITS, "BRIDLE"]
    assert (replayed.returncode, len(replayed.stderr.splitlines())) == (0, 1)
    assert "the game was killed" in replayed.stderr
    assert cli("replay", tmp_path / "game" / "game-001.txt").returncode == 0


BOMB = (
    ("the serial number is kilo tango four november echo three", None),
    ("there are three batteries", None),
    ("okay first we have wires, red, white, black and then a yellow one", "2"),
    ("next is the big button, it's white and it says detonate", "tap"),
    ("thanks for the follow my friend", None),
    ("now simon says, it's flashing red", "blue"),
    ("there is a needy one, it says vent gas", "yes"),
    ("there's a maze, the green circle is at column one row two", None),
    ("the white light is at column one row one", None),
    ("and the triangle is at column three row one", "right right"),
    ("let's do the password", None),
    ("the first column is whiskey kilo zulu quebec juliet xray", None),
    ("the second is alpha kilo zulu quebec juliet xray", "WATER"),
    ("the last one is the not karnaugh map", None),
    ("the top row is one star zero one", None),
    ("then zero star one one", None),
    ("the third row is one zero one zero", None),
    ("and the last row is one zero one one", None),
    ("i see one indicator and two ports", TRITS),
)


@pytest.mark.parametrize("ears", ["whisper", "auto"])
def test_a_whole_bomb_is_defused_in_a_players_own_words(card, ears):
    play, due = Play(card, "--engine", ears), []
    if ears == "auto":
        play.with_both_ears()
    for line, answer in BOMB:
        card.speak(with_pauses([line], seconds=0.8))
        due += [answer] * bool(answer)
        assert wait_for(lambda: len(play.texts("answer")) >= len(due)), str(play.events[-4:])  # noqa: B023
    assert play.texts("answer") == due
    assert not any("large ear" in notice for notice in play.notices)


@pytest.mark.parametrize("voice", ["ljspeech", "system"])
def test_ctrl_c_leaves_no_process_no_audio_and_no_bomb(card, voice):
    card.save(voice=voice)
    play, speaker = Play(card).with_both_ears(), card.tap("spk")
    play.type(*EDGEWORK, "help")
    assert wait_for(lambda: speaker)
    children = psutil.Process(play.process.pid).children(recursive=True)
    assert children
    assert play.interrupt() == 0
    assert wait_for(lambda: not any(map(is_alive, children)), 5)
    assert not any("Traceback" in notice for notice in play.notices)
    assert {path.name for path in (card.folder / "home").iterdir()} <= {
        "journal.lock",
        "settings.json",
    }


@pytest.mark.parametrize("echo", [False, True])
def test_it_never_obeys_itself_and_yields_to_the_player(card, echo):
    if echo:
        card.add_echo(milliseconds=120, decibels=-10)
    play, speaker = Play(card).with_both_ears(), card.tap("spk")
    play.type(*EDGEWORK, *GRID, "read back")
    assert wait_for(lambda: speaker and time.monotonic() - speaker[-1] > 2)
    assert len(play.texts("heard")) == 10
    play.type("explain")
    time.sleep(1)
    card.speak(say("yellow cipher"))
    # A scrap of the echo may be heard as a filler before the name.
    assert wait_for(lambda: play.texts("say")[-1] == "Letters?", 10), play.events[-4:]
    assert play.texts("heard")[-1].endswith("yellow cipher")
    # Its short reply may be over already.
    speaker[:] = [time.monotonic()]
    assert wait_for(lambda: time.monotonic() - speaker[-1] > 2)
    # The working alone would be audible for over 1,000 of these 10 ms blocks.
    assert len(speaker) < 200


def test_talk_that_is_not_for_us_only_pauses_the_reply(card):
    play, speaker = Play(card).with_both_ears(), card.tap("spk")
    play.type(*EDGEWORK, *GRID)
    card.speak(say("thanks for the follow my friend"))
    assert wait_for(lambda: play.texts("ignored"))
    speaker.clear()
    assert wait_for(lambda: len(speaker) > 300)


def test_the_overlay_follows_both_modules_across_a_reload_and_a_restart(card):
    play = Play(card, "--overlay-port", "0")
    assert play.noticed("overlay is at")
    (url,) = (notice.split()[-1] for notice in play.notices if "overlay is at" in notice)
    with chromium_page(width=1280, height=720) as page:
        page.goto(url)
        play.type(*EDGEWORK, *GRID[:-1])
        card.speak_in_turn(with_pauses(ROWS[-1:]))
        expect(page.locator("#answer")).to_contain_text("3311323311311111", timeout=60_000)
        page.reload()
        expect(page.locator("#answer .lit")).to_contain_text("3233", timeout=60_000)
        play.interrupt()
        expect(page.locator("#status")).to_have_text("Offline", timeout=60_000)

        play = Play(card, "--overlay-port", url.rstrip("/").rpartition(":")[2])
        hostile = "<script>document.title = 'run'</script>"
        print(hostile, file=play.process.stdin, flush=True)
        expect(page.locator("#heard")).to_have_text("other talk", timeout=60_000)
        assert "document.title" not in page.content()
        assert page.title() != "run"
        play.type(*CIPHER)
        expect(page.locator("#answer")).to_contain_text("BRIDLE", timeout=60_000)


def test_the_talk_key_works_with_no_focus_and_keeps_the_last_word(card):
    from Xlib import XK, X, display
    from Xlib.ext import xtest

    screen = card.spawn(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    card.env["DISPLAY"] = f":{screen.stdout.readline().strip()}"
    keyboard = display.Display(card.env["DISPLAY"])

    def key(name, action):
        xtest.fake_input(keyboard, action, keyboard.keysym_to_keycode(XK.string_to_keysym(name)))
        keyboard.sync()

    play = Play(card, "--talk-key", "f8", "--mute-key", "f9")
    card.speak(with_pauses(["four batteries"]))
    key("F8", X.KeyPress)
    words = np.concatenate([silence(0.3), say("not karnaugh one star zero one")])
    speaking = card.spawn(
        ["pacat", "-d", "mic", "--raw", "--rate=16000", "--channels=1", "--format=float32le",
         "--latency-msec=30"], stdin=subprocess.PIPE,
    )  # fmt: skip
    microphone = card.tap("mic")
    speaking.stdin.write(words.tobytes())
    speaking.stdin.close()
    assert wait_for(
        lambda: microphone and time.monotonic() - microphone[0] > len(words) / 16e3 - 0.45
    )
    key("F8", X.KeyRelease)
    assert wait_for(lambda: play.texts("heard"))

    for name in ("F8", "F9"):
        key(name, X.KeyPress)
    time.sleep(1)
    card.speak(with_pauses(["two ports"]))
    play.type("status")
    assert " ".join(play.texts("heard")) == "not karnaugh one star zero one status"
    screen.terminate()


@pytest.mark.parametrize(
    ("gain", "echo", "finding"), [(0.01, False, "Too quiet"), (30, True, "Clipping")]
)
def test_check_scores_the_voice_says_what_is_wrong_and_saves(card, gain, echo, finding):
    if echo:
        card.add_echo(milliseconds=120, decibels=-10)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    check = card.spawn([sys.executable, "-m", "voice", "check"], **pipes)
    answers = ("vmic", "vspk", "", "200", "50", "", "terse", "yes")
    print(*answers, sep="\n", file=check.stdin, flush=True)
    output, phrases = "", iter(PHRASES)
    for line in check.stdout:
        output += line
        if line.startswith("Say:"):
            card.speak(np.concatenate([silence(0.3), (say(next(phrases)) * gain).clip(-1, 1)]))
    assert check.wait() == 0
    assert finding in output
    assert ("Echo:" in output) == echo
    for name in ("whisper", "parakeet"):
        assert f"{name}: 4 of 4" in output or (finding == "Clipping" and f"{name}: " in output)
    saved = json.loads((Path(card.env["KTANE_VOICE_HOME"]) / "settings.json").read_bytes())
    assert (saved["input"], saved["rate"], saved["volume"]) == ("vmic (ALSA)", 200, 0.5)
    assert saved["engine"] == "auto"
    assert (saved["manner"], saved["rules"]) == ("terse", {"karnaugh": "o4"})


def test_check_offers_english_voices_plays_them_and_saves_with_a_dead_microphone(card):
    card.unplug_microphone()
    speaker = card.tap("spk")
    answers = ("vmic", "vspk", "america", "", "", "", "f8", "none")
    command = [sys.executable, "-m", "voice", "check"]
    check = subprocess.run(
        command, input="\n".join(answers), env=card.env, capture_output=True, text=True
    )
    assert "1  ljspeech" in check.stdout
    assert "German" not in check.stdout
    assert len(speaker) > 100, (check.stdout, check.stderr)
    assert (check.returncode, check.stderr.count("does not open")) == (1, 1)
    saved = json.loads((Path(card.env["KTANE_VOICE_HOME"]) / "settings.json").read_bytes())
    assert (saved["voice"], saved["talk_key"]) == ("English (America)", "")


def test_check_with_no_device_at_all_says_so_and_still_saves(card):
    card.server.kill()
    command = [sys.executable, "-m", "voice", "check"]
    check = subprocess.run(command, input="\n210", env=card.env, capture_output=True, text=True)
    assert (check.returncode, check.stderr.count("no microphone")) == (1, 1), check.stderr
    saved = json.loads((Path(card.env["KTANE_VOICE_HOME"]) / "settings.json").read_bytes())
    assert saved["rate"] == 210
