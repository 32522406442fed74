"""Caesar Cipher."""

from grammar.api import *
from solver.mods.caesar_cipher import LETTERS, offset, shifted

TEXT = word_slot(
    "letters",
    run(LETTERS, "letter"),
    question="Its five letters?",
    echo=True,
    constraint=Constraint(lambda text: len(set(text)) == LETTERS, "No letter comes twice."),
)


def play(bomb: Bomb) -> Steps:
    text = "".join((yield from bomb.read(TEXT)))
    by = yield from bomb.decide(offset)
    typed = shifted(text, by)
    way = "back" if by < 0 else "forward"
    reason = f"moves each letter {abs(by)} {way} in the alphabet" if by else "gives no shift"
    working = because(f"the edgework {reason}")
    yield Tell(typed, ", ".join(map(spoken, typed)), "Type", working=working)


MODULE = Module(**described(__file__), slots=(TEXT,), play=play)
