"""Makes one clean clip sound like another speaker, in another room, on another microphone."""

from collections.abc import Sequence

import numpy as np
import soxr
from numpy.random import Generator

from models.sound import RATE, Floats
from models.training.noises import NOISES, equalised, hiss


def augment(audio: Floats, others: Sequence[Floats], rng: Generator) -> Floats:
    """`others` lend their voices to background babble."""
    audio = soxr.resample(audio, RATE * 2 ** rng.triangular(-0.32, 0, 0.32), RATE)
    audio = audio / _level(audio)
    before, after = (int(RATE * rng.uniform(0.02, most)) for most in (0.4, 0.25))
    audio = np.pad(audio, (before, after))
    if rng.random() < 0.35:
        audio = _reverberant(audio, rng)
    for chance, least, most in ((0.8, 2, 28), (0.5, 15, 45)):
        if rng.random() < chance:
            noise = _background(len(audio), others, rng)
            audio = audio + noise / _level(noise) * 10 ** (-rng.uniform(least, most) / 20)
    audio = equalised(audio, rng, rng.uniform(0, 5), rng.uniform(-2, 2))
    if rng.random() < 0.2:
        narrow = rng.choice((8000, 8000, 7000, 11025))
        audio = soxr.resample(soxr.resample(audio, RATE, narrow), narrow, RATE)
    audio = audio / np.abs(audio).max()
    if rng.random() < 0.12:
        audio = np.clip(audio * rng.uniform(1.5, 10), -1, 1)
    return np.asarray(audio * 0.5, np.float32)


def _background(length: int, others: Sequence[Floats], rng: Generator) -> Floats:
    if rng.random() < 0.8:
        return NOISES[rng.integers(len(NOISES))](length, rng)
    voices = (others[index] for index in rng.integers(len(others), size=rng.integers(4, 9)))
    rolled = (np.roll(voice, rng.integers(len(voice))) / _level(voice) for voice in voices)
    babble = np.sum([np.resize(voice, length) for voice in rolled], axis=0)
    return _reverberant(babble, rng)


def _reverberant(audio: Floats, rng: Generator) -> Floats:
    length = int(RATE * rng.uniform(0.1, 0.7))
    response = hiss(length, rng) * np.exp(-6.9 * np.arange(length) / length)
    response *= 10 ** (-rng.uniform(0, 15) / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(audio) + length).bit_length()
    wet = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))[: len(audio)]
    return np.asarray(wet * _level(audio) / _level(wet.astype(np.float32)), np.float32)


def _level(audio: Floats) -> float:
    return float(audio.std()) + 1e-9
