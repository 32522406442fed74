"""What release 1.0.0 offered still works. It wrote every file in `stored`, and none may change."""

import json
import shutil
from pathlib import Path

import pytest

from tests.talk import ROWS, SOLVED, TRITS
from voice.commands.arguments import parse_arguments
from voice.errors import Fault
from voice.storage.settings import Settings, load_settings

STORED = Path(__file__).parent.parent / "stored"
RUNS = list(map(json.loads, (STORED / "commands-1.jsonl").read_bytes().splitlines()))
O4 = "11001*1100101111"


def events(lines):
    """The assistant's own words are free to differ."""
    return [event for event in map(json.loads, lines) if event["event"] != "say"]


@pytest.mark.slow
@pytest.mark.parametrize("run", RUNS, ids=[f"{n} {run['words'][0]}" for n, run in enumerate(RUNS)])
def test_a_command_gives_the_status_and_the_events_that_it_gave(cli, run):
    words = [STORED / word if word.startswith("recording") else word for word in run["words"]]
    result = cli(*words, stdin="\n".join(run["stdin"]))
    assert result.returncode == run["status"]
    assert len(result.stderr.splitlines()) == bool(run["status"]) or "--explain" in words
    if "--json" not in words:
        assert result.stdout.splitlines() == run["stdout"]
    elif run["status"] != 1:
        then, now = events(run["stdout"]), events(result.stdout.splitlines())
        if "stop listening" in run["stdin"]:
            then = [each | {"text": ""} if each["event"] == "ignored" else each for each in then]
        assert len(now) == len(then)
        assert [{key: new[key] for key in old} for old, new in zip(then, now, strict=True)] == then


@pytest.mark.parametrize(
    "words",
    [
        "",
        "--engine whisper --vosk-model m --input a --output b --typed --json --overlay",
        "play --engine auto --overlay-port 9000 --record games --talk-key f8 --mute-key f9",
        "demo --engine vosk --vosk-model m --json --seed 3",
        "replay a.txt b.wav --engine vosk --vosk-model m --json",
        "check --input a --output b --vosk-model m",
        *("devices", "models", "models list", "models fetch whisper", "models verify vosk"),
    ],
)
def test_every_flag_is_still_taken(words):
    taken = vars(parse_arguments(words.split()))
    flags = [word[2:].replace("-", "_") for word in words.split() if word.startswith("--")]
    assert taken["command"] in (*words.split()[:1], "play")
    assert all(taken[flag] for flag in flags)


def test_the_settings_that_it_saved(cli, home):
    home.mkdir()
    shutil.copyfile(STORED / "settings-1-saved.json", home / "settings.json")
    assert load_settings(pytest.fail) == Settings(rules={"karnaugh": "o4"})
    assert O4 in cli("--typed", stdin="\n".join(SOLVED)).stdout


def test_the_journal_of_a_spoken_game(cli, home):
    home.mkdir()
    shutil.copyfile(STORED / "journal-1-spoken.jsonl", home / "journal.jsonl")
    result = cli("--typed", stdin=f"yes\n{ROWS[3]}")
    assert (result.stdout.count("answer "), TRITS in result.stdout, result.stderr) == (1, True, "")


def test_a_recording_of_a_game_that_was_killed_and_resumed(replayed):
    answers = replayed(STORED / "recording-1-resumed")
    assert (answers, replayed.warnings) == (["BRIDLE", TRITS, O4], "")


def test_a_recording_of_a_wrong_answer_opens_and_gives_the_right_one(replayed):
    """It took the six batteries of `2x[3]` for none."""
    with pytest.raises(Fault, match=r"expected 110011010\*000000 but got"):
        replayed(STORED / "recording-1-wrong")
    assert replayed.answers == ["011011100*000*00"]
    assert "damage" not in replayed.warnings
