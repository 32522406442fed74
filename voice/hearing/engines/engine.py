"""What the rest of the program asks of a recogniser."""

from collections.abc import Callable, Iterable
from typing import Protocol

from grammar.events import Hearing
from grammar.syntax.graph import Position
from models.sound import Floats


class Engine(Protocol):
    def listen(self, grammar: Position) -> Callable[[Floats], Hearing]:
        """Begin an utterance.

        The function returned is given each further piece of it, as 16 kHz audio cut at pauses,
        and returns what has been heard so far.
        """

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        """Add a word of the player's own, given recordings of it. False if that cannot be done."""
