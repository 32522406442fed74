"""What the rest of the program asks of a recogniser."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from grammar.dialogue.language.listening import Listening
from grammar.events import Hearing
from models.sound import Floats

MOST_CONFIDENCE = 0.9999
"""Only what is typed is certain."""


class Impression(NamedTuple):
    """Of an utterance so far."""

    first: Hearing
    """At hand at once, and enough to tell whether to yield the floor."""
    considered: Callable[[], Hearing]
    """The one to act on. It may take a moment, so ask for it only when the turn may be over.

    An engine that has nothing to add gives the first again.
    """

    @classmethod
    def final(cls, hearing: Hearing) -> "Impression":
        return cls(hearing, lambda: hearing)


class Engine(Protocol):
    def prepare(self, listening: Listening) -> None:
        """Do now, while nobody speaks, what listening in this state needs."""

    def listen(self, listening: Listening) -> Callable[[Floats], Impression]:
        """Begin an utterance.

        The function returned is given each further piece of it, as 16 kHz audio cut at pauses,
        and returns what has been heard so far.
        """

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        """Add a word of the player's own, given recordings of it. False if that cannot be done."""
