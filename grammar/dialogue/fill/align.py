"""Where a clause's values may begin: further on, at a named part, or over what was just said."""

from collections.abc import Iterator, Sequence
from operator import ne
from typing import NamedTuple

from grammar.api.entries import Draft, Entry
from grammar.api.slots import Shape, Slot, filled
from grammar.dialogue.fill.clauses import Clause, Said
from grammar.dialogue.fill.spans import Span, spans
from grammar.syntax.prices import price
from grammar.words.marks import Cell, Op, Value


class Start(NamedTuple):
    draft: Draft
    span: Span | None = None
    said: tuple[Said, ...] | None = None
    """In place of the clause's own values."""
    overwrites: bool = False
    """For records: the present row's cells give way."""


def starts(entry: Entry, draft: Draft, clause: Clause, interrupted: bool) -> Iterator[Start]:
    shape, new = entry.slot.shape, [value.value for value in clause.values]
    named = spans(entry, draft, clause.aim, clause.correcting, len(new)) if clause.aim.parts else []
    if clause.denied and filled(draft.cells) and not any(len(s.cells) == len(new) for s in named):
        for span in named if clause.aim.parts else [Span(0, shape.size)]:
            yield from _in_place_of(entry.slot, draft, span, clause)
    elif clause.aim.parts:
        for span in named:
            yield from _at(entry, draft._replace(cost=draft.cost + span.cost), span, clause)
    elif clause.correcting and new and filled(draft.cells):
        yield from _corrections(entry.slot, draft, new, Span(0, shape.size))
        if clause.aim.name and len(new) >= min(shape.least, shape.row_size):
            is_as_long = len(new) == len(filled(draft.cells))
            yield Start(
                draft.emptied(
                    0,
                    shape.size,
                    price(
                        "a slot corrected whole"
                        if is_as_long
                        else "a slot corrected to another length"
                    ),
                )
            )
    elif clause.aim.name:
        yield from _at(entry, draft, Span(0, shape.size), clause)
    else:
        yield from _further_on(entry, draft, clause, interrupted)
        if entry.slot.self_checking and shape.width:
            yield from _partly_talk(shape, draft, clause)


def _partly_talk(shape: Shape, draft: Draft, clause: Clause) -> Iterator[Start]:
    """Where the module can tell, some of the values may be taken for part of a remark."""
    values = tuple(clause.values)
    if len(values) % shape.width:
        yield Start(
            draft._replace(cost=draft.cost + price("values that are all part of a remark")),
            None,
            (),
        )
    if len(values) > shape.width:
        for rest in (values[1:], values[:-1], values[shape.width :]):
            yield Start(
                draft._replace(cost=draft.cost + price("values that are partly a remark")),
                None,
                rest,
            )


def _expanded(shape: Shape, draft: Draft, clause: Clause, span: Span) -> tuple[Said, ...] | None:
    """The values that "all", "the same" or "the first two are" stand for."""
    values = clause.values
    if clause.same and len(values) < shape.row_size:
        unit = shape.width or 1
        source = span.start - unit if clause.same.index is None else clause.same.index * unit
        return (*map(Value, filled(draft.cells[max(source, 0) : source + unit])), *values)
    several = clause.aim.parts and clause.aim.parts[-1].count > 1
    if values and (clause.fills or (several and len(values) == 1)):
        room = sum(draft.cells[at] is None for at in span.cells)
        return (*values, *values[-1:] * (room - len(values)))
    if several and not shape.width and clause.said[1:2] == (Op.BREAK,):
        return (*values[:1] * clause.aim.parts[-1].count, *values[1:])
    if several and len(values) == shape.width:
        return tuple(values) * clause.aim.parts[-1].count
    return None


