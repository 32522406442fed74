"""The dialogue's state. It holds what the player said, and nothing in it is changed in place."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from grammar.api.casing import EDGEWORK, Casing
from grammar.api.entries import Entry
from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.events import Hearing, Line
from grammar.syntax.phrases import Meaning
from grammar.words.marks import Op, Part, Settled

Manner = Literal["guided", "normal", "terse"]
Standing = Literal["in hand", "waiting", "unfinished", "done", "uncounted"]
"""How a sheet was left. One that is waiting may yet be answered by other edgework or rules."""

STRIKE, NEW_BOMB = "a strike", "a new bomb"
"""What a doubt may be about. Or it is the key of a module that may have earned a strike."""
OTHER_MANUAL = "*"


class Page(NamedTuple):
    """One stage's entries. Its number is unique, so that a stage read anew is answered anew."""

    number: int
    entries: Mapping[Slot, Entry]


@dataclass(frozen=True, eq=False)
class Sheet:
    """One copy of a module."""

    number: int
    module: Module
    pages: tuple[Page, ...] = ()
    closed: bool = False
    """The player has called it done."""
    struck: bool = False
    """What seemed its last answer earned a strike, and nothing has been tried since."""
    redoes: int = 0
    """The number of the struck sheet that this one reads anew."""
    standing: Standing = "in hand"
    done_as: str = ""
    """The title under which it was left done, which may be a lookalike's."""
    name: str = ""
    """Where the player said it is, such as "left", which tells it from other copies."""

    @property
    def is_blank(self) -> bool:
        """One with nothing to describe is under way once it is named."""
        has_values = any(entry.values for page in self.pages for entry in page.entries.values())
        return not has_values and bool(self.module.slots or self.module.needy)


class Place(NamedTuple):
    """A slot of the open sheet, or of the casing."""

    slot: Slot
    stage: int = 0


class Aim(NamedTuple):
    """Where the player says that values go."""

    name: str = ""
    parts: tuple[Part, ...] = ()
    onwards: bool = False

    def __bool__(self) -> bool:
        return bool(self.name or self.parts)


