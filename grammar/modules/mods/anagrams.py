"""Anagrams. Typing the word that is shown is a strike, so two that sound alike are told apart."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.values import spelled
from solver.mods.anagrams import LETTERS, WORDS, anagrams

_PAIRS = (("BARELY", "BARLEY"), ("CALLER", "CELLAR"), ("RECUSE", "RESCUE"), ("SEATED", "SEDATE"))
"""Others sound alike too, but share an answer."""
_ALIKE = dict((*_PAIRS, *(pair[::-1] for pair in _PAIRS)))
_EVERYDAY = ("BARELY", "RECALL", "STREAM")
_SENSES = {
    "BARELY": "hardly|scarcely|almost|only",
    "BARLEY": "grain|beer|crop|wheat|cereal|plant|soup",
    "CALLER": "phone|telephone|calling",
    "CELLAR": "wine|basement",
    "RECUSE": "judge|court",
    "RESCUE": "save|saving",
    "SEATED": "sitting|chair",
    "SEDATE": "calm|drug",
}
_COMPANY = "stocks|lion|garden|wine|live|search|total|skin|toy|feather|chess|phone"
"""As in "shares, as in stocks and shares"."""


def _ways(word: str) -> Iterator[Phrase]:
    pairs = zip(word, _ALIKE.get(word, word), strict=True)
    heard = (Value(a, alike=(b,) * (a != b), everyday=word in _EVERYDAY) for a, b in pairs)
    again = optional(idiom(series("like|as in?", optional(_COMPANY, "and?"), word.lower())))
    yield series(word.lower(), again, *map(Mark, heard))
    # A word that is then spelled or explained may have been written as any of its family.
    senses = [series("like|as|meaning in?", _SENSES[word])] if word in _SENSES else []
    exact = choice(series("spelled|spelt?", spelled(word)), *senses)
    yield idiom(series("|".join(WORDS[word]).lower(), again, exact, *map(Mark, map(Value, word))))


_SPELLED = word_slot(
    "word",
    run(LETTERS, "letter"),
    keywords="word, says|reads|shows",
    question="Which word?",
    constraint=Constraint(lambda cells: "".join(cells) in WORDS, "That is none of its words."),
)
WORD = replace(_SPELLED, values=choice(_SPELLED.values, *(w for x in WORDS for w in _ways(x))))


def play(bomb: Bomb) -> Steps:
    shown = "".join((yield from bomb.read(WORD)))
    word, other = anagrams(shown)
    working = because(f"the game takes only {word.lower()} or {other.lower()}")
    lead = f"{shown.capitalize()} gives {word.lower()}."
    yield Tell(word, spoken_run(word).capitalize(), lead, working=working)


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{WORD: random.choice(list(WORDS))}]


MODULE = Module(**described(__file__), slots=(WORD,), play=play, deal=deal)
