"""One hearing from both ears.

The large ear's transcript is edited, a stretch at a time, with what the small ear heard there, for
as long as that fits both ears and the state better. Each edit that is left over is a rival.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import log, sqrt
from typing import NamedTuple

from rapidfuzz.distance import Postfix

from grammar.api.entries import DOUBT
from grammar.dialogue.language.listening import UNKNOWN, Listening
from grammar.events import Hearing
from grammar.words.roles import OPERATORS
from grammar.words.tokens import tokenize
from grammar.words.weighing import VALUE_WORDS
from models import head
from models.lexicon import common_words, pronunciations
from models.parakeet.pieces import BLANK, Pieces
from models.sound import Floats
from voice.hearing.engines.doubt import confidence, odds_alone, ranked
from voice.hearing.engines.edits import (
    Edit,
    edited,
    edits_between,
    phones_apart,
    sounds_of,
)
from voice.hearing.engines.frames import Fit, blur
from voice.hearing.engines.search import Finding, Path, Sentence, weighed
from voice.hearing.engines.tree import WORD_BONUS, Context, Tree

_SMALL_PATHS = 10
_MOST_ROUNDS = 4
_A_FEW_WORDS = 2
# How much each has to say.
_SMALL_EAR, _LARGE_EAR, _STATE, _PARSER = 0.6, 0.7, 0.85, 1.2
_LARGE_EAR_ON_ONE_WORD = 0.4
"""It leans on the words around."""
# In log-odds.
_AGREEMENT = 1.7
_TO_BE_CONFIRMED = 0.8
_SURE_OF_IT = 7.0
"""By how many nats an ear prefers its own word."""
_NONSENSE_COST = 3.0
_EVERYDAY_WORDS = 100
"""Such as "for" and "to", which may stand anywhere."""
# The large ear's costs, in nats.
_BLANK_COST = 3.5
"""It tends to drop the words of a list."""
_FLOOR = -12.0
_RESPELLING_COST, _FROM_OUR_WORDS, _PHONE_COST = 2.0, 1.5, 2.5
"""It spells by general English, so other words fit it as far as they sound like its own."""
_ENGLISH_COST, _MADE_UP_COST = 6.0, 8.0
"""Of a word that it wrote, among all the words that are none of ours."""


class _Candidate(NamedTuple):
    score: float
    words: Sentence
    edits: frozenset[Edit]
    small_misfit: float
    large_misfit: float


def pooled(
    finding: Finding, frames: Floats, pieces: Pieces, tree: Tree, listening: Listening
) -> Hearing:
    """`finding` is the small ear's, and `frames` are the large one's."""
    candidates = _Pool(finding, frames, pieces, tree, listening).candidates()
    first = next(iter(candidates))
    scores = {
        words: each.score - _NONSENSE_COST * _spoils_a_value(first, words)
        for words, each in candidates.items()
    }
    paths = sorted(map(Path._make, scores.items()), key=lambda path: -path.score)
    best, readings, margin = ranked(finding._replace(paths=paths), tree, listening, _PARSER)
    if not best.words:
        return Hearing((), 0.0)
    chosen, phones = candidates[best.words], sum(len(sounds_of(w, tree)[0]) for w in best.words)
    small, large = chosen.small_misfit + blur(finding.frames), chosen.large_misfit + blur(frames)
    is_agreed = not chosen.edits and chosen.words == finding.paths[0].words
    logit = _clarity(small, large, phones) + _AGREEMENT * is_agreed
    if best.words == finding.paths[0].words:
        alone = odds_alone(finding.paths[0], finding.frames, tree, listening)
        # A name or a count is the small ear's to judge. More is at least worth confirming, since
        # some noise deafens only the large ear.
        logit = max(
            logit, alone if len(best.words) <= _A_FEW_WORDS else min(alone - 3, _TO_BE_CONFIRMED)
        )
    return Hearing(readings, confidence(logit, margin))


def _spoils_a_value(best: Sentence, rival: Sentence) -> bool:
    """As "it's wide" does "it's white". Pairs of words cannot see how seldom that is meant."""
    if len(best) <= _A_FEW_WORDS:
        # By itself, "wow" is as likely as "one".
        return False
    lost, gained = (Counter(best) - Counter(rival)).keys(), (Counter(rival) - Counter(best)).keys()
    means_nothing = gained.isdisjoint({*VALUE_WORDS, *OPERATORS, *common_words(_EVERYDAY_WORDS)})
    return bool(lost and gained) and lost <= VALUE_WORDS and means_nothing


def _clarity(small: float, large: float, phones: int) -> float:
    """The log-odds that the words are right, from each ear's strain in nats.

    Whether they were meant for us is left to the dialogue. The small ear is the better judge of
    values, but the large one can vouch for a sentence by itself.
    """
    by_both = 2.1 + (0.6 * phones - 1.5 * small - 0.3 * large) / sqrt(phones)
    return max(by_both, (1.5 * phones - 2.5 * large) / sqrt(phones) - 4)


class _Pool:
    def __init__(
        self, finding: Finding, frames: Floats, pieces: Pieces, tree: Tree, listening: Listening
    ) -> None:
        self._tree, self._listening = tree, listening
        self._transcript = transcript = pieces.transcript(frames)
        self._small = Fit(weighed(finding.frames), head.BLANK, lambda word: sounds_of(word, tree))
        self._large = Fit(_weighed(frames), BLANK, lambda word: [pieces.spelling(word)])
        self._smalls = [
            frozenset(e for e in edits_between(transcript, words, tree) if UNKNOWN not in e.words)
            for words, _ in finding.paths[:_SMALL_PATHS]
        ]
        edits = {Edit(0, len(transcript), ())}.union(*self._smalls)
        self._costs = {edit: self._cost_to_the_large_ear(edit) for edit in sorted(edits)}
        self._costs |= dict.fromkeys(self._respellings(), 0.0)
        is_lone = max(len(transcript), len(finding.paths[0].words)) <= 1
        self._large_ears_say = _LARGE_EAR_ON_ONE_WORD if is_lone else _LARGE_EAR
        self._tried: dict[frozenset[Edit], _Candidate] = {}

    def candidates(self) -> dict[Sentence, _Candidate]:
        """Best first."""
        best = max(self._try(edits, self._transcript) for edits in ((), self._smalls[0]))
        for _ in range(_MOST_ROUNDS):
            before = best
            for edit in self._costs:
                best = max(best, self._toggled(best, edit))
            if best is before:
                break
        distinct: dict[Sentence, _Candidate] = {}
        for each in sorted([*self._tried.values(), *self._dissents(best)], reverse=True):
            distinct.setdefault(each.words, each)
        return distinct

    def _respellings(self) -> Iterator[Edit]:
        """The same words as we write them, such as "okay" for "ok"."""
        known = self._listening.known
        for at, word in enumerate(self._transcript):
            if word not in known and known.issuperset(ours := tokenize(word)):
                yield Edit(at, at + 1, tuple(ours))

    def _dissents(self, best: _Candidate) -> Iterator[_Candidate]:
        """An ear that is sure of another value is never simply outvoted."""
        for edit in sorted(best.edits | self._smalls[0]):
            sides = (edit.words, self._transcript[edit.start : edit.stop])
            if all(len(side) == 1 and side[0] in VALUE_WORDS for side in sides):
                rival = self._toggled(best, edit)
                gains = (
                    best.small_misfit - rival.small_misfit,
                    best.large_misfit - rival.large_misfit,
                )
                if max(gains) >= _SURE_OF_IT:
                    yield rival._replace(score=max(rival.score, best.score - DOUBT / 2))

    def _toggled(self, candidate: _Candidate, edit: Edit) -> _Candidate:
        others = [each for each in candidate.edits if not each.clashes_with(edit)]
        return self._try(others + [edit] * (edit not in candidate.edits), candidate.words)

    def _try(self, chosen: Iterable[Edit], like: Sentence) -> _Candidate:
        """`like` was tried before, so its end need not be fitted again."""
        if (edits := frozenset(chosen)) not in self._tried:
            words = edited(self._transcript, edits)
            small = -self._small(words, Postfix.similarity(words, like))
            large = sum(self._costs[edit] for edit in sorted(edits))
            rarity = sum(map(self._rarity, words, self._tree.contexts(self._listening, words)))
            cost = _SMALL_EAR * small + self._large_ears_say * large + _STATE * rarity
            score = WORD_BONUS * len(words) - cost
            self._tried[edits] = _Candidate(score, words, edits, small, large)
        return self._tried[edits]

    def _rarity(self, word: str, context: Context) -> float:
        if word not in self._transcript:
            return context.cost(word)
        among_others = _ENGLISH_COST if pronunciations(word) else _MADE_UP_COST
        return min(context.cost(word), among_others - log(context.english_share))

    def _cost_to_the_large_ear(self, edit: Edit) -> float:
        transcript, written = self._transcript, self._transcript[edit.start : edit.stop]
        shared_end = len(transcript) - edit.stop
        as_spelled = self._large(transcript) - self._large(edited(transcript, [edit]), shared_end)
        by_sound = _RESPELLING_COST + _PHONE_COST * phones_apart(written, edit.words, self._tree)
        is_ours = self._listening.known.issuperset(written)
        return min(as_spelled, by_sound + _FROM_OUR_WORDS * is_ours)


def _weighed(frames: Floats) -> Floats:
    scores = frames.copy()
    scores[:, BLANK] -= _BLANK_COST
    scores -= scores.max(axis=1, keepdims=True)
    return scores.clip(_FLOOR)
