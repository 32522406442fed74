"""Alphabet."""

from dataclasses import replace

from grammar.api import *
from solver.mods.alphabet import KEYS, bank_words, order

LETTERS = word_slot(
    "letters",
    run(KEYS, "letter|key|button"),
    question="Its four letters?",
    constraint=Constraint(
        lambda keys: len(set(keys)) == KEYS and bool(bank_words("".join(keys))),
        "Those four are never together.",
    ),
)
_ROWS = ("top|upper", "bottom|lower")
_CORNERS = [f"{level} {side} corner|one?" for level in _ROWS for side in ("left", "right")]
_KEY = letters()
_PHRASES = idiom(
    "has|got|with a tail",
    "my|your|the abcs|abc's",
    *(means(Part(Axis.CELL, at), corner) for at, corner in enumerate(_CORNERS)),
    *(
        rare(
            series(
                Mark(Part(Axis.CELL, at)),
                choice(series(c, "is?", _KEY), series(_KEY, "is? in|on|at?", c)),
            ),
            -1.0,
        )
        for at, c in enumerate(_CORNERS)
    ),
    *(means(Part(Axis.CELL, 2 * row, 2), f"{level} row|line") for row, level in enumerate(_ROWS)),
)


def play(bomb: Bomb) -> Steps:
    keys = "".join((yield from bomb.read(LETTERS)))
    words, presses = bank_words(keys), order(keys)
    rest = ", and the rest go by the alphabet" * (sum(map(len, words)) < KEYS)
    working = because(f"the word bank has {', then '.join(map(spoken_run, words))}{rest}")
    yield Tell(presses, ", ".join(map(spoken, presses)), "Press", working=working)


def picture(scene: Scene) -> list[Panel]:
    turns = {key: str(turn) for turn, key in enumerate("".join(scene.answers[-1:]), 1)}
    tiles = (replace(tile, mark=turns.get(tile.text, "")) for tile in scene.tiles(LETTERS))
    return [Panel.of("letters", tiles, 2)]


MODULE = Module(
    **described(__file__), slots=(LETTERS,), play=play, phrases=_PHRASES, picture=picture
)
