"""`python -m voice.train`: trains the phone head on sentences drawn from the grammar."""

import argparse
import multiprocessing
import os
import sys
from itertools import chain
from pathlib import Path
from random import Random

import platformdirs
from tqdm import tqdm

from grammar.language import Language
from grammar.phrases import words_of
from grammar.pronunciations import PRONUNCIATIONS
from grammar.sampling import sample
from grammar.tokens import SPELLINGS
from models import store
from models.head import HEAD_FILE
from models.manifest import read_manifest
from models.training import corpus
from models.training.corpus import SHARD_SIZE, Example, Shard, Utterance
from models.training.texts import Dictionary, Word

_LONGEST_SENTENCE = 10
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

    def draw(self, random: Random) -> Utterance:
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
        return Utterance(tuple(self._dictionary[word] for word in words[:_LONGEST_SENTENCE]))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m voice.train", description=__doc__)
    add = parser.add_argument
    add("speech", nargs="*", type=Path, help="folders of real speech, each with a manifest.tsv")
    add("--sentences", type=int, default=7000, help="synthetic sentences")
    add("--passes", type=int, default=3, help="augmented copies of each clip")
    add("--epochs", type=int, default=4)
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=os.cpu_count())
    add("--cache", type=Path, default=platformdirs.user_cache_path("ktane-voice") / "training")
    add("--output", type=Path, default=HEAD_FILE)
    return parser.parse_args()


def _spelling(word: str) -> str:
    parts = SPELLINGS.get(word, (word,))[0].split()
    return " ".join(
        _RESPELLED.get(part, part.upper() if len(part) == 1 else part) for part in parts
    )


def _shards(arguments: argparse.Namespace, language: Language) -> list[Shard]:
    own = {word: Word(_spelling(word), ways) for word, ways in PRONUNCIATIONS.items()}
    dictionary = Dictionary(own)
    clips = [clip for folder in arguments.speech for clip in read_manifest(folder)]
    real = corpus.recorded(clips, dictionary, Random(arguments.seed))
    sentences, random = Sentences(language, dictionary), Random(arguments.seed)
    synthetic = [sentences.draw(random) for _ in range(arguments.sentences)]
    return [
        Shard(
            tuple(utterances[start : start + SHARD_SIZE]),
            arguments.seed * 1_000_000 + start,
            arguments.passes,
            arguments.cache,
            store.WHISPER.folder,
        )
        for utterances in (synthetic, real)
        for start in range(0, len(utterances), SHARD_SIZE)
    ]


def main() -> None:
    arguments, language = _arguments(), Language()
    if not store.WHISPER.installed:
        store.fetch(store.WHISPER)
    arguments.cache.mkdir(parents=True, exist_ok=True)
    shards = _shards(arguments, language)
    with multiprocessing.get_context("spawn").Pool(arguments.jobs) as pool:
        built = list(tqdm(pool.imap(corpus.build, shards), "Speaking, encoding", len(shards)))
    examples: list[Example] = []
    for path in chain.from_iterable(built):
        examples += corpus.load(path)

    # PyTorch is imported late so that the workers above do not each load it.
    import torch

    from models.training.fit import fit, save

    torch.set_num_threads(arguments.jobs)
    hours = sum(len(features) for features, _ in examples) / 50 / 3600
    with tqdm(desc=f"Fitting {hours:.1f} h", total=1000) as bar:

        def report(share: float, loss: float) -> None:
            bar.set_postfix(loss=loss, refresh=False)
            bar.update(int(share * 1000) - bar.n)

        network = fit(examples, arguments.epochs, arguments.seed, report)
    save(network, language.words, arguments.output)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, store.ModelError) as error:
        sys.exit(str(error))
