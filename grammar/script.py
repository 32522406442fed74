"""What a module declares, and the steps that it can ask the dialogue to take."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from grammar.fields import Field
from grammar.meanings import Cell
from grammar.phrases import Phrase, choice

if TYPE_CHECKING:
    from grammar.notes import Notes

NEVER = choice()


@dataclass(frozen=True)
class Ask:
    """Wait for the rest of a field."""

    field: Field
    preface: str = ""


@dataclass(frozen=True)
class Confirm:
    """Ask whether some cells hold these values. The player may also read them again."""

    field: Field
    start: int
    values: tuple[Cell, ...]
    preface: str = ""

    @property
    def stop(self) -> int:
        return self.start + len(self.values)


@dataclass(frozen=True)
class AskForMore:
    """A list may not be over."""

    field: Field


@dataclass(frozen=True)
class Stuck:
    """There is no answer until something is corrected."""

    reason: str


@dataclass(frozen=True)
class Answer:
    data: Mapping[str, str]
    """The JSON event's keys, `answer` among them."""
    groups: tuple[str, ...]
    """What to enter, in words, in groups that can be heard one at a time."""
    shown: tuple[str, ...]
    """The same groups, for the eye."""
    lead: str = ""
    tail: str = ""
    working: tuple[str, ...] = ()
    edgework: tuple[Field, ...] = ()
    """Edgework that nothing has checked, to be read back first."""
    settles: Mapping[Field, tuple[Cell, ...]] = field(default_factory=dict)
    """The readings that turned out right."""
    then: Field | None = None
    """What the next stage needs, if there is one."""


Step = Ask | Confirm | AskForMore | Stuck | Answer


@dataclass(frozen=True)
class Rules:
    """Published versions of a module's rules, the default first."""

    noun: str
    versions: tuple[str, ...]


@dataclass(frozen=True)
class Sample:
    """A random puzzle for the demo, the benchmark and the tests."""

    truth: Mapping[Field, tuple[Cell, ...]]
    answer: str


@dataclass(frozen=True, eq=False)
class Script:
    key: str
    title: str
    opener: Phrase
    fields: tuple[Field, ...]
    decide: Callable[["Notes"], Step]
    unprompted: tuple[Field, ...] = ()
    """Fields that may be read on, in this order, with no keyword. They must share no words."""
    clauses: Callable[[Field | None], Phrase] = lambda asked: NEVER
    """Keyworded clauses, given the field that is being asked for."""
    asides: Phrase = NEVER
    """Keyworded clauses of fixed length, after which unprompted values may go on."""
    unmistakable: Phrase = NEVER
    """Clauses that no other module has, and which therefore open this one."""
    mutter: Phrase = NEVER
    """What players say to themselves while they enter the answer."""
    rules: Rules | None = None
    sample: Callable[[Random, Mapping[str, Cell]], Sample] | None = None
    """Given the edgework by key."""
