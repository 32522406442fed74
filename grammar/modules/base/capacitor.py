"""Capacitor Discharge."""

from grammar.api import *


def play(bomb: Bomb) -> Steps:
    yield Tell(
        "hold",
        "hold the lever down until it drains",
        working=because("it strikes if it fills, and the lever empties it"),
    )


MODULE = Module(
    **described(__file__),
    slots=(),
    play=play,
    needy=True,
)
