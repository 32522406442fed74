"""The clean speech that training draws on: recordings, and synthetic clips cached in shards."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from models.head import phone_numbers
from models.manifest import Clip
from models.sound import RATE, Floats, trimmed
from models.training.texts import Dictionary, Pronunciation, Word
from models.training.voices import read_audio, speak

SHARD_SIZE = 250
_RECIPE = 1
"""Raise this when a change to the voices outdates cached shards."""


class Spoken(NamedTuple):
    audio: Floats
    phones: tuple[int, ...]


@dataclass(frozen=True)
class Shard:
    sentences: tuple[tuple[Word, ...], ...]
    seed: int
    cache: Path

    @property
    def path(self) -> Path:
        key = hashlib.sha256(repr((_RECIPE, self.seed, self.sentences)).encode()).hexdigest()
        return self.cache / f"{key[:16]}.speech"


def recorded(clip: Clip, dictionary: Dictionary) -> Spoken:
    labels = [dictionary[word].pronunciations[0] for word in clip.words]
    return _labelled(read_audio(clip.path), labels)


def synthesised(shard: Shard) -> list[Spoken]:
    if not shard.path.exists():
        random, partial = Random(shard.seed), shard.path.with_suffix(".partial")
        clips = [tuple(_labelled(*speak(words, random))) for words in shard.sentences]
        partial.write_bytes(pickle.dumps(clips))
        partial.replace(shard.path)
    stored = (Spoken(*clip) for clip in pickle.loads(shard.path.read_bytes()))
    return [clip for clip in stored if not _rambles(clip)]


def _rambles(clip: Spoken) -> bool:
    """Given one short word, Piper now and then babbles for seconds instead."""
    return len(clip.audio) / RATE > 0.35 + 0.18 * len(clip.phones)


def _labelled(audio: Floats, labels: Sequence[Pronunciation]) -> Spoken:
    return Spoken(trimmed(audio, 45), phone_numbers(phone for label in labels for phone in label))
