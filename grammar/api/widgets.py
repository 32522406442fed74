"""What may be true of batteries, indicators and ports, from the totals and the items named."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.casing import BATTERIES, HOLDERS, Casing
from grammar.api.doubts import sure_cells
from grammar.api.slots import Slot
from grammar.words.edgework import MOST_COUNTED
from grammar.words.marks import Bound, Item
from solver.edgework import PORTS

_EITHER = (False, True)
OTHER_SORT = {"lit": "unlit", "unlit": "lit"}


def is_contradicted(casing: Casing, slot: Slot) -> bool:
    """By a later comparison, as "one battery" is by "more than two"."""
    bound, counts = casing.batteries, casing.entry(slot).values
    return slot is BATTERIES and any(not bound.least <= int(n) <= bound.most for n in counts)


def _up_to(least: int, most: int) -> Sequence[int]:
    """Any number that a player can give, and the greatest."""
    return (*range(least, min(most, MOST_COUNTED + 1)), max(least, most))


def _name(item: Item) -> str:
    """Pasted lines spell ports in many ways."""
    return next((port for port in PORTS if port in item.label), item.label)


def _sorted_out(items: list[Item]) -> list[Item]:
    """Once all that are lit have been named, any other label is unlit, and the reverse."""
    for tally in [item for item in items if item.sort in OTHER_SORT and not item.label]:
        if tally.count == sum(
            item.count for item in items if item.label and item.sort == tally.sort
        ):
            sort = OTHER_SORT[tally.sort]
            items = [replace(i, sort=sort) if i.count and not i.sort else i for i in items]
    return items


class Widgets:
    """Those of one kind. Each method gives every value that a fact may have."""

    def __init__(self, casing: Casing, slot: Slot) -> None:
        entry = casing.entry(slot)
        is_shaky = bool(entry.doubtful_cells()) and slot not in casing.totalled
        self._items = [] if is_shaky else _sorted_out(casing.items_of(slot))
        self.named = [item for item in self._items if item.label and item.count]
        (count,) = sure_cells(entry)
        is_open = count is None or casing.listing is slot or is_contradicted(casing, slot)
        least = 0 if is_contradicted(casing, slot) else int(count or 0)
        bound = casing.batteries if slot is BATTERIES else Bound()
        self.totals = _up_to(max(least, bound.least), bound.most) if is_open else (least,)
        self._unnamed = self.totals[-1] - sum(item.count for item in self.named)

    def has(self, name: str, sort: str = "") -> Sequence[bool]:
        for item in reversed(self._items):
            if _name(item) != name:
                continue
            if item.count:
                return (sort in ("", item.sort),) if item.sort or not sort else _EITHER
            if item.sort in ("", sort):
                return (False,)
        is_all = not self._unnamed or (sort and self.names(sort))
        return (False,) if is_all else _EITHER

    def names(self, sort: str = "") -> Sequence[tuple[str, ...]]:
        """Empty unless they are all known."""
        own = (item for item in self.named if sort in ("", item.sort))
        names = tuple(_name(item) for item in own for _ in range(item.count))
        return [names] * (list(self.counts(sort) if sort else self.totals) == [len(names)])

    def copies(self, name: str) -> Sequence[int]:
        known = sum(item.count for item in self.named if _name(item) == name)
        return _up_to(known, known + self._unnamed) if any(self.has(name)) else (0,)

    def counts(self, sort: str) -> Sequence[int]:
        (least, stated), (others, are_stated) = map(self._of_sort, (sort, OTHER_SORT[sort]))
        if stated:
            return (least,)
        fewest = max(least, self.totals[0] - others) if are_stated else least
        return _up_to(fewest, self.totals[-1] - others)

    def _of_sort(self, sort: str) -> tuple[int, bool]:
        """How many there are at least, and whether the player gave that as their number."""
        stated = [item.count for item in self._items if item.sort == sort and not item.label]
        named = sum(item.count for item in self.named if item.sort == sort)
        return max([named, *stated[-1:]]), bool(stated) and stated[-1] >= named


def holders_of(casing: Casing) -> Sequence[int]:
    """Each holds one D battery or two AA."""
    (said,) = sure_cells(casing.entry(HOLDERS))
    if said is not None:
        return (int(said),)
    totals = Widgets(casing, BATTERIES).totals
    sorts = {item.sort: item.count for item in casing.items_of(BATTERIES)}
    if len(totals) == 1:
        # The AA that were named may be only those of one holder.
        small = sorts.get("AA")
        large = sorts.get("D", totals[0] - small if small in (0, totals[0]) else None)
        if (
            large is not None
            and (totals[0] - large) % 2 == 0
            and small in (None, totals[0] - large)
        ):
            return ((totals[0] + large) // 2,)
    return _up_to((totals[0] + 1) // 2, totals[-1])
