"""The marks that phrases leave for the dialogue."""

from dataclasses import dataclass
from enum import Enum, auto

Cell = str | int


@dataclass(frozen=True)
class Into:
    """The values that follow go to this field: to cells start to stop, or else to its first gap."""

    field: str
    start: int | None = None
    stop: int = 0
    resumes: bool = False
    """The player may be going on with a half-read span, not starting it over."""
    any_block: bool = False
    """The span counts from the start of a block, such as a page, which was not named."""


@dataclass(frozen=True)
class Value:
    value: Cell
    whole: bool = False
    """Typed as a number, so it is not half of one."""


@dataclass(frozen=True)
class Comma:
    """A short pause, or punctuation, before the next value."""


@dataclass(frozen=True)
class Item:
    """Part of a list that is counted. Items with the same label count once."""

    field: str
    label: str | None = None
    count: int = 1
    typed: bool = False


@dataclass(frozen=True)
class Open:
    module: str
    afresh: bool = True
    """Whether a finished module starts over."""


@dataclass(frozen=True)
class OtherRules:
    module: str


@dataclass(frozen=True)
class Group:
    index: int


@dataclass(frozen=True)
class Refusal:
    """Understood, but impossible."""

    reason: str


class Command(Enum):
    YES = auto()
    NO = auto()
    DONE = auto()
    UNDO = auto()
    CANCEL = auto()
    NEW_BOMB = auto()
    STRIKE = auto()
    REPEAT = auto()
    SLOWER = auto()
    FASTER = auto()
    SPELL = auto()
    STEP = auto()
    ALL_AT_ONCE = auto()
    NEXT = auto()
    BACK = auto()
    READ_BACK = auto()
    STATUS = auto()
    EXPLAIN = auto()
    HELP = auto()
    STOP = auto()
    START = auto()
    MUTTER = auto()
