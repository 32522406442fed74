"""The one audio format that is used throughout: mono float32 at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
RATE = 16_000


def silence(seconds: float, rate: int = RATE) -> Floats:
    return np.zeros(round(seconds * rate), np.float32)


def level(audio: Floats) -> float:
    """Never zero, so that it can be divided by."""
    return float(audio.std()) + 1e-9


def trimmed(audio: Floats, decibels: float = 35.0, rate: int = RATE) -> Floats:
    """Without the silence at either end."""
    frame = rate // 100
    power = np.square(audio[: len(audio) // frame * frame]).reshape(-1, frame).mean(axis=1)
    if not len(power):
        return audio
    threshold = max(power.max() * 10 ** (-decibels / 10), min(4 * power.min(), power.max() / 100))
    loud = np.flatnonzero(power >= threshold)
    return audio[max(loud[0] - 2, 0) * frame : (loud[-1] + 3) * frame]
