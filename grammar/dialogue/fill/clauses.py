"""Groups a line's marks into clauses: values, and where they are meant to go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from grammar.dialogue.notes.state import Aim
from grammar.syntax.effort import Effort
from grammar.syntax.phrases import Meaning
from grammar.words.marks import (
    RETRACTIONS,
    Axis,
    Cell,
    Command,
    Name,
    Op,
    Open,
    Part,
    Same,
    Times,
    Value,
)

Said = Value | Op
"""A value, or a break between two."""


@dataclass(frozen=True)
class Clause:
    aim: Aim = field(default_factory=Aim)
    said: tuple[Said, ...] = ()
    correcting: bool = False
    denied: tuple[Cell, ...] = ()
    """As in "blue, not red"."""
    fills: bool = False
    """Its last value stands for all that is left, as in "the rest are ones"."""
    same: Same | None = None
    trailing: bool = False
    """The aim came after the values, and is that of the last of them."""
    adding: bool = False
    after_and: bool = False
    cut_off: bool = False
    """A correction or more values follow at once, so it need not end where a row does."""
    disputed: bool = False
    severed: bool = False
    """What seems a command stands where its first value would."""

    @property
    def values(self) -> list[Value]:
        return [each for each in self.said if isinstance(each, Value)]


_FLAGS = {Op.ALL: "fills", Op.MORE: "adding", Op.INSTEAD: "correcting", Op.WRONG: "disputed"}


@dataclass
class _Grouper:
    done: list[object] = field(default_factory=list)
    clause: Clause = field(default_factory=Clause)
    times: int = 1
    denying: bool = False
    trailing: bool = False
    retracted: bool = False
    last: object = None

    def take(self, mark: object) -> None:
        if isinstance(mark, Value):
            self._value(mark)
        elif isinstance(mark, Part) and self.last is Op.SCRATCH:
            # In "ignore that last row" only the part that is named goes.
            self.done[-1] = Clause(Aim(parts=(mark,)), correcting=True, disputed=True)
        elif isinstance(mark, Name | Part):
            self._aim(mark)
        elif isinstance(mark, Times):
            self.times = mark.count
            self._change(said=(*self.clause.said, Op.TWICE))
        elif isinstance(mark, Same):
            self.flush(if_read=True)
            self._change(same=mark)
        elif isinstance(mark, Op):
            self._operator(mark)
        elif mark is Command.YES and self.clause.denied and not self.clause.values:
            self.denying = False
        elif mark in (Command.YES, Command.SOLVED) and self.clause == Clause(correcting=True):
            # In "no, it is green" the words after the retraction lead to a value.
            self.done += [mark] * (mark is Command.SOLVED)
            self._change(severed=mark is Command.SOLVED)
        else:
            self._other(mark)
        self.last = mark

    def flush(self, if_read: bool = False, cut_off: bool = False) -> None:
        clause = self.clause
        if if_read and not (clause.values or clause.same):
            return
        if clause.denied and not clause.values and len(clause.denied) % 2 == 0:
            # In "not red, blue" the denial runs straight into the new value.
            half = len(clause.denied) // 2
            said = tuple(map(Value, clause.denied[half:]))
            clause = replace(clause, denied=clause.denied[:half], said=said)
        if clause.denied or clause.values or clause.aim or clause.same or clause.disputed:
            correcting = bool(clause.correcting or clause.denied or (self.retracted and clause.aim))
            self.done += _spread(replace(clause, cut_off=cut_off, correcting=correcting))
        self.clause, self.denying = Clause(), False

    def _change(self, **changes: Any) -> None:
        self.clause = replace(self.clause, **changes)

    def _value(self, value: Value) -> None:
        is_filled = self.clause.fills and self.last is Op.BREAK and value.column is None
        if self.clause.trailing or (is_filled and self.clause.values):
            self.flush(cut_off=is_filled)
        if self.last is Op.ALL and value.column == 0:
            self._change(said=(*self.clause.said, Op.ALL))
        if self.denying:
            self._change(denied=(*self.clause.denied, *[value.value] * self.times))
        else:
            self._change(said=(*self.clause.said, *[value] * self.times))
        self.times = 1

    def _aim(self, mark: Name | Part) -> None:
        is_aimed_run = bool(self.clause.aim.parts) and len(self.clause.values) > 1
        if self.trailing and is_aimed_run and mark == Part(Axis.ANY, -1):
            # Values that go on from a named part end at the bottom anyway.
            self.trailing = False
            return
        if self.trailing and self.clause.values:
            self._trail()
        elif self.trailing:
            self.done.append(Op.TRAILING)
        elif self.clause.values or self.clause.same:
            follows_and = self.clause.said[-1:] == (Op.AND,)
            self.flush()
            self._change(after_and=follows_and)
        elif isinstance(mark, Name) and self.clause.aim.name not in ("", mark.slot):
            self.done.append(Clause(Aim(self.clause.aim.name)))
        self.trailing = False
        self.denying = self.denying and (isinstance(mark, Part) or bool(self.clause.denied))
        aim = self.clause.aim
        if isinstance(mark, Name):
            aim = aim._replace(name=mark.slot)
        else:
            # "The second and third" are both meant, but in "row two, no, row three" only one is.
            joined = self.clause.said[-1:] == (Op.AND,) and not self.clause.values
            kept = (p for p in aim.parts if joined or p.axis is not mark.axis)
            aim = aim._replace(parts=(*kept, mark))
        self._change(aim=aim, said=self.clause.said if self.clause.values else ())

    def _trail(self) -> None:
        blocks = tuple(part for part in self.clause.aim.parts if part.axis is Axis.BLOCK)
        if self.clause.aim and not self.clause.trailing and self.clause.aim != Aim("", blocks):
            self.done.append(Op.TRAILING)
        self._change(trailing=True)

    def _operator(self, op: Op) -> None:
        if op in (Op.AND, Op.BREAK):
            self._part_values(op)
        elif op in RETRACTIONS:
            self._retract(op)
        elif op is Op.NOT:
            self.denying = True
        elif op is Op.TRAILING:
            self.trailing = True
        elif op is Op.TWICE:
            values = self.clause.values
            self._change(said=(*self.clause.said, *(values if len(values) > 3 else values[-1:])))
        elif op in (Op.ALL, Op.MORE, Op.ONWARDS, Op.WRONG, Op.INSTEAD):
            self._qualify(op)
        elif op in (Op.HEDGE, Op.DOUBT):
            self.done.append(op)
        elif op is not Op.BRIDGE:
            self._other(op)

    def _part_values(self, op: Op) -> None:
        self.denying = self.denying and not self.clause.denied
        if self.clause.values or self.clause.aim:
            self._change(said=(*self.clause.said, op))
        elif op is Op.AND:
            self._change(after_and=True)

    def _retract(self, op: Op) -> None:
        self.flush(if_read=True, cut_off=True)
        self._change(correcting=True)
        self.retracted, self.denying = True, False
        self.done.append(op)

    def _qualify(self, op: Op) -> None:
        if op in (Op.MORE, Op.ONWARDS) or (op is Op.ALL and self.last is Op.BREAK):
            self.flush(if_read=True)
        if op is Op.ONWARDS:
            self._change(aim=self.clause.aim._replace(onwards=True))
        else:
            self._change(**{_FLAGS[op]: True} | ({"correcting": True} if op is Op.WRONG else {}))

    def _other(self, mark: object) -> None:
        after_and = self.clause.after_and or self.clause.said[-1:] == (Op.AND,)
        if isinstance(mark, Open) and not self.clause.values:
            self.done.append(mark)
            self.denying = False
            return
        self.flush()
        self.done += [Op.AND, mark] if after_and else [mark]


def clauses_of(meaning: Meaning, effort: Effort) -> list[object]:
    """A Clause for each run of values and each aim without any. Other marks stay as they are."""
    grouper = _Grouper()
    for mark in meaning:
        grouper.take(mark)
        # Each "twice" may double the values.
        effort.spend(3 + len(grouper.clause.said) // 16)
    if grouper.denying and grouper.clause.aim and not grouper.clause.values:
        grouper.take(Op.WRONG)
    grouper.flush()
    return grouper.done


def _spread(clause: Clause) -> list[Clause]:
    """One clause for each of several parts that share their values."""
    clause = replace(clause, said=tuple(multiplied(clause.said)))
    parts = clause.aim.parts
    several = [part for part in parts if part.axis is parts[-1].axis]
    if len(several) < 2:
        return [clause]
    common = tuple(part for part in parts if part not in several)
    values = clause.values
    each = len(values) // len(several) if len(values) % len(several) == 0 else 0
    is_shared = each in (1, 3, 4) and values[0].column is None and len(values) != 4
    shares = (
        tuple(values[n * each :][:each]) if is_shared else clause.said for n in range(len(several))
    )
    aims = (clause.aim._replace(parts=(*common, part)) for part in several)
    return [replace(clause, aim=aim, said=said) for aim, said in zip(aims, shares, strict=True)]


def multiplied(said: Sequence[Said]) -> Iterator[Said]:
    """In "two reds, to A and C" the rest of the record belongs to both, or is shared out."""
    starts = [at for at, each in enumerate(said) if each is Op.TWICE]
    yield from said[: starts[0] if starts else None]
    for start, stop in zip(starts, [*starts[1:], len(said)], strict=False):
        group = list(said[start + 1 : stop])
        values = [each for each in group if isinstance(each, Value)]
        if not values or values[0].column is None:
            yield from group
            continue
        count = len(list(next(groupby(values))[1]))
        ends = (at for at, value in enumerate(values) if at >= count and value.column == 0)
        end = next(ends, len(values))
        columns = [list(run) for _, run in groupby(values[:end], key=lambda value: value.column)]
        for row in range(max(map(len, columns)) if count > 1 else 1):
            yield from (column[min(row, len(column) - 1)] for column in columns)
        yield from values[end:]
