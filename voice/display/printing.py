"""Events as plain lines or as JSON."""

import json
import shutil
import sys
import textwrap
from typing import TextIO

from grammar.events import Event, Heard, Ignored, Say, Solved, Tone
from voice.game.session import Observer
from voice.printable import printable
from voice.storage.logs import as_json


def wrapped(line: str, width: int, indent: int = 0) -> str:
    """Broken only at spaces, so that a path or an address can still be copied."""
    return textwrap.fill(
        line,
        # Some consoles add a line of their own after a full one.
        max(width - 1, 20),
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def warn(message: str) -> None:
    _print(printable(message), sys.stderr)


def print_reasons(reasons: list[str]) -> None:
    for reason in reasons:
        _print(f"{'why':<10} {printable(reason)}", sys.stderr, indent=11)


def _print(line: str, stream: TextIO, indent: int = 0) -> None:
    """A pipe gets one line for each message, however long."""
    if stream.isatty():
        line = wrapped(line, shutil.get_terminal_size().columns, indent)
    print(line, file=stream, flush=True)


def printer(as_json_lines: bool) -> Observer:
    return _print_json if as_json_lines else _print_plain


def _print_json(event: Event) -> None:
    if record := as_json(event):
        print(json.dumps(record), flush=True)


def _print_plain(event: Event) -> None:
    match event:
        case Heard(text):
            label = "you"
        case Ignored(text) if text:
            label = "ignored"
        case Say():
            label, text = "assistant", event.text
        case Solved():
            label, text = "answer", describe_answer(event)
        case Tone("puzzled"):
            label, text = "assistant", '(Not understood. "Help" lists what fits here.)'
        case _:
            return
    _print(f"{label:<10} {printable(text)}", sys.stdout, indent=11)


def describe_answer(answer: Solved) -> str:
    others = (f"{name} {value}" for name, value in answer.data.items() if name != "answer")
    return ", ".join((answer.data["answer"], *others))
