"""Wire Placement. Players give one cell's colour, or every wire, or every cell."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from grammar.api import *
from grammar.words.operators import insisted
from grammar.words.values import ORDINALS
from solver.mods import wire_placement as rules
from solver.mods.wire_placement import CELLS, COLOURS, KEY_CELL


def _cell(cell: str) -> Phrase:
    aloud = series(said(cell[0].upper()), said(int(cell[1])))
    return choice(rare(aloud, -2.0), Typed(cell, lambda _: ()))


def _span(span: tuple[str, str]) -> Phrase:
    ways = (series(_cell(one), "to|and?", _cell(other)) for one, other in permutations(span))
    return rare(means(Value(" ".join(span), 1), *ways), -2.0)


def _counted(cell: str) -> Phrase:
    column, row = "abcd".index(cell[0]), int(cell[1]) - 1
    across = choice(
        f"{ORDINALS[column]} column|across",
        series("column", choice(said(column + 1), said(cell[0].upper()))),
    )
    down = choice(f"{ORDINALS[row]} row|down", series("row", said(row + 1)))
    place = choice(series(across, "and?", down), series(down, "and?", across))
    return rare(means(Value(cell, 1), place, series(place, "right?", "so?", _cell(cell))), -6.0)


def _say(cells: Sequence[Cell]) -> str:
    return " ".join(
        str(cell) if cell in COLOURS else " to ".join(map(spoken_run, str(cell).upper().split()))
        for cell in cells
    )


_COLOUR = colours(COLOURS, 0)
_PLACE = choice(squares(4, 4, 1), *map(_span, rules.SPANS), *map(_counted, CELLS))
_WIRE = choice(series(_COLOUR, "wire|one? from|at|on?", _PLACE), series(_PLACE, "is?", _COLOUR))
WIRES = Slot(
    "wires",
    choice(_COLOUR, _PLACE, rare(_WIRE, -1.0)),
    records(len(CELLS), 2, 2, "wire"),
    question="Colour at charlie three?",
    say=_say,
)
_ELSEWHERE = any_of("""one|wire next to it|that, one|wire beside|above|below|under it|that,
    wrong one|wire|square|cell|row|column, i? counted wrong""")
GRID = Slot("colours", colours(COLOURS), listed(1, len(CELLS)), say=with_commas)


def _grid(bomb: Bomb) -> dict[str, str]:
    """As far as it has been read."""
    wires = (row for row in WIRES.rows_of(bomb.entry(WIRES).cells) if None not in row)
    named = {cell: str(colour) for colour, place in wires for cell in str(place).split()}
    bare = [str(colour) for colour in bomb.entry(GRID).values]
    return dict(zip([KEY_CELL] if len(bare) == 1 else CELLS, bare, strict=False)) | named


def _tell(key_colour: str, cuts: Sequence[str] = ()) -> Tell:
    """With no cuts, the player checks all ten cells."""
    due = {c: colour for c, colour in rules.wanted(key_colour).items() if c in cuts or not cuts}
    return Tell(
        " ".join(cuts) or ", ".join(map(" ".join, due.items())),
        tuple(map(_say, due.items())),
        f"Charlie three is {key_colour}. Cut{'' if cuts else ' any that match:'}",
        working=because("that cell's colour picks ten cells, each with the colour to cut there"),
        supersedes=True,
    )


def _each_wire(bomb: Bomb) -> Steps:
    """A place that is given again is corrected."""
    rows = WIRES.rows_of(bomb.entry(WIRES).cells)
    taken, is_told = set[str](), False
    for row, cells in enumerate(rows):
        if not filled(cells):
            if len(taken) == len(CELLS):
                return
            yield Ask(WIRES, asking="Next wire?" * bool(taken), optional=is_told)
        if cells[1] and any(colour and place == cells[1] for colour, place in rows[row + 1 :]):
            continue
        colour, place = yield from bomb.record(WIRES, row)
        if twice := sorted(taken.intersection(place.split())):
            yield Ask(WIRES, f"I have {spoken_squares(twice)} already.", start=2 * row)
        if not taken and (is_told := KEY_CELL in place):
            yield _tell(colour)
        taken.update(place.split())


def play(bomb: Bomb) -> Steps:
    # Charlie three with no colour is only our question, said back.
    has_wires = set(bomb.entry(WIRES).values) - {KEY_CELL}
    slot = GRID if bomb.entry(GRID).values and not has_wires else WIRES
    if slot is WIRES:
        yield from _each_wire(bomb)
    elif len(bare := (yield from bomb.read(GRID))) == 1:
        yield _tell(bare[0])
        return
    elif len(bare) < len(CELLS):
        yield Ask(GRID, asking=f"From {spoken_squares([CELLS[len(bare)]])}?")
    if not rules.is_possible(grid := _grid(bomb)):
        yield Stuck("Those cannot be the wires. Correct one, or say start over.")
    yield _tell(grid[KEY_CELL], rules.cuts(grid))


def picture(scene: Scene) -> list[Panel]:
    grid, answer = _grid(scene), "".join(scene.answers[-1:])
    marks = rules.wanted(grid[KEY_CELL]) if "," in answer else dict.fromkeys(answer.split(), "cut")
    tiles = (
        Tile(
            grid.get(cell, ""),
            False,
            "key",
            (*grid.get(cell, "").split(),),
            cell,
            marks.get(cell, ""),
        )
        for cell in CELLS
    )
    return [Panel.of("from a1", tiles, rules.SIDE)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    spans = random.choice(list(rules.layouts(dict.fromkeys(CELLS, ""))))
    while True:
        wires = [(random.choice(COLOURS), span) for span in spans]
        if rules.cuts({cell: colour for colour, span in wires for cell in span}):
            return [{WIRES: [each for colour, span in wires for each in (colour, " ".join(span))]}]


MODULE = Module(
    **described(__file__),
    slots=(WIRES, GRID),
    play=play,
    phrases=choice(idiom(means(Op.MISTAKE, _ELSEWHERE)), insisted(COLOURS)),
    deal=deal,
    picture=picture,
)
