"""The zip, built and then run under Wine: `python3 run.py test --wine`.

KTANE_VOICE_ZIP names one that is built already.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import soundfile

from benchmarks.rig.virtual_card import Card, Play, wait_for
from benchmarks.rig.voices import with_pauses
from models import catalogue, store
from models.sound import RATE
from release.windows import ROOT, ZIP, install_for_windows
from tests.screen import Terminal
from tests.talk import CIPHER, EDGEWORK, GRID, TRITS

_FOR_WINE = {
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
    # Wine's own C runtime lacks functions that numpy needs. The others would offer downloads.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    # Intel's OpenMP asks for a layout of the processors that Wine does not give.
    "KMP_AFFINITY": "disabled",
    # Any download fails.
    "HF_ENDPOINT": "offline:",
}
_QUICK = """keys settings journal journal_damage recordings overlay_server system_voice
    transcripts audio_files""".split()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    if not (built := os.environ.get("KTANE_VOICE_ZIP")):
        subprocess.run([sys.executable, "-m", "release.windows"], cwd=ROOT, check=True)
    place = tmp_path_factory.mktemp("wine") / "Zoë's games"
    with zipfile.ZipFile(built or ZIP) as archive:
        archive.extractall(place)
    return place / "ktane-voice"


@pytest.fixture(scope="session")
def exe(folder):
    return ["wine", str(folder / "ktane-voice.exe")]


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    """The environment of a fresh Windows with a screen."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("KTANE_")}
    env |= {**_FOR_WINE, "WINEPREFIX": str(tmp_path_factory.mktemp("prefix")), "PYTHONPATH": ""}
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        env["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        try:
            # Started by a test, Wine's services would hold that test's pipes open.
            subprocess.run(["wineserver", "--persistent"], env=env, check=True, **quiet)
            subprocess.run(["wineboot", "--init"], env=env, check=True, **quiet)
            yield env
        finally:
            subprocess.run(["wineserver", "--kill"], env=env)
            screen.terminate()


@pytest.fixture
def card(windows):
    with closing(Card()) as card:
        ours = ("PULSE_SERVER", "KTANE_VOICE_HOME")
        card.env = windows | {name: card.env[name] for name in ours}
        yield card


def run(command, env, seconds=300, **options):
    pipes = {"input": "", "capture_output": True, "encoding": "utf-8", "errors": "replace"}
    result = subprocess.run(command, env=env, timeout=seconds, **pipes, **options)
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr
    return result


def answers(result):
    events = map(json.loads, result.stdout.splitlines())
    return [event["answer"] for event in events if event["event"] == "answer"]


def test_it_holds_the_cpp_runtime_which_wine_would_not_miss(folder):
    for name in ("msvcp140", "msvcp140_1", "vcruntime140", "vcruntime140_1"):
        assert (folder / "python" / f"{name}.dll").exists()


def test_every_package_in_it_has_a_licence(folder):
    index = (folder / "licences" / "INDEX.txt").read_text("utf-8")
    listed = dict(re.findall(r"^(\S+) [\d.]\S*: (.+)", index, re.MULTILINE))
    packages = list((folder / "python" / "Lib" / "site-packages").glob("*.dist-info"))
    assert len(listed) > len(packages) > 20
    assert {"python", "vc14_runtime", "onnxruntime", "PySocks", "truststore"} <= listed.keys()
    for name, licence in listed.items():
        assert licence != "see its text" or any((folder / "licences" / name).iterdir())


def test_solve(exe, windows):
    pages = ["--page2", "1 17 7 16 19 16 0 24 17", "--page3", "19-24-15 21-01-15 09-02-14"]
    solved = run([*exe, "solve", "yellow", "--text", "BOTVAT", *pages, "--json"], windows)
    assert answers(solved) == ["BRIDLE"]


def test_replay_of_audio(exe, windows, folder):
    path = folder.parent / "première partie.wav"
    soundfile.write(path, with_pauses(CIPHER), RATE)
    assert answers(run([*exe, "replay", path.name, "--json"], windows, cwd=path.parent)) == [
        "BRIDLE"
    ]


def test_both_ears_replay_and_play(exe, card, folder):
    """The zip lacks the large ear, so it gets the one that was converted here."""
    store.fetch(catalogue.PARAKEET)
    models = card.folder / "models"
    shutil.copytree(folder / "models", models)
    shutil.copytree(catalogue.PARAKEET.folder, models / catalogue.PARAKEET.name)
    card.env["KTANE_VOICE_MODELS"] = f"Z:{models}"
    chat, path = "my grandmother collects antique porcelain", card.folder / "game.wav"
    soundfile.write(path, with_pauses([chat, *CIPHER]), RATE)
    replayed = run([*exe, "replay", f"Z:{path}", "--json"], card.env)
    assert (answers(replayed), "porcelain" in replayed.stdout) == (["BRIDLE"], True)

    play = Play(card, "--input", "Monitor of mic (MME)", "--output", "spk (MME)", program=exe)
    play.with_both_ears()
    card.speak_in_turn(with_pauses([chat]))
    assert wait_for(lambda: "porcelain" in str(play.texts("ignored"))), (play.events, play.notices)


def test_demo(exe, windows):
    result = run([*exe, "demo", "--json", "--seed", "1", "--module", "karnaugh"], windows)
    assert answers(result)
    assert "Until then" not in result.stderr


@pytest.mark.parametrize(("host", "voice"), [("MME", ""), ("Windows WASAPI", "system")])
def test_a_live_module(exe, card, host, voice):
    """Wine's SAPI has no voice, so the system's gives way to ours."""
    card.save(voice=voice)
    devices = ("--input", f"Monitor of mic ({host})", "--output", f"spk ({host})")
    play, speaker = Play(card, *devices, program=exe), card.tap("spk")
    play.type(*EDGEWORK)
    # Long enough for the speaker's stream to rest, and be started by another thread.
    time.sleep(6)
    card.speak(with_pauses(GRID))
    assert wait_for(lambda: play.texts("answer") == [TRITS]), (play.events, play.notices)
    speaker.clear()
    assert wait_for(lambda: len(speaker) > 150), play.notices
    assert play.noticed("large ear is coming") and play.noticed("goes on with the small ear")


def test_a_double_click_sets_up_once_and_then_plays(exe, card):
    with closing(Terminal(exe, card.env)) as terminal:
        assert terminal.shows("Which microphone?"), terminal.lines
        terminal.type("\r" * 8)
        assert terminal.shows("Saved in"), terminal.lines
        terminal.type("\x03")
        assert terminal.shows("LISTENING"), terminal.lines
        terminal.type("\x03")
        assert wait_for(lambda: not terminal.process.isalive()), terminal.lines
    with closing(Terminal(exe, card.env)) as terminal:
        assert terminal.shows("LISTENING"), terminal.lines


def test_an_error_stays_on_the_screen_until_it_is_read(exe, card):
    card.save(talk_key="trombone")
    with closing(Terminal(exe, card.env)) as terminal:
        assert terminal.shows("Press Enter to close"), terminal.lines
        assert terminal.shows("trombone")
        assert terminal.process.isalive()
        terminal.type("\r")
        assert wait_for(lambda: not terminal.process.isalive())


CLOSES_ITS_WINDOW = """
import ctypes, os, pathlib, threading, time
from voice.cli import main

def close():
    journal = pathlib.Path(os.environ["KTANE_VOICE_HOME"], "journal.jsonl")
    while not (journal.exists() and b"batteries" in journal.read_bytes()):
        time.sleep(0.1)
    print("closing", flush=True)
    ctypes.windll.kernel32.CtrlRoutine(2)

threading.Thread(target=close, daemon=True).start()
main(["--typed"])
"""


def test_closing_the_window_is_a_clean_exit(folder, windows, tmp_path):
    """Wine has no window to close, so the game calls the routine that Windows would call."""
    command = ["wine", str(folder / "python" / "python.exe"), "-c", CLOSES_ITS_WINDOW]
    env = windows | {"KTANE_VOICE_HOME": f"Z:{tmp_path}"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=env, cwd=tmp_path, **pipes) as play:
        play.stdin.write(b"three batteries\n")
        play.stdin.flush()
        play.wait(150)
        assert b"closing" in play.stdout.read(), play.stderr.read()
    assert not (tmp_path / "journal.jsonl").exists()


def test_the_quick_tests(folder, windows, tmp_path):
    """Those that touch the system, in one process: under Wine a new one can take many seconds."""
    install_for_windows(tmp_path / "tools", "hypothesis", "playwright", "pyte", "pytest")
    env = windows | {
        "PYTHONPATH": f"Z:{tmp_path / 'tools'}",
        "KTANE_VOICE_MODELS": f"Z:{folder / 'models'}",
    }
    python = ["wine", str(Path(folder, "python", "python.exe"))]
    flags = ["-q", "-m", "not slow", "-p", "no:cacheprovider", "--tb=short"]
    flags += ["tests/solver", "tests/models", *(f"tests/voice/test_{name}.py" for name in _QUICK)]
    print(run([*python, "-m", "pytest", *flags], env, seconds=1500, cwd=ROOT).stdout[-2000:])
