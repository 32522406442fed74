"""Maze. Players give bare coordinates in either order, so the order is never assumed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby
from random import Random

from grammar.api import *
from grammar.words.values import ORDINALS
from solver.base.maze import MAZES, MOVES, SIDE, Maze, Spot, maze_with

_NUMBERS = range(1, SIDE + 1)
_AXES = (
    ("column|columns|col|x", "left", "right", "across|over|along|right|in"),
    ("row|rows|line|y", "top", "bottom", "down"),
)


def _along(axis: int) -> Phrase:
    """A coordinate that names its axis. It is held as text, and a bare one as a number."""
    nouns, start, end, onwards = _AXES[axis]
    unit = f"{nouns}|one|dot|dots|square|squares|spot?"

    def counted(n: int) -> Phrase:
        return series(choice(said(n), ORDINALS[n - 1]), unit)

    def ways(n: int) -> Phrase:
        back = SIDE + 1 - n
        edge = {1: f"{start}|{start}most", SIDE: f"{end}|{end}most|last"}.get(n)
        return means(
            Value(str(n), axis),
            series(nouns, "number?", said(n)),
            series(ORDINALS[n - 1], nouns),
            rare(
                series(
                    counted(n), choice(f"from {start}", series(onwards, optional(f"from {start}")))
                ),
                -1.0,
            ),
            rare(series(counted(back), "up?" if axis else "", f"from {end}"), -1.2),
            *([f"{edge} {nouns}|edge"] if edge else []),
            *([f"far {edge}"] if edge and not axis else []),
            *([f"second to? last {nouns}"] if n == SIDE - 1 else []),
            *([series(nouns, said("ABCDEF"[n - 1]))] if not axis else []),
        )

    return rare(choice(*map(ways, _NUMBERS)), -0.5)


_CORNERS = (
    idiom(
        series(f"{vertical} {side} corner", Mark(Value(str(column), 0)), Mark(Value(str(row), 1)))
    )
    for vertical, row in (("top|upper", 1), ("bottom|lower", SIDE))
    for side, column in (("left", 1), ("right", SIDE))
)
_BARE = choice(*(means(Value(n), said(n)) for n in _NUMBERS))
_SQUARE = Typed(
    "[a-f][1-6]", lambda token: (Value(str("abcdef".index(token[0]) + 1), 0), Value(token[1], 1))
)
_WORDED = choice(_along(0), _along(1), *_CORNERS)
_COORDINATE = choice(
    _WORDED,
    *(series(means(Value(str(n), 0), said("ABCDEF"[n - 1])), _BARE) for n in _NUMBERS),
    _BARE,
    _SQUARE,
)


def _say(cells: Sequence[Cell]) -> str:
    named = len(cells) == 2 and any(isinstance(cell, str) for cell in cells)
    return (
        f"column {spoken(cells[0])} row {spoken(cells[1])}"
        if named
        else " ".join(map(spoken, cells))
    )


def _spots(name: str, most: int, keywords: str, question: str) -> Slot:
    return Slot(name, _COORDINATE, records(most, 2, required=2), keywords, question, _say)


RINGS = _spots(
    "circle",
    2,
    """circle|circles|ring|rings|marker|markers|green|indicator|circled,
    green circle|circles|ring|rings|marker|markers|one|ones|dot""",
    "Green circle?",
)
START = _spots(
    "start",
    1,
    """start|starting|white|light|square|me|player|from|position, white light|dot|square|one|thing,
    i'm|we're at|on|in, i am, i start, start|starting point|position""",
    "White light?",
)
GOAL = _spots(
    "goal",
    1,
    """goal|triangle|red|finish|end|target|exit|destination, red triangle|one|thing|arrow,
    get|go|going|heading|arrive to, arrive|reach""",
    "Red triangle?",
)
ORDER = Slot(
    "order",
    choice(
        idiom(
            means(
                Value("column"),
                any_of(
                    """column|columns|x|across first, column then|and|comma? row, x then|and? y,
                    across then|and? down, columns then|and? rows, column before row"""
                ),
            )
        ),
        idiom(
            means(
                Value("row"),
                any_of(
                    """row|rows|down first, row then|and|comma? column, down then|and? across,
                    rows then|and? columns, row before column"""
                ),
            )
        ),
    ),
)
_WHICH_ORDER = YesOrNo(
    "Column first?", *((Name("order"), Value(first)) for first in ("column", "row"))
)


def _placed(slot: Slot, nouns: str) -> Phrase:
    """A noun is cheap to pass over where no number follows it, so these hold on to it."""
    name = means(Name(slot.name), nouns)
    return rare(
        choice(
            series(name, "is? in|at|on?", choice(_SQUARE, _WORDED)),
            idiom(series(name, "is? in|at|on square")),
            series(_SQUARE, Mark(Op.TRAILING), name),
        ),
        -1.0,
    )


def _spot(cells: Sequence[Cell], first: str) -> Spot:
    is_bare = all(isinstance(cell, int) for cell in cells)
    column, row = cells[::-1] if is_bare and first == "row" else cells
    return int(column), int(row)


def _read(bomb: Bomb, slot: Slot) -> Asking[list[Sequence[Cell]]]:
    entry = bomb.entry(slot)
    if not entry.is_read:
        yield Ask(slot)
    yield from bomb.doubts(slot)
    return [filled(row) for row in slot.rows_of(entry.cells) if filled(row)]


def _mazes(bomb: Bomb, rings: Sequence[Sequence[Cell]]) -> dict[str, Maze]:
    """For each order of coordinates that may be the player's."""
    orders = [str(order) for order in bomb.entry(ORDER).values or ("column", "row")]
    return {
        first: maze
        for first in orders
        if (maze := maze_with(*(_spot(ring, first) for ring in rings)))
    }


