"""The recognisers that are compared."""

import subprocess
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
ROOT = Path(__file__).parent.parent


@cache
def engine_named(name: str, vosk_folder: Path | None = None) -> Engine:
    """One of the product's, the release's, or the default with the weights at this path."""
    if name in ENGINES:
        return load_engine(name, vosk_folder)
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder) / "weights.npz" if name == RELEASE else Path(name)
        if name == RELEASE:
            command = ["git", "show", f"{RELEASE}:models/weights.npz"]
            weights.write_bytes(subprocess.check_output(command, cwd=ROOT))
        whisper = Path(hf_hub_download("openai/whisper-base", "model.safetensors"))
        convert(whisper, Path(folder) / "encoder", weights)
        return WhisperEngine(Path(folder) / "encoder", weights)
