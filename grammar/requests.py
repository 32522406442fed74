"""Commands that ask to hear something, and leave the bomb as it is."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from grammar import commands
from grammar.edgework import EDGEWORK, SERIAL, describe
from grammar.events import Line
from grammar.fields import filled
from grammar.language import Language
from grammar.meanings import Command, Group, OtherRules
from grammar.phrases import example
from grammar.rehearsal import Player, random_edgework
from grammar.replies import Reply, answer_lines, prompt, row_lines, say, sentence
from grammar.script import Answer
from grammar.state import Bomb, State
from grammar.vocabulary import spoken, spoken_run

_PACES = range(-3, 4)
_COMMANDS_IN_HELP = 6


def fulfil(language: Language, state: State, request: object) -> Reply | None:
    """None if this is no request."""
    bomb = state.bomb
    match request:
        case Command.STOP:
            stopped = replace(state, stopped=True)
            return say(stopped, ["Stopped.", f"To go on, say {example(commands.START)}."])
        case Command.START:
            return say(replace(state, stopped=False), ["Listening.", *prompt(bomb, insist=True)])
        case Command.REPEAT:
            return _again(state)
        case Command.SLOWER | Command.FASTER:
            pace = state.pace + (1 if request is Command.FASTER else -1)
            return _again(replace(state, pace=pace) if pace in _PACES else state)
        case Command.READ_BACK:
            return say(state, _read_back(bomb) or ["Nothing yet."])
        case Command.STATUS:
            return say(state, list(_status(language, bomb)))
        case Command.HELP:
            return say(state, list(_help(language, state)))
        case Command.STRIKE:
            return _strike(state)
        case Command.STEP | Command.ALL_AT_ONCE:
            state = replace(state, stepping=request is Command.STEP)
            if not isinstance(bomb.step, Answer):
                return say(state, ["Will do."])
        case Command.SPELL | Command.EXPLAIN | Command.NEXT | Command.BACK | Group():
            pass
        case _:
            return None
    if not isinstance(bomb.step, Answer):
        return say(state, ["No answer yet.", *prompt(bomb, insist=True)])
    return _about_answer(state, bomb.step, request)


def _again(state: State) -> Reply:
    step = state.bomb.step
    if isinstance(step, Answer):
        return say(state, answer_lines(step, state.group if state.stepping else None))
    outdated = any(line.group is not None for line in state.last)
    stale = prompt(state.bomb, insist=True) if state.owes_prompt or outdated else ()
    return say(state, stale or (() if outdated else state.last) or ["Nothing yet."])


def _about_answer(state: State, answer: Answer, request: object) -> Reply:
    present = -1 if state.group is None else state.group
    match request:
        case Command.EXPLAIN:
            return say(state, answer.working or ["There is no working to show."])
        case Command.SPELL:
            return say(state, answer_lines(replace(answer, lead="")))
        case Command.ALL_AT_ONCE:
            return say(replace(state, group=None), answer_lines(answer))
        case Group(index):
            group = index
        case Command.NEXT:
            group = present + 1
        case Command.BACK:
            group = max(present - 1, 0)
        case _:
            group = 0
    if group >= len(answer.groups):
        return say(state, [f"That was all {spoken(len(answer.groups))} groups."])
    return say(replace(state, group=group), answer_lines(replace(answer, lead=""), group))


def _read_back(bomb: Bomb) -> list[Line]:
    lines = []
    for field in bomb.script.fields if bomb.script else ():
        rows = field.rows(bomb.notes.cells(field))
        if not field.blocks and any(rows):
            lines += [Line(sentence(field.name, ":")), *row_lines(bomb, field)]
        for index, name in enumerate(field.blocks):
            each = field.block_size // field.row_size
            block = [Line(sentence(row), True) for row in rows[index * each :][:each] if row]
            lines += [Line(sentence(name, ":")), *block] if block else []
    held = ((field, filled(bomb.notes.cells(field))) for field in EDGEWORK)
    return lines + [Line(sentence(describe(field, cells)), True) for field, cells in held if cells]


def _strike(state: State) -> Reply:
    script = state.bomb.script
    if script is None or not isinstance(state.bomb.step, Answer):
        return say(state, ["No answer to check.", *prompt(state.bomb, insist=True)])
    lines: list[Line | str] = [*_read_back(state.bomb), "Mend anything that is wrong."]
    if script.rules:
        lines.append(f"If all is right, shall I try the other {script.rules.noun}?")
        state = replace(state, offer=OtherRules(script.key))
    return say(state, lines)


def _status(language: Language, bomb: Bomb) -> Iterator[str]:
    if bomb.script is None:
        yield "No module is open."
    else:
        yield f"{bomb.script.title}{' is answered' if isinstance(bomb.step, Answer) else ''}."
    for key in bomb.opened:
        if key not in bomb.finished and language.scripts[key] is not bomb.script:
            yield f"{language.scripts[key].title} is unfinished."
    if unknown := [field.name for field in EDGEWORK if bomb.notes.missing(field)]:
        yield f"Not given: {', '.join(unknown)}."
    yield from prompt(bomb, insist=True)


def _help(language: Language, state: State) -> Iterator[str]:
    context = state.context
    if context.yes_or_no:
        yield f"Say {example(commands.YES)} or {example(commands.NO)}, or read it again."
    # The examples come from a made-up bomb, so that they are whole and always valid.
    random = Random(0)
    script = context.script or next(iter(language.scripts.values()))
    truth = Player.facing(script, random_edgework(random), random).truth
    if focus := context.focus:
        row = (
            spoken_run(truth[focus][: focus.row_size]) if focus in truth else example(focus.values)
        )
        yield f"Say the {focus.name} like: {row}."
    if context.script and (clause := example(script.clauses(focus))):
        yield f"To replace a part, start like: {clause}."
    if context.script is None or context.answered:
        openers = " or ".join(example(script.opener) for script in language.scripts.values())
        yield f"To open a module, say {openers}."
    if context.script is None:
        pieces = ", ".join(describe(field, truth[field]) for field in EDGEWORK[1:])
        yield f"Give edgework like: serial {spoken_run(truth[SERIAL])}, {pieces}."
    general = (*commands.COMMANDS[:_COMMANDS_IN_HELP], commands.NEW_BOMB)
    yield f"At any time: {', '.join(map(example, general))}."
