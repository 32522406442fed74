"""Going back to the notes as they were before the last change."""

from dataclasses import replace

from grammar.dialogue.notes.state import Notes, State
from grammar.dialogue.notes.work import Work
from grammar.dialogue.reply.prompts import sentence
from grammar.dialogue.reply.report import Reply, report, say


def undo(state: State) -> Reply:
    if not state.past:
        return say(state, ["Nothing to undo."])
    before, after = state.notes, state.past[-1]
    after = replace(after, numbered=before.numbered)
    work = Work(after, insists=True).remarking(_undone(before, after))
    return report(before, replace(state, notes=after, past=state.past[:-1], offer=None), work)


def _undone(before: Notes, after: Notes) -> str:
    place = before.focus
    if place is None or before.stack != after.stack:
        return "Undone."
    pairs = enumerate(zip(before.entry(place).cells, after.entry(place).cells, strict=True))
    rows = {place.slot.shape.row_at(at) for at, (old, new) in pairs if old != new}
    name = place.slot.span_name(*min(rows)) if len(rows) == 1 else place.slot.name
    return sentence(f"{name} undone") if rows else "Undone."
