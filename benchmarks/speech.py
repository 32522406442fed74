"""Test audio: real speakers' single words spliced into phrases, in a choice of backgrounds."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from models.manifest import Clip, read_manifest
from models.sound import RATE, Floats, silence, trimmed
from voice.audio.files import stream

QUIET = "quiet"
NOISE_LEVELS = {"20 dB": 20, "10 dB": 10, "5 dB": 5}
_GAME_SOUND_DECIBELS = 15
"""For each of the three, which makes about 10 together."""
_ROOM_DECIBELS = 50


@cache
def load(path: Path) -> Floats:
    return np.concatenate(list(stream(path)))


def _pulses(length: int, random: Random, period: float, pulse: Floats) -> Floats:
    cycle = np.concatenate([pulse, silence(period)])[: int(period * RATE)]
    return np.resize(np.roll(cycle, random.randrange(len(cycle))), length)


def _square(hertz: float, seconds: float) -> Floats:
    phase = 2 * np.pi * hertz * np.arange(int(seconds * RATE)) / RATE
    return np.asarray(np.sin(phase) + np.sin(3 * phase) / 3, np.float32)


def _timer(length: int, random: Random) -> Floats:
    return _pulses(length, random, random.choice((1.0, 0.8, 0.5)), _square(2000, 0.09))


def _alarm(length: int, random: Random) -> Floats:
    chirps = np.tile(np.concatenate([_square(random.uniform(900, 2200), 0.07), silence(0.055)]), 4)
    return _pulses(length, random, 0.9, chirps)


def _clicks(length: int, random: Random) -> Floats:
    rng = np.random.default_rng(random.getrandbits(32))
    snap = (rng.standard_normal(160) * np.exp(-np.arange(160) / 25)).astype(np.float32)
    return _pulses(
        length, random, random.uniform(0.25, 0.6), np.hstack([snap, silence(0.07), snap])
    )


def cough(random: Random) -> Floats:
    """One to three bursts of air through a vowel's resonances, each ending in a little voice."""
    rng, bursts = np.random.default_rng(random.getrandbits(32)), []
    formants = (random.uniform(400, 800), random.uniform(1100, 1800), random.uniform(2300, 3000))
    for _ in range(random.randint(1, 3)):
        time = np.arange(int(RATE * random.uniform(0.25, 0.45))) / RATE
        air = rng.standard_normal(len(time)) * np.exp(-time / 0.07)
        pitch = random.uniform(110, 300) * (1 - time / 2)
        voice = (pitch * time % 1 - 0.5) * np.exp(-(((time - 0.17) / 0.04) ** 2))
        hertz = np.fft.rfftfreq(len(time), 1 / RATE)
        throat = sum(1 / (1 + ((hertz - formant) / 150) ** 2) for formant in formants) + 0.05
        bursts.append(np.fft.irfft(np.fft.rfft(air + 2 * voice) * throat))
    return np.concatenate(bursts).astype(np.float32)


GAME_SOUNDS: dict[str, Callable[[int, Random], Floats]] = {
    "timer beeps": _timer,
    "alarm clock": _alarm,
    "mouse clicks": _clicks,
}
CONDITIONS = (QUIET, *NOISE_LEVELS, "game sounds")


def random_peak(random: Random) -> float:
    """From -36 dB to 6 dB past clipping."""
    return float(10 ** random.uniform(-1.8, 0.3))


class Speech:
    """A folder with words/, connected/, chatter/ and noise/, listed in its manifest.tsv."""

    def __init__(self, folder: Path) -> None:
        self.clips: dict[str, list[Clip]] = defaultdict(list)
        self.words: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
        self.narrowband: set[str] = set()
        for clip in read_manifest(folder):
            kind = clip.path.relative_to(folder).parts[0]
            self.clips[kind].append(clip)
            if kind == "words":
                self.words[clip.speaker][" ".join(clip.words)].append(clip.path)
            if clip.original_rate < RATE:
                self.narrowband.add(clip.speaker)

    def speakers_of(self, text: str, narrowband: bool) -> list[str]:
        return [
            speaker
            for speaker, words in self.words.items()
            if (speaker in self.narrowband) == narrowband and words.keys() >= set(text.split())
        ]

    def splice(self, speaker: str, text: str, random: Random) -> Floats:
        parts = []
        for word in text.split():
            parts.append(silence(random.uniform(0, 0.12)))
            parts.append(trimmed(load(random.choice(self.words[speaker][word]))))
        return np.concatenate(parts[1:])

    def staged(self, audio: Floats, condition: str, random: Random, peak: float = 0.0) -> Floats:
        """With half a second before and one after, in the background, at this or a random peak."""
        padded = np.concatenate([silence(0.5), audio, silence(1.0)])
        rng = np.random.default_rng(random.getrandbits(32))
        layers = [(rng.standard_normal(len(padded), np.float32), _ROOM_DECIBELS)]
        peak = peak or random_peak(random)
        if condition in NOISE_LEVELS:
            noise = load(random.choice(self.clips["noise"]).path)
            noise = np.resize(np.roll(noise, random.randrange(len(noise))), len(padded))
            layers.append((noise, NOISE_LEVELS[condition]))
        elif condition != QUIET:
            sounds = (make(len(padded), random) for make in GAME_SOUNDS.values())
            layers += [(sound, _GAME_SOUND_DECIBELS) for sound in sounds]
        for noise, decibels in layers:
            padded = padded + noise * (audio.std() / (noise.std() + 1e-9) / 10 ** (decibels / 20))
        scaled = (padded * peak / np.abs(padded).max()).clip(-1, 1)
        return np.asarray((scaled * 32767).round() / 32767, np.float32)
