"""Shorthand for holding a conversation in a test."""

import json
from pathlib import Path

from grammar.dialogue.notes.state import State
from grammar.events import Hearing, Reading, Say, Solved
from grammar.expert import expert
from voice.game.session import Session

CASES = Path(__file__).parent / "cases"
DIALOGUE = expert()
EDGEWORK = (
    "serial kilo tango four november echo three",
    "three batteries",
    "one indicator",
    "two ports",
)
ROWS = ("one star zero one", "zero star one one", "one zero one zero", "one zero one one")
GRID = ("not karnaugh", *ROWS)
SOLVED = (*EDGEWORK, *GRID)
TRITS = "11001*1100100000"
LETTERS = ("yellow cipher", "bravo oscar tango victor alpha tango")
PAGE_TWO = ("one seventeen seven", "sixteen nineteen sixteen", "zero twenty four seventeen")
PAGE_THREE = ("nineteen twenty four fifteen", "twenty one one fifteen", "nine two fourteen")
CIPHER = (*LETTERS, *PAGE_TWO, *PAGE_THREE)


def cases(name):
    return json.loads((CASES / f"{name}.json").read_bytes())


def heard(*readings, confidence=1.0):
    """An utterance from a recogniser: texts, or pairs of text and cost."""
    pairs = ((each, 0.0) if isinstance(each, str) else each for each in readings)
    return Hearing(tuple(Reading(*pair) for pair in pairs), confidence)


class Talk(Session):
    def __init__(self, *lines, dialogue=DIALOGUE, manner="normal"):
        self.events = []
        super().__init__(dialogue, State(manner=manner), verbatim=[self.events.append])
        self(*lines)

    def __call__(self, *lines):
        """Say each line, or `...` for a long silence. Returns the reply to the last."""
        start = len(self.events)
        for line in lines:
            start = len(self.events)
            if line is ...:
                self.fall_silent()
            else:
                self.hear(Hearing.typed(line) if isinstance(line, str) else line)
        return " ".join(event.text for event in self.events[start:] if isinstance(event, Say))

    @property
    def answers(self):
        return [event.data["answer"] for event in self.events if isinstance(event, Solved)]

    @property
    def transcript(self):
        lines = (event for event in self.events if hasattr(event, "text"))
        return "\n".join(f"{type(event).__name__}: {event.text}" for event in lines)

    @property
    def bomb(self):
        """All that is held of the edgework and the open module."""
        return self.state.notes.held

    def value(self, name):
        """What the edgework or the open module's first stage holds in this slot."""
        notes = self.state.notes
        held = {**notes.casing.entries, **(notes.sheet.pages[0].entries if notes.sheet else {})}
        return " ".join(str(v) for slot, e in held.items() if slot.name == name for v in e.values)
