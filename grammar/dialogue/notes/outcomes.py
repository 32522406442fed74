"""What an update did beside storing values, as facts. `reply/outcomes.py` has their words."""

from dataclasses import dataclass
from enum import Enum, auto

from grammar.api.module import Module
from grammar.dialogue.notes.state import Notes, Offer
from grammar.words.marks import Cell, Refusal


class Did(Enum):
    NEW_BOMB = auto()
    CANCELLED = auto()
    FOUND_NO_MODULE = auto()
    RETURNED = auto()
    """To a module that a strike would have sent back to its first stage."""
    SET_STRIKES = auto()
    """With no module to blame."""


class Struck(Enum):
    """The open module earned a strike."""

    AND_WENT_BACK = auto()
    AND_HAS_A_NEW_ANSWER = auto()
    AND_IS_UNCHANGED = auto()


@dataclass(frozen=True)
class RulesChanged:
    module: Module


@dataclass(frozen=True, eq=False)
class Resumed:
    question: Offer | None
    """One that was open then."""


@dataclass(frozen=True, eq=False)
class LeftBomb:
    """Unless the player says no."""

    former: Notes
    by_its_serial: bool = False


@dataclass(frozen=True, eq=False)
class Undone:
    before: Notes


Outcome = Did | Struck | RulesChanged | Resumed | LeftBomb | Undone


class Unfit(Enum):
    TOO_MUCH_WORK = auto()
    TOO_MANY_VALUES = auto()
    NO_SUCH_PLACE = auto()


@dataclass(frozen=True)
class Misplaced:
    cell: Cell


Obstacle = Unfit | Misplaced | Refusal
"""Why none of a line can be taken."""
