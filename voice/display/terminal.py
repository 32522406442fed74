"""Typed input: under a live view of the bomb in a terminal, and as plain lines from a pipe."""

import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from grammar.dialogue.board import Board, Panel, Tile
from grammar.dialogue.turns import MOST_CHARACTERS
from voice.display.printing import wrapped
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


def draw(board: Board) -> str:
    lines = [
        "   ".join(f"{panel.name} {_row(panel.rows[0], 1)}" for panel in board.edgework),
    ]
    if board.module:
        lines += ["", board.module, *_side_by_side(board.panels)]
    if board.answer:
        groups = enumerate(board.answer)
        lines.append("ANSWER  " + " ".join(f"[{g}]" if n == board.group else g for n, g in groups))
    return "\n".join([*lines, *[f"WAITING FOR  {board.question}"] * bool(board.question)])


def _row(tiles: tuple[Tile, ...], width: int) -> str:
    cells = ((tile.text or ".").rjust(width) + ("?" if tile.doubtful else " ") for tile in tiles)
    return "".join(cells)


def _side_by_side(panels: tuple[Panel, ...]) -> list[str]:
    columns = [[panel.name, *(_row(row, 2) for row in panel.rows)] for panel in panels]
    height = max(map(len, columns), default=0)
    padded = [
        [line.ljust(max(map(len, column))) for line in column + [""] * (height - len(column))]
        for column in columns
    ]
    return ["   ".join(parts).rstrip() for parts in zip(*padded, strict=True)]


class Screen:
    """Keeps the view and a prompt at the bottom. Printed lines scroll by above them."""

    def __init__(self, on_line: OnLine, on_quit: Callable[[], None]) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.patch_stdout import patch_stdout

        self._view, self._status = "", Status()
        self._closing = False
        self._prompt: PromptSession[str] = PromptSession(self._message, erase_when_done=True)
        self._restore = ExitStack()
        self._restore.enter_context(patch_stdout())
        self._thread = threading.Thread(target=self._read, args=(on_line, on_quit), daemon=True)
        self._thread.start()

    def show(self, view: str, status: Status) -> None:
        if (view, status) != (self._view, self._status):
            self._view, self._status = view, status
            self._prompt.app.invalidate()

    def close(self) -> None:
        self._closing = True
        application = self._prompt.app
        if application.is_running and application.loop:
            application.loop.call_soon_threadsafe(lambda: application.exit(result=""))
        self._thread.join(1)
        self._restore.close()

    def _message(self) -> "StyleAndTextTuples":
        width = self._prompt.output.get_size().columns
        view = "".join(f"{wrapped(line, width, 2)}\n" for line in self._view.split("\n"))
        return [("", f"{'-' * min(width - 1, 60)}\n{view}"), *self._status.styled(), ("", "\n> ")]

    def _read(self, on_line: OnLine, on_quit: Callable[[], None]) -> None:
        try:
            while not self._closing:
                on_line(self._prompt.prompt(handle_sigint=False))
        except (KeyboardInterrupt, EOFError):
            on_quit()
