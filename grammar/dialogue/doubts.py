"""A possible strike or new bomb. The game is played on both ways, until an answer hangs on it."""

from collections.abc import Callable
from dataclasses import replace

from grammar.dialogue.notes.state import Doubt, State
from grammar.dialogue.reply.prompts import offer_about, prompt
from grammar.dialogue.reply.report import Reply, offering
from grammar.events import Event, Say, Solved, Tone

Step = Callable[[State, str], tuple[Reply, str]]
"""One input. It is given a suspicion to take for true, and returns any that it raises."""


def carried(state: State, step: Step, assumed: str = "", taken: tuple[str, ...] = ()) -> Reply:
    """`taken` are the suspicions that this state already takes for true."""
    (after, events), suspected = step(state, assumed)
    ways = {
        about: carried(_as_asked(world, state), step, taken=(*taken, about))
        for about, world in after.doubts
        if about != suspected
    }
    is_new = bool(suspected) and suspected not in taken
    if is_new:
        world, theirs = carried(replace(state, doubts=()), step, suspected, (*taken, suspected))
        # So that "undo" takes back the same line both ways.
        ways[suspected] = replace(world, past=after.past), theirs
    if not ways:
        return after, events
    hanging = {key for way in ways.values() for key in _hanging(state, (after, events), way)}
    if not hanging <= state.withheld:
        return carried(_withholding(state, hanging), step, assumed, taken)
    doubts = tuple(Doubt(about, world) for about, (world, _) in ways.items())
    return _asking(state, replace(after, doubts=doubts), events, is_new)


def _as_asked(world: State, state: State) -> State:
    """A "yes" is no reply to a question that the player never heard."""
    is_heard = world.offer and state.offer and world.offer.question == state.offer.question
    return world if is_heard or not world.offer else replace(world, expecting=None)


def _hanging(before: State, one: Reply, other: Reply) -> set[str]:
    """The modules in which the two ways have just come to different answers or questions."""
    ours, theirs = ([e for e in events if isinstance(e, Solved)] for _, events in (one, other))
    notes, rival = one[0].notes, other[0].notes
    asks_otherwise = notes != before.notes and rival.sheet and prompt(notes) != prompt(rival)
    if ours == theirs and not asks_otherwise:
        return set()
    differing = (each.module for each in (*ours, *theirs) if (each in ours) != (each in theirs))
    return {*differing, *([notes.module.key] if notes.module else [])}


def _withholding(state: State, keys: set[str]) -> State:
    doubts = tuple(Doubt(about, _withholding(world, keys)) for about, world in state.doubts)
    return replace(state, withheld=state.withheld | keys, doubts=doubts)


def _asking(before: State, state: State, events: list[Event], is_new: bool) -> Reply:
    module, offer = state.notes.module, offer_about(state.doubts[-1].about, state.notes)
    has_spoken = any(isinstance(event, Say) for event in events) and not state.stopped
    lines = [line for line in state.last if has_spoken and not line.text.endswith("?")]
    if module and module.key in state.withheld and (has_spoken or state.notes != before.notes):
        offer, lines = replace(offer, age=None, alone=False), lines if is_new else []
    elif not is_new or any(isinstance(event, Solved) for event in events):
        return state, events
    state, speech = offering(state, offer, lines)
    return state, [*(event for event in events if not isinstance(event, Say | Tone)), *speech]
