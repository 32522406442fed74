"""Words that were not used go nowhere, unless the player asks; and while stopped, not even then."""

import json
import os
import stat
import subprocess
import sys
import threading
import wave
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import numpy as np
import psutil
import pytest

from benchmarks.kills import script
from benchmarks.rig.virtual_card import Play, is_alive, wait_for
from benchmarks.rig.voices import say, with_pauses
from grammar.events import Heard, Ignored, Say
from tests.journals import Resumed
from tests.overlays import states_from
from tests.screen import Terminal
from tests.talk import DIALOGUE, EDGEWORK, GRID, ROWS, SOLVED, TRITS, Talk
from voice.game.session import Session

PLAY = [sys.executable, "-m", "voice", "play"]
MARKED = ("grandmother", "hospital", "password123", "zanzibar", "divorce", "73915")
ASIDES = (
    "my {} is none of their business",
    "{}",
    "thanks for the raid {}",
    "no sorry {} I can't talk now",
    "I told him about the {} and the three wires in the kitchen",
    "was that a strike {}",
    "see https://example.org/{}",
)
SPOKEN_MARKS = ("doctor", "money", "husband")
SPOKEN_ASIDES = ("my doctor called about the money", "tell my husband that i will be late")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")


def mixed(seed):
    """A whole bomb, with private words between its lines, before them and after them."""
    random = Random(seed)

    def aside():
        return random.choice(ASIDES).format(random.choice(MARKED))

    for line in (step.line for step in script(DIALOGUE, "normal", seed) if step.line):
        yield random.choice([line, line, f"{aside()}, okay {line}", f"{line}, {aside()}"])
        if random.random() < 0.3:
            yield from random.choice(
                [[aside()], ["stop listening", aside(), f"{aside()}, start listening"]]
            )
            yield "start listening"


def leaks(*outputs, marks=MARKED):
    texts = [each if isinstance(each, str) else each.decode("latin-1") for each in outputs]
    return [mark for mark in marks if any(mark in text.lower() for text in texts)]


def files_under(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def fresh(env, folder):
    """As for a player who has only the models, with each file in its usual place."""
    folder.mkdir(exist_ok=True)
    own = ("KTANE_VOICE_HOME", "ORT_DISABLE_TELEMETRY")
    kept = {k: v for k, v in env.items() if k not in own and not k.endswith("_HOME")}
    return kept | {"HOME": str(folder)}


class Wire:
    """All that the overlay sends to a page."""

    def __init__(self, url):
        self.sent = ""
        threading.Thread(target=self._read, args=(url,), daemon=True).start()
        assert wait_for(lambda: self.sent)

    def _read(self, url):
        with suppress(OSError), states_from(url) as states:
            for state in states:
                self.sent += json.dumps(state)


@pytest.mark.parametrize("seed", range(1, 9))
def test_no_observer_and_no_journal_is_told_a_word_that_was_not_used(home, seed):
    game, told = Resumed(), []
    game.observers.append(told.append)
    game(*mixed(seed))
    assert leaks(game.transcript) != []
    assert leaks(repr(told), *map(Path.read_bytes, files_under(home))) == []


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["thanks for the raid Sam, okay wires red blue white"], "wires red blue white"),
        (["Serial KT4NE3"], "Serial KT4NE3"),
        (["wires red blue white, my pin is 4711"], "wires red blue white"),
        (["not karnaugh", "one star zero one, my code is seven"], "one star zero one"),
        (["3B 2H // *FRK (zanzibar) // KT4NE3"], "pasted edgework"),
        (["yellow cipher", "page two, 73915"], "..."),
        (["the serial number ends", "in three"], "three"),
    ],
)
def test_only_the_words_that_were_used_are_shown(lines, shown):
    session = Session(DIALOGUE, observers=[(events := []).append])
    for line in lines:
        session.type(line)
    assert [event.text for event in events if isinstance(event, Heard)][-1] == shown


def test_while_stopped_not_even_a_listener_to_all_words_gets_any():
    game = Talk("stop listening")
    game.events.clear()
    game("my divorce", "wires red blue white", "zanzibar " * 300, "well anyway start listening")
    said = [event for event in game.events if not isinstance(event, Say)]
    assert said == [Ignored("")] * 3 + [Heard("start listening")]


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["bomb defused, stop listening"], []),
        (["the button is blue and says abort", "yellow strip, stop listening"], ["release 5"]),
        (["yellow cipher", "page two, 73915, stop listening"], []),
    ],
)
def test_it_stops_whatever_else_the_line_does(lines, answers):
    game = Talk()
    assert game(*lines).endswith("Stopped. To go on, say start listening.")
    game("my divorce")
    assert (game.answers[1:], leaks(game.transcript, marks=["divorce"])) == (answers, [])


def test_it_starts_whatever_else_the_line_does():
    game = Talk("stop listening", "start listening, three wires red blue white")
    game("the button is red and says hold")
    assert game.answers == ["3", "tap"]


def test_stopping_leaves_a_question_open():
    game = Talk(*SOLVED[:-1], "bomb defused", "stop listening")
    assert game("start listening") == "Listening. New bomb?"
    game("no", ROWS[3])
    assert game.answers == [TRITS]


def test_the_terminal_gives_ignored_words_only_on_request(cli):
    assert "ignored    (other talk)" in cli("--typed", stdin="my divorce").stdout
    assert "ignored    my divorce" in cli("--typed", "--show-ignored", stdin="my divorce").stdout


