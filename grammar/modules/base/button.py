"""The Button."""

from dataclasses import replace

from grammar.api import *
from grammar.words.values import TYPED_COMMA
from solver.base import button

_LABEL = choice(*(means(Value(label), label) for label in button.LABELS))
COLOUR = Slot("colour", colours(button.COLOURS), keywords="button, button colour, colour")
LABEL = Slot(
    "label",
    rare(_LABEL, 0.2),
    keywords="label|labelled|labeled|says|saying|reads|text|word|written|writing",
)
STRIP = Slot(
    "strip",
    colours((*button.COLOURS, "green", "orange", "purple")),
    keywords="strip|stripe|bar|band|light|led|line, strip|stripe|light colour",
    question="Strip colour?",
    unprompted=False,
)


_COLOUR = colours(button.COLOURS)
_NAMED_LABEL = series(means(Name(LABEL.name), ""), _LABEL)
_ANOTHER_TRY = series(
    any_of("on? this go|try|attempt, second go|try|attempt, now|time it came|lit up"),
    optional(TYPED_COMMA),
    "it's|it? is|was|went|turned?",
)


def play(bomb: Bomb) -> Steps:
    colour = yield from bomb.one(COLOUR)
    label = yield from bomb.one(LABEL)
    lead = f"{colour.capitalize()} {label}:"
    tapped = yield from bomb.decide(button.is_tapped, colour, label)
    if tapped.result:
        yield Tell("tap", "tap it", lead, working=because(tapped.reason))
        return
    yield Tell("hold", "hold it down", lead, working=because(tapped.reason))
    strip = yield from bomb.one(STRIP)
    release = button.release_digit(strip)
    digit, working = release.result, because(release.reason)
    words, shown = (f"release on a {each}" for each in (spoken(digit), digit))
    yield Tell(f"release {digit}", words, f"{strip.capitalize()}:", shown=(shown,), working=working)


def picture(scene: Scene) -> list[Panel]:
    (colour,), (label,), (strip,) = map(scene.tiles, (COLOUR, LABEL, STRIP))
    doubtful = colour.doubtful or label.doubtful
    face = Tile(label.text.upper(), doubtful, "lamp", colour.colours, colour.text)
    strips = [replace(strip, form="upright")] if strip.text else []
    return [Panel.of("button", [face]), Panel.of("strip", strips)]


MODULE = Module(
    **described(__file__),
    slots=(COLOUR, LABEL, STRIP),
    play=play,
    redrawn=(STRIP,),
    phrases=choice(
        rare(choice("i|i'll|to|gonna|and hold|press", "hold|press it|on|down|and"), -0.5),
        idiom(series(means(Name(COLOUR.name), ""), _COLOUR, optional(_NAMED_LABEL), "button")),
        # A new colour on another try is the strip's, unless it comes with a label.
        idiom(series(means(Name(STRIP.name), _ANOTHER_TRY), _COLOUR)),
        rare(
            series(_ANOTHER_TRY, _COLOUR, optional(TYPED_COMMA), "and? it? says|labelled?", _LABEL),
            -6.0,
        ),
        idiom(series(means(Op.SORRY, "hold on"), TYPED_COMMA)),
        idiom(series(_LABEL, "written|printed? on it")),
    ),
    picture=picture,
)
