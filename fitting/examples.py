"""The labelled lines, and the situations that they are said in."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.events import Hearing
from grammar.modules import all_modules
from grammar.words.weighing import VALUE_WORDS

DATA = Path(__file__).with_name("data")
CASES = Path(__file__).parent.parent / "tests" / "cases"
OPENING = "tell or survey"
_OURS = VALUE_WORDS | {
    "what",
    "again",
    "which",
    "why",
    "how",
    "where",
    "hello",
    "done",
    "yes",
    "no",
}
"""By themselves, these may well be meant for us."""
RENDERINGS = DATA / "moves" / "recognised.tsv"


class Example(NamedTuple):
    situation: str
    label: str
    line: str


def examples_in(path: Path) -> list[Example]:
    return [Example(*row.split("\t")) for row in path.read_text("utf-8").splitlines()]


def example_files() -> list[Path]:
    return sorted((DATA / "moves").glob("*.tsv"))


def dialogue_files() -> list[Path]:
    """But for the known faults and the colour ciphers, which rules must pass, and not a fit."""
    paths = sorted((CASES / "talk").glob("*.json"))
    return [path for path in paths if not path.stem.startswith(("slips", "strangers", "ciphers"))]


def chat() -> list[Example]:
    """Talk to the chat, which belongs to no situation."""
    paths = sorted((DATA / "chat").glob("*.txt"))
    return [Example("", "aside", line) for p in paths for line in p.read_text("utf-8").splitlines()]


def scraps() -> list[Example]:
    """A few words of such talk, as a pause or a noise may leave them."""
    random, found = Random(1), set[str]()
    for words in (each.line.split() for each in chat()[::2]):
        start = random.randrange(len(words))
        found.add(" ".join(words[start : start + random.randint(1, 3)]))
    return [Example("", "aside", line) for line in sorted(found) if _OURS.isdisjoint(line.split())]


def openings() -> list[Example]:
    """The sentences that the modules keep, which may or may not hold values."""
    usual = (module for module in all_modules() if not module.is_rare)
    return [Example("", OPENING, line) for module in usual for line in module.looks.splitlines()]


def digest() -> str:
    """Of all the examples, whatever line endings a checkout gave them."""
    paths = sorted(path for path in DATA.rglob("*") if path.is_file())
    return f"{zlib.crc32(''.join(path.read_text('utf-8') for path in paths).encode()):08x}"


def situations(dialogue: Dialogue) -> dict[str, State]:
    lines = json.loads((DATA / "situations.json").read_bytes())
    return {name: [State(), *_states(dialogue, before)][-1] for name, before in lines.items()}


def _states(dialogue: Dialogue, lines: Sequence[str]) -> Iterator[State]:
    state = State()
    for line in lines:
        state, _ = dialogue.hear(state, Hearing.typed(line))
        yield state
