"""Capacitor Discharge."""

from pathlib import Path

from grammar.api import Bomb, Module, Steps, Tell, because


def play(bomb: Bomb) -> Steps:
    yield Tell(
        "hold",
        "hold the lever down until it drains",
        working=because("it strikes if it fills, and the lever empties it"),
    )


MODULE = Module(
    "capacitor",
    "Capacitor Discharge",
    "capacitor discharge?, cap? discharge, needy cap, needy lever|capacitor",
    (),
    play,
    example="the capacitor is filling up",
    reading="It has a lever and a meter that fills. There is nothing to read out.",
    acting="Hold the lever down until the meter is empty. It fills again, so come back to it.",
    looks=Path(__file__).with_suffix(".txt"),
    talk="""push pull almost nearly half halfway active activated woke alarm ticking buzzing bulb
    red""",
    needy=True,
)
