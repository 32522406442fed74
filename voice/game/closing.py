"""Closing the terminal, or the console's window, is leaving on purpose."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CTRL_CLOSE_EVENT = 2

if sys.platform == "win32":

    @contextmanager
    def on_closing(leave: Callable[[], None]) -> Iterator[None]:
        """Windows ends the process when its handler returns, so that waits for the block to end."""
        has_left = threading.Event()

        def handle(event: int) -> bool:
            if event == _CTRL_CLOSE_EVENT:
                leave()
                has_left.wait()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            has_left.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def on_closing(leave: Callable[[], None]) -> Iterator[None]:
        """Unless the player has asked, as with nohup, for the game to outlast its terminal."""
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda number, frame: leave())
        yield
