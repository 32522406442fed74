"""The process that fetches the large ear and then runs it.

Loading it would hold up the audio's threads for seconds, and running out of memory ends only this.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil

from models import store
from models.catalogue import PARAKEET
from models.sound import Floats, silence

DECLINE = "`ktane-voice settings engine whisper`"
TOO_SLOW = f"This computer is too slow or too busy for the large ear; {DECLINE} stops trying it."
_LEAST_MEMORY = 1_000_000_000
_TRIAL = silence(2)
_SLOWEST_TRIAL = 0.6
"""Seconds. With more, each reply would come about twice as late."""


class Coming(NamedTuple):
    size: int
    """Bytes to download."""


class Fetched(NamedTuple):
    percent: int


class Failed(NamedTuple):
    reason: str


class Ready(NamedTuple):
    """From here on, each piece of audio is answered with its frames."""


def serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_game, daemon=True).start()
    with suppress(EOFError, OSError):
        try:
            network = _prepared(pipe)
        except store.ModelError as error:
            pipe.send(Failed(str(error)))
            return
        pipe.send(Ready())
        while True:
            pipe.send(network(pipe.recv()))


def _end_with_the_game() -> None:
    if game := multiprocessing.parent_process():
        game.join()
        os._exit(0)


def _prepared(pipe: Connection) -> Callable[[Floats], Floats]:
    if psutil.virtual_memory().available < _LEAST_MEMORY:
        raise store.ModelError("The large ear needs 1 GB of free memory; close other programs.")
    store.require_library(PARAKEET)
    from models.parakeet.network import Network

    _install(pipe)
    network = Network(PARAKEET.folder)
    for _ in range(3):
        started = time.monotonic()
        network(_TRIAL)
        if time.monotonic() - started < _SLOWEST_TRIAL:
            return network
    raise store.ModelError(TOO_SLOW)


def _install(pipe: Connection) -> None:
    told = None

    def tell(done: int, total: int) -> None:
        nonlocal told
        if (latest := Fetched(100 * done // total)) != told:
            pipe.send(told := latest)

    try:
        store.verify(PARAKEET)
    except store.ModelError:
        pipe.send(Coming(missing := store.bytes_to_fetch(PARAKEET)))
        tell(PARAKEET.size - missing, PARAKEET.size)
        store.fetch(PARAKEET, tell)
    else:
        # A kill may have come between installing it and tidying up.
        with suppress(OSError):
            store.discard_downloads(PARAKEET)
