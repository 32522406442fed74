"""Typed input: under a live view of the bomb in a terminal, and as plain lines from a pipe."""

import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from grammar.dialogue.reply.board import Board
from grammar.dialogue.turns import MOST_CHARACTERS
from voice.display.drawing import draw
from voice.display.status import Status

if TYPE_CHECKING:
    from prompt_toolkit.formatted_text import StyleAndTextTuples

OnLine = Callable[[str | None], None]
"""Given each typed line, and None when there will be no more."""


def read_piped_lines(on_line: OnLine) -> None:
    def read() -> None:
        # A file of our own, because Python aborts on exit if a thread is blocked on sys.stdin.
        if sys.stdin is not None:
            with open(
                sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
            ) as f:
                while line := f.readline(MOST_CHARACTERS + 2):
                    on_line(line.rstrip("\n"))
                    while line and not line.endswith("\n"):
                        line = f.readline(MOST_CHARACTERS)
        on_line(None)

    threading.Thread(target=read, daemon=True).start()


def print_board(board: Board) -> None:
    from prompt_toolkit import print_formatted_text
    from prompt_toolkit.formatted_text import FormattedText

    print_formatted_text(FormattedText(_view(board, shutil.get_terminal_size().columns)))


def _view(board: Board, columns: int) -> "StyleAndTextTuples":
    # Some consoles add a line of their own after a full one.
    return [piece for line in draw(board, columns - 1) for piece in (*line, ("", "\n"))]


class Screen:
    """Keeps the view and a prompt at the bottom. Printed lines scroll by above them."""

    def __init__(self, on_line: OnLine, on_quit: Callable[[], None]) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.patch_stdout import patch_stdout

        self._board, self._status = Board(listening=False, edgework=()), Status()
        self._closing = False
        self._prompt: PromptSession[str] = PromptSession(self._message, erase_when_done=True)
        self._restore = ExitStack()
        self._restore.enter_context(patch_stdout())
        self._thread = threading.Thread(target=self._read, args=(on_line, on_quit), daemon=True)
        self._thread.start()

    def show(self, board: Board, status: Status) -> None:
        if (board, status) != (self._board, self._status):
            self._board, self._status = board, status
            self._prompt.app.invalidate()

    def close(self) -> None:
        self._closing = True
        application = self._prompt.app
        if application.is_running and application.loop:
            application.loop.call_soon_threadsafe(lambda: application.exit(result=""))
        self._thread.join(1)
        self._restore.close()

    def _message(self) -> "StyleAndTextTuples":
        view = _view(self._board, self._prompt.output.get_size().columns)
        return [*view, *self._status.styled(), ("", "\n> ")]

    def _read(self, on_line: OnLine, on_quit: Callable[[], None]) -> None:
        try:
            while not self._closing:
                on_line(self._prompt.prompt(handle_sigint=False))
        # The last is how a terminal that was closed fails.
        except (KeyboardInterrupt, EOFError, OSError):
            on_quit()
