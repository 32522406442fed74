"""Keys and mouse buttons, by one set of names, read while the game has the focus.

Each system is asked whether the key is down now. Following presses and releases instead leaves a
key stuck whenever its release is missed, or comes under another name because of Shift or Ctrl.
Taps are counted apart from that, since one can be over before anybody asks.
"""

import struct
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from voice.errors import Fault, InputError

IsDown = Callable[[], bool]
NewTaps = Callable[[], int]

WHY_REFUSED = "does not work, since some keyboards release it as it is pressed"
_PAUSE = ("pause", "break")
_DOWN, _PRESSED_SINCE_ASKED = 0x8000, 1
"""The bits of a key's state, as Windows gives it."""


class _Key(NamedTuple):
    is_down: IsDown
    start_counting: Callable[[], NewTaps]


class _Codes(NamedTuple):
    """A virtual key on Windows, a keysym on X11 and a key code on macOS, which lacks some."""

    windows: int
    x11: str
    mac: int | None = None


_MAC_F_KEYS = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79)
_MAC_F_KEYS_BY_NUMBER = dict(enumerate((*_MAC_F_KEYS, 80, 90), 1))
_KEYS = {
    **{f"f{n}": _Codes(0x6F + n, f"F{n}", _MAC_F_KEYS_BY_NUMBER.get(n)) for n in range(1, 25)},
    "alt_l": _Codes(0xA4, "Alt_L", 58),
    "alt_r": _Codes(0xA5, "Alt_R", 61),
    "alt_gr": _Codes(0xA5, "ISO_Level3_Shift", 61),
    "cmd_l": _Codes(0x5B, "Super_L", 55),
    "cmd_r": _Codes(0x5C, "Super_R", 54),
    "ctrl_l": _Codes(0xA2, "Control_L", 59),
    "ctrl_r": _Codes(0xA3, "Control_R", 62),
    "shift_l": _Codes(0xA0, "Shift_L", 56),
    "shift_r": _Codes(0xA1, "Shift_R", 60),
    "backspace": _Codes(0x08, "BackSpace", 51),
    "tab": _Codes(0x09, "Tab", 48),
    "enter": _Codes(0x0D, "Return", 36),
    "caps_lock": _Codes(0x14, "Caps_Lock", 57),
    "esc": _Codes(0x1B, "Escape", 53),
    "space": _Codes(0x20, "space", 49),
    "page_up": _Codes(0x21, "Page_Up", 116),
    "page_down": _Codes(0x22, "Page_Down", 121),
    "end": _Codes(0x23, "End", 119),
    "home": _Codes(0x24, "Home", 115),
    "left": _Codes(0x25, "Left", 123),
    "up": _Codes(0x26, "Up", 126),
    "right": _Codes(0x27, "Right", 124),
    "down": _Codes(0x28, "Down", 125),
    "print_screen": _Codes(0x2C, "Print"),
    "insert": _Codes(0x2D, "Insert"),
    "delete": _Codes(0x2E, "Delete", 117),
    "menu": _Codes(0x5D, "Menu"),
    "num_lock": _Codes(0x90, "Num_Lock"),
    "scroll_lock": _Codes(0x91, "Scroll_Lock"),
    "media_volume_mute": _Codes(0xAD, "XF86_AudioMute"),
    "media_volume_down": _Codes(0xAE, "XF86_AudioLowerVolume"),
    "media_volume_up": _Codes(0xAF, "XF86_AudioRaiseVolume"),
    "media_next": _Codes(0xB0, "XF86_AudioNext"),
    "media_previous": _Codes(0xB1, "XF86_AudioPrev"),
    "media_stop": _Codes(0xB2, "XF86_AudioStop"),
    "media_play_pause": _Codes(0xB3, "XF86_AudioPlay"),
}
_BUTTONS = {"mouse3": (0x04, 2, 2), "mouse4": (0x05, 8, 3), "mouse5": (0x06, 9, 4)}
"""Their numbers on Windows, X11 and macOS. The game itself needs the first two buttons."""
_EITHER_SIDE = {name: (f"{name}_l", f"{name}_r") for name in ("alt", "cmd", "ctrl", "shift")}

NAMES = (*_KEYS, *_BUTTONS, *_EITHER_SIDE)


def watch(name: str) -> IsDown:
    """`name` is one of NAMES, or the character on a key."""
    sides = _find(name)
    return lambda: any(side.is_down() for side in sides)


def count_taps(name: str) -> NewTaps:
    """Counts the presses since it was last asked. A key that is held down is pressed once."""
    counters = [side.start_counting() for side in _find(name)]
    return lambda: sum(new_taps() for new_taps in counters)


def is_refused(name: str) -> bool:
    return name.lower() in _PAUSE


def check_name(name: str) -> None:
    """Without asking the system, whose keyboard may still lack it."""
    if is_refused(name) or (len(name) != 1 and name.lower() not in NAMES):
        raise _no_such_key(name)


