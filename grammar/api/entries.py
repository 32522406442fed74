"""What a slot holds: every way to read what the player said, ranked by cost.

Runner-up words, the ways to split numbers and the places where a correction may go all become
drafts. Costs are in nats, so a draft that costs 3 more is about 20 times less likely.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from grammar.api.fields import Field, was_said, written
from grammar.api.slots import Cells, Ends, Slot, filled
from grammar.words.marks import Cell

DOUBT = 4.0
"""A rival reading within this many nats of the best one is worth a question."""
_WORTH_A_WAIT = 5.2
_MOST_DRAFTS = 64
_WIDEST_COST = 16.0

Claim = tuple[int, Cells]
"""Values that start at a cell."""


class Draft(NamedTuple):
    cost: float
    cells: Cells
    shaky: frozenset[int] = frozenset()
    cursor: int = 0
    joinable: int | None = None
    """The cell that the next word may still be part of."""
    recent: tuple[int, ...] = ()
    """The cells that the latest utterance filled, in order."""
    pauses: int = 0
    """How often the player paused in the middle of a row."""

    @property
    def gap(self) -> int | None:
        """The cell that the next value goes to."""
        if None in self.cells[self.cursor :]:
            return self.cells.index(None, self.cursor)
        return self.cells.index(None) if None in self.cells else None

    @property
    def length(self) -> int:
        """Up to and including the last cell that is filled."""
        length = len(self.cells)
        while length and self.cells[length - 1] is None:
            length -= 1
        return length

    def last_row(self, width: int) -> int:
        """The one that was written last, or that was emptied since."""
        is_emptied = self.cursor % width == 0 and self.cells[self.cursor :][:1] == (None,)
        return max(self.cursor - (not is_emptied or bool(self.recent)), 0) // width

    def written(self, start: int, values: Sequence[Cell | None]) -> "Draft":
        stop = start + len(values)
        cells = (*self.cells[:start], *values, *self.cells[stop:])
        shaky = self.shaky and self.shaky.difference(range(start, stop))
        return self._replace(cells=cells, shaky=shaky, joinable=None)

    def emptied(self, start: int, stop: int, cost: float = 0.0) -> "Draft":
        blank = self.written(start, (None,) * (stop - start))
        recent = tuple(at for at in self.recent if not start <= at < stop)
        return blank._replace(cost=self.cost + cost, cursor=start, recent=recent)

    def holds(self, claim: Claim) -> bool:
        start, values = claim
        return self.cells[start : start + len(values)] == values


@dataclass(frozen=True)
class Entry:
    slot: Slot
    drafts: tuple[Draft, ...]
    count: int | None = None
    """The length that the player gave for a list."""
    closed: bool = False
    """The player has fallen silent or moved on."""
    confirmed: frozenset[Claim] = frozenset()
    refused: frozenset[Claim] = frozenset()

    @staticmethod
    @cache
    def empty(slot: Slot) -> "Entry":
        return Entry(slot, (Draft(0.0, (None,) * slot.shape.size),))

    @classmethod
    def holding(
        cls, slot: Slot, values: Sequence[Cell | None], sure: bool = True, closed: bool = False
    ) -> "Entry":
        draft = cls.empty(slot).drafts[0].written(0, values)
        written = tuple(range(len(values)))
        shaky = frozenset(() if sure else written)
        return cls(
            slot, (draft._replace(shaky=shaky, recent=written, cursor=len(values)),), closed=closed
        )

    @cached_property
    def draft(self) -> Draft:
        """The likeliest. Once the player has stopped, one that is whole beats one that is not."""
        whole = (d for d in self.drafts if d.cost < 2 * DOUBT and self.is_whole(d))
        has_stopped = self.closed and not self.slot.shape.fields
        return next(whole, self.drafts[0]) if has_stopped else self.drafts[0]

    @property
    def cells(self) -> Cells:
        return self.draft.cells

    @property
    def values(self) -> tuple[Cell, ...]:
        return filled(self.draft.cells)

    @property
    def is_read(self) -> bool:
        return self.is_whole(self.draft)

    @property
    def close_drafts(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.cost < self.draft.cost + DOUBT]

    @property
    def pauses(self) -> int:
        """The pauses in mid-row that no reading explains away."""
        return min(draft.pauses for draft in self.drafts)

    @property
    def last_field(self) -> Field | None:
        """Of a form: the one that was written last."""
        shape = self.slot.shape
        return shape.fields[self.draft.last_row(shape.width)] if shape.fields else None

    @property
    def may_go_on(self) -> bool:
        """Whether more values could still change what seems to be whole."""
        shape, draft = self.slot.shape, self.draft
        if self.closed or shape.ends is Ends.ON_A_PAUSE:
            return False
        if field := self.last_field:
            row = written(draft.cells[slice(*shape.row_at(draft.cursor - 1))])
            return field.fits(len(row)) and len(row) < len(field.places) and not was_said(row)
        if shape.is_list:
            last_row = draft.cells[shape.row_at(max(draft.length - 1, 0))[0] :][: shape.row_size]
            return None in (last_row if shape.required else draft.cells[: self.count])
        # A player who stops anywhere may not have finished, even if the count is full.
        anywhere = self.slot.join is not None and self.pauses > 0
        short = (each for each in self.drafts if each.cost < _WORTH_A_WAIT)
        gaps = (each.gap for each in short if each.gap == each.length)
        return any(gap is not None and (anywhere or gap % shape.row_size == 0) for gap in gaps)

    @property
    def is_unsettled(self) -> bool:
        """Whether the next word may well belong to what was just said."""
        shape, draft, join = self.slot.shape, self.draft, self.slot.join
        last = None if draft.joinable is None else draft.cells[draft.joinable]
        joined = join(last, 1) if join and last is not None else None
        rivals = (each.gap or 0 for each in self.drafts if each.cost < DOUBT / 2)
        # After one row that ended out of step, a row's end is no sign that the player is done.
        out_of_step = self.pauses > 0 or any(gap % shape.row_size for gap in rivals)
        if shape.is_list:
            return self.may_go_on or shape.ends is Ends.ON_A_PAUSE
        return (out_of_step and not self.is_read) or (joined is not None and joined[1] < -1)

    @property
    def is_mid_row(self) -> bool:
        return bool(self.values) and self.ends_mid_row(self.draft)

    def ends_mid_row(self, draft: Draft) -> bool:
        shape = self.slot.shape
        if shape.is_list:
            return not self.is_whole(draft)
        if len(draft.recent) > 1 and draft.recent[-1] - draft.recent[-2] == shape.width:
            return False
        start, stop = shape.row_at(draft.recent[-1] if draft.recent else 0)
        return None in draft.cells[start:stop]

    def is_whole(self, draft: Draft) -> bool:
        shape, length = self.slot.shape, draft.length
        if shape.required:
            begun = (row for row in self.slot.rows_of(draft.cells) if filled(row))
            return length > 0 and all(None not in row[: shape.required] for row in begun)
        return length >= max(shape.least, self.count or 0) and None not in draft.cells[:length]

    def doubtful_cells(self) -> set[int]:
        best = self.draft
        # A reading that is not whole is a rival only if it is the likelier one.
        rivals = [
            d
            for d in self.drafts
            if d.cost < best.cost + DOUBT * (self.is_whole(d) or not self.is_read)
        ]
        differing = (
            at
            for rival in rivals
            for at, cell in enumerate(best.cells)
            if rival.cells[at] != cell and (cell is not None or self.is_read)
        )
        return {*best.shaky, *differing}

    def ranked(self, drafts: Iterable[Draft]) -> "Entry":
        distinct: dict[tuple[Cells, int | None], Draft] = {}
        for draft in sorted(drafts, key=lambda draft: draft.cost):
            distinct.setdefault((draft.cells, draft.gap), draft)
        best = list(distinct.values())[:_MOST_DRAFTS]
        shifted = (draft._replace(cost=draft.cost - best[0].cost) for draft in best)
        return replace(self, drafts=tuple(draft for draft in shifted if draft.cost <= _WIDEST_COST))

    @property
    def discreet_drafts(self) -> tuple[Draft, ...]:
        """A form's rival may hold a word that was only talk, and is then left out."""

        def words(draft: Draft) -> set[Cells]:
            return set(filter(was_said, self.slot.rows_of(draft.cells)))

        is_a_form = self.slot.shape.fields
        return tuple(d for d in self.drafts if not is_a_form or words(d) <= words(self.draft))

    def doubted(self) -> "Entry":
        """With what the latest utterance filled to be confirmed."""
        return self.ranked(d._replace(shaky=d.shaky.union(d.recent)) for d in self.drafts)

    def confirming(self, claim: Claim) -> "Entry":
        agreeing = [draft for draft in self.drafts if draft.holds(claim)]
        # A form's drafts part the values in many ways, and one may agree by chance.
        kept = agreeing if agreeing and not self.slot.shape.fields else self.drafts
        settled = self.ranked(draft.written(*claim) for draft in kept)
        return replace(settled, confirmed=self.confirmed | {claim})

    def settled_as(self, cells: Cells) -> "Entry":
        return replace(self, drafts=(self.draft.written(0, cells)._replace(cost=0.0),))

    def refusing(self, claim: Claim) -> "Entry":
        entry = replace(self, refused=self.refused | {claim})
        start, values = claim
        return entry.cleared(start, start + len(values)) if self.draft.holds(claim) else entry

    def cleared(self, start: int, stop: int) -> "Entry":
        return self.ranked(draft.emptied(start, stop) for draft in self.drafts)
