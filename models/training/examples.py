"""An endless supply of training examples, none augmented the same way twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.encoder import log_mel
from models.sound import RATE, Floats, level, trimmed
from models.training.augment import augment, hurried_and_masked, warped
from models.training.cache import digest
from models.training.noises import NOISES, reverberant
from models.training.recordings import Recordings
from models.training.spoken import Spoken

_T = TypeVar("_T")
_SHARES = {
    "noise": 2,
    "real sentence": 19,
    "real string": 7,
    "real words": 17,
    "natural sentence": 4,
    "synthetic sentence": 24,
    "synthetic words": 27,
    "fluent line": 14,
}
"""Relative counts. Real sentences are long, so they make about two fifths of the time."""
_SENTENCE_WEIGHT = 0.6
"""Or else their many hard phones would drown out the game's values."""
_PADDING_SECONDS = 0.35


class Example(NamedTuple):
    mel: Floats
    phones: tuple[int, ...]
    weight: float


class Drawn(NamedTuple):
    """An example that is yet to be augmented, which is the costly part."""

    spoken: Spoken
    is_general: bool
    rng: Generator

    @property
    def seconds(self) -> float:
        return len(self.spoken.audio) / RATE + _PADDING_SECONDS


@dataclass(frozen=True)
class Examples:
    recordings: Recordings
    natural_sentences: Sequence[Spoken]
    synthetic_sentences: Sequence[Spoken]
    synthetic_words: Sequence[Spoken]
    instruments: Floats
    fluent_lines: Sequence[Spoken] = ()

    def batch(self, seconds: float, rng: Generator) -> list[Drawn]:
        """At least so many seconds of examples, which depend on `rng` alone."""
        drawn: list[Drawn] = []
        while sum(each.seconds for each in drawn) < seconds:
            kind = str(rng.choice(list(self._shares), p=list(self._shares.values())))
            drawn.append(Drawn(self._clean(kind, rng), kind == "real sentence", rng.spawn(1)[0]))
        return drawn

    def augmented(self, drawn: Drawn) -> Example:
        (audio, phones), is_general, rng = drawn
        # Real sentences come with voices, rooms and microphones enough of their own.
        gently = is_general and rng.random() < 0.5
        mel = hurried_and_masked(log_mel(augment(audio, self._noise, rng, gently)), rng)
        if not gently and rng.random() < 0.5:
            mel = warped(mel, rng)
        return Example(mel, phones, _SENTENCE_WEIGHT if is_general else 1)

    def fingerprint(self) -> str:
        """Differs for other speech, so that its run does not go on from this one's checkpoints."""
        clips = [(len(c.audio), c.phones) for source in self._sources.values() for c in source]
        return digest(clips)

    @cached_property
    def _sources(self) -> dict[str, Sequence[Spoken]]:
        return {
            "real sentence": self.recordings.sentences,
            "real string": self.recordings.strings,
            "real words": self.recordings.words,
            "natural sentence": self.natural_sentences,
            "synthetic sentence": self.synthetic_sentences,
            "synthetic words": self.synthetic_words,
            "fluent line": self.fluent_lines,
        }

    @cached_property
    def _shares(self) -> dict[str, float]:
        shares = {kind: share for kind, share in _SHARES.items() if self._sources.get(kind, True)}
        return {kind: share / sum(shares.values()) for kind, share in shares.items()}

    @cached_property
    def _real_word_chances(self) -> NDArray[np.float64]:
        """Evened out, or else the words that were recorded most would be heard everywhere."""
        counts = Counter(word.phones for word in self.recordings.words)
        chances = np.array([min(1, 50 / counts[word.phones]) for word in self.recordings.words])
        chances[[counts[word.phones] < 4 for word in self.recordings.words]] = 0.4
        return np.asarray(chances / chances.sum())

    def _clean(self, kind: str, rng: Generator) -> Spoken:
        if kind == "noise":
            return Spoken(self._noise(int(RATE * rng.uniform(0.2, 1.5)), rng), ())
        clips = self._sources[kind]
        if not kind.endswith("words"):
            return _one_of(clips, rng)
        chances = self._real_word_chances if kind == "real words" else None
        # Few different words, so that runs such as "one one one" come up.
        few = [clips[index] for index in rng.choice(len(clips), rng.integers(1, 7), p=chances)]
        length = 1 if rng.random() < 0.72 else rng.choice((2, 2, 3, 3, 4, 4, 4, 5, 6, 9))
        return _spliced([_one_of(few, rng) for _ in range(length)], rng)

    def _noise(self, length: int, rng: Generator) -> Floats:
        kind = rng.random()
        if kind < 0.4:
            start = rng.integers(len(self.instruments) - length)
            excerpt = self.instruments[start : start + length]
            if level(excerpt) > 1e-3:
                return excerpt
        if kind < 0.82:
            return _one_of(NOISES, rng)(length, rng)
        voices = (_one_of(self.recordings.sentences, rng).audio for _ in range(rng.integers(4, 12)))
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
