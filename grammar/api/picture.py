"""How a module looks, as tables of tiles. The terminal and the overlay know only these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from grammar.api.casing import Casing
from grammar.api.slots import Slot, filled
from grammar.api.steps import Check, Question
from grammar.api.view import Bomb, Stages

COLOURS = ("red", "blue", "yellow", "white", "black", "green", "orange", "purple")
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_LONGEST_ROW = 6

Form = Literal["key", "bare", "symbol", "lamp", "wire", "upright", "room"]
"""A wire lies across, and an upright is one that stands. Rooms make a map, with walls."""


@dataclass(frozen=True)
class Tile:
    text: str = ""
    """Empty until it has been read."""
    doubtful: bool = False
    form: Form = "key"
    colours: tuple[str, ...] = ()
    """Of COLOURS. The text or the caption must say as much, for those who cannot see them."""
    caption: str = ""
    mark: str = ""
    """What to do with it; in a room, one of ARROWS. Nothing else may give the answer away."""
    walls: tuple[str, ...] = ()
    """A room's closed sides, named as in ARROWS."""


@dataclass(frozen=True)
class Panel:
    name: str
    rows: tuple[tuple[Tile, ...], ...]

    @classmethod
    def of(cls, name: str, tiles: Iterable[Tile], width: int = _LONGEST_ROW) -> "Panel":
        each = tuple(tiles)
        return cls(name, tuple(each[at : at + width] for at in range(0, len(each), width)))


class Scene(Bomb):
    """One stage of a module, as far as it has been read and answered."""

    def __init__(
        self,
        stages: Stages,
        casing: Casing,
        stage: int = 0,
        answers: Sequence[str] = (),
        question: Question | None = None,
    ) -> None:
        super().__init__(stages, casing, "")
        self.stage, self.answers, self._question = stage, answers, question

    def tiles(self, slot: Slot) -> list[Tile]:
        """One for each cell. A list has only those that were read or are sure to come."""
        entry, shape, question = self.entry(slot), slot.shape, self._question
        doubtful = entry.doubtful_cells()
        if isinstance(question, Check) and question.slot is slot:
            doubtful |= set(range(question.start, question.stop))
        size = max(entry.draft.length, shape.least, entry.count or 0)
        size = shape.row_at(size - 1)[1] if shape.width else size
        return [
            Tile() if cell is None else Tile(str(cell), at in doubtful, colours=_named(str(cell)))
            for at, cell in enumerate(entry.cells[:size])
        ]

    def panels(self, *slots: Slot) -> list[Panel]:
        """As they look with no drawing code: a table for each, or for each of its blocks."""
        panels = []
        for slot in slots:
            tiles, size = self.tiles(slot), slot.shape.block_size
            panels += [
                Panel.of(
                    slot.span_name(at, at + size),
                    tiles[at : at + size],
                    slot.shape.width or _LONGEST_ROW,
                )
                for at in range(0, len(tiles), size)
                if slot.unprompted or self.entry(slot).values
            ]
        return panels

    def records(self, slot: Slot) -> list[tuple[list[Tile], str]]:
        """Each row that was begun, with its answer if it has one yet."""
        tiles, width, answers = self.tiles(slot), slot.shape.width, iter(self.answers)
        return [
            (tiles[row * width :][:width], next(answers, ""))
            for row, cells in enumerate(slot.rows_of(self.entry(slot).cells))
            if filled(cells)
        ]


def _named(text: str) -> tuple[str, ...]:
    return tuple(word for word in text.split() if word in COLOURS)
