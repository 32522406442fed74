"""Fits the model of what a line does, by logistic regression."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import softmax

from benchmarks.dialogues import SILENCE, verdict
from fitting.examples import (
    OPENING,
    Example,
    chat,
    dialogue_files,
    digest,
    example_files,
    examples_in,
    openings,
    scraps,
    situations,
)
from grammar.dialogue.language.classifier import Classifier, Features
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.dialogue.understand.choose import every_reading
from grammar.dialogue.understand.moves import BOTH, CLASSES, Move, features_of, is_plain
from grammar.events import Event, Hearing
from grammar.modules import all_modules
from grammar.words.marks import RETRACTIONS, Topic
from voice.game.session import Session

_SHRINKING = 1
_LEAST_LINES = 3
"""That a feature must occur in."""
_LEAST_WEIGHT = 0.06
_ANYWHERE = (Move.ASIDE, Move.STRIKE, Move.END, Move.STRANGER)
"""Moves that are the same in any situation, so each line is tried in others too."""
_EVENTS = (Move.STRIKE, Move.UNSTRIKE, Move.END, Move.STRANGER)
_TRUSTS = (1, 4, 12, -3)
_TURNS_TO = (Move.TELL, Move.CORRECT, Move.SURVEY)
Floats = NDArray[np.float64]


class Case(NamedTuple):
    line: str
    features: Features
    classes: tuple[int, ...]
    """Those that it may be of."""
    topic: str = ""


class _Trusting(Classifier):
    """It takes more lines for tells than its table would, by some nats."""

    def __init__(self, table: str, trust: float) -> None:
        super().__init__(table)
        self._trust = trust

    def scores(self, features: Features) -> defaultdict[str, float]:
        scores = super().scores(features)
        scores[Move.TELL] += self._trust
        return scores


def dialogue_with(table: str, trust: float = 0) -> Dialogue:
    return Dialogue(Language(all_modules(), moves=_Trusting(table, trust)))


def _features(language: Language, state: State, line: str) -> Features | None:
    """None for a plain line, which the model never sees."""
    hearing = Hearing.typed(line)
    best = every_reading(language, state, hearing)[0]
    return (
        None
        if is_plain(language, state, hearing, best)
        else features_of(language, state, hearing, best)
    )


def labelled(examples: Iterable[Example]) -> list[Case]:
    dialogue, random = dialogue_with("", trust=9), Random(1)
    states, cases = situations(dialogue), []
    asked = [name for name, state in states.items() if state.offer]
    for situation, label, line in examples:
        moves = {part.partition(":")[0] for part in label.split("+")}
        exact = tuple(at for at, each in enumerate(CLASSES) if set(each) - {BOTH} == moves)
        classes = _uneventful(_TURNS_TO) if label == OPENING else exact
        is_portable = label in _ANYWHERE or not situation
        others = random.sample(list(states), is_portable + (not situation and label == Move.ASIDE))
        # A stray yes or no matters only where one is due.
        is_a_reply = label == Move.ASIDE and line.lower().startswith(("ye", "no"))
        names = [situation] * bool(situation) + others + random.sample(asked, is_a_reply)
        for name in names if classes else ():
            if features := _features(dialogue.language, states[name], line):
                topic = label.partition("ask:")[2].partition("+")[0]
                cases.append(Case(line, features, classes, topic))
    return cases


def _classes_with(moves: Sequence[Move]) -> tuple[int, ...]:
    return tuple(at for at, each in enumerate(CLASSES) if not set(each).isdisjoint(moves))


def _uneventful(moves: Sequence[Move]) -> tuple[int, ...]:
    return tuple(at for at in _classes_with(moves) if at not in _classes_with(_EVENTS))


def played(table: str, path: Path) -> list[Case]:
    """What the lines of each test dialogue did, with the least trust that gets it right."""
    dialogues, cases = [dialogue_with(table, trust) for trust in _TRUSTS], list[Case | None]()
    for case in json.loads(path.read_bytes()):
        tries = (_changes(dialogue, case) for dialogue in dialogues)
        changes = next((each for each in tries if each is not None), [])
        cases += [_as_taken(dialogues[0].language, *change) for change in changes]
    return [case for case in cases if case]


def _changes(dialogue: Dialogue, case: Mapping[str, Any]) -> list[tuple[State, str, State]] | None:
    """Each line, between its states. None if the answers are not right."""
    session, events, changes = Session(dialogue), list[Event](), []
    session.observers.append(events.append)
    for line in (*case["lines"], SILENCE):
        before = session.state
        session.fall_silent() if line == SILENCE else session.type(line)
        if line != SILENCE:
            changes.append((before, line, session.state))
    return changes if verdict(case, events) == "right" else None


def _as_taken(language: Language, before: State, line: str, after: State) -> Case | None:
    was, now = before.notes, after.notes
    is_unclear = len(now.sheets) < len(was.sheets) or after.doubts or now.stranger is not None
    features = None if is_unclear else _features(language, before, line)
    if not features:
        return None
    if now.casing.strikes > was.casing.strikes:
        return Case(line, features, _classes_with((Move.STRIKE, Move.TELL)))
    if now.held == was.held:
        return Case(line, features, _uneventful(list(Move)))
    if now.aim == was.aim and (
        features["#no values"] or (now.sheet and now.sheet.is_blank and now.casing is was.casing)
    ):
        return Case(line, features, _uneventful(_TURNS_TO))
    may_mend = features["#overwrites"] or any(f"#{mark}" in features for mark in RETRACTIONS)
    return Case(line, features, _uneventful(_TURNS_TO[: 1 + bool(may_mend)]))


def _weights(rows: csr_array, allowed: Floats, labels_of_classes: Floats) -> Floats:
    """Each row is of one of its allowed classes, and a class scores the sum of its labels."""
    shape = (rows.shape[1], labels_of_classes.shape[0])

    def loss(flat: Floats) -> tuple[float, Floats]:
        chances = softmax(rows @ flat.reshape(shape) @ labels_of_classes, axis=1)
        right = (chances * allowed).sum(axis=1, keepdims=True)
        slope = rows.T @ ((chances - chances * allowed / right) @ labels_of_classes.T)
        return _SHRINKING * flat @ flat / 2 - np.log(right).sum(), slope.ravel() + _SHRINKING * flat

    start = np.zeros(shape).ravel()
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return np.asarray(found.x).reshape(shape)


def table_of(cases: Sequence[Case]) -> str:
    counts = Counter(
        name for name, _ in {(n, c.line) for c in cases for n, size in c.features.items() if size}
    )
    names = {
        name: at for at, name in enumerate(sorted(n for n in counts if counts[n] >= _LEAST_LINES))
    }
    cells = [
        (float(size), row, names[name])
        for row, case in enumerate(cases)
        for name, size in case.features.items()
        if name in names
    ]
    sizes, *places = zip(*cells, strict=True)
    rows = csr_array((sizes, places), shape=(len(cases), len(names)))
    labels, asked = [*Move, BOTH], [at for at, case in enumerate(cases) if case.topic]
    moves = _weights(
        rows,
        np.array([[at in case.classes for at in range(len(CLASSES))] for case in cases], float),
        np.array([[label in each for each in CLASSES] for label in labels], float),
    )
    topics = np.array([[cases[at].topic == topic for topic in Topic] for at in asked], float)
    weights = np.hstack([moves, _weights(rows[asked], topics, np.eye(len(Topic)))])
    lines = (
        (
            name,
            [
                f"{label} {w:.2f}"
                for label, w in zip((*labels, *Topic), weights[at], strict=True)
                if abs(w) >= _LEAST_WEIGHT
            ],
        )
        for name, at in names.items()
    )
    return "".join(f"{name}\t{' '.join(kept)}\n" for name, kept in lines if kept)


def fitted_table() -> str:
    sets = [*map(examples_in, example_files()), chat(), scraps(), openings()]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        cases = list(chain(*pool.map(labelled, sets)))
        cases += chain(*pool.map(played, repeat(table_of(cases)), dialogue_files()))
    return f"# examples {digest()}\n{table_of(cases)}"
