"""Where speech models live, and fetching and verifying them."""

import errno
import hashlib
import importlib
import json
import math
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from models import disk

Progress = Callable[[int, int], None]
"""Given the bytes so far and the bytes in all."""
Unpack = Callable[[Path, Path], None]
"""From a file to a new folder."""

_RECEIPT = "receipt.json"
_RECEIPT_VERSION = 1
_KEPT = "original"
_SPARE_ROOM = 500_000_000


class ModelError(Exception):
    """The message gives the cause and the remedy."""


class Download(NamedTuple):
    url: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    engine: str
    library: str
    name: str
    url: str
    size: int
    sha256: str
    unpack: Unpack
    """Makes the folder that the engine loads."""
    revision: Callable[[], str | None] = lambda: None
    """Changes when unpacking would give another model, as it does after training."""
    trim: Callable[[Path, Path], None] | None = None
    """Writes the part of the download that `unpack` needs, which is kept for later revisions."""
    salvage: tuple[str, Callable[[Path, Path], None]] | None = None
    """A revision from before that part was kept, and how to write it from such a folder."""
    companion: Download | None = None
    """A small file that goes into the folder as it is."""
    unpacked_size: int = 0
    """Given if the model is large enough to fill a disk."""
    meanwhile: str = ""
    """Ends the remedy for a download that fails."""

    @property
    def folder(self) -> Path:
        return models_folder() / self.name

    @property
    def original(self) -> Path:
        return models_folder() / f"{self.name}-original"

    @property
    def partial(self) -> Path:
        return self.partial_of(self.download)

    @property
    def download(self) -> Download:
        return Download(self.url, self.size, self.sha256)

    def partial_of(self, download: Download) -> Path:
        return models_folder() / f"{self.name}-{download.sha256[:8]}.part"

    @property
    def installed(self) -> bool:
        try:
            # From Python 3.14, `is_dir` would hide a refusal.
            with _reading(models_folder()):
                return stat.S_ISDIR(self.folder.stat().st_mode)
        except OSError:
            return False


def home() -> Path | None:
    """One folder for all that is stored, in place of the platform's usual ones."""
    return _chosen("KTANE_VOICE_HOME")


def models_folder() -> Path:
    if chosen := _chosen("KTANE_VOICE_MODELS"):
        return chosen
    return (home() or platformdirs.user_data_path("ktane-voice", appauthor=False)) / "models"


def _chosen(variable: str) -> Path | None:
    # Path's own expanduser fails on a name that only begins with a tilde.
    name = os.environ.get(variable)
    return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111


def require_library(model: Model) -> None:
    try:
        importlib.import_module(model.library)
    except (ImportError, OSError) as error:
        runtime = "install Microsoft's Visual C++ runtime (vc_redist.x64.exe)"
        remedy = runtime if sys.platform == "win32" else "install ktane-voice again"
        raise ModelError(f"Cannot load {model.library} ({error}); {remedy}.") from error


def bytes_to_fetch(model: Model) -> int:
    """What `fetch` would download."""
    if _is_intact(model.original, model.sha256) or _salvage(model):
        return 0
    try:
        return max(model.size - model.partial.stat().st_size, 0)
    except OSError:
        return model.size


def fetch(model: Model, progress: Progress = lambda done, total: None) -> None:
    """Download, check and unpack the model. Its folder changes whole or not at all."""
    from filelock import FileLock

    require_library(model)
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(models_folder() / f"{model.name}.lock"):
            # Another instance may have fetched it while this one waited.
            if not _is_intact(model.folder, model.revision()):
                for leftover in models_folder().glob(f".{model.name}-*"):
                    shutil.rmtree(leftover, ignore_errors=True)
                _require_room(model)
                _install(model.folder, model.revision(), _unpacker(model), _source(model, progress))
            discard_downloads(model)
    except OSError as error:
        raise ModelError(
            f"Cannot install the {model.engine} model in {models_folder()} "
            f"({error.strerror or error}); {disk.remedy(error)}, or set KTANE_VOICE_MODELS."
        ) from error


def discard_downloads(model: Model) -> None:
    for download in filter(None, (model.download, model.companion)):
        model.partial_of(download).unlink(missing_ok=True)


