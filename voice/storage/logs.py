"""Append-only files of JSON lines, which a kill can cost at most their last line."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from grammar.events import Event, Heard, Ignored, Say, Solved
from voice.errors import InputError
from voice.storage.text_files import read_text

Record = dict[str, Any]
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

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self._warn = path, warn
        self._unwritten = b""
        self._failing = False

    def line(self, text: str) -> None:
        self._unwritten += f"{text}\n".encode(errors="replace")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab", buffering=0) as file:
                while self._unwritten:
                    self._unwritten = self._unwritten[file.write(self._unwritten) :]
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._warn(f"Cannot write {self.path} ({error.strerror}); free some space there.")
            self._failing = True

    def record(self, record: Mapping[str, object]) -> None:
        self.line(json.dumps(record))


def read_records(path: Path, kind: str, version: int) -> list[Record]:
    """The first record names the format and its version."""
    lines = [line for line in read_text(path, _MEGABYTES).splitlines() if line.strip()]
    try:
        records = [dict(json.loads(line)) for line in lines[:-1]]
        with suppress(ValueError):
            records += [dict(json.loads(line)) for line in lines[-1:]]
        found = records[0]["format"], records[0]["version"]
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise InputError(f"{path} is damaged; restore it or delete it.") from error
    if found != (kind, version):
        raise InputError(f"{path} is not a {kind} of version {version}; upgrade ktane-voice.")
    return records
