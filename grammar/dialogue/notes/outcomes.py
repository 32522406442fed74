"""What an update did beside storing values, as facts. `reply/outcomes.py` has their words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from grammar.api.entries import Entry
from grammar.api.module import Module
from grammar.dialogue.notes.state import Doubt, Notes, Offer
from grammar.words.marks import Cell, Manual, Refusal, Stranger, Which


class Did(Enum):
    NEW_BOMB = auto()
    CANCELLED = auto()
    FOUND_NO_MODULE = auto()
    RETURNED = auto()
    """To a module that a strike would have sent back to its first stage."""
    SET_STRIKES = auto()
    """With no module to blame."""
    CALLED_DONE_EARLY = auto()
    """Where more of the module is expected."""


@dataclass(frozen=True)
class Struck:
    sheet: int
    """The number of the one that earned it."""
    effect: Literal["went back", "new answer", "none"]


@dataclass(frozen=True)
class RulesChanged:
    module: Module


@dataclass(frozen=True, eq=False)
class Resumed:
    question: Offer | None
    """One that was open then."""
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True, eq=False)
class LeftBomb:
    """Unless the player says no."""

    former: Notes
    by_its_serial: bool = False


@dataclass(frozen=True, eq=False)
class Undone:
    before: Notes


@dataclass(frozen=True)
class Logged:
    """In a line that goes on to another module."""

    stage: int
    entry: Entry


Outcome = (
    Logged | Did | Struck | RulesChanged | Resumed | LeftBomb | Undone | Stranger | Manual | Which
)


class Unfit(Enum):
    TOO_MUCH_WORK = auto()
    TOO_MANY_VALUES = auto()
    NO_SUCH_PLACE = auto()


@dataclass(frozen=True)
class Misplaced:
    cell: Cell


Obstacle = Unfit | Misplaced | Refusal
"""Why none of a line can be taken."""
