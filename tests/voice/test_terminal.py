import os
import sys
import threading
from contextlib import closing

import pytest

from benchmarks.rig.virtual_card import wait_for
from benchmarks.rig.voices import say
from tests.screen import Terminal

pytestmark = pytest.mark.slow
PLAY = [sys.executable, "-m", "voice", "play"]
TALK = "my grandmother photographed extraordinary watermelons throughout september"


def test_lines_wrap_at_words_and_it_shows_what_it_waits_for():
    env = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
    with closing(Terminal([*PLAY, "--typed", "--show-ignored"], env, columns=40)) as terminal:
        assert terminal.shows("TYPING")
        terminal.type(f"{TALK}\ryellow cipher\r")
        assert terminal.shows("WAITING FOR")
        assert terminal.shows(f"ignored {TALK}"), terminal.lines
        assert "           extraordinary watermelons" in terminal.lines
        terminal.type("stop listening\r")
        assert terminal.shows("STOPPED")


def test_wires_are_drawn_in_their_colours_and_by_name():
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with closing(Terminal([*PLAY, "--typed"], env | {"TERM": "xterm-256color"})) as terminal:
        assert terminal.shows("TYPING")
        terminal.type("wires, three wires, blue yellow white\r")
        assert terminal.shows("═ yellow ════ <CUT> ════ white ═════ ANSWER cut wire 2")
        paints = [terminal.background_of(f"═ {name}") for name in ("blue", "yellow", "white")]
        assert len(set(paints) - {"default"}) == 3


def test_the_demo_draws_each_module_in_a_terminal():
    demo = [sys.executable, "-m", "voice", "demo", "--typed", "--module", "maze", "--seed", "1"]
    with closing(Terminal(demo)) as terminal:
        assert terminal.shows("from ■ to ▲ +---+---+"), terminal.lines


def test_the_status_follows_the_microphone(card):
    with closing(Terminal(PLAY, card.env)) as terminal:
        assert terminal.shows("LISTENING [ ] default"), terminal.lines
        seen = set()
        speaking = threading.Thread(target=card.speak, args=(say(TALK),))
        speaking.start()
        assert wait_for(lambda: seen.update(terminal.lines) or "HEARING YOU  [###" in "".join(seen))
        speaking.join()
        card.unplug_microphone()
        assert terminal.shows("NO MICROPHONE"), terminal.lines
