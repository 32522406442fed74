"""Real speech, sorted by its use, with some speakers held out."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from models.manifest import read_manifest, read_packs
from models.sound import RATE, Floats
from models.training import texts
from models.training.cache import cached, digest
from models.training.spoken import Spoken, labelled
from models.training.voices import read_audio

_RECIPE = 1
"""Raise this when a change here, or to a pronunciation, outdates the cached recordings."""
_HELD_OUT_ONE_IN = 25
_LONGEST_SECONDS = 10
_DIGITS = set("zero one two three four five six seven eight nine".split())

Recording = tuple[Floats, Sequence[str], str]
"""The audio, its words and its speaker."""


@dataclass
class Recordings:
    sentences: list[Spoken] = field(default_factory=list)
    strings: list[Spoken] = field(default_factory=list)
    """Of letters, numbers and commands."""
    words: list[Spoken] = field(default_factory=list)


def read_recordings(folder: Path, cache: Path) -> tuple[Recordings, Recordings]:
    """Those to train on and those held out, from the folder's `general` and `train`."""
    lists = (folder / "general" / "index.tsv", folder / "train" / "manifest.tsv")
    for path in lists:
        if not path.is_file():
            raise ValueError(f"There is no list of recordings at {path}.")
    name = digest([_RECIPE, *(path.read_bytes() for path in lists)])
    return cached(cache / f"{name}.recordings", lambda: _decoded(folder))


def _decoded(folder: Path) -> tuple[Recordings, Recordings]:
    general = ((clip.audio, clip.words, clip.speaker) for clip in read_packs(folder / "general"))
    game = ((read_audio(c.path), c.words, c.speaker) for c in read_manifest(folder / "train"))
    return divided(general, game)


def divided(
    general: Iterable[Recording], game: Iterable[Recording]
) -> tuple[Recordings, Recordings]:
    trained, held_out = Recordings(), Recordings()
    for is_game, recordings in ((False, general), (True, game)):
        for spoken, words, speaker in _usable(recordings):
            part = trained if zlib.crc32(speaker.encode()) % _HELD_OUT_ONE_IN else held_out
            longer = part.strings if is_game or _DIGITS.issuperset(words) else part.sentences
            (part.words if len(words) == 1 else longer).append(spoken)
    return trained, held_out


def _usable(recordings: Iterable[Recording]) -> Iterator[tuple[Spoken, Sequence[str], str]]:
    for audio, words, speaker in recordings:
        spoken = labelled(_cropped(audio), (texts.word(word).pronunciations[0] for word in words))
        # A longer one would fill most of a batch with one voice.
        if len(spoken.audio) <= _LONGEST_SECONDS * RATE:
            yield spoken, words, speaker


def _cropped(audio: Floats) -> Floats:
    """Without the room's noise at either end, but with a margin for faint consonants."""
    frame, margin = RATE // 50, 8
    power = np.square(audio[: len(audio) // frame * frame]).reshape(-1, frame).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() / 500)
    return audio[max(loud[0] - margin, 0) * frame : (loud[-1] + 1 + margin) * frame]
