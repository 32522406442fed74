"""Keys are really pressed: through XTEST on a virtual screen, or through user32 on Windows."""

import ctypes
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from benchmarks.rig.virtual_card import wait_for
from grammar.events import Tone
from models.sound import RATE
from voice.audio.keys import NAMES, watch
from voice.audio.speaker import Speaker
from voice.audio.talk_key import KeyGate
from voice.cli import main
from voice.errors import InputError
from voice.storage.settings import Settings, load_settings, settings_file

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="it needs a person's permission")

# A keysym or a button on X11, and a virtual key or a side button on Windows.
KEYS = {
    "v": ("v", 0x56),
    "1": ("1", 0x31),
    ",": ("comma", 0xBC),
    "f8": ("F8", 0x77),
    "enter": ("Return", 0x0D),
    "esc": ("Escape", 0x1B),
    "ctrl_l": ("Control_L", 0xA2),
    "ctrl_r": ("Control_R", 0xA3),
    "shift_l": ("Shift_L", 0xA0),
    "mouse4": (8, 1),
    "mouse5": (9, 2),
}


def press_on_windows(name, down):
    user32, code = ctypes.windll.user32, KEYS[name][1]
    if name.startswith("mouse"):
        user32.mouse_event(0x80 if down else 0x100, 0, 0, code, 0)
    else:
        user32.keybd_event(code, 0, (0 if down else 2) | (name == "ctrl_r"), 0)


