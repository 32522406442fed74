"""From the search's paths to a few distinct readings, and how far they can be trusted."""

from collections.abc import Sequence
from math import exp, log, sqrt

from grammar.dialogue.listening import Listening
from grammar.events import Hearing, Reading
from voice.hearing.engines.engine import MOST_CONFIDENCE
from voice.hearing.engines.search import WIDEST_RIVAL, Path, Sentence
from voice.hearing.engines.tree import Tree

_MOST_READINGS = 5


def hearing_of(paths: Sequence[Path], blur: float, tree: Tree, listening: Listening) -> Hearing:
    """`blur` is how unsure the head was of any phones at all, in nats."""
    best = paths[0]
    if not best.words:
        return Hearing((), 0.0)
    misfit, heard = -best.score, listening
    for word in best.words:
        misfit -= tree.context(heard).cost(word)
        heard = heard.after(word)
    distinct = {heard.gist(best.words): best}
    for path in paths[1:]:
        if best.score - path.score < WIDEST_RIVAL and not _is_echo(path.words, best.words, tree):
            distinct.setdefault(heard.gist(path.words), path)
    idle = distinct.get(())
    margin = best.score - idle.score if idle and idle is not best else WIDEST_RIVAL
    readings = tuple(
        Reading(" ".join(path.words), best.score - path.score)
        for path in distinct.values()
        if path is best or path is not idle
    )
    phones = sum(len(tree.sounds(word)[0]) for word in best.words)
    confidence = _confidence(misfit, blur, phones, len(best.words), margin)
    return Hearing(readings[:_MOST_READINGS], min(confidence, MOST_CONFIDENCE))


def _is_echo(rival: Sentence, best: Sentence, tree: Tree) -> bool:
    """Homophones are one sound, and the state has already chosen between them."""
    return len(rival) == len(best) and all(
        one == other or not set(tree.sounds(one)).isdisjoint(tree.sounds(other))
        for one, other in zip(rival, best, strict=True)
    )


def _confidence(misfit: float, blur: float, phones: int, words: int, margin: float) -> float:
    logit = 2.4 - (2 * max(misfit, 0) + 0.6 * blur) / sqrt(phones) + 1.3 * log(phones)
    logit += 0.85 * min(words - 1, 2)
    return 1 / (1 + exp(min(-logit, 30)) + exp(-margin))
