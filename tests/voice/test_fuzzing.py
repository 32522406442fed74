"""Whatever is done to a file, its reader gives a result or one clear sentence."""

import json
import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest

from grammar.dialogue.resuming import after_restart
from models.sound import RATE
from tests.media import encoded, written_by_soundfile
from tests.talk import DIALOGUE, ROWS, Talk, heard
from voice.audio.files import stream
from voice.errors import Fault, InputError
from voice.storage.journal import Journal
from voice.storage.settings import load_settings, save_settings
from voice.storage.transcripts import MEGABYTES, parse_transcript

TESTS = Path(__file__).parent.parent
STORED, FILES = TESTS / "stored", TESTS / "cases" / "files"
ROUNDS = 60
SCRAPS = [
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\r", b"\n\n", b"\x1b[2J", b"\\ud83c", b"9" * 5000),
    *(
        b"[" * 3000,
        b"<",
        b">",
        b"{\\",
        b"-->",
        b":",
        b"#",
        b"# expect:",
        b"# rules: ",
        b"&#x110000;",
    ),
    *(b"\n0:0:0:0 --> 1:1\n", b"<v ", b"NOTE", b"\nSam: ", "²٣♪".encode(), b"[Script Info]\n"),
]
VALUES = [None, True, -1, 10**400, 1e308, float("nan"), float("-inf"), "", "\ud83c", "\x1b[2J"]
VALUES += ["x" * 5000, [], [[]], [["one", None]], {}, {"karnaugh": 7}, {"": ""}, {"karnaugh": "o5"}]


def with_bytes_changed(data, random):
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1) if random.random() < 0.8 else 0
        end = start + random.choice((0, 1, 1, 8, 200, len(data)))
        new = random.choice(
            (b"", random.randbytes(2), data[start:end] * 2, *random.sample(SCRAPS, 3))
        )
        data = data[:start] + new + data[end:]
    return data


def with_a_value_changed(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if random.random() < 0.15:
            del value[key]
        else:
            value[key] = with_a_value_changed(value[key], random)
        return value
    return random.choice(VALUES)


def spoiled(path):
    data = path.read_bytes()
    for seed in range(ROUNDS):
        random = Random(seed)
        if seed % 2 or not path.suffix.startswith(".json"):
            yield with_bytes_changed(data, random)
            continue
        lines = data.splitlines() if path.suffix == ".jsonl" else [data]
        index = random.choice((0, random.randrange(len(lines))))
        lines[index] = json.dumps(with_a_value_changed(json.loads(lines[index]), random)).encode()
        yield b"\n".join(lines)


def assert_clear(message, name):
    assert re.fullmatch(r"[^\n]+[.]", message) and name in message


@contextmanager
def a_result_or_a_sentence(name):
    try:
        yield
    except InputError as error:
        assert_clear(str(error), name)
    except Fault as error:
        assert_clear(str(error), "expected")


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_transcripts_and_subtitles(replayed, tmp_path, name):
    for data in spoiled(FILES / name):
        (tmp_path / name).write_bytes(data)
        with a_result_or_a_sentence(name):
            replayed(tmp_path / name)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "name"),
    [
        ("recording-1", "game-001.jsonl"),
        ("recording-1", "game-001.txt"),
        ("recording-1-resumed", "game-002.jsonl"),
    ],
)
def test_recordings(replayed, tmp_path, sample, name):
    folder = Path(shutil.copytree(STORED / sample, tmp_path / "games"))
    for data in spoiled(STORED / sample / name):
        (folder / name).write_bytes(data)
        with a_result_or_a_sentence(name):
            replayed((folder / name).with_suffix(".jsonl"))


def written_now(home):
    game, journal = Talk(), Journal(DIALOGUE, pytest.fail)
    game.keepers.append(journal.keep)
    game("KT4NE3", "wires", heard("red blue white", ("red blue", 5), confidence=0.9), ..., "memory")
    path = Path(shutil.copyfile(home / "journal.jsonl", home / "kept.jsonl"))
    journal.end(game.state)
    return path


@pytest.mark.parametrize("name", ["journal-1.jsonl", "journal-1-spoken.jsonl", None])
def test_journals(home, name):
    home.mkdir()
    for data in spoiled(STORED / name if name else written_now(home)):
        (home / "journal.jsonl").write_bytes(data)
        game, journal = Talk(), Journal(DIALOGUE, lambda text: assert_clear(text, "journal.jsonl"))
        game.state = after_restart(journal.state, {})[0]
        journal.keep(game.state)
        game("yes", ROWS[3])
        journal.end(game.state)


def test_settings(home):
    home.mkdir()
    for data in spoiled(STORED / "settings-1.json"):
        (home / "settings.json").write_bytes(data)
        warnings = []
        settings = load_settings(warnings.append)
        assert 80 <= settings.rate <= 400 and 0 <= settings.volume <= 1
        with suppress(Fault):
            save_settings(rate=settings.rate)
        if warnings:
            assert_clear(*warnings, "settings.json")
            assert (home / "settings.json").read_bytes() == data
        else:
            assert load_settings(pytest.fail) == settings


@pytest.mark.parametrize(
    "form", ["WAV FLOAT", "FLAC PCM_16", "OGG VORBIS", "mp3 libmp3lame", "matroska aac", "mp4 aac"]
)
def test_audio(tmp_path, form):
    noise = np.random.default_rng(1).normal(0, 0.1, RATE).astype(np.float32)
    words = form.split()
    whole = written_by_soundfile(noise, *words) if form.isupper() else encoded([noise], *words)
    for seed in range(ROUNDS):
        random, data = Random(seed), bytearray(whole)
        # Headers and indexes are at the ends.
        for _ in range(3):
            data[random.randrange(-700, 100) if seed % 3 else random.randrange(60)] ^= 1 << seed % 8
        (tmp_path / "sound").write_bytes(data if seed % 4 else with_bytes_changed(whole, random))
        with a_result_or_a_sentence("sound"):
            assert all(np.isfinite(block).all() for block in stream(tmp_path / "sound"))


@pytest.mark.slow
@pytest.mark.parametrize("opening", ["", "0:01 --> 0:02\n", "0:01 --> 0:02", "# expect: "])
@pytest.mark.parametrize("piece", ["[", "(a ", "<v ", "♪", "0:00", " ", "a ", "- ", "1\t", "a:b"])
def test_a_line_as_long_as_the_limit_does_not_hang(opening, piece):
    """A pattern that backtracked would take hours over it."""
    text = opening + piece * (MEGABYTES * 200_000 // len(piece)) + "x"
    with a_result_or_a_sentence("game"):
        assert len(parse_transcript(text, "game").utterances) <= 1
