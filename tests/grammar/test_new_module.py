import re
import sys
from pathlib import Path

import grammar.scripts
import pytest

from grammar.dialogue.board import board_of
from grammar.dialogue.language import Language
from grammar.dialogue.turns import Dialogue
from tests.talk import Talk

EXAMPLE = Path(__file__).with_name("two_lamps.py")


@pytest.fixture
def game(tmp_path, monkeypatch):
    """With the example dropped among the scripts, and no other file changed."""
    (tmp_path / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes())
    monkeypatch.setattr(grammar.scripts, "__path__", [*grammar.scripts.__path__, str(tmp_path)])
    yield Talk(dialogue=Dialogue(Language()))
    del sys.modules["grammar.scripts.two_lamps"]


def test_both_stages(game):
    replies = [game(line) for line in ("two lamps", "white", "three", "yellow")]
    assert replies == ["First lamp?", "Batteries?", "Press four. Second lamp?", "Press eight."]
    assert game.answers == ["4", "8"]
    assert board_of(game.state).answer == ("8",)


def test_a_stage_with_the_same_answer_is_still_announced(game):
    game("three batteries", "two lamps", "white", "white")
    assert game.answers == ["4", "4"]


def test_resuming_correcting_and_undoing_come_free(game):
    game("three batteries", "two lamps", "white", "not karnaugh")
    assert game("two lamps") == "Same answer. Second lamp?"
    game("yellow", "one battery", "undo")
    assert game.answers == ["4", "8", "4", "8"]


def test_the_core_names_no_module():
    words = ("pronunciations.py", "tokens.py")
    for path in Path(grammar.__file__).parent.glob("*.py"):
        named = re.search("karnaugh|yellow|cipher", path.read_text("utf-8"), re.IGNORECASE)
        assert path.name in words or not named, path
