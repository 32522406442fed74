"""How the dialogue's time grows with the length of a line, and with the number of modules."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from grammar.api import Bomb, Module, Slot, Steps, Tell, Value, choice, listed, means
from grammar.dialogue.language.language import Language
from grammar.dialogue.turns import Dialogue
from grammar.expert import expert
from grammar.rehearsal import Player, random_casing
from models.lexicon import common_words
from voice.game.session import Session
from voice.hearing.engines.tree import Tree

_RUNS = 5
_PLAYED = 6
_WORDS_A_MODULE = 16


def parsing() -> Iterator[dict[str, Any]]:
    def seconds(line: str) -> float:
        session = Session(expert())
        session.type("two ports")
        started = time.process_time()
        session.type(line)
        return time.process_time() - started

    shortest = 0.0
    for clauses in (10, 40, 160):
        least = min(seconds("two ports " * clauses) for _ in range(_RUNS))
        shortest = shortest or least
        yield {"words": 2 * clauses, "time against the first": round(least / shortest, 1)}


def invented(words: Sequence[str]) -> Module:
    """A list of three values, with a name, looks and values that no other module has."""
    name, keyword, noun, look, *values = words
    phrase = choice(*(means(Value(value), value) for value in values))
    slot = Slot(name, phrase, listed(3, 3, noun), keywords=keyword)

    def play(bomb: Bomb) -> Steps:
        first = min(map(str, (yield from bomb.read(slot))))
        yield Tell(first, first)

    return Module(name, name, name, (slot,), play, example=name, looks=look)


def states(seed: int) -> Iterator[dict[str, Any]]:
    """The same six modules are played among more and more others. Starting up is timed apart."""
    taken = expert().language.own_words
    words = [word for word in common_words(8000)[3000:] if word.isalpha() and word not in taken]
    Random(seed).shuffle(words)
    runs: dict[int, list[tuple[float, float]]] = {_PLAYED: [], 10 * _PLAYED: []}
    for _ in range(_RUNS):
        for count, times in runs.items():
            starts = range(0, count * _WORDS_A_MODULE, _WORDS_A_MODULE)
            times.append(_timed([invented(words[at:][:_WORDS_A_MODULE]) for at in starts], seed))
    fewest = min(each for _, each in runs[_PLAYED])
    for count, times in runs.items():
        start, each = map(min, zip(*times, strict=True))
        yield {
            "modules": count,
            "ms to start": round(1000 * start),
            "ms for a new state": round(1000 * each, 1),
            "against the first": round(each / fewest, 2),
        }


def _timed(modules: Sequence[Module], seed: int) -> tuple[float, float]:
    """Seconds to start, and for each line: to understand it and prepare to hear the next."""
    random, tree = Random(seed), Tree()
    players = [Player.facing(each, random_casing(random), random) for each in modules[:_PLAYED]]
    lines = [line for player in players for line in (player.opener, *player.rows())]
    session, times = Session(Dialogue(Language(modules))), [time.process_time()]
    for line in ("two ports", *lines):
        session.type(line)
        tree.context(session.listening)
        times.append(time.process_time())
    if len(session.state.told) < _PLAYED:
        raise RuntimeError(f"Not every invented module was answered: {lines}")
    return times[1] - times[0], (times[-1] - times[1]) / len(lines)
