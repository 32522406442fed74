"""What a player has said to reach each state of each module."""

from random import Random

from grammar.dialogue.progress import progress
from grammar.dialogue.rehearsal import SILENCE, Player, random_casing
from tests.talk import DIALOGUE, Talk


def rehearsal(module, random):
    """The lines of one whole module, played by someone who says only what is asked for."""
    player, game, lines = Player.facing(module, random_casing(random), random), Talk(), []
    while (line := player.reply(game.state)) and len(lines) < 80:
        lines.append(... if line == SILENCE else line)
        game(lines[-1])
        yield tuple(lines), game


def _states():
    states = {"idle": ()}
    for key, module in DIALOGUE.language.modules.items():
        for lines, game in rehearsal(module, Random(1)):
            so_far = progress(game.state.notes)
            due = so_far.due.slot.name if so_far.due else type(so_far.question).__name__
            begun = bool(so_far.due and game.state.notes.entry(so_far.due).values)
            states.setdefault(f"{key}: {due}{', begun' * begun}", lines)
    return states


STATES = _states()
