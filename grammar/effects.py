"""Applies a sentence's clauses to the bomb, one after another."""

from dataclasses import replace
from typing import NamedTuple

from grammar import changes
from grammar.entries import Take
from grammar.fields import Field
from grammar.language import Language
from grammar.meanings import Command, Item, Open, OtherRules
from grammar.replies import sentence
from grammar.state import Bomb, Restore, Turn


class Outcome(NamedTuple):
    bomb: Bomb
    remarks: list[str]
    overflow: tuple[Field, Take] | None
    """A clause with more values than fit."""


def applied(language: Language, turn: Turn, clauses: list[list[object]], sure: bool) -> Outcome:
    """Starting from the bomb as it was when the turn began."""
    bomb, remarks, overflow, previous = turn.bomb, [], None, None
    for readings in clauses:
        clause = readings[0]
        if isinstance(clause, Take):
            field = language.fields[clause.into.field]
            takes = [reading for reading in readings if isinstance(reading, Take)]
            changed = changes.take_values(bomb, field, takes, sure)
            bomb, overflow = (changed, overflow) if changed else (bomb, (field, clause))
        elif isinstance(clause, Item):
            follows_item = isinstance(previous, Item)
            bomb = changes.add_item(bomb, language.fields[clause.field], clause, sure, follows_item)
        else:
            bomb, remark = _obeyed(language, bomb, clause, turn.depth)
            remarks += [remark] if remark else []
        previous = clause
    return Outcome(bomb, remarks, overflow)


def _obeyed(language: Language, bomb: Bomb, mark: object, number: int) -> tuple[Bomb, str]:
    match mark:
        case Command.YES | Command.NO:
            return changes.answer_question(bomb, mark is Command.YES), ""
        case Restore(earlier):
            return replace(earlier, rules=bomb.rules), "Resumed."
        case Command.DONE:
            return changes.end_list(bomb), ""
        case Command.NEW_BOMB:
            return Bomb(rules=bomb.rules), "New bomb."
        case Command.CANCEL if bomb.script:
            return changes.dropped(bomb, bomb.script), "Cancelled."
        case Command.CANCEL:
            return bomb, "No module is open."
        case Open(module, afresh):
            return changes.open_module(bomb, language.scripts[module], afresh, number), ""
        case OtherRules(module) if rules := (script := language.scripts[module]).rules:
            bomb = changes.next_rules(bomb, script)
            return bomb, sentence(f"{rules.noun} {bomb.rules_of(script)} from now on")
    return bomb, ""
