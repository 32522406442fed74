from random import Random

import pytest

from benchmarks.bombs.factory import plain_grid
from benchmarks.bombs.game import Game, attempt
from benchmarks.bombs.manual import Casing, is_cover
from benchmarks.bombs.talk import Talk
from grammar.events import Line, Say, Solved
from solver.mods import plain_karnaugh
from tests.talk import DIALOGUE, cases
from voice.game.session import Session

PUZZLES = cases("base-game-puzzles")
CASING = Casing("KT4NE3", 3, [], [], [])


@pytest.mark.parametrize(("seed", "manner"), [(1, "normal"), (2, "terse"), (3, "guided")])
def test_a_whole_bomb_is_defused(seed, manner):
    attempts = Game(DIALOGUE, manner, seed).play()
    assert [each for each in attempts if each.outcome != "solved"] == []
    assert len(attempts) >= 9


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("Cut the second.", "solved"), ("Cut the last.", "strike"), ("Hm.", "stuck")],
)
def test_the_player_goes_by_what_is_said_and_by_nothing_else(reply, outcome):
    class Parrot(Session):
        def type(self, text):
            self.tell(Solved("wires", {"answer": "2"}))
            self.tell(Say((Line(reply),)))

    talk = Talk(Parrot(DIALOGUE), CASING, Random(1))
    assert attempt(talk, "wires", {"wires": ["blue", "black", "blue"]}).outcome == outcome


@pytest.mark.parametrize("number", range(len(PUZZLES)), ids=[p["module"] for p in PUZZLES])
def test_each_puzzle_said_in_words(number):
    puzzle, events = PUZZLES[number], []
    casing = Casing(**puzzle["edgework"])
    talk = Talk(Session(DIALOGUE, observers=[events.append]), casing, Random(number))
    talk.say(*[f"we have {casing.strikes} strikes"] * bool(casing.strikes))
    played = attempt(talk, puzzle["module"], puzzle["facts"])
    answers = [event.data["answer"] for event in events if isinstance(event, Solved)]
    assert played.outcome == "solved", "\n".join(played.transcript)
    assert " ".join(answers) == " ".join(puzzle["answers"])


@pytest.mark.parametrize(
    ("rows", "presses", "passes"),
    [
        ("**01 0001 **** *11*", "122S3SS", True),
        ("1*11 1*00 ***0 0***", "1133S144SS", True),
        ("**0* 000* **** ****", "S", True),
        ("**01 0001 **** *11*", "S", False),
        ("**01 0001 **** *11*", "122SS", False),
        ("**01 0001 **** *11*", "1S3SS", False),
        ("**01 0001 **** *11*", "122S3S", False),
        ("1*** **** **** ****", "1S11SS", False),
        ("1*** **** **** ****", "121SS", False),
        ("1111 **** **** ****", "11223344S1123344S123344S1223344SS", False),
    ],
)
def test_the_judge_of_plain_karnaugh_map(rows, presses, passes):
    assert is_cover(rows.replace(" ", ""), presses) is passes


def test_plain_karnaugh_maps_get_a_cover_that_fits():
    random = Random(1)
    for grid in (plain_grid(random) for _ in range(2000)):
        answer = plain_karnaugh.solve(grid)
        assert is_cover(grid, "S" if answer == "false" else f"{answer.replace('+', 'S')}SS"), grid
