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
    store.require_library(model)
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

    console, missing = Console(stderr=True), store.bytes_to_fetch(model)
    console.print(_plan(model, missing), highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=console, disable=not missing) as bar:
        task = bar.add_task(model.name, total=model.size, completed=model.size - missing)
        store.fetch(model, lambda done, total: bar.update(task, completed=done))


def _plan(model: store.Model, missing: int) -> str:
    name, size = f"the {model.engine} model", f"{missing / 1e6:.0f} MB"
    if not missing:
        return f"Preparing {name} for this version, with no download."
    if missing < model.size:
        return f"Fetching the rest of {name} ({size})."
    if model.installed and not store.is_current(model):
        return (
            f"This version has new weights, and the last kept no original to apply them to. "
            f"Fetching {name} ({size}) for the last time."
        )
    return f"Fetching {name} ({size}), once."
