"""A push-to-talk or mute key that works while the game has the focus."""

from collections import deque

from models.sound import RATE, Floats
from voice.audio.keys import watch

_EARLY = RATE // 5
"""People start to speak as they press, and let go before the last word is out."""
_LATE = RATE // 2


class KeyGate:
    """Passes the microphone's audio only while the talk key is down and mute is off."""

    def __init__(self, talk_key: str, mute_key: str) -> None:
        self.muted = False
        self._talking = watch(talk_key) if talk_key else lambda: True
        self._muting = watch(mute_key) if mute_key else lambda: False
        self._mute_was_down = False
        self._shut_for = _LATE if talk_key else 0
        self._withheld: deque[Floats] = deque()

    @property
    def is_shut(self) -> bool:
        return self._shut_for >= _LATE

    def __call__(self, audio: Floats) -> list[Floats]:
        down = self._muting()
        self.muted ^= down and not self._mute_was_down
        self._mute_was_down = down
        is_open = self._talking() and not self.muted
        self._shut_for = 0 if is_open else self._shut_for + len(audio)
        self._withheld.append(audio)
        if not self.is_shut:
            passed, self._withheld = list(self._withheld), deque()
            return passed
        passed = []
        while sum(map(len, self._withheld)) > _EARLY:
            passed.append(self._withheld.popleft() * 0)
        return passed
