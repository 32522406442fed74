import re
import sys
from pathlib import Path

import pytest

import grammar
from grammar.dialogue.reply.board import board_of
from grammar.expert import expert
from grammar.modules import mods
from tests.talk import DIALOGUE, Talk

EXAMPLE = Path(__file__).with_name("two_lamps.py")


@pytest.fixture(scope="module")
def dialogue(tmp_path_factory):
    """With the example dropped among the modules, and no other file changed."""
    folder = tmp_path_factory.mktemp("modules")
    (folder / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mods, "__path__", [*mods.__path__, str(folder)])
        yield expert()
    del sys.modules["grammar.modules.mods.two_lamps"]


def test_both_stages_with_edgework_only_where_it_matters(dialogue):
    game = Talk(dialogue=dialogue)
    assert [game(line) for line in ("two lamps", "white", "now it's orange", "three")] == [
        "Which colour?",
        "White: press one.",
        "Batteries?",
        "Three batteries. Orange: press four.",
    ]
    assert game.answers == ["1", "4"]
    assert board_of(game.state).answer == ("4",)


def test_it_opens_by_its_looks(dialogue):
    assert Talk("i see some lanterns and the bulb is white", dialogue=dialogue).answers == ["1"]


def test_resuming_correcting_and_undoing_come_free(dialogue):
    game = Talk("three batteries", "two lamps", "white", "not karnaugh", dialogue=dialogue)
    game("back to the lamps", "orange", "one battery", "undo", "no wait, it's white")
    assert game.answers == ["1", "4", "3", "4", "2"]


def test_the_page_for_developers_shows_this_very_module():
    page = Path(__file__).parents[2] / "docs" / "adding-a-module.md"
    assert EXAMPLE.read_text("utf-8") in page.read_text("utf-8")


def test_the_core_names_no_module():
    # The other keys, such as "button" and "wires", are everyday words too.
    keys = DIALOGUE.language.modules.keys() - {
        "button",
        "wires",
        "memory",
        "yellow",
        "switches",
        "alphabet",
    } | {"cipher"}
    for folder in ("api", "dialogue", "syntax"):
        for path in (Path(grammar.__file__).parent / folder).rglob("*.py"):
            assert not re.search("|".join(keys), path.read_text("utf-8"), re.IGNORECASE), path
