"""What we hold, said back."""

from grammar.api.casing import EDGEWORK, LAST_DIGIT, PARITY_OF_SERIAL, SERIAL, VOWEL, Casing
from grammar.api.fields import written
from grammar.api.slots import Slot
from grammar.dialogue.notes.state import Notes, Place
from grammar.dialogue.reply.prompts import describe, sentence
from grammar.events import Line
from grammar.words.marks import Item

_MOST_WORDS_UNASKED = 12


def read_back(notes: Notes, stage: int | None = None) -> list[Line]:
    """A stage of the open module, or else its latest."""
    pages = [page for page in notes.sheet.pages if page.entries] if notes.sheet else []
    if notes.module and notes.module.is_a_log and stage is None:
        slot = notes.module.slots[0]
        logged = (page.entries[slot].values for page in pages if slot in page.entries)
        return [Line(sentence(slot.say(values)), brisk=True) for values in logged]
    pages = pages if stage is None else pages[: stage + 1]
    lines = []
    for slot, entry in pages[-1].entries.items() if pages else ():
        size = slot.shape.block_size
        for start in range(0, slot.shape.size, size):
            rows = [written(row) for row in slot.rows_of(entry.cells[start : start + size])]
            if any(rows):
                lines.append(Line(sentence(slot.span_name(start, start + size), ":")))
                lines += [Line(sentence(slot.say(row)), brisk=True) for row in rows if row]
    return lines


def briefly_read_back(notes: Notes) -> list[Line]:
    """Nothing, if it would take long."""
    lines = read_back(notes)
    return lines if sum(len(line.text.split()) for line in lines) <= _MOST_WORDS_UNASKED else []


def edgework_held(notes: Notes) -> list[Line]:
    held = (notes.entry(Place(slot)) for slot in EDGEWORK.values())
    return [Line(sentence(_piece(e.slot, e.values)), brisk=True) for e in held if e.values]


def _piece(slot: Slot, values: tuple[str | int, ...]) -> str:
    return f"serial {slot.say(values)}" if slot is SERIAL else describe(slot, 0, values)


def about_edgework(casing: Casing, slot: Slot) -> list[str]:
    """All that was said of one kind of it."""
    related = (SERIAL, LAST_DIGIT, PARITY_OF_SERIAL, VOWEL) if slot is SERIAL else (slot,)
    held = [_piece(each, values) for each in related if (values := casing.entry(each).values)]
    held += [item_words(item) for item in casing.items_of(slot) if item.label]
    return [sentence(words) for words in held or [f"{slot.name}: not given"]]


def item_words(item: Item) -> str:
    label = " ".join(item.label) if item.label.isupper() else item.label
    return " ".join(filter(None, ("" if item.count else "no", item.sort, label)))
