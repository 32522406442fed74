"""Speech made faster or slower at the same pitch, by overlap-add of similar waveforms (WSOLA)."""

import numpy as np

from models.sound import RATE, Floats

_HOP = RATE // 100
_REACH = RATE // 200
"""Either way, so that the search spans a whole period of a voice at 100 Hz."""
_WINDOW = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)


def stretched(audio: Floats, speed: float) -> Floats:
    length = round(len(audio) / speed)
    source = np.pad(audio, (_HOP + _REACH, round(_HOP * (4 + 2 * speed)) + 2 * _REACH))
    result = np.zeros(length + 3 * _HOP, np.float32)
    follows = _REACH
    for at in range(0, length + _HOP, _HOP):
        near = round(at * speed)
        candidates = source[near : near + 2 * (_REACH + _HOP)]
        wanted = source[follows : follows + 2 * _HOP]
        energy = np.convolve(np.square(candidates), np.ones(2 * _HOP), "valid")
        start = near + int((np.correlate(candidates, wanted) / np.sqrt(energy + 1e-9)).argmax())
        result[at : at + 2 * _HOP] += source[start : start + 2 * _HOP] * _WINDOW
        follows = start + _HOP
    return result[_HOP : _HOP + length]
