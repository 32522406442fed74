"""The one process that runs pyttsx3. It renders to files, and ends when its pipe closes."""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any


def serve(pipe: Connection) -> None:
    """Sends the voices or the reason for having none, then answers each request with None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The drivers print, and `--json` needs stdout to itself.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    try:
        import pyttsx3

        engine = Engine(pyttsx3.init())
    except Exception as error:  # Each driver fails in its own way.
        pipe.send(str(error) or type(error).__name__)
        return
    pipe.send(engine.voices)
    with suppress(EOFError, OSError):
        while True:
            engine.save(*pipe.recv())
            pipe.send(None)


class Engine:
    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._present = engine.getProperty("voice")
        found = sorted(engine.getProperty("voices"), key=lambda voice: voice.id != self._present)
        self._ids = {str(voice.name): voice.id for voice in found}
        self.voices = {str(voice.name): _is_english(voice) for voice in found}
        """Whether each speaks English. The system's usual voice comes first."""

    def save(self, text: str, voice: str, rate: int, path: str) -> None:
        engine = self._engine
        if self._ids[voice] != self._present:
            self._present = self._ids[voice]
            engine.setProperty("voice", self._present)
        engine.setProperty("rate", rate)
        engine.save_to_file(text, path)
        if sys.platform == "linux":
            # runAndWait() also stops espeak, which at random loses the rate or the line itself.
            engine.proxy.startLoop(True)
        else:
            engine.runAndWait()
            # Left idle, as 2.99 leaves it, the engine would start the next line outside its loop.
            engine.proxy.setBusy(True)


def _is_english(voice: Any) -> bool:
    # Windows gives no languages, but has them in each voice's name.
    languages = [str(language).lower()[:2] for language in voice.languages or ()]
    return "en" in languages or "english" in voice.name.lower()