@dataclass(frozen=True)
class Notes:
    """All that the player has told us of this bomb, and all that undo takes back."""

    casing: Casing = field(default_factory=Casing)
    sheets: tuple[Sheet, ...] = ()
    """In the order of their numbers."""
    stack: tuple[int, ...] = ()
    """The open sheet's number, after those of the ones that a needy module cut in on."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The version of each module's rules, where the player chose one."""
    numbered: int = 0
    focus: Place | None = None
    """Where the last values went."""
    aim: Aim = field(default_factory=Aim)
    """Named, with the values yet to come."""
    answered: Casing | None = None
    """The edgework as it was at the last answer."""
    answered_at: int = 0
    """The sheet that the last answer was for."""
    resumed_rules: Mapping[str, str] | None = None
    """Those that a resumed bomb was played by. They hold until it is over."""
    stranger: str | None = None
    """A module that we do not know is at hand: its relative's key, if any. Or OTHER_MANUAL."""

    @cached_property
    def sheet(self) -> Sheet | None:
        return self.find(self.stack[-1]) if self.stack else None

    @cached_property
    def is_modded(self) -> bool:
        return any(sheet.module.is_rare for sheet in self.sheets)

    def find(self, number: int) -> Sheet | None:
        at = self._position(number)
        return next((each for each in self.sheets[at : at + 1] if each.number == number), None)

    def _position(self, number: int) -> int:
        return bisect_left(self.sheets, number, key=attrgetter("number"))

    @property
    def is_in_a_log(self) -> bool:
        return self.module is not None and self.module.is_a_log

    @property
    def module(self) -> Module | None:
        return self.sheet.module if self.sheet else None

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The edgework's, and then the open module's."""
        return (*EDGEWORK.values(), *(self.module.slots if self.module else ()))

    @property
    def held(self) -> object:
        """The values as they now stand, for comparing the effects of two utterances."""
        pages = (page.entries for page in self.sheet.pages) if self.sheet else ()
        cells = [
            {s: e.cells for s, e in each.items() if e.values}
            for each in (self.casing.entries, *pages)
        ]
        return cells, self.casing.items, self.casing.strikes, self.module, self.aim

    @property
    def rules_in_force(self) -> Mapping[str, str]:
        return self.rules if self.resumed_rules is None else self.resumed_rules

    def rules_of(self, module: Module) -> str:
        versions = module.rules.versions if module.rules else ("",)
        chosen = self.rules_in_force.get(module.key, "")
        return chosen if chosen in versions else versions[0]

    def entry(self, place: Place) -> Entry:
        slot, stage = place
        pages = self.sheet.pages if self.sheet else ()
        held = pages[stage].entries if stage < len(pages) else {}
        return held.get(slot) or self.casing.entry(slot)

    def with_sheet(self, sheet: Sheet) -> "Notes":
        """In place of the one with its number."""
        sheets = list(self.sheets)
        sheets[self._position(sheet.number)] = sheet
        return replace(self, sheets=tuple(sheets))

    def with_entry(self, entry: Entry, stage: int) -> "Notes":
        if self.sheet is None or is_edgework(entry.slot):
            return replace(self, casing=self.casing.with_entry(entry))
        pages, numbered = list(self.sheet.pages), self.numbered
        while len(pages) <= stage:
            pages.append(Page(numbered := numbered + 1, {}))
        pages[stage] = Page(pages[stage].number, {**pages[stage].entries, entry.slot: entry})
        return replace(self.with_sheet(replace(self.sheet, pages=tuple(pages))), numbered=numbered)


def is_edgework(slot: Slot) -> bool:
    return EDGEWORK.get(slot.name) is slot


@dataclass(frozen=True, eq=False)
class Restore:
    notes: Notes
    question: "Offer | None" = None
    """Whether these notes are of a new bomb, if that was still open."""
    doubts: tuple["Doubt", ...] = ()


@dataclass(frozen=True)
class Offer:
    """What "yes" and "no" stand for, while the question is the last thing said."""

    yes: Meaning
    no: Meaning
    question: str
    age: int | None = 0
    """None if only a reply or new values end it."""
    alone: bool = False
    """A "yes" that goes on to other things is no reply to it."""
    named: Mapping[str, Meaning] = field(default_factory=dict)
    """What the name of each module stands for, as a reply."""

    @property
    def about(self) -> str:
        """The doubt that it settles, if any."""
        return next((mark.about for mark in self.yes if isinstance(mark, Settled)), "")


@dataclass(frozen=True)
class Turn:
    """The latest words and the notes before them, in case a pause cut a phrase in two."""

    notes: Notes
    depth: int
    words: tuple[str, ...]
    cost: float
    sure: bool = True
    bridges: int = 0


@dataclass(frozen=True)
class ReadingOn:
    """The last words got no question, so a long silence may deserve one."""


@dataclass(frozen=True)
class Correction(ReadingOn):
    """A lone "no" or "sorry" came, so the next values may replace the last."""

    is_firm: bool
    was_prompted: bool = False


Expectation = Offer | ReadingOn | None


class Doubt(NamedTuple):
    about: str
    world: "State"
    """How things stand, if it is so."""


class Trail(NamedTuple):
    """What was said since a module was opened whose namesake may be meant."""

    before: "State"
    key: str
    lines: tuple[Hearing, ...] = ()


@dataclass(frozen=True)
class State:
    notes: Notes = field(default_factory=Notes)
    manner: Manner = "normal"
    past: tuple[Notes, ...] = ()
    turn: Turn | None = None
    expecting: Expectation = None
    doubts: tuple[Doubt, ...] = ()
    withheld: frozenset[str] = frozenset()
    """The modules whose answers wait until the doubts are settled."""
    unnamed: int = 0
    """A sheet that we took the player to mean, which our next words name."""
    interrupted: bool = False
    """Other talk came since the last values, so the player may say them over again."""
    hints: Mapping[str, float] = field(default_factory=dict)
    """Modules that the last lines spoke of without opening them, in nats."""
    rumour: str = ""
    """A module whose relative the last lines named in passing. It is confirmed before it opens."""
    trail: Trail | None = None
    stopped: bool = False
    told: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The answers given so far, by page."""
    last: tuple[Line, ...] = ()
    stepping: bool = False
    group: int | None = None
    pace: int = 0

    @property
    def offer(self) -> Offer | None:
        return self.expecting if isinstance(self.expecting, Offer) else None

    @property
    def correction(self) -> Correction | None:
        return self.expecting if isinstance(self.expecting, Correction) else None

    @property
    def is_reading_on(self) -> bool:
        was_prompted = self.correction and self.correction.was_prompted
        return isinstance(self.expecting, ReadingOn) and not was_prompted

    @property
    def prompted(self) -> "State":
        """Once the player has been spoken to."""
        if self.correction:
            return replace(self, expecting=replace(self.correction, was_prompted=True))
        return replace(self, expecting=self.offer)

    @property
    def aged(self) -> "State":
        """After a silence, or a line of other talk."""
        offer = self.offer
        if offer is None or offer.age is None:
            return self
        return replace(self, expecting=None if offer.age else replace(offer, age=1))

    def after_marks(self, marks: Sequence[object]) -> "State":
        """A "no" that nothing follows may be about the last values."""
        said = [mark for mark in marks if self.notes.focus and not self.offer]
        is_firm = any(mark in (Op.NO, Op.MISTAKE, Op.WRONG) for mark in said)
        if is_firm or (Op.SORRY in said and not self.correction):
            return replace(self, expecting=Correction(is_firm, not self.is_reading_on))
        return self

    def settling(self, settled: Settled) -> "State":
        others = tuple(doubt for doubt in self.doubts if doubt.about != settled.about)
        worlds = (world for about, world in self.doubts if about == settled.about and settled.is_so)
        world = next(worlds, replace(self, doubts=others))
        return replace(world, expecting=self.expecting, withheld=frozenset())

    @property
    def just_struck(self) -> bool:
        """Whether the last change was a strike."""
        return bool(self.past) and self.past[-1].casing.strikes < self.notes.casing.strikes

    @property
    def former_bomb(self) -> Notes | None:
        """The one that a "no" brings back, while it is a question whether this is a new bomb."""
        restore = restore_in(self.offer.no if self.offer else ())
        return restore.notes if restore else None


def restore_in(marks: Meaning) -> Restore | None:
    return next((mark for mark in marks if isinstance(mark, Restore)), None)
