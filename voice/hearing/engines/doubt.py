"""From the search's paths to a few distinct readings, and how far they can be trusted."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import product
from math import exp, sqrt
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from grammar.api.entries import DOUBT
from grammar.dialogue.language.listening import Listening
from grammar.events import Hearing, Reading
from grammar.words.values import LETTER_NAMES
from models.head import BLANK
from models.sound import Floats
from voice.hearing.engines.edits import sounds_of
from voice.hearing.engines.engine import MOST_CONFIDENCE
from voice.hearing.engines.frames import Fit, blur
from voice.hearing.engines.search import WIDEST_RIVAL, Finding, Path, Sentence, weighed
from voice.hearing.engines.tree import WORD_BONUS, Context, Tree

_MOST_READINGS = 5
_MOST_PARSED = 8
_LONGEST_ECHO = 4
_USUAL_COST = 4.5
_CLOSE = 6.0
_PARSERS_SAY = 0.8
_NONE_FITS = 3.0
_BENEFIT_OF_NONE = 8.0


def hearing_of(finding: Finding, tree: Tree, listening: Listening) -> Hearing:
    """What the small ear makes of an utterance by itself."""
    best, readings, margin = ranked(finding, tree, listening, _PARSERS_SAY)
    if not best.words:
        return Hearing((), 0.0)
    odds = odds_alone(best, finding.frames, tree, listening)
    return Hearing(readings, confidence(odds, margin))


def odds_alone(best: Path, frames: Floats, tree: Tree, listening: Listening) -> float:
    """The log-odds, to the small ear, that these words were said and meant for us."""
    costs = list(map(Context.cost, tree.contexts(listening, best.words), best.words))
    misfit = -best.score - sum(costs) + WORD_BONUS * len(costs)
    # One rare word, such as a module's name, is no sign of other talk.
    rarity = sum(costs) - max(max(costs) - _USUAL_COST, 0)
    phones = sum(len(tree.sounds(word)[0]) for word in best.words)
    # Other talk and noise can be put into our words, but at more nats for each phone.
    slack = 0.8 + 2.2 * phones - (rarity + 2 * misfit + 0.8 * blur(frames))
    # The letters' own names are so short that they can spell out any word.
    names = sum(word in LETTER_NAMES for word in best.words)
    return 1.5 + 1.7 * slack / sqrt(phones) + 0.8 * (len(costs) > 1) - 0.6 * names


class Ranking(NamedTuple):
    best: Path
    """With the score that it came with."""
    readings: tuple[Reading, ...]
    margin: float
    """Over the best words that would do nothing."""


def ranked(finding: Finding, tree: Tree, listening: Listening, parsers_say: float) -> Ranking:
    best, *others = _reweighed(finding.paths, listening, parsers_say)
    others += _nones(best, finding.frames, tree, listening)
    heard = reduce(Listening.after, best.words, listening)
    distinct = {heard.gist(best.words): best}
    for path in sorted(others, key=lambda path: -path.score):
        if best.score - path.score < WIDEST_RIVAL and not _is_echo(path.words, best.words, tree):
            distinct.setdefault(heard.gist(path.words), path)
    idle = distinct.get(())
    margin = best.score - idle.score if idle and idle is not best else WIDEST_RIVAL
    readings = tuple(
        Reading(" ".join(path.words), best.score - path.score)
        for path in distinct.values()
        if path is best or path is not idle
    )
    own = next(path for path in finding.paths if path.words == best.words)
    return Ranking(own, readings[:_MOST_READINGS], margin)


def _nones(best: Path, frames: Floats, tree: Tree, listening: Listening) -> Iterator[Path]:
    """Both ears can be sure of "one" in a voice's "none", so that is doubted on far less."""
    words = best.words
    for at, (word, context) in enumerate(zip(words, tree.contexts(listening, words), strict=False)):
        if word == "one" and (rarer := context.cost("none") - context.cost("one")) < _NONE_FITS:
            fit = Fit(weighed(frames), BLANK, partial(sounds_of, tree=tree))
            rival = (*words[:at], "none", *words[at + 1 :])
            cost = fit(words) - fit(rival) + max(rarer, 0) - _BENEFIT_OF_NONE
            yield Path(rival, best.score - max(cost, DOUBT / 2))


def confidence(logit: float, margin: float) -> float:
    return min(1 / (1 + exp(min(-logit, 30)) + exp(-margin)), MOST_CONFIDENCE)


def _reweighed(paths: Sequence[Path], listening: Listening, say: float) -> list[Path]:
    """Pairs of words see little of a phrase, so the parser has a say among the closest paths."""
    close = [path for path in paths[:_MOST_PARSED] if paths[0].score - path.score < _CLOSE]
    if len(close) == 1:
        return list(paths)
    costs = {path.words: listening.awkwardness(path.words) for path in close}
    gains = {words: say * (costs[paths[0].words] - cost) for words, cost in costs.items()}
    scored = (Path(words, score + gains.get(words, 0.0)) for words, score in paths)
    return sorted(scored, key=lambda path: -path.score)


def _is_echo(rival: Sentence, best: Sentence, tree: Tree) -> bool:
    """Homophones, such as "into" and "in two", are one sound: the state has chosen already."""
    shared = Prefix.similarity(rival, best)
    ends = Postfix.similarity(rival[shared:], best[shared:])
    one, other = (words[shared : len(words) - ends] for words in (rival, best))
    if len(one) > _LONGEST_ECHO or len(other) > _LONGEST_ECHO:
        return False
    sounds = ({sum(way, ()) for way in product(*map(tree.sounds, each))} for each in (one, other))
    return not next(sounds).isdisjoint(next(sounds))
