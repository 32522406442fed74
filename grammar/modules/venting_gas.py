"""Venting Gas."""

from pathlib import Path

from grammar.api import (
    Bomb,
    Module,
    Slot,
    Steps,
    Tell,
    Value,
    because,
    choice,
    idiom,
    means,
    rare,
    series,
)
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
    "venting_gas",
    "Venting Gas",
    "venting gas?, vent, gas, needy vent|gas|computer, vent|gas thing|prompt",
    (PROMPT,),
    play,
    example="needy, vent gas",
    reading="Read me the question on its screen: vent gas, or detonate.",
    acting="Press Y for yes or N for no, before its timer runs out. It will ask again later.",
    looks=Path(__file__).with_suffix(".txt"),
    talk="mark green counting ticking alarm active activated woke whether wants",
    phrases=idiom(
        series("says|asks|asking|reads", PROMPT.values),
        "y and|or? n",
        "yes and|or? no",
        "green screen|computer|text",
    ),
    needy=True,
)
