"""Every state of every module, reached by a player who says only what is asked for."""

from collections.abc import Iterator
from random import Random

from grammar.api.module import Module
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.events import Hearing
from grammar.rehearsal import SILENCE, Player, random_casing

_MOST_LINES = 80


def rehearsal(dialogue: Dialogue, module: Module, random: Random) -> Iterator[tuple[State, str]]:
    """Each state, with what the player says in it. That is nothing in the last."""
    player, state = Player.facing(module, random_casing(random), random), State()
    for _ in range(_MOST_LINES):
        line = player.reply(state)
        yield state, line or ""
        if line is None:
            return
        is_silent = line == SILENCE
        state, _events = (
            dialogue.after_silence(state)
            if is_silent
            else dialogue.hear(state, Hearing.typed(line))
        )


def all_states(dialogue: Dialogue) -> dict[str, State]:
    """One for each thing that a module waits for, before and after the player begins on it."""
    states: dict[str, State] = {}
    for module in dialogue.language.modules.values():
        for state, _ in rehearsal(dialogue, module, Random(1)):
            notes, so_far = state.notes, progress(state.notes)
            due = so_far.due.slot.name if so_far.due else "a reply" if so_far.question else "over"
            begun = ", begun" if so_far.due and notes.entry(so_far.due).values else ""
            states.setdefault(f"{module.key}: {due}{begun}" if notes.module else "idle", state)
    return states
