"""Venting Gas."""

from grammar.api import Bomb, Module, Slot, Steps, Tell, Value, because, choice, idiom, means, rare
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
    looks={
        "vent gas": 1.0,
        "detonate": 0.6,
        "needy|beeping|countdown": 0.35,
        "needy wants|asks|asking|says": 0.5,
        "computer|terminal|prompt|asks|asking|question": 0.45,
        "y and|or? n, yes and|or no": 0.5,
    },
    talk="mark green counting ticking alarm active activated woke whether wants",
    phrases=idiom("y and|or? n", "yes and|or? no", "green screen|computer|text"),
    needy=True,
)
