"""Square Button."""

from dataclasses import replace

from grammar.api import *
from grammar.modules.base import button
from solver.mods.square_button import BLANK, LABELS, RELEASES, action

_COLOUR = named({"yellow": "", "blue": "", "white": "", "black": "dark? grey|gray, charcoal"})
_NO_LABEL = any_of("no label|text|word|words|writing, nothing written?, empty|unlabelled|unlabeled")
_GLOW = {
    "steady": "solid|constant|static|stable, not flashing|flickering|blinking, no flicker",
    "flickering": "flashing|blinking|flickers|flashes|blinks|flicker|pulsing",
}
COLOUR = replace(button.COLOUR, values=_COLOUR)
LABEL = replace(button.LABEL, values=choice(named(LABELS), idiom(means(Value(BLANK), _NO_LABEL))))
_LIGHT = {"cyan": "light? blue, teal|turquoise|aqua", "orange": "red|amber", "green": ""}
STRIP = replace(
    button.STRIP,
    values=choice(named(_LIGHT, 0), rare(named(_GLOW, 1), -1.0)),
    shape=records(1, 2, 2),
    question="Strip colour? Steady or flickering?",
)
_ONLY_A_WORD = idiom("not actually|even|really? purple|jade|maroon|indigo")
"""These labels name colours that no button has."""
_GREEN = series(means(Name(STRIP.name), "light is|went|turned"), means(Value("green", 0), "green"))
"""Here that is no sign of a solved module."""
_ACTIONS = {
    "tap": "tap it",
    "tap matching": "tap it when the two seconds digits match",
    "hold": "hold it down",
}
_MOMENTS = {
    "sum 7": "when the seconds digits add up to seven",
    "sum 3 or 13": "when the seconds digits add up to three or thirteen",
    "sum 5": "when the seconds digits add up to five",
    "multiple of 7": "when the whole time, in seconds, is a multiple of seven",
    "prime or 0": "when the seconds are prime or zero",
    "after multiple of 4": "one second after the seconds digits add up to a multiple of four",
}


def play(bomb: Bomb) -> Steps:
    colour = yield from bomb.one(COLOUR)
    label = yield from bomb.one(LABEL)
    ruling = yield from bomb.decide(action, colour, label)
    lead = f"Square, {colour}, {label}:"
    yield Tell(ruling.result, _ACTIONS[ruling.result], lead, working=because(ruling.reason))
    if ruling.result == "hold":
        if bomb.entry(STRIP).cells[0] and not bomb.entry(STRIP).is_read:
            yield Ask(STRIP, start=0, asking="Steady or flickering?")
        strip, glow = yield from bomb.record(STRIP, 0)
        moment, lead = RELEASES[glow, strip], f"{glow.capitalize()} {strip}:"
        working = because(f"that is the rule for a {glow} {strip} strip")
        yield Tell(f"release {moment}", f"release {_MOMENTS[moment]}", lead, working=working)


def picture(scene: Scene) -> list[Panel]:
    (colour,), (label,), (strip, glow) = map(scene.tiles, MODULE.slots)
    doubtful = colour.doubtful or label.doubtful
    face = Tile(label.text.upper(), doubtful, "key", colour.colours, colour.text)
    strips = [replace(strip, form="upright", caption=glow.text)] if strip.text else []
    return [Panel.of("button", [face]), Panel.of("strip", strips)]


MODULE = Module(
    **described(__file__),
    slots=(COLOUR, LABEL, STRIP),
    play=play,
    phrases=choice(_ONLY_A_WORD, rare(_GREEN, -6.0)),
    redrawn=(STRIP,),
    picture=picture,
)
