"""Memory."""

from dataclasses import replace
from random import Random

from grammar.api import (
    DOUBT,
    Ask,
    Bomb,
    Cells,
    Module,
    OnStrike,
    Panel,
    Puzzle,
    Scene,
    Slot,
    Steps,
    Tell,
    Typed,
    because,
    choice,
    filled,
    rare,
    run,
    series,
)
from grammar.words.values import characters, numbers, spoken
from solver.base import memory
from solver.edgework import Edgework


def _repeats(cells: Cells) -> float:
    return DOUBT * (len(set(filled(cells))) < len(filled(cells)))


_NUMBER = choice(numbers(memory.NUMBERS), Typed("[1-4]{2,5}", characters))
DISPLAY = Slot(
    "display",
    _NUMBER,
    keywords="display|displays|screen|top|monitor, big|large|top|display|main number|digit|one?",
)
LABELS = Slot(
    "labels",
    _NUMBER,
    run(4, "button|label"),
    keywords="""buttons|labels|keys|below|under|underneath|beneath|bottom|row,
    small|little ones|numbers""",
    misfit=_repeats,
    self_checking=True,
)


def play(bomb: Bomb) -> Steps:
    presses: list[memory.Press] = []
    for _ in bomb.stages(memory.STAGES):
        display = yield from bomb.one(DISPLAY)
        yield from bomb.read(LABELS)
        labels = yield from bomb.likeliest(LABELS, lambda cells: not _repeats(cells))
        if labels is None:
            yield Ask(LABELS, "The labels are one to four, once each.", start=0)
            return
        ruling = memory.press(display, labels, presses)
        presses.append(press := ruling.result)
        yield Tell(
            f"label {press.label}",
            f"label {spoken(press.label)}",
            f"Display {spoken(display)}:",
            working=because(ruling.reason),
        )


def picture(scene: Scene) -> list[Panel]:
    labels = (
        replace(tile, form="symbol", mark="press" * (f"label {tile.text}" in scene.answers))
        for tile in scene.tiles(LABELS)
    )
    return [*scene.panels(DISPLAY), Panel.of("labels", labels)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [
        {DISPLAY: [random.choice(memory.NUMBERS)], LABELS: random.sample(memory.NUMBERS, 4)}
        for _ in range(memory.STAGES)
    ]


MODULE = Module(
    "memory",
    "Memory",
    "memory, memory game, numbers|number module|game, the numbers one",
    (DISPLAY, LABELS),
    play,
    example="memory, display three, buttons two four one three",
    reading=(
        "Say the big number on the display, then the four buttons' numbers from left to right."
    ),
    acting=(
        "Press the button with that number on it, then read me the next stage. There are "
        "five. A strike goes back to stage one."
    ),
    looks={
        "big|large number|digit": 0.6,
        "number|numbered|numeric buttons|keys": 0.5,
        "four buttons|numbers|keys": 0.3,
        "screen|display": 0.15,
        "under|underneath|below": 0.15,
        series("display|screen", _NUMBER): 0.3,
        series(_NUMBER, _NUMBER, _NUMBER, _NUMBER): 0.3,
    },
    talk="pressed reset",
    phrases=rare(choice("four little|small|numbered buttons|keys", "and four buttons|keys"), -3.0),
    stages=memory.STAGES,
    on_strike=OnStrike.STARTS_OVER,
    deal=deal,
    picture=picture,
)
