"""Synthetic backgrounds, each at an arbitrary level."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from models.sound import RATE, Floats, level


def equalised(audio: Floats, rng: Generator, decibels: float, slope: float = 0.0) -> Floats:
    """Through a random smooth filter, tilted by `slope` dB an octave."""
    size = 1 << len(audio).bit_length()
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 62.5) / 62.5)
    gains = np.interp(octaves, np.linspace(0, 7, 9), rng.normal(0, decibels, 9)) + slope * octaves
    filtered = np.fft.irfft(np.fft.rfft(audio, size) * 10 ** (gains / 20))
    return filtered[: len(audio)].astype(np.float32)


def hiss(length: int, rng: Generator) -> Floats:
    noise = equalised(rng.standard_normal(length, np.float32), rng, 5, rng.uniform(-7, 1))
    swell = np.interp(np.arange(length), np.linspace(0, length, 8), rng.uniform(0.5, 1, 8))
    return (noise * swell).astype(np.float32)


def reverberant(audio: Floats, rng: Generator) -> Floats:
    length = int(RATE * rng.uniform(0.1, 0.7))
    response = hiss(length, rng) * np.exp(-6.9 * np.arange(length) / length)
    response *= 10 ** (-rng.uniform(0, 15) / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(audio) + length).bit_length()
    wet = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))[: len(audio)]
    return np.asarray(wet * level(audio) / level(wet.astype(np.float32)), np.float32)


def beeps(length: int, rng: Generator) -> Floats:
    time = np.arange(length) / RATE
    tone = np.sin(2 * np.pi * rng.uniform(400, 4000) * time)
    gate = (time + rng.random()) % rng.uniform(0.1, 1.0) < rng.uniform(0.04, 0.15)
    return (np.tanh(tone * rng.uniform(0.5, 6)) * gate).astype(np.float32)


def knocks(length: int, rng: Generator) -> Floats:
    """Bursts of noise, from clicks and keys to breaths and coughs."""
    envelope = np.zeros(length, np.float32)
    decay = RATE * 10 ** rng.uniform(-3, -0.9)
    for start in rng.integers(0, length, 1 + int(length / RATE * rng.uniform(0.5, 8))):
        envelope[start:] += rng.uniform(0.2, 1) * np.exp(-np.arange(length - start) / decay)
    return hiss(length, rng) * envelope


def music(length: int, rng: Generator) -> Floats:
    """Random notes in a few timbres, sometimes over a beat."""
    mix = np.zeros(length, np.float32)
    for _ in range(rng.integers(2, 5)):
        beat, base = int(RATE * rng.uniform(0.12, 1.2)), rng.uniform(50, 700)
        partials = rng.random(10) / np.arange(1, 11) ** rng.uniform(0.3, 2)
        cycle = np.sin(np.outer(np.linspace(0, 2 * np.pi, 512), np.arange(1, 11))) @ partials
        notes = base * 2 ** (rng.integers(0, 13, length // beat + 2) / 12)
        clock = np.arange(length) + rng.integers(beat)
        phase = np.cumsum(notes[clock // beat]) / RATE
        fade = np.exp(-(clock % beat) / RATE * rng.uniform(0, 10))
        mix += cycle[(phase % 1 * 511).astype(int)] * fade * rng.uniform(0.3, 1)
    drums = knocks(length, rng)
    return np.asarray(mix + drums * (rng.uniform(0, 0.7) * mix.std() / drums.std()), np.float32)


def game(length: int, rng: Generator) -> Floats:
    """Several beeps and clicks at once."""
    sounds = [make(length, rng) for make in (beeps, beeps, knocks)]
    return np.asarray(sum(sound / level(sound) * rng.random() for sound in sounds), np.float32)


NOISES: tuple[Callable[[int, Generator], Floats], ...] = (hiss, hiss, music, beeps, knocks, game)
