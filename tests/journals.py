"""Games in this process that keep a journal, and die."""

from dataclasses import replace
from pathlib import Path

from grammar.dialogue.notes.state import State
from grammar.dialogue.resuming import after_restart
from tests.talk import DIALOGUE, Talk
from voice.storage.journal import Journal
from voice.storage.journal_lines import contents_of, read_journal

STORED = Path(__file__).parent / "stored"


def held(state):
    """All of a bomb, as values that can be compared."""

    def fields(each, **replaced):
        return {name: getattr(each, name) for name in each.__dataclass_fields__} | replaced

    def casing(each):
        return each and fields(each, entries=list(each.entries.items()))

    def sheet(each):
        return fields(
            each, pages=[(p.number, list(map(kept, p.entries.items()))) for p in each.pages]
        )

    def kept(item):
        slot, entry = item
        return slot, replace(entry, drafts=entry.discreet_drafts)

    notes = state.notes
    return fields(
        notes,
        casing=casing(notes.casing),
        answered=(casing(notes.answered), notes.answered is notes.casing),
        sheets=list(map(sheet, notes.sheets)),
        rules=notes.rules_in_force,
        resumed_rules=None,
        former=(former := state.former_bomb) and (state.offer.question, held(State(former))),
        told={page: answers for page, answers in state.told.items() if answers},
    )


class Resumed(Talk):
    """A new start in this process, joined to its journal as `play` joins it."""

    def __init__(self, dialogue=DIALOGUE, rules=None):
        super().__init__(dialogue=dialogue)
        self.warnings = []
        self.journal = Journal(dialogue, self.warnings.append)
        self.state, events = after_restart(self.journal.state, rules or {}, self.journal.caution)
        self.offered, self.opening = self.state.offer, " ".join(each.text for each in events)
        self.keepers.append(self.journal.keep)
        self.journal.keep(self.state)

    def crash(self, **settings):
        """Gives the next start."""
        self.die()
        return Resumed(**settings)

    def die(self):
        self.journal._lock.release()

    def leave(self):
        self.journal.end(self.state)

    def stored(self):
        path = self.journal._path
        return contents_of(read_journal(path), path, self.dialogue).state
