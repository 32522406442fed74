"""A turn and the board do the same work on any bomb. Work is counted here, and never timed."""

import sys
from dataclasses import replace

import pytest

from benchmarks.big_bombs import bomb_of
from grammar.dialogue.language.language import Language
from grammar.dialogue.reply.board import board_of
from grammar.dialogue.turns import Dialogue
from grammar.modules.base import button, memory, wires
from tests.talk import Talk

SIZES = (61, 300)
"""On both, as many modules are unfinished as ever listen at once."""


@pytest.fixture(scope="module")
def work_of():
    """A function, since pytest would take many minutes to print a big bomb with a failure."""
    runs = []

    def noting(module):
        def play(bomb):
            runs.append(module.key)
            return module.play(bomb)

        return replace(module, play=play)

    modules = [noting(each.MODULE) for each in (wires, button, memory)]
    dialogue = Dialogue(Language(modules))
    bombs = [bomb_of(dialogue, size, modules) for size in SIZES]
    return lambda lines: counted(runs, dialogue, bombs, lines)


def counted(runs, dialogue, bombs, lines):
    """On each bomb: the runs of modules, and the calls of Python functions."""
    work = []
    # The first time round fills the caches that do not depend on the bomb.
    for bomb in (bombs[0], *bombs):
        game, calls = Talk(dialogue=dialogue), []
        game.state = bomb
        game("another wires, blue blue red", ...)
        runs.clear()
        sys.setprofile(lambda frame, event, _, calls=calls: event == "call" and calls.append(1))
        try:
            for line in lines:
                game(line)
                board_of(game.state)
        finally:
            sys.setprofile(None)
        work.append((len(runs), len(calls)))
    return work[1:]


@pytest.mark.parametrize(
    "lines",
    [
        ("wires red red white", ...),
        ("another button, red, it says hold",),
        ("nine batteries", "serial alpha bravo one", "charlie delta two"),
        ("strike", "wires red red blue", ...),
        ("back to the wires", "cancel", "undo"),
        ("repeat", "bomb defused", "no"),
    ],
    ids=lambda lines: lines[0],
)
def test_the_work_does_not_grow_with_the_bomb(work_of, lines):
    (few_runs, few_calls), (runs, calls) = work_of(lines)
    assert runs <= 1.5 * few_runs
    assert calls <= 1.5 * few_calls
