"""Two Lamps, an invented module: name a lamp, press a button, name another, press again."""

from grammar.edgework import BATTERIES
from grammar.fields import Field
from grammar.meanings import Value
from grammar.script import Answer, Script, Step

from grammar.api.entries import Notes
from grammar.syntax.phrases import series, table
from grammar.words.values import spoken

COLOUR = table({"white": Value(1), "yellow": Value(2)})
FIRST = Field("lamps.first", "first lamp", COLOUR)
SECOND = Field("lamps.second", "second lamp", COLOUR)


def press(button: int, then: Field | None = None) -> Answer:
    return Answer({"answer": str(button)}, (spoken(button),), (str(button),), "Press", then=then)


def decide(notes: Notes) -> Step:
    if question := notes.lacking(FIRST, BATTERIES):
        return question
    button = notes.number(FIRST) + notes.number(BATTERIES)
    if notes.missing(SECOND):
        return press(button, then=SECOND)
    return notes.lacking(SECOND) or press(button * notes.number(SECOND))


SCRIPT = Script("lamps", "Two Lamps", series("two lamps"), (FIRST, SECOND), decide)
