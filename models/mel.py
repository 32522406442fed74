"""The spectrum of each 10 ms in mel bands, which both recognisers' inputs start from."""

from functools import cache

import numpy as np

from models.sound import RATE, Floats

BANDS = 80
HOP = 160


def mel_power(padded: Floats, window: Floats) -> Floats:
    """A row for each band, and a column for each hop at which the window fits."""
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(window))[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * window)) ** 2
    # einsum, unlike @, never wakes BLAS's thread pool.
    return np.asarray(np.einsum("mf,tf->mt", _filters(len(window)), power))


@cache
def _filters(window: int) -> Floats:
    """Slaney's filters: linear below 1 kHz (mel 15), logarithmic above, equal in area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, np.newaxis]
    hertz = np.fft.rfftfreq(window, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), dtype=np.float32)
