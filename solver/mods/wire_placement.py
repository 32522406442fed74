"""Wire Placement. A cell is a letter and a number, with "a1" at the top left."""

from collections.abc import Iterator, Mapping

SIDE, KEY_CELL = 4, "c3"
CELLS = tuple(f"{column}{row}" for row in range(1, SIDE + 1) for column in "abcd")
"""In reading order."""
SPANS = tuple(
    (one, other)
    for at, one in enumerate(CELLS)
    for other in (*CELLS[at + 1 : at + 2] * (one[0] != "d"), *CELLS[at + SIDE :][:1])
)
"""Where a wire may lie."""
_CUT = "yellow blue white white red blue black red yellow yellow".split()
_WHERE = {
    "black": "d2 a2 d3 b2 a1 c3 b1 c4 a3 d1",
    "blue": "d1 c4 d2 c1 b3 c2 d4 d3 c3 a1",
    "red": "d2 a1 d4 b4 c4 c1 a4 b1 a2 b2",
    "white": "a2 c4 b3 a1 b2 d3 d2 c1 a4 b4",
    "yellow": "d1 d4 b2 c1 b3 b1 b4 c2 a3 a4",
}
COLOURS = tuple(_WHERE)


def wanted(key_colour: str) -> dict[str, str]:
    """In reading order, the cells at which a wire is cut if it has the colour given."""
    colours = dict(zip(_WHERE[key_colour].split(), _CUT, strict=True))
    return {cell: colours[cell] for cell in CELLS if cell in colours}


def cuts(grid: Mapping[str, str]) -> list[str]:
    return [cell for cell, colour in wanted(grid[KEY_CELL]).items() if grid[cell] == colour]


def layouts(grid: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], ...]]:
    """Each way to join all these cells in pairs of one colour."""
    if not grid:
        yield ()
        return
    first = min(grid)
    for span in (each for each in SPANS if each[0] == first and grid.get(each[1]) == grid[first]):
        rest = {cell: colour for cell, colour in grid.items() if cell not in span}
        yield from ((span, *others) for others in layouts(rest))


def is_possible(grid: Mapping[str, str]) -> bool:
    """The game fills the grid with wires, of which at least one is to be cut."""
    return len(grid) == len(CELLS) and any(layouts(grid)) and bool(cuts(grid))
