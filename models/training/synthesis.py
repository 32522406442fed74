"""Synthetic speech, made once and cached in shards."""

import multiprocessing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from models.sound import RATE
from models.training import texts, voices
from models.training.cache import cached, digest
from models.training.spoken import Spoken, labelled
from models.training.texts import Text, Writer

_RECIPE = 2
"""Raise this when a change to the voices outdates cached shards."""


@dataclass(frozen=True)
class Shard:
    texts: tuple[Text, ...]
    seed: int
    cache: Path
    kokoro_voices: Path | None
    """If None, the quick voices speak."""

    @property
    def path(self) -> Path:
        recipe = (_RECIPE, self.seed, self.texts, self.kokoro_voices is None)
        return self.cache / f"{digest(recipe)}.speech"


def synthesise(seed: int, cache: Path, kokoro_voices: Path) -> list[list[Spoken]]:
    """Rare words, sentences, lone words and fluent lines. Kokoro says the first and the last."""
    random = Random(seed)

    def shard(write: Writer, size: int, voice_folder: Path | None = None) -> Shard:
        written = tuple(tuple(map(texts.word, write(random))) for _ in range(size))
        return Shard(written, random.getrandbits(31), cache, voice_folder)

    kinds = [
        [shard(texts.rare_words, 35, kokoro_voices) for _ in range(4)],
        [shard(texts.sentence, 300) for _ in range(7)],
        [shard(texts.lone_word, 500) for _ in range(5)],
        [shard(texts.fluent_line, 100, kokoro_voices) for _ in range(5)],
    ]
    if missing := [each for kind in kinds for each in kind if not each.path.exists()]:
        with multiprocessing.get_context("spawn").Pool() as pool:
            for done, _ in enumerate(pool.imap_unordered(_clips, missing), 1):
                print(f"Synthesised {done} of {len(missing)} shards", flush=True)
    return [[clip for each in kind for clip in _clips(each)] for kind in kinds]


def _clips(shard: Shard) -> list[Spoken]:
    def record() -> list[Spoken]:
        voices.reseed(shard.seed)
        random, folder = Random(shard.seed), shard.kokoro_voices
        speak = partial(voices.speak_naturally, voice_folder=folder) if folder else voices.speak
        return [labelled(*speak(text, random)) for text in shard.texts]

    stored = (Spoken(*clip) for clip in cached(shard.path, record))
    return [clip for clip in stored if not _rambles(clip)]


def _rambles(clip: Spoken) -> bool:
    """Given one short word, Piper now and then babbles for seconds instead."""
    return len(clip.audio) / RATE > 0.35 + 0.18 * len(clip.phones)
