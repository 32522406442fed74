"""The Bulb."""

from dataclasses import replace
from random import Random
from typing import Literal

from grammar.api import *
from grammar.words.marks import Item, Lamp
from grammar.words.values import TYPED_COMMA
from solver.mods.bulb import COLOURS, plan

_INSIDE = "see through|inside|into|filament|wire|coil"
_CLEAR = "translucent|transparent|clear|seethrough"
_OPAQUE = "opaque|solid|frosted|milky|cloudy|matte"
_ON = any_of("on, lit|lights|lighting up?, light up, glowing|glows|glow|shining|illuminated")
_OFF = "off|unlit|dark|out"
_NEVER = series("not|never", "go|went|turn|turned|come|came|switch|switched|stay|stayed? back?")
_STATE = choice(
    means(Value("on"), _ON, idiom(series(_NEVER, _OFF))),
    means(Value("off"), _OFF, idiom(series(_NEVER, _ON), "no light|glow")),
)
_WHEN = series("off|out", "on|at|after|with|when", "i? pressed|hit|pushed|pressing?")
_WENT_OFF = choice(
    means(Value("off"), series(_WHEN, "first press|one|button|time?")),
    means(Value("on"), series(_WHEN, "second press|one|button|time?")),
    *(means(Value(button), series(_WHEN, said(button))) for button in "IO"),
)
COLOUR = Slot("colour", colours(COLOURS), keywords="colour", question="Colour?")
_SEEN = choice(_CLEAR, series("can?", _INSIDE, optional(idiom(f"so it's? {_CLEAR}"))))
_GLASS = choice(
    means(Value("see through"), rare(_SEEN, -1.0), rare(f"not {_OPAQUE}", -4.0)),
    means(Value("opaque"), rare(_OPAQUE, -1.0), rare(series("not really?", _SEEN), -4.0)),
)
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
_LOOK, _AND = choice(COLOUR.values, _GLASS), series(optional(choice("and", TYPED_COMMA)), "it's?")
_SORTS: tuple[Literal["lit", "unlit"], ...] = ("lit", "unlit")
_CLR = choice(*(means(Item("indicators", "CLR", sort), f"{sort} clear") for sort in _SORTS))
_PHRASES = choice(
    rare(series(_CLR, "and?", table({sort: Lamp(sort) for sort in _SORTS})), -9.0),
    # Beside the bulb's looks, "lit" is said of no indicator, though "clear" is also one.
    rare(choice(series(_LOOK, _AND, _STATE), series(_STATE, "and? it's|glass", _LOOK)), -3.0),
    rare(series(choice(COLOUR.values, "it's|is"), _AND, _GLASS, _AND, _STATE), -6.0),
    idiom(series("bulb|light is?", _STATE)),
    idiom("did|done all that", "screwed|screwing|screw it? back? in|on", "i and o", "hang|hold on"),
)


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
    phrases=_PHRASES,
    deal=deal,
    picture=picture,
)
