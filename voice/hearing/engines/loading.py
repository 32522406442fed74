"""Choosing an engine, and fetching its model on the first run."""

from pathlib import Path
from typing import TYPE_CHECKING

from models import store

if TYPE_CHECKING:
    from voice.hearing.engines.engine import Engine

ENGINES = ("auto", *store.MODELS)


def choose(name: str, vosk_folder: str | Path | None = None) -> str:
    if name != "auto":
        return name
    only_vosk = (vosk_folder or store.VOSK.installed) and not store.WHISPER.installed
    return "vosk" if only_vosk else "whisper"


def load_engine(name: str, vosk_folder: str | Path | None = None) -> "Engine":
    model = store.MODELS[choose(name, vosk_folder)]
    if model is store.WHISPER or not vosk_folder:
        if not store.is_current(model):
            fetch_with_progress(model)
        store.verify(model)
    if model is store.VOSK:
        from voice.hearing.engines.vosk import VoskEngine

        return VoskEngine(Path(vosk_folder or model.folder))
    from voice.hearing.engines.whisper import WhisperEngine

    return WhisperEngine(model.folder)


def fetch_with_progress(model: store.Model) -> None:
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    console = Console(stderr=True)
    console.print(f"Fetching the {model.engine} model ({model.size / 1e6:.0f} MB), once.")
    with Progress(*Progress.get_default_columns(), DownloadColumn(), console=console) as bar:
        task = bar.add_task(model.name, total=model.size)
        store.fetch(model, lambda done, total: bar.update(task, completed=done))
