"""How a cipher's screens lie in its slots."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grammar.api import Cells, Check, Slot
from grammar.api.fields import PADDING, Field, read_digits, read_numbers, written
from solver.mods.ciphers.cipher import Cipher, Key, Shown
from solver.mods.ciphers.cipher import Screen as Text


@dataclass(frozen=True, eq=False)
class Screen:
    slot: Slot
    start: int
    size: int
    field: Field
    unit: int = 1
    """The fewest cells that a question is about."""
    is_needed: Callable[[Shown], bool] = lambda shown: True

    @property
    def name(self) -> str:
        return self.slot.span_name(self.start, self.start + self.size)

    def own(self, cells: Cells) -> Cells:
        """Of the whole slot's."""
        return cells[self.start : self.start + self.size]

    def text(self, own: Cells) -> Text:
        """Empty unless it is whole, and the game can show it."""
        values = written(own)
        if None in own or not self.field.fits(len(values)) or self.field.strays(values):
            return ""
        is_numbers = self.field.reads is read_numbers
        return tuple(map(int, values)) if is_numbers else "".join(map(str, values)).upper()

    def cells(self, text: Text) -> Cells:
        are_digits = self.field.reads is read_digits
        own = (int(c) if are_digits or str(c).isdigit() else c for c in text)
        return (*own, *[PADDING] * (self.size - len(text)))

    def whole(self, cells: Cells, preface: str = "") -> Check:
        return Check(self.slot, self.start, cells, preface)

    def differences(self, proposal: Text, other: Text) -> Iterator[Check]:
        """A question for each part of the proposal that the other does not share."""
        ours, theirs, unit = self.cells(proposal), self.cells(other), self.unit
        starts = [n for n in range(0, self.size, unit) if ours[n:][:unit] != theirs[n:][:unit]]
        is_narrow = len(starts) == 1 and len(proposal) == len(other) and not self.field.is_a_word
        if is_narrow or not self.slot.shape.fields:
            yield from (Check(self.slot, self.start + n, ours[n:][:unit]) for n in starts)
        elif starts:
            yield self.whole(ours)


@dataclass(frozen=True, eq=False)
class Proof:
    """A screen that the answer does not need, and that bears out another."""

    slot: Slot
    of: int
    text: Callable[[Cells], Text]


@dataclass(frozen=True, eq=False)
class Layout:
    cipher: Cipher
    screens: tuple[Screen, ...]
    """In the order in which the cipher takes them. Its proofs come after them."""
    proofs: tuple[Proof, ...] = ()
    told: Mapping[int, Slot] = field(default_factory=dict)
    """For each setting that is not from the edgework: a slot with its option, as a word."""
    working: Callable[[Shown, Key], tuple[str, ...]] | None = None
    """In place of each step's name and result."""
    name: str = ""
    """Said with the first question, since a wrong colour would waste the whole reading."""

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(dict.fromkeys(screen.slot for screen in self.screens))

    def differences(self, proposal: Shown, other: Shown) -> Iterator[Check]:
        for screen, ours, theirs in zip(self.screens, proposal, other, strict=False):
            yield from screen.differences(ours, theirs) if ours != theirs and ours else ()
