"""A program on a real pseudo-terminal, and the screen that a player would see. Not for Windows."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from select import select

import pyte

from benchmarks.rig.virtual_card import wait_for


class Terminal:
    def __init__(self, command, env=None, columns=80):
        from ptyprocess import PtyProcess

        self.process = PtyProcess.spawn(command, env=env, dimensions=(50, columns))
        self.printed = b""
        self._screen = pyte.Screen(columns, 50)
        self._screen.write_process_input = self.type
        self._is_open, self._reader = True, threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def lines(self):
        return [line.rstrip() for line in self._screen.display]

    def background_of(self, words):
        """Where they are last on the screen."""
        row, line = [(row, line) for row, line in enumerate(self.lines) if words in line][-1]
        return self._screen.buffer[row][line.index(words)].bg

    def shows(self, words, seconds=150):
        return wait_for(lambda: words in " ".join(" ".join(self.lines).split()), seconds)

    def type(self, keys):
        self.process.write(keys.encode())

    def hang_up(self):
        """As when the window is closed. A read under way would hold the terminal open."""
        self._is_open = False
        self._reader.join()
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), self.process.fd)

    def close(self):
        self.process.terminate(force=True)

    def _read(self):
        stream = pyte.ByteStream(self._screen)
        with suppress(EOFError, OSError, ValueError):
            while self._is_open:
                if select([self.process.fd], [], [], 0.1)[0]:
                    self.printed += (output := self.process.read(1 << 16))
                    stream.feed(output)