def _at(entry: Entry, draft: Draft, span: Span, clause: Clause) -> Iterator[Start]:
    shape, new = entry.slot.shape, [value.value for value in clause.values]
    old = [draft.cells[at] for at in span.cells]
    if shape.is_list and span.stop - span.start == shape.size and entry.count:
        span = span._replace(stop=min(entry.count, shape.size))
    if clause.correcting and filled(old) and 0 < len(new) < len(old) and not clause.fills:
        yield from _corrections(entry.slot, draft, new, span)
    cost = price("a part out of turn", span.start != draft.gap and not clause.correcting)
    if filled(old) and None in old:
        resumed = draft._replace(
            joinable=None,
            cost=draft.cost + price("a correction that only reads on", clause.correcting),
        )
        yield Start(resumed, span, _expanded(shape, draft, clause, span))
        # Starting over sounds like what was said before.
        slips = sum(map(ne, filled(old), new))
        alike = not slips and min(len(new), len(filled(old))) >= 2
        most = price(
            "a half-read part corrected" if clause.correcting else "a half-read part replaced"
        )
        cost = (
            price("a half-read part begun again alike")
            if alike
            else min(price("each slip in a part begun again", max(slips, 1)), most)
        )
    elif filled(old):
        # A correction repeats most of what it replaces.
        lost = sum(cell not in new for cell in old[: len(new)]) if shape.block_rows else 0
        cost = price("each value that a page loses", lost) + price(
            "a part overwritten", not clause.correcting
        )
    blank = draft._replace(cost=draft.cost + cost)
    for at in span.cells:
        blank = blank.emptied(at, at + 1)
    yield Start(blank._replace(cursor=span.start), span, _expanded(shape, blank, clause, span))


def _further_on(entry: Entry, draft: Draft, clause: Clause, interrupted: bool) -> Iterator[Start]:
    shape, gap = entry.slot.shape, draft.gap
    new = [value.value for value in clause.values]
    if gap is not None:
        stop = min(entry.count or gap + 1, shape.size)
        row = Span(gap, stop) if shape.is_list else Span(*shape.row_at(gap))
        yield Start(draft, None, _expanded(shape, draft, clause, row))
    if gap and len(new) >= 2:
        yield from _second_tries(entry, draft, new, gap)
    if gap and len(new) == shape.width and not (entry.slot.self_checking or draft.shaky):
        yield from _after_a_miscount(shape, draft, gap)
    just_said = [draft.cells[at] for at in draft.recent]
    if shape.size == 1 and new == just_said:
        yield Start(draft._replace(cost=draft.cost + price("a single value said twice")), None, ())
    elif new == just_said and len(new) >= max(shape.width, 3):
        name = "a row said twice, after talk" if interrupted else "a row said twice"
        is_over = gap is None or (shape.is_list and entry.is_whole(draft) and entry.closed)
        yield Start(
            draft._replace(cost=draft.cost + price("the last row said twice" if is_over else name)),
            None,
            (),
        )
    if (
        len(new) == 1
        and shape.width
        and not entry.slot.self_checking
        and gap is not None
        and gap % shape.width == 0
        and not entry.pauses
    ):
        # One word alone between rows may be an exclamation, or the true end of the row before.
        before = frozenset(range(max(gap - shape.width, 0), gap))
        cost = draft.cost + price("a stray value between rows")
        yield Start(draft._replace(cost=cost, pauses=1, shaky=draft.shaky | before), None, ())


def _after_a_miscount(shape: Shape, draft: Draft, gap: int) -> Iterator[Start]:
    """A whole row may follow one that was a value short or long, which must then be read again."""
    start, stop = shape.row_at(gap)
    if gap == stop - 1 and stop < shape.size:
        yield Start(
            draft.emptied(start, stop, price("the row before was miscounted"))._replace(cursor=stop)
        )
    elif gap == start + 1 and len(draft.recent) == shape.width + 1:
        yield Start(
            draft.emptied(
                start - shape.width, stop, price("the row before was miscounted")
            )._replace(cursor=start)
        )


def _second_tries(entry: Entry, draft: Draft, new: Sequence[Cell], gap: int) -> Iterator[Start]:
    """Values that begin like a half-read row, or like an unlikely block, may be it once more."""
    slot, shape = entry.slot, entry.slot.shape
    start, stop = shape.row_at(gap)
    begun = list(draft.cells[start:gap])
    if len(begun) >= 2 and begun == list(new[: len(begun)]) and len(new) > len(begun):
        yield Start(draft.emptied(start, stop, price("a second try, unannounced")))
    elif shape.block_rows and gap % shape.block_size == 0 and len(new) >= shape.width:
        earlier = draft.emptied(gap - shape.block_size, gap)
        slips = sum(map(ne, draft.cells[gap - shape.block_size :][: shape.width], new))
        if slips <= 1 and slot.misfit(earlier.cells) < slot.misfit(draft.cells):
            yield Start(earlier)
    elif shape.is_list and entry.count and len(new) == entry.count:
        yield Start(draft.emptied(0, shape.size, price("a second try, unannounced")))