def is_current(model: Model) -> bool:
    """Whether it is installed, and not by another version. It may still be damaged."""
    receipt = _receipt(model.folder)
    return model.installed and (not receipt or receipt.get("revision") == model.revision())


def verify(model: Model) -> None:
    remedy = f"run `ktane-voice models fetch {model.engine}`."
    if not model.installed:
        raise ModelError(f"The {model.engine} model is not installed; {remedy}")
    if not is_current(model):
        raise ModelError(f"The {model.engine} model is from another version; {remedy}")
    if not _is_intact(model.folder, model.revision()):
        raise ModelError(f"The {model.engine} model in {model.folder} is damaged; {remedy}")


def _require_room(model: Model) -> None:
    """Asked beforehand, since the game's own files need room too."""
    if not model.unpacked_size:
        return
    lacking = bytes_to_fetch(model) + model.unpacked_size + _SPARE_ROOM
    if (lacking := lacking - shutil.disk_usage(models_folder()).free) > 0:
        raise OSError(errno.ENOSPC, f"it needs {math.ceil(lacking / 1e6)} MB more room")


def _unpacker(model: Model) -> Unpack:
    if (companion := model.companion) is None:
        return model.unpack
    fetched = _download(model, companion, lambda done, total: None)

    def unpack(source: Path, folder: Path) -> None:
        model.unpack(source, folder)
        shutil.copyfile(fetched, folder / companion.url.rpartition("/")[2])

    return unpack


def _source(model: Model, progress: Progress) -> Path:
    """The file to unpack."""
    if model.trim is None:
        return _download(model, model.download, progress)
    if not _is_intact(model.original, model.sha256):
        salvage = _salvage(model)
        write = salvage or model.trim

        def keep(source: Path, folder: Path) -> None:
            folder.mkdir()
            write(source, folder / _KEPT)

        source = model.folder if salvage else _download(model, model.download, progress)
        _install(model.original, model.sha256, keep, source)
    return model.original / _KEPT


def _salvage(model: Model) -> Callable[[Path, Path], None] | None:
    """How to write the original from the folder that is installed, if that can be done."""
    if model.salvage and _is_intact(model.folder, model.salvage[0]):
        return model.salvage[1]
    return None


def _download(model: Model, file: Download, progress: Progress) -> Path:
    from models.download import DownloadError, download

    # A mirror's address may hold a password, or be too malformed to parse.
    host = file.url.rpartition("@")[2].split("//")[-1].partition("/")[0]
    what, partial = f"the {model.engine} model from {host}", model.partial_of(file)
    try:
        download(file.url, file.size, partial, progress)
    except DownloadError as error:
        raise ModelError(f"Cannot download {what}: {error}{model.meanwhile}.") from error
    if _checksum(partial) != file.sha256:
        partial.unlink()
        raise ModelError(f"The download of {what} has the wrong checksum; try again.")
    return partial


def _install(folder: Path, revision: str | None, unpack: Unpack, source: Path) -> None:
    with tempfile.TemporaryDirectory(
        prefix=f".{folder.name}-", dir=folder.parent, ignore_cleanup_errors=True
    ) as name:
        ready = Path(name) / "ready"
        unpack(source, ready)
        receipt = {"version": _RECEIPT_VERSION, "revision": revision, "files": _checksums(ready)}
        (ready / _RECEIPT).write_text(json.dumps(receipt), encoding="utf-8")
        if folder.exists():
            disk.move(folder, Path(name) / "replaced")
        disk.move(ready, folder)


def _is_intact(folder: Path, revision: str | None) -> bool:
    receipt = _receipt(folder)
    try:
        with _reading(folder):
            is_same = receipt.get("revision") == revision
            files = receipt["files"].items()
            return is_same and all(_checksum(folder / name) == known for name, known in files)
    except (OSError, KeyError, AttributeError):
        return False


def _receipt(folder: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged."""
    try:
        with _reading(folder):
            return dict(json.loads((folder / _RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    """What may not be read is neither missing nor damaged, so it must not be fetched again."""
    try:
        yield
    except PermissionError as error:
        raise ModelError(
            f"Cannot read {folder} ({error.strerror}); give yourself access to it and to the "
            "folders that hold it, or set KTANE_VOICE_MODELS."
        ) from error


def _checksums(folder: Path) -> dict[str, str]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
