"""A module's view of the bomb. Its generator is run over this anew after every change."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from grammar.api.casing import Casing
from grammar.api.deciding import decision
from grammar.api.doubts import checks, is_unasked
from grammar.api.entries import Entry
from grammar.api.facts import Fact
from grammar.api.mending import fitting
from grammar.api.slots import Cells, Constraint, Slot, filled
from grammar.api.steps import Ask, Asking, Check, Question, Wait
from grammar.words.values import in_full

_T = TypeVar("_T")
_NO_EDGEWORK = Casing()
Stages = Sequence[Mapping[Slot, Entry]]


class Bomb:
    def __init__(self, stages: Stages, casing: Casing, rules: str) -> None:
        self._stages, self._casing = stages, casing
        self.rules, self.strikes = rules, casing.strikes
        self.stage = 0
        self.uses_edgework = self.consults_edgework = False

    def stages(self, count: int) -> Iterator[int]:
        """Each has slots of its own."""
        for self.stage in range(count):
            yield self.stage

    def entry(self, slot: Slot) -> Entry:
        """What the slot holds now, whole or not."""
        held = self._stages[self.stage] if self.stage < len(self._stages) else {}
        return held.get(slot) or self._casing.entry(slot)

    def read(
        self, slot: Slot, optional: bool = False, constraint: Constraint | None = None
    ) -> Asking[tuple[Any, ...]]:
        """The slot's values, once they are all there, beyond doubt, and fit any constraint."""
        entry = self.entry(slot)
        if not entry.is_read:
            yield Ask(slot, optional=optional and not entry.values)
        if entry.may_go_on:
            yield Wait(slot)
        if entry.count and entry.count != len(entry.values):
            yield Check(slot, 0, entry.cells, "That is more than you counted.")
        if constraint := constraint or slot.constraint:
            return (yield from fitting(entry, constraint))
        if not slot.self_checking:
            yield from checks(entry)
        return entry.values

    def one(self, slot: Slot, optional: bool = False) -> Asking[Any]:
        return (yield from self.read(slot, optional))[0]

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

    def log(self, slot: Slot, until: Slot) -> Asking[tuple[Any, ...]]:
        """A value a stage, up to the one where `until` is given. Each is only said back."""
        begun = [at for at in self.stages(len(self._stages)) if self.entry(slot).values]
        logged = []
        for _ in self.stages(max(begun, default=0) + 1):
            logged.append((yield from self.one(slot)))
        self.stage += 1
        if not self.entry(until).values:
            yield Ask(slot, optional=True, asking=f"Stage {in_full(self.stage + 1)}?")
        return tuple(logged)

    def doubts(self, slot: Slot) -> list[Check]:
        return checks(self.entry(slot))

    def readings(self, slot: Slot) -> list[tuple[float, Cells]]:
        """Every whole reading with its cost, likeliest first."""
        entry = self.entry(slot)
        return [(draft.cost, draft.cells) for draft in entry.drafts if entry.is_whole(draft)]

    def is_unasked(self, check: Check) -> bool:
        return is_unasked(self.entry(check.slot), check)

    def decide(self, rule: Callable[..., _T], *given: Hashable) -> Asking[_T]:
        """`rule(*given, edgework)`, asking only for the facts that its result hangs on."""
        self.consults_edgework = True
        result, question = decision(rule, given, self._casing)
        if question:
            yield question
        return cast(_T, result)

    def known(self, rule: Callable[..., _T]) -> list[_T]:
        """The result of `rule(edgework)`, if that needs no question."""
        self.consults_edgework = True
        result, question = decision(rule, (), self._casing)
        return [] if question else [result]

    def source_of(self, rule: Callable[..., object]) -> Slot:
        """The edgework that the rule would ask for first."""
        return cast(Ask, decision(rule, (), _NO_EDGEWORK).question).slot

    def fact(self, fact: Fact) -> Asking[Any]:
        self.uses_edgework = True
        if len(possible := self.possible(fact)) != 1:
            yield self.question_for(fact)
        return possible[0]

    def possible(self, fact: Fact) -> Sequence[Any]:
        self.consults_edgework = True
        return fact.possible(self._casing)

    def question_for(self, fact: Fact) -> Question:
        return fact.question(self._casing)
