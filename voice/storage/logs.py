"""Append-only files of JSON lines, which a kill can cost at most their last line."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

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


class Appender:
    """Writes straight through. What a full disk refuses is kept, and tried again next time."""

    def __init__(self, path: Path, failed: Callable[[Path, OSError], None], keep: int = 0) -> None:
        """Goes on after the first `keep` bytes, which are a `Log`'s `size`."""
        self._path, self._failed = path, failed
        self._keep: int | None = keep
        self._unwritten = b"\n" if keep else b""

    def line(self, text: str) -> None:
        self._unwritten += f"{text}\n".encode(errors="replace")
        try:
            with self._path.open("ab", buffering=0) as file:
                if self._keep is not None:
                    file.truncate(self._keep)
                    self._keep = None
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
    size: int = 0
    """In bytes, without the last line's end."""
    damaged_line: int | None = None


class _Header(msgspec.Struct):
    format: str
    version: int


def read_log(path: Path, kind: str, version: int, entry: type[Entry]) -> Log[Entry]:
    """The first record names the format and its version."""
    log, offset = Log[Entry](), 0
    for number, line in enumerate(read_bytes(path, _MEGABYTES).splitlines(keepends=True), 1):
        start, offset = offset, offset + len(line)
        if not line.strip():
            continue
        try:
            record = json.loads(line.decode("utf-8-sig"))
            if log.header:
                log.entries.append(msgspec.convert(record, entry))
            elif msgspec.convert(record, _Header) == _Header(kind, version):
                log.header = record
            else:
                raise InputError(
                    f"{path} is not a {kind} of version {version}; upgrade ktane-voice."
                )
        except (ValueError, RecursionError):
            log.damaged_line = number
            break
        log.size = start + len(line.rstrip())
    return log
