"""How a module looks, as tables of tiles. The terminal and the overlay know only these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grammar.api.casing import Casing
from grammar.api.entries import Entry
from grammar.api.slots import Slot, filled
from grammar.api.steps import Check, Question
from grammar.api.view import Bomb, Stages

COLOURS = (
    "red",
    "blue",
    "yellow",
    "white",
    "black",
    "green",
    "orange",
    "purple",
    "magenta",
    "cyan",
)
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
    """What to do with it; in a room, one of ARROWS."""
    walls: tuple[str, ...] = ()
    """A room's closed sides, named as in ARROWS."""


Rows = tuple[tuple[Tile, ...], ...]


@dataclass(frozen=True)
class Panel:
    name: str
    rows: Rows
    as_read: Rows = ()
    """All that is shown of it where the answer is hidden. `drawn_twice` fills it in."""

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
        hides_answer: bool = False,
    ) -> None:
        super().__init__(stages, casing, "")
        self.stage, self.answers, self._question = stage, answers, question
        self.hides_answer = hides_answer
        """If so, there are no answers, and a picture may look nothing up in the manual."""

    def as_read(self) -> "Scene":
        return Scene(self._stages, self._casing, self.stage, (), self._question, hides_answer=True)

    def _drawn(self, slot: Slot) -> Entry:
        """That a slot was asked for at all may follow from the answer."""
        return Entry.empty(slot) if self.hides_answer and not slot.unprompted else self.entry(slot)

    def tiles(self, slot: Slot) -> list[Tile]:
        """One for each cell. A list has only those that were read or are sure to come."""
        entry, shape, question = self._drawn(slot), slot.shape, self._question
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
                if slot.unprompted or self._drawn(slot).values
            ]
        return panels

    def records(self, slot: Slot) -> list[tuple[list[Tile], str]]:
        """Each row that was begun, with its answer if it has one yet."""
        tiles, width, answers = self.tiles(slot), slot.shape.width, iter(self.answers)
        return [
            (tiles[row * width :][:width], next(answers, ""))
            for row, cells in enumerate(slot.rows_of(self._drawn(slot).cells))
            if filled(cells)
        ]


Picture = Callable[[Scene], Sequence[Panel]]


def drawn_twice(picture: Picture, scene: Scene) -> list[Panel]:
    """Each panel with its look in a scene that does not know the answer, and so cannot tell it."""
    as_read = {
        panel.name: tuple(tuple(replace(t, mark="", walls=()) for t in row) for row in panel.rows)
        for panel in picture(scene.as_read())
    }
    return [replace(panel, as_read=as_read.get(panel.name, ())) for panel in picture(scene)]


def _named(text: str) -> tuple[str, ...]:
    return tuple(word for word in text.split() if word in COLOURS)
