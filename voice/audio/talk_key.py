"""A push-to-talk or mute key that works while the game has the focus.

Audio waits in a queue during recognition, so it is judged by the keys as they were when it came.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from math import inf

import numpy as np
from numpy.typing import NDArray

from models.sound import RATE, Floats
from voice.audio import keys
from voice.errors import Fault

_EARLY = RATE // 5
"""People start to speak as they press, and let go before the last word is out."""
_LATE = RATE // 2
_DEVICE_SECONDS = 0.2
"""Sound takes a while to arrive, so what comes just after unmuting was said while muted."""
_MUTE_LOOK_SECONDS = 0.005
_TALK_LOOK_SECONDS = 0.04


class _History:
    """When something was on. It is known only from looks, so each span is the widest that fits."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.looked_at = time.monotonic()
        self._spans = [(-inf, inf)] if is_on else []

    def switch(self) -> None:
        """It has changed since the last look."""
        if self.is_on:
            self._spans[-1] = (self._spans[-1][0], time.monotonic())
        else:
            self._spans.append((self.looked_at, inf))
        self.is_on = not self.is_on

    def covers(self, times: NDArray[np.float64], lingering: float = 0) -> NDArray[np.bool_]:
        covered, first = np.zeros(len(times), bool), times.min(initial=inf)
        for start, end in reversed(self._spans):
            if end + lingering < first:
                break
            covered |= (start <= times) & (times <= end + lingering)
        return covered


class KeyGate:
    """Passes the microphone's audio only while the talk key is down and mute is off.

    The rest becomes silence of the same length. `on_mute` may be called on any thread.
    """

    def __init__(
        self, talk_key: str, mute_key: str, on_mute: Callable[[bool], None] | None = None
    ) -> None:
        # Saved settings may name such a key, and its owner does not expect an open microphone.
        has_refused_key = keys.is_refused(talk_key) or keys.is_refused(mute_key)
        if has_refused_key:
            talk_key = mute_key = ""
        self._muted, self._talking = _History(has_refused_key), _History(not talk_key)
        self._is_held = keys.watch(talk_key) if talk_key else lambda: True
        self._new_taps = keys.count_taps(mute_key) if mute_key else lambda: 0
        self._on_mute = on_mute
        self._shut_for = _LATE if talk_key else 0
        self._withheld: deque[Floats] = deque()
        self._lock, self._closed = threading.RLock(), False
        self._failure: Exception | None = None
        if talk_key or mute_key:
            seconds = _MUTE_LOOK_SECONDS if mute_key else _TALK_LOOK_SECONDS
            threading.Thread(target=self._keep_looking, args=(seconds,), daemon=True).start()

    @property
    def muted(self) -> bool:
        return self._muted.is_on

    @property
    def is_shut(self) -> bool:
        return self.muted or self._shut_for >= _LATE

    def __call__(self, audio: Floats, captured_at: float | None = None) -> list[Floats]:
        """`captured_at` is `time.monotonic()` when the block arrived, if that is not now."""
        ended = time.monotonic() if captured_at is None else captured_at
        times = ended - np.arange(len(audio))[::-1] / RATE
        with self._lock:
            # The thread may not have had its turn since the block arrived.
            self._look()
            if self._failure:
                raise Fault("The keys can no longer be read; start again.") from self._failure
            unmuted = ~self._muted.covers(times, _DEVICE_SECONDS) & (not self._closed)
            is_open = (unmuted & self._talking.covers(times)).any()
        self._shut_for = 0 if is_open else self._shut_for + len(audio)
        self._withheld.append(audio * unmuted)
        if self._shut_for < _LATE:
            passed, self._withheld = list(self._withheld), deque()
            return passed
        passed = []
        while sum(map(len, self._withheld)) > _EARLY:
            passed.append(self._withheld.popleft() * 0)
        return passed

    def close(self) -> None:
        """The keys are read no more, and no more sound is taken."""
        with self._lock:
            self._closed = True

    def _keep_looking(self, seconds: float) -> None:
        while not (self._closed or self._failure):
            with self._lock:
                self._look()
            # On Windows this is finer than waiting for an event.
            time.sleep(seconds)

    def _look(self) -> None:
        if self._closed or self._failure:
            return
        now = time.monotonic()
        try:
            taps = self._new_taps()
            if now - self._talking.looked_at >= _TALK_LOOK_SECONDS:
                if self._is_held() != self._talking.is_on:
                    self._talking.switch()
                self._talking.looked_at = now
        except Exception as failure:
            self._failure = failure
            return
        for _ in range(taps):
            self._muted.switch()
            if self._on_mute:
                self._on_mute(self.muted)
        self._muted.looked_at = now