@pytest.mark.slow
def test_while_stopped_nothing_is_printed_or_recorded_though_the_player_asked(cli, tmp_path):
    lines = [*SOLVED[:-1], "stop listening", "my divorce", "start listening", ROWS[3]]
    (transcript := tmp_path / "game.txt").write_text("\n".join(lines), "utf-8")
    results = [
        cli("--typed", "--json", "--record", tmp_path / "games", stdin="\n".join(lines)),
        cli("--typed", "--show-ignored", stdin="\n".join(lines)),
        cli("replay", transcript),
        cli("replay", "--json", transcript),
        cli("replay", tmp_path / "games"),
        cli("replay", tmp_path / "games" / "game-001.txt"),
    ]
    assert {(TRITS in each.stdout, each.stderr) for each in results} == {(True, "")}
    stored = map(Path.read_bytes, files_under(tmp_path / "games"))
    assert leaks(*(each.stdout for each in results), *stored) == []


def test_while_stopped_no_sound_is_recorded_and_the_game_still_replays(card, cli, tmp_path):
    play = Play(card, "--record", str(tmp_path)).with_both_ears()
    play.type(*EDGEWORK, *GRID[:-1])
    card.speak_in_turn(with_pauses(["stop listening"]))
    assert wait_for(lambda: "stop listening" in play.texts("heard"))
    card.speak_in_turn(with_pauses([*SPOKEN_ASIDES, "start listening"]))
    assert wait_for(lambda: "start listening" in play.texts("heard"))
    card.speak_in_turn(with_pauses(ROWS[3:]))
    assert wait_for(lambda: play.texts("answer") == [TRITS])
    play.interrupt()

    assert set(play.texts("ignored")) == {""}
    notes = map(json.loads, (tmp_path / "game-001.jsonl").read_bytes().splitlines()[1:])
    stop, start = (n["sample"] for n in notes if n["event"] == "heard" and "listen" in n["text"])
    with wave.open(str(tmp_path / "game-001.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
    assert start - stop > len(say(SPOKEN_ASIDES[0]))
    assert (samples[:stop].any(), samples[stop:start].any()) == (True, False)
    replayed = cli("replay", tmp_path)
    assert (replayed.returncode, TRITS in replayed.stdout) == (0, True)


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("seed", [11, 12])
def test_a_typed_game_leaves_none_in_a_file_on_the_wire_or_in_the_terminal(tmp_path, seed):
    env, pipe = fresh(os.environ, folder := tmp_path / "player"), subprocess.PIPE
    command = [*PLAY, "--typed", "--overlay-port", "0"]
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=pipe) as play:
        wire, printed = Wire(play.stderr.readline().split()[-1].decode()), []
        for line in (*mixed(seed), "new bomb", *SOLVED):
            play.stdin.write(f"{line}\n".encode())
            play.stdin.flush()
        while TRITS.encode() not in (printed[-1] if printed else b""):
            printed.append(play.stdout.readline())
            assert printed[-1]
        assert wait_for(lambda: "3311" in wire.sent)
        play.kill()
        printed += play.communicate()
    assert "journal.jsonl" in [path.name for path in files_under(folder)]
    assert leaks(*printed, wire.sent, *map(Path.read_bytes, files_under(folder))) == []


def test_a_spoken_game_leaves_none_either_and_no_library_leaves_a_file(card, both_ears):
    from tests.voice.test_live import BOMB
    from voice.hearing.listener import Listener

    control = Talk()
    Listener(both_ears, control).feed(with_pauses(SPOKEN_ASIDES))
    assert leaks(control.transcript, marks=SPOKEN_MARKS) != []

    env, random = fresh(card.env, folder := card.folder / "player"), Random(1)
    with closing(Terminal([*PLAY, "--overlay-port", "0"], env, columns=200)) as terminal:
        assert terminal.shows("Both ears are listening"), terminal.lines
        (url,) = (line.split()[-1] for line in terminal.lines if "overlay is at" in line)
        wire = Wire(url)
        for line, answer in BOMB:
            asides = random.sample(SPOKEN_ASIDES, random.random() < 0.4)
            card.speak(with_pauses([line, *asides], seconds=0.8))
            assert terminal.shows(f"answer {answer}" if answer else "", 40), terminal.lines
        card.speak_in_turn(with_pauses(["my doctor called, okay next, simon says, flashing red"]))
        assert wait_for(lambda: terminal.printed.count(b"answer     blue") == 2), terminal.lines
    left = {str(path.relative_to(folder)) for path in files_under(folder)}
    ours = {f".local/state/ktane-voice/journal.{kind}" for kind in ("jsonl", "lock")}
    assert left - {".config/pulse/cookie"} <= ours
    assert "Simon" in wire.sent
    stored = map(Path.read_bytes, files_under(folder))
    assert leaks(terminal.printed, wire.sent, *stored, marks=SPOKEN_MARKS) == []


@posix_only
def test_only_its_owner_can_read_what_a_game_stores(cli, home, tmp_path):
    home.mkdir()
    (home / "journal.jsonl").write_text("damaged", "utf-8")
    cli("--typed", "--record", tmp_path / "games", stdin=EDGEWORK[0])
    Resumed()(EDGEWORK[0])
    stored = [path for path in files_under(tmp_path) if path.suffix != ".lock"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in stored] == [0o600] * 4


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("hang_up", ["--default-signal=HUP", "--ignore-signal=HUP"])
def test_closing_the_terminal_is_a_clean_exit(home, hang_up):
    with closing(Terminal(["env", hang_up, *PLAY, "--typed"], os.environ)) as terminal:
        assert terminal.shows("TYPING")
        terminal.type(f"{EDGEWORK[1]}\r")
        assert terminal.shows("Three batteries.")
        assert (home / "journal.jsonl").exists()
        play = psutil.Process(terminal.process.pid)
        assert is_alive(play)
        terminal.hang_up()
        assert wait_for(lambda: not is_alive(play))
    assert not (home / "journal.jsonl").exists()
