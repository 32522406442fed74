"""The state at a glance, for the terminal and the overlay."""

from dataclasses import dataclass

from grammar.api.casing import COUNTS, SERIAL
from grammar.api.entries import Entry
from grammar.api.steps import Check
from grammar.dialogue.progress import progress
from grammar.dialogue.prompts import prompt
from grammar.dialogue.state import Place, State


@dataclass(frozen=True)
class Tile:
    text: str
    """Empty until it has been read."""
    doubtful: bool = False


@dataclass(frozen=True)
class Panel:
    name: str
    rows: tuple[tuple[Tile, ...], ...]


@dataclass(frozen=True)
class Board:
    listening: bool
    edgework: tuple[Panel, ...]
    module: str = ""
    panels: tuple[Panel, ...] = ()
    question: str = ""
    answer: tuple[str, ...] = ()
    """In groups."""
    group: int | None = None
    """The group to light."""


def board_of(state: State) -> Board:
    notes, so_far = state.notes, progress(state.notes)
    slots = notes.module.slots if notes.module else ()
    entries = (notes.entry(Place(slot, so_far.stage)) for slot in slots)
    shown = [entry for entry in entries if entry.values or entry.slot.unprompted]
    edgework = (notes.casing.entry(slot) for slot in (SERIAL, *COUNTS))
    return Board(
        listening=not state.stopped,
        edgework=tuple(panel for entry in edgework for panel in _panels(entry, so_far.question)),
        module=notes.module.title if notes.module else "",
        panels=tuple(panel for entry in shown for panel in _panels(entry, so_far.question)),
        question=" ".join(prompt(notes)),
        answer=tuple(group for tell in so_far.latest for group in tell.shown or (tell.answer,)),
        group=state.group,
    )


def _panels(entry: Entry, question: object) -> list[Panel]:
    slot, shape, doubtful = entry.slot, entry.slot.shape, entry.doubtful_cells()
    if isinstance(question, Check) and question.slot is slot:
        doubtful |= set(range(question.start, question.stop))
    tiles = [
        Tile("") if cell is None else Tile(str(cell), at in doubtful)
        for at, cell in enumerate(entry.cells)
    ]
    rows = [tuple(tiles[at : at + shape.row_size]) for at in range(0, shape.size, shape.row_size)]
    each = shape.block_size // shape.row_size
    return [
        Panel(slot.span_name(start, start + shape.block_size), tuple(rows[n * each :][:each]))
        for n, start in enumerate(range(0, shape.size, shape.block_size))
    ]
