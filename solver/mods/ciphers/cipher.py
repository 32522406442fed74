"""What a cipher declares. Checking, asking and explaining follow from it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, NamedTuple

from solver.edgework import Edgework
from solver.mods.ciphers.alphabets import ImpossibleError

Screen = str | tuple[int, ...]
"""Letters and digits are text. One that has not been read, and need not be, is empty."""
Shown = tuple[Screen, ...]
Key = tuple[Any, ...]
"""One option of each setting."""
LENGTH = 6


class Setting(NamedTuple):
    """Something that the screens leave open."""

    options: Sequence[Any]
    rule: Callable[[Edgework], Any] | None = None
    """None if the player must be asked for it."""


class Guard(NamedTuple):
    """What the game guarantees of some screens."""

    screens: tuple[int, ...]
    holds: Callable[..., bool]
    fault: str

    def is_broken(self, shown: Shown) -> bool:
        own = [shown[at] for at in self.screens]
        return all(own) and not self.holds(*own)


class Hidden(NamedTuple):
    """What the first step must give, and the screens that it comes from."""

    screens: tuple[int, ...]
    is_plausible: Callable[[str], bool]


@dataclass(frozen=True, eq=False)
class Cipher:
    steps: tuple[str, ...]
    decrypt: Callable[..., Iterator[str]]
    """From the screens and then a key: each step's result."""
    encrypt: Callable[..., Shown]
    """From a word, a source of chance and then a key."""
    settings: tuple[Setting, ...] = ()
    guards: tuple[Guard, ...] = ()
    hidden: Hidden | None = None

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        return tuple(product(*(setting.options for setting in self.settings)))

    def key_for(self, edgework: Edgework, random: Random) -> Key:
        return tuple(
            rule(edgework) if rule else random.choice(options) for options, rule in self.settings
        )

    def puzzle(self, word: str, random: Random, key: Key) -> Shown:
        """As the game does, it draws again where a step would give no letter."""
        while True:
            try:
                return self.encrypt(word, random, *key)
            except ImpossibleError:
                continue
