"""The system's voices, through a worker process that is replaced if it hangs or dies."""

import multiprocessing
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import soundfile
import soxr

from models.sound import RATE, Floats, trimmed
from voice.audio.speech_worker import serve
from voice.errors import Fault

_SECONDS_TO_START = 20.0
_SECONDS_TO_RENDER = 3.0
_REMEDY = "install espeak-ng" if sys.platform == "linux" else "add one in the system's settings"


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self.voices: dict[str, bool] = self._reply(_SECONDS_TO_START)

    def save(self, text: str, voice: str, rate: int, path: Path) -> None:
        # A dead worker shows in the reply.
        with suppress(OSError):
            self._pipe.send((text, voice, rate, str(path)))
        self._reply(_SECONDS_TO_RENDER)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _reply(self, seconds: float) -> Any:
        reply = "it does not answer"
        with suppress(EOFError, OSError):
            reply = self._pipe.recv() if self._pipe.poll(seconds) else reply
        if isinstance(reply, str):
            self.stop()
            raise Fault(f"The system's voice does not work ({reply}); {_REMEDY}.")
        return reply


class SystemVoice:
    """Without a name, or with one that is gone, an English voice: the usual one if it is."""

    def __init__(self, name: str = "", warn: Callable[[str], None] = lambda _: None) -> None:
        self._warn = warn
        self._worker = _Worker()
        self._closed = False
        self._kept = lru_cache(maxsize=96)(self.render)
        voices = self._worker.voices
        self.english = [voice for voice, is_english in voices.items() if is_english]
        self.others = [voice for voice, is_english in voices.items() if not is_english]
        if name not in voices and not self.english:
            self.close()
            raise Fault(f"The system has no English voice; {_REMEDY}.")
        self.name = name if name in voices else self.english[0]

    def stream(self, text: str, rate: int) -> Iterator[Floats]:
        yield self._kept(text, rate)

    def warm_up(self) -> tuple[str, ...]:
        return ()

    def render(self, text: str, rate: int) -> Floats:
        """At 16 kHz, with no silence at either end."""
        try:
            return self._render(text, rate)
        except Fault:
            if self._closed:
                raise
            self._worker.stop()
            self._worker = _Worker()
            self._warn("The speech worker stopped answering, and was restarted.")
            return self._render(text, rate)

    def close(self) -> None:
        self._closed = True
        self._worker.stop()

    def _render(self, text: str, rate: int) -> Floats:
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                path = Path(folder) / "speech.wav"
                self._worker.save(text, self.name, rate, path)
                audio, its_rate = soundfile.read(path, dtype="float32", always_2d=True)
                return trimmed(soxr.resample(audio.mean(axis=1), its_rate, RATE), 50)
        except (OSError, ValueError, soundfile.LibsndfileError) as error:
            raise Fault("The system's voice wrote no sound; check for a full disk.") from error
