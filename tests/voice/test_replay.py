import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from tests.talk import CIPHER, LETTERS, PAGE_THREE, PAGE_TWO
from tests.voices import with_pauses
from voice.commands.replay import replay
from voice.errors import Fault, InputError

STORED = Path(__file__).parent.parent / "stored"
PLAIN = "# A café’s bomb\n" + "\n".join(CIPHER) + "\n# expect: BRIDLE\n"
SRT = "".join(
    "{0}\n00:00:0{0},000 --> 00:00:0{0},900\n<i>{1}\n{2}.</i>\n\n".format(n, *line.split(" ", 1))
    for n, line in enumerate(CIPHER, 1)
)
VTT = "WEBVTT\n\nNOTE one two three\n\n" + "".join(
    f"cue-{n}\n00:0{n}.000 --> 00:0{n}.900 align:start\n<v Player>- {line}&nbsp;\n\n"
    for n, line in enumerate(CIPHER, 1)
)


@pytest.fixture
def answers(capsys):
    def run(*paths):
        replay(paths, "whisper", None, json=True)
        events = map(json.loads, capsys.readouterr().out.splitlines())
        return [event["answer"] for event in events if event["event"] == "answer"]

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n", "!\xa0\n", "… # said\n"])
@pytest.mark.parametrize("text", ["\n".join(CIPHER), PLAIN.partition("# expect")[0]])
def test_transcripts_as_people_save_them(answers, tmp_path, encoding, line_end, text):
    (tmp_path / "game.txt").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert answers(tmp_path / "game.txt") == ["BRIDLE"]


@pytest.mark.parametrize("text", [SRT, VTT, SRT.replace("\n\n", "\n")], ids=["srt", "vtt", "tight"])
def test_subtitles(answers, tmp_path, text):
    (tmp_path / "game").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert answers(tmp_path / "game") == ["BRIDLE"]


@pytest.mark.parametrize("expected", ["BRIDAL", "none", "BRIDLE\n# expect: BRIDLE"])
def test_an_unmet_expectation_fails(cli, tmp_path, expected):
    (tmp_path / "game.txt").write_text(PLAIN.replace("BRIDLE", expected), encoding="utf-8")
    result = cli("replay", tmp_path / "game.txt")
    assert result.returncode == 1
    assert "but got BRIDLE" in result.stderr


@pytest.mark.parametrize(
    ("name", "rate", "subtype", "channels"),
    [
        ("a.wav", 8000, "PCM_U8", 1),
        ("ü.WAV", 96000, "FLOAT", 6),
        ("a.flac", 44100, "PCM_24", 2),
        ("a.ogg", 48000, "VORBIS", 2),
        ("a.mp3", 22050, "MPEG_LAYER_III", 1),
    ],
)
def test_audio_and_text_mix(answers, engine, tmp_path, name, rate, subtype, channels):
    audio = soxr.resample(with_pauses(PAGE_TWO + PAGE_THREE)[:-16000], 16000, rate)
    soundfile.write(tmp_path / name, np.tile(audio, (channels, 1)).T, rate, subtype)
    (tmp_path / "start.txt").write_text("\n".join(LETTERS), encoding="utf-8")
    assert answers(tmp_path / "start.txt", tmp_path / name) == ["BRIDLE"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.wav", b"RIFF junk", "damaged"),
        ("a.flac", b"", "damaged"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.txt", b"one\n" * 2_000_000, "5 MB"),
        ("a.txt", b"# ktane-voice transcript 2\n", "newer"),
        ("a.txt", b"# expect:\n", "expect"),
        ("a.txt", b"# rules: karnaugh o5\n", "o5"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named(answers, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause) as caught:
        answers(tmp_path / name)
    assert name in str(caught.value)


def test_a_second_game_never_overwrites_the_first(cli, answers, tmp_path):
    for _ in range(2):
        cli("--typed", "--record", tmp_path / "games", stdin="\n".join(CIPHER))
    assert answers(tmp_path / "games") == ["BRIDLE", "BRIDLE"]
    assert not list((tmp_path / "games").glob("*.wav"))


def test_a_version_1_recording_replays(answers):
    assert answers(STORED / "recording-1") == ["11001*1100101111"]
    assert answers(STORED / "recording-1" / "game-001.txt") == ["11001*1100101111"]


def test_a_recording_cut_short_and_changed_shows_the_difference(answers, tmp_path, capsys):
    events = Path(shutil.copytree(STORED / "recording-1", tmp_path / "game")) / "game-001.jsonl"
    text = events.read_text("utf-8").replace('"typed", "text": "two', '"typed", "text": "four')
    events.write_text(text + '{"event": "he', "utf-8")
    with pytest.raises(Fault, match="expected 11001"):
        answers(tmp_path / "game")
    assert "-heard: two ports\n+heard: four ports" in capsys.readouterr().err
