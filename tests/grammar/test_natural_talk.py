"""Model-written dialogues and chat, by writers who had not seen our phrases."""

from random import Random

import pytest

from benchmarks.dialogues import play, verdict
from benchmarks.states import all_states
from grammar.events import Heard, Hearing, Say
from tests.talk import CASES, DIALOGUE, Talk, cases

QUICK = ("natural", "faults", "play", "slips", "strangers")
SETS = [
    pytest.param(path.stem, marks=() if path.stem in QUICK else pytest.mark.slow)
    for path in sorted((CASES / "talk").glob("*.json"))
]
CHAT = (CASES / "chat.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def states():
    return all_states(DIALOGUE)


@pytest.mark.parametrize("name", SETS)
def test_dialogues(name):
    """A case that we cannot finish yet says so, and must still get no wrong answer."""
    verdicts = {
        case["name"]: (verdict(case, play(DIALOGUE, case["lines"])), case.get("ends", "right"))
        for case in cases(f"talk/{name}")
    }
    assert {
        name: got for name, (got, known) in verdicts.items() if got not in (known, "right")
    } == {}


@pytest.mark.parametrize("each", [4, pytest.param(None, marks=pytest.mark.slow)])
def test_chat_changes_nothing_in_any_state(states, each):
    random, tries, replies = Random(1), 0, 0
    for line in CHAT:
        for name in random.sample(list(states), each or len(states)):
            after, events = DIALOGUE.hear(states[name], Hearing.typed(line))
            assert after.notes == states[name].notes, (line, name)
            tries, replies = tries + 1, replies + any(isinstance(event, Say) for event in events)
    assert replies <= tries / 10


@pytest.mark.parametrize("line", (CASES / "requests.txt").read_text("utf-8").splitlines())
def test_requests_and_commands_in_the_players_own_words(line):
    game = Talk("three batteries", "serial ends in seven", "red red blue black wires", ...)
    game.events.clear()
    game(line)
    assert game.events[0] == Heard(line)
