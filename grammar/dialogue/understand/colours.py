"""Which member of a family is meant, where its members differ by their colour."""

from grammar.api.module import Module
from grammar.dialogue.language.language import Language
from grammar.words import roles
from grammar.words.values import COLOURS
from grammar.words.weighing import VALUE_WORDS

_ALL_COLOURS = (*COLOURS, "indigo", "violet")
_PARTS = frozenset("screen screens page pages display displays bars text letters numbers".split())
_WHOLES = frozenset("module box thing".split())
_SUBJECTS = {"one", "it's", "it", "this", "mine", "background", "colour"}
_BETWEEN = frozenset("is be a an the all actually really dark light".split())


def is_coloured(twin: Module) -> bool:
    return twin.shape.partition(" ")[0] in _ALL_COLOURS


def family_of(language: Language, module: Module) -> dict[str, Module]:
    """By colour, the usual member among them. Empty if it belongs to no such family."""
    key = module.twin_of or (module.namesake.key if module.namesake else module.key)
    twins = [twin for twin in language.twins if twin.twin_of == key and is_coloured(twin)]
    usual = language.modules[key] if twins else None
    own = {word: usual for word in usual.title.lower().split() if word in COLOURS} if usual else {}
    return own | {word: twin for twin in twins for word in twin.shape.split()}


def colour_beside_a_name(
    language: Language, words: tuple[str, ...], twin: Module, names: list[range]
) -> range | None:
    """Anywhere in a line that names the family, unless that has another colour, or values."""
    places = [at for at, word in enumerate(words) if word in twin.shape.split()]
    if len(places) != 1 or not (names or f"{_noun(twin)}s" in words[places[0] + 2 :]):
        return None
    others = {word for word in words if word in VALUE_WORDS} - {*twin.shape.split(), "one"}
    is_of_a_part = not language.vocabulary(twin.twin_of).keywords.isdisjoint(words)
    return None if others or is_of_a_part else range(places[0], places[0] + 1)


def member_described(
    language: Language, module: Module, words: tuple[str, ...], is_blank: bool
) -> Module | None:
    """By a line that opened this one with no name, as in "a red module with a keyboard"."""
    found = _colours_in(language, module, words, is_blank)
    return next(iter(found.values())) if len(set(found.values())) == 1 else None


def member_corrected(
    language: Language, module: Module, words: tuple[str, ...], is_blank: bool
) -> Module | None:
    """As in "no, it's red, not blue"."""
    found, family = _colours_in(language, module, words, is_blank), family_of(language, module)
    if len(set(found.values())) != 1:
        return None
    at, member = next(iter(found.items()))
    subject = next((word for word in reversed(words[:at]) if word not in _BETWEEN), "")
    values = (word for word in words[at:] if word in VALUE_WORDS and word not in family)
    is_said_of_it = subject in {*_SUBJECTS, *_WHOLES, _noun(module), *roles.SECOND_THOUGHTS}
    return member if is_said_of_it and set(values) <= {"one"} else None


def _noun(module: Module) -> str:
    return module.title.split()[-1].lower()


def _colours_in(
    language: Language, module: Module, words: tuple[str, ...], is_blank: bool
) -> dict[int, Module]:
    """Those of the whole module. The usual member's pages may have a colour of their own."""
    family, found = family_of(language, module), {}
    for at, word in enumerate(words):
        before, after = ("", *words)[at], (*words, "")[at + 1]
        if word not in family or before == "not" or after in _PARTS:
            continue
        twin = family[word]
        is_a_pages = bool(twin.twin_of) and word in language.words_for(twin.twin_of)
        is_of_the_whole = after in {*_WHOLES, _noun(module)} or (
            is_blank and _PARTS.isdisjoint(words)
        )
        if is_of_the_whole or not is_a_pages:
            found[at] = twin
    return found
