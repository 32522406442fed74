"""What the phrases of one line say of edgework together, as plain items and listings."""

from dataclasses import replace
from itertools import pairwise, takewhile
from typing import TypeGuard

from grammar.api.casing import INDICATORS, PORTS, VOWEL
from grammar.api.widgets import OTHER_SORT
from grammar.dialogue.notes.state import Notes, Place
from grammar.syntax.phrases import Meaning
from grammar.words.edgework.counts import Manner, Missed, Only
from grammar.words.marks import (
    RETRACTIONS,
    Item,
    Lamp,
    Listing,
    Name,
    Op,
    Open,
    Times,
    Value,
    has_values,
)

Marks = list[object]
_OURS = Item | Lamp | Manner | Missed | Only


def resolved(meaning: Meaning, notes: Notes) -> Meaning:
    if not any(isinstance(mark, _OURS) or mark == Name(VOWEL.name) for mark in meaning):
        return meaning
    is_subject = notes.focus == Place(INDICATORS)
    held = list(filter(_is_label, notes.casing.items if is_subject else ()))
    marks = _with_copies(_with_a_total(list(meaning)))
    marks = _with_lamps(_with_lamps_mended(_with_all_alike(marks), held), held)
    marks = _with_denials(_with_the_missed(_with_ends(marks)))
    has_items = any(isinstance(mark, Item) for mark in marks)
    return tuple(mark for mark in marks if has_items or not isinstance(mark, Manner))


def _is_label(mark: object) -> TypeGuard[Item]:
    is_one = isinstance(mark, Item) and mark.slot == INDICATORS.name
    return isinstance(mark, Item) and is_one and bool(mark.label and mark.count)


def _is_port(mark: object) -> TypeGuard[Item]:
    return isinstance(mark, Item) and mark.slot == PORTS.name and bool(mark.label)


def _with_a_total(marks: Marks) -> Marks:
    """In "ports two, parallel and serial" the number is that of the names."""
    at = marks.index(Manner.ANEW) + 1 if Manner.ANEW in marks else len(marks)
    number, *rest = marks[at:] or [None]
    names = sum(map(_is_port, rest))
    if number != Times(names) or names < 2 or any(isinstance(mark, Times) for mark in rest):
        return marks
    return [*marks[: at - 2], Name(PORTS.name), Value(names), *rest, Op.HEDGE]


def _with_copies(marks: Marks) -> Marks:
    """A number belongs to the port after it, to all on the plates after it, or else trails."""
    done: Marks = []
    plates = 1
    for mark in marks:
        last = done[-1] if done else None
        times = last.count if isinstance(last, Times) else 0
        if _is_port(mark) or mark == Listing(PORTS.name):
            del done[len(done) - bool(times) :]
        if mark == Listing(PORTS.name):
            plates = times or 1
        if _is_port(mark):
            done.append(replace(mark, count=mark.count * plates * (times or 1)))
        elif mark is Op.TWICE and _is_port(last):
            done[-1] = replace(last, count=2 * last.count)
        elif (
            isinstance(mark, Times) and last is Op.TRAILING and _is_port(port := [None, *done][-2])
        ):
            done[-2:] = [replace(port, count=mark.count * port.count)]
        else:
            done.append(mark)
    return done


def _with_all_alike(marks: Marks) -> Marks:
    """With no label to speak of, "both lit" says that none is unlit."""
    has_labels, done = any(map(_is_label, marks)), Marks()
    for mark in marks:
        if isinstance(mark, Lamp) and done[-1:] == [Op.ALL]:
            done[-1] = mark if has_labels else _none(OTHER_SORT[mark.sort])
        elif mark == Lamp("lit") and done[-1:] == [Op.NOT]:
            done[-1] = Lamp("unlit")
        else:
            done.append(mark)
    is_the_one = not has_labels and Name(INDICATORS.name) in done and Value(1) in done
    lamps = {mark.sort for mark in done if isinstance(mark, Lamp)}
    return done + [_none(OTHER_SORT[sort]) for sort in lamps if is_the_one and len(lamps) == 1]


def _none(sort: str) -> Item:
    return Item(INDICATORS.name, "", sort, 0)


