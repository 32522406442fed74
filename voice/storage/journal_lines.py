"""The journal's lines. Each bears a checksum of itself and of all before it."""

import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from voice.errors import InputError
from voice.storage import journal_1
from voice.storage.changes import Change, change_between, rebuilt
from voice.storage.logs import Log, Record, read_log

_FORMAT = "ktane-voice journal"
HEADER = {"format": _FORMAT, "version": 2}


class _Line(msgspec.Struct):
    change: Record
    check: int


class Lines:
    """Turns each state of a game into the next line."""

    def __init__(self) -> None:
        self._state, self._check = State(), 0

    def after(self, state: State) -> Record | None:
        """None if the bomb is as it was."""
        change = msgspec.to_builtins(change_between(self._state, state))
        self._state = state
        if not change:
            return None
        self._check = _checked(change, self._check)
        return {"change": change, "check": self._check}


class Contents(NamedTuple):
    state: State
    """As far as the file can be trusted."""
    damaged_line: int | None = None
    is_unchecked: bool = False
    """It may be another bomb than was played, and the file cannot tell."""


def read_journal(path: Path) -> Log[Any]:
    return read_log(path, _FORMAT, {1: journal_1.Input, 2: _Line})


def contents_of(log: Log[Any], path: Path, dialogue: Dialogue) -> Contents:
    if log.header.get("version") == 1:
        state, sound = journal_1.relive(dialogue, log.entries)
        is_unchecked = journal_1.may_have_changed(dialogue, log.entries)
    else:
        changes, is_unchecked = list(_sound_changes(log.entries)), False
        try:
            state = rebuilt(msgspec.convert(changes, list[Change]), dialogue.language.modules)
        except ValueError as error:
            raise InputError(
                f"{path} holds what this release does not know; upgrade ktane-voice."
            ) from error
        sound = len(changes)
    # The header is line 1.
    damaged_line = sound + 2 if sound < len(log.entries) else log.damaged_line
    return Contents(state, damaged_line, is_unchecked)


def _sound_changes(lines: Iterable[_Line]) -> Iterator[Record]:
    check = 0
    for line in lines:
        if (check := _checked(line.change, check)) != line.check:
            return
        yield line.change


def _checked(change: Record, so_far: int) -> int:
    return zlib.crc32(json.dumps(change).encode(), so_far)
