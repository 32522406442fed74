"""Where a clause's values may begin: further on, at a named part, or over what was just said."""

from collections.abc import Iterator, Sequence
from operator import ne
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from grammar.api.entries import Draft, Entry
from grammar.api.slots import Shape, Slot, filled
from grammar.dialogue.fill.clauses import Clause, Said
from grammar.dialogue.fill.search import Setting
from grammar.dialogue.fill.spans import Span, spans
from grammar.syntax.prices import price
from grammar.words.marks import Cell, Op, Value

_MANY_VALUES = 8


class Start(NamedTuple):
    draft: Draft
    span: Span | None = None
    said: tuple[Said, ...] | None = None
    """In place of the clause's own values."""
    overwrites: bool = False
    """For records: the present row's cells give way."""
    again: bool = False
    """For records: they are being read again. The cursor then rests after the last, not on it."""


def paying(name: str, draft: Draft, times: float = 1) -> Draft:
    return draft._replace(cost=draft.cost + price(name, times)) if times else draft


def mending(old: Sequence[Cell | None], new: Sequence[Cell], is_whole: bool = False) -> float:
    """The cost of `new` as a correction of `old`, which repeats it but for one edit, and may go on.

    A whole row or list may also have been read anew, however unlike the old one it is.
    """
    edits = sum(map(ne, old, new)) + max(len(old) - len(new), 0)
    size, longer = len(old), new[: len(old) + 1]
    if len(new) != size and (shifted := Levenshtein.distance(old, longer)) < edits:
        edits, size = shifted, max(size, len(longer))
    further = price("each further slip in a correction", max(edits - 1, 0))
    return (
        (min(further, price("a row or list read anew")) if is_whole else further)
        + price("a correction that changes nothing", not (edits or (is_whole and size > 2)))
        + price("each value that a correction repeats", size - edits)
    )


def value_starts(entry: Entry, draft: Draft, clause: Clause, setting: Setting) -> Iterator[Start]:
    shape, new = entry.slot.shape, [value.value for value in clause.values]
    named = spans(entry, draft, clause.aim, clause.correcting, len(new)) if clause.aim.parts else []
    if clause.denied and filled(draft.cells) and not any(len(s.cells) == len(new) for s in named):
        for span in named if clause.aim.parts else [Span(0, shape.size)]:
            yield from _in_place_of(entry.slot, draft, span, clause)
    elif clause.aim.parts:
        for span in named:
            yield from _at(entry, draft._replace(cost=draft.cost + span.cost), span, clause)
            yield from _named_and_read_again(entry.slot, draft, span, clause)
    elif clause.correcting and new and filled(draft.cells):
        yield from _corrections(entry.slot, draft, new, Span(0, shape.size), setting.same_breath)
        yield from _mended_and_read_again(entry, draft, clause, setting)
        if clause.aim.name and len(new) >= min(shape.least, shape.row_size):
            is_as_long = len(new) == len(filled(draft.cells))
            name = "a slot corrected whole" if is_as_long else "a slot corrected to another length"
            yield Start(draft.emptied(0, shape.size, price(name)))
    elif clause.aim.name:
        yield from _at(entry, draft, Span(0, shape.size), clause)
    else:
        yield from _further_on(entry, draft, clause, setting.interrupted)
        if entry.slot.self_checking and shape.width:
            yield from _partly_talk(shape, draft, clause)


def _mended_and_read_again(
    entry: Entry, draft: Draft, clause: Clause, setting: Setting
) -> Iterator[Start]:
    """In "no, that's a one, twenty six one" the right value comes first, and then its whole row."""
    shape, (first, *rest) = entry.slot.shape, clause.values
    new = [value.value for value in rest]
    is_checked = entry.slot.self_checking or entry.count
    is_whole = first.value in new[1:] and len(new) >= max(entry.count or shape.width, 3)
    # Among few values, a run may well look like this by chance.
    is_telling = len(entry.slot.choices) >= _MANY_VALUES and len(new) == shape.row_size > 1
    old = draft.cells[slice(*shape.row_at(max(draft.recent, default=0)))]
    changes = [cell for was, cell in zip(old, new, strict=False) if was != cell]
    is_loose = not (is_telling and changes == [first.value])
    if (is_checked and is_whole) or (is_telling and first.value in new):
        for start in _corrections(entry.slot, draft, new, Span(0, shape.size), setting.same_breath):
            priced = paying("a value mended before its row is read again", start.draft, is_loose)
            yield start._replace(draft=priced, said=start.said if start.said == () else tuple(rest))


def _named_and_read_again(slot: Slot, draft: Draft, span: Span, clause: Clause) -> Iterator[Start]:
    """As in "the second is november, so mike november"."""
    if not (clause.correcting and len(span.cells) == 1 and clause.values):
        return
    (first, *rest), (start, stop) = clause.values, slot.shape.row_at(span.start)
    mended = filled(draft.written(span.start, [first.value]).cells[start:stop])
    again = tuple(value.value for value in rest[: len(mended)])
    if len(rest) > max(span.start - start, 1) and again == mended:
        cost = price("each value that a correction repeats", len(again))
        yield Start(draft.emptied(start, stop, cost), said=tuple(rest))


