"""What a module can have the dialogue do. It goes on after a Tell, and stops at any other."""

import re
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from grammar.api.slots import Cells, Slot
from grammar.syntax.phrases import Meaning
from grammar.words.values import in_full


@dataclass(frozen=True)
class Tell:
    """Something for the player to do."""

    answer: str
    """As the JSON event gives it."""
    words: str | tuple[str, ...]
    """A sentence, or groups of words that can be heard one at a time."""
    lead: str = ""
    """The few words that let the player catch a mishearing."""
    tail: str = ""
    shown: tuple[str, ...] = ()
    """The groups for the eye, if they are not the answer itself."""
    working: tuple[str, ...] = ()
    """What the player hears on asking why."""
    extra: Mapping[str, str] = field(default_factory=dict)
    """More keys for the event, or another `module`."""
    settles: Mapping[Slot, Cells] = field(default_factory=dict)
    """The readings that turned out right."""
    supersedes: bool = False
    """The stage's earlier answers are done with, and are not said again."""

    @property
    def groups(self) -> tuple[str, ...]:
        return (self.words,) if isinstance(self.words, str) else self.words


def standing(tells: list[Tell]) -> list[Tell]:
    """Of one stage's answers, those that the player may still need."""
    return tells[max((at for at, tell in enumerate(tells) if tell.supersedes), default=0) :]


def because(reason: str) -> tuple[str]:
    """A reason as the working of a Tell: one sentence, with its numbers in words."""
    words = re.sub(r"\d+", lambda number: in_full(int(number[0])), reason)
    return (f"{words[:1].upper()}{words[1:]}.",)


@dataclass(frozen=True)
class Ask:
    """For the rest of a slot, or for the row of it that starts at a cell, read or not."""

    slot: Slot
    preface: str = ""
    start: int | None = None
    optional: bool = False
    """The module may just as well be over."""
    expected: bool = False
    """Though optional, more is likely, so the module's name comes back to this copy."""
    asking: str = ""
    """In place of the usual words."""


@dataclass(frozen=True)
class Check:
    """Whether some cells hold these values. The player may also read them again."""

    slot: Slot
    start: int
    values: Cells
    preface: str = ""

    @property
    def stop(self) -> int:
        return self.start + len(self.values)


@dataclass(frozen=True)
class YesOrNo:
    """Each reply counts as if the player had said words with that meaning."""

    question: str
    yes: Meaning
    no: Meaning


@dataclass(frozen=True)
class Wait:
    """In silence, since the player may not have finished."""

    slot: Slot


@dataclass(frozen=True)
class Stuck:
    """There is no answer until something is corrected."""

    reason: str


Question = Ask | Check | YesOrNo | Wait | Stuck
Steps = Iterator[Tell | Question]
_T = TypeVar("_T")
Asking = Generator[Question, None, _T]
