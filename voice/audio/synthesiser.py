"""Text to samples, through a worker process that is replaced if it hangs or dies."""

import json
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from models.sound import Floats, trimmed
from voice.audio.files import stream
from voice.errors import Fault, InputError

_WORKER = Path(__file__).with_name("speech_worker.py")
_SECONDS_TO_START = 20.0
_SECONDS_TO_RENDER = 3.0


class Synthesiser:
    def __init__(self, voice: str = "", warn: Callable[[str], None] = lambda _: None) -> None:
        self.voice = voice
        self._warn = warn
        self._voices: list[str] = []
        self._worker: subprocess.Popen[str] | None = None
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.closed = False

    def voices(self) -> list[str]:
        self._running()
        return self._voices

    def render(self, text: str, rate: int) -> Floats:
        """At 16 kHz, with no silence at either end."""
        self._running()
        try:
            return self._render(text, rate)
        except Fault:
            self._stop()
            self._running()
            self._warn("The speech worker stopped answering, and was restarted.")
            return self._render(text, rate)

    def close(self) -> None:
        self.closed = True
        self._stop()

    def _render(self, text: str, rate: int) -> Floats:
        requests = self._running().stdin
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                path = Path(folder) / "speech.wav"
                request = {"text": text, "rate": rate, "voice": self.voice, "path": str(path)}
                print(json.dumps(request), file=requests, flush=True)
                self._reply(_SECONDS_TO_RENDER)
                audio = np.concatenate(list(stream(path)))
        except (OSError, ValueError, InputError) as error:
            raise Fault("The system's voice wrote no sound; check for a full disk.") from error
        return trimmed(audio, 50)

    def _running(self) -> subprocess.Popen[str]:
        if self.closed:
            raise Fault("Speech has been shut down.")
        if self._worker is None:
            self._worker = worker = subprocess.Popen(
                [sys.executable, "-P", str(_WORKER)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
            )
            self._replies = queue.SimpleQueue()
            threading.Thread(target=_forward, args=(worker, self._replies), daemon=True).start()
            self._voices = self._reply(_SECONDS_TO_START)["voices"]
            if self.voice and self.voice not in self._voices:
                self._warn(f"There is no voice {self.voice!r}; pick one with `ktane-voice check`.")
            return worker
        return self._worker

    def _reply(self, seconds: float) -> Any:
        try:
            reply = json.loads(self._replies.get(timeout=seconds))
        except (queue.Empty, ValueError):
            reply = {"error": "it does not answer"}
        if "error" in reply:
            self._stop()
            remedy = "install espeak-ng" if sys.platform == "linux" else "install a system voice"
            raise Fault(f"The system's voice does not work ({reply['error']}); {remedy}.")
        return reply

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            worker.wait()
        if worker and worker.stdin:
            with suppress(OSError):
                worker.stdin.close()


def _forward(worker: subprocess.Popen[str], replies: "queue.SimpleQueue[str]") -> None:
    """A pipe cannot be read with a timeout on Windows, but a queue can."""
    if worker.stdout:
        with worker.stdout:
            for line in worker.stdout:
                replies.put(line)
    replies.put("")
