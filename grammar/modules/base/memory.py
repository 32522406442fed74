"""Memory."""

from dataclasses import replace
from itertools import permutations, product
from random import Random

from grammar.api import *
from solver.base import memory


def _repeats(cells: Cells) -> float:
    return DOUBT * (len(set(filled(cells))) < len(filled(cells)))


_NUMBER = digits(range(1, 5))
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
    constraint=Constraint(
        lambda cells: not _repeats(cells), "The labels are one to four, once each."
    ),
)


def play(bomb: Bomb) -> Steps:
    presses: list[memory.Press] = []
    last = None
    for _ in bomb.stages(memory.STAGES):
        display = yield from bomb.one(DISPLAY)
        labels = yield from bomb.read(LABELS)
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
    **described(__file__),
    slots=(DISPLAY, LABELS),
    play=play,
    phrases=idiom(
        "four little|small|numbered buttons|keys|numbers|digits",
        "and four buttons|keys",
        rare("display first and? then buttons|labels", -2.0),
    ),
    stages=memory.STAGES,
    builds_up=True,
    on_strike=OnStrike.STARTS_OVER,
    deal=deal,
    picture=picture,
)
