"""Requests to hear something. They leave the notes as they are, and a question open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.api.casing import COUNTS, SERIAL
from grammar.api.steps import Tell
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.score import score_of
from grammar.dialogue.notes.state import State, is_edgework
from grammar.dialogue.reply.held import edgework_held, read_back
from grammar.dialogue.reply.places import at_this_step, in_sight, last_told
from grammar.dialogue.reply.prompts import prompt, sentence, strike_count
from grammar.dialogue.reply.report import Reply, Words, answer_lines, ask, say
from grammar.words.marks import Group, Request
from grammar.words.values import spoken

_PACES = range(-3, 4)
_EDGEWORK_EXAMPLES = {
    "serial": "serial kilo tango four november echo three",
    "last digit": "it ends in seven",
    "batteries": "three batteries",
    "indicators": "lit bob and unlit car",
    "ports": "parallel and serial, that's all",
    "two factor": "no two factor",
}
_COMMANDS = "Repeat, slower, undo, read back, what's left, strike, done, new bomb, stop listening."


def fulfil(language: Language, state: State, request: Request | Group) -> Reply:
    match request:
        case Request.STOP:
            return say(replace(state, stopped=True), ["Stopped.", "To go on, say start listening."])
        case Request.START:
            return then_the_question(replace(state, stopped=False), ["Listening."])
        case Request.FASTER if state.stepping:
            request = Request.ALL_AT_ONCE
        case Request.SLOWER | Request.FASTER:
            pace = state.pace + (1 if request is Request.FASTER else -1)
            return again(replace(state, pace=pace) if pace in _PACES else state)
        case Request.REPEAT:
            return again(state)
        case Request.READ_BACK:
            return then_the_question(
                state, [*read_back(state.notes), *edgework_held(state.notes)] or ["Nothing yet."]
            )
        case Request.STATUS:
            return then_the_question(state, list(_status(state)) or ["Nothing is unfinished."])
        case Request.HELP:
            return say(state, list(_help(language, state)))
        case Request.MORE_HELP:
            return say(state, ["At any time:", _COMMANDS])
    return _about_the_answer(with_answer(state), request)


def then_the_question(state: State, lines: Sequence[Words]) -> Reply:
    return say(state, [*lines, state.offer.question]) if state.offer else ask(state, lines)


def with_answer(state: State) -> State:
    return replace(state, notes=sheets.earlier_copy(state.notes) or state.notes)


def again(state: State) -> Reply:
    if state.offer:
        return say(state, [state.offer.question])
    state = with_answer(state)
    so_far = progress(state.notes)
    was_last = any(line.group is not None for line in state.last)
    is_between_stages = so_far.tells and so_far.stage > so_far.tells[-1][0]
    stands = is_between_stages and state.notes.sheet and not state.notes.sheet.pages[so_far.stage :]
    if so_far.tells and (so_far.may_be_over or was_last or stands):
        return say(state, at_this_step(state, in_sight(state.notes)))
    return (
        ask(state)
        if prompt(state.notes)
        else say(state, (() if was_last else state.last) or ["Nothing yet."])
    )


def _about_the_answer(state: State, request: Request | Group) -> Reply:
    tells = in_sight(state.notes)
    if request in (Request.STEP, Request.ALL_AT_ONCE):
        state = replace(state, stepping=request is Request.STEP)
        if not tells:
            return say(state, ["Will do."])
    if not tells:
        return ask(
            state, [] if request is Request.NEXT and state.notes.sheet else ["No answer yet."]
        )
    if request is Request.EXPLAIN:
        return say(
            state,
            [step for tell in last_told(state, tells) for step in tell.working]
            or ["There is no working to show."],
        )
    if request in (Request.SPELL, Request.ALL_AT_ONCE):
        return say(replace(state, group=None), answer_lines(state, tells))
    return _one_group(state, tells, request)


def _one_group(state: State, tells: list[Tell], request: Request | Group) -> Reply:
    tells = tells[-1:] if len(tells[-1].groups) > 1 else tells
    present, count = -1 if state.group is None else state.group, sum(len(t.groups) for t in tells)
    if (
        request is Request.NEXT
        and state.group is None
        and not (progress(state.notes).is_finished and count > 1)
    ):
        return ask(state) if prompt(state.notes) else say(state, ["Next module?"])
    steps: dict[object, int] = {Request.NEXT: present + 1, Request.BACK: max(present - 1, 0)}
    group = request.index if isinstance(request, Group) else steps.get(request, 0)
    if group >= count:
        return say(
            state, [f"That was all {spoken(count)} groups." if count > 1 else "That was all."]
        )
    bare = [replace(tell, lead="") for tell in tells]
    return say(replace(state, group=group), answer_lines(state, bare, group))


def _status(state: State) -> Iterator[str]:
    notes, score = state.notes, score_of(state)
    if notes.sheet is None:
        yield "No module is open."
    if score.done:
        yield sentence(f"{spoken(len(score.done))} answered")
    yield from (f"{sheet.module.title} is unfinished." for sheet in score.unfinished)
    if score.strikes:
        yield strike_count(score.strikes)
    unknown = [slot.name for slot in (SERIAL, *COUNTS) if not notes.casing.entry(slot).is_read]
    if unknown:
        yield f"Not given: {', '.join(unknown)}."


def _help(language: Language, state: State) -> Iterator[str]:
    """One example that fits now."""
    so_far, module = progress(state.notes), state.notes.module
    if state.offer:
        yield from ("Say yes or no.", state.offer.question)
    elif so_far.due and is_edgework(so_far.due.slot):
        yield f"Say it like: {_EDGEWORK_EXAMPLES.get(so_far.due.slot.name, 'three')}."
    elif module and not so_far.is_finished:
        yield f"Say it like: {module.example.partition(', ')[2] or module.example}."
    else:
        shortest = min(
            (m.example for m in language.modules.values() if m.slots and not (m.needy or m.is_mod)),
            key=len,
        )
        yield from (f"Name a module and describe it, like: {shortest}.", "Or say: more help.")
