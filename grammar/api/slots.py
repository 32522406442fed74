"""A slot is something that the player reads out. All handling of it follows from its shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from grammar.api.fields import Field
from grammar.syntax.graph import lone_words
from grammar.syntax.phrases import NEVER, Phrase, marks_of
from grammar.words.marks import Cell, Value
from grammar.words.values import is_a_word, spoken, spoken_run

Cells = tuple[Cell | None, ...]
_LINES = ("top", "middle", "bottom")
FIELDS_ON_A_PAGE = len(_LINES)


class Ends(Enum):
    """When a slot that is not full counts as read."""

    NEVER = auto()
    IN_SILENCE = auto()
    """Or when the player moves on. A mere pause may be followed by more."""
    ON_A_PAUSE = auto()


@dataclass(frozen=True)
class Shape:
    """Nouns are what players call the parts, as `row|line`. The assistant uses the first."""

    size: int = 1
    least: int = 1
    ends: Ends = Ends.NEVER
    width: int = 0
    """Cells in a row, if there are rows."""
    cell_nouns: str = ""
    row_nouns: str = ""
    required: int = 0
    """For records: how many of a row's first cells it needs. Each value names its own cell."""
    block_nouns: str = ""
    block_rows: int = 0
    first_block: int = 1
    """The number that the first block bears."""
    fields: tuple[Field, ...] = ()
    """For a form: what each row holds."""

    @property
    def row_size(self) -> int:
        return self.width or self.size

    @property
    def block_size(self) -> int:
        return self.block_rows * self.width or self.size

    @property
    def is_list(self) -> bool:
        return self.ends is not Ends.NEVER

    def row_at(self, index: int) -> tuple[int, int]:
        start = index - index % self.row_size
        return start, start + self.row_size


def run(size: int, nouns: str = "") -> Shape:
    return Shape(size, size, cell_nouns=nouns)


def listed(least: int, most: int, nouns: str = "", ends: Ends = Ends.IN_SILENCE) -> Shape:
    return Shape(most, least, ends, cell_nouns=nouns)


def rows(count: int, width: int, nouns: str, cell_nouns: str = "") -> Shape:
    return Shape(count * width, count * width, Ends.NEVER, width, cell_nouns, nouns)


def records(most: int, width: int, required: int, nouns: str = "") -> Shape:
    return Shape(most * width, required, Ends.IN_SILENCE, width, "", nouns, required)


def in_blocks(shape: Shape, block_rows: int, nouns: str, first: int = 1) -> Shape:
    """Rows in equal groups, such as pages or panels."""
    return replace(shape, block_rows=block_rows, block_nouns=nouns, first_block=first)


def form(fields: Sequence[Field], nouns: str, cell_nouns: str) -> Shape:
    """Rows of different kinds and lengths, on two pages. Any further row needs a name."""
    table = rows(len(fields), max(len(field.places) for field in fields), nouns, cell_nouns)
    return replace(in_blocks(table, FIELDS_ON_A_PAGE, "page"), fields=tuple(fields))


class Constraint(NamedTuple):
    """What the game guarantees of a slot's values."""

    holds: Callable[[tuple[Any, ...]], bool]
    fault: str
    """What is said if they do not."""


@dataclass(frozen=True, eq=False)
class Slot:
    name: str
    values: Phrase
    """One value, or a few that belong together."""
    shape: Shape = Shape()
    keywords: Phrase | str = NEVER
    """Words before or after the values, which say that they are for this slot."""
    question: str = ""
    say: Callable[[Sequence[Cell]], str] = spoken_run
    misfit: Callable[[Cells], float] = lambda cells: 0.0
    """How unlikely the cells are, in nats. Such a reading yields to others, or is confirmed."""
    join: Callable[[Cell, Cell], tuple[Cell, float] | None] | None = None
    """The value that two words may be together, and the cost of reading them so."""
    meaning: Callable[[Cell], object] = lambda cell: cell
    """The same for values that are only other words for one thing."""
    counted_by: "Slot | None" = None
    """Holds the length of this list, if the player gives it."""
    pause: Cell | None = None
    """The value that a pause adds, where pauses carry meaning."""
    distinct: bool = False
    """No row holds a value twice, so one that comes again has only come round."""
    is_described: bool = False
    """Players may put a value in two ways running, as in "a butt, the pumpkin"."""
    unprompted: bool = True
    """Takes values with no keyword before it is asked for."""
    self_checking: bool = False
    """The module can tell right readings from wrong ones, so doubt alone raises no question."""
    echo: bool = False
    """Nothing else checks it, so each row is said back as it comes."""
    constraint: Constraint | None = None
    """It chooses among the readings, and values that break it get a question and no answer."""

    @cached_property
    def choices(self) -> tuple[Cell, ...]:
        marks = marks_of(self.values)
        return tuple(dict.fromkeys(mark.value for mark in marks if isinstance(mark, Value)))

    @cached_property
    def _accepted(self) -> frozenset[tuple[Cell, int | None]]:
        marks = marks_of(self.values)
        return frozenset((mark.value, mark.column) for mark in marks if isinstance(mark, Value))

    def choices_at(self, index: int) -> list[Cell]:
        columns = (None, index % self.shape.row_size)
        return [c for c in self.choices if any((c, at) in self._accepted for at in columns)]

    def takes(self, value: Value) -> bool:
        is_open = self.shape.fields and (is_a_word(value.value) or str(value.value).isdigit())
        return bool(is_open) or (value.value, value.column) in self._accepted

    @cached_property
    def single_words(self) -> frozenset[str]:
        """Those that are a value by themselves."""
        return lone_words(self.values)

    def span_name(self, start: int, stop: int) -> str:
        shape, names = self.shape, []
        if shape.fields and stop - start <= shape.width:
            return self._field_name(start, stop)
        if shape.block_rows:
            number = start // shape.block_size + shape.first_block
            names.append(_numbered(shape.block_nouns, number))
        if stop - start < shape.block_size and shape.row_nouns:
            names.append(_numbered(shape.row_nouns, start % shape.block_size // shape.width + 1))
        if stop - start < shape.row_size and shape.cell_nouns:
            names.append(_numbered(shape.cell_nouns, start % shape.row_size + 1))
        return " ".join(names) or self.name

    def _field_name(self, start: int, stop: int) -> str:
        at, cell = divmod(start, self.shape.width)
        field, (page, line) = self.shape.fields[at], divmod(at, FIELDS_ON_A_PAGE)
        name = field.name or f"{_numbered(self.shape.block_nouns, page + 1)} {_LINES[line]}"
        return name if stop - start > 1 else f"{name}, {_numbered(field.noun, cell + 1)}"

    def rows_of(self, cells: Cells) -> list[Cells]:
        size = self.shape.row_size
        return [cells[start : start + size] for start in range(0, len(cells), size)]


def _numbered(nouns: str, number: int) -> str:
    return f"{nouns.partition('|')[0]} {spoken(number)}"


def filled(cells: Sequence[Cell | None]) -> tuple[Cell, ...]:
    return tuple([cell for cell in cells if cell is not None])
