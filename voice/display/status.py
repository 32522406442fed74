"""The line above the prompt: whether it is listening, how loud that is, and on what."""

from dataclasses import dataclass
from enum import Enum

from voice.printable import printable

METER_STEPS = 10


class Activity(Enum):
    """Each has its word and its colour."""

    LISTENING = "LISTENING", "ansigreen"
    HEARING = "HEARING YOU", "ansibrightgreen"
    SPEAKING = "SPEAKING", "ansicyan"
    KEY_UP = "HOLD {key} TO TALK", "ansiyellow"
    MUTED = "MUTED BY {key}", "ansired"
    STOPPED = 'STOPPED: SAY "START LISTENING"', "ansired"
    NO_MICROPHONE = "NO MICROPHONE: TYPE", "ansired"
    TYPING = "TYPING", "ansigreen"


@dataclass(frozen=True)
class Status:
    activity: Activity = Activity.TYPING
    microphone: str = ""
    level: int = 0
    """Out of METER_STEPS."""
    key: str = ""
    coming: str = ""
    """How far the large ear has come."""

    def styled(self) -> list[tuple[str, str]]:
        """As prompt_toolkit takes it."""
        words, colour = self.activity.value
        label = printable(words.format(key=self.key.upper()))
        coming = f"({self.coming}) " * bool(self.coming)
        meter = f" [{'#' * self.level:<{METER_STEPS}}] {coming}{printable(self.microphone)}"
        return [(f"bg:{colour} ansiblack", f" {label:<11} "), ("", meter * bool(self.microphone))]
