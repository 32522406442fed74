"""What was heard in this game, kept so that a crash or a kill does not lose the bomb."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import platformdirs

from grammar.dialogue import Dialogue
from grammar.events import Hearing, Reading
from grammar.state import Restore, State
from models.store import home
from voice.errors import InputError
from voice.storage.logs import Appender, Record, read_records

_FORMAT = {"format": "ktane-voice journal", "version": 1}
_RECENT_SECONDS = 30 * 60


def journal_file() -> Path:
    folder = home() or platformdirs.user_state_path("ktane-voice", appauthor=False)
    return folder / "journal.jsonl"


def relive(dialogue: Dialogue, records: Iterable[Record]) -> State:
    """The dialogue is pure, so its inputs are all that need be stored."""
    state = State()
    for record in records:
        if "rules" in record:
            state = dialogue.after_restart(state, dict(record["rules"]))[0]
        elif record["readings"] is None:
            state = dialogue.after_silence(state)[0]
        else:
            readings = tuple(Reading(str(text), float(cost)) for text, cost in record["readings"])
            state = dialogue.hear(state, Hearing(readings, float(record["confidence"])))[0]
    return state


class Journal:
    def __init__(self, dialogue: Dialogue, warn: Callable[[str], None]) -> None:
        """`state` is where a recent game was cut short, and `earlier` is how it got there."""
        self._file = Appender(journal_file(), warn)
        self.earlier: list[Record] = []
        self.state = State()
        path = self._file.path
        try:
            if path.exists() and time.time() - path.stat().st_mtime < _RECENT_SECONDS:
                records = read_records(path, "ktane-voice journal", 1)[1:]
                self.state, self.earlier = relive(dialogue, records), records
        except (InputError, OSError, LookupError, TypeError, ValueError):
            warn(f"The last bomb cannot be resumed, because {path} is damaged; read it again.")

    def begin(self, rules: Mapping[str, str]) -> None:
        # Written anew, since a kill may have left half a line.
        with suppress(OSError):
            self._file.path.unlink()
        for record in (_FORMAT, *self.earlier, {"rules": rules}):
            self._file.record(record)

    def add(self, hearing: Hearing | None) -> None:
        if hearing is None:
            self._file.record({"readings": None})
        else:
            readings = list(map(astuple, hearing.readings))
            self._file.record({"readings": readings, "confidence": hearing.confidence})

    def end(self, state: State) -> None:
        """The game was left on purpose, so only an offer that got no reply is kept."""
        if not isinstance(state.offer, Restore):
            with suppress(OSError):
                self._file.path.unlink()
