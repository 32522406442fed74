"""Append-only files of JSON lines, which a kill can cost at most their last line."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

import msgspec

from grammar.events import Event, Heard, Ignored, Say, Solved
from voice.errors import InputError
from voice.storage.text_files import read_bytes

Record = dict[str, Any]
Entry = TypeVar("Entry")
_MEGABYTES = 50


def as_json(event: Event) -> Record | None:
    """The public form of an event. Tones have none."""
    if isinstance(event, Solved):
        return {"event": "answer", "module": event.module, **event.data}
    if isinstance(event, Heard | Ignored | Say):
        return {"event": type(event).__name__.lower(), "text": event.text}
    return None


def open_privately(path: Path, mode: str, buffering: int = -1) -> IO[bytes]:
    """A file that this makes can be read by its owner alone."""
    return open(path, mode, buffering, opener=partial(os.open, mode=0o600))


class Appender:
    """Writes straight through. What a full disk refuses is kept, and tried again next time."""

    def __init__(self, path: Path, failed: Callable[[Path, OSError], None]) -> None:
        self._path, self._failed = path, failed
        self._unwritten = b""

    def line(self, text: str) -> None:
        self._unwritten += f"{text}\n".encode(errors="replace")
        try:
            with open_privately(self._path, "ab", buffering=0) as file:
                while self._unwritten:
                    self._unwritten = self._unwritten[file.write(self._unwritten) :]
        except OSError as error:
            self._failed(self._path, error)

    def record(self, record: Mapping[str, object]) -> None:
        self.line(json.dumps(record))


@dataclass
class Log(Generic[Entry]):
    """A file up to its first damage."""

    header: Record = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    damaged_line: int | None = None


class _Header(msgspec.Struct):
    format: str
    version: int


def read_log(path: Path, kind: str, entries: Mapping[int, type[Entry]]) -> Log[Entry]:
    """The first record names the format and its version, which decides the type of the others."""
    log = Log[Entry]()
    for number, line in enumerate(read_bytes(path, _MEGABYTES).splitlines(), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.decode("utf-8-sig"))
            if log.header:
                log.entries.append(msgspec.convert(record, entries[log.header["version"]]))
            elif (header := msgspec.convert(record, _Header)).format != kind:
                raise InputError(f"{path} is not a {kind}; restore it or move it away.")
            elif header.version not in entries:
                raise InputError(
                    f"{path} is a {kind} of version {header.version}; upgrade ktane-voice."
                )
            else:
                log.header = record
        except (ValueError, RecursionError):
            log.damaged_line = number
            break
    return log
