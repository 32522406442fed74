"""Fits the model that tells talk to the chat from talk to us, on the model-written test cases."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.states import all_states, rehearsal
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.dialogue.understand import addressee
from grammar.dialogue.understand.choose import understand
from grammar.events import Hearing
from grammar.expert import expert
from grammar.rehearsal import SILENCE

_CASES = Path(__file__).parent.parent / "tests" / "cases"
_STATES_A_LINE = 8
_REHEARSALS = 6
_WAYS_TO_REPLY = """okay {}, it's {}, it is {}, i have {}, i've got {}, we have {}, that's {},
    so {}, there are {}, there's {}, i see {}, it says {}, looks like {}, {} i think, let me see {},
    now {}, and then {}, alright {}, just {}, oh right {}, it looks like it's {}, hang on {},
    {} there, yeah {}, it shows {}, that would be {}, i count {}, only {}, let's see it's {}"""
_STRAY_WORD = "walrus"
_WEIGHT_OF_OURS = 1.5
"""Of a line that is meant for us, against one of chat."""
_SHRINKING = 0.3
_LEAST_LINES = 2
"""That a feature must occur in."""
_LEAST_WEIGHT = 0.05
_STEPS = 600


class Example(NamedTuple):
    line: str
    is_ours: bool
    features: Mapping[str, float]
    weight: float


def _taken(dialogue: Dialogue, state: State, line: str) -> Mapping[str, float]:
    """The line's features, if the rules alone would take it."""
    signs = understand(dialogue.language, state, Hearing.typed(line)).signs
    return signs.features if signs.evidence > signs.against else {}


def _ours(dialogue: Dialogue, states: list[State], random: Random) -> Iterator[tuple[State, str]]:
    for path in sorted((_CASES / "talk").glob("*.json")):
        for case in json.loads(path.read_bytes()):
            state = State()
            for line in case["lines"]:
                yield state, line
                state, _ = dialogue.hear(state, Hearing.typed(line))
    # The players of those dialogues cannot hear, so they reply to nothing and ask for nothing.
    for line in (_CASES / "requests.txt").read_text("utf-8").splitlines():
        yield from ((state, line) for state in random.sample(states, 3))
    for module in [*dialogue.language.modules.values()] * _REHEARSALS:
        for state, line in rehearsal(dialogue, module, random):
            if line not in ("", SILENCE):
                yield state, random.choice(_WAYS_TO_REPLY.split(",")).strip().format(line)
            if len(words := line.split()) > 2 and random.random() < 0.3:
                words.insert(random.randrange(1, len(words)), _STRAY_WORD)
                yield state, " ".join(words)


def examples(dialogue: Dialogue, random: Random) -> Iterator[Example]:
    states = list(all_states(dialogue).values())
    for state, line in _ours(dialogue, states, random):
        if features := _taken(dialogue, state, line):
            yield Example(line, True, features, _WEIGHT_OF_OURS)
    for path in (_CASES / "chat.txt", *sorted((_CASES / "chat").glob("*.txt"))):
        for line in path.read_text("utf-8").splitlines():
            signs = (
                understand(dialogue.language, state, Hearing.typed(line)).signs
                for state in random.sample(states, _STATES_A_LINE)
            )
            close = [each.features for each in signs if each.features and each.evidence > 0]
            yield from (Example(line, False, features, len(close) ** -0.5) for features in close)


def fit(cases: list[Example]) -> dict[str, float]:
    """Logistic regression, by Adam."""
    occurrences = {(name, case.line) for case in cases for name in case.features}
    counts = Counter(name for name, _ in occurrences)
    names = {name: at for at, name in enumerate(sorted(counts)) if counts[name] >= _LEAST_LINES}
    cells = [
        (row, names[name], size)
        for row, case in enumerate(cases)
        for name, size in case.features.items()
        if name in names
    ]
    rows, columns, sizes = (np.array(each) for each in zip(*cells, strict=True))
    labels, shares = np.array([(case.is_ours, case.weight) for case in cases]).T
    weights, mean, square = np.zeros((3, len(counts)))
    for step in range(_STEPS):
        odds = np.bincount(rows, weights[columns] * sizes, len(cases))
        errors = shares * (1 / (1 + np.exp(-odds)) - labels)
        slope = np.bincount(columns, errors[rows] * sizes, len(counts)) + _SHRINKING * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = weights - 0.05 * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-8)
    return {name: weights[at] for name, at in names.items() if abs(weights[at]) >= _LEAST_WEIGHT}


def main() -> None:
    table = Path(str(addressee.WEIGHTS))
    # With no model, the dialogues run as the rules alone would have them.
    table.write_bytes(b"")
    weights = fit(list(examples(expert(), Random(1))))
    table.write_bytes("".join(f"{n}\t{weight:.2f}\n" for n, weight in weights.items()).encode())
    print(f"Wrote {len(weights)} weights to {table}")


if __name__ == "__main__":
    main()
