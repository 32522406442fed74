"""What the benchmark's speakers say, and the state of the dialogue when they say it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.speech import Speech, load
from grammar.api.casing import SERIAL
from grammar.dialogue.language.language import Language
from grammar.rehearsal import Player, random_casing
from grammar.words.values import NATO, UP_TO_TWENTY, spoken, spoken_run
from models.manifest import read_packs
from models.sound import Floats, trimmed

_GRID = ("not karnaugh", "1*01 0*11 1010 1011")
_CIPHER = ("yellow cipher", "BOTVAT")
_NO_WORD = ("yellow cipher", "JSITDG", "8 2 25 7 23 13 0 13 9", "13 11 24 6 14 11 7 6 18")
STATES = {
    "no module": (),
    "grid": _GRID[:1],
    "serial": _GRID,
    "count": (*_GRID, "KT4NE3"),
    "answered": (*_GRID, "KT4NE3", "3", "1", "2"),
    "letters": _CIPHER[:1],
    "matrix": _CIPHER,
    "determinant": _NO_WORD,
    "yes or no": (*_GRID, "KTANE3"),
}
"""Typed lines that lead to each kind of state."""
RECORDED = ("karnaugh", "yellow")
"""The modules whose values real people have recorded."""


@dataclass(frozen=True)
class Trial:
    kind: str
    state: str
    text: str
    speaker: str
    audio: Floats | None = None
    """If it was said in one breath. Otherwise it is spliced."""


def _draw(kind: str, random: Random) -> tuple[str, str]:
    match kind:
        case "grid row" | "whole grid":
            trits = random.choice(("01*", "01*", "01", "0111", "0001"))
            return "grid", spoken_run(random.choices(trits, k=4 if kind == "grid row" else 16))
        case "matrix row" | "whole page":
            numbers = range(random.choice((26, 26, 10)))
            return "matrix", spoken_run(random.choices(numbers, k=3 if kind == "matrix row" else 9))
        case "serial":
            return "serial", spoken_run(random_casing(random).entry(SERIAL).values)
        case "letters":
            return "letters", spoken_run(random.choices(list(NATO), k=6))
        case "count":
            return "count", spoken(random.randrange(9))
    return "yes or no", random.choice(("yes", "no"))


def phrase_trials(speech: Speech, count: int, narrowband: bool, seed: int) -> Iterator[Trial]:
    random = Random(seed)
    usual = ("grid row", "matrix row", "serial", "letters") * 4
    kinds = (*usual, "whole grid", "whole page", "count", "yes or no")
    made = 0
    for kind in islice(cycle(kinds), 20 * count):
        state, text = _draw(kind, random)
        if speakers := speech.speakers_of(text, narrowband):
            # Speakers who recorded only a word or two would otherwise crowd out the rest.
            weights = [len(speech.words[speaker]) ** 0.5 for speaker in speakers]
            yield Trial(kind, state, text, random.choices(speakers, weights)[0])
            if (made := made + 1) == count:
                break
    for clip in speech.clips["connected"]:
        numbers_only = set(clip.words) <= {*UP_TO_TWENTY, "oh"}
        if numbers_only and (clip.speaker in speech.narrowband) == narrowband:
            text = " ".join(clip.words)
            yield Trial("connected numbers", "matrix", text, clip.speaker, trimmed(load(clip.path)))


def real_trials(folder: Path) -> Iterator[Trial]:
    """Whole recordings of people who said what some state expects."""
    for clip in read_packs(folder):
        text = " ".join(clip.words)
        if clip.kind == "digits":
            yield Trial("connected digits", "matrix", text, clip.speaker, clip.audio)
        elif clip.kind == "word" and text in UP_TO_TWENTY:
            yield Trial("lone counts", "count", text, clip.speaker, clip.audio)
        elif clip.kind == "word" and text in ("yes", "no"):
            yield Trial("yes or no", "yes or no", text, clip.speaker, clip.audio)


def module_trials(
    speech: Speech, language: Language, count: int, narrowband: bool, seed: int
) -> Iterator[tuple[Player, str]]:
    """Each recorded module in turn, with a speaker who recorded all of its values."""
    random, made = Random(seed), 0
    modules = [module for key, module in language.modules.items() if key in RECORDED]
    for module in islice(cycle(modules), 4 * count):
        player = Player.facing(module, random_casing(random), random)
        words = " ".join((*player.rows(), spoken_run(player.casing.entry(SERIAL).values)))
        if speakers := speech.speakers_of(words, narrowband):
            yield player, random.choice(speakers)
            if (made := made + 1) == count:
                return
