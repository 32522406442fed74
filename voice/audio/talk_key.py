"""A push-to-talk or mute key that works while the game has the focus."""

import sys
from collections import deque
from collections.abc import Callable

from models.sound import RATE, Floats
from voice.errors import Fault, InputError

_EARLY = RATE // 5
"""People start to speak as they press, and let go before the last word is out."""
_LATE = RATE // 2
_X11_NAMES = {"ctrl_l": "Control_L", "ctrl_r": "Control_R", "space": "space"}


class KeyGate:
    """Passes the microphone's audio only while the talk key is down and mute is off."""

    def __init__(self, talk_key: str, mute_key: str) -> None:
        self.muted = False
        self._talking = _watch(talk_key) if talk_key else lambda: True
        self._muting = _watch(mute_key) if mute_key else lambda: False
        self._mute_was_down = False
        self._shut_for = _LATE if talk_key else 0
        self._withheld: deque[Floats] = deque()

    def __call__(self, audio: Floats) -> list[Floats]:
        down = self._muting()
        self.muted ^= down and not self._mute_was_down
        self._mute_was_down = down
        is_open = self._talking() and not self.muted
        self._shut_for = 0 if is_open else self._shut_for + len(audio)
        self._withheld.append(audio)
        if self._shut_for < _LATE:
            passed, self._withheld = list(self._withheld), deque()
            return passed
        passed = []
        while sum(map(len, self._withheld)) > _EARLY:
            passed.append(self._withheld.popleft() * 0)
        return passed


def _watch(name: str) -> Callable[[], bool]:
    """A function that tells whether the key is down."""
    is_down = (_watch_x11 if sys.platform == "linux" else _watch_hooked)(name.lower())
    if is_down is None:
        raise InputError(f"There is no key {name!r}; use a letter or a name like f8 or ctrl_r.")
    return is_down


def _watch_x11(name: str) -> Callable[[], bool] | None:
    from Xlib import XK, display, error

    try:
        screen = display.Display()
    except (error.DisplayError, OSError) as failure:
        raise Fault("A talk or mute key needs X11; set DISPLAY, or play without one.") from failure
    symbol = XK.string_to_keysym(_X11_NAMES.get(name, name.title()))
    code = screen.keysym_to_keycode(symbol) if symbol else 0
    return (lambda: bool(screen.query_keymap()[code // 8] >> code % 8 & 1)) if code else None


def _watch_hooked(name: str) -> Callable[[], bool] | None:
    from pynput import keyboard

    wanted = keyboard.Key.__members__.get(name)
    if wanted is None and len(name) != 1:
        return None
    down = False

    def note(key: object, pressed: bool) -> None:
        nonlocal down
        if (wanted and key == wanted) or (getattr(key, "char", None) or "").lower() == name:
            down = pressed

    keyboard.Listener(lambda key: note(key, True), lambda key: note(key, False)).start()
    return lambda: down
