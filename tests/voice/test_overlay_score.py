"""The score of real games, in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browser import chromium_page
from grammar.dialogue.reply.board import board_of
from tests.overlays import PATIENCE_SECONDS
from tests.talk import Talk

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

WIRES = "three wires red red white"
BUTTON = "the button is red and says hold"
KEYPAD = "keypad lollipop kitty backwards c lambda"
STRIKE = "✕ 1 strike"


@pytest.fixture(scope="module", params=[(1280, 720), (1920, 1080)], ids=["720p", "1080p"])
def page(request):
    with chromium_page(*request.param) as page:
        yield page


@pytest.fixture
def after(overlay, page):
    """Says a line, and checks that the score is then wholly on the screen."""
    game = Talk()
    page.goto(overlay.url)

    def check(line, *chips):
        game(line)
        overlay.show(board_of(game.state), line, True)
        expect(page.locator("#status")).to_have_text("Listening")
        expect(page.locator("#heard")).to_have_text(line)
        shown = page.locator("#progress .chip")
        assert shown.all_text_contents() == list(chips)
        for chip in shown.all():
            expect(chip).to_be_in_viewport(ratio=1)

    return check


@pytest.mark.parametrize(
    ("first", "again", "title"),
    [
        (WIRES, "three wires red red blue", "Wires"),
        (KEYPAD, KEYPAD, "Keypad"),
        (BUTTON, BUTTON, "The Button"),
    ],
)
def test_a_struck_module_is_not_done_and_counts_once_when_redone(after, first, again, title):
    after(first, "✓ 1 done", title)
    after("strike", STRIKE)
    after(again, STRIKE, "✓ 1 done", title)


def test_wire_sequences_is_unfinished_after_one_wire(after):
    after("wire sequence red to charlie")
    after(BUTTON, "✓ 1 done", "The Button", "Wire Sequences: unfinished")


def test_the_score_stays_while_a_new_bomb_is_in_question(after, page):
    after("strike", STRIKE)
    after(WIRES, STRIKE, "✓ 1 done", "Wires")
    after("bomb defused", STRIKE, "✓ 1 done", "Wires")
    expect(page.locator("#question")).to_have_text("New bomb?")
    after("yes")
