"""The recognisers that are compared."""

import tempfile
from functools import cache
from pathlib import Path

from huggingface_hub import hf_hub_download

from models.encoder import convert
from voice.hearing.engines.engine import Engine
from voice.hearing.engines.loading import ENGINES, load_engine
from voice.hearing.engines.whisper import WhisperEngine

BASELINE = "pocketsphinx"


@cache
def engine_named(name: str, vosk_folder: Path | None = None) -> Engine:
    """One of the product's, or the default with the weights at this path."""
    if name in ENGINES:
        return load_engine(name, vosk_folder)
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(name)
        whisper = Path(hf_hub_download("openai/whisper-base", "model.safetensors"))
        convert(whisper, Path(folder) / "encoder", weights)
        return WhisperEngine(Path(folder) / "encoder", weights)