def _corrections(slot: Slot, draft: Draft, new: Sequence[Cell], within: Span) -> Iterator[Start]:
    """They go over the last values, or over the row that they are most like."""
    shape, pause = slot.shape, slot.pause
    recent = [at for at in draft.recent if at in within.cells]
    if recent:
        row_start = shape.row_at(recent[-1])[0]
        whole_row = [at for at in range(row_start, recent[-1] + 1) if draft.cells[at] is not None]
        tails = {tuple(recent[-count:]) for count in range(1, len(recent) + 1)} | {tuple(whole_row)}
        costs = {tail: _going_back(shape, draft, tail, new, recent) for tail in sorted(tails)}
        for tail, cost in costs.items():
            if cost is not None:
                # The mark of the pause after the values goes with them.
                stop = (
                    max(tail) + 1 + (pause is not None and draft.holds((max(tail) + 1, (pause,))))
                )
                blank = draft.emptied(min(tail), stop, cost)
                yield Start(blank)
        yield from _with_a_word_too_many(slot, draft, new, row_start)
    if not shape.width or not shape.width <= len(new) <= 2 * shape.width:
        return
    for start in range(within.start, within.stop, shape.width):
        row = draft.cells[start : start + shape.width]
        if None not in row:
            is_last = bool(recent) and start <= recent[-1] < start + shape.width
            slips = _slips(row, new)
            cost = (
                price("each further slip in a correction", slips)
                if is_last
                else price("a correction of an earlier row")
                + price("each further slip in an earlier row", slips)
            )
            yield Start(
                draft.emptied(start, start + shape.width, cost), Span(start, start + shape.width)
            )


def _with_a_word_too_many(
    slot: Slot, draft: Draft, new: Sequence[Cell], start: int
) -> Iterator[Start]:
    """A misheard "sorry" may stand before the row that is read again. That row is confirmed."""
    stop = start + slot.shape.width
    is_one_over = slot.shape.width and len(new) == slot.shape.width + 1
    if slot.self_checking or not is_one_over or None in draft.cells[start:stop]:
        return
    if sum(map(ne, draft.cells[start:stop], new[1:])) <= 1:
        again = draft.written(start, new[1:])
        yield Start(again._replace(shaky=draft.shaky.union(range(start, stop))), None, ())


def _slips(old: Sequence[Cell | None], new: Sequence[Cell]) -> int:
    """Beyond the one that a correction is expected to mend."""
    if len(new) > len(old) > 2:
        return max(sum(cell not in new for cell in old) - 1, 0)
    return abs(sum(map(ne, old, new)) - 1)


def _going_back(
    shape: Shape, draft: Draft, tail: Sequence[int], new: Sequence[Cell], recent: Sequence[int]
) -> float | None:
    old = [draft.cells[at] for at in tail]
    if len(tail) == 1:
        # Words that begin like the last ones are those over again, and no new last value.
        earlier = (draft.cells[at] for at in recent[-len(new) : -1])
        restarts = len(new) > 1 and not shape.width and new[0] in earlier
        return (
            price("a correction of the last value")
            + price("a correction that changes nothing", old[0] == new[0] and shape.size > 1)
            + price("a new last value that sounds like a restart", restarts)
        )
    if len(new) < len(tail) - (len(tail) > 3 and shape.is_list):
        return None
    slips = max(sum(map(ne, old, new)) - 1, 0)
    if old[0] == new[0] or (len(tail) > 2 and not slips):
        return price("each further slip in a correction", slips)
    from_a_start = tail[0] == recent[0] or tail[0] % shape.row_size == 0
    if not (from_a_start or len(tail) == len(new)):
        return None
    return (
        price("a correction that begins differently")
        + price("each further slip in a correction", slips)
        + price(
            "a short correction of a list",
            shape.is_list and len(new) < shape.least + 1 and len(tail) < 3,
        )
    )


def _in_place_of(slot: Slot, draft: Draft, span: Span, clause: Clause) -> Iterator[Start]:
    """In "not red, blue" nothing may show where the denial ends and the new values begin."""
    for size in range(len(clause.denied), 0, -1):
        if any(cell not in slot.choices for cell in clause.denied[size:]):
            return
        old, said = clause.denied[:size], (*map(Value, clause.denied[size:]), *clause.said)
        places = [at for at in span.cells if draft.holds((at, old))]
        for at in places:
            latest = draft.recent[-1:] == (at + size - 1,)
            cost = span.cost + price(
                "the denied value is not the last"
                if at in draft.recent
                else "the denied value is from an earlier line",
                not latest,
            )
            yield Start(draft.emptied(at, at + size, cost), Span(at, at + size), said)
        if places:
            return
