"""A cipher checks itself: its answer is a word, and its screens keep to rules."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.dictionary import six_letter_words
from solver.mods.ciphers.alphabets import ImpossibleError
from solver.mods.ciphers.cipher import Cipher, Guard, Key, Shown


class Solution(NamedTuple):
    shown: Shown
    key: Key
    results: tuple[str, ...]
    """Of each step."""

    @property
    def word(self) -> str:
        return self.results[-1]


def faults(cipher: Cipher, shown: Shown) -> list[Guard]:
    return [guard for guard in cipher.guards if guard.is_broken(shown)]


def solution(cipher: Cipher, shown: Shown, key: Key) -> Solution | None:
    """Whether or not it is a word."""
    try:
        return Solution(shown, key, tuple(cipher.decrypt(*shown, *key)))
    except ImpossibleError:
        return None


def is_borne_out(cipher: Cipher, found: Solution) -> bool:
    return cipher.hidden is None or cipher.hidden.is_plausible(found.results[0])


@lru_cache(maxsize=512)
def words(cipher: Cipher, shown: Shown, keys: tuple[Key, ...]) -> tuple[Solution, ...]:
    """One for each dictionary word that the screens can give."""
    every = () if faults(cipher, shown) else (solution(cipher, shown, key) for key in keys)
    found = [each for each in every if each and each.word in six_letter_words()]
    best = [each for each in found if is_borne_out(cipher, each)] or found
    return tuple({each.word: each for each in reversed(best)}.values())


def fitting_keys(cipher: Cipher, shown: Shown, keys: Iterable[Key]) -> tuple[Key, ...]:
    """Those under which the first step gives what it must."""
    return tuple(key for key in keys if _later_steps(cipher, shown, key))


def lacks_its_hidden_word(cipher: Cipher, shown: Shown) -> bool:
    """False until the screens that give it have been read."""
    if cipher.hidden is None or not all(shown[at] for at in cipher.hidden.screens):
        return False
    return not any(_later_steps(cipher, shown, key) for key in cipher.keys)


def mends(cipher: Cipher, changes: Iterable[Shown], keys: tuple[Key, ...]) -> Iterator[Solution]:
    """Those of the changed screens that pass every check."""
    known = six_letter_words()
    for shown in changes:
        for key in () if faults(cipher, shown) else keys:
            try:
                *_, word = _later_steps(cipher, shown, key) or [""]
            except ImpossibleError:
                continue
            if word in known:
                yield Solution(shown, key, tuple(cipher.decrypt(*shown, *key)))


def _later_steps(cipher: Cipher, shown: Shown, key: Key) -> Iterator[str] | None:
    steps = cipher.decrypt(*shown, *key)
    try:
        return steps if not cipher.hidden or cipher.hidden.is_plausible(next(steps)) else None
    except ImpossibleError:
        return None