def _with_lamps_mended(marks: Marks, held: list[Item]) -> Marks:
    """A lamp alone, after a retraction, is that of the last label. "No unlit" may be a count."""
    done: Marks = []
    for at, mark in enumerate(marks):
        ops = list(takewhile(lambda each: isinstance(each, Op), reversed(done)))
        before = [each for each in done if isinstance(each, Item) and each.slot == INDICATORS.name]
        last = [None, *held, *before][-1]
        if not isinstance(mark, Lamp) or last is None or any(map(_is_label, marks[at:][1:2])):
            done.append(mark)
        elif before and ops[:1] == [Op.NO] and (Op.AND in ops or not last.label):
            done[-1] = _none(mark.sort)
        elif _is_label(last) and any(op in RETRACTIONS for op in ops):
            is_unclear = bool(before) and ops == [Op.NO]
            done += [replace(last, sort=mark.sort), *[Op.DOUBT] * is_unclear]
        elif not (before or last.sort or any(map(_is_label, marks))):
            done.append(replace(last, sort=mark.sort))
        else:
            done.append(mark)
    return done


def _with_lamps(marks: Marks, held: list[Item]) -> Marks:
    """A label is lit or not as the line says before it, or else after it, or as its slip was."""
    lamps = {
        at: mark
        for at, mark in enumerate(marks)
        if isinstance(mark, Lamp)
        or (isinstance(mark, Item) and mark.sort in OTHER_SORT and mark.count and not mark.label)
    }
    labels = {at: mark for at, mark in enumerate(marks) if _is_label(mark)}
    bare = [at for at, label in labels.items() if not label.sort]
    leads = bool(lamps and labels) and min(lamps) < min(labels)
    near = {at: [n for n in lamps if (n < at) == leads][:: -1 if leads else 1][:1] for at in bare}
    done = list(marks)
    for place, lamp in lamps.items():
        own = [at for at in bare if near[at] == [place]]
        others = sum(label.sort == lamp.sort for label in labels.values())
        # "Bob and car, one is lit" does not say which.
        for at in own if isinstance(lamp, Lamp) or len(own) + others <= lamp.count else ():
            done[at] = replace(labels[at], sort=lamp.sort)
    denied = {mark.label for mark in marks if isinstance(mark, Item) and not mark.count}
    slips = [item for item in held if item.label in denied]
    if len(bare) == len(slips) == 1 and not lamps:
        done[bare[0]] = replace(labels[bare[0]], sort=slips[0].sort)
    return [mark for mark in done if not isinstance(mark, Lamp)]


def _with_ends(marks: Marks) -> Marks:
    """ "The only port" ends its list after the line's last port, which may be still to come."""
    for only in dict.fromkeys(mark for mark in marks if isinstance(mark, Only)):
        own = [at for at, m in enumerate(marks) if isinstance(m, Item) and m.slot == only.slot]
        last = max([marks.index(only), *own]) + 1
        end = Listing(only.slot, whole=True) if own else only
        marks = [
            *(m for m in marks[:last] if m != only),
            end,
            *(m for m in marks[last:] if m != only),
        ]
    return marks


def _with_the_missed(marks: Marks) -> Marks:
    """One more, unless the line goes on to give the new total."""
    done: Marks = []
    for at, mark in enumerate(marks):
        if not isinstance(mark, Missed):
            done.append(mark)
        elif has_values(tuple(marks[at:])):
            done += [Op.MISTAKE, Name(mark.slot)]
        else:
            done += [Op.MORE, Name(mark.slot), Value(1), Manner.ALSO]
    return done


def _with_denials(marks: Marks) -> Marks:
    """In "a parallel port? no" the "no" denies the port, unless what follows corrects something."""
    places = [at for at, mark in enumerate(marks) if mark is not Op.BREAK]
    for at, after in pairwise(places) if Op.NO in marks else ():
        if marks[after] is not Op.NO or (denied := _denied(marks, at)) is None:
            continue
        rest = [mark for mark in marks[after + 1 :] if mark not in (Op.BREAK, Op.AND, Op.NO)]
        spoken_of = {mark.slot for mark in marks[:after] if isinstance(mark, Item | Name)}
        goes_on = rest and isinstance(rest[0], Item | Name | Open)
        if not rest or (goes_on and getattr(rest[0], "slot", "") not in spoken_of):
            marks[at], marks[after] = denied, Op.BREAK
    return marks


def _denied(marks: Marks, at: int) -> Item | Value | None:
    if isinstance(item := marks[at], Item) and item.label and item.count:
        return replace(item, count=0) if item.sort != "unlit" else None
    return Value("no") if marks[at - 1 : at + 1] == [Name(VOWEL.name), Value("yes")] else None
