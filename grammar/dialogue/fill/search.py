"""What the readings of one line share: the bound on their work, and the work already done."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from grammar.api.entries import Entry
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes
from grammar.syntax.effort import Effort

_STEPS_FOR_A_RUN = 60
_STEPS_FOR_A_CHECK = 700
_STEPS_FOR_A_LISTED_VALUE = 110
"""In each of the first drafts, since a list may be matched in any order."""
_DRAFTS_CHECKED = 8
_STEPS_FOR_A_NEW_VALUE = 60
_STEPS_TO_SEEK_A_FAULT = 280
"""For each new value, where they give no answer."""


@dataclass(eq=False)
class Search:
    effort: Effort
    writes: dict[object, tuple[Entry, float] | None] = field(default_factory=dict)
    """The readings of a long line have most of their clauses in common."""
    ceiling: float = inf
    """A reading that comes to cost more is no rival, and is followed no further."""
    _reached: set[object] = field(default_factory=set)

    def pay_for_a_run(self, notes: Notes) -> None:
        """Of the open module, over these notes.

        A module that checks its own values searches for the ones that fit, which is far more work
        than applying a rule. Its solver remembers the search, so the same values cost less again.
        """
        if notes.sheet is None or (notes.sheet, notes.casing) in self._reached:
            return
        self._reached.add((notes.sheet, notes.casing))
        self.effort.spend(_STEPS_FOR_A_RUN)
        entries = (entry for page in notes.sheet.pages for entry in page.entries.values())
        checked = [entry for entry in entries if entry.slot.self_checking and entry.values]
        if not checked or not all(entry.is_read for entry in checked):
            return
        held = tuple(entry.values for entry in (*checked, *notes.casing.entries.values()))
        new = 0 if held in self._reached else sum(len(entry.values) for entry in checked)
        self._reached.add(held)
        price = _STEPS_FOR_A_NEW_VALUE if progress(notes).is_finished else _STEPS_TO_SEEK_A_FAULT
        lists = (entry for entry in checked if entry.slot.shape.is_list)
        listed = sum(draft.length for entry in lists for draft in entry.drafts[:_DRAFTS_CHECKED])
        self.effort.spend(_STEPS_FOR_A_CHECK + price * new + _STEPS_FOR_A_LISTED_VALUE * listed)


class Setting(NamedTuple):
    """What else bears on a clause."""

    search: Search
    spoken: bool = False
    same_breath: bool = False
    """This line has written to the entry already."""
    interrupted: bool = False
    just_struck: bool = False
    """Or nothing has been answered since the last strike."""
    was_prompted: bool = False
    """Our last words were the open question."""
    asked: range | None = None
    """The cells of a form that we have a question about, with its width for a step."""
