"""Whether a line is meant for us, or for the chat.

Rules weigh what was understood against what was passed over. A line that passes them can still be
turned down by a logistic model of its wording, which `python -m benchmarks.addressee` fits. The
model sees a module's own words only as kinds, so a new module needs no new fit.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import log
from typing import NamedTuple

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State, is_edgework
from grammar.dialogue.understand.candidates import Reading
from grammar.words import roles
from grammar.words.marks import Name, Op, Open, Part, Value
from grammar.words.tokens import COMMA, PAUSE
from grammar.words.weighing import VALUE_WORDS, Vocabulary, is_foreign

WEIGHTS = files(__package__) / "addressee.tsv"
_A_MODULES_NAME = 2.0
_A_MISSED_STRIKE = 1.5
_MOST_AGAINST_AN_ASIDE = 4.6
_NO_WORDS = roles.HESITATIONS | {COMMA, PAUSE}


class Signs(NamedTuple):
    evidence: float
    against: float
    foreign: int
    """How many words have no role."""
    features: Mapping[str, float]
    """For the model. A line with nothing but phrases of ours in it has none."""
    stake: float = 0.0
    """How much worse it is to miss this line than to take it wrongly."""

    @property
    def odds(self) -> float:
        """That the line is meant for us, in nats."""
        weights = _weights()
        return self.stake + sum(weights.get(name, 0) * n for name, n in self.features.items())


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {name: float(weight) for name, weight in rows}


def signs_of(language: Language, state: State, reading: Reading) -> Signs:
    work, words, parsed = reading.work, reading.words, reading.parsed
    vocabulary = language.vocabulary(work.notes.module.key if work.notes.module else reading.scope)
    costs = {at: _talkiness(words[at], vocabulary) for at in parsed.skipped}
    inside = sum(cost for at, cost in costs.items() if at in parsed.extent and not work.struck)
    outside = sum(costs.values()) - inside
    if work.written or work.struck:
        # Talk to someone else, before or after the values, can only count for so much.
        outside = min(outside, _MOST_AGAINST_AN_ASIDE + 0.15 * outside)
    else:
        outside += 1.5 * (Op.NOT in parsed.meaning)
    evidence = work.evidence
    if work.written:
        evidence = min(evidence, 2.0 * (len(words) - len(costs)) + 1.0)
    evidence += _A_MODULES_NAME * any(isinstance(mark, Open) for mark in parsed.meaning)
    against = inside + outside + 0.7 * len(work.homeless)
    foreign = sum(is_foreign(words[at], vocabulary) for at in costs)
    spare = [w for at, w in enumerate(words) if at in costs or at not in parsed.extent]
    if _NO_WORDS.issuperset(spare):
        return Signs(evidence, against, foreign, {})
    sizes = {"#evidence": log(1 + max(evidence, 0)), "#against": log(1 + against)}
    features = sizes | _effects(state, reading) | _wording(reading, vocabulary)
    return Signs(evidence, against, foreign, features, _A_MISSED_STRIKE * work.struck)


def _talkiness(word: str, vocabulary: Vocabulary) -> float:
    if is_foreign(word, vocabulary):
        return 4.0 if word in roles.CHAT else 2.5
    if word in roles.SMALL_TALK:
        return 0.7
    if word in _NO_WORDS or word in vocabulary.talk:
        return 0.0
    return 0.15 if word in roles.CARRIERS or word in vocabulary.keywords else 0.7


def _effects(state: State, reading: Reading) -> dict[str, float]:
    work, marks, so_far = reading.work, reading.parsed.meaning, progress(state.notes)
    values = sum(isinstance(mark, Value) for mark in marks)
    return {
        "#always": 1.0,
        "#length": log(len(reading.words)),
        "#values": log(1 + values),
        "#no values": not values,
        "#homeless": min(len(work.homeless), 2),
        "#misfit": min(max(work.cost - reading.parsed.cost, -2.0), 8.0) / 3,
        "#aimed": any(isinstance(mark, Name | Part) for mark in marks),
        "#named": any(isinstance(mark, Open) for mark in marks),
        "#opens": work.notes.stack != state.notes.stack,
        "#interrupts": work.notes.stack != state.notes.stack and bool(so_far.due),
        "#due": so_far.due in work.written,
        "#edgework": any(is_edgework(place.slot) for place in work.written),
        "#mid-row": any(work.notes.entry(place).is_mid_row for place in work.written),
        "#answers": progress(work.notes).latest not in ([], so_far.latest),
        "#request": bool(work.requests),
    }


def _wording(reading: Reading, vocabulary: Vocabulary) -> dict[str, float]:
    """Each word and each pair of neighbours."""
    skipped = set(reading.parsed.skipped)
    kinds = [
        _kind(word, vocabulary, is_taken=at not in skipped)
        for at, word in enumerate(reading.words)
        if word not in _NO_WORDS
    ]
    pairs = (f"{first} {second}" for first, second in pairwise(("^", *kinds, "$")))
    return {name: min(count, 3) ** 0.5 for name, count in Counter((*kinds, *pairs)).items()}


def _kind(word: str, vocabulary: Vocabulary, is_taken: bool) -> str:
    if word in roles.CHAT:
        return "CHAT"
    if word in roles.CARRIERS or word in roles.OPERATORS:
        return f"{word}!" if is_taken else word
    if word in VALUE_WORDS or word in vocabulary.values:
        return "VALUE" if is_taken else "STRAY"
    if is_taken:
        return "KEYWORD"
    if is_foreign(word, vocabulary):
        return "FOREIGN"
    return "OURS" if word in vocabulary.talk else "KNOWN"
