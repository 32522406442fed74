"""What a module declares."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from grammar.api.picture import Picture
from grammar.api.slots import Slot
from grammar.api.steps import Steps
from grammar.api.view import Bomb
from grammar.syntax.phrases import NEVER, Phrase
from grammar.words.marks import Cell
from solver.edgework import Edgework

Puzzle = Sequence[Mapping[Slot, Sequence[Cell | None]]]
"""What each slot shows, stage by stage."""


class OnStrike(Enum):
    KEEPS_ALL = auto()
    REDRAWS_STAGE = auto()
    STARTS_OVER = auto()


@dataclass(frozen=True)
class Rules:
    """Published versions of a module's rules, the default first."""

    noun: str
    versions: tuple[str, ...]


@dataclass(frozen=True)
class Lookalike:
    """Another module that is read in the same way. Its answers bear its key as their `module`."""

    key: str
    title: str
    example: str
    deal: Callable[[Random, Edgework], Puzzle]


@dataclass(frozen=True)
class Namesake:
    """Another module, that this one's bare name opens, and how to tell that it was not meant."""

    key: str
    is_settled: Callable[[Sequence[str], Bomb], bool | None]
    """For our module or against it, by a line and by what the other holds. None if it is not."""
    is_meant: Callable[[Bomb, Bomb], bool]
    """From the same lines as our module holds them, and as the other does."""


@dataclass(frozen=True, eq=False)
class Module:
    key: str
    title: str
    names: Phrase | str
    """Text is a list of names, with commas between them."""
    slots: tuple[Slot, ...]
    """In the order in which players read them."""
    play: Callable[[Bomb], Steps]
    example: str
    """For help and the docs: what to say, with the module's name."""
    reading: str = ""
    """For a beginner: what to look at and read out, in a sentence or two."""
    acting: str = ""
    """Likewise, how to carry out the answer."""
    exchange: Sequence[str] = ()
    """For the docs: the player's lines up to an answer, if the example is not enough."""
    answer_format: str = ""
    after_strike: str = ""
    """For the docs, where a strike changes anything."""
    looks: str = ""
    """How players turn to it without its name, a sentence a line."""
    told_apart_by: str = ""
    """If others look like it: a question to which only this module's player says yes."""
    twin_of: str = ""
    shape: str = ""
    """The base module that it imitates, and the words for the shape that sets it apart."""
    talk: str = ""
    """Words that players use about it and mean nothing by, beyond the common ones."""
    phrases: Phrase = NEVER
    """Whatever its slots' shapes do not bring with them."""
    stages: int = 1
    builds_up: bool = False
    """Each stage's answer rests on those before, so that its number matters."""
    is_a_log: bool = False
    """Its stages come between other modules, all through the bomb."""
    is_perishable: bool = False
    """A strike or a solve elsewhere may change its answer."""
    needy: bool = False
    is_mod: bool = False
    is_favoured: bool = False
    """A mod that is expected on any bomb, as the base game's modules are."""
    on_strike: OnStrike = OnStrike.KEEPS_ALL
    redrawn: tuple[Slot, ...] = ()
    """What a strike may change, so that it is read anew."""
    rules: Rules | None = None
    deal: Callable[[Random, Edgework], Puzzle] | None = None
    """A random puzzle, for the demo and the tests. By default, any values in any slot."""
    picture: Picture | None = None
    """For the terminal and the overlay. By default, a table for each slot."""
    lookalikes: tuple[Lookalike, ...] = ()
    namesake: Namesake | None = None

    @cached_property
    def form(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.shape.fields), None)

    @property
    def is_rare(self) -> bool:
        """Its words count only after some sign of it."""
        return self.is_mod and not self.is_favoured


def described(file: str) -> dict[str, Any]:
    """The fields that are text, from the TOML file beside a module's own."""
    path = Path(file).with_suffix("")
    is_a_package = path.name == "__init__"
    home = path.parent if is_a_package else path
    data = home / "about.toml" if is_a_package else home.with_suffix(".toml")
    fields = {
        name: " ".join(text.split()) if isinstance(text, str) and name != "looks" else text
        for name, text in tomllib.loads(data.read_text("utf-8")).items()
    }
    return {"key": home.name, "is_mod": home.parent.name == "mods", **fields}
