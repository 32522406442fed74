"""How each clause changes what is known of the bomb."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grammar import entries
from grammar.edgework import BARE_ITEMS, EDGEWORK
from grammar.entries import Entry, Take
from grammar.fields import Field, filled
from grammar.meanings import Into, Item
from grammar.notes import DOUBT
from grammar.script import Answer, Ask, AskForMore, Confirm, Script, Step, Stuck
from grammar.state import Bomb
from solver.edgework import PuzzleError

_WIDER_THAN_ASKED = 6.0


def decided(bomb: Bomb) -> Bomb:
    """The bomb with its next step worked out."""
    step = _next_step(bomb)
    bomb = replace(bomb, step=step)
    if isinstance(step, Answer):
        settled = {field: entries.holding(field, cells) for field, cells in step.settles.items()}
        for field, entry in settled.items():
            known = bomb.notes.entry(field)
            bomb = _with(bomb, field, replace(known, drafts=entry.drafts))
        bomb = _lists_closed(bomb, (field.key for field in step.edgework))
    if bomb.script and isinstance(step, Ask) and step.field in bomb.script.fields:
        return replace(bomb, finished=bomb.finished - {bomb.script.key})
    if bomb.script and (isinstance(step, Stuck) or (isinstance(step, Answer) and not step.then)):
        bomb = replace(bomb, finished=bomb.finished | {bomb.script.key})
    return bomb


def _next_step(bomb: Bomb) -> Step | None:
    notes = bomb.notes
    if bomb.script is None:
        begun = (field for field in EDGEWORK if field.key in bomb.entries)
        return next(filter(None, (notes.missing(f) or notes.doubt(f) for f in begun)), None)
    try:
        return bomb.script.decide(notes)
    except PuzzleError as error:
        return Stuck(str(error))


def open_module(bomb: Bomb, script: Script, afresh: bool, number: int) -> Bomb:
    if afresh and script.key in bomb.finished:
        bomb = dropped(bomb, script)
    return replace(
        _lists_closed(bomb, BARE_ITEMS),
        script=script,
        opened={script.key: number, **bomb.opened},
        inherited=bomb.inherited or script.key not in bomb.opened,
        touched=None,
        step=None,
    )


def dropped(bomb: Bomb, script: Script) -> Bomb:
    keys = {field.key for field in script.fields}
    return replace(
        bomb,
        entries={key: entry for key, entry in bomb.entries.items() if key not in keys},
        script=None,
        opened={key: number for key, number in bomb.opened.items() if key != script.key},
        finished=bomb.finished - {script.key},
        touched=None,
    )


def next_rules(bomb: Bomb, script: Script) -> Bomb:
    versions = script.rules.versions if script.rules else ("",)
    following = versions[(versions.index(bomb.rules_of(script)) + 1) % len(versions)]
    return replace(bomb, rules={**bomb.rules, script.key: following})


def take_values(bomb: Bomb, field: Field, takes: Sequence[Take], sure: bool) -> Bomb | None:
    """None if the values do not fit."""
    entry, question = bomb.notes.entry(field), bomb.step
    if entry.aim and entry.aim.start is not None and not entry.aim.any_block:
        takes = [_in_block(field, take, entry.aim.start) for take in takes]
    if isinstance(question, Confirm) and question.field is field and takes[0].values:
        if takes[0].into.start == question.start % field.block_size:
            takes = [_in_block(field, take, question.start) for take in takes]
        changed = _reread(entry, question, takes, sure)
    else:
        changed = entries.filled_by(field, entry, takes, sure)
    return _touch(_with(bomb, field, changed), field) if changed else None


def _in_block(field: Field, take: Take, index: int) -> Take:
    """A row whose block was not named, placed in the block of this cell."""
    into, offset = take.into, index - index % field.block_size
    if not into.any_block or into.start is None:
        return take
    return take._replace(into=Into(field.key, into.start + offset, into.stop + offset))


def _reread(entry: Entry, question: Confirm, takes: Sequence[Take], sure: bool) -> Entry | None:
    """Values in reply to a question are the cells in question, read again."""
    field, claim = question.field, (question.start, question.values)
    into = takes[0].into if takes[0].into.start is not None else entry.aim
    is_clear = sure and all(rival.cost >= DOUBT for rival in takes[1:])
    if into is None:
        block = question.start - question.start % field.block_size
        aims = {Into(field.key, block, block + field.block_size): _WIDER_THAN_ASKED}
        aims[Into(field.key, question.start, question.stop)] = 0.0
        if field.self_checking:
            aims[Into(field.key)] = 0.0
        takes = [t._replace(into=a, cost=t.cost + cost) for t in takes for a, cost in aims.items()]
    changed = entries.filled_by(field, entry, takes, sure)
    if changed is None or (into and into.start != question.start):
        return changed
    if entries.holds(changed.best, claim):
        # The same doubtful hearing twice proves nothing: the player chose not to say yes.
        return entries.confirm(changed, claim) if is_clear else changed
    return replace(changed, refused=changed.refused | {claim})


def aim_again(bomb: Bomb, field: Field, take: Take) -> tuple[Bomb, Into]:
    """After too many values, aim at the cells where the miscount can have happened."""
    entry, question = bomb.notes.entry(field), bomb.step
    aim = take.into if take.into.start is not None else entry.aim
    if aim is None and isinstance(question, Confirm) and question.field is field:
        aim = Into(field.key, question.start, question.stop)
    aim = aim or Into(field.key, entry.best.aligned % field.size, field.size)
    return _touch(_with(bomb, field, replace(entry, aim=aim)), field), aim


def add_item(bomb: Bomb, field: Field, item: Item, sure: bool, follows_item: bool) -> Bomb:
    entry = bomb.notes.entry(field)
    before, labels = filled(entry.best.cells), entry.listed or ()
    confirmed = entry.confirmed
    if entry.listed is not None and not (entry.closed and item.label is None):
        sure = sure and not entry.best.shaky
    elif before:
        # Without labels, a new list may replace the old total or add to it, so the total is
        # confirmed, unless it only spells out a count that was given.
        confirmed = frozenset({(0, before)} if entry.listed is None else ())
        sure, labels = False, ()
    if item.label is None or item.label not in labels:
        labels += (item.label,) * item.count
    counted = entries.holding(field, [len(labels)], sure)
    # Several typed items on one line are a whole list, as Twitch Plays shows it.
    whole = item.typed and follows_item
    bomb = _touch(_with(bomb, field, replace(counted, listed=labels, confirmed=confirmed)), field)
    return replace(bomb, listing=None if whole else field.key)


def disputed(bomb: Bomb) -> Bomb:
    field = bomb.touched
    if field is None or field.open_ended:
        return bomb
    return _with(bomb, field, entries.disputed(field, bomb.notes.entry(field)))


def without_aim(bomb: Bomb, field: Field) -> Bomb:
    return _with(bomb, field, replace(bomb.notes.entry(field), aim=None))


def end_list(bomb: Bomb) -> Bomb:
    return _lists_closed(bomb, [bomb.listing or ""])


def answer_question(bomb: Bomb, yes: bool) -> Bomb:
    question = bomb.step
    if isinstance(question, AskForMore):
        return bomb if yes else end_list(bomb)
    if not isinstance(question, Confirm):
        return bomb
    field, claim = question.field, (question.start, question.values)
    entry = bomb.notes.entry(field)
    if yes:
        return replace(_with(bomb, field, entries.confirm(entry, claim)), step=None, listing=None)
    entry = replace(entry, refused=entry.refused | {claim})
    if entries.holds(bomb.notes.draft(field), claim):
        entry = entries.clear(entry, question.start, question.stop)
        return replace(_with(bomb, field, entry), step=Ask(field), listing=None)
    # The question stays, so that values in the same breath are taken as its reply.
    return _with(bomb, field, entry)


def _with(bomb: Bomb, field: Field, entry: Entry) -> Bomb:
    return replace(bomb, entries={**bomb.entries, field.key: entry})


def _touch(bomb: Bomb, field: Field) -> Bomb:
    inherited = bomb.inherited and field not in EDGEWORK
    waited = bomb.waited and not (bomb.script and field in bomb.script.unprompted)
    return replace(bomb, touched=field, inherited=inherited, listing=None, waited=waited)


def _lists_closed(bomb: Bomb, keys: Iterable[str]) -> Bomb:
    closing = set(keys)
    closed: Mapping[str, Entry] = {
        key: replace(entry, closed=True) if key in closing else entry
        for key, entry in bomb.entries.items()
    }
    return replace(bomb, entries=closed, listing=None if bomb.listing in closing else bomb.listing)
