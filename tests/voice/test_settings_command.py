import json
import socket
from dataclasses import asdict

import pytest

from voice.cli import main
from voice.storage.settings import Settings, load_settings, settings_file


@pytest.mark.parametrize(
    ("key", "text", "name", "value"),
    [
        ("rate", "220", "rate", 220),
        ("pace", "-2", "pace", -2),
        ("volume", "0.5", "volume", 0.5),
        ("manner", "Terse", "manner", "terse"),
        ("overlay", "on", "overlay", True),
        ("overlay-port", "9000", "overlay_port", 9000),
        ("talk-key", "Mouse4", "talk_key", "mouse4"),
        ("voice", "System", "voice", "system"),
        ("rules.karnaugh", "o4", "rules", {"karnaugh": "o4"}),
        ("synonyms.zorble", "star", "synonyms", {"zorble": "star"}),
    ],
)
def test_a_setting_is_changed_shown_and_reset(capsys, key, text, name, value):
    assert main(["settings", key, text]) == 0
    assert asdict(load_settings(pytest.fail)) == {**asdict(Settings()), name: value}
    capsys.readouterr()
    assert main(["settings", key]) == 0
    assert capsys.readouterr().out == f"{text.lower()}\n"
    assert main(["settings", key, "--reset"]) == 0
    assert load_settings(pytest.fail) == Settings()


def test_every_setting_is_listed_with_its_meaning(capsys):
    assert main(["settings"]) == 0
    rows = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines()]
    assert [name for name, _, _ in rows] == list(asdict(Settings()))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["colour", "red"], "colour"),
        (["rate.fast", "1"], "rate.fast"),
        (["rate", "9000"], "400"),
        (["rate", "fast"], "fast"),
        (["manner", "rude"], "guided, normal, terse"),
        (["overlay", "maybe"], "maybe"),
        (["talk_key", "trombone"], "trombone"),
        (["rules", "o4"], "rules.karnaugh"),
        (["rules.karnaugh", "o5"], "chained or o4"),
        (["--reset"], "key"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(capsys, words, cause):
    assert main(["settings", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not settings_file().exists()


def test_a_saved_recording_and_overlay_apply_until_a_flag_says_otherwise(
    cli, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        for words in (["record", "games"], ["overlay", "on"], ["overlay_port", "0"]):
            assert main(["settings", *words]) == 0
    assert "overlay is at" not in cli("--typed", "--no-overlay", "--no-record").stderr
    assert not (tmp_path / "games").exists()
    assert "overlay is at" in cli("--typed").stderr
    assert (tmp_path / "games" / "game-001.txt").exists()


def test_a_saved_folder_or_port_that_cannot_be_used_does_not_stop_the_game(cli, tmp_path):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        main(["settings", "record", str(tmp_path / "file" / "games")])
        main(["settings", "overlay_port", str(taken.getsockname()[1])])
        result = cli("--typed", "--json", "--overlay", stdin="help")
    assert result.returncode == 0
    assert "not recorded" in result.stderr
    assert "no overlay" in result.stderr
    assert {"event": "heard", "text": "help"} in map(json.loads, result.stdout.splitlines())


def test_the_saved_manner_reaches_the_dialogue_unless_a_flag_names_another(cli):
    main(["settings", "manner", "terse"])
    assert "Three batteries" not in cli("--typed", stdin="three batteries").stdout
    assert "Three batteries" in cli("--typed", "--manner", "normal", stdin="three batteries").stdout
    assert load_settings(pytest.fail).manner == "terse"


def test_the_pace_adds_up_from_game_to_game_and_outlives_a_bomb(cli):
    cli("--typed", stdin="help\nfaster\nnew bomb\n")
    cli("--typed", stdin="help\nfaster\n")
    assert load_settings(pytest.fail).pace == 2
