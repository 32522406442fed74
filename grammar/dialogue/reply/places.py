"""The player's place in our answer: how far they have come, and whether they heard it right."""

from collections.abc import Iterator, Sequence

from grammar.api.slots import filled
from grammar.api.steps import Tell, standing
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place, State
from grammar.dialogue.reply.held import read_back
from grammar.dialogue.reply.report import Reply, Words, answer_lines, say
from grammar.events import Line
from grammar.words.marks import Echo
from grammar.words.values import COLOURS, ORDINALS, UP_TO_TWENTY, spoken

_DIRECTIONS = ("up", "down", "left", "right")


def from_the_place(state: State, tells: list[Tell], words: Sequence[str]) -> Iterator[Words]:
    """The rest of a long answer, from where the player has come to."""
    steps = [step for tell in tells for group in tell.groups for step in _steps(group, tell)]
    said = f" {' '.join(word for word in words if word not in ('the', 'a'))} "
    reached = [at + 1 for at, step in enumerate(steps) if f" {step.lower()} " in said]
    counts = [
        UP_TO_TWENTY.index(n)
        for n in UP_TO_TWENTY[2:]
        if f" first {n} " in said or f" did {n} " in said
    ]
    is_once = len(reached) == len({steps[at - 1] for at in reached})
    done = counts[0] if counts else max(reached, default=0) * is_once * ("before" not in words)
    if 0 < done < len(steps):
        lead = f"After the first {spoken(done)}:" if counts else f"After {steps[done - 1]}:"
        yield from (lead, Line(", ".join(steps[done:]) + ".", group=0), tells[-1].tail)
    else:
        yield from at_this_step(state, last_told(state, tells))


def in_sight(notes: Notes) -> list[Tell]:
    """The latest stage's answers, but for those of panels that the player has left."""
    tells = progress(notes).latest
    for slot in notes.module.slots if notes.module else ():
        if slot.shape.required and slot.shape.block_rows:
            draft, size = notes.entry(Place(slot)).draft, slot.shape.block_size
            earlier = draft.cells[: (draft.length - 1) // size * size : slot.shape.width]
            return tells[len(filled(earlier)) :] or tells[-1:]
    return standing(tells)


def at_this_step(state: State, tells: list[Tell]) -> list[Line]:
    """The whole answer, unless it is being given a group at a time."""
    if state.stepping and state.group is not None and len(tells[-1].groups) > 1:
        return answer_lines(state, tells[-1:], state.group)
    return answer_lines(state, tells)


def _steps(group: str, tell: Tell) -> list[str]:
    return group.split(", ") if len(tell.groups) == 1 and tell.lead == "Press" else [group]


def last_told(state: State, tells: list[Tell]) -> list[Tell]:
    """Of a stage's several answers, those that we gave last."""
    last = " ".join(line.text for line in state.last if line.group is not None).lower()
    for count in range(len(tells), 0, -1):
        if ", ".join(g for tell in tells[-count:] for g in tell.groups).lower() in last:
            return tells[-count:]
    return tells[-1:]


def if_echoed_wrongly(state: State, echo: Echo) -> Reply:
    """The answer once more, if the echo has a colour, a number or a way that it has not."""
    if not any(line.group is not None for line in state.last):
        return state, []
    tells = progress(state.notes).latest
    said = [line.text for line in (*state.last, *read_back(state.notes)[: not tells])]
    ours = {
        word.strip(".,:?") for word in " ".join((*said, *(t.answer for t in tells))).lower().split()
    }
    ours |= {spoken(word) for word in ours if word.isdecimal()}
    for kind in (COLOURS, UP_TO_TWENTY[2:], ORDINALS, _DIRECTIONS):
        same = {ORDINALS[n - 1] for n in range(1, len(ORDINALS)) if spoken(n) in ours}
        theirs = set(kind) & set(echo.words)
        if theirs and set(kind) & (ours | same) and not theirs & (ours | same):
            return say(state, state.last)
    return state, []
