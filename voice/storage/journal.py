"""The bomb of this game, kept so that a crash or a kill does not lose it."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from grammar.dialogue.notes.state import State
from grammar.dialogue.resuming import is_worth_resuming, offered_bomb, remembered
from grammar.dialogue.turns import Dialogue
from models import disk
from models.store import home
from voice.errors import InputError
from voice.storage.journal_lines import HEADER, Lines, contents_of, read_journal
from voice.storage.logs import Appender, open_privately

_RECENT_SECONDS = 30 * 60


class Journal:
    """Each running instance has a file of its own, and holds that file's lock until it dies."""

    def __init__(self, dialogue: Dialogue, warn: Callable[[str], None]) -> None:
        self.state = State()
        """Where a recent game was cut short."""
        self.caution = ""
        """What the player must hear about that, since the game covers the terminal."""
        self._dialogue, self._warn = dialogue, warn
        self._error: OSError | None = None
        self._path: Path | None = None
        self._file: Appender | None = None
        folder = home() or platformdirs.user_state_path("ktane-voice", appauthor=False)
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            for path in _newest_first(folder):
                self._examine(path)
            if not self._path:
                self._path, self._lock = _vacant(folder)
        except OSError as error:
            self._failed(folder, error)

    @property
    def _may_write(self) -> bool:
        """A full disk may find room. A refusal would cost seconds at every turn."""
        return self._error is None or disk.is_full(self._error)

    def keep(self, state: State) -> None:
        """Takes each state of the game. The old file stays as it is while its bomb is on offer."""
        if self._file:
            if line := self._lines.after(remembered(state)):
                self._file.record(line)
        elif self._path and not offered_bomb(state) and self._may_write:
            self._write_anew(self._path, remembered(state))

    def end(self, state: State) -> None:
        """The game was left on purpose, so only an offer that got no reply is kept."""
        if self._path:
            if offered_bomb(state) is None:
                _discard(self._path)
            self._lock.release()
            self._path = self._file = None

    def _examine(self, path: Path) -> None:
        """Takes over the newest bomb of a dead instance, and clears away what has expired."""
        if not (lock := _locked(path)):
            return
        is_recent = time.time() - _changed(path) < _RECENT_SECONDS
        try:
            if not is_recent:
                # What a newer release or anyone else wrote is not ours to delete.
                if read_journal(path).header:
                    _discard(path)
            elif not (self._path or self.caution):
                self._resume(path, lock)
        except InputError as error:
            if is_recent:
                self._warn(f"The last bomb cannot be resumed: {error}")
                self.caution = "The last bomb cannot be resumed."
        finally:
            if self._path != path:
                lock.release()

    def _resume(self, path: Path, lock: FileLock) -> None:
        self.state, damaged_line, is_unchecked = contents_of(
            read_journal(path), path, self._dialogue
        )
        has_bomb = is_worth_resuming(self.state.notes)
        if is_unchecked:
            self.caution = "My notes hold words that I do not know, so have them read back."
        if damaged_line:
            self.caution = "My notes of the last bomb are damaged, so " + (
                "the latest ones are missing." if has_bomb else "tell me all of it again."
            )
            self._warn(
                f"{path} is damaged or means something else from line {damaged_line} on, so say "
                f"that part of the bomb again; the file is kept as {_set_aside(path).name}."
            )
        if has_bomb:
            self._path, self._lock = path, lock
            # Version 1 holds words, and was readable by all.
            path.chmod(0o600)
        else:
            _discard(path)

    def _write_anew(self, path: Path, state: State) -> None:
        """The old file stays until the new one holds its bomb."""
        self._lines, draft = Lines(), path.with_suffix(".new")
        records = filter(None, (HEADER, self._lines.after(state)))
        try:
            with open_privately(draft, "wb") as file:
                file.writelines(f"{json.dumps(record)}\n".encode() for record in records)
            disk.move(draft, path)
            self._file = Appender(path, self._failed)
        except OSError as error:
            _discard(draft)
            if not self._error:
                _mark_as_cut_short(path)
            self._failed(path, error)

    def _failed(self, path: Path, error: OSError) -> None:
        if not self._error:
            self._warn(
                f"Cannot write {path} ({error.strerror}), so a crash may lose the bomb; "
                f"{disk.remedy(error)}."
            )
        self._error = error


def _newest_first(folder: Path) -> list[Path]:
    ours = (path for path in folder.iterdir() if re.fullmatch(r"journal(-\d+)?\.jsonl", path.name))
    return sorted(ours, key=_changed, reverse=True)


def _vacant(folder: Path) -> tuple[Path, FileLock]:
    paths = (folder / (f"journal-{n}.jsonl" if n > 1 else "journal.jsonl") for n in count(1))
    unused = (path for path in paths if not (path.exists() and path.stat().st_size))
    return next((path, lock) for path in unused if (lock := _locked(path)))


def _locked(path: Path) -> FileLock | None:
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def _set_aside(path: Path) -> Path:
    data, number = path.read_bytes(), 1
    while (copy := path.with_name(f"damaged-journal-{number}.jsonl")).exists():
        if copy.read_bytes() == data:
            return copy
        number += 1
    try:
        with open_privately(copy, "wb") as file:
            file.write(data)
    except OSError:
        _discard(copy)
        raise
    return copy


def _mark_as_cut_short(path: Path) -> None:
    """A zero byte, which needs no room on the disk, so that it never passes for the whole bomb."""
    with suppress(OSError):
        os.truncate(path, path.stat().st_size + 1)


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
