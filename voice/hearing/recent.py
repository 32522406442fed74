"""What the utterance before says about the next one."""

from dataclasses import replace

from grammar.api.entries import DOUBT
from grammar.dialogue.understand.choose import ACCEPTED, CERTAIN, NEAR_MISS
from grammar.events import Hearing, Reading

_WORDS_OF_TALK = 3
_ODDS_AMID_TALK = 1 / 8
"""Among other talk, a short word that sounds like one of ours is most often more of it."""
_USUAL_DROP = 4
"""The ratio of powers within which a player's next word usually comes."""
_LEAST_ODDS_WHEN_FAINT = 1 / 30
"""Low enough to lose music that passes for a word, and no lower: a clear word is asked about."""


class Recent:
    def __init__(self) -> None:
        self.amid_talk = False
        self._missed = ""
        self._players_power = 0.0

    def note(self, hearing: Hearing, power: float, is_other_talk: bool) -> None:
        """`power` is that of the utterance's loudest moment."""
        if hearing.confidence >= ACCEPTED and not is_other_talk:
            self._players_power = power
        if len(hearing.text.split()) >= _WORDS_OF_TALK:
            self.amid_talk = is_other_talk
        if hearing.readings:
            least = 0.0 if len(hearing.text.split()) == 1 else NEAR_MISS
            self._missed = hearing.text if least <= hearing.confidence < ACCEPTED else ""

    def weighed(self, hearing: Hearing, power: float, is_word_for_word: bool = False) -> Hearing:
        """If a sentence is heard word for word, the dialogue can tell whom it is for."""
        is_plain = is_word_for_word and len(hearing.text.split()) >= _WORDS_OF_TALK
        odds = _ODDS_AMID_TALK if self.amid_talk and not is_plain else 1.0
        if len(hearing.text.split()) == 1 and power * _USUAL_DROP < self._players_power:
            odds *= max((power * _USUAL_DROP / self._players_power) ** 2, _LEAST_ODDS_WHEN_FAINT)
        if odds < 1:
            ours = hearing.confidence * odds
            hearing = replace(hearing, confidence=ours / (ours + 1 - hearing.confidence))
        if self._missed and hearing.readings and hearing.confidence < CERTAIN:
            # This is probably the missed words over again, so the two hearings should agree.
            best, *others = hearing.readings
            rivals = sorted([*others, Reading(self._missed, DOUBT / 2)], key=lambda r: r.cost)
            hearing = replace(hearing, readings=(best, *rivals))
        return hearing
