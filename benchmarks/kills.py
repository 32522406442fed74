"""Types whole bombs into the real `play`, kills it at a random moment, and resumes each."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

from benchmarks.bombs.game import Game
from grammar.dialogue.notes.state import Manner, State
from grammar.dialogue.resuming import after_restart, remembered
from grammar.dialogue.turns import Dialogue
from grammar.events import Event, Solved
from grammar.expert import expert
from voice.game.session import Session
from voice.storage.journal import Journal
from voice.storage.journal_lines import Lines
from voice.storage.settings import save_settings

MANNERS: tuple[Manner, ...] = get_args(Manner)
_OPENING_LINES = 1
"""Of a journal: its header."""
_LONGEST_WAIT = 120


class Step(NamedTuple):
    line: str | None
    """None for a silence."""
    kept: bool
    answers: list[tuple[str, str]]


def play(session: Session, lines: Iterable[str | None]) -> list[Step]:
    events, journal, steps = list[Event](), Lines(), []
    session.observers.append(events.append)
    for line in lines:
        events.clear()
        if line is None:
            session.fall_silent()
        else:
            session.type(line)
        answers = [
            (each.module, each.data["answer"]) for each in events if isinstance(each, Solved)
        ]
        steps.append(Step(line, bool(journal.after(remembered(session.state))), answers))
    return steps


def script(dialogue: Dialogue, manner: Manner, seed: int) -> list[Step]:
    """What the simulated player says to defuse a bomb, with a line of other talk here and there."""
    game, random = Game(dialogue, manner, seed), Random(seed)
    game.play()
    lines: list[str | None] = []
    for line in (each[2:] for each in game.talk.transcript if each.startswith("> ")):
        lines += ["thanks for the follow"] * (random.random() < 0.05)
        lines.append(None if line == "(silence)" else line)
    steps = play(Session(dialogue, State(manner=manner)), lines)
    # A silence that leaves no line in the journal cannot be waited for.
    lines = [step.line for step in steps if step.line or step.kept]
    return play(Session(dialogue, State(manner=manner)), lines)


def _type_and_kill(steps: Sequence[Step], journal: Path, random: Random) -> int:
    """Gives the number of lines that it had replied to."""

    def await_journal(count: int) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT
        wanted = _OPENING_LINES + sum(step.kept for step in steps[:count])
        while not journal.exists() or journal.read_bytes().count(b"\n") < wanted:
            if time.monotonic() > deadline:
                raise TimeoutError(f"step {count} never reached the journal")
            time.sleep(0.001)

    awaited = random.randrange(len(steps))
    command, pipe = [sys.executable, "-m", "voice", "--typed", "--json"], subprocess.PIPE
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(command, stdin=pipe, stdout=output, bufsize=0) as process,
    ):
        assert process.stdin
        try:
            for count, step in enumerate(steps[: awaited + 3], 1):
                if step.line:
                    process.stdin.write(f"{step.line}\n".encode())
                elif count > awaited:
                    break
                else:
                    await_journal(count)
            await_journal(awaited)
            time.sleep(random.choice((0, 0.002, 0.03)) * random.random())
        finally:
            process.kill()
        process.wait()
        output.seek(0)
        events = (json.loads(line)["event"] for line in output if line.endswith(b"\n"))
        return sum(event in ("heard", "ignored") for event in events)


class Outcome(NamedTuple):
    lines_lost: int
    expected: list[tuple[str, str]]
    got: list[tuple[str, str]]
    """After the kill, leaving out the answers that resuming says once more."""
    modules: frozenset[str]


def kill_and_resume(dialogue: Dialogue, seed: int) -> Outcome:
    """`KTANE_VOICE_HOME` names an empty folder."""
    manner = MANNERS[seed % len(MANNERS)]
    save_settings(manner=manner)
    steps = script(dialogue, manner, seed)
    path = Path(os.environ["KTANE_VOICE_HOME"]) / "journal.jsonl"
    replied = _type_and_kill(steps, path, Random(seed))

    stored = path.read_bytes().count(b"\n") - _OPENING_LINES
    reached = ([0] + [count for count, step in enumerate(steps, 1) if step.kept])[stored]
    replied_to = [count for count, step in enumerate(steps, 1) if step.line][:replied]
    lost = sum(count > reached and steps[count - 1].kept for count in replied_to)
    journal = Journal(dialogue, print)
    session = Session(dialogue, replace(after_restart(journal.state, {})[0], manner=manner))
    # A bomb with no value in it yet is not offered, and is begun again.
    reached *= session.state.offer is not None
    again, *rest = play(session, ["yes", *(step.line for step in steps[reached:])])
    journal.end(session.state)

    before, expected = _answers(steps[:reached]), _answers(steps[reached:])
    is_repeat = all(answer in before for answer in again.answers)
    got = _answers(rest if is_repeat else [again, *rest])
    return Outcome(lost, expected, got, frozenset(module for module, _ in before))


def _answers(steps: Iterable[Step]) -> list[tuple[str, str]]:
    return [answer for step in steps for answer in step.answers]


def _in_a_new_home(seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as home:
        os.environ["KTANE_VOICE_HOME"] = home
        return kill_and_resume(expert(), seed)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--bombs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first bomb")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()

    seeds = range(arguments.seed, arguments.seed + arguments.bombs)
    with get_context("spawn").Pool(arguments.jobs) as pool:
        outcomes = dict(zip(seeds, pool.imap(_in_a_new_home, seeds), strict=True))
    wrong = {seed: each for seed, each in outcomes.items() if each.got != each.expected}
    for seed, each in wrong.items():
        print(f"Seed {seed}: expected {each.expected} but got {each.got}", file=sys.stderr)
    lost = max(each.lines_lost for each in outcomes.values())
    modules = frozenset[str]().union(*(each.modules for each in outcomes.values()))
    print(f"{len(seeds) - len(wrong)} of {len(seeds)} bombs resumed to the right answers.")
    print(f"Most lines lost: {lost}. Modules answered before a kill: {len(modules)}.")
    return int(bool(wrong) or lost > 1)


if __name__ == "__main__":
    sys.exit(main())
