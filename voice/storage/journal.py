"""What was heard in this game, kept so that a crash or a kill does not lose the bomb."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock, Timeout

from grammar.dialogue.state import State
from grammar.dialogue.turns import Dialogue, offered_bomb
from grammar.events import Hearing
from models import disk
from models.store import home
from voice.errors import InputError
from voice.storage.inputs import Input, relive
from voice.storage.logs import Appender, Log, read_log

_FORMAT = "ktane-voice journal"
_VERSION = 1
_RECENT_SECONDS = 30 * 60


class Journal:
    """Each running instance has a file of its own, and holds that file's lock until it dies."""

    def __init__(self, dialogue: Dialogue, warn: Callable[[str], None]) -> None:
        """`state` is where a recent game was cut short, and `earlier` is how it got there."""
        self.state = State()
        self._dialogue, self._warn = dialogue, warn
        self._log = Log[Input]()
        self._has_failed = False
        self._file: Appender | None = None
        folder = home() or platformdirs.user_state_path("ktane-voice", appauthor=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not any(self._take(path) and self._resume() for path in _newest_first(folder)):
                names = (f"journal-{n}.jsonl" if n > 1 else "journal.jsonl" for n in count(1))
                next(name for name in names if self._take(folder / name))
            self._file = Appender(self._path, self._failed, self._log.size)
        except OSError as error:
            self._failed(folder, error)

    @property
    def earlier(self) -> object:
        return msgspec.to_builtins(self._log.entries)

    def begin(self, state: State) -> None:
        if not self._log.header:
            self._write({"format": _FORMAT, "version": _VERSION})
        self._write(msgspec.to_builtins(Input.start(state)))

    def add(self, hearing: Hearing | None, state: State) -> None:
        self._write(msgspec.to_builtins(Input.turn(hearing, state)))

    def end(self, state: State) -> None:
        """The game was left on purpose, so only an offer that got no reply is kept."""
        if self._file:
            if offered_bomb(state) is None:
                _discard(self._path)
            self._lock.release()

    def _take(self, path: Path) -> bool:
        lock = FileLock(path.with_suffix(".lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        self._path, self._lock = path, lock
        return True

    def _resume(self) -> bool:
        """Whether the file just taken holds a bomb to offer. If not, it is given up."""
        path, log = self._path, Log[Input]()
        try:
            if time.time() - _changed(path) < _RECENT_SECONDS:
                log = read_log(path, _FORMAT, _VERSION, Input)
        except InputError as error:
            self._warn(f"The last bomb cannot be resumed: {error}")
        if log.damaged_line:
            self._warn(f"{path} is damaged from line {log.damaged_line} on, so that part is lost.")
        state = relive(self._dialogue, log.entries)
        if self._dialogue.after_restart(state, {})[1]:
            self.state, self._log = state, log
            return True
        _discard(path)
        self._lock.release()
        return False

    def _write(self, record: Mapping[str, object]) -> None:
        if self._file:
            self._file.record(record)

    def _failed(self, path: Path, error: OSError) -> None:
        if not self._has_failed:
            self._warn(
                f"Cannot write {path} ({error.strerror}), so a crash may lose the bomb; "
                f"{disk.remedy(error)}."
            )
        self._has_failed = True


def _newest_first(folder: Path) -> list[Path]:
    ours = (path for path in folder.iterdir() if re.fullmatch(r"journal(-\d+)?\.jsonl", path.name))
    return sorted(ours, key=_changed, reverse=True)


def _changed(path: Path) -> float:
    """Long ago, if another instance has just deleted it."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _discard(path: Path) -> None:
    # Emptied too, since a scanner on Windows may refuse the deletion.
    with suppress(OSError):
        os.truncate(path, 0)
    with suppress(OSError):
        path.unlink()
