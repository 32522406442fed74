"""The state at a glance, for the terminal and the overlay."""

from dataclasses import dataclass

from grammar.edgework import EDGEWORK
from grammar.fields import Field, filled
from grammar.replies import prompt
from grammar.script import Answer, Confirm
from grammar.state import Bomb, State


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
    bomb, script = state.bomb, state.bomb.script
    shown = [
        field
        for field in (script.fields if script else ())
        if field.size > 1 or field is bomb.asked or filled(bomb.notes.cells(field))
    ]
    return Board(
        listening=not state.stopped,
        edgework=tuple(panel for field in EDGEWORK for panel in _panels(bomb, field)),
        module=script.title if script else "",
        panels=tuple(panel for field in shown for panel in _panels(bomb, field)),
        question=" ".join(prompt(bomb)),
        answer=bomb.step.shown if isinstance(bomb.step, Answer) else (),
        group=state.group,
    )


def _panels(bomb: Bomb, field: Field) -> list[Panel]:
    notes, step = bomb.notes, bomb.step
    doubtful = notes.doubtful_cells(field)
    if isinstance(step, Confirm) and step.field is field:
        doubtful |= set(range(step.start, step.stop))
    tiles = [
        Tile("") if cell is None else Tile(str(cell), index in doubtful)
        for index, cell in enumerate(notes.cells(field))
    ]
    rows = [tuple(tiles[at : at + field.row_size]) for at in range(0, field.size, field.row_size)]
    each = field.block_size // field.row_size
    names = field.blocks or (field.name,)
    return [Panel(name, tuple(rows[n * each :][:each])) for n, name in enumerate(names)]
