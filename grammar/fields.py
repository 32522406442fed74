"""A field is something that the player reads out: a serial, a count, a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grammar.meanings import Cell, Into
from grammar.phrases import Mark, Phrase, optional, series
from grammar.vocabulary import spoken, spoken_run

Cells = tuple[Cell | None, ...]


@dataclass(frozen=True, eq=False)
class Field:
    key: str
    name: str
    values: Phrase
    """What fills it, with no keyword."""
    size: int = 1
    row: int = 0
    """Cells in a row, if there are several rows."""
    blocks: tuple[str, ...] = ()
    """Names of equal runs of rows that are asked for one by one, such as pages."""
    question: str = ""
    say: Callable[[Sequence[Cell]], str] = spoken_run
    fold: Callable[[Sequence[Cell]], tuple[Cell, bool] | None] | None = None
    """Makes the one cell from several words, and tells whether they are as expected."""
    join: Callable[[Cell, Cell], tuple[Cell, float] | None] | None = None
    """The value that two words may be together, and the cost of reading them so."""
    is_usual: Callable[[Sequence[Cell]], bool] | None = None
    """Judges a full block. An unusual one yields to other readings, or is confirmed."""
    self_checking: bool = False
    """The module can tell right readings from wrong ones, so doubt alone raises no question."""
    open_ended: bool = False
    """Its one value has any number of words, so only a full pause ends it."""
    echo: bool = False
    """Read back as soon as it is complete."""

    @property
    def row_size(self) -> int:
        return self.row or self.size

    @property
    def block_size(self) -> int:
        return self.size // max(len(self.blocks), 1)

    @property
    def bare(self) -> Phrase:
        return series(Mark(Into(self.key)), self.values)

    @property
    def resumed(self) -> Phrase:
        """Values right after the module's name, which go on with the field or start it over."""
        return series(Mark(Into(self.key, 0, self.size, resumes=True)), self.values)

    def select(self, selector: Phrase | str, start: int, stop: int, **how: bool) -> Phrase:
        """A clause that aims at some cells. Their values follow, now or after a pause."""
        return series(selector, Mark(Into(self.key, start, stop, **how)), optional(self.values))

    def row_at(self, index: int) -> tuple[int, int]:
        start = index - index % self.row_size
        return start, start + self.row_size

    def span_name(self, start: int, stop: int) -> str:
        block = self.blocks[start // self.block_size] if self.blocks else self.name
        if stop - start >= self.block_size:
            return block
        offset = start % self.block_size
        if not self.row:
            return f"{self.name.removesuffix('s')} {spoken(offset + 1)}"
        row = f"row {spoken(offset // self.row + 1)}"
        return f"{block} {row}" if self.blocks else row

    def rows(self, cells: Cells) -> list[str]:
        """Each row in words, leaving out what has not been read."""
        starts = range(0, len(cells), self.row_size)
        rows = (filled(cells[start : start + self.row_size]) for start in starts)
        return [self.say(row) if row else "" for row in rows]


def filled(cells: Cells) -> tuple[Cell, ...]:
    return tuple(cell for cell in cells if cell is not None)
