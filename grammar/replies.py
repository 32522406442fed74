"""What the assistant says after a change. Every word costs bomb time."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.edgework import EDGEWORK, SERIAL, describe
from grammar.events import Event, Line, Say, Solved, Tone
from grammar.fields import Field, filled
from grammar.script import Answer, Ask, AskForMore, Confirm, Stuck
from grammar.state import Bomb, State
from grammar.vocabulary import spoken, spoken_run

Reply = tuple[State, list[Event]]


def sentence(text: str, end: str = ".") -> str:
    return text[:1].upper() + text[1:] + end


def say(state: State, lines: Sequence[Line | str]) -> Reply:
    spoken_lines = tuple(Line(line) if isinstance(line, str) else line for line in lines if line)
    return replace(state, last=spoken_lines, owes_prompt=False), [Say(spoken_lines, state.pace)]


def report(before: Bomb, state: State, opening: Sequence[str] = (), insist: bool = False) -> Reply:
    """Tell the player what the change from `before` calls for. `insist` repeats any question."""
    bomb, step = state.bomb, state.bomb.step
    state, echo = _echo_fields(state)
    lines: list[Line | str] = [*opening, *echo]
    if isinstance(step, Answer) and bomb.script:
        if state.told.get(bomb.script.key) != (bomb.round, step.data, step.then):
            return _announce(state, bomb.script.key, step, lines)
        changed = any(before.notes.cells(f) != bomb.notes.cells(f) for f in step.edgework)
        if echo or changed or before.rules != bomb.rules or not isinstance(before.step, Answer):
            lines += ["Same answer.", _ask(bomb, step.then, insist) if step.then else ""]
        elif (field := bomb.half_read) and (aim := bomb.notes.entry(field).aim):
            name = "which values" if aim.any_block else field.span_name(aim.start or 0, aim.stop)
            return replace(state, owes_prompt=True), say(state, [*lines, sentence(name, "?")])[1]
    elif insist or lines or not is_mid_row(bomb):
        question = prompt(bomb, insist)
        was_reread = isinstance(step, Confirm) and bomb.touched is step.field
        has_read_all = bomb.script and bomb.touched in bomb.script.unprompted and not bomb.half_read
        if insist or lines or question != prompt(before) or has_read_all or was_reread:
            lines += question
    if lines:
        return say(state, lines)
    return replace(state, owes_prompt=True), [] if is_mid_row(bomb) else [Tone("tick")]


def is_mid_row(bomb: Bomb) -> bool:
    if bomb.half_read is None:
        return False
    draft = bomb.notes.draft(bomb.half_read)
    return draft.gap == draft.cursor and draft.cursor % bomb.half_read.row_size > 0


def prompt(bomb: Bomb, insist: bool = False) -> list[str]:
    """The present question. Unless we insist, none while the player is reading on in order."""
    match bomb.step:
        case Ask(field, preface):
            return list(filter(None, (preface, _ask(bomb, field, insist))))
        case Confirm(field, start, values, preface) as question:
            if field in EDGEWORK:
                asked = (
                    f"serial {spoken_run(values)}" if field is SERIAL else describe(field, values)
                )
            else:
                asked = f"{field.span_name(start, question.stop)}: {field.say(values)}"
            return list(filter(None, (preface, sentence(asked, "?"))))
        case AskForMore(field):
            return [sentence(describe(field, filled(bomb.notes.cells(field)))), "More?"]
        case Stuck(reason):
            return [reason]
    return []


def _ask(bomb: Bomb, field: Field, insist: bool) -> str:
    draft = bomb.notes.draft(field)
    gap = draft.gap or 0
    start, stop = field.row_at(gap)
    block_start = gap - gap % field.block_size
    block = draft.cells[block_start : block_start + field.block_size]
    if not filled(block):
        name = field.span_name(block_start, block_start + field.block_size)
        return field.question or sentence(name, "." if field.blocks else "?")
    if filled(draft.cells[gap:stop]):
        return sentence(field.span_name(gap, gap + 1), "?")
    if not insist and not filled(draft.cells[gap:]) and bomb.touched is field:
        return ""
    if gap > start:
        so_far = field.say(filled(draft.cells[start:gap]))
        return sentence(f"{field.span_name(start, stop)} so far: {so_far}")
    return sentence(field.span_name(start, stop), "?")


def answer_lines(answer: Answer, group: int | None = None) -> list[Line]:
    """The whole answer, or one group of it."""
    last = len(answer.groups) - 1
    lines = [
        Line(text + ("." if index == last else ","), group=index)
        for index, text in enumerate(answer.groups)
        if group in (None, index)
    ]
    lead = [Line(answer.lead)] if answer.lead and not group else []
    tail = [Line(answer.tail)] if answer.tail and group in (None, last) else []
    return [*lead, *lines, *tail]


def row_lines(bomb: Bomb, field: Field) -> list[Line]:
    return [Line(sentence(row), brisk=True) for row in field.rows(bomb.notes.cells(field)) if row]


def _announce(state: State, module: str, answer: Answer, lines: list[Line | str]) -> Reply:
    bomb = state.bomb
    first = state.told.get(module, (None,))[0] != bomb.round
    held = {field.key: (0, bomb.notes.cells(field)) for field in answer.edgework}
    if any(state.echoed.get(key) != cells for key, cells in held.items()):
        values = ", ".join(field.say(filled(bomb.notes.cells(field))) for field in answer.edgework)
        lines += [Line("Earlier edgework:", True)] if first and bomb.inherited else []
        lines.append(Line(sentence(values), brisk=True))
    elif held and first:
        lines.append(Line("Same edgework.", brisk=True))
    group = 0 if state.stepping else None
    told = {**state.told, module: (bomb.round, answer.data, answer.then)}
    state = replace(state, told=told, echoed={**state.echoed, **held}, group=group)
    spoken_answer = answer_lines(answer, group)
    following = [_ask(bomb, answer.then, insist=True)] if answer.then else []
    state, events = say(state, [*lines, *spoken_answer, *following])
    return replace(state, last=tuple(spoken_answer)), [Solved(module, answer.data), *events]


def _echo_fields(state: State) -> tuple[State, list[Line]]:
    """Read back each field that nothing else checks: all of it once, then the rows that change."""
    bomb, lines = state.bomb, []
    for field in bomb.script.fields if bomb.script else ():
        cells = bomb.notes.cells(field)
        echoed = state.echoed.get(field.key)
        if not field.echo or bomb.notes.lacking(field) or echoed == (bomb.round, cells):
            continue
        if echoed is None or echoed[0] != bomb.round:
            lines += row_lines(bomb, field)
        else:
            pairs = zip(field.rows(echoed[1]), field.rows(cells), strict=True)
            lines += [
                Line(f"Row {spoken(number)}: {new}.", brisk=True)
                for number, (old, new) in enumerate(pairs, 1)
                if old != new
            ]
        state = replace(state, echoed={**state.echoed, field.key: (bomb.round, cells)})
    return state, lines
