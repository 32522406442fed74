"""What goes into the dialogue, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Reading:
    text: str
    cost: float = 0.0
    """How much less likely than the best reading, in nats."""


@dataclass(frozen=True)
class Hearing:
    """One utterance: its readings, best first, and the chance that it was meant for us."""

    readings: tuple[Reading, ...]
    confidence: float = 1.0
    may_lack_words: bool = False
    """There was noise enough to drown one."""

    @classmethod
    def typed(cls, text: str) -> "Hearing":
        return cls((Reading(text),))

    @property
    def is_spoken(self) -> bool:
        """Only what is typed is certain, down to its spelling."""
        return self.confidence < 1 or len(self.readings) > 1

    @property
    def text(self) -> str:
        return self.readings[0].text if self.readings else ""


@dataclass(frozen=True)
class Heard:
    text: str
    used: str = field(default="", compare=False)
    """Only the words that meant something to us."""


@dataclass(frozen=True)
class Ignored:
    text: str


@dataclass(frozen=True)
class Silence:
    """The player waited, and that had an effect, such as to end a list."""


@dataclass(frozen=True)
class Line:
    """A piece of speech that is rendered, and cached, by itself."""

    text: str
    brisk: bool = False
    group: int | None = None
    """Which group of the answer this is."""


@dataclass(frozen=True)
class Say:
    lines: tuple[Line, ...]
    pace: int = 0
    """Steps faster, or slower if negative, than the player's usual rate."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True)
class Tone:
    name: Literal["tick", "puzzled", "muted", "unmuted"]


@dataclass(frozen=True)
class Solved:
    """The player is told to enter something new."""

    module: str
    data: Mapping[str, str]


Event = Heard | Ignored | Silence | Say | Tone | Solved


def discreet(event: Event) -> Event:
    """Without any word of the player's that was not used."""
    if isinstance(event, Heard):
        return Heard(event.used, event.used)
    return Ignored("(other talk)") if isinstance(event, Ignored) and event.text else event
