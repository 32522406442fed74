"""Viterbi searches for a sequence of some words, with nothing tuned."""

from collections.abc import Iterable, Sequence
from math import log

import numpy as np

from models.head import BLANK, phone_numbers
from models.lexicon import pronunciations
from models.sound import Floats

_NEVER = -1e9


class WordLoop:
    """Each word is as likely as any other."""

    def __init__(self, words: Iterable[str]) -> None:
        distinct = sorted(set(words))
        if unknown := [word for word in distinct if not pronunciations(word)]:
            raise ValueError(f"No pronunciation is known for {', '.join(unknown)}.")
        ways = [(word, phone_numbers(way)) for word in distinct for way in pronunciations(word)]
        self._words, self._cost = [word for word, _ in ways], log(len(distinct))
        # A state for each phone, and one for the blank after it.
        labels = np.array([each for _, way in ways for phone in way for each in (phone, BLANK)])
        ends = np.cumsum([2 * len(way) for _, way in ways])
        self._labels, self._firsts = labels, np.append(0, ends[:-1])
        self._exits = np.stack([ends - 2, ends - 1], axis=1).ravel()
        self._step = np.zeros(len(labels))
        self._skip = np.where((labels != BLANK) & (labels != np.roll(labels, 2)), 0, _NEVER)
        self._step[self._firsts] = self._skip[self._firsts] = _NEVER

    def __call__(self, scores: Floats) -> list[str]:
        """The best words for the log-probabilities of each frame's phones."""
        best = np.full(len(self._labels), _NEVER)
        before = np.zeros(len(self._labels), int)
        """For each state, the index in `histories` of the words before its own."""
        histories: list[tuple[str, ...]] = [()]
        silence = 0.0

        def leaving(exits: np.ndarray) -> tuple[float, int]:
            """The score and history of the best path that is between words."""
            index = int(np.where(exits, best[self._exits], 2 * _NEVER).argmax())
            state = self._exits[index]
            histories.append((*histories[before[state]], self._words[index // 2]))
            return (best[state], len(histories) - 1) if best[state] > silence else (silence, 0)

        first_phones, last_phones = self._labels[self._firsts], self._labels[self._exits]
        for frame in scores:
            # A word cannot start on the phone that the last one ended on, but after a blank.
            phone = last_phones[best[self._exits].argmax()]
            free, held = leaving(last_phones >= 0), leaving(last_phones != phone)
            entry, history = np.where(first_phones == phone, np.c_[[*held]], np.c_[[*free]])
            moved, came = best.copy(), before.copy()
            for shift, allowed in ((1, self._step), (2, self._skip)):
                rival = np.roll(best, shift) + allowed
                came = np.where(rival > moved, np.roll(before, shift), came)
                moved = np.maximum(moved, rival)
            entered = entry - self._cost > moved[self._firsts]
            moved[self._firsts[entered]] = entry[entered] - self._cost
            came[self._firsts[entered]] = history[entered]
            best, before, silence = moved + frame[self._labels], came, silence + frame[BLANK]
        return list(histories[leaving(last_phones >= 0)[1]])


def in_order(choices: Sequence[Iterable[str]], scores: Floats) -> list[str]:
    """The best sentence that takes one word from each choice."""
    # For each count of frames, the best score and words that fill them.
    done: list[tuple[float, list[str]]] = [(s, []) for s in np.cumsum([0, *scores[:, BLANK]])]
    frames = scores.tolist()
    for choice in choices:
        before, done = done, [(_NEVER, [])] * len(done)
        for word, way in ((each, way) for each in choice for way in pronunciations(each)):
            labels = [each for phone in phone_numbers(way) for each in (phone, BLANK)]
            states: list[tuple[float, list[str]]] = [(_NEVER, [])] * len(labels)
            for at, frame in enumerate(frames):
                earlier = [before[at], before[at], *states]
                best = (
                    max(earlier[n + (label == BLANK) : n + 3]) for n, label in enumerate(labels)
                )
                states = [(s + frame[label], w) for (s, w), label in zip(best, labels, strict=True)]
                score, words = max(states[-2:])
                done[at + 1] = max(done[at + 1], (score, [*words, word]))
    return done[-1][1]
