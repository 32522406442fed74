import errno
import json
import sys
from pathlib import Path

import pytest

from tests.talk import SOLVED, TRITS, Talk
from voice.cli import main
from voice.errors import Fault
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


def test_utf_8_is_never_taken_for_another_encoding(path):
    text = (STORED / "settings-1.json").read_text("utf-8")
    path.write_text(text.replace("Micro intégré (MME)", name := "扼勒扶钉" * 5), "utf-8")
    assert load_settings(pytest.fail).input == name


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


@pytest.mark.parametrize(
    ("text", "is_said"),
    [
        ('{"talk_key": "f8", "rules": {"karnaugh": "o4"},}', True),
        ('{"rules": {"karnaugh": "04"}}', True),
        ('{"talk_key": ["f8"]}', True),
        ('{"Mute Key": 9}', True),
        ('{"volume": 7, "talk_key": "f8", "rules": {"karnaugh": "o4"}}', False),
    ],
)
def test_lost_rules_or_keys_are_said_aloud_since_the_game_covers_the_terminal(
    cli, path, text, is_said
):
    path.write_text(text, "utf-8")
    events = map(json.loads, cli("--typed", "--json").stdout.splitlines())
    # A second reply would cut the first one off.
    [opening] = [event["text"] for event in events if event["event"] == "say"]
    assert ("settings are damaged" in opening) == is_said


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 1, "engine": "Whisper", "rules": {"karnaugh": "O4"}}',
        '{"version": 1, "rules": {"Karnaugh": "o4"}}',
        '{"VERSION": "1", "Rules": {" KARNAUGH": "o4 "}, "input": null}',
    ],
)
def test_letter_case_does_not_change_the_answer(cli, path, text):
    path.write_text(text, "utf-8")
    result = cli("--typed", stdin="\n".join(SOLVED))
    assert ("11001*1100101111" in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize("talk", [["thanks for the follow", "let me do the wires now"], [..., ...]])
def test_a_late_yeah_after_a_strike_changes_no_ending(talk):
    game = Talk(*SOLVED, "strike", *talk, "yeah")
    assert (game.answers, game.state.notes.rules) == ([TRITS], {})


def test_a_key_spelled_another_way_is_read_and_saved_once(path):
    path.write_text('{"TalkKey": "f8", "mute-key": "f9", "Rate": "200", "Note": 1}', "utf-8")
    save_settings(rate=210.0)
    assert load_settings(pytest.fail) == Settings(talk_key="f8", mute_key="f9", rate=210)
    assert {"TalkKey", "Rate", "Note"} & json.loads(path.read_bytes()).keys() == {"Note"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"volume": 7}, "volume"),
        ({"rate": 20}, "80"),
        ({"record": "games\0"}, "zero byte"),
        ({"vosk_model": "\0"}, "zero byte"),
        ({"engine": "siri"}, "whisper"),
        ({"synonyms": {"splat": "star", "one": "two"}}, "'one'"),
        ({"rules": {"karnaugh": "o4", "karnow": "o4"}}, "karnow"),
    ],
)
def test_a_bad_value_is_named_and_costs_no_other(path, bad, cause):
    good, warnings = {"rules": {"karnaugh": "o4"}, "synonyms": {"splat": "star"}}, []
    path.write_text(json.dumps(good | bad), "utf-8")
    assert load_settings(warnings.append) == Settings(**good)
    assert [cause in warning for warning in warnings] == [True]


def test_half_an_emoji_survives_saving(cli, path):
    path.write_text(r'{"version": 1, "input": "Headset \ud83c"}', "utf-8")
    result = cli("--typed", stdin="\n".join((*SOLVED, "other ending")))
    assert (result.returncode, "11001*1100101111" in result.stdout) == (0, True)
    assert load_settings(pytest.fail) == Settings(input="Headset \ud83c", rules={"karnaugh": "o4"})
    assert not list(path.parent.glob("*.partial"))


def test_saving_outlasts_a_scanners_lock(path, scanner):
    scanner(refusals=3)
    save_settings(rate=200)
    assert load_settings(pytest.fail).rate == 200


@pytest.mark.parametrize(("code", "remedy"), [(errno.EACCES, "program"), (errno.ENOSPC, "space")])
def test_a_refused_save_names_its_remedy_and_keeps_the_file(path, scanner, code, remedy):
    save_settings(rate=200)
    scanner(refusals=99, code=code)
    with pytest.raises(Fault, match=f"; .*{remedy}"):
        save_settings(rate=300)
    assert (load_settings(pytest.fail).rate, list(path.parent.iterdir())) == (200, [path])


@pytest.fixture
def user(tmp_path, monkeypatch):
    """The user's own folder, beside the current one."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    (tmp_path / "current").mkdir()
    monkeypatch.chdir(tmp_path / "current")
    return tmp_path / "user"


@pytest.mark.parametrize("name", ["record", "vosk_model"])
@pytest.mark.parametrize("lead", ["~", "%USERPROFILE%" if sys.platform == "win32" else "$HOME"])
def test_a_saved_path_may_start_at_the_users_folder(path, user, name, lead):
    path.write_text(json.dumps({name: f"{lead}/games"}), "utf-8")
    assert Path(getattr(load_settings(pytest.fail), name)) == user / "games"


@pytest.mark.parametrize("folder", ["~games", "./~", "games/~", "$5 games"])
def test_other_tildes_and_dollars_are_names(path, folder):
    path.write_text(json.dumps({"record": folder}), "utf-8")
    assert load_settings(pytest.fail).record == folder


def test_flags_and_variables_may_start_at_the_users_folder(cli, user, monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_HOME", "~/kept")
    monkeypatch.setenv("KTANE_VOICE_MODELS", "~/models")
    assert cli("--typed", "--record=~/games", stdin="other ending\n").returncode == 0
    assert cli("replay", "~/games/game-001.txt").returncode == 0
    assert (user / "kept" / "settings.json").exists()
    assert not list(Path.cwd().iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows calls such a folder missing")
@pytest.mark.parametrize("words", ["settings", "settings rate 200", "--typed"])
def test_a_home_that_cannot_be_looked_into_is_named(cli, tmp_path, monkeypatch, words):
    # No permission stops root, but a name that is too long fails in the same places.
    monkeypatch.setenv("KTANE_VOICE_HOME", str(tmp_path / ("x" * 300)))
    errors = cli(*words.split()).stderr
    assert ("Cannot" in errors, "x" * 300 in errors, "Traceback" in errors) == (True, True, False)


def test_a_zero_byte_is_not_saved_as_a_path(path, capsys):
    assert main(["settings", "record", "games\0"]) == 2
    assert ("zero byte" in capsys.readouterr().err, path.exists()) == (True, False)
