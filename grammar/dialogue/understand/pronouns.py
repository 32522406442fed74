"""A phrase such as "the left one" is a copy of a module, if the player has called one so."""

from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.state import Notes
from grammar.syntax.phrases import example, ways_of

_LEADS = ("to", "on", "now", "okay", "and")


def with_copies_named(language: Language, notes: Notes, words: tuple[str, ...]) -> tuple[str, ...]:
    """The module's name in place of "one". Elsewhere those words are a part of the open module."""
    for at in (at for at, word in enumerate(words) if word == "one" and at > 1):
        *lead, article, name = words[max(at - 3, 0) : at]
        if article != "the" or not set(lead) <= set(_LEADS):
            continue
        for sheet in sheets.unfinished(notes):
            is_other = name == "other" and sheet.module is notes.module and lead == ["to"]
            if is_other or (name == sheet.name and sheets.name_of(notes, sheet)):
                usual = language.words_in(example(ways_of(sheet.module.names)))
                return (*words[:at], *usual, *words[at + 1 :])
    return words
