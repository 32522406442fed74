"""What a turn and the board cost on a big bomb, against a small one. It needs no speech data."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import mean

from grammar.api import Module
from grammar.dialogue.notes.state import State
from grammar.dialogue.reply.board import board_of
from grammar.dialogue.resuming import remembered
from grammar.dialogue.turns import Dialogue
from grammar.expert import expert
from grammar.rehearsal import SILENCE, Player, edgework_lines, random_casing
from voice.game.session import Session
from voice.storage.journal_lines import Lines

SIZES = (11, 101, 300)
_LINES_TIMED = 600
"""Of each kind, on each bomb. The fewer lines a kind has, the more often each is timed."""
_MOST_LINES = 80
_LEFT_AT_ONCE = 10
"""One module in so many is left after its first values."""
_CASING = random_casing(Random(1))
_ASIDES = {
    "an edgework change": ("nine batteries", "serial alpha bravo one", "charlie delta two"),
    "a strike": ("strike", "two strikes"),
    "a request or chat": ("repeat", "read back", "thanks for the raid everyone"),
}


def _lasting(dialogue: Dialogue) -> list[Module]:
    return [module for module in dialogue.language.modules.values() if not module.needy]


def _say(session: Session, line: str) -> None:
    if line == SILENCE:
        session.fall_silent()
    else:
        session.type(line)


def _played(session: Session, module: Module, random: Random, most: int = _MOST_LINES) -> list[str]:
    player = Player.facing(module, _CASING, random)
    _say(session, opener := f"another {player.opener}")
    lines = [opener]
    while len(lines) < most and (line := player.reply(session.state)):
        _say(session, line)
        lines.append(line)
    return lines


def bomb_of(
    dialogue: Dialogue,
    size: int,
    modules: Sequence[Module],
    keepers: Sequence[Callable[[State], None]] = (),
) -> State:
    """After so many of these modules, each in turn."""
    session, random = Session(dialogue), Random(1)
    session.keepers += keepers
    for line in edgework_lines(_CASING):
        session.type(line)
    for at in range(size):
        most = _MOST_LINES if (at + 1) % _LEFT_AT_ONCE else 2
        _played(session, modules[at % len(modules)], random, most)
    if len(session.state.notes.sheets) != size:
        raise RuntimeError(f"{len(session.state.notes.sheets)} modules were read, not {size}.")
    return session.state


def probes(dialogue: Dialogue, modules: Sequence[Module]) -> dict[str, list[Sequence[str]]]:
    """Runs of lines, by kind. Each run goes on from the same bomb."""
    start, random = bomb_of(dialogue, 0, modules), Random(2)
    runs = [_played(Session(dialogue, start), module, random) for module in modules]
    return {"a module's values": [*runs], **{kind: [lines] for kind, lines in _ASIDES.items()}}


def _timed(
    dialogue: Dialogue, state: State, runs: Sequence[Sequence[str]]
) -> Iterator[tuple[float, float]]:
    """Seconds for each turn with its journal line, and for the first board after it."""
    for lines in runs:
        session, journal = Session(dialogue, state), Lines()
        journal.after(remembered(state))
        for line in lines:
            # Or else the second bomb would be spared the parsing.
            dialogue.language.parses.cache_clear()
            started = time.process_time()
            _say(session, line)
            journal.after(remembered(session.state))
            answered = time.process_time()
            board_of(session.state)
            yield answered - started, time.process_time() - answered


def table() -> Iterator[tuple[str, ...]]:
    """The bombs take turns, and each line counts with the least of its times."""
    dialogue = expert()
    modules = _lasting(dialogue)
    bombs = {}
    for size in SIZES:
        # The same module is open on each.
        session = Session(dialogue, bomb_of(dialogue, size - 1, modules))
        _played(session, dialogue.language.modules["wires"], Random(3))
        bombs[size] = session.state
    for kind, runs in probes(dialogue, modules).items():
        rounds = defaultdict(list)
        for _ in range(_LINES_TIMED // sum(map(len, runs))):
            for size, state in bombs.items():
                rounds[size].append(list(_timed(dialogue, state, runs)))
        for at, cost in enumerate(("turn", "board")):
            small, *others = (
                mean(min(each[at] for each in line) for line in zip(*rounds[size], strict=True))
                for size in SIZES
            )
            yield kind, cost, f"{1000 * small:.2f}", *(f"{each / small:.2f}" for each in others)


def main() -> None:
    ratios = (f"Times that at {size}" for size in SIZES[1:])
    heading = ("Line", "Cost of", f"CPU ms at {SIZES[0]} modules", *ratios)
    for cells in (heading, ("---",) * len(heading), *table()):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
