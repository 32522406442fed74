"""The marks that phrases leave for the dialogue."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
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
    copy: str | int = ""
    """What the player calls it: "another", "earlier", "second", "left". Or its sheet's number."""


def has_values(marks: tuple[object, ...]) -> bool:
    return any(isinstance(mark, Value) for mark in marks)


def opener_in(marks: tuple[object, ...]) -> Open | None:
    return next((mark for mark in marks if isinstance(mark, Open)), None)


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
    blames: tuple[str, ...] = ()
    """The modules that may have earned it. Empty if the line does not say."""
    spares: tuple[str, ...] = ()
    sheet: int = 0
    """The number of the copy that is named, if one is."""


ONE_FEWER = -1


@dataclass(frozen=True)
class OtherRules:
    module: str


@dataclass(frozen=True)
class Stranger:
    """A module that we do not know, and the key of the one that it is named after."""

    relative: str = ""
    if_plain: tuple[object, ...] = ()
    """What the line means, if it is that module after all."""


@dataclass(frozen=True)
class Settled:
    """A doubt, by what it is about."""

    about: str
    is_so: bool


@dataclass(frozen=True)
class Which:
    """What a line would mean for each module that it may be about, likeliest first."""

    meanings: tuple[tuple[object, ...], ...]


@dataclass(frozen=True)
class Manual:
    """A rule seed, or a manual's code."""

    is_ours: bool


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


class Topic(StrEnum):
    """What a question is about."""

    REPEAT = auto()
    SURE = auto()
    HELD = auto()
    EDGEWORK = auto()
    STRIKES = auto()
    EARLIER = auto()
    PLACE = auto()
    WHY = auto()
    NEED = auto()
    HOW = auto()
    ACT = auto()
    WHERE = auto()
    HEAR = auto()
    MODULES = auto()
    STATUS = auto()
    BLIND = auto()
    SLOWER = auto()
    FASTER = auto()
    SPELL = auto()
    STEP = auto()


@dataclass(frozen=True)
class Query:
    """A question in the player's own words."""

    topic: Topic
    words: tuple[str, ...]


@dataclass(frozen=True)
class Echo:
    """Our words, as the player says them back."""

    words: tuple[str, ...]
