"""Chess."""

from random import Random

from grammar.api import *
from solver.mods.chess import PIECES, SIDE, SQUARES, free_squares, pieces

PLACES = square_slot("squares", SIDE, SIDE, run(PIECES, "square|position|piece|coordinate|button"))
_NO = repeat(any_of("no|sorry|wait|actually, i mean, make that"))
_MENDED = (
    series(
        said(square[0].upper()),
        muted(digits(range(1, SIDE + 1))),
        _NO,
        "that's|it's?",
        means(Value(square), said(int(square[1]))),
    )
    for square in SQUARES
)
"""As in "alpha five, no, six"."""


def _one_free(is_odd: bool) -> Constraint:
    return Constraint(
        lambda squares: len(set(squares)) == PIECES and len(free_squares(squares, is_odd)) == 1,
        "Those do not leave one free square.",
    )


def play(bomb: Bomb) -> Steps:
    if not bomb.entry(PLACES).is_read:
        yield Ask(PLACES)
    is_odd = yield from bomb.decide(lambda edgework: edgework.is_odd)
    squares = yield from bomb.read(PLACES, constraint=_one_free(is_odd))
    (free,) = free_squares(squares, is_odd)
    working = because(f"they are {', '.join(pieces(squares, is_odd))}, and cover all other squares")
    yield Tell(free, spoken_squares([free]), "Submit", working=working)


def picture(scene: Scene) -> list[Panel]:
    read = enumerate(scene.tiles(PLACES), 1)
    tiles = {tile.text: Tile(str(number), tile.doubtful) for number, tile in read}
    tiles |= {free: Tile(free, mark="free") for free in scene.answers}
    return [Panel.of("from a6", (tiles.get(square, Tile()) for square in SQUARES), SIDE)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    while not _one_free(edgework.is_odd).holds(squares := tuple(random.sample(SQUARES, PIECES))):
        pass
    return [{PLACES: squares}]


MODULE = Module(
    **described(__file__),
    slots=(PLACES,),
    play=play,
    phrases=rare(choice(*_MENDED), -2.0),
    deal=deal,
    picture=picture,
)
