import json
import os
import shutil
from pathlib import Path

import pytest

from tests.talk import ROWS
from voice.storage.settings import Settings, load_settings, save_settings

STORED = Path(__file__).parent.parent / "stored"


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_version_1_opens_however_it_was_saved(path, encoding):
    text = (STORED / "settings-1.json").read_text("utf-8")
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_settings(pytest.fail) == Settings(
        input="Micro intégré (MME)",
        rate=200,
        volume=0.5,
        talk_key="f8",
        rules={"karnaugh": "o4"},
        synonyms={"splat": "star"},
    )


def test_saving_keeps_what_it_does_not_know(path):
    path.write_text('{"version": 1, "note": "mine", "rate": 200}', "utf-8")
    save_settings(volume=0.5)
    saved = json.loads(path.read_bytes())
    assert (saved["version"], saved["note"], saved["rate"], saved["volume"]) == (
        1,
        "mine",
        200,
        0.5,
    )


@pytest.mark.parametrize(
    "text",
    [
        *('{"rate": 200', "[]", '{"version": 2}', '{"rate": "fast"}', '{"volume": 7}', "\0" * 99),
        *('{"synonyms": {"one": "two"}}', '{"rules": {"karnaugh": "o5"}}', " " * 2_000_000 + "{}"),
    ],
    ids=range(9),
)
def test_a_damaged_file_is_named_and_never_overwritten(cli, path, text):
    path.write_text(text, "utf-8")
    result = cli("--typed", stdin="other ending\n")
    assert result.returncode == 0
    assert str(path) in result.stderr
    assert "Not saved" in result.stderr
    assert path.read_text("utf-8") == text


def test_a_version_1_journal_is_offered_while_it_is_recent(cli, path):
    journal = path.with_name("journal.jsonl")
    shutil.copyfile(STORED / "journal-1.jsonl", journal)
    assert "Resume" in cli("--typed").stdout
    assert "Press" in cli("--typed", stdin=f"yes\n{ROWS[3]}").stdout
    assert "Resume" not in cli("--typed").stdout
    shutil.copyfile(STORED / "journal-1.jsonl", journal)
    os.utime(journal, (0, 0))
    assert "Resume" not in cli("--typed").stdout


def test_a_damaged_journal_is_reported(cli, path):
    path.with_name("journal.jsonl").write_text("junk\njunk\n", "utf-8")
    result = cli("--typed")
    assert (result.returncode, "journal.jsonl" in result.stderr) == (0, True)
