"""Words that the voice detector misses, and noises that start it."""

from collections.abc import Iterator
from itertools import chain, groupby
from random import Random
from typing import Any

import numpy as np

from benchmarks.speech import GAME_SOUNDS, Speech, load
from models.sound import RATE, Floats, trimmed
from voice.hearing.detector import ENDS_BELOW, FRAME, STARTS_ABOVE, VoiceDetector

_CLIPS_A_VOICE = 12
_GAP = 3 * RATE
_LEVEL = 0.03


def table(speech: Speech, seed: int) -> Iterator[dict[str, Any]]:
    """One detector hears each voice's words with pauses between, as it would in a game."""
    random, rng = Random(seed), np.random.default_rng(seed)
    noises = {clip.path.stem: load(clip.path) for clip in speech.clips["noise"]}
    rain = next(noise for name, noise in noises.items() if "rain" in name)
    hiss = rng.standard_normal(10 * RATE, np.float32)
    voices = [
        [trimmed(load(path)) for path in random.sample(paths, min(len(paths), _CLIPS_A_VOICE))]
        for paths in (list(chain(*words.values())) for words in speech.words.values())
    ]
    for name, noise, decibels in (("quiet", hiss, 50), ("rain, 10 dB down", rain, 10)):
        background = _at_level(noise) * 10 ** (-decibels / 20)
        missed = sum(_missed(VoiceDetector(), clips, background) for clips in voices)
        yield {"sound": name, "tried": f"{sum(map(len, voices))} words", "errors": missed}
    sounds = [*noises.values(), *(make(10 * RATE, random) for make in GAME_SOUNDS.values())]
    tried = f"{sum(map(len, sounds)) // RATE} s"
    starts = sum(_starts(VoiceDetector(), each) for each in sounds)
    yield {"sound": "no voice", "tried": tried, "errors": starts}


def _at_level(audio: Floats) -> Floats:
    return np.asarray(audio * (_LEVEL / audio.std()), np.float32)


def _voice(detector: VoiceDetector, audio: Floats) -> list[float]:
    return list(map(detector, audio[: len(audio) // FRAME * FRAME].reshape(-1, FRAME)))


def _missed(detector: VoiceDetector, clips: list[Floats], background: Floats) -> int:
    missed = 0
    for clip in clips:
        audio = np.pad(_at_level(clip), (_GAP, 2 * FRAME))
        voice = _voice(detector, audio + np.resize(background, len(audio)))
        missed += max(voice[_GAP // FRAME :]) < STARTS_ABOVE
        background = np.roll(background, -len(audio))
    return missed


def _starts(detector: VoiceDetector, noise: Floats) -> int:
    runs = groupby(_voice(detector, _at_level(noise)), lambda voice: voice >= ENDS_BELOW)
    return sum(max(run) >= STARTS_ABOVE for _, run in runs)
