"""A colour cipher's module, from the fields of its two pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any

from grammar.api import *
from grammar.api.fields import (
    PADDING,
    Field,
    letters_field,
    spoken_field,
    was_said,
    word_field,
    written,
)
from grammar.api.slots import form
from grammar.modules.ciphers.answering import play
from grammar.modules.ciphers.screens import Layout, Screen
from grammar.modules.ciphers.wording import ANNOUNCED, VALUES, looks, names, phrases_for
from grammar.syntax.phrases import NEVER
from solver.mods.ciphers.checking import faults, lacks_its_hidden_word
from solver.mods.ciphers.cipher import LENGTH, Cipher, Shown
from solver.mods.ciphers.keywords import LENGTHS, is_word, random_answer

BLANK = Field()
TOP = letters_field(LENGTH)
SPARE = replace(TOP, is_optional=True)
"""It counts only where the top screen shows a J."""
KEYWORD = word_field(LENGTHS[0], LENGTHS[-1])
_FAULT = 3.0
_SHARED = described(__file__.replace("colours", "family"))


def echoed(field: Field) -> Field:
    """For a screen on which one slip too often gives another word."""
    return replace(field, echo=True)


def _has_j(shown: Shown) -> bool:
    return "J" in shown[0]


def _layout(name: str, cipher: Cipher, fields: Sequence[Field], values: Phrase) -> Layout:
    @lru_cache(maxsize=1024)
    def misfit(cells: Cells) -> float:
        """Each guard that they break, and each hidden word or spelled keyword that is none."""
        shown = tuple(screen.text(screen.own(cells)) for screen in screens)
        spelled = (s for s in screens if s.field.is_a_word and not was_said(s.own(cells)))
        texts = (str(shown[screens.index(screen)]) for screen in spelled)
        count = len(faults(cipher, shown)) + sum(not is_word(text) for text in texts if text)
        return _FAULT * (count + lacks_its_hidden_word(cipher, shown))

    shape = form(fields, "screen|display|line|row|box", "letter|digit|character")
    slot = Slot("screens", values, shape, ANNOUNCED, "", spoken_field, misfit, self_checking=True)
    every = (
        Screen(slot, at * shape.width, shape.width, f) for at, f in enumerate(fields) if f.places
    )
    screens = tuple(replace(s, is_needed=_has_j) if s.field.is_optional else s for s in every)
    return Layout(cipher, screens, name=name)


def dealt(layout: Layout, random: Random, edgework: Edgework, word: str = "") -> Puzzle:
    (slot,), key = layout.slots, layout.cipher.key_for(edgework, random)
    shown = layout.cipher.puzzle(word or random_answer(random), random, key)
    cells: list[Cell | None] = [PADDING] * slot.shape.size
    for screen, text in zip(layout.screens, shown, strict=True):
        cells[screen.start : screen.start + screen.size] = screen.cells(text)
    return [{slot: cells}]


def _picture(layout: Layout, scene: Scene) -> list[Panel]:
    (slot,) = layout.slots
    tiles, cells, pages = scene.tiles(slot), scene.entry(slot).cells, dict[str, list[Any]]()
    for screen in layout.screens:
        count = max(len(written(screen.own(cells))), screen.field.least)
        own = (*tiles[screen.start :], *[Tile()] * count)[:count]
        row = tuple(Tile(tile.text.upper(), tile.doubtful) for tile in own)
        page = screen.name.removesuffix(" top").removesuffix(" middle").removesuffix(" bottom")
        pages.setdefault(page, []).append(row)
    return [Panel(name, tuple(rows)) for name, rows in pages.items()]


def colour_cipher(
    file: str,
    cipher: Cipher,
    fields: Sequence[Field],
    *,
    values: Phrase = VALUES,
    phrases: Phrase = NEVER,
    **more: Any,
) -> Module:
    """`fields` are the screens of page one from the top, and then those of page two."""
    own = described(file)
    layout = _layout(own["title"].split()[0], cipher, fields, values)
    colour = own.pop("colour")
    own["talk"] = f"{_SHARED['talk']} {own.get('talk', '')}"
    own = {"names": names(colour), "looks": looks(_SHARED["looks"], colour)} | own
    own |= {"twin_of": "yellow", "shape": colour.replace("|", " ")}
    return Module(
        **(_SHARED | own | more),
        slots=layout.slots,
        play=partial(play, layout),
        phrases=choice(phrases_for(layout.slots[0].shape.fields), phrases),
        deal=partial(dealt, layout),
        picture=partial(_picture, layout),
    )
