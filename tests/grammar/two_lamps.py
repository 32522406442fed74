"""Two Lamps, an invented module: name a lamp and press a button, and then once more."""

from grammar.api import *

LAMP = Slot("lamp", colours(("white", "orange")), keywords="lamp|bulb", question="Which colour?")


def button(lamp: str, earlier: int, edgework: Edgework) -> int:
    return earlier + (1 if lamp == "white" else 2 if edgework.batteries < 2 else 3)


def play(bomb: Bomb) -> Steps:
    pressed = 0
    for _ in bomb.stages(2):
        lamp = yield from bomb.one(LAMP)
        pressed = yield from bomb.decide(button, lamp, pressed)
        yield Tell(str(pressed), f"press {spoken(pressed)}", lead=f"{lamp.capitalize()}:")


MODULE = Module(
    key="lamps",
    title="Two Lamps",
    names="two lamps, lamps",
    slots=(LAMP,),
    play=play,
    example="two lamps, the lamp is white",
    looks="a pair of lanterns\ntwo lanterns over some keys",
    stages=2,
)