def _partly_talk(shape: Shape, draft: Draft, clause: Clause) -> Iterator[Start]:
    """Where the module can tell, some of the values may be taken for part of a remark."""
    values = tuple(clause.values)
    if len(values) % shape.width:
        yield Start(paying("values that are all part of a remark", draft), said=())
    if len(values) > shape.width:
        for rest in (values[1:], values[:-1], values[shape.width :]):
            yield Start(paying("values that are partly a remark", draft), said=rest)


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
        yield from _corrections(entry.slot, draft, new, span, False)
    cost = price("a part out of turn", span.start != draft.gap and not clause.correcting)
    if filled(old) and None in old:
        resumed = paying("a correction that only reads on", draft, clause.correcting)
        yield Start(resumed._replace(joinable=None), span, _expanded(shape, draft, clause, span))
        # Starting over sounds like what was said before.
        slips = sum(map(ne, filled(old), new))
        most = "a half-read part corrected" if clause.correcting else "a half-read part replaced"
        cost = min(price("each slip in a part begun again", max(slips, 1)), price(most))
        if not slips and min(len(new), len(filled(old))) >= 2:
            cost = price("a half-read part begun again alike")
    elif filled(old):
        # A correction repeats most of what it replaces.
        lost = sum(cell not in new for cell in old[: len(new)]) if shape.block_rows else 0
        cost = price("a part overwritten", not clause.correcting)
        cost += price("each value that a page loses", lost)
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
        yield Start(paying("a single value said twice", draft), said=())
    elif new == just_said and len(new) >= max(shape.width, 3):
        name = "a row said twice, after talk" if interrupted else "a row said twice"
        is_over = gap is None or (shape.is_list and entry.is_whole(draft) and entry.closed)
        yield Start(paying("the last row said twice" if is_over else name, draft), said=())
    is_between_rows = shape.width and gap is not None and gap % shape.width == 0
    if len(new) == 1 and is_between_rows and not (entry.slot.self_checking or entry.pauses):
        # One word alone may be an exclamation, or the true end of the row before.
        shaky = draft.shaky.union(range(gap or 0)[-shape.width :])
        stray = paying("a stray value between rows", draft)
        yield Start(stray._replace(pauses=1, shaky=shaky), said=())


def _after_a_miscount(shape: Shape, draft: Draft, gap: int) -> Iterator[Start]:
    """A whole row may follow one that was a value short or long, which must then be read again."""
    start, stop = shape.row_at(gap)
    cost = price("the row before was miscounted")
    if gap == stop - 1 and stop < shape.size:
        yield Start(draft.emptied(start, stop, cost)._replace(cursor=stop))
    elif gap == start + 1 and len(draft.recent) == shape.width + 1:
        yield Start(draft.emptied(start - shape.width, stop, cost)._replace(cursor=start))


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


def _corrections(
    slot: Slot, draft: Draft, new: Sequence[Cell], within: Span, in_one_breath: bool
) -> Iterator[Start]:
    """They go over some of the last values, or over a row that they are like."""
    shape, cells = slot.shape, draft.cells
    recent = [at for at in draft.recent if at in within.cells]
    first, stop = (shape.row_at(recent[-1])[0], recent[-1] + 1) if recent else (-1, 0)
    is_enough = len(new) >= (max(shape.least, 3) if shape.is_list else shape.row_size)
    # The mark of the pause after the values goes with them.
    marked = stop + (slot.pause is not None and draft.holds((stop, (slot.pause,))))
    if shape.width and is_enough and draft.gap is not None:
        draft = paying("a correction that could be the next row", draft)
    for start in sorted({first, *recent}) if recent else ():
        old, is_first = filled(cells[start:stop]), start == first
        is_whole = is_first and is_enough and len(old) > 1
        if not old or (len(new) < len(old) and not (is_whole and shape.is_list)):
            continue
        cost = mending(old, new, is_whole and not (in_one_breath and shape.is_list))
        if is_first or start == recent[0]:
            is_alike = len(old) > 1 and old[0] == new[0] and not shape.width
            cost += price("a correction begins as the values did", is_alike)
        goes_on = len(new) > len(old) and not (in_one_breath or is_whole)
        cost += price("a correction that adds or drops values", goes_on or len(new) < len(old))
        cost += price("a correction from the middle of a row", not is_first)
        yield Start(draft.emptied(start, marked, cost if shape.size > 1 else 0.0))
    if not shape.width or not shape.width <= len(new) <= 2 * shape.width:
        return
    for start in range(within.start, within.stop, shape.width):
        row = Span(start, start + shape.width)
        if len(old := filled(cells[start : row.stop])) < shape.width:
            continue
        is_earlier = start != first
        cost = mending(old, new, slot.self_checking or not is_earlier)
        cost += price("a correction of an earlier row", is_earlier)
        cost += price("an earlier row, once all are read", is_earlier and draft.gap is None)
        yield Start(draft.emptied(start, row.stop, cost), row)
        if not (is_earlier or slot.self_checking) and len(new) == shape.width + 1:
            # A misheard "sorry" may stand before the row that is read again.
            again = draft.emptied(start, row.stop, mending(old, new[1:])).written(start, new[1:])
            shaky = draft.shaky.union(row.cells)
            yield Start(again._replace(shaky=shaky, cursor=row.stop, recent=draft.recent), said=())


def _in_place_of(slot: Slot, draft: Draft, span: Span, clause: Clause) -> Iterator[Start]:
    """In "not red, blue" nothing may show where the denial ends and the new values begin."""
    for size in range(len(clause.denied), 0, -1):
        if any(cell not in slot.choices for cell in clause.denied[size:]):
            return
        old, said = clause.denied[:size], (*map(Value, clause.denied[size:]), *clause.said)
        held = tuple(cell and slot.meaning(cell) for cell in draft.cells)
        places = [at for at in span.cells if held[at : at + size] == tuple(map(slot.meaning, old))]
        for at in places:
            latest = draft.recent[-1:] == (at + size - 1,)
            name = (
                "a denial in the last line" if at in draft.recent else "a denial of an earlier line"
            )
            cost = span.cost + price(name, not latest)
            yield Start(draft.emptied(at, at + size, cost), Span(at, at + size), said)
        if places:
            return
