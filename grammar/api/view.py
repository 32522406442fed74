"""A module's view of the bomb. Its generator is run over this anew after every change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar, cast

from grammar.api.casing import Casing
from grammar.api.doubts import checks
from grammar.api.entries import DOUBT, Entry
from grammar.api.facts import Fact
from grammar.api.slots import Cells, Slot, filled
from grammar.api.steps import Ask, Asking, Check, Question, Wait
from solver.ruling import Ruling

_T = TypeVar("_T")
Stages = Sequence[Mapping[Slot, Entry]]


class Bomb:
    def __init__(self, stages: Stages, casing: Casing, rules: str) -> None:
        self._stages, self._casing = stages, casing
        self.rules, self.strikes = rules, casing.strikes
        self.stage = 0
        self.uses_edgework = False

    def stages(self, count: int) -> Iterator[int]:
        """Each has slots of its own."""
        for self.stage in range(count):
            yield self.stage

    def entry(self, slot: Slot) -> Entry:
        """What the slot holds now, whole or not."""
        held = self._stages[self.stage] if self.stage < len(self._stages) else {}
        return held.get(slot) or self._casing.entry(slot)

    def read(self, slot: Slot, optional: bool = False) -> Asking[tuple[Any, ...]]:
        """The slot's values, once they are all there and beyond doubt."""
        entry = self.entry(slot)
        if not entry.is_read:
            yield Ask(slot, optional=optional and not entry.values)
        if entry.may_go_on:
            yield Wait(slot)
        if entry.count and entry.count != len(entry.values):
            yield Check(slot, 0, entry.cells, "That is more than you counted.")
        if not slot.self_checking:
            yield from checks(entry)
        return entry.values

    def doubts(self, slot: Slot) -> list[Check]:
        return checks(self.entry(slot))

    def likeliest(
        self, slot: Slot, can_be: Callable[[Cells], bool]
    ) -> Asking[tuple[Any, ...] | None]:
        """For a slot that checks itself: the best reading that can be, if there is one."""
        readings = [(cost, cells) for cost, cells in self.readings(slot) if can_be(cells)]
        if not readings or readings[0][0] >= DOUBT:
            return None
        (cost, cells), check = readings[0], Check(slot, 0, readings[0][1])
        is_close = any(other < cost + DOUBT for other, _ in readings[1:])
        if (is_close or self.entry(slot).draft.shaky) and self.is_unasked(check):
            yield check
        return cells

    def one(self, slot: Slot) -> Asking[Any]:
        return (yield from self.read(slot))[0]

    def record(self, slot: Slot, row: int, expected: bool = False) -> Asking[tuple[Any, ...]]:
        """One row of a slot of records, as soon as nothing more can be added to it."""
        entry, (start, stop) = self.entry(slot), slot.shape.row_at(row * slot.shape.width)
        cells, is_last = entry.cells[start:stop], entry.draft.length <= stop
        if not filled(cells):
            yield from [Ask(slot, optional=row > 0, expected=expected)] if is_last else []
        elif None in cells[: slot.shape.required]:
            yield Ask(slot, start=start)
        elif is_last and None in cells and not entry.closed:
            yield Wait(slot)
        yield from (check for check in checks(entry) if check.start == start)
        return cells

    def readings(self, slot: Slot) -> list[tuple[float, Cells]]:
        """Every whole reading with its cost, likeliest first."""
        entry = self.entry(slot)
        return [(draft.cost, draft.cells) for draft in entry.drafts if entry.is_whole(draft)]

    def question_for(self, fact: Fact) -> Question:
        return fact.question(self._casing)

    def is_unasked(self, check: Check) -> bool:
        entry = self.entry(check.slot)
        return (check.start, check.values) not in entry.confirmed | entry.refused

    def possible(self, fact: Fact) -> Sequence[Any]:
        return fact.possible(self._casing)

    def fact(self, fact: Fact) -> Asking[Any]:
        self.uses_edgework = True
        if len(possible := self.possible(fact)) != 1:
            yield fact.question(self._casing)
        return possible[0]

    def decide(self, rule: Callable[..., _T], *given: object, **facts: Fact) -> Asking[_T]:
        """The rule's result, asking only for the facts that it hangs on."""
        ranges = {name: self.possible(fact) for name, fact in facts.items()}
        yield from (facts[name].question(self._casing) for name in facts if not ranges[name])
        results = {
            values: rule(*given, **dict(zip(ranges, values, strict=True)))
            for values in product(*ranges.values())
        }
        for at, fact in enumerate(facts.values()):
            by_others = {
                (values[:at], values[at + 1 :], result) for values, result in results.items()
            }
            if len(by_others) > len({others[:2] for others in by_others}):
                yield fact.question(self._casing)
        return _for_any_reason(list(results.values()))


def _for_any_reason(results: Sequence[_T]) -> _T:
    """They are equal, but which rule gives them may hang on a fact that is not known."""
    if not isinstance(first := results[0], Ruling):
        return first
    reasons = dict.fromkeys(each.reason for each in results if isinstance(each, Ruling))
    return cast(_T, Ruling(first.result, ", or else ".join(reasons)))
