"""Everything that can be said, assembled for the state that the dialogue is in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from grammar import commands, edgework
from grammar.fields import Field
from grammar.graph import Node, compile_phrase
from grammar.meanings import Command, Open, OtherRules
from grammar.phrases import (
    NOTHING,
    Mark,
    Phrase,
    choice,
    means,
    optional,
    rare,
    repeat,
    series,
    words_of,
)
from grammar.script import NEVER, Script
from grammar.scripts import all_scripts
from grammar.synonyms import check_synonyms


@dataclass(frozen=True)
class Context:
    """The little of the dialogue's state that decides what can be said."""

    stopped: bool = False
    script: Script | None = None
    focus: Field | None = None
    """Where values with no keyword go."""
    unfilled: tuple[Field, ...] = ()
    """The script's unprompted fields that still take values."""
    listing: str | None = None
    yes_or_no: bool = False
    answered: bool = False


class Language:
    def __init__(
        self, scripts: Sequence[Script] | None = None, synonyms: Mapping[str, str] | None = None
    ) -> None:
        self.scripts = {script.key: script for script in scripts or all_scripts()}
        owned = (field for script in self.scripts.values() for field in script.fields)
        self.fields = {field.key: field for field in (*edgework.EDGEWORK, *owned)}
        self.synonyms = check_synonyms(synonyms, self.own_words) if synonyms else {}
        self.graph = cache(self._compile)
        self.retraction = cache(self._compile_retraction)

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset(word for each in self.contexts() for word in words_of(self.phrase(each)))

    @cached_property
    def words(self) -> frozenset[str]:
        return self.own_words.union(*self.synonyms)

    def contexts(self) -> Iterator[Context]:
        """One context of each kind. Between them they allow every phrase."""
        yield Context()
        yield Context(stopped=True)
        for field in edgework.EDGEWORK:
            listing = field.key if field.key in edgework.BARE_ITEMS else None
            yield Context(focus=field, listing=listing, yes_or_no=True)
        for script in self.scripts.values():
            yield Context(script=script, answered=True)
            for field in script.fields:
                reading_on = field in script.unprompted
                unfilled = script.unprompted if reading_on else ()
                yield Context(script=script, focus=field, unfilled=unfilled, yes_or_no=True)

    def phrase(self, context: Context) -> Phrase:
        if context.stopped:
            return commands.START
        script = context.script
        openings = [
            series(
                each.opener,
                Mark(Open(each.key)),
                series(*(optional(field.resumed) for field in each.unprompted)),
                _clauses(each, None, each.unprompted),
            )
            for each in self.scripts.values()
        ]
        borrowed = [
            series(Mark(Open(each.key, afresh=False)), each.unmistakable)
            for each in self.scripts.values()
            if each is not script
        ]
        reply = optional(choice(commands.YES, commands.NO)) if context.yes_or_no else NOTHING
        headed = rare(series(edgework.HEADED_LIST, optional(commands.DONE)))
        lead = choice(series(reply, _lead(context)), headed)
        going_on = series(lead, _clauses(script, context.focus, context.unfilled))
        starting_over = series(commands.NEW_BOMB, _clauses(None, None, ()))
        return choice(
            series(choice(going_on, starting_over), optional(choice(*openings))),
            *borrowed,
            *self.commands(),
            means(Command.MUTTER, script.mutter) if script and context.answered else NEVER,
            edgework.TWITCH_LINE,
        )

    def commands(self) -> list[Phrase]:
        other_rules = (
            means(OtherRules(script.key), f"other {script.rules.noun}")
            for script in self.scripts.values()
            if script.rules
        )
        return [*commands.COMMANDS, *other_rules]

    def _compile_retraction(self, context: Context) -> Node:
        """`no` or `sorry`, and then the last sentence over again."""
        return compile_phrase(repeat(commands.RETRACTION), after=self.graph(context))

    def _compile(self, context: Context) -> Node:
        return compile_phrase(self.phrase(context), self.synonyms)


def _read_on(fields: tuple[Field, ...]) -> Phrase:
    return series(*(optional(field.bare) for field in fields))


def _lead(context: Context) -> Phrase:
    """What may open a sentence with no keyword."""
    focus, listing = context.focus, context.listing
    fields = context.unfilled if focus is None or focus in context.unfilled else (focus,)
    leads = [_read_on(fields)]
    if listing:
        leads.append(commands.DONE)
    if listing and (focus is None or focus.key == listing):
        leads.append(series(edgework.BARE_ITEMS[listing], optional(commands.DONE)))
    return choice(*leads)


def _clauses(script: Script | None, focus: Field | None, unfilled: tuple[Field, ...]) -> Phrase:
    """Any number of keyworded clauses."""
    clause = choice(
        series(edgework.COUNTS, _read_on(unfilled)),
        edgework.SERIAL_CLAUSE,
        series(edgework.LIST_ITEMS, optional(commands.DONE)),
        edgework.TYPED_SERIAL,
        edgework.TYPED_LIST_ITEMS,
    )
    own = (script.clauses(focus), series(script.asides, _read_on(unfilled))) if script else ()
    # Edgework seldom interrupts a run of values, whose words it resembles.
    cost = 0.0 if focus is None else 4.0 if focus.size > 1 else 1.0
    return optional(repeat(choice(rare(clause, cost), *own)))
