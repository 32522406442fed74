"""An endless supply of training examples, none augmented the same way twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from models.encoder import log_mel
from models.sound import RATE, Floats, level, trimmed
from models.training.augment import augment, hurried_and_masked, warped
from models.training.corpus import Spoken
from models.training.noises import NOISES, reverberant

_T = TypeVar("_T")


class Example(NamedTuple):
    mel: Floats
    phones: tuple[int, ...]


@dataclass(frozen=True)
class Examples:
    sentences: Sequence[Spoken]
    words: Sequence[Spoken]
    recorded_sentences: Sequence[Spoken]
    recorded_words: Sequence[Spoken]
    instruments: Floats

    def draw(self, rng: Generator) -> Example:
        audio, phones = self._clean(rng)
        mel = hurried_and_masked(log_mel(augment(audio, self._noise, rng)), rng)
        return Example(warped(mel, rng) if rng.random() < 0.5 else mel, phones)

    @cached_property
    def _voices(self) -> list[Spoken]:
        return [*self.sentences, *self.recorded_sentences]

    def _clean(self, rng: Generator) -> Spoken:
        kind = rng.random()
        if kind < 0.04:
            return Spoken(self._noise(int(RATE * rng.uniform(0.2, 1.5)), rng), ())
        if kind < 0.14 and self.recorded_sentences:
            return _one_of(self.recorded_sentences, rng)
        if kind < 0.42:
            return _one_of(self.sentences, rng)
        words = self.recorded_words if kind < 0.56 and self.recorded_words else self.words
        if rng.random() < 0.78:
            return _spliced([_one_of(words, rng)], rng)
        # Few different words, so that runs such as "one one one" come up.
        few = [_one_of(words, rng) for _ in range(rng.integers(1, 7))]
        length = rng.choice((2, 2, 3, 3, 4, 4, 4, 5, 6, 12))
        return _spliced([_one_of(few, rng) for _ in range(length)], rng)

    def _noise(self, length: int, rng: Generator) -> Floats:
        kind = rng.random()
        if kind < 0.4:
            start = rng.integers(len(self.instruments) - length)
            excerpt = self.instruments[start : start + length]
            if level(excerpt) > 1e-3:
                return excerpt
        if kind < 0.8:
            return _one_of(NOISES, rng)(length, rng)
        voices = (_one_of(self._voices, rng).audio for _ in range(rng.integers(4, 12)))
        rolled = (np.roll(voice, rng.integers(len(voice))) / level(voice) for voice in voices)
        return reverberant(np.sum([np.resize(voice, length) for voice in rolled], axis=0), rng)


def _one_of(items: Sequence[_T], rng: Generator) -> _T:
    return items[int(rng.integers(len(items)))]


def _spliced(words: Sequence[Spoken], rng: Generator) -> Spoken:
    parts, longest_gap = [], _one_of((0.02, 0.12, 0.12, 0.3), rng)
    for audio, _ in words:
        audio = trimmed(audio, rng.uniform(25, 45)) * (rng.uniform(0.6, 1) / level(audio))
        parts += [audio, np.zeros(int(RATE * rng.uniform(0, longest_gap)), np.float32)]
    return Spoken(np.concatenate(parts[:-1]), tuple(p for _, phones in words for p in phones))
