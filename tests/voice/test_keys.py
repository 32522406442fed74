"""Keys are really pressed: through XTEST on a virtual screen, or through user32 on Windows."""

import ctypes
import subprocess
import sys

import pytest

from tests.virtual_card import wait_for
from voice.audio.keys import NAMES, watch
from voice.errors import InputError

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


@pytest.mark.parametrize("name", ["trombone", "mouse1", "💣"])
def test_a_key_that_does_not_exist_is_named(press, name):
    with pytest.raises(InputError, match=name):
        watch(name)
