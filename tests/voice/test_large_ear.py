"""The large ear comes while the game goes on, and the game outlives whatever happens to it."""

import json
import multiprocessing
import shutil
from collections import namedtuple
from contextlib import closing

import psutil
import pytest
import soundfile

from benchmarks.rig.virtual_card import Play, is_alive, wait_for
from benchmarks.rig.voices import with_pauses
from models import catalogue, store
from tests.models.servers import FileServer, Reply, serving
from tests.screen import Terminal
from tests.talk import EDGEWORK, GRID, ROWS, TRITS, Talk
from tests.voice.test_privacy import PLAY
from voice.commands.check import better_engine
from voice.game import large_ear
from voice.hearing import ear_worker
from voice.hearing.engines.both import BothEars
from voice.hearing.engines.loading import choose
from voice.hearing.listener import Listener

GOES_ON = "goes on with the small ear"
PARAKEET = catalogue.PARAKEET


@pytest.fixture
def newcomer(card, tmp_path, monkeypatch):
    """A player who has the small ear and the voice. Gives the card."""
    for model in (catalogue.WHISPER, catalogue.VOICE):
        shutil.copytree(model.folder, tmp_path / "models" / model.name)
    card.installed = PARAKEET.folder
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path / "models"))
    card.env["KTANE_VOICE_MODELS"] = str(tmp_path / "models")
    return card


@pytest.fixture
def refusing_hub(newcomer, monkeypatch):
    with serving(FileServer(b"")) as server:
        server.always = Reply(403)
        newcomer.env["HF_ENDPOINT"] = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", newcomer.env["HF_ENDPOINT"])
        yield server


def plays_a_row(card, play):
    play.type("new bomb", *EDGEWORK, *GRID[:-1])
    card.speak_in_turn(with_pauses(ROWS[3:]))
    return wait_for(lambda: TRITS in play.texts("answer"))


def told(play, words):
    return sum(words in notice for notice in play.notices)


def worker_of(play):
    return max(psutil.Process(play.process.pid).children(), key=lambda each: each.memory_info().rss)


def test_it_comes_in_the_background_across_two_kills_and_joins_the_game(newcomer):
    """From the real hub."""
    play = Play(newcomer)
    assert play.noticed("2,436 MB to download); to decline it, run `ktane-voice settings engine")
    assert wait_for(lambda: store.bytes_to_fetch(PARAKEET) < PARAKEET.size - 10**7, 600)
    worker = worker_of(play)
    play.process.kill()
    assert wait_for(lambda: not is_alive(worker), 5)

    missing = store.bytes_to_fetch(PARAKEET)
    with closing(Terminal(PLAY, newcomer.env, columns=200)) as terminal:
        assert terminal.shows(f"{missing / 1e6:,.0f} MB to download"), terminal.lines
        assert terminal.shows("(large ear "), terminal.lines
        assert wait_for(lambda: any(store.models_folder().glob(".parakeet*/ready/*")), 1800)
    assert not PARAKEET.installed

    play = Play(newcomer)
    assert play.noticed("being prepared")
    assert plays_a_row(newcomer, play)
    peaks = []
    worker = worker_of(play)
    assert wait_for(lambda: peaks.append(worker.memory_info().rss) or told(play, "Both ears"), 300)
    assert max(peaks) < 1e9
    left = {path.name for path in store.models_folder().glob("*parakeet*")}
    assert left == {PARAKEET.name, f"{PARAKEET.name}.lock"}
    store.verify(PARAKEET)


def test_if_it_cannot_be_had_that_is_said_once(newcomer, refusing_hub):
    play = Play(newcomer)
    assert play.noticed("access is refused")
    assert plays_a_row(newcomer, play)
    assert told(play, GOES_ON) == 1


def test_only_spoken_play_that_did_not_decline_it_asks_for_it(
    newcomer, refusing_hub, cli, tmp_path
):
    soundfile.write(path := tmp_path / "grid.wav", with_pauses(GRID), 16_000)
    assert cli("replay", path).returncode == 0
    assert cli("demo", "--module", "wires", "--seed", "1").returncode == 0
    assert cli("--typed", stdin="wires").returncode == 0
    named = cli("replay", path, "--engine", "parakeet")
    assert (named.returncode, "models fetch parakeet" in named.stderr) == (1, True)
    newcomer.save(engine="whisper")
    assert plays_a_row(newcomer, Play(newcomer))
    assert refusing_hub.requests == []


