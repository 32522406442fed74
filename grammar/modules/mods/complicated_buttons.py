"""Complicated Buttons."""

from dataclasses import replace
from itertools import combinations, permutations

from grammar.api import *
from solver.mods.complicated_buttons import BUTTONS, LABELS, presses

_PLAIN, _PLACES = ("red", "blue", "white"), ("top", "middle", "bottom")


def _striped(pair: tuple[str, str]) -> Phrase:
    ways = (f"{one} and|with|slash? {other}" for one, other in permutations(pair))
    return rare(means(Value(" and ".join(pair), 0), *ways), -2.0)


_COLOUR = choice(
    named(_PLAIN, 0),
    *map(_striped, combinations(_PLAIN, 2)),
    means(Value("red and blue", 0), "purple"),
)
_LABEL = named(LABELS, 1)
FACES = Slot(
    "buttons",
    choice(_COLOUR, _LABEL, idiom(series(_COLOUR, _LABEL), series(_LABEL, "on|in?", _COLOUR))),
    records(BUTTONS, 2, 2, "button"),
    question="Top button?",
    echo=True,
)
_SAYS = "say|says|read|reads|labelled|labeled|saying"
_SHARED = (
    series(
        f"all three? buttons? {_SAYS}|are? {label}",
        *(Mark(mark) for row in range(BUTTONS) for mark in (Part(Axis.ROW, row), Value(label, 1))),
    )
    for label in LABELS
)


def play(bomb: Bomb) -> Steps:
    buttons = []
    for row, place in enumerate(_PLACES):
        if not filled(FACES.rows_of(bomb.entry(FACES).cells)[row]):
            yield Ask(FACES, start=2 * row, asking=f"{place.capitalize()} button?")
        buttons.append((yield from bomb.record(FACES, row)))
    ruling = yield from bomb.decide(presses, tuple(buttons))
    places = ", ".join(_PLACES[number - 1] for number in ruling.result)
    yield Tell(" ".join(map(str, ruling.result)), places, "Press", working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    tiles, order = scene.tiles(FACES), "".join(scene.answers[-1:]).split()
    turns = {int(number): str(turn) for turn, number in enumerate(order, 1)}
    faces = (
        replace(label, colours=face.colours, caption=face.text, mark=turns.get(number, ""))
        for number, (face, label) in enumerate(zip(tiles[::2], tiles[1::2], strict=True), 1)
    )
    return [Panel.of("from the top", faces, 1)]


MODULE = Module(
    **described(__file__),
    slots=(FACES,),
    play=play,
    phrases=idiom(series(_SAYS, _LABEL), idiom(*_SHARED)),
    picture=picture,
)
