"""Builds the training set in shards, each cached under a hash of all that went into it."""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from models.encoder import Encoder
from models.head import phone_numbers
from models.manifest import Clip
from models.sound import RATE, Floats, trimmed
from models.training.augment import augment
from models.training.noises import NOISES
from models.training.texts import Dictionary, Word
from models.training.voices import read_audio, speak

SHARD_SIZE = 250
_RECIPE = 1
"""Raise this when a change to the voices or the augmentation outdates cached shards."""
_NOISE_ONLY = 8

Example = tuple[NDArray[np.float16], tuple[int, ...]]
_Speech = list[tuple[Floats, tuple[int, ...]]]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Utterance:
    words: tuple[Word, ...]
    recordings: tuple[Path, ...] = ()
    """Spliced if there are several, and synthesised if there are none."""


@dataclass(frozen=True)
class Shard:
    utterances: tuple[Utterance, ...]
    seed: int
    passes: int
    """How many differently augmented copies to make."""
    cache: Path
    encoder: Path


def recorded(clips: Sequence[Clip], dictionary: Dictionary, random: Random) -> list[Utterance]:
    """Each clip, and each speaker's single words spliced into runs, repeats and all."""
    groups = [[clip] for clip in clips if clip.words]
    singles = defaultdict(list)
    for clip in clips:
        if len(clip.words) == 1:
            singles[clip.speaker].append(clip)
    for own in singles.values():
        groups += [random.choices(own, k=random.randint(2, 6)) for _ in range(len(own) // 2)]
    random.shuffle(groups)
    return [
        Utterance(
            tuple(dictionary[word] for clip in group for word in clip.words),
            tuple(clip.path for clip in group),
        )
        for group in groups
    ]


def build(shard: Shard) -> list[Path]:
    """The files that hold this shard's examples, made if they are not there yet."""
    key = hashlib.sha256(repr((_RECIPE, shard.seed, shard.utterances)).encode()).hexdigest()[:16]
    speech = _cached(shard.cache / f"{key}.speech", lambda: _speak(shard))

    def encoded(index: int) -> Path:
        path = shard.cache / f"{key}.features{index}"
        return _cached(path, lambda: _encode(shard, load(speech), index))

    return [encoded(index) for index in range(shard.passes)]


def load(path: Path) -> list[_T]:
    items: list[_T] = pickle.loads(path.read_bytes())
    return items


def _cached(path: Path, make: Callable[[], object]) -> Path:
    if not path.exists():
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(pickle.dumps(make()))
        partial.replace(path)
    return path


def _speak(shard: Shard) -> _Speech:
    random, speech = Random(shard.seed), []
    for utterance in shard.utterances:
        if utterance.recordings:
            labels = [word.pronunciations[0] for word in utterance.words]
            clips = (trimmed(read_audio(path), 45) for path in utterance.recordings)
            audio = np.concatenate([np.pad(c, (0, random.randrange(RATE // 6))) for c in clips])
        else:
            audio, labels = speak(utterance.words, random)
            audio = trimmed(audio, 45)
        speech.append((audio, phone_numbers(phone for label in labels for phone in label)))
    return speech


def _encode(shard: Shard, speech: _Speech, index: int) -> list[Example]:
    rng = np.random.default_rng((shard.seed, index))
    voices = [audio for audio, _ in speech]
    noises: _Speech = [(NOISES[n % len(NOISES)](2 * RATE, rng), ()) for n in range(_NOISE_ONLY)]
    encoder = _encoder(shard.encoder)
    return [
        (encoder(augment(audio, voices, rng)).astype(np.float16), phones)
        for audio, phones in speech + noises
    ]


_encoder = cache(Encoder)
