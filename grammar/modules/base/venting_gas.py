"""Venting Gas."""

from grammar.api import *
from solver.base.venting_gas import KEYS

PROMPT = Slot(
    "prompt",
    choice(rare(means(Value("vent gas"), "vent gas"), -3.5), means(Value("detonate"), "detonate")),
    question="Vent gas, or detonate?",
)


def play(bomb: Bomb) -> Steps:
    prompt = yield from bomb.one(PROMPT)
    working = because(f"the answer to {prompt} is always {KEYS[prompt]}")
    yield Tell(KEYS[prompt], KEYS[prompt], f"{prompt.capitalize()}:", working=working)


MODULE = Module(
    **described(__file__),
    slots=(PROMPT,),
    play=play,
    phrases=idiom(
        series("says|asks|asking|reads", PROMPT.values),
        "y and|or? n",
        "yes and|or? no",
        "green screen|computer|text",
    ),
    needy=True,
)
