"""Keeps the assistant's own voice out of what it hears, without harming a headset's sound."""

import re
from collections import deque
from collections.abc import Iterable

import numpy as np
from pywebrtc_audio import EchoCanceller
from rapidfuzz import fuzz

from grammar.events import Line
from grammar.vocabulary import spoken
from models.sound import RATE, Floats

BLOCK = RATE // 100
LONGEST_DELAY = 70
"""In blocks, like all that follows."""
_WINDOW = 80
_CHECK_EVERY = 20
_ECHO_ABOVE = 0.5
_NO_ECHO_BELOW = 0.35
_CHECKS_TO_RULE_OUT = 2
_BANDS = np.unique(np.geomspace(3, 60, 17).astype(int))


class EchoGuard:
    def __init__(self) -> None:
        self.echo: bool | None = None
        """Unknown until something has been played. Until then it is assumed."""
        self._canceller = EchoCanceller(RATE)
        self._near: deque[Floats] = deque(maxlen=_WINDOW)
        self._far: deque[Floats] = deque(maxlen=_WINDOW + LONGEST_DELAY)
        self._since_played = LONGEST_DELAY
        self._blocks = self._clear_checks = 0

    def clean(self, near: Floats, far: Floats, player_speaks: bool) -> Floats:
        """One block from the microphone, given the block that was being played meanwhile."""
        self._near.append(near)
        self._far.append(far)
        self._since_played = 0 if far.any() else self._since_played + 1
        if self._since_played >= LONGEST_DELAY:
            return near
        self._blocks += 1
        if self._blocks % _CHECK_EVERY == 0:
            self._judge(player_speaks)
        # Cancelling costs accuracy, so a headset's sound is left alone.
        return near if self.echo is False else self._canceller.process(near, far)

    def _judge(self, player_speaks: bool) -> None:
        sounding = sum(block.any() for block in list(self._far)[-_WINDOW - 20 : -20])
        if sounding < _WINDOW // 3 or len(self._near) < _WINDOW:
            return
        likeness = _likeness(np.array(self._near), np.array(self._far))
        if likeness > _ECHO_ABOVE:
            self.echo, self._clear_checks = True, 0
        elif likeness < _NO_ECHO_BELOW and not player_speaks:
            self._clear_checks += 1
            if self._clear_checks >= _CHECKS_TO_RULE_OUT * (5 if self.echo else 1):
                self.echo = False


def _likeness(near: Floats, far: Floats) -> float:
    """The best correlation, over all delays, between how the two spectra change.

    Unlike a correlation of samples, this survives a room and two clocks that drift apart.
    """
    heard, played = _spectral_changes(near), _spectral_changes(far)
    windows = np.lib.stride_tricks.sliding_window_view(played, heard.shape)[:, 0]
    sizes = np.linalg.norm(windows, axis=(1, 2)) * np.linalg.norm(heard)
    return float(np.max(np.einsum("dtb,tb->d", windows, heard) / (sizes + 1e-9)))


def _spectral_changes(blocks: Floats) -> Floats:
    frames = np.hstack([blocks[:-1], blocks[1:]]) * np.hanning(2 * BLOCK)
    bands = np.add.reduceat(np.abs(np.fft.rfft(frames))[:, :100] ** 2, _BANDS, axis=1)
    levels = np.log(bands + 1e-3 * bands.mean(axis=0) + 1e-12)
    return np.asarray(levels[4:] - levels[:-4], np.float32)


def sounds_like(heard: str, lines: Iterable[Line]) -> bool:
    """Whether the words heard could be a stretch of these lines of ours."""
    said = " ".join(line.text for line in lines).lower()
    words = re.findall(r"[a-z]+", re.sub(r"\d", lambda digit: f" {spoken(digit[0])} ", said))
    ours = f" {' '.join(words)} "
    return len(heard) <= 1.3 * len(ours) and fuzz.partial_ratio(f" {heard} ", ours) >= 80
