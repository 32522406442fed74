"""How players speak of what is on the bomb's casing."""

from grammar.syntax.phrases import Mark, Phrase, any_of, choice, idiom, means, rare, repeat, series
from grammar.words.edgework.batteries import BATTERIES, BATTERY_FOLLOW_UPS
from grammar.words.edgework.counts import (
    CLOSING,
    COMMA,
    COUNT,
    INEXACT,
    MOST_COUNTED,
    NOUNS,
    Manner,
)
from grammar.words.edgework.indicators import INDICATOR_FOLLOW_UPS, INDICATORS, any_label
from grammar.words.edgework.ports import PORT_FOLLOW_UPS, PORTS, any_port
from grammar.words.edgework.serial import CHARACTER, OF_SERIAL, PARITY, SERIAL, VOWELS
from grammar.words.marks import Name, Op, Value
from grammar.words.pasted import PASTED
from grammar.words.tallies import TALLIES, TALLY_FOLLOW_UPS
from grammar.words.values import LETTER, NUMBER

__all__ = ["CHARACTER", "COUNT", "EDGEWORK", "FOLLOW_UPS", "MOST_COUNTED", "PARITY", "SUBJECTS"]

_NONE_OF = choice(*(series(Mark(Name(slot)), means(Value(0), n)) for slot, n in NOUNS.items()))
_YES, _NO = "yes|yeah|yep|yup", "no|nope|nah|negative"


def _ticked(count: int) -> Phrase:
    """An indicator, a port or the vowel, and then whether it is there. Only lit labels matter."""
    vowel = series(Mark(Name("vowel")), means(Value("yes" if count else "no"), VOWELS), OF_SERIAL)
    things = choice(
        series("lit?", any_label("lit", count)), series(any_port(count), "port?"), vowel
    )
    return series(things, COMMA, _YES if count else _NO)


_TICKED = choice(_ticked(0), _ticked(1))
_CHECKLIST = choice(
    series(any_label("lit", 0), COMMA, _NO),
    idiom(series(any_label("lit"), COMMA, _YES)),
    idiom(series(Mark(Manner.TICKED), any_port(1), "port", COMMA, _YES)),
    series(Mark(Manner.TICKED), idiom(_TICKED), repeat(COMMA, idiom(_TICKED))),
)
EDGEWORK = choice(
    _CHECKLIST,
    idiom(series(INEXACT, f"{NOUNS['indicators']}|{NOUNS['ports']}")),
    idiom(series("no|neither|without", _NONE_OF, repeat(series("or|nor", _NONE_OF)))),
    SERIAL,
    BATTERIES,
    INDICATORS,
    PORTS,
    CLOSING,
    PASTED,
    TALLIES,
    LETTER,
    NUMBER,
    means(Value(0), "none"),
)
_THERE_IS = series(means(Op.SORRY, "wait|sorry|actually|oops", "hang|hold on"), "there's")
_ALSO = rare(means(Manner.ALSO, any_of("also, too, as well"), _THERE_IS), -0.3)
FOLLOW_UPS: dict[str, Phrase] = {
    "batteries": BATTERY_FOLLOW_UPS,
    "indicators": choice(INDICATOR_FOLLOW_UPS, _ALSO),
    "ports": choice(PORT_FOLLOW_UPS, _ALSO),
    **TALLY_FOLLOW_UPS,
}
"""What needs no keyword while that kind of edgework is the subject."""
COUNTED = {word: slot for slot, nouns in NOUNS.items() for word in nouns.split("|")}
SUBJECTS = {**COUNTED, "plate": "ports", "plates": "ports"}
