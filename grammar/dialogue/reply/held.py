"""What we hold, said back."""

from grammar.api.casing import EDGEWORK, SERIAL
from grammar.api.slots import Slot, filled
from grammar.dialogue.notes.state import Notes, Place
from grammar.dialogue.reply.prompts import describe, sentence
from grammar.events import Line


def read_back(notes: Notes) -> list[Line]:
    """The open module's latest stage."""
    pages = [page for page in notes.sheet.pages if page.entries] if notes.sheet else []
    lines = []
    for slot, entry in pages[-1].entries.items() if pages else ():
        size = slot.shape.block_size
        for start in range(0, slot.shape.size, size):
            rows = [filled(row) for row in slot.rows_of(entry.cells[start : start + size])]
            if any(rows):
                lines.append(Line(sentence(slot.span_name(start, start + size), ":")))
                lines += [Line(sentence(slot.say(row)), brisk=True) for row in rows if row]
    return lines


def edgework_held(notes: Notes) -> list[Line]:
    held = (notes.entry(Place(slot)) for slot in EDGEWORK.values())
    return [Line(sentence(_piece(e.slot, e.values)), brisk=True) for e in held if e.values]


def _piece(slot: Slot, values: tuple[str | int, ...]) -> str:
    return f"serial {slot.say(values)}" if slot is SERIAL else describe(slot, 0, values)
