"""Fits `grammar/syntax/prices.tsv` on the dialogues in `tests/cases/talk`.

Each line that can be read in several ways is an example for a log-linear model, labelled with the
reading after which its dialogue ends right. A Gaussian holds each price to its prior. The model
knows nothing of thresholds or drafts, so the dialogues are then played at the new prices, and a
price that makes one worse goes back to its prior.

`python -m fitting.prices` shows what a fit does for sets that it has not seen, and writes nothing.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from benchmarks.dialogues import play, verdict
from fitting.examples import dialogue_files
from grammar.dialogue.language.language import Language
from grammar.dialogue.understand import choose
from grammar.dialogue.understand.candidates import Reading, readings
from grammar.expert import expert
from grammar.syntax import prices
from grammar.syntax.prices import PRIORS, TABLE, Paid
from grammar.words.weighing import passed_over

Case = Mapping[str, Any]
Prices = Mapping[str, float]

_RANKS = {"wrong": 0, "unfinished": 1, "right": 2}
_SPREAD = 0.1
"""Of the Gaussian, in nats. Narrow, since most labels are the priors' own choices."""
_MOST_MOVE = 0.25
"""As a share of the prior, so that no price changes its sign."""
_MOST_RIVALS_TRIED = 2
_STEPS = 12


class Choice(NamedTuple):
    """The readings of one line, best first. Those with the same effect share a number."""

    costs: list[float]
    features: list[Paid]
    effects: list[int]
    right: int = 0


@dataclass
class Played:
    rank: int = 0
    choices: list[Choice] = field(default_factory=list)
    consulted: set[str] = field(default_factory=set)


class _Watched(dict[str, float]):
    """Prices that note who is asked for."""

    consulted: set[str]

    def __getitem__(self, name: str) -> float:
        self.consulted.add(name)
        return super().__getitem__(name)


class Player:
    """Plays dialogues at any prices."""

    def __init__(self) -> None:
        self._dialogue = expert()

    def play(self, case: Case, at: Prices, forced: tuple[int, int] | None = None) -> Played:
        """`forced` is the number of a choice, and the effect that is to win it."""
        played, language = Played(), self._dialogue.language
        language.tokens.cache_clear()
        language.parses.cache_clear()
        language.names_in.cache_clear()

        def watching(*arguments: Any, **options: Any) -> list[Reading]:
            found = readings(*arguments, **options)
            choice = _choice(language, found)
            if forced and forced[0] == len(played.choices):
                found = [r for r, e in zip(found, choice.effects, strict=True) if e == forced[1]]
            played.choices.append(choice)
            return found

        with _priced(at, played.consulted), patch.object(choose, "readings", watching):
            played.rank = _RANKS[verdict(case, play(self._dialogue, case["lines"]))]
        return played

    def examples(self, case: Case, played: Played) -> list[Choice]:
        """Of a dialogue that fails, only the one line that another reading would mend."""
        if played.rank == _RANKS["right"]:
            return [choice for choice in played.choices if any(choice.effects)]
        for at, choice in enumerate(played.choices):
            for effect in sorted(set(choice.effects))[1 : 1 + _MOST_RIVALS_TRIED]:
                if self.play(case, PRIORS, (at, effect)).rank == _RANKS["right"]:
                    return [choice._replace(right=effect)]
        return []


@contextmanager
def _priced(at: Prices, consulted: set[str]) -> Iterator[None]:
    watched = _Watched(at)
    watched.consulted = consulted
    with patch.object(prices, "PRICES", watched):
        yield


def _choice(language: Language, found: Sequence[Reading]) -> Choice:
    effects = [(r.work.notes.held, r.work.requests, r.work.refusal) for r in found]
    features = [
        r.work.paid + passed_over(language.tokens(r.words, r.scope.key), r.parsed) for r in found
    ]
    return Choice([float(r.cost) for r in found], features, [effects.index(e) for e in effects])


