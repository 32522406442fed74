"""Plays the mods' puzzles, whose answers come from an implementation that is not ours."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.bombs.game import Attempt, Outcome
from benchmarks.bombs.manual import Casing, Facts
from benchmarks.bombs.readings import READINGS
from benchmarks.bombs.talk import StuckError, Talk
from grammar.dialogue.turns import Dialogue
from grammar.expert import expert
from voice.game.session import Session

_FILE = Path(__file__).parents[2] / "tests/cases/mod-puzzles.json"


@cache
def puzzles() -> dict[str, list[Facts]]:
    """By module."""
    found: dict[str, list[Facts]] = {}
    for puzzle in json.loads(_FILE.read_bytes()):
        found.setdefault(puzzle["module"], []).append(puzzle)
    return found


def casing_of(puzzle: Facts) -> Casing:
    given = dict(puzzle["edgework"])
    ports = [port for plate in given.pop("plates") for port in plate]
    codes = tuple(map(int, puzzle["shown"].get("two_factor", ())))
    return Casing(**given, ports=ports, two_factor=codes)


def in_steps(talk: Talk, puzzle: Facts) -> Iterator[Attempt | None]:
    """None after each line, so that other modules can come between. Then how it ended."""
    module, answers, start = puzzle["module"], list[str](), len(talk.transcript)
    earlier = len(talk.answers)

    def catch_up() -> None:
        answers[:] = [answer for key, answer in talk.answers[earlier:] if key == module]

    try:
        for line in READINGS[module](talk, puzzle["shown"], answers):
            talk.topic, talk.unread, talk.replies = module, "", {}
            talk.say(line)
            catch_up()
            yield None
        if _outcome(puzzle, answers) == "stuck":
            talk.fall_silent()
    except StuckError:
        pass
    catch_up()
    yield Attempt(module, _outcome(puzzle, answers), talk.transcript[start:])


def _outcome(puzzle: Facts, answers: list[str]) -> Outcome:
    due = puzzle["answers"]
    if "secret" in puzzle["shown"]:
        # Any queries will do.
        answers = [answer for answer in answers if not answer.startswith("query")]
    return "solved" if answers == due else "stuck" if answers == due[: len(answers)] else "strike"


def attempt_at(talk: Talk, puzzle: Facts) -> Attempt:
    return next(filter(None, in_steps(talk, puzzle)))


def at_a_new_bomb(dialogue: Dialogue, casing: Casing, random: Random) -> Talk:
    talk = Talk(Session(dialogue), casing, random)
    talk.topic = "edgework"
    if random.random() < 0.5:
        talk.read_edgework()
    talk.say(*["strike"] * casing.strikes)
    return talk


def alone(dialogue: Dialogue, module: str, most: int | None = None) -> Iterator[Attempt]:
    """Each puzzle on a bomb of its own."""
    for seed, puzzle in enumerate(puzzles()[module][:most]):
        yield attempt_at(at_a_new_bomb(dialogue, casing_of(puzzle), Random(seed)), puzzle)


def main() -> None:
    dialogue = expert()
    for module in sys.argv[1:] or puzzles():
        attempts = list(alone(dialogue, module))
        for each in [each for each in attempts if each.outcome != "solved"][:2]:
            print(each.outcome, *each.transcript, sep="\n")
        print(module, dict(Counter(each.outcome for each in attempts)))


if __name__ == "__main__":
    main()
