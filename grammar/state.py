"""The dialogue's state. Nothing here is ever changed in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grammar.edgework import BARE_ITEMS
from grammar.entries import Entry
from grammar.events import Line
from grammar.fields import Cells, Field, filled
from grammar.language import Context
from grammar.notes import Notes
from grammar.phrases import Meaning
from grammar.script import Answer, Ask, AskForMore, Confirm, Script, Step


@dataclass(frozen=True)
class Bomb:
    """All that the player has told us, and all that undo takes back."""

    entries: Mapping[str, Entry] = field(default_factory=dict)
    script: Script | None = None
    opened: Mapping[str, int] = field(default_factory=dict)
    """The modules begun, each with a number that tells it from earlier ones of its kind."""
    finished: frozenset[str] = frozenset()
    rules: Mapping[str, str] = field(default_factory=dict)
    """The version of each module's rules, where the player chose one."""
    inherited: bool = False
    """No edgework has been given since the module was opened."""
    touched: Field | None = None
    listing: str | None = None
    waited: bool = False
    step: Step | None = None

    @property
    def notes(self) -> Notes:
        rules = self.rules_of(self.script) if self.script else ""
        return Notes(self.entries, rules, self.listing, self.waited)

    def rules_of(self, script: Script) -> str:
        versions = script.rules.versions if script.rules else ("",)
        chosen = self.rules.get(script.key, "")
        return chosen if chosen in versions else versions[0]

    @property
    def round(self) -> int:
        return self.opened[self.script.key] if self.script else -1

    @property
    def half_read(self) -> Field | None:
        """The field that the player is in the middle of."""
        if self.touched is None:
            return None
        cells = self.notes.cells(self.touched)
        begun = filled(cells) and None in cells
        return self.touched if begun or self.notes.entry(self.touched).aim else None

    @property
    def asked(self) -> Field | None:
        if isinstance(self.step, Answer):
            return self.step.then
        return self.step.field if isinstance(self.step, Ask | Confirm | AskForMore) else None


@dataclass(frozen=True)
class Restore:
    """An offer to go on with the bomb of a game that was cut short."""

    bomb: Bomb


@dataclass(frozen=True)
class Turn:
    """The latest words, and the state before them, in case the next ones continue the clause."""

    bomb: Bomb
    depth: int
    context: Context
    tokens: tuple[str, ...]
    meaning: Meaning
    complete: bool
    sure: bool
    longer: "Turn | None" = None
    """The same words as the unfinished rest of the turn before."""


@dataclass(frozen=True)
class State:
    bomb: Bomb = field(default_factory=Bomb)
    past: tuple[Bomb, ...] = ()
    turn: Turn | None = None
    objected: bool = False
    """The player said only "no" to their own last values, so the next ones may replace them."""
    stopped: bool = False
    offer: object | None = None
    """The mark that a "yes" would stand for."""
    told: Mapping[str, tuple[int, Mapping[str, str], Field | None]] = field(default_factory=dict)
    """The last answer given for each module."""
    echoed: Mapping[str, tuple[int, Cells]] = field(default_factory=dict)
    """What each field held when it was last read back."""
    last: tuple[Line, ...] = ()
    owes_prompt: bool = False
    """The last words got only a tick, so a long silence may deserve a question."""
    stepping: bool = False
    group: int | None = None
    pace: int = 0

    @property
    def context(self) -> Context:
        if self.stopped:
            return Context(stopped=True)
        bomb, notes = self.bomb, self.bomb.notes
        focus = bomb.half_read or bomb.asked
        unfilled = tuple(
            each
            for each in (bomb.script.unprompted if bomb.script else ())
            if each is focus or notes.missing(each) or notes.entry(each).aim
        )
        listing = focus.key if focus and focus.key in BARE_ITEMS else bomb.listing
        yes_or_no = self.offer is not None or isinstance(bomb.step, Confirm | AskForMore)
        answered = isinstance(bomb.step, Answer) and focus is None and not unfilled
        return Context(False, bomb.script, focus, unfilled, listing, yes_or_no, answered)