class _Examples:
    """The choices as arrays, with a row for each reading."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        rows = [(n, each, at) for n, each in enumerate(choices) for at in range(len(each.costs))]
        columns = {name: column for column, name in enumerate(PRIORS)}
        self.lines = np.array([n for n, _, _ in rows])
        self.costs = np.array([each.costs[at] - min(each.costs) for _, each, at in rows])
        self.is_right = np.array([each.effects[at] == each.right for _, each, at in rows])
        self.features = np.zeros((len(rows), len(columns)))
        for row, (_, each, at) in enumerate(rows):
            for name, times in each.features[at]:
                self.features[row, columns[name]] += times

    def _shares(self, moves: NDArray[np.float64], only_right: bool) -> NDArray[np.float64]:
        weights = np.exp(-self.costs - self.features @ moves) * (self.is_right | (not only_right))
        shares: NDArray[np.float64] = weights / np.bincount(self.lines, weights)[self.lines]
        return shares

    def loss(self, at: Prices) -> float:
        """In nats for each line."""
        moves = np.array([at[name] - prior for name, prior in PRIORS.items()])
        right = np.bincount(self.lines, self._shares(moves, False) * self.is_right)
        return float(-np.log(right).mean())

    def fitted(self) -> dict[str, float]:
        """By Newton's method."""
        priors = np.array(list(PRIORS.values()))
        moves, limit = np.zeros(len(priors)), _MOST_MOVE * np.abs(priors)
        for _ in range(_STEPS):
            shares = self._shares(moves, False)
            slope = self.features.T @ (self._shares(moves, True) - shares) + moves / _SPREAD**2
            weighted = self.features * shares[:, None]
            means = np.zeros((self.lines[-1] + 1, len(priors)))
            np.add.at(means, self.lines, weighted)
            curve = self.features.T @ weighted - means.T @ means + np.eye(len(priors)) / _SPREAD**2
            moves = np.clip(moves - np.linalg.solve(curve, slope), -limit, limit)
        pairs = zip(PRIORS.items(), moves, strict=True)
        return {name: round(prior + round(float(move), 1), 2) for (name, prior), move in pairs}


def _harmless(
    player: Player, cases: Sequence[Case], before: Sequence[Played], at: Prices
) -> dict[str, float]:
    """The prices, less the moves that make a dialogue worse."""
    at, now = dict(at), list(before)
    moved = {name for name in at if at[name] != PRIORS[name]}
    stale = [n for n, played in enumerate(now) if played.consulted & moved]
    # The closest calls go first, so that few dialogues have to be played twice.
    stale.sort(key=lambda n: _margin(before[n], at))
    fresh: list[int] = []
    while stale:
        n = stale.pop(0)
        now[n] = player.play(cases[n], at)
        if now[n].rank >= before[n].rank:
            fresh.append(n)
            continue
        suspects = [name for name in at if name in now[n].consulted and at[name] != PRIORS[name]]
        mends = (
            [name]
            for name in suspects
            if player.play(cases[n], at | {name: PRIORS[name]}).rank >= before[n].rank
        )
        undone = next(mends, suspects)
        at |= {name: PRIORS[name] for name in undone}
        stale = [n, *(each for each in fresh if now[each].consulted.intersection(undone)), *stale]
        fresh = [each for each in fresh if not now[each].consulted.intersection(undone)]
    return at


def _margin(played: Played, at: Prices) -> float:
    """By how much the closest of a dialogue's choices would still be won at these prices."""
    margins = []
    for costs, features, effects, _ in played.choices:
        moves = [sum((at[name] - PRIORS[name]) * n for name, n in paid) for paid in features]
        new = [cost + move for cost, move in zip(costs, moves, strict=True)]
        margins += [cost - new[0] for cost, effect in zip(new, effects, strict=True) if effect]
    return min(margins, default=np.inf)


def _examples(player: Player, cases: Sequence[Case]) -> tuple[list[Played], _Examples]:
    before = [player.play(case, PRIORS) for case in cases]
    pairs = zip(cases, before, strict=True)
    return before, _Examples([each for pair in pairs for each in player.examples(*pair)])


def fitted(cases: Sequence[Case]) -> dict[str, float]:
    player = Player()
    before, examples = _examples(player, cases)
    return _harmless(player, cases, before, examples.fitted())


def _cases(paths: Iterable[Path]) -> list[Case]:
    return [case for path in paths for case in json.loads(path.read_bytes())]


def fit() -> None:
    """Writes the fitted column. It starts from the priors, so running it again changes nothing."""
    at = fitted(_cases(dialogue_files()))
    rows = [line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines()]
    rows = [[*row[:2], str(at[row[0]])] if row[0] in at else row for row in rows]
    TABLE.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8", newline="\n")
    print(f"{sum(at[name] != PRIORS[name] for name in at)} of {len(at)} prices left their priors.")


def hold_out() -> None:
    """Fits on four sets in five, and plays the fifth."""
    paths, player = dialogue_files(), Player()
    unseen = _cases(paths[::5])
    at = fitted(_cases(path for path in paths if path not in paths[::5]))
    for name in (name for name in at if at[name] != PRIORS[name]):
        print(f"{PRIORS[name]:5} -> {at[name]:5} {name}")
    before, examples = _examples(player, unseen)
    pairs = zip(unseen, before, strict=True)
    changes = [player.play(case, at).rank - played.rank for case, played in pairs]
    better, worse = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    print(f"Of {len(unseen)} unseen dialogues, {better} are better and {worse} worse.")
    print(f"Loss for each line: {examples.loss(PRIORS):.4f} -> {examples.loss(at):.4f} nats.")


if __name__ == "__main__":
    hold_out()
