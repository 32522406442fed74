"""Makes one clean clip sound like another speaker, in another room, on another microphone."""

from collections.abc import Callable

import numpy as np
import soxr
from numpy.random import Generator

from models.sound import RATE, Floats, level
from models.training.noises import equalised, reverberant

Background = Callable[[int, Generator], Floats]


def augment(audio: Floats, background: Background, rng: Generator, gently: bool) -> Floats:
    if not gently:
        audio = _in_another_voice(audio, rng)
    # The listener passes on up to half a second on either side. Silence is as dear as speech to
    # train on, so most examples get less.
    before = rng.uniform(0, 0.6 if rng.random() < 0.4 else 0.12)
    after = rng.uniform(0, 0.5 if rng.random() < 0.25 else 0.1)
    audio = np.pad(audio / level(audio), (int(RATE * before), int(RATE * after)))
    if not gently and rng.random() < 0.25:
        audio = reverberant(audio, rng)
    for chance, least, most in ((0 if gently else 0.8, 1, 22), (0.5, 15, 50)):
        if rng.random() < chance:
            noise = background(len(audio), rng)
            audio = audio + noise / level(noise) * 10 ** (-rng.uniform(least, most) / 20)
    return audio if gently else _through_microphone(audio, rng)


def hurried_and_masked(mel: Floats, rng: Generator) -> Floats:
    """At an uneven tempo, which resampling cannot give without a change of voice."""
    frames = mel.shape[1]
    tempo = 2 ** (rng.triangular(-0.4, 0, 0.6) + rng.normal(0, 0.15, 2 + frames // 25))
    steps = np.interp(np.arange(2 * frames), np.linspace(0, frames, len(tempo)), tempo)
    picked = np.cumsum(steps).astype(int)
    mel = mel[:, picked[picked < frames]]
    if rng.random() < 0.4:
        band = slice(low := rng.integers(len(mel)), low + rng.integers(1, 12))
        mel[band] = mel[band].mean()
    return mel


def warped(mel: Floats, rng: Generator) -> Floats:
    """With each formant moved on its own, as it is in another mouth or accent."""
    bins = np.arange(len(mel))
    shifts = np.interp(bins, np.linspace(0, len(mel), 7), rng.normal(0, 1.2, 7))
    lower, share = np.divmod((bins + shifts).clip(0, len(mel) - 1.001), 1)
    below, above = mel[lower.astype(int)], mel[lower.astype(int) + 1]
    return np.asarray(below + (above - below) * share[:, np.newaxis], np.float32)


def _in_another_voice(audio: Floats, rng: Generator) -> Floats:
    audio = soxr.resample(audio, RATE * 2 ** rng.triangular(-0.32, 0, 0.32), RATE)
    if rng.random() < 0.25:
        audio = _through_dynamics(audio, rng.uniform(-0.7, 0.4))
    if rng.random() < 0.12:
        audio = _creaky(audio, rng)
    if rng.random() < 0.4:
        # Before the noise is added, so that a dull voice loses its consonants under it.
        audio = equalised(audio, rng, 3, rng.uniform(-4, 2))
    return audio


def _creaky(audio: Floats, rng: Generator) -> Floats:
    """Chopped into slow, uneven pulses."""
    hertz = rng.uniform(35, 90) * np.repeat(rng.uniform(0.7, 1.3, len(audio) // 160 + 1), 160)
    phase = np.cumsum(hertz[: len(audio)]) / RATE
    pulses = (0.5 + 0.5 * np.cos(2 * np.pi * phase)) ** rng.uniform(0.5, 2)
    return np.asarray(audio * (pulses + rng.uniform(0.05, 0.4)), np.float32)


def _through_dynamics(audio: Floats, power: float) -> Floats:
    """A compressor if the power is negative, and a noise gate if it is positive."""
    envelope = np.convolve(np.abs(audio), np.hanning(RATE // 40), "same")[: len(audio)]
    return np.asarray(audio * (envelope / envelope.max(initial=1e-9) + 0.02) ** power, np.float32)


def _through_microphone(audio: Floats, rng: Generator) -> Floats:
    audio = equalised(audio, rng, rng.uniform(0, 6), rng.uniform(-2, 2))
    if rng.random() < 0.12:
        spectrum, hertz = np.fft.rfft(audio), np.fft.rfftfreq(len(audio), 1 / RATE)
        thin = spectrum * np.minimum(hertz / rng.uniform(200, 700), 1) ** 3
        audio = np.fft.irfft(thin).astype(np.float32)
    if rng.random() < 0.2:
        narrow = rng.choice((8000, 8000, 7000, 11025))
        audio = soxr.resample(soxr.resample(audio, RATE, narrow), narrow, RATE)
    audio = audio / np.abs(audio).max(initial=1e-9)
    if rng.random() < 0.15:
        audio = np.clip(audio * 10 ** rng.uniform(0.1, 1.3), -1, 1)
    return np.asarray(audio * 0.5, np.float32)
