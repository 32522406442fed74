"""Memory."""

from dataclasses import replace
from itertools import permutations, product
from pathlib import Path
from random import Random

from grammar.api import (
    DOUBT,
    Ask,
    Bomb,
    Cells,
    Check,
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
    idiom,
    rare,
    run,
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
    keywords="""display|displays|screen|top|monitor, big|large|top|main number|digit|one?,
    display number|digit""",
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
    last = None
    for _ in bomb.stages(memory.STAGES):
        display = yield from bomb.one(DISPLAY)
        yield from bomb.read(LABELS)
        labels = yield from bomb.likeliest(LABELS, lambda cells: not _repeats(cells))
        if labels is None:
            yield Ask(LABELS, "The labels are one to four, once each.", start=0)
            return
        # One stage in a hundred is like the one before. A player says one twice more often.
        again = Check(LABELS, 0, bomb.entry(LABELS).cells, "That is the same as the last stage.")
        if (display, labels) == last and bomb.is_unasked(again):
            yield again
        last = display, labels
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
    """No stage comes twice, since that would be asked about."""
    every = list(product(memory.NUMBERS, permutations(memory.NUMBERS)))
    stages = random.sample(every, memory.STAGES)
    return [{DISPLAY: [display], LABELS: labels} for display, labels in stages]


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
    looks=Path(__file__).with_suffix(".txt"),
    told_apart_by="Are there four buttons with digits?",
    talk="pressed reset",
    phrases=idiom(
        "four little|small|numbered buttons|keys|numbers|digits",
        "and four buttons|keys",
        rare("display first and? then buttons|labels", -2.0),
    ),
    stages=memory.STAGES,
    on_strike=OnStrike.STARTS_OVER,
    deal=deal,
    picture=picture,
)
