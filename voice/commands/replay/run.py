"""One replay: all that can be played is played, and what went wrong is told at the end."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from voice.display.printing import warn
from voice.errors import Fault, InputError
from voice.hearing.engines.loading import load_engine
from voice.printable import printable
from voice.storage.transcripts import is_same_answer

if TYPE_CHECKING:
    from models.sound import Floats
    from voice.audio.files import AudioFile
    from voice.hearing.engines.engine import Engine

_ANSWERS_SHOWN = 5


@dataclass(frozen=True)
class Options:
    engine: str = "auto"
    vosk_folder: str | None = None
    json: bool = False
    track: int | None = None
    speaker: str | None = None


class Run:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.bad_input: list[str] = []
        self._unmet: list[str] = []

    def engine(self) -> "Engine":
        return load_engine(self.options.engine, self.options.vosk_folder, warn)

    @contextmanager
    def despite_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.bad_input.append(str(error))

    def blocks(self, audio: "AudioFile") -> Iterator["Floats"]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        from models.sound import RATE

        console = Console(stderr=True)
        shares_screen = sys.stdout.isatty()
        bar = Progress(
            console=console,
            transient=True,
            redirect_stdout=shares_screen,
            disable=not console.is_terminal,
        )
        with bar, self.despite_damage():
            task = bar.add_task(escape(printable(Path(audio.name).name)), total=audio.seconds)
            for block in audio.blocks():
                yield block
                bar.advance(task, len(block) / RATE)

    def compare(
        self, source: str, expected: Sequence[str], got: Sequence[str], remedy: str
    ) -> None:
        same = sum(takewhile(bool, map(is_same_answer, expected, got)))
        if same == len(expected) == len(got):
            return
        same *= max(len(expected), len(got)) > _ANSWERS_SHOWN
        where = f", from answer {same + 1} on," if same else ""
        self._unmet.append(
            f"{source}{where} expected {_listed(expected[same:])} but got {_listed(got[same:])}; "
            f"{remedy}."
        )

    def finish(self) -> None:
        if self.bad_input:
            raise InputError(" ".join(self.bad_input + self._unmet))
        if self._unmet:
            raise Fault(" ".join(self._unmet))


def _listed(answers: Sequence[str]) -> str:
    more = f" and {len(answers) - _ANSWERS_SHOWN} more" * (len(answers) > _ANSWERS_SHOWN)
    return ", then ".join(answers[:_ANSWERS_SHOWN]) + more or "no answer"
