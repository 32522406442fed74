"""All that the player has said of the bomb's edgework."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase, digits

from grammar.api.entries import DOUBT, Entry
from grammar.api.slots import Cells, Ends, Slot, listed, run
from grammar.syntax.phrases import table
from grammar.words.edgework import CHARACTER, COUNT, PARITY
from grammar.words.marks import Bound, Cell, Item, Value
from grammar.words.tallies import CODE, NO_CODE, TALLY
from grammar.words.values import LETTER, in_full, numbers, spoken, spoken_run
from solver.edgework import SERIAL_LENGTH

_LETTERS = ascii_uppercase.replace("O", "").replace("Y", "")
USUAL_SERIAL = (_LETTERS + digits, _LETTERS + digits, digits, _LETTERS, _LETTERS, digits)
"""What the base game may put in each place. Mods can make other serials."""


def _unusual(cells: Cells) -> float:
    pairs = zip(cells, USUAL_SERIAL, strict=True)
    return DOUBT * min(sum(cell is not None and str(cell) not in usual for cell, usual in pairs), 2)


def _count(name: str) -> Slot:
    def say(cells: Sequence[Cell]) -> str:
        singular = name.replace("ies", "y").removesuffix("s")
        return f"{spoken(cells[0])} {singular if cells[0] == 1 else name}"

    return Slot(name, COUNT, say=say, unprompted=False)


def _number(name: str, question: str, words: str) -> Slot:
    def say(cells: Sequence[Cell]) -> str:
        return words.format(in_full(int(cells[0])))

    return Slot(name, TALLY, question=question, say=say, unprompted=False)


SERIAL = Slot(
    "serial",
    CHARACTER,
    run(SERIAL_LENGTH, "character"),
    say=lambda cells: " ".join(map(str, cells)),
    misfit=_unusual,
)
LAST_DIGIT = Slot(
    "last digit",
    numbers(range(10)),
    question="Serial's last digit?",
    say=lambda cells: f"last digit {spoken(cells[0])}",
    unprompted=False,
)
FIRST_LETTER = Slot(
    "first letter", LETTER, say=lambda cells: f"first letter {spoken(cells[0])}", unprompted=False
)
PARITY_OF_SERIAL = Slot("parity", PARITY, say=lambda cells: f"{cells[0]} serial", unprompted=False)
VOWEL = Slot(
    "vowel",
    table({"yes": Value("yes"), "no": Value("no")}),
    say=lambda cells: "a vowel" if cells[0] == "yes" else "no vowel",
    unprompted=False,
)
BATTERIES, HOLDERS, INDICATORS, PORTS = map(_count, ("batteries", "holders", "indicators", "ports"))
COUNTS = (BATTERIES, INDICATORS, PORTS)
PLATES = _number("plates", "How many port plates?", "plates: {}")
MODULES = _number("modules", "How many modules, with the needy ones?", "{} modules")
SOLVED = _number("solved", "How many are solved now?", "{} solved")
MINUTES = _number("minutes", "How many minutes did the bomb start with?", "{} minutes at the start")
TWO_FACTOR = Slot(
    "two factor",
    CODE,
    listed(1, 30, ends=Ends.ON_A_PAUSE),
    question="Two Factor code, or none?",
    say=lambda cells: (
        "no two factor" if set(cells) == {NO_CODE} else f"two factor {spoken_run(cells)}"
    ),
    unprompted=False,
)
TALLIES = (PLATES, MODULES, SOLVED, MINUTES, TWO_FACTOR)
"""What only mods ask for. No other edgework bears on them."""
_OF_SERIAL = (SERIAL, FIRST_LETTER, LAST_DIGIT, PARITY_OF_SERIAL, VOWEL)
EDGEWORK = {slot.name: slot for slot in (*_OF_SERIAL, *COUNTS, HOLDERS, *TALLIES)}


@dataclass(frozen=True, eq=False)
class Casing:
    entries: Mapping[Slot, Entry] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    """What was named or counted by sort. One with a count of 0 is known not to be there."""
    totalled: frozenset[Slot] = frozenset()
    """The counts that the player gave as totals. The others are sums of items."""
    listing: Slot | None = None
    """The list that may not be over."""
    batteries: Bound = field(default_factory=Bound)
    strikes: int = 0

    def entry(self, slot: Slot) -> Entry:
        return self.entries.get(slot) or Entry.empty(slot)

    def with_entry(self, entry: Entry) -> "Casing":
        return replace(self, entries={**self.entries, entry.slot: entry})

    def without(self, *slots: Slot) -> "Casing":
        return replace(self, entries={s: e for s, e in self.entries.items() if s not in slots})

    @property
    def later(self) -> "Casing":
        """Without what changes in play: the solved count, and any Two Factor code."""
        has_codes = self.entry(TWO_FACTOR).values not in ((), (NO_CODE,))
        stale = [slot for slot in (SOLVED, *[TWO_FACTOR] * has_codes) if slot in self.entries]
        return self.without(*stale) if stale else self

    def items_of(self, slot: Slot) -> list[Item]:
        return [item for item in self.items if item.slot == slot.name]
