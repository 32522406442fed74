import errno
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import voice  # noqa: F401  (Limits BLAS to one thread before numpy loads.)
from models import catalogue, disk, store
from voice.display.overlay import Overlay

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Models are shared with the player's own installation. Nothing else is.
os.environ["KTANE_VOICE_MODELS"] = str(store.models_folder())
os.environ["KTANE_VOICE_DEBUG"] = "1"
_SLOW_FIXTURES = {"engine", "both_ears", "card", "neural_voice", "browser", "vosk", "cli"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that asks for a recogniser, the sound card, a browser or a new process is slow."""
    for item in items:
        if _SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def engine():
    from voice.hearing.engines.loading import load_engine

    return load_engine("whisper")


@pytest.fixture(scope="session")
def both_ears():
    from voice.hearing.engines.loading import load_engine

    store.fetch(catalogue.PARAKEET)
    return load_engine("parakeet")


@pytest.fixture(params=["whisper", "parakeet"])
def ears(request, engine, both_ears):
    """The small one alone, and both."""
    return engine if request.param == "whisper" else both_ears


@pytest.fixture(scope="session")
def neural_voice():
    """With what it renders ahead already kept, as after a player's first minute."""
    from voice.audio.synthesiser import Synthesiser

    synthesiser = Synthesiser(warn=pytest.fail)
    for text in synthesiser.warm_up():
        next(synthesiser.stream(text, 180))
    return synthesiser


@pytest.fixture
def card(both_ears, neural_voice):
    """The models are asked for so that they are there before `play` starts."""
    if sys.platform != "linux":
        pytest.skip("the virtual sound card is PulseAudio")
    from benchmarks.rig.virtual_card import Card

    with closing(Card()) as card:
        yield card


@pytest.fixture
def cli():
    def run(*words, stdin=""):
        command = [sys.executable, "-m", "voice", *map(str, words)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", timeout=300
        )

    return run


@pytest.fixture
def replayed(capsys, monkeypatch):
    """Replays in this process, and gives the answers."""
    from tests.talk import DIALOGUE
    from voice.commands.replay import Options, files, replay

    # Compiling the grammar anew would take most of each test's time.
    monkeypatch.setattr(files, "expert", lambda: DIALOGUE)

    def run(*paths, **options):
        try:
            replay(paths, Options("whisper", json=True, **options))
        finally:
            printed, run.warnings = capsys.readouterr()
            events = list(map(json.loads, printed.splitlines()))
            run.answers = [event["answer"] for event in events if event["event"] == "answer"]
        return run.answers

    return run


@pytest.fixture
def scanner(monkeypatch):
    """Refuses each rename so many times, as a virus scanner on Windows does."""

    replace = Path.replace

    def start(refusals, code=errno.EACCES):
        tries = []

        def refusing(source, target):
            tries.append(source)
            if tries.count(source) <= refusals:
                raise OSError(code, os.strerror(code))
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(disk.move.retry, "sleep", lambda seconds: None)

    return start


@pytest.fixture
def overlay():
    with closing(Overlay(0)) as overlay:
        yield overlay
