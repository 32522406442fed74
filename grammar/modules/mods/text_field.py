"""Text Field. Places are spoken by row, since a column's letter would pass for the one shown."""

from dataclasses import replace

from grammar.api import *
from grammar.words.values import TYPED_COMMA
from solver.mods.text_field import CELLS, COLUMNS, RULES, presses

_ROWS = {"1": "top", "2": "middle", "3": "bottom"}
_COLUMNS = {"a": "first", "b": "second", "c": "third", "d": "fourth"}
_EVERYWHERE = any_of("all, twelve, full|wall|bunch|lot|lots|grid of")


def _ways(letter: str) -> Phrase:
    """The article in "it's a c" is no letter. Where it may be either, as in "all a", we ask."""
    plural = f"{letter.lower()}'s|{spoken(letter)}{'e' * (letter == 'E')}s"
    name = choice(spoken(letter), plural, *[letter.lower()] * (letter != "A"))
    described = idiom(series(_EVERYWHERE, name)), rare(series("a|an", name), -1.0)
    return means(
        Value(letter), spoken(letter) if letter == "A" else said(letter), plural, *described
    )


_BARE_A = means(
    Value("A", everyday=True), idiom(series(choice(_EVERYWHERE, TYPED_COMMA), "a")), rare("a")
)
LETTER = Slot(
    "letter",
    choice(*map(_ways, RULES), means(Value("A"), idiom("an|capital a")), _BARE_A),
    keywords="letter",
    question="Which letter?",
)
_PHRASES = choice(
    rare(series(optional(_EVERYWHERE), "a single? letter"), -5.0),
    rare(any_of("there's|has|have|got|and|with|just|only a, there is a"), -1.0),
)


def play(bomb: Bomb) -> Steps:
    letter = yield from bomb.one(LETTER)
    ruling = yield from bomb.decide(presses, letter)
    places = {row: [cell for cell in ruling.result if cell[1] == row] for row in _ROWS}
    places = {row: cells for row, cells in places.items() if cells}
    words = tuple(
        f"{_ROWS[row]} row {' and '.join(_COLUMNS[cell[0]] for cell in cells)}"
        for row, cells in places.items()
    )
    yield Tell(
        " ".join(ruling.result),
        words,
        f"{spoken(letter).capitalize()}: press",
        shown=tuple(map(" ".join, places.values())),
        working=because(f"{spoken(letter)} stands there in {ruling.reason}"),
    )


def picture(scene: Scene) -> list[Panel]:
    (tile,), pressed = scene.tiles(LETTER), "".join(scene.answers[-1:]).split()
    tiles = (replace(tile, mark="press" * (cell in pressed)) for cell in CELLS)
    return [Panel.of("field", tiles, COLUMNS)]


MODULE = Module(
    **described(__file__), slots=(LETTER,), play=play, phrases=_PHRASES, picture=picture
)
