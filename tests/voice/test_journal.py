"""A bomb outlives a kill, a power cut and a second instance."""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

import pytest

from grammar.events import Heard, Ignored
from tests.talk import CIPHER, DIALOGUE, GRID, ROWS, SOLVED, TRITS, Talk
from voice.storage.journal import Journal

STORED = Path(__file__).parent.parent / "stored" / "journal-1.jsonl"
BOMBS = [
    (SOLVED, [TRITS]),
    (CIPHER, ["BRIDLE"]),
    ((*SOLVED[:4], *CIPHER, "thanks for the follow", *GRID), ["BRIDLE", TRITS]),
    ((*SOLVED[:6], "0000", f"row two {ROWS[1]}", *ROWS[2:], *CIPHER), [TRITS, "BRIDLE"]),
]
"""The lines of each, and the answers that they lead to."""


class Instance:
    def __init__(self, *lines):
        command = [sys.executable, "-m", "voice", "--typed", "--json"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.process.stdout.readline()
        self.type(*lines)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def await_turns(self, count):
        while count:
            count -= is_turn(self.process.stdout.readline())

    def type(self, *lines):
        """Returns once they are in the journal, which the turn after them shows."""
        self.send(*lines, "thanks for the follow")
        self.await_turns(len(lines) + 1)

    def kill(self):
        """Gives the number of turns that it took and that were not awaited."""
        self.process.kill()
        with self.process:
            return sum(is_turn(line) for line in self.process.stdout if line.endswith("\n"))


def is_turn(line):
    return json.loads(line)["event"] in ("heard", "ignored")


class Resumed(Talk):
    """A new start in this process, joined to its journal as `play` joins it."""

    def __init__(self):
        super().__init__()
        self.warnings = []
        self.journal = Journal(DIALOGUE, self.warnings.append)
        self.state, self.offered = DIALOGUE.after_restart(self.journal.state, {})
        self.input_observers.append(self.journal.add)
        self.journal.begin({})

    def leave(self):
        self.journal.end(self.state)


@pytest.fixture
def journal(home):
    home.mkdir()
    return Path(shutil.copyfile(STORED, home / "journal.jsonl"))


def test_a_version_1_journal_is_offered_while_it_is_recent(cli, journal):
    assert "Resume" in cli("--typed").stdout
    assert TRITS in cli("--typed", stdin=f"yes\n{ROWS[3]}").stdout
    assert "Resume" not in cli("--typed").stdout
    shutil.copyfile(STORED, journal)
    os.utime(journal, (0, 0))
    assert "Resume" not in cli("--typed").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "tail",
    [bytes(512), b'{"readings": [["one ze', b"\xff\xfe\n" * 9, b'{"readings": 7}\n', b"{}\n[]\n"],
    ids=range(5),
)
def test_a_damaged_tail_costs_only_itself_and_is_mended(home, tail):
    Instance(*SOLVED[:-2]).kill()
    with (home / "journal.jsonl").open("ab") as file:
        file.write(tail)
    Instance("yes", SOLVED[-2]).kill()
    game = Resumed()
    game("yes", SOLVED[-1])
    assert (game.answers, game.warnings) == ([TRITS], [])


@pytest.mark.parametrize("text", ["junk\n", '{"format": "ktane-voice journal", "version": 2}'])
def test_a_journal_that_cannot_be_read_is_named_once(journal, text):
    journal.write_text(text, "utf-8")
    game = Resumed()
    game.leave()
    assert ["journal.jsonl" in warning for warning in game.warnings] == [True]
    assert Resumed().warnings == []


@pytest.mark.slow
@pytest.mark.parametrize("second_ends", ["leave", "go on", "kill"])
def test_a_second_instance_leaves_the_first_ones_bomb_alone(cli, second_ends):
    first = Instance(*SOLVED[:-2])
    if second_ends == "leave":
        assert "Resume" not in cli("--typed", stdin="no\n").stdout
    else:
        second = Instance("no")
    first.type(SOLVED[-2])
    first.kill()
    if second_ends == "kill":
        second.kill()
    game = Resumed()
    game("yes", SOLVED[-1])
    if second_ends == "go on":
        second.kill()
    assert (game.answers, game.warnings) == ([TRITS], [])


def test_two_that_both_play_are_each_resumed():
    instances = Instance(), Instance()
    for lines in zip(SOLVED[1:-1], CIPHER[:-1], strict=True):
        for instance, line in zip(instances, lines, strict=True):
            instance.type(line)
    instances[0].type(SOLVED[0])
    for instance in instances:
        instance.kill()
    newer, older = Resumed(), Resumed()
    newer("yes", SOLVED[-1])
    older("yes", CIPHER[-1])
    assert (newer.answers, older.answers) == ([TRITS], ["BRIDLE"])


def test_a_refused_deletion_leaves_nothing_to_offer_or_to_complain_of(journal, monkeypatch):
    def refuse(path, missing_ok=False):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "unlink", refuse)
    for offered in (True, False, False):
        game = Resumed()
        assert (bool(game.offered), game.warnings) == (offered, [])
        game("no", *SOLVED)
        game.leave()


def test_a_home_that_cannot_be_made_costs_only_the_journal(cli, home):
    home.touch()
    result = cli("--typed", stdin="\n".join(SOLVED))
    assert (result.returncode, TRITS in result.stdout) == (0, True)
    assert len(result.stderr.splitlines()) == 1


def rehearse(lines):
    """The numbers of the lines that a journal keeps, and the answers so far before each line."""
    game, kept, answers = Talk(), [], [[]]
    game.input_observers.append(lambda hearing: kept.append(len(answers) - 1))
    for line in lines:
        game(line)
        answers.append(game.answers)
    assert sum(isinstance(event, Heard | Ignored) for event in game.events) == len(lines)
    return kept, answers


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "bomb"), list(enumerate(islice(cycle(BOMBS), 100))))
def test_a_kill_at_any_moment_loses_at_most_the_last_line(seed, bomb):
    (lines, right), random = bomb, Random(seed)
    kept, answers_before = rehearse(lines)
    instance, taken = Instance(), random.randrange(len(lines))
    instance.send(*lines[: taken + random.randint(1, 3)])
    instance.await_turns(taken)
    time.sleep(random.choice((0, 0.001, 0.02)) * random.random())
    taken += instance.kill()

    game = Resumed()
    count = sum(bool(record.get("readings")) for record in game.journal.earlier)
    lost = [number for number in kept[count:] if number < taken]
    # A journal with no value in it yet holds nothing to offer.
    if lost not in ([], [taken - 1]):
        assert not DIALOGUE.after_restart(Talk(*lines[: taken - 1]).state, {})[1]
    position = kept[count - 1] + 1 if count else 0
    if game.offered:
        game("yes")
    told_again, before = game.answers, answers_before[position]
    game(*lines[position:])
    assert set(told_again) <= set(before)
    assert (before + game.answers[len(told_again) :], game.warnings) == (right, [])
