"""The CPU that each module's worst line costs, against a start with one ordinary line.

Lines of many kinds, all as long as a line may be, are tried in this process: before the module is
named, with it open, and with a question pending. The slowest is then typed into a new `play`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import median
from string import ascii_lowercase, digits
from typing import NamedTuple

from grammar.api.module import Module
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import MOST_CHARACTERS, Dialogue
from grammar.events import Hearing
from grammar.expert import expert
from grammar.rehearsal import Player, random_casing
from grammar.syntax.phrases import words_of
from grammar.words.values import UP_TO_TWENTY

_ORDINARY = "wires red blue white"
_RUNS = 3
_OPERATORS = "no,sorry,not,same,all,twice,and,then,double,wrong,strike,done,start over,3b"
# Only the process itself can tell its CPU time on every system.
_TIMED_PLAY = """
import atexit, runpy, sys, time
atexit.register(lambda: print(time.process_time(), file=sys.stderr))
runpy.run_module("voice", run_name="__main__")
"""


class Trial(NamedTuple):
    kind: str
    situation: str
    lines: tuple[str, ...]
    """The last is the long one."""


def filled_with(piece: Callable[[], str]) -> str:
    line = piece()
    while len(line) <= MOST_CHARACTERS:
        line += f" {piece()}"
    return line[: line.rindex(" ", 0, MOST_CHARACTERS + 1)]


def trials(dialogue: Dialogue, module: Module, random: Random) -> Iterator[Trial]:
    """Every kind of line with the module open, and each in one of the other two situations."""
    language, pick = dialogue.language, random.choice
    player = Player.facing(module, random_casing(random), random)
    rows = list(player.rows()) or [module.example]
    values = sorted(language.vocabulary(module.key).values) or UP_TO_TWENTY
    own = sorted(words_of(language.phrase(module.key))) or values
    names = [each.example.split(",")[0] for each in language.modules.values()]
    operators, value = _OPERATORS.split(","), pick(values)
    kinds: dict[str, Callable[[], str]] = {
        "one value": lambda: value,
        "its values": lambda: pick(values),
        "a": lambda: "a",
        "twenty one": lambda: "twenty one",
        "digits": lambda: pick(digits),
        "glued letters": lambda: "".join(random.choices(ascii_lowercase, k=pick((3, 6)))),
        "corrections": lambda: f"no {pick(values)} {pick(('done', player.opener))}",
        "operators": lambda: f"{pick(values)} {pick(operators)}",
        "its words": lambda: pick(own),
        "copies": lambda: f"another {player.opener} {pick(rows)}",
        "other modules": lambda: pick(names),
        "a mix": lambda: pick(pick((values, own, operators, names, rows))),
    }
    # With the last row read amiss, most modules ask for it again.
    others = {"none open": (), "asked": (player.opener, *rows[:-1], f"{value} {rows[-1]} maybe")}
    for kind, piece in kinds.items():
        line, other = filled_with(piece), "asked" if kind == "corrections" else pick(list(others))
        yield Trial(kind, "open", (player.opener, line))
        yield Trial(kind, other, (*others[other], line))


def _seconds_here(dialogue: Dialogue, lines: Sequence[str]) -> float:
    state, started = State(), time.process_time()
    for line in lines:
        state, _ = dialogue.hear(state, Hearing.typed(line))
    return time.process_time() - started


def _seconds_in_play(lines: Sequence[str]) -> float:
    with tempfile.TemporaryDirectory() as home:
        played = subprocess.run(
            [sys.executable, "-c", _TIMED_PLAY, "play", "--typed"],
            input="".join(f"{line}\n" for line in lines),
            env={**os.environ, "KTANE_VOICE_HOME": home},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    return float(played.stderr.split()[-1])


def _row(dialogue: Dialogue, module: Module, seed: int) -> str:
    tried = trials(dialogue, module, Random(f"{seed} {module.key}"))
    worst = max(tried, key=lambda trial: _seconds_here(dialogue, trial.lines))
    # In turns, so that both meet the same load.
    pairs = [(_seconds_in_play([_ORDINARY]), _seconds_in_play(worst.lines)) for _ in range(_RUNS)]
    ordinary, long = map(median, zip(*pairs, strict=True))
    figures = f"{long:.2f} | {ordinary:.2f} | {long / ordinary:.1f}"
    return f"| {module.title} | {worst.kind}, {worst.situation} | {figures} |"


def main() -> None:
    dialogue = expert()
    modules = dialogue.language.modules
    parser = argparse.ArgumentParser(prog="python -m benchmarks.long_lines", description=__doc__)
    parser.add_argument("--modules", nargs="+", choices=list(modules), default=list(modules))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| Module | Worst line | CPU s | Ordinary CPU s | Ratio |\n|---|---|---|---|---|")
    for key in arguments.modules:
        print(_row(dialogue, modules[key], arguments.seed), flush=True)


if __name__ == "__main__":
    main()
