"""Brings the large ear into a live game, and takes it out again if it fails."""

import multiprocessing
import sys
import time
from collections import deque
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache, partial
from typing import Any

from models.catalogue import PARAKEET
from models.parakeet.pieces import Pieces
from models.sound import Floats
from voice.display.printing import warn
from voice.hearing.ear_worker import DECLINE, TOO_SLOW, Coming, Failed, Fetched, Ready, serve
from voice.hearing.engines.both import Awaited, BothEars
from voice.storage.recording import BOTH_EARS, SMALL_EAR, Recorder

_STOPPED = "The large ear has stopped, perhaps for lack of memory; it is tried again next game."
# In seconds.
_LONGEST_WAIT = 5.0
_LONG_WAIT = 1.0
_LONG_WAITS_IN_A_ROW = 3


class Arrival:
    def __init__(self, engine: BothEars, recorder: Recorder | None) -> None:
        self.progress = ""
        """For the status line, while it is being fetched."""
        self._engine, self._recorder = engine, recorder
        self._ear: _RemoteEar | None = None
        self._is_over = False
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._worker = context.Process(target=serve, args=(far_end,), daemon=True)
        try:
            self._worker.start()
        except OSError:
            self._give_up(_STOPPED)
        far_end.close()

    def tend(self) -> None:
        """Call it between turns."""
        if self._is_over:
            return
        if self._ear and self._ear.fault:
            self._give_up(self._ear.fault)
        try:
            while not (self._ear or self._is_over) and self._pipe.poll():
                self._take(self._pipe.recv())
        except (EOFError, OSError):
            self._give_up(_STOPPED)

    def close(self) -> None:
        self._is_over, self.progress = True, ""
        if self._worker.is_alive():
            self._worker.kill()
            self._worker.join()

    def _take(self, news: Coming | Fetched | Failed | Ready) -> None:
        match news:
            case Coming(0):
                warn("The large ear is being prepared, and will join this game.")
            case Coming(size):
                warn(
                    f"A second, large ear is coming while you play ({size / 1e6:,.0f} MB to "
                    f"download); to decline it, run {DECLINE} and start again."
                )
            case Fetched(percent):
                self.progress = f"large ear {percent}%" if percent < 100 else "preparing large ear"
                if percent and percent % 20 == 0 and not sys.stderr.isatty():
                    warn(f"The large ear is {percent}% here.")
            case Failed(reason):
                self._give_up(reason)
            case Ready():
                self._engine.large = self._ear = _RemoteEar(self._pipe, Pieces(PARAKEET.folder))
                self.progress = ""
                self._note(BOTH_EARS)
                warn("Both ears are listening.")

    def _give_up(self, reason: str) -> None:
        if self._ear:
            self._engine.large = None
            self._note(SMALL_EAR)
        self.close()
        warn(f"{reason} The game goes on with the small ear.")

    def _note(self, ears: str) -> None:
        if self._recorder:
            self._recorder.note(ears)


class _RemoteEar:
    """It works in the pause, while the small ear does."""

    def __init__(self, pipe: Any, pieces: Pieces) -> None:
        self.pieces, self.fault = pieces, ""
        self._pipe, self._thread = pipe, ThreadPoolExecutor(1)
        self._latest: Future[Floats] = Future()
        self._waits: deque[float] = deque([0], maxlen=_LONG_WAITS_IN_A_ROW)

    def begin(self, audio: Floats) -> Awaited:
        self._latest.cancel()
        self._latest = self._thread.submit(self._ask, audio)
        return cache(partial(self._wait, self._latest))

    def _ask(self, audio: Floats) -> Floats:
        self._pipe.send(audio)
        frames: Floats = self._pipe.recv()
        return frames

    def _wait(self, work: Future[Floats]) -> Floats | None:
        if self.fault:
            return None
        started = time.monotonic()
        try:
            frames = work.result(_LONGEST_WAIT)
        except CancelledError:
            return None
        except (EOFError, OSError) as error:
            self.fault = TOO_SLOW if isinstance(error, TimeoutError) else _STOPPED
            return None
        self._waits.append(time.monotonic() - started)
        if min(self._waits) > _LONG_WAIT:
            self.fault = TOO_SLOW
        return frames
