"""Capacitor Discharge."""

from grammar.api import Bomb, Module, Steps, Tell


def play(bomb: Bomb) -> Steps:
    yield Tell("hold", "hold the lever down until it drains")


MODULE = Module(
    "capacitor",
    "Capacitor Discharge",
    "capacitor discharge?, cap? discharge, needy cap, needy lever|capacitor",
    (),
    play,
    example="the capacitor is filling up",
    looks={
        "lever|handle": 0.7,
        "meter|gauge|bar|charge|charging": 0.3,
        "filling|fills|rising|climbing|building": 0.3,
        "needy|beeping": 0.3,
    },
    talk="""push pull almost nearly half halfway active activated woke alarm ticking buzzing bulb
    red""",
    needy=True,
)
