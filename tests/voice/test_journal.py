"""A bomb outlives a kill, a power cut and a second instance."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.kills import kill_and_resume
from tests.journals import Resumed
from tests.talk import CIPHER, DIALOGUE, ROWS, SOLVED, TRITS

STORED = Path(__file__).parent.parent / "stored" / "journal-1.jsonl"


class Instance:
    def __init__(self, *lines):
        command = [sys.executable, "-m", "voice", "--typed", "--json"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.process.stdout.readline()
        self.type(*lines)

    def type(self, *lines):
        """Returns once they are in the journal, which is written before the reply."""
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            while json.loads(self.process.stdout.readline())["event"] not in ("heard", "ignored"):
                pass

    def kill(self):
        with self.process:
            self.process.kill()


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


@pytest.mark.parametrize("aside", ["repeat", "help", "thanks for the follow", ...])
def test_the_offer_outlasts_what_is_no_reply_to_it(journal, aside):
    game = Resumed()
    game(aside, aside, aside, "yes", ROWS[3])
    assert game.answers == [TRITS]


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["memory", "1 2 3 4 1", "2 1 2 3 4"], 1),
        (["wire sequence", "red a", "blue b", "black c", "red c", ...], 1),
        (["wire sequence", "red a", ..., "blue b, black c", ...], 2),
        (["button", "blue abort", "yellow"], 1),
        (["wires", "red blue white", ..., "memory"], 0),
        (["wires", "red blue white", ..., "strike"], 0),
    ],
)
def test_resuming_says_only_the_latest_answers_again(lines, count):
    first = Resumed()
    first(*lines)
    second = first.crash().crash()
    second("yes")
    assert second.answers == first.answers[len(first.answers) - count :]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 7))
def test_a_kill_at_any_moment_of_a_whole_bomb_loses_at_most_the_last_line(seed):
    outcome = kill_and_resume(DIALOGUE, seed)
    assert outcome.lines_lost <= 1
    assert outcome.got == outcome.expected
