"""The marks that phrases leave for the dialogue."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Literal

from grammar.syntax.parser import Enter

Cell = str | int


@dataclass(frozen=True)
class Value:
    value: Cell
    column: int | None = None
    """Its place in a record, if the word tells that."""
    whole: bool = False
    """Typed as a number, so it is not half of one."""
    alike: tuple[Cell, ...] = ()
    """What else it may be, if it was heard and not typed."""
    everyday: bool = False
    """So common a word that, with no keyword before it, it is confirmed."""
    worth: ClassVar[float] = 1.0
    """A reading that explains a word beats one that passes over it."""


@dataclass(frozen=True)
class Name:
    """The keyword of a slot."""

    slot: str


class Axis(Enum):
    BLOCK = auto()
    ROW = auto()
    CELL = auto()
    EDGE = auto()
    """As in "ends with": the first cells of a row, or its last."""
    ANY = auto()
    """As in "the second one": a row if there are rows, and otherwise a cell."""


Index = int | Literal["next", "middle", "this"]
"""From 0, or from the end if negative."""


@dataclass(frozen=True)
class Part:
    axis: Axis
    index: Index
    count: int = 1


@dataclass(frozen=True)
class Times:
    """Of the value that follows."""

    count: int


@dataclass(frozen=True)
class Same:
    """As this part, or else as the one before."""

    index: int | None = None


class Op(Enum):
    AND = auto()
    BREAK = auto()
    """A comma, "then" or "next": a row probably ends here."""
    PAUSE = auto()
    BRIDGE = auto()
    """A pause in the middle of a phrase."""
    NO = auto()
    MISTAKE = auto()
    """Like NO, it takes back what was just said, but it is no reply to a question."""
    SORRY = auto()
    """Likewise, but it may also mean nothing."""
    INSTEAD = auto()
    """The values before it are a correction."""
    NOT = auto()
    WRONG = auto()
    SCRATCH = auto()
    ALL = auto()
    TWICE = auto()
    ONWARDS = auto()
    TRAILING = auto()
    """The keyword or part that follows belongs to the values before it."""
    MORE = auto()
    HEDGE = auto()
    """What was taken is said back."""
    DOUBT = auto()
    """What was taken is confirmed. An operator that was not understood leaves this."""

    @property
    def is_slight(self) -> bool:
        return self in (Op.AND, Op.BREAK)


RETRACTIONS = (Op.NO, Op.MISTAKE, Op.SORRY)


@dataclass(frozen=True)
class Open(Enter):
    copy: Literal["", "another", "earlier"] = ""


@dataclass(frozen=True)
class Stage:
    index: int | None
    """None for the next one, whichever that is."""


@dataclass(frozen=True)
class Item:
    """Some of the batteries, indicators or ports: one by name, or a number of one sort."""

    slot: str
    label: str = ""
    sort: str = ""
    count: int = 1


@dataclass(frozen=True)
class Lamp:
    """Said of the indicators that the same line names."""

    sort: Literal["lit", "unlit"]


@dataclass(frozen=True)
class Bound:
    """On the number of batteries."""

    least: int = 0
    most: int = 99


@dataclass(frozen=True)
class Listing:
    """A list of edgework begins, or is said to be whole."""

    slot: str
    whole: bool = False


@dataclass(frozen=True)
class Strike:
    total: int | None = None
    """None for one more."""


ONE_FEWER = -1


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
    """Changes the bomb."""

    YES = auto()
    END = auto()
    DONE = auto()
    SOLVED = auto()
    UNDO = auto()
    CANCEL = auto()
    START_OVER = auto()
    NEW_BOMB = auto()
    BOMB_OVER = auto()


class Request(Enum):
    """Asks to hear something, and leaves the bomb as it is."""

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
    MORE_HELP = auto()
    STOP = auto()
    START = auto()
