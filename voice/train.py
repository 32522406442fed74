"""`python -m voice.train`: trains the recogniser on sentences drawn from the grammar."""

import argparse
import multiprocessing
import sys
from collections import deque
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean

import platformdirs
from huggingface_hub import hf_hub_download
from tqdm import tqdm

from grammar.commands import RETRACTION
from grammar.language import Language
from grammar.phrases import words_of
from grammar.pronunciations import PRONUNCIATIONS
from grammar.sampling import sample
from grammar.tokens import SPELLINGS
from grammar.vocabulary import UP_TO_TWENTY
from models.manifest import read_manifest
from models.training import corpus
from models.training.corpus import SHARD_SIZE, Shard, Spoken
from models.training.examples import Examples
from models.training.instruments import performance
from models.training.texts import Dictionary, Word
from models.weights import WEIGHTS_FILE, fingerprint

_LONGEST_SENTENCE = 10
_STEPS_A_SAVE = 100
_REPLIES = (*UP_TO_TWENTY[:10], "yes", "no", "star")
_INTERRUPTIONS = (*sorted(words_of(RETRACTION)), *"sorry sorry uh um okay so and then".split())
# Words that some synthesisers would otherwise say differently from their labels.
_RESPELLED = {"a": "eigh", "read": "reed", "lima": "leema", "kilo": "keelo"}


class Sentences:
    """Dwells on runs of values, which are most of what players say, but leaves no word out."""

    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._phrases = [language.phrase(context) for context in language.contexts()]
        self._words = sorted(language.words)
        runs = (field for script in language.scripts.values() for field in script.unprompted)
        self._runs = [field.values for field in runs]
        self._commands = [*language.commands(), *(s.opener for s in language.scripts.values())]
        self._values = sorted({word for run in self._runs for word in words_of(run)})

    def sentence(self, random: Random) -> tuple[Word, ...]:
        kind, words = random.random(), list[str]()
        if kind < 0.33:
            words = self._dictionary.other_talk(random)
        elif kind < 0.55:
            run, length = random.choice(self._runs), random.choice((1, 3, 4, 4, 6, 9))
            while len(words) < length:
                words += sample(run, random)[0]
        elif kind < 0.65:
            words = random.choices(self._values, k=random.randint(1, 6))
        elif kind < 0.8:
            words = random.choices(self._words, k=random.randint(1, 6))
        elif kind < 0.85:
            words = sample(random.choice(self._commands), random)[0]
        while len(words) < (1 if kind < 0.85 else 3):
            words = sample(random.choice(self._phrases), random)[0]
        return tuple(self._dictionary[word] for word in words[:_LONGEST_SENTENCE])

    def interrupted(self, random: Random) -> tuple[Word, ...]:
        """Values among corrections and fillers, or else "sorry" is heard as "star"."""
        words = random.choices(self._values, k=random.randint(0, 2))
        for _ in range(random.randint(1, 2)):
            words.append(random.choice(_INTERRUPTIONS))
            words += random.choices((*_REPLIES, "star", "oh"), k=random.randint(1, 2))
        return tuple(self._dictionary[word] for word in words)

    def word(self, random: Random) -> tuple[Word, ...]:
        """A word said alone, as replies are."""
        other = self._dictionary.other_talk(random)
        (words,) = random.choices((_REPLIES, self._values, self._words, other), (4, 3, 1, 3))
        return (self._dictionary[random.choice(words)],)

    def exclamation(self, random: Random) -> tuple[Word, ...]:
        return (self._dictionary[self._dictionary.exclamation(random)],)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m voice.train", description=__doc__)
    add = parser.add_argument
    add("speech", nargs="*", type=Path, help="folders of real speech, each with a manifest.tsv")
    add("--hours", type=float, default=4, help="of augmented audio to train on")
    add("--sentences", type=int, default=7000, help="synthetic sentences")
    add("--words", type=int, default=5000, help="synthetic single words")
    add("--afresh", action="store_true", help="do not start from the shipped weights")
    add("--seed", type=int, default=1)
    add("--sound-font", type=Path, default=Path("/usr/share/sounds/sf2/FluidR3_GM.sf2"))
    add("--cache", type=Path, default=platformdirs.user_cache_path("ktane-voice") / "training")
    add("--output", type=Path, default=WEIGHTS_FILE)
    return parser.parse_args()


def _spelling(word: str) -> str:
    parts = SPELLINGS.get(word, (word,))[0].split()
    return " ".join(
        _RESPELLED.get(part, part.upper() if len(part) == 1 else part) for part in parts
    )


def _shards(
    draw: Callable[[Random], tuple[Word, ...]], count: int, seed: int, cache: Path
) -> list[Shard]:
    random = Random(seed)
    sentences = tuple(draw(random) for _ in range(count))
    return [
        Shard(sentences[start : start + SHARD_SIZE], seed * 1_000_000 + start, cache)
        for start in range(0, count, SHARD_SIZE)
    ]


def _synthesised(shards: list[Shard], title: str) -> list[Spoken]:
    with multiprocessing.get_context("spawn").Pool() as pool:
        done = tqdm(pool.imap(corpus.synthesised, shards), title, len(shards))
        return list(chain.from_iterable(done))


def _examples(arguments: argparse.Namespace, language: Language) -> Examples:
    own = {word: Word(_spelling(word), ways) for word, ways in PRONUNCIATIONS.items()}
    dictionary = Dictionary(own)
    clips = [clip for folder in arguments.speech for clip in read_manifest(folder)]
    instruments = performance(arguments.sound_font)
    texts, seed, cache = Sentences(language, dictionary), arguments.seed, arguments.cache
    cache.mkdir(parents=True, exist_ok=True)
    sentences = _shards(texts.sentence, arguments.sentences, seed, cache)
    sentences += _shards(texts.interrupted, arguments.sentences // 14, seed + 2, cache)
    words = _shards(texts.word, arguments.words, seed, cache)
    words += _shards(texts.exclamation, arguments.words // 5, seed + 1, cache)
    return Examples(
        _synthesised(sentences, "Sentences"),
        _synthesised(words, "Words"),
        [corpus.recorded(clip, dictionary) for clip in clips if len(clip.words) > 1],
        [corpus.recorded(clip, dictionary) for clip in clips if len(clip.words) == 1],
        instruments,
    )


def main() -> None:
    arguments, language = _arguments(), Language()
    examples = _examples(arguments, language)

    # PyTorch is imported late so that the workers above do not each load it.
    import torch

    from models.training.fit import fit, steps_in
    from models.training.network import Network

    torch.manual_seed(arguments.seed)
    whisper = Path(hf_hub_download("openai/whisper-base", "model.safetensors"))
    network = Network(whisper, None if arguments.afresh else WEIGHTS_FILE)
    steps, losses = steps_in(arguments.hours), deque[float](maxlen=_STEPS_A_SAVE)
    # A run that goes on from another must not be given the same examples again.
    seed = arguments.seed + (0 if arguments.afresh else int(fingerprint(), 16))
    progress = tqdm(fit(network, examples, steps, seed), "Fitting", steps)
    for step, loss in enumerate(progress, 1):
        losses.append(loss)
        progress.set_postfix(loss=fmean(losses), refresh=False)
        if step % _STEPS_A_SAVE == 0 or step == steps:
            network.save(language.words, arguments.output)


if __name__ == "__main__":
    try:
        main()
    except ValueError as error:
        sys.exit(str(error))
