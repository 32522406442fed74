"""Events as plain lines or as JSON."""

import json
import sys

from grammar.events import Event, Heard, Ignored, Say, Solved, Tone
from voice.game.session import Observer
from voice.printable import printable
from voice.storage.logs import as_json


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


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
    print(f"{label:<10} {printable(text)}", flush=True)


def describe_answer(answer: Solved) -> str:
    others = (f"{name} {value}" for name, value in answer.data.items() if name != "answer")
    return ", ".join((answer.data["answer"], *others))