def play(bomb: Bomb) -> Steps:
    mazes = _mazes(bomb, (yield from _read(bomb, RINGS)))
    if not mazes:
        yield Ask(RINGS, "No maze has that.", start=0)
    (start,), (goal,) = (yield from _read(bomb, START)), (yield from _read(bomb, GOAL))
    routes = {maze.route(_spot(start, first), _spot(goal, first)) for first, maze in mazes.items()}
    if len(routes) > 1:
        yield _WHICH_ORDER
    if not (route := routes.pop()):
        yield Ask(GOAL, "That is where you start.", start=0)
    legs = [(move, len(list(run))) for move, run in groupby(route)]
    words = tuple(move if count == 1 else f"{move} {spoken(count)}" for move, count in legs)
    first, maze = next(iter(mazes.items()))
    spots = (*maze.rings, _spot(start, first), _spot(goal, first))
    reason = "column first: the maze with circles at {} {} and {} {}, from {} {} to {} {}"
    yield Tell(
        " ".join(route),
        words,
        shown=tuple(f"{ARROWS[move]}{count}" for move, count in legs),
        working=because(reason.format(*chain(*spots))),
    )


def picture(scene: Scene) -> list[Panel]:
    rings, starts, goals = (
        [filled(row) for row in slot.rows_of(scene.entry(slot).cells) if None not in row]
        for slot in (RINGS, START, GOAL)
    )
    mazes = _mazes(scene, rings) if rings else {}
    if not scene.answers and (len(set(mazes.values())) != 1 or scene.doubts(RINGS)):
        return scene.panels(RINGS, START, GOAL)
    first, maze = next(iter(mazes.items()))
    signs = dict.fromkeys(maze.rings, Tile("○", colours=("green",)))
    for slot, spots, sign, colour in ((START, starts, "■", "white"), (GOAL, goals, "▲", "red")):
        if spots and (scene.answers or len({_spot(spots[0], order) for order in mazes}) == 1):
            signs[_spot(spots[0], first)] = Tile(sign, bool(scene.doubts(slot)), colours=(colour,))
    moves = "".join(scene.answers).split()
    arrows = _arrows(_spot(starts[0], first), moves) if moves else {}
    rooms = (
        replace(
            signs.get(spot, Tile()),
            form="room",
            mark=arrows.get(spot, ""),
            walls=tuple(move for move in MOVES if not maze.step(spot, move)),
        )
        for spot in ((column, row) for row in _NUMBERS for column in _NUMBERS)
    )
    return [Panel.of("from ■ to ▲", rooms, SIDE)]


def _arrows(spot: Spot, moves: Sequence[str]) -> dict[Spot, str]:
    arrows = {}
    for move in moves:
        arrows[spot] = ARROWS[move]
        spot = (spot[0] + MOVES[move][0], spot[1] + MOVES[move][1])
    return arrows


def deal(random: Random, edgework: Edgework) -> Puzzle:
    start, goal = random.sample([(column, row) for column in _NUMBERS for row in _NUMBERS], 2)
    spots = {RINGS: random.choice(random.choice(MAZES).rings), START: start, GOAL: goal}
    return [{slot: list(map(str, spot)) for slot, spot in spots.items()}]


MODULE = Module(
    **described(__file__),
    slots=(RINGS, START, GOAL, ORDER),
    play=play,
    redrawn=(START,),
    phrases=choice(
        _placed(RINGS, "circle|ring|marker"),
        _placed(START, "start|light|white|me"),
        rare(series(means(Name(START.name), "square"), _BARE, _BARE), -1.0),
        _placed(GOAL, "triangle|goal|finish|target|exit|red"),
        idiom(
            means(Name(RINGS.name), "one green? circle|ring|marker"),
            means(Name("start"), "i'm sitting|standing? right? on|in circle|ring at"),
            series(
                means(Name("start"), "from"),
                repeat(_COORDINATE),
                means(Name("goal"), "to"),
                _COORDINATE,
            ),
            "from top left corner?",
            rare("count|counting|counted|numbering from top left corner?", -2.0),
            "top left corner? is one one",
            "columns are letters",
            "rows are numbers",
            "another|other|second|first one",
            rare("another", 2.5),
            "one of",
            # Just cheap enough that it is not batteries in holders.
            rare(series("one in", _WORDED), 1.8),
            "right in|inside|on|at|next|there|by",
            "in|inside|on that|same circle|ring|marker",
            rare("two green? circles|rings|markers", -3.0),
            "one is",
        ),
    ),
    deal=deal,
    picture=picture,
)