@pytest.fixture(scope="module", params=[pytest.param("x11", marks=pytest.mark.slow), "windows"])
def press(request):
    if (request.param == "windows") != (sys.platform == "win32"):
        pytest.skip("for the other system; CI runs both")
    if request.param == "windows":
        yield press_on_windows
        return
    from Xlib import XK, X, display
    from Xlib.ext import xtest

    def press_on_x11(name, down):
        if isinstance(code := KEYS[name][0], int):
            xtest.fake_input(screen, X.ButtonPress if down else X.ButtonRelease, code)
        else:
            code = screen.keysym_to_keycode(XK.string_to_keysym(code))
            xtest.fake_input(screen, X.KeyPress if down else X.KeyRelease, code)
        screen.sync()

    command = ["Xvfb", "-displayfd", "1"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        screen = display.Display()
        yield press_on_x11
        server.terminate()


@pytest.mark.parametrize("name", KEYS)
def test_a_key_or_button_is_down_only_while_it_is_held(press, name):
    watched = {each: watch(each.upper()) for each in KEYS}

    def held():
        return [each for each, is_down in watched.items() if is_down()]

    press(name, True)
    seen = wait_for(lambda: held() == [name], 2)
    press(name, False)
    assert seen
    assert wait_for(lambda: held() == [], 2)


@pytest.mark.parametrize(("name", "modifier"), [("v", "ctrl_l"), ("1", "shift_l")])
def test_a_key_released_under_a_modifier_does_not_stick(press, name, modifier):
    is_down = watch(name)
    press(name, True)
    press(modifier, True)
    seen = wait_for(is_down, 2)
    press(name, False)
    press(modifier, False)
    assert seen
    assert wait_for(lambda: not is_down(), 2)


@pytest.mark.parametrize("side", ["ctrl_l", "ctrl_r"])
def test_ctrl_is_either_side(press, side):
    is_down = watch("ctrl")
    press(side, True)
    seen = wait_for(is_down, 2)
    press(side, False)
    assert seen


def test_every_name_is_a_key(press):
    # The virtual keyboard ends at F12.
    names = set(NAMES) - {f"f{number}" for number in range(13, 25)}
    assert [name for name in names if watch(name)()] == []


@pytest.mark.parametrize("name", ["trombone", "mouse1", "💣", "pause"])
def test_a_key_that_does_not_exist_is_named(press, name):
    with pytest.raises(InputError, match=name):
        watch(name)


BLOCK = np.ones(1024, np.float32)
BLOCK_SECONDS = len(BLOCK) / RATE


@pytest.fixture
def gate_with(press):
    with ExitStack() as gates:
        yield lambda *keys, **options: gates.enter_context(closing(KeyGate(*keys, **options)))


def tap(press, name):
    press(name, True)
    press(name, False)


def toggle(press, gate):
    muted = gate.muted
    tap(press, "f8")
    assert wait_for(lambda: gate.muted != muted, 5)


def capture(seconds, level):
    """Blocks as a microphone queues them, marked by their level."""
    blocks = []
    for _ in range(round(seconds / BLOCK_SECONDS)):
        time.sleep(BLOCK_SECONDS)
        blocks.append((BLOCK * level, time.monotonic()))
    return blocks


def through(gate, blocks):
    return np.concatenate([passed for block in blocks for passed in gate(*block)])


@pytest.mark.parametrize("name", ["f8", "ctrl_r", "mouse4"])
def test_the_shortest_taps_are_seen_with_no_audio_and_a_busy_main_thread(press, gate_with, name):
    told = []
    gate_with("", name, on_mute=told.append)
    for count in range(1, 11):
        tap(press, "v")
        tap(press, name)
        give_up = time.monotonic() + 5
        while len(told) < count and time.monotonic() < give_up:
            pass
    assert told == [True, False] * 5


def test_a_held_mute_key_is_one_tap(press, gate_with):
    told = []
    gate = gate_with("", "v", on_mute=told.append)
    press("v", True)
    # Long enough for it to repeat.
    time.sleep(1)
    press("v", False)
    through(gate, capture(0.2, 1))
    assert told == [True]


def test_a_tap_counts_for_the_very_next_block(press, gate_with):
    gate = gate_with("", "f8")
    tap(press, "f8")
    assert not through(gate, [(BLOCK, time.monotonic() + BLOCK_SECONDS)]).any()
    assert gate.muted
    assert gate.is_shut


@pytest.mark.parametrize("talk_key", ["", "v"])
def test_queued_audio_is_judged_by_when_it_was_captured(press, gate_with, talk_key):
    gate = gate_with(talk_key, "f8")
    press("v", True)
    before = capture(0.3, 1)
    time.sleep(0.3)
    toggle(press, gate)
    time.sleep(BLOCK_SECONDS)
    private = capture(0.3, 2)
    toggle(press, gate)
    still_in_the_device = [(BLOCK * 2, private[-1][1] + 0.1)]
    time.sleep(0.3)
    after = capture(0.3, 3)
    press("v", False)
    time.sleep(0.3)
    toggle(press, gate)
    passed = through(gate, before + private + still_in_the_device + after)
    levels = [1] * len(before) + [0] * (len(private) + 1) + [3] * len(after)
    assert np.array_equal(passed, np.repeat(levels, len(BLOCK)))
    assert passed.dtype == np.float32


def test_the_talk_keys_tail_and_lead_in_hold_nothing_muted(press, gate_with):
    gate = gate_with("v", "f8")
    press("v", True)
    blocks = capture(0.3, 1)
    press("v", False)
    toggle(press, gate)
    blocks += capture(1, 2)
    toggle(press, gate)
    press("v", True)
    blocks += capture(0.5, 3)
    press("v", False)
    assert set(through(gate, blocks)) == {0, 1, 3}


def test_queued_talk_does_not_pass_because_the_talk_key_is_down_by_now(press, gate_with):
    gate = gate_with("v", "")
    blocks = capture(0.3, 2) + capture(0.6, 0)
    press("v", True)
    blocks += capture(0.3, 1)
    passed = through(gate, blocks)
    press("v", False)
    assert set(passed) == {0, 1}


def test_a_closed_gate_reads_no_key_and_passes_no_sound(press, gate_with):
    told = []
    gate = gate_with("", "f8", on_mute=told.append)
    gate.close()
    tap(press, "f8")
    assert not through(gate, capture(0.2, 1)).any()
    assert told == []


@pytest.mark.parametrize(
    "words",
    ["play --typed --mute-key Pause", "--typed --talk-key pause", "settings mute_key pause"],
)
def test_pause_is_refused(words, capsys):
    assert main(words.split()) == 2
    assert "some keyboards" in capsys.readouterr().err
    assert not settings_file().exists()


@pytest.mark.parametrize("name", ["talk_key", "mute_key"])
def test_a_saved_pause_keeps_the_microphone_off_until_it_is_changed(name):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text(f'{{"version": 1, "{name}": "pause", "rate": 200}}', "utf-8")
    warnings = []
    settings = load_settings(warnings.append)
    assert settings.rate == 200
    assert [f"settings {name} KEY" in warning for warning in warnings] == [True]
    gate = KeyGate(settings.talk_key, settings.mute_key)
    assert gate.muted
    assert not through(gate, [(BLOCK, None)] * 20).any()
    assert main(["settings", name, "f9"]) == 0
    assert load_settings(pytest.fail) == Settings(rate=200, **{name: "f9"})


@pytest.mark.parametrize(("name", "rises"), [("muted", False), ("unmuted", True)])
def test_the_tone_says_which_way_it_went_even_if_a_tick_follows(neural_voice, name, rises):
    with closing(Speaker(Settings(), pytest.fail)) as speaker:
        speaker.sound(Tone(name))
        speaker.sound(Tone("tick"))
        played = np.concatenate([speaker.supply(320) for _ in range(20)])
    notes = played[: round(0.21 * RATE)].reshape(3, -1)
    pitches = np.abs(np.fft.rfft(notes)).argmax(axis=1)
    assert list(np.sign(np.diff(pitches))) == [1 if rises else -1] * 2
    assert played[notes.size + 320 :].any()
