"""The Bulb."""

from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.values import TYPED_COMMA
from solver.mods.bulb import COLOURS, plan

_CLEAR = "translucent|transparent|clear, not opaque"
_OPAQUE = "solid|frosted|milky|cloudy, not see through, not translucent|transparent|clear"
_STATE = choice(
    named({"on": "lit|glowing|shining", "off": "unlit|dark|out"}),
    idiom(named({"on": "not off, not go|turn off|out", "off": "not on|lit, not come back? on"})),
)
_WHEN = series("off|out", "on|at|after|with|when", "i? pressed|hit|pushed|pressing?")
_WENT_OFF = choice(
    means(Value("off"), series(_WHEN, "first press|one|button|time?")),
    means(Value("on"), series(_WHEN, "second press|one|button|time?")),
    *(means(Value(button), series(_WHEN, said(button))) for button in "IO"),
)
COLOUR = Slot("colour", colours(COLOURS), keywords="colour", question="Colour?")
_GLASS = rare(named({"see through": _CLEAR, "opaque": _OPAQUE}), -1.0)
GLASS = Slot("glass", _GLASS, question="See through or opaque?")
LIGHT = Slot("light", _STATE, question="On or off?")
FIRST = Slot(
    "first press",
    choice(_STATE, rare(_WENT_OFF, -6.0)),
    question="On or off, straight after the first press?",
    unprompted=False,
)
END = Slot("light now", _STATE, question="Then is it on or off?", unprompted=False)
_WORDS = {"i": "press india", "o": "press oscar", "unscrew": "unscrew", "screw": "screw in"}


def _tell(actions: str, lead: str, reason: str) -> Tell:
    words = tuple(_WORDS[action] for action in actions.split())
    return Tell(actions, words, lead, working=because(reason), supersedes=True)


def play(bomb: Bomb) -> Steps:
    colour, glass = (yield from bomb.one(COLOUR)), (yield from bomb.one(GLASS))
    light = yield from bomb.one(LIGHT)
    ruling = yield from bomb.decide(plan, colour, glass == "opaque", light == "on")
    actions, look, if_on, if_off = ruling.result
    warning = ". Watch the light at the first press" * (look == "first press")
    yield _tell(actions, f"{colour.capitalize()}, {glass}, {light}{warning}:", ruling.reason)
    if look:
        seen = yield from bomb.one(END if look == "end" else FIRST)
        if seen not in ("on", "off"):
            first, second, _ = actions.upper().split()
            if first == second:
                yield Ask(FIRST, start=0)
            seen = "off" if seen == first else "on"
        reason = f"the light was {seen} at the {look}"
        yield _tell(if_on if seen == "on" else if_off, f"{seen.capitalize()}:", reason)


def picture(scene: Scene) -> list[Panel]:
    (colour,), glass, light = map(scene.tiles, (COLOUR, GLASS, LIGHT))
    return [Panel.of("bulb", [replace(colour, form="lamp"), *glass, *light])]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    puzzle = {slot: [random.choice(slot.choices)] for slot in (COLOUR, GLASS, LIGHT, END)}
    return [{**puzzle, FIRST: puzzle[END]}]


MODULE = Module(
    **described(__file__),
    slots=(COLOUR, GLASS, LIGHT, FIRST, END),
    play=play,
    # "Clear, lit" is also an indicator.
    phrases=rare(series(_GLASS, optional(choice("and", TYPED_COMMA)), _STATE), -6.0),
    deal=deal,
    picture=picture,
)
