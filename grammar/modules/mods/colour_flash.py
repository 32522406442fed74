"""Colour Flash. It is read in pairs, or as a list of words and a list of colours."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from grammar.api import *
from solver.mods.colour_flash import COLOURS, FLASHES, Colours, press

_WAYS = {colour: f"{colour}|purple|pink" if colour == "magenta" else colour for colour in COLOURS}
_COLOUR = named(_WAYS)
_IN = (means(Value(f"in {each}"), f"in|coloured {ways}") for each, ways in _WAYS.items())
_PAIRED = choice(_COLOUR, idiom(*_IN))
PAIRS = Slot("flashes", _PAIRED, rows(FLASHES, 2, "flash"), question="Word, in colour?", echo=True)
WORDS = Slot("words", _COLOUR, run(FLASHES, "word"), "words", unprompted=False, echo=True)
INKS = Slot(
    "colours", _COLOUR, run(FLASHES, "colour|ink"), "colours|inks", unprompted=False, echo=True
)
_ORDERS = named({"pairs": "paired", "words first": "", "colours first": ""})
ORDER = Slot("order", _ORDERS, question="Pairs, words first, or colours first?", unprompted=False)
_PLANS = {
    "pairs": "in pairs, word first? and? then? it's? colour, word first",
    "words first": "words first, start|starting with words, words and? then colours",
    "colours first": "colours first, start|starting with colours, colours and? then words",
}
_PHRASES = choice(
    idiom("colour it's written|printed|shown in"),
    rare(
        series(
            Mark(Name(ORDER.name)),
            choice(*(means(Value(order), any_of(ways)) for order, ways in _PLANS.items())),
        ),
        -4.0,
    ),
    idiom(
        *(
            series("word is?", _COLOUR, means(Value(f"in {each}"), f"colour|ink is? {ways}"))
            for each, ways in _WAYS.items()
        )
    ),
)
_FAULT = "The game never shows those."


def _lists(cells: tuple[Any, ...], order: str = "pairs") -> tuple[tuple[Any, ...], ...]:
    """The words, and their inks."""
    halves = cells[:FLASHES], cells[FLASHES:]
    return {"pairs": (cells[::2], cells[1::2]), "words first": halves}.get(order, halves[::-1])


def _list(bomb: Bomb, slot: Slot) -> Asking[Colours]:
    """Beside one list that is named, eight bare colours are the other."""
    bare = tuple(map(str, bomb.entry(PAIRS).values))
    if len(bare) == FLASHES and set(bare) <= set(COLOURS) and not bomb.entry(slot).values:
        yield from bomb.doubts(PAIRS)
        return bare
    return (yield from bomb.read(slot))


def _read(bomb: Bomb) -> Asking[tuple[Colours, Colours]]:
    if not bomb.entry(PAIRS).is_read and (bomb.entry(WORDS).values or bomb.entry(INKS).values):
        if bomb.entry(INKS).values:
            yield from bomb.read(INKS)
        words, inks = (yield from _list(bomb, WORDS)), (yield from _list(bomb, INKS))
        if not press(words, inks):
            yield Ask(INKS, f"{_FAULT} Mend a word, or read again.", start=0)
        return words, inks
    cells = yield from bomb.read(PAIRS)
    # Sixteen bare colours may just as well be two lists.
    order = (yield from bomb.one(ORDER)) if set(cells) <= set(COLOURS) else "pairs"
    words, inks = _lists(cells, order)
    inks = tuple(ink.removeprefix("in ") for ink in inks)
    if not (set(words) <= set(COLOURS) and press(words, inks)):
        yield Ask(PAIRS, _FAULT, start=0)
    return words, inks


def play(bomb: Bomb) -> Steps:
    words, inks = yield from _read(bomb)
    ruling = press(words, inks)
    assert ruling
    button, place = ruling.result.split()
    at = int(place) - 1 if place.isdigit() else None
    when = "at any time" if at is None else f"on {spoken(place)}, {words[at]} in {inks[at]}"
    yield Tell(ruling.result, f"{button} {when}", "Press", working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    pairs, order = (
        tuple(scene.tiles(PAIRS)),
        "".join(map(str, scene.entry(ORDER).values)) or "pairs",
    )
    lists: Sequence[Sequence[Tile]] = (scene.tiles(WORDS), scene.tiles(INKS))
    if not (lists[0][0].text or lists[1][0].text):
        lists = _lists(pairs, order)
    marks = {place: button for button, place in map(str.split, scene.answers[-1:])}
    tiles = (
        Tile(word.text, word.doubtful or ink.doubtful, "key", ink.colours, ink.text)
        for word, ink in zip(*lists, strict=True)
    )
    marked = (replace(tile, mark=marks.get(str(n), "")) for n, tile in enumerate(tiles, 1))
    return [Panel.of("flashes", marked, FLASHES // 2)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    while not press(*_lists(cells := tuple(random.choices(COLOURS, k=2 * FLASHES)))):
        pass
    return [{PAIRS: ["in " * (at % 2) + cell for at, cell in enumerate(cells)]}]


MODULE = Module(
    **described(__file__),
    slots=(PAIRS, WORDS, INKS, ORDER),
    play=play,
    phrases=_PHRASES,
    deal=deal,
    picture=picture,
)
