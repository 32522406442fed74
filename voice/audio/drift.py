"""Follows an echo whose delay creeps, because the microphone and the speaker have their own clocks.

They part by up to a millisecond in a few seconds, and a fifth of that spoils a fitted filter.
"""

import numpy as np
from numpy.typing import NDArray

_MEMORY = 0.9
_STEPS_PER_SAMPLE = 4
_LEAST_AGREEMENT = 0.1

Spectra = NDArray[np.complex64]


class Drift:
    def __init__(self, bins: int) -> None:
        self._agreement = np.zeros(bins, np.complex64)
        self._steps = 2 * (bins - 1) * _STEPS_PER_SAMPLE
        self._turns = -2j * np.pi * np.arange(bins) / self._steps

    def shift(self, heard: Spectra, predicted: Spectra) -> Spectra:
        """The phases that line the prediction up with the echo. The caller must apply them."""
        # Bins count where the two are equally loud, which leaves out those that the player fills.
        powers = np.abs(heard) ** 2 + np.abs(predicted) ** 2 + 1e-12
        self._agreement *= _MEMORY
        self._agreement += (1 - _MEMORY) * 2 * heard * predicted.conj() / powers
        by_delay = np.fft.irfft(self._agreement, self._steps) * _STEPS_PER_SAMPLE
        delay = by_delay.argmax() if by_delay.max() > _LEAST_AGREEMENT else 0
        shift: Spectra = np.exp(self._turns * delay).astype(np.complex64)
        self._agreement *= shift.conj()
        return shift
