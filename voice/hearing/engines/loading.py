"""Choosing an engine, and fetching its model on the first run."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from models import catalogue, store

if TYPE_CHECKING:
    from voice.hearing.engines.engine import Engine
    from voice.hearing.engines.whisper import WhisperEngine

ENGINES = ("auto", *catalogue.MODELS)


def choose(name: str, vosk_folder: str | Path | None = None) -> str:
    if name != "auto":
        return name
    if (vosk_folder or catalogue.VOSK.installed) and not catalogue.WHISPER.installed:
        return "vosk"
    return "parakeet" if catalogue.PARAKEET.installed else "whisper"


def wants_large_ear(name: str, vosk_folder: str | Path | None = None) -> bool:
    return name != "whisper" and choose(name, vosk_folder) != "vosk"


def load_engine(
    name: str, vosk_folder: str | Path | None = None, warn: Callable[[str], None] = lambda _: None
) -> "Engine":
    """The large ear is never fetched here, since nobody should wait for that."""
    chosen = choose(name, vosk_folder)
    if chosen == "vosk":
        return _load_vosk(vosk_folder)
    if chosen == "whisper":
        return load_small_ear()
    from voice.hearing.engines.both import BothEars, LocalEar

    try:
        store.verify(catalogue.PARAKEET)
        store.require_library(catalogue.PARAKEET)
    except store.ModelError as error:
        if name != "auto":
            raise
        warn(f"{error} Until then, the small ear listens alone.")
        return load_small_ear()
    return BothEars(load_small_ear(), LocalEar(catalogue.PARAKEET.folder))


def load_small_ear() -> "WhisperEngine":
    _make_ready(catalogue.WHISPER)
    from voice.hearing.engines.whisper import WhisperEngine

    return WhisperEngine(catalogue.WHISPER.folder)


def _load_vosk(folder: str | Path | None) -> "Engine":
    (store.require_library if folder else _make_ready)(catalogue.VOSK)
    from voice.hearing.engines.vosk import VoskEngine

    return VoskEngine(Path(folder or catalogue.VOSK.folder))


def _make_ready(model: store.Model) -> None:
    store.require_library(model)
    if not store.is_current(model):
        fetch_with_progress(model)
    store.verify(model)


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
