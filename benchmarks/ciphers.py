"""How often a cipher needs a question or goes wrong, with a typed player who may slip once."""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from statistics import mean
from string import ascii_uppercase
from typing import cast

from grammar.api import Cell, Cells, Module, Puzzle, Slot
from grammar.api.fields import written
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import is_edgework
from grammar.dialogue.turns import Dialogue
from grammar.events import Event, Say, Solved
from grammar.expert import expert
from grammar.rehearsal import SILENCE, Player, edgework_of, random_casing
from solver.dictionary import is_english
from voice.game.session import Session

UNKNOWN_WORDS = 0.016
"""About the share of the modules' words that pyspellchecker lacks. Random letters stand in."""
_MOST_QUESTIONS = 20
_ROUNDS = 10


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    unaided: int = 0
    without_edgework: int = 0
    questions: int = 0
    seconds: list[float] = field(default_factory=list)
    """Of CPU, for each reply to the last screen."""


def ciphers(dialogue: Dialogue) -> list[Module]:
    """The 3x3 first."""
    modules = dialogue.language.modules
    return [modules["yellow"], *(module for module in modules.values() if module.form)]


def simulate(dialogue: Dialogue, module: Module, count: int, random: Random, spoil: bool) -> Tally:
    tally = Tally()
    for _ in range(count):
        casing, is_unknown = random_casing(random), random.random() < UNKNOWN_WORDS
        word = "".join(random.choices(ascii_uppercase, k=6)) * is_unknown
        puzzle = cast(Callable[..., Puzzle], module.deal)(random, edgework_of(casing), word)
        player = Player(module, casing, puzzle)
        _play(dialogue, player, _spoiled(player, random) if spoil else player, word, tally)
    return tally


def _play(dialogue: Dialogue, player: Player, as_heard: Player, word: str, tally: Tally) -> None:
    events: list[Event] = []
    session = Session(dialogue, observers=[events.append])
    session.type(player.opener)
    for meant, heard in zip(player.rows(), as_heard.rows(), strict=True):
        start, count = time.process_time(), len(events)
        session.type(heard)
        said = " ".join(event.text for event in events[count:] if isinstance(event, Say))
        if heard != meant and said.lower().startswith(f"{heard}."):
            session.type(f"no, {meant}")
    session.fall_silent()
    tally.seconds.append(time.process_time() - start)
    questions, about_edgework = 0, False
    while questions < _MOST_QUESTIONS and (reply := player.reply(session.state)):
        due = progress(session.state.notes).due
        about_edgework |= due is None or is_edgework(due.slot)
        session.fall_silent() if reply == SILENCE else session.type(reply)
        questions += reply != SILENCE
    answers = [event.data["answer"] for event in events if isinstance(event, Solved)]
    if answers == ([word] if word else player.answers):
        tally.right += 1
        tally.unaided += not questions
        tally.without_edgework += not about_edgework
        tally.questions += questions
    else:
        tally.wrong += bool(answers)


def _places(slot: Slot, cells: Cells) -> Iterator[tuple[int, list[Cell]]]:
    """Each character that is read, with all that the game may show there."""
    width = slot.shape.width
    for at, cell in enumerate(cells):
        if not slot.shape.fields:
            yield at, list(slot.choices)
        elif cell != "":
            yield at, list(slot.shape.fields[at // width].places[at % width])


def _spoiled(player: Player, random: Random) -> Player:
    """A keyword is heard as another word, if there is one that differs in that letter."""
    (stage,) = player.puzzle
    read = (slot for slot in stage if slot.unprompted)
    places = [(slot, *place) for slot in read for place in _places(slot, tuple(stage[slot]))]
    slot, at, choices = random.choice(places)
    cells, (start, stop) = tuple(stage[slot]), slot.shape.row_at(at)
    others = [(*cells[:at], each, *cells[at + 1 :]) for each in choices if each != cells[at]]
    words = [each for each in others if is_english("".join(map(str, written(each[start:stop]))))]
    is_a_keyword = slot.shape.fields and slot.shape.fields[at // slot.shape.width].is_a_word
    changed = random.choice(words if is_a_keyword and words else others)
    return replace(player, puzzle=[{**stage, slot: changed}])


def _round(job: tuple[int, int]) -> list[tuple[Tally, Tally]]:
    """Each cipher in turn, so that the machine's load falls on all alike."""
    (count, seed), dialogue = job, expert()
    for module in ciphers(dialogue):
        simulate(dialogue, module, 2, Random(0), spoil=True)
    return [
        (
            simulate(dialogue, module, count, Random(2 * seed), spoil=False),
            simulate(dialogue, module, count, Random(2 * seed + 1), spoil=True),
        )
        for module in ciphers(dialogue)
    ]


def main() -> None:
    # Only here, since the tests share this file and lack the benchmark's libraries.
    from benchmarks.report import print_table

    parser = argparse.ArgumentParser(prog="python -m benchmarks.ciphers", description=__doc__)
    parser.add_argument("--puzzles", type=int, default=2000, help="clean, and as many with a slip")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    count, rows = arguments.puzzles // _ROUNDS, list[dict[str, object]]()
    jobs = [(count, _ROUNDS * arguments.seed + number) for number in range(_ROUNDS)]
    with multiprocessing.get_context("spawn").Pool(arguments.jobs) as pool:
        by_cipher = list(zip(*pool.map(_round, jobs, chunksize=1), strict=True))
    usual = [mean(s for pair in by_cipher[0] for s in pair[n].seconds) for n in (0, 1)]
    for module, pairs in zip(ciphers(expert()), by_cipher, strict=True):
        clean, spoiled = ([pair[n] for pair in pairs] for n in (0, 1))
        times = [mean(s for each in tallies for s in each.seconds) for tallies in (clean, spoiled)]
        rows.append(
            {
                "cipher": module.title,
                "right": sum(each.right for each in clean),
                "wrong": sum(each.wrong for each in clean),
                "with no question": sum(each.unaided for each in clean),
                "none on edgework": sum(each.without_edgework for each in clean),
                "with a slip: right": sum(each.right for each in spoiled),
                "wrong word": sum(each.wrong for each in spoiled),
                "questions": f"{sum(e.questions for e in spoiled) / (count * _ROUNDS):.2f}",
                "last reply": f"{times[0] / usual[0]:.2f}x",
                "with a slip": f"{times[1] / usual[1]:.2f}x",
            }
        )
    print_table(f"{count * _ROUNDS} puzzles each", rows)
    print(
        f"\nThe 3x3's last reply: {1000 * usual[0]:.1f} ms, and {1000 * usual[1]:.1f} with a slip"
    )


if __name__ == "__main__":
    main()
