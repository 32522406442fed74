"""`python -m benchmarks.open_speech`: how well weights hear, apart from the dialogue."""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random
from string import ascii_lowercase

from huggingface_hub import hf_hub_download
from rapidfuzz.distance import Levenshtein

from benchmarks.speech import QUIET, Speech, load
from benchmarks.word_loop import WordLoop, in_order
from models.encoder import Encoder, convert
from models.head import BLANK, PhoneHead, phone_numbers
from models.lexicon import common_words, pronunciations
from models.manifest import read_packs
from models.sound import RATE, Floats, trimmed
from models.training.voices import run_synthesiser
from models.weights import WEIGHTS_FILE

_CONDITIONS = (QUIET, "10 dB", "5 dB")
_LOOP_SIZE = 1500
_DIGITS = "zero one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_NUMBERS = [*_DIGITS, *_TEENS, "twenty"]
_NATO = """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split()
_CELLS = ["zero", "one", "star", "oh"]
_REPLIES = ["yes", "no", "none"]
_CORRECTIONS = ["no", "sorry", "wait"]
_COLOURS = "red blue yellow white black green".split()

Said = tuple[Floats, Sequence[str]]


@dataclass(frozen=True)
class Task:
    name: str
    clips: Sequence[Said]
    words: Sequence[str]
    """Those that the search allows."""
    is_open: bool = False
    """Scored by errors in phones and words, not by clips that are exact."""
    places: Sequence[Sequence[str]] = ()
    """The words for each place in turn, if their order is fixed."""


class Ear:
    def __init__(self, weights: Path, folder: Path) -> None:
        convert(Path(hf_hub_download("openai/whisper-base", "model.safetensors")), folder, weights)
        self._encoder, self._head = Encoder(folder), PhoneHead(weights)

    def __call__(self, audio: Floats) -> Floats:
        return self._head(self._encoder(audio))


def _general_tasks(folder: Path) -> Iterator[Task]:
    packed = read_packs(folder)

    def of_kind(kind: str) -> list[Said]:
        return [(clip.audio, clip.words) for clip in packed if clip.kind == kind]

    def words_in(clips: Sequence[Said]) -> list[str]:
        return sorted({word for _, words in clips for word in words})

    sentences = [clip for clip in of_kind("sentence") if all(map(pronunciations, clip[1]))]
    wanted = [*words_in(sentences), *_NUMBERS, *_NATO, *ascii_lowercase, *common_words(_LOOP_SIZE)]
    yield Task("Sentences", sentences, list(dict.fromkeys(wanted))[:_LOOP_SIZE], is_open=True)
    yield Task("Connected digits", of_kind("digits"), _DIGITS)
    grids = of_kind("grid")
    places = [sorted(set(place)) for place in zip(*(words for _, words in grids), strict=True)]
    places[3:5] = list(ascii_lowercase), _DIGITS
    yield Task("Colour, letter and digit", grids, (), places=places)
    counts = [clip for clip in of_kind("word") if clip[1][0] in (*_DIGITS, *_REPLIES)]
    yield Task("Lone digits, yes and no", counts, [*_DIGITS, *_REPLIES])


def _game_tasks(speech: Speech, count: int, random: Random) -> Iterator[Task]:
    values = [*_NUMBERS, *_NATO, *_REPLIES, "star", "oh"]
    lone = [clip for clip in speech.clips["words"] if " ".join(clip.words) in values]
    chosen = random.sample(lone, min(3 * count, len(lone)))
    yield Task("Lone values", [(trimmed(load(clip.path)), clip.words) for clip in chosen], values)

    def spliced(words: Sequence[str]) -> Said:
        speakers = speech.speakers_of(" ".join(words), narrowband=False)
        return speech.splice(random.choice(speakers), " ".join(words), random), words

    def synthetic(words: Sequence[str]) -> Said:
        text = " ".join(words).replace("lima", "leema").replace("xray", "x ray")
        return trimmed(run_synthesiser(["flite", "-voice", "rms", "-t", text, "-o"]), 45), words

    def runs(say: Callable[[Sequence[str]], Said], *slots: Sequence[str]) -> list[Said]:
        return [say([random.choice(slot) for slot in slots]) for _ in range(count)]

    for name, words in (("cells", _CELLS), ("numbers", _NUMBERS), ("NATO letters", _NATO)):
        yield Task(f"Four {name}, spliced", runs(spliced, *[words] * 4), [*words, *_CORRECTIONS])
    corrected = runs(synthetic, _CELLS, _CELLS, _CORRECTIONS, _CELLS)
    yield Task("Cells with a correction, synthetic", corrected, [*_CELLS, *_CORRECTIONS])
    yield Task("Three colours, synthetic", runs(synthetic, *[_COLOURS] * 3), [*_COLOURS, *values])
    yield Task("Yes, no, none or one, synthetic", runs(synthetic, [*_REPLIES, "one"]), values)


def _sounds(word: str) -> set[tuple[int, ...]]:
    return {phone_numbers(way) for way in pronunciations(word)}


def _word_errors(said: Sequence[str], heard: Sequence[str]) -> int:
    """Homophones count as equal."""
    heard = [next((w for w in said if _sounds(w) & _sounds(h)), h) for h in heard]
    said = [next(w for w in said if _sounds(w) & _sounds(s)) for s in said]
    return Levenshtein.distance(said, heard)


def _phone_errors(said: Sequence[str], scores: Floats) -> tuple[int, int]:
    """Errors of each frame's likeliest phone against each word's first way, and phones in all."""
    ways = (("AH",) if word == "a" else pronunciations(word)[0] for word in said)
    phones = phone_numbers(phone for way in ways for phone in way)
    heard = [phone for phone, _ in groupby(scores.argmax(axis=1).tolist()) if phone != BLANK]
    return Levenshtein.distance(phones, heard), len(phones)


def _figures(task: Task, loop: Callable[[Floats], list[str]], scored: Sequence[Floats]) -> str:
    pairs = [(words, scores) for (_, words), scores in zip(task.clips, scored, strict=True)]
    errors = [_word_errors(words, loop(scores)) for words, scores in pairs]
    if not task.is_open:
        return f"{errors.count(0)} exact"
    wrong, phones = map(sum, zip(*(_phone_errors(*pair) for pair in pairs), strict=True))
    word_rate = sum(errors) / sum(len(words) for words, _ in pairs)
    return f"{word_rate:.1%} of words and {wrong / phones:.1%} of phones wrong"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.open_speech", description=__doc__)
    add = parser.add_argument
    add("speech", type=Path, help="holds general-dev/index.tsv and dev/manifest.tsv")
    add("--weights", type=Path, nargs="+", default=[WEIGHTS_FILE], help="a column for each")
    add("--conditions", nargs="+", choices=_CONDITIONS, default=_CONDITIONS)
    add("--runs", type=int, default=60, help="of each kind that is spliced or synthesised")
    arguments = parser.parse_args()

    speech = Speech(arguments.speech / "dev")
    tasks = [*_general_tasks(arguments.speech / "general-dev")]
    tasks += _game_tasks(speech, arguments.runs, Random(0))
    files = arguments.weights
    with tempfile.TemporaryDirectory() as name:
        ears = [Ear(file, Path(name) / str(index)) for index, file in enumerate(files)]
    print("| Speech | Clips | Noise |", " | ".join(file.stem for file in files), "|")
    print("|---" * (3 + len(files)) + "|")
    for task in tasks:
        loop = partial(in_order, task.places) if task.places else WordLoop(task.words)
        for condition in arguments.conditions:
            random = Random(f"{task.name} {condition}")
            staged = (speech.staged(audio, condition, random, 0.5) for audio, _ in task.clips)
            # Cut as the listener would: 0.4 s before the voice, and 0.2 s after.
            heard = [audio[RATE // 10 : -RATE * 8 // 10] for audio in staged]
            cells = (_figures(task, loop, [ear(audio) for audio in heard]) for ear in ears)
            print("", task.name, len(heard), condition, *cells, "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
