"""All that a module's author needs, beside the words and the solver."""

from grammar.api import facts
from grammar.api.entries import DOUBT
from grammar.api.module import Module, OnStrike, Puzzle, Rules
from grammar.api.picture import ARROWS, Panel, Scene, Tile
from grammar.api.slots import Cells, Ends, Slot, filled, in_blocks, listed, records, rows, run
from grammar.api.steps import Ask, Asking, Check, Steps, Stuck, Tell, Wait, YesOrNo
from grammar.api.view import Bomb
from grammar.syntax.phrases import (
    Mark,
    Meaning,
    Phrase,
    Typed,
    any_of,
    choice,
    idiom,
    means,
    muted,
    optional,
    rare,
    repeat,
    series,
    table,
)
from grammar.words.marks import Axis, Cell, Name, Op, Part, Refusal, Times, Value

__all__ = [
    "ARROWS",
    "DOUBT",
    "Ask",
    "Asking",
    "Axis",
    "Bomb",
    "Cell",
    "Cells",
    "Check",
    "Ends",
    "Mark",
    "Meaning",
    "Module",
    "Name",
    "OnStrike",
    "Op",
    "Panel",
    "Part",
    "Phrase",
    "Puzzle",
    "Refusal",
    "Rules",
    "Scene",
    "Slot",
    "Steps",
    "Stuck",
    "Tell",
    "Tile",
    "Times",
    "Typed",
    "Value",
    "Wait",
    "YesOrNo",
    "any_of",
    "choice",
    "facts",
    "filled",
    "idiom",
    "in_blocks",
    "listed",
    "means",
    "muted",
    "optional",
    "rare",
    "records",
    "repeat",
    "rows",
    "run",
    "series",
    "table",
]
