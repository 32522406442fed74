import json
import subprocess
import sys

import pytest

from tests.talk import CIPHER, EDGEWORK, GRID, TRITS

KARNAUGH = ["solve", "karnaugh", "--serial", "KT4NE3", "--grid", "1*01 0*11 1010 1011"]
KARNAUGH += ["--batteries", "3", "--indicators", "1", "--ports", "2"]
YELLOW = ["solve", "yellow", "--text", "BOTVAT", "--page2", "1 17 7 16 19 16 0 24 17"]
YELLOW += ["--page3", "19-24-15 21-01-15 09-02-14"]


def events(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_solve_as_json(cli):
    assert events(cli(*KARNAUGH, "--json", "--explain")) == [
        {"event": "answer", "module": "karnaugh", "answer": TRITS, "presses": "3311323311311111"}
    ]
    assert events(cli(*YELLOW, "--json")) == [
        {"event": "answer", "module": "yellow", "answer": "BRIDLE"}
    ]


def test_solve_shows_its_working(cli):
    assert "Press 3311 3233 1131 3333" in cli(*KARNAUGH, "--rules", "o4").stdout
    assert "inverse 18 16 23, 5 7 2, 23 24 11" in cli(*YELLOW, "--explain").stdout


def test_with_colour_and_serial_it_follows_the_manual_word_or_not(cli):
    result = cli(*YELLOW, "--white", "3", "--serial", "KT4NE3")
    assert result.returncode == 0
    assert len(result.stdout.strip()) == 6
    assert result.stdout.strip() != "BRIDLE"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*KARNAUGH, "--grid", "1*01 0*11"], "8 values"),
        ([*KARNAUGH, "--serial", "KT4"], "serial"),
        ([*KARNAUGH, "--ports", "-1"], "negative"),
        ([*KARNAUGH, "--ports", "two"], "--ports"),
        ([*YELLOW, "--page2", "1 17 7 16 19 16 0 24 71"], "71"),
        ([*YELLOW, "--page2", "1 17 7 16 19 16 0 24 -17"], "-17"),
        ([*YELLOW, "--page2", "1 2 3 4 5 6 7 8 9"], "no inverse"),
        ([*YELLOW, "--text", "BOTZAT"], "--white"),
        (["replay", "no such file.txt"], "no such file.txt"),
        (["--overlay-port", "70000"], "70000"),
        (["defuse"], "defuse"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, words, cause):
    result = cli(*words)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr


def test_typed_play_prints_only_events(cli):
    result = cli("--typed", "--json", stdin="\n".join(("hello chat", *CIPHER)))
    assert result.returncode == 0
    assert {event["event"] for event in events(result)} == {"heard", "ignored", "say", "answer"}


def test_a_pipe_gets_utf_8_whatever_the_code_page(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Zoë 扼" in cli("--typed", "--show-ignored", stdin="Zoë 扼\n").stdout


def test_an_answer_is_repeated_after_a_look_at_another_module(cli):
    lines = (*EDGEWORK, *GRID, "yellow cipher", "not karnaugh", "repeat")
    last = events(cli("--typed", "--json", stdin="\n".join(lines)))[-1]
    assert "three three one one, three two three three" in last["text"]


def test_typed_text_cannot_drive_the_terminal(cli):
    assert "\x1b" not in cli("--typed", "--show-ignored", stdin="\x1b[2J hello\n").stdout


@pytest.mark.parametrize("words", [YELLOW, ["play", "--typed"]])
def test_no_speech_library_is_loaded_for_text(words):
    command = [sys.executable, "-X", "importtime", "-m", "voice", *words]
    result = subprocess.run(command, input="\n".join(CIPHER), capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "BRIDLE" in result.stdout
    assert "grammar.events" in loaded
    assert not loaded & {"numpy", "ctranslate2", "vosk", "sounddevice", "pyttsx3", "aiohttp", "av"}


def test_the_other_ending_is_remembered_by_play_and_not_by_replay(cli, tmp_path):
    game = "\n".join((*EDGEWORK, *GRID))
    cli("--typed", stdin="other ending")
    assert "11001*1100101111" in cli("--typed", stdin=game).stdout
    (tmp_path / "game.txt").write_text(game, encoding="utf-8")
    assert TRITS in cli("replay", tmp_path / "game.txt").stdout


def test_demo(cli, engine):
    result = cli("demo", "--json", "--seed", "1")
    assert result.returncode == 0, result.stderr
    assert len({event["module"] for event in events(result) if event["event"] == "answer"}) == 6


def test_devices_and_a_name_that_matches_none(card):
    def run(*words):
        command = [sys.executable, "-m", "voice", *words]
        return subprocess.run(command, env=card.env, capture_output=True, text=True, input="")

    assert "vmic" in run("devices").stdout
    wrong = run("--input", "trombone")
    assert wrong.returncode == 2
    assert "trombone" in wrong.stderr
