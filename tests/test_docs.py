"""The docs stay true to the grammar and to the command line."""

import re
import shlex
from pathlib import Path

import pytest

from grammar.dialogue.understand.choose import understand
from grammar.events import Heard, Hearing
from release import modules_page
from tests.talk import CASES, DIALOGUE, EDGEWORK, GRID, LETTERS, SOLVED, Talk
from voice.storage.settings import load_settings

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), ROOT / "models" / "MODEL_CARD.md", *(ROOT / "docs").glob("*.md")]
SPEAKING = (ROOT / "docs" / "speaking.md").read_text("utf-8")
PHRASES = re.findall(r"`([^`]+)`", SPEAKING)
RELEASED_PHRASES = (CASES / "released-phrases.txt").read_text("utf-8").splitlines()
OPENINGS = (
    (),
    GRID[:1],
    SOLVED,
    LETTERS,
    ("password",),
    ("serial",),
    (*GRID, EDGEWORK[0]),
    ("five in two",),
    ("lit bob",),
    ("stop listening",),
    ("red cipher", "GPPZNF"),
    ("indigo cipher", "XGDZFW AVQQWTRC prevent", "101011 010101"),
    ("black cipher", "WXKZSD sore stoic"),
)
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


@pytest.mark.parametrize("phrase", sorted({*PHRASES, *RELEASED_PHRASES}))
def test_each_phrase_that_is_or_was_on_the_players_page_is_understood(phrase):
    def understood(opening):
        game = Talk(*opening)
        work = understand(DIALOGUE.language, game.state, Hearing.typed(phrase)).work
        game.events.clear()
        game(phrase)
        return game.events[0] == Heard(phrase) and not (work.homeless or work.refusal)

    assert any(map(understood, OPENINGS))


def test_the_table_of_modules_is_what_their_declarations_give():
    """`python -m release.modules_page` writes it anew."""
    assert modules_page.PAGE.read_text("utf-8") == modules_page.page(DIALOGUE)
    assert all(module.answer_format for module in DIALOGUE.language.modules.values())


def test_the_readmes_exchange_is_real():
    lines = re.findall(r"^(you|assistant) +(.+(?:\n {11}.+)*)", PAGES[0].read_text("utf-8"), re.M)
    game = Talk()
    assert len(lines) >= 8
    for (_, words), (_, reply) in zip(lines[::2], lines[1::2], strict=True):
        assert game(" ".join(words.split())) == " ".join(reply.split())


def test_the_references_examples_run(cli, home):
    commands = re.findall(r"^ktane-voice (solve .+)", REFERENCE, re.M)
    assert [cli(*shlex.split(command)).returncode for command in commands] == [0, 0]
    home.mkdir()
    (home / "settings.json").write_text(
        re.search(r'\{\n  "version.+?\n\}', REFERENCE, re.S)[0], "utf-8"
    )
    assert load_settings(pytest.fail).mute_key == "f9"


@pytest.mark.parametrize(
    "command", ["play", "demo", "replay", "solve karnaugh", "solve yellow", "check"]
)
def test_the_reference_lists_every_flag(cli, command):
    row = next(line for line in REFERENCE.splitlines() if line.startswith(f"| `{command}"))
    flags = set(re.findall(r"--[\w-]+", cli(*command.split(), "--help").stdout)) - {"--help"}
    assert flags == set(re.findall(r"--[\w-]+", row))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", (page.parent / target).read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
