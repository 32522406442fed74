"""Matches the microphone's samples to the speaker's, though both come in bursts and can stall."""

from collections import deque

from models.sound import RATE

_MARGIN = RATE // 50
_LONGEST_LAG = RATE // 8
_ARRIVALS = 16
"""About a second's worth."""


class Clock:
    """It is seldom set, since each time the echo seems to move and has to be learned again."""

    def __init__(self) -> None:
        self.now = 0
        """The speaker's count of samples at the end of what the microphone has given."""
        self._lags: deque[int] = deque(maxlen=_ARRIVALS)

    def advance(self, samples: int, played: int) -> None:
        """These samples arrived when the speaker had played so many."""
        self.now += samples
        self._lags.append(played - self.now)
        # A block that is merely late shows nothing, so the promptest one counts.
        lag = min(self._lags)
        # Running ahead would ask for sound that is yet to be played.
        if not 0 <= lag <= _LONGEST_LAG:
            self.now += lag - _MARGIN
            self._lags.clear()
            self._lags.append(_MARGIN)
