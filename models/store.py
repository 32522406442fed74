"""Where speech models live, and fetching and verifying them."""

import hashlib
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

Progress = Callable[[int, int], None]
"""Given the bytes so far and the bytes in all."""

_RECEIPT = "receipt.json"
_RECEIPT_VERSION = 1
_CHUNK = 1 << 20


class ModelError(Exception):
    """The message gives the cause and the remedy."""


@dataclass(frozen=True)
class Model:
    engine: str
    name: str
    url: str
    size: int
    sha256: str
    unpack: Callable[[Path, Path], None]
    """From the downloaded file to the folder that the engine loads."""
    revision: Callable[[], str | None] = lambda: None
    """Changes when unpacking would give another model, as it does after training."""

    @property
    def folder(self) -> Path:
        return models_folder() / self.name

    @property
    def installed(self) -> bool:
        return self.folder.is_dir()


def home() -> Path | None:
    """One folder for all that is stored, in place of the platform's usual ones."""
    chosen = os.environ.get("KTANE_VOICE_HOME")
    return Path(chosen) if chosen else None


def models_folder() -> Path:
    chosen = os.environ.get("KTANE_VOICE_MODELS")
    usual = home() or platformdirs.user_data_path("ktane-voice", appauthor=False)
    return Path(chosen) if chosen else usual / "models"


def _convert_whisper(download: Path, folder: Path) -> None:
    from models.encoder import convert

    convert(download, folder)


def _whisper_revision() -> str:
    from models.weights import fingerprint

    return fingerprint()


def _unzip(download: Path, folder: Path) -> None:
    with zipfile.ZipFile(download) as archive:
        archive.extractall(download.parent / "unzipped")
    (inner,) = (download.parent / "unzipped").iterdir()
    inner.rename(folder)


_HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
WHISPER = Model(
    "whisper",
    "whisper-base-encoder",
    f"{_HUB}/openai/whisper-base/resolve/main/model.safetensors",
    290_403_936,
    "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    _convert_whisper,
    _whisper_revision,
)
VOSK = Model(
    "vosk",
    "vosk-model-small-en-us-0.15",
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    _unzip,
)
MODELS = {model.engine: model for model in (WHISPER, VOSK)}


def fetch(model: Model, progress: Progress = lambda done, total: None) -> None:
    """Download, check and unpack the model. Its folder appears whole or not at all."""
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        for leftover in models_folder().glob(f".{model.name}-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=f".{model.name}-", dir=models_folder()) as name:
            download, ready = Path(name) / "download", Path(name) / "ready"
            _download(model, download, progress)
            model.unpack(download, ready)
            files = _checksums(ready)
            receipt = {"version": _RECEIPT_VERSION, "revision": model.revision(), "files": files}
            (ready / _RECEIPT).write_text(json.dumps(receipt), encoding="utf-8")
            if model.folder.exists():
                model.folder.rename(Path(name) / "replaced")
            ready.rename(model.folder)
    except OSError as error:
        raise ModelError(
            f"Cannot install the {model.engine} model in {models_folder()} "
            f"({error.strerror or error}); free some space there, or set KTANE_VOICE_MODELS."
        ) from error


def is_current(model: Model) -> bool:
    """Whether it is installed, and not by another version. It may still be damaged."""
    return model.installed and not _is_outdated(model, _receipt(model))


def verify(model: Model) -> None:
    remedy = f"run `ktane-voice models fetch {model.engine}`."
    if not model.installed:
        raise ModelError(f"The {model.engine} model is not installed; {remedy}")
    receipt = _receipt(model)
    if _is_outdated(model, receipt):
        raise ModelError(f"The {model.engine} model is from another version; {remedy}")
    try:
        intact = receipt["files"].items() <= _checksums(model.folder).items()
    except (OSError, KeyError, AttributeError):
        intact = False
    if not intact:
        raise ModelError(f"The {model.engine} model in {model.folder} is damaged; {remedy}")


def _is_outdated(model: Model, receipt: dict[str, Any]) -> bool:
    return bool(receipt) and receipt.get("revision") != model.revision()


def _receipt(model: Model) -> dict[str, Any]:
    """Empty if it cannot be read."""
    try:
        return dict(json.loads((model.folder / _RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _download(model: Model, path: Path, progress: Progress) -> None:
    import requests

    digest, done = hashlib.sha256(), 0
    try:
        with (
            requests.get(model.url, stream=True, timeout=(15, 300)) as response,
            path.open("wb") as file,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(_CHUNK):
                file.write(chunk)
                digest.update(chunk)
                done += len(chunk)
                progress(done, model.size)
                if done > model.size:
                    break
    except requests.RequestException as error:
        answer = error.response
        cause = "no connection" if answer is None else f"HTTP {answer.status_code}"
        raise ModelError(
            f"Cannot download the {model.engine} model from {model.url} ({cause}); connect to "
            "the internet once and try again, or play with --typed."
        ) from error
    if digest.hexdigest() != model.sha256:
        raise ModelError(f"The download of {model.url} has the wrong checksum; try again.")


def _checksums(folder: Path) -> dict[str, str]:
    checksums = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            checksums[path.relative_to(folder).as_posix()] = digest.hexdigest()
    return checksums
