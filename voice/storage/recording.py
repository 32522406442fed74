"""`--record`: each game as audio, a transcript and events, all valid at any moment."""

import struct
import wave
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec

from grammar.dialogue.notes.state import Manner, State
from grammar.events import Event, Heard, Ignored, Say, Silence, Solved
from models import disk
from voice.errors import InputError
from voice.printable import printable
from voice.storage import transcripts
from voice.storage.changes import Change
from voice.storage.journal_1 import Input
from voice.storage.logs import Appender, as_json, open_privately, read_log

_FORMAT = "ktane-voice recording"
_VERSION = 1
_RATE = 16_000
BOTH_EARS, SMALL_EAR = "both ears", "small ear"
"""The notes of who listens from here on. A game starts with the small ear."""


class Start(msgspec.Struct):
    """What a replay needs to begin in the same state."""

    rules: dict[str, str]
    synonyms: dict[str, str]
    resumed: Change = msgspec.field(default_factory=Change)
    """The bomb that was offered at the start."""
    earlier: list[Input] = []
    """Or the lines of the version 1 journal that held it."""
    manner: Manner = "normal"
    marks_end: bool = False
    """Whether a game that was recorded to its end closes with an `end` note."""


class Note(msgspec.Struct):
    """An event, or an input that is not in the audio."""

    event: str
    sample: int
    text: str = ""
    answer: str = ""


@dataclass(frozen=True)
class RecordedGame:
    start: Start
    notes: list[Note]
    damaged_line: int | None

    @property
    def is_unfinished(self) -> bool:
        return self.start.marks_end and not any(note.event == "end" for note in self.notes)


def games_in(folder: Path) -> list[Path]:
    """The event files, oldest first. Audio and transcript differ only in their suffix."""
    return sorted(folder.glob("game-*.jsonl"), key=lambda path: (len(path.name), path.name))


def read_game(path: Path) -> RecordedGame:
    log = read_log(path, _FORMAT, {_VERSION: Note})
    try:
        return RecordedGame(msgspec.convert(log.header, Start), log.entries, log.damaged_line)
    except ValueError as error:
        raise InputError(
            f"{path} is cut short or damaged at its first line; restore it or delete it."
        ) from error


class Recorder:
    """The first write that fails ends the recording, which leaves what space there is."""

    def __init__(self, folder: Path, start: Start, warn: Callable[[str], None]) -> None:
        self._warn, self._is_over = warn, False
        self._wav: wave.Wave_write | None = None
        self._open_files = ExitStack()
        self._samples = 0
        self._typed = ""
        self._is_stopped = self._is_waking = False
        try:
            self._path = _new_game(folder)
        except OSError as error:
            if not disk.is_full(error):
                raise InputError(
                    f"Cannot record in {folder} ({error.strerror}); name another folder."
                ) from error
            self._failed(folder, error)
            return
        self._events = Appender(self._path, self._failed)
        self._transcript = Appender(self._path.with_suffix(".txt"), self._failed)
        header = {"format": _FORMAT, "version": _VERSION, **msgspec.to_builtins(start)}
        self._record({**header, "marks_end": True})
        self._line(transcripts.HEADER)
        for module, version in start.rules.items():
            self._line(f"# rules: {module} {version}")

    def audio(self, pcm: bytes) -> None:
        """16-bit samples, exactly as the listener gets them; or silence, while it is stopped."""
        if self._is_over:
            return
        try:
            self._wav = self._wav or self._open_wav()
            self._wav.writeframes(bytes(len(pcm)) if self._is_stopped else pcm)
            self._wav_file.flush()
            self._samples += len(pcm) // 2
        except OSError as error:
            self._failed(self._path.with_suffix(".wav"), error)
        except struct.error:
            self._end(f"{self._path.with_suffix('.wav')} holds the 37 hours that a WAV file can")

    def note(self, name: str, text: str = "") -> None:
        """An input that is not in the audio, such as a typed line or whose voice it was."""
        if self._is_stopped and text:
            return
        self._record({"event": name, "text": text, "sample": self._samples})
        self._typed = text if name == "typed" else ""

    def __call__(self, event: Event) -> None:
        if self._is_waking and isinstance(event, Heard):
            # Neither the audio nor a typed line holds these words, and a replay needs them.
            self._is_waking = False
            self.note("typed", event.text)
        if record := as_json(event):
            self._record({**record, "sample": self._samples})
        match event:
            case Heard(text):
                self._line(text.replace("#", " "))
            case Ignored(text) if text:
                # Typed again, it is ignored again, and bears on the next line as it did.
                self._line(text if text == self._typed else f"# ignored: {text}")
            case Silence():
                self._line(transcripts.SILENCE)
            case Say():
                self._line(f"# said: {event.text}")
            case Solved(_, data):
                self._line(f"# expect: {data['answer']}")

    def close(self) -> None:
        self.note("end")
        self._is_over = True
        # Whatever closing may raise was already told when a write failed.
        with suppress(OSError, struct.error):
            self._open_files.close()

    def follow(self, state: State) -> None:
        self._is_waking = self._is_stopped and not state.stopped
        self._is_stopped = state.stopped

    def _open_wav(self) -> wave.Wave_write:
        file = open_privately(self._path.with_suffix(".wav"), "wb")
        self._wav_file = self._open_files.enter_context(file)
        wav = self._open_files.enter_context(wave.Wave_write(self._wav_file))
        wav.setparams((1, 2, _RATE, 0, "NONE", ""))
        return wav

    def _record(self, record: Mapping[str, object]) -> None:
        if not self._is_over:
            self._events.record(record)

    def _line(self, text: str) -> None:
        if not self._is_over:
            self._transcript.line(" ".join(printable(text).split()))

    def _failed(self, path: Path, error: OSError) -> None:
        self._end(f"Cannot write {path} ({error.strerror})")

    def _end(self, cause: str) -> None:
        self._is_over = True
        self._warn(f"{cause}, so the recording ends here; the game goes on.")


def _new_game(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"game-{number:03}.jsonl"
        if not any(folder.glob(f"{path.stem}.*")):
            # Another instance may be taking the same number.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
                break
    return path
