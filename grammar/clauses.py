"""Groups a sentence's marks into clauses, and lines up the recogniser's runner-ups with them."""

from collections.abc import Sequence

from grammar.entries import Take
from grammar.meanings import Cell, Comma, Into, Item, Value
from grammar.notes import DOUBT
from grammar.phrases import Meaning

_FAR_FETCHED = 1.0


def clauses_of(meaning: Meaning, cost: float = 0.0) -> list[object]:
    """A Take for each run of values; every other mark as it is."""
    clauses: list[object] = []
    for mark in meaning:
        last = clauses[-1] if clauses else None
        if isinstance(mark, Into):
            clauses.append(Take(mark, (), cost, far_fetched=cost >= _FAR_FETCHED))
        elif not isinstance(mark, Value | Comma):
            clauses.append(mark)
        elif isinstance(last, Take) and (last.values or isinstance(mark, Value)):
            clauses[-1] = last._replace(values=(*last.values, mark))
    return clauses


def line_up(
    meaning: Meaning, rivals: Sequence[tuple[float, Meaning]]
) -> tuple[list[list[object]], bool]:
    """The readings of each clause, and whether no close rival is a different kind of sentence."""
    best = clauses_of(meaning)
    readings, clear = [[clause] for clause in best], True
    for cost, rival in rivals:
        clauses = clauses_of(rival, cost)
        if list(map(_kind, clauses)) != list(map(_kind, best)):
            clear = clear and cost >= DOUBT
            continue
        for known, clause in zip(readings, clauses, strict=True):
            if isinstance(clause, Take) and all(_differs(clause, other) for other in known):
                known.append(clause)
    return readings, clear


def gist(meaning: Meaning) -> list[tuple[str, Cell | None]]:
    """Which values go to which field, however they were split into clauses and utterances."""
    field = ""
    marks: list[tuple[str, Cell | None]] = []
    for mark in meaning:
        if isinstance(mark, Into):
            field = mark.field
        elif isinstance(mark, Value):
            marks.append((field, mark.value))
        elif isinstance(mark, Item):
            marks.append((mark.field, None))
    return marks


def _kind(clause: object) -> object:
    if isinstance(clause, Take):
        return clause.into.field, bool(clause.values)
    return (clause.field, clause.count) if isinstance(clause, Item) else clause


def _differs(take: Take, other: object) -> bool:
    return isinstance(other, Take) and (take.into, take.values) != (other.into, other.values)