def _find(name: str) -> list[_Key]:
    find = {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_x11)
    sides = [] if is_refused(name) else _EITHER_SIDE.get(name.lower(), [name.lower()])
    found = [key for side in sides if (key := find(side))]
    if not found:
        raise _no_such_key(name)
    return found


def _no_such_key(name: str) -> InputError:
    cause = f"The key {name!r} {WHY_REFUSED}" if is_refused(name) else f"There is no key {name!r}"
    return InputError(f"{cause}; use a letter or a name like f8, ctrl or mouse4.")


def _counting_changes(state: Callable[[], int]) -> NewTaps:
    """For a system that keeps no queue of presses, and so must be asked often."""
    was_down = bool(state() & _DOWN)

    def new_taps() -> int:
        nonlocal was_down
        now = state()
        # A held key repeats, which also counts as pressed.
        is_new = not was_down and bool(now & (_DOWN | _PRESSED_SINCE_ASKED))
        was_down = bool(now & _DOWN)
        return int(is_new)

    return new_taps


def _on_windows(name: str) -> _Key | None:
    import ctypes

    # Unlike windll, this keeps the GIL, which is slow to get back from a busy thread.
    user32 = ctypes.PyDLL("user32")
    if name in _BUTTONS:
        code = _BUTTONS[name][0]
    elif name in _KEYS:
        code = _KEYS[name].windows
    elif len(name) == 1 and name.isascii() and name.isalnum():
        # These codes hold on every layout, also on one that has no Latin letters.
        code = ord(name.upper())
    elif len(name) != 1 or (code := user32.VkKeyScanW(ord(name)) & 0xFF) == 0xFF:
        return None
    state = partial(user32.GetAsyncKeyState, code)
    return _Key(lambda: bool(state() & _DOWN), partial(_counting_changes, state))


def _on_x11(name: str) -> _Key | None:
    from Xlib import XK, display, error
    from Xlib.ext import xinput

    try:
        screen = display.Display()
    except (error.DisplayError, OSError) as failure:
        raise Fault("A talk or mute key needs X11; set DISPLAY, or play without one.") from failure
    if name in _BUTTONS:
        button = _BUTTONS[name][1]
        # The core protocol reports no side buttons.
        return _Key(
            lambda: any(
                part.type == xinput.ButtonClass and part.state[button - 1]
                for device in screen.xinput_query_device(xinput.AllMasterDevices).devices
                for part in device.classes
            ),
            partial(_counting_x11_events, screen, xinput.RawButtonPressMask, button),
        )
    for group in ("xkb", "xf86"):
        XK.load_keysym_group(group)
    # X11's own names work too, and a Latin-1 character is its own keysym.
    known = _KEYS[name].x11 if name in _KEYS else name.title()
    symbol = ord(name) if len(name) == 1 else XK.string_to_keysym(known)
    if not (code := screen.keysym_to_keycode(symbol) if symbol else 0):
        return None
    return _Key(
        lambda: bool(screen.query_keymap()[code // 8] >> code % 8 & 1),
        partial(_counting_x11_events, screen, xinput.RawKeyPressMask, code),
    )


def _counting_x11_events(screen: Any, mask: int, code: int) -> NewTaps:
    """Raw events wait until they are read, do not repeat, and come whoever has the focus."""
    from Xlib.ext import ge, xinput

    # Before version 2.1 they stop while a game grabs the device.
    opcode = screen.display.get_extension_major(xinput.extname)
    xinput.XIQueryVersion(display=screen.display, opcode=opcode, major_version=2, minor_version=1)
    screen.screen().root.xinput_select_events([(xinput.AllMasterDevices, mask)])
    screen.sync()

    def new_taps() -> int:
        events = [screen.next_event() for _ in range(screen.pending_events())]
        raw = [event.data for event in events if event.type == ge.GenericEventCode]
        # The code follows the device and the time.
        return sum(struct.unpack_from("=HII", data)[2] == code for data in raw)

    return new_taps


def _on_macos(name: str) -> _Key | None:
    import Quartz

    if not Quartz.CGRequestListenEventAccess():
        raise Fault(
            "macOS hides the keys from this terminal; allow it under System Settings, Privacy & "
            "Security, Input Monitoring, or play without a talk or mute key."
        )

    def character(code: int) -> str:
        press = Quartz.CGEventCreateKeyboardEvent(None, code, True)
        return str(Quartz.CGEventKeyboardGetUnicodeString(press, 1, None, None)[1]).lower()

    code: int | None
    if name in _BUTTONS:
        ask, code = Quartz.CGEventSourceButtonState, _BUTTONS[name][2]
    else:
        typed = (code for code in range(51) if character(code) == name)
        ask = Quartz.CGEventSourceKeyState
        code = _KEYS[name].mac if name in _KEYS else next(typed, None)
    if code is None:
        return None
    is_down = partial(ask, Quartz.kCGEventSourceStateHIDSystemState, code)
    return _Key(is_down, partial(_counting_changes, lambda: _DOWN * is_down()))
