"""`--record`, and replaying what it leaves."""

import json
import os
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest

from benchmarks.kills import MANNERS, script
from grammar.dialogue.notes.state import State
from grammar.events import Solved
from tests.talk import CIPHER, DIALOGUE, SOLVED, TRITS
from voice.errors import Fault, InputError
from voice.game.session import Session
from voice.storage.recording import Recorder, Start, read_game
from voice.storage.transcripts import parse_transcript

STORED = Path(__file__).parent.parent / "stored" / "recording-1"
O4 = "11001*1100101111"
START = Start(rules={}, synonyms={})
limits_files = pytest.mark.skipif(sys.platform == "win32", reason="it cannot limit a file's size")


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "old"))


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def run_with_room(size, *arguments, stdin=""):
    """No file can grow past `size` bytes."""
    import resource

    return subprocess.run(
        [sys.executable, "-B", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def record_with_room(size, folder):
    return run_with_room(
        size, "-m", "voice", "--typed", "--record", folder, stdin="\n".join(SOLVED)
    )


def test_a_second_game_never_overwrites_the_first(cli, replayed, tmp_path):
    for _ in range(2):
        cli("--typed", "--record", tmp_path / "games", stdin="\n".join(CIPHER))
    assert (replayed(tmp_path / "games"), replayed.warnings) == (["BRIDLE", "BRIDLE"], "")
    assert replayed(tmp_path / "games" / "game-002.jsonl") == ["BRIDLE"]
    assert not list((tmp_path / "games").glob("*.wav"))


def test_a_version_1_recording_replays(replayed):
    assert (replayed(STORED), replayed.warnings) == ([O4], "")
    assert replayed(STORED / "game-001.txt") == [O4]


def test_an_answer_since_corrected_is_a_difference_and_no_damage(replayed, old):
    for name in ("game-001.jsonl", "game-001.txt"):
        edit(old / name, O4, "0000000000000000")
    with pytest.raises(Fault, match="expected 0000000000000000 but got 11001") as caught:
        replayed(old)
    assert "damage" not in str(caught.value) + replayed.warnings
    assert f"-answer: 0000000000000000\n+answer: {O4}" in replayed.warnings
    edit(old / "game-001.txt", "0000000000000000", O4)
    assert replayed(old) == [O4]


def test_a_synonym_that_has_since_become_a_word_is_no_damage(replayed, old):
    edit(old / "game-001.jsonl", '"splat": "star"', '"splat": "star", "maze": "status"')
    assert (replayed(old), replayed.warnings) == ([O4], "")


def test_a_synonym_that_cannot_be_used_is_named_and_left_out(replayed, old):
    edit(old / "game-001.jsonl", '"splat": "star"', '"splat": "star", "one": "two"')
    assert replayed(old) == [O4]
    assert "'one'" in replayed.warnings


def test_a_changed_input_shows_as_a_difference(replayed, old):
    edit(old / "game-001.jsonl", '"typed", "text": "two', '"typed", "text": "four')
    with pytest.raises(Fault, match="expected 11001"):
        replayed(old)
    assert "-heard: two ports\n+heard: four ports" in replayed.warnings


@pytest.mark.parametrize("tail", [b'{"event": "he', bytes(512)], ids=["torn", "zeros"])
def test_a_damaged_tail_is_played_up_to_and_named(replayed, old, tail):
    with (old / "game-001.jsonl").open("ab") as file:
        file.write(tail)
    with pytest.raises(InputError, match="cut short or damaged at line 27"):
        replayed(old)
    assert replayed.answers == [O4]


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_whole_bomb_replays_from_its_events_and_from_its_transcript(replayed, tmp_path, seed):
    manner = MANNERS[seed % len(MANNERS)]
    steps = script(DIALOGUE, manner, seed)
    recorder = Recorder(tmp_path, Start({}, {}, manner=manner), pytest.fail)
    session = Session(DIALOGUE, State(manner=manner))
    session.record(recorder)
    for step in steps:
        recorder.note("typed" if step.line else "silence", step.line or "")
        session.type(step.line) if step.line else session.fall_silent()
    recorder.close()
    answers = [answer for step in steps for _, answer in step.answers]
    assert (replayed(tmp_path), replayed.warnings) == (answers, "")
    assert replayed(tmp_path / "game-001.txt") == answers


def test_answers_of_every_shape_come_back_as_recorded(tmp_path):
    answers = ["release 4", "3.505", "RIGHT,LEFT", "cut skip", "YOU'RE,WHAT?", "122+3", "false"]
    recorder = Recorder(tmp_path, START, pytest.fail)
    for answer in answers:
        recorder(Solved("any", {"answer": answer}))
    notes = read_game(tmp_path / "game-001.jsonl").notes
    assert [note.answer for note in notes] == answers
    text = (tmp_path / "game-001.txt").read_text("utf-8")
    assert parse_transcript(text, "game").expected == answers


def test_the_audio_is_a_whole_wav_at_every_moment(tmp_path):
    recorder = Recorder(tmp_path, START, pytest.fail)
    for count in range(1, 4):
        recorder.audio(b"\1\2" * 160)
        with wave.open(str(tmp_path / "game-001.wav")) as file:
            assert (file.getframerate(), file.readframes(9999)) == (16000, b"\1\2" * 160 * count)
    recorder.close()


def test_a_killed_game_replays_and_is_said_to_be_cut_short(cli, replayed, tmp_path):
    cli("--typed", "--record", tmp_path, stdin="\n".join(SOLVED))
    events, transcript = tmp_path / "game-001.jsonl", tmp_path / "game-001.txt"
    events.write_bytes(b"".join(events.read_bytes().splitlines(keepends=True)[:-1]))
    os.truncate(transcript, transcript.read_bytes().index(TRITS.encode()) + 5)
    assert replayed(tmp_path) == [TRITS]
    assert "cut short" in replayed.warnings


@pytest.mark.slow
@limits_files
@pytest.mark.parametrize("room", [0, 512, 1024])
def test_a_full_disk_costs_one_recording_and_never_the_game(replayed, tmp_path, room):
    results = [record_with_room(size, tmp_path / "games") for size in (10**6, room, 10**6)]
    assert [(each.returncode, TRITS in each.stdout) for each in results] == [(0, True)] * 3
    assert results[1].stderr.count("the recording ends here") == 1
    assert results[1].stderr.count("journal") <= 1
    with pytest.raises(InputError, match=r"game-002\.jsonl is cut short") as caught:
        replayed(tmp_path / "games")
    assert "expected" not in str(caught.value)
    assert replayed.answers == [TRITS, TRITS]


@limits_files
def test_audio_that_fills_the_disk_says_so_once(tmp_path):
    program = (
        "import sys, pathlib; from voice.storage.recording import Recorder, Start\n"
        "recorder = Recorder(pathlib.Path(sys.argv[1]), Start({}, {}), print)\n"
        "for _ in range(99): recorder.audio(bytes(1000)); recorder.note('pause')\n"
        "recorder.close()"
    )
    result = run_with_room(20_500, "-c", program, tmp_path)
    assert (result.stdout.count("game-001.wav"), result.stderr) == (1, "")
    assert read_game(tmp_path / "game-001.jsonl").is_unfinished


@pytest.mark.slow
def test_no_escape_is_stored_or_replayed(cli, tmp_path, home):
    escapes = "\x1b[2J\x1b]0;x\x07\x9b2J\x7f\u202e"
    lines = [f"hi {escapes}", "three batteries \x1b\x07", *SOLVED]
    shown = cli("--typed", "--record", tmp_path / "games", stdin="\n".join(lines)).stdout
    texts = [path.read_text("utf-8") for path in (tmp_path / "games").iterdir()]
    assert all("hi " in text for text in texts)

    edit(
        tmp_path / "games" / "game-001.jsonl", '"heard", "text": "', '"heard", "text": "\\u001b[2J'
    )
    (tmp_path / "game.txt").write_text("\n".join((*lines, "# expect: \x1b[2J")), "utf-8")
    (home / "settings.json").write_text(json.dumps({"rules": {escapes: escapes}}), "utf-8")
    for words in (["replay", tmp_path / "games"], ["replay", tmp_path / "game.txt"], ["--typed"]):
        result = cli(*words)
        assert "2J" in result.stderr.upper()
        texts.append(result.stdout + result.stderr)
    assert "".join((shown, *texts)).replace("\n", "").isprintable()
