"""What the utterance before says about the next one."""

from dataclasses import replace

from grammar.events import Hearing, Reading
from grammar.notes import DOUBT
from grammar.understanding import ACCEPTED, CERTAIN, NEAR_MISS

_WORDS_OF_TALK = 3
_ODDS_AMID_TALK = 1 / 8
"""Among other talk, a short word that sounds like one of ours is most often more of it."""


class Recent:
    def __init__(self) -> None:
        self.amid_talk = False
        self._missed = ""

    def note(self, hearing: Hearing) -> None:
        if len(hearing.text.split()) >= _WORDS_OF_TALK:
            self.amid_talk = hearing.confidence < NEAR_MISS
        if hearing.readings:
            self._missed = hearing.text if NEAR_MISS <= hearing.confidence < ACCEPTED else ""

    def weighed(self, hearing: Hearing) -> Hearing:
        if self.amid_talk:
            ours = hearing.confidence * _ODDS_AMID_TALK
            hearing = replace(hearing, confidence=ours / (ours + 1 - hearing.confidence))
        if self._missed and hearing.readings and hearing.confidence < CERTAIN:
            # This is probably the missed words over again, so the two hearings should agree.
            best, *others = hearing.readings
            rivals = sorted([*others, Reading(self._missed, DOUBT / 2)], key=lambda r: r.cost)
            hearing = replace(hearing, readings=(best, *rivals))
        return hearing
