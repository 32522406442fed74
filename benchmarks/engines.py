"""The recognisers that are compared."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from huggingface_hub import hf_hub_download

from models.encoder import convert
from voice.hearing.engines.engine import Engine
from voice.hearing.engines.loading import ENGINES, load_engine
from voice.hearing.engines.whisper import WhisperEngine

BASELINE = "pocketsphinx"
RELEASE = "06659c3"
"""As an engine's name: that release's weights, in the present search."""


def released_file(name: str, folder: Path) -> Path:
    path, command = folder / f"{RELEASE}{Path(name).suffix}", ["git", "show", f"{RELEASE}:{name}"]
    path.write_bytes(subprocess.check_output(command, cwd=Path(__file__).parent))
    return path


def released_weights(folder: Path) -> Path:
    return released_file("models/weights.npz", folder)


def released_program(folder: Path) -> dict[str, str]:
    """The environment in which `python -m voice` runs the release, with its model ready."""
    archive, root = folder / "release.zip", Path(__file__).parent.parent
    subprocess.run(["git", "archive", "--output", str(archive), RELEASE], cwd=root, check=True)
    shutil.unpack_archive(archive, folder / "code")
    env = {"PYTHONPATH": str(folder / "code"), "PYTHONSAFEPATH": "1"}
    env["KTANE_VOICE_MODELS"] = str(folder / "models")
    fetch = [sys.executable, "-m", "voice", "models", "fetch", "whisper"]
    subprocess.run(fetch, env=os.environ | env, stdout=subprocess.DEVNULL, check=True)
    return env


@cache
def engine_named(name: str, vosk_folder: Path | None = None) -> Engine:
    """One of the product's, the release's, or the default with the weights at this path."""
    if name in ENGINES:
        return load_engine(name, vosk_folder)
    with tempfile.TemporaryDirectory() as folder:
        weights = released_weights(Path(folder)) if name == RELEASE else Path(name)
        whisper = Path(hf_hub_download("openai/whisper-base", "model.safetensors"))
        convert(whisper, Path(folder) / "encoder", weights)
        return WhisperEngine(Path(folder) / "encoder", weights)