def test_a_damaged_one_is_never_loaded(newcomer, refusing_hub, cli, tmp_path):
    shutil.copytree(newcomer.installed, PARAKEET.folder)
    (PARAKEET.folder / "graph.onnx").write_bytes(b"damaged")
    soundfile.write(path := tmp_path / "grid.wav", with_pauses((*EDGEWORK, *GRID)), 16_000)
    replayed = cli("replay", path)
    assert (TRITS in replayed.stdout, "is damaged" in replayed.stderr) == (True, True)
    assert cli("models", "verify", "parakeet").returncode == 1
    play = Play(newcomer)
    assert play.noticed("is coming") and play.noticed(GOES_ON)
    assert plays_a_row(newcomer, play)


@pytest.mark.parametrize("mishap", ["kill", "suspend"])
def test_a_line_is_not_lost_with_its_worker_and_the_game_replays(card, cli, tmp_path, mishap):
    play = Play(card, "--record", str(tmp_path)).with_both_ears()
    getattr(worker := worker_of(play), mishap)()
    assert plays_a_row(card, play)
    assert play.noticed(GOES_ON)
    assert not is_alive(worker)
    assert (play.interrupt(), told(play, GOES_ON)) == (0, 1)
    notes = map(json.loads, (tmp_path / "game-001.jsonl").read_bytes().splitlines()[1:])
    assert [each["event"] for each in notes if " ear" in each["event"]] == [
        "both ears",
        "small ear",
    ]
    assert cli("replay", tmp_path).returncode == 0


def test_a_recording_is_replayed_with_the_ears_that_it_had(card, cli, tmp_path):
    words = "my grandmother collects antique porcelain"
    for engine in ("whisper", "auto"):
        play = Play(card, "--engine", engine, "--record", str(tmp_path / engine))
        if engine == "auto":
            play.with_both_ears()
        card.speak_in_turn(with_pauses([words]))
        assert wait_for(lambda: play.texts("ignored"))  # noqa: B023
        play.interrupt()
        assert ("porcelain" in cli("replay", tmp_path / engine).stdout) == (engine == "auto")
    assert "porcelain" in cli("replay", tmp_path / "whisper", "--engine", "parakeet").stdout


def test_replies_that_keep_waiting_for_it_end_its_part(engine, both_ears, monkeypatch, capsys):
    monkeypatch.setattr(large_ear, "_LONG_WAIT", 0)
    with closing(large_ear.Arrival(ears := BothEars(engine), None)) as arrival:
        assert wait_for(lambda: arrival.tend() or ears.large)
        Listener(ears, game := Talk(*EDGEWORK)).feed(with_pauses(GRID))
        arrival.tend()
        assert (ears.large, game.answers) == (None, [TRITS])
    assert capsys.readouterr().err.count("too slow") == 1


def test_a_slow_computer_is_found_out_before_it_joins(both_ears, monkeypatch):
    monkeypatch.setattr(ear_worker, "_SLOWEST_TRIAL", 0)
    with pytest.raises(store.ModelError, match="too slow"):
        ear_worker._prepared(multiprocessing.Pipe()[0])


@pytest.mark.parametrize(
    ("owner", "name", "field", "message"),
    [
        (psutil, "virtual_memory", "available", "1 GB of free memory"),
        (shutil, "disk_usage", "free", r"needs 2\d\d\d MB more room\); free some space"),
    ],
)
def test_a_small_computer_downloads_nothing(tmp_path, monkeypatch, owner, name, field, message):
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))
    monkeypatch.setattr(owner, name, lambda *_: namedtuple("Room", field)(900_000_000))
    ends = multiprocessing.Pipe()
    with pytest.raises(store.ModelError, match=message):
        ear_worker._prepared(ends[0])
    assert list(tmp_path.glob("*.part")) == []


def test_auto_takes_both_ears_once_the_model_is_there(tmp_path, monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))
    catalogue.WHISPER.folder.mkdir()
    assert choose("auto") == "whisper"
    PARAKEET.folder.mkdir()
    assert [choose(name) for name in ("auto", "whisper", "vosk")] == ["parakeet", "whisper", "vosk"]


@pytest.mark.parametrize(
    ("scores", "present", "saved"),
    [
        ({"whisper": 4}, "whisper", None),
        ({"whisper": 4, "parakeet": 3}, "parakeet", None),
        ({"whisper": 4, "parakeet": 2}, "parakeet", "whisper"),
        ({"whisper": 1, "parakeet": 4}, "whisper", "parakeet"),
        ({"whisper": 4}, "parakeet", None),
    ],
)
def test_check_names_an_engine_only_for_a_clear_lead(scores, present, saved):
    assert better_engine(scores, present) == saved
