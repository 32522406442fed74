"""Which of a base module and the mod that imitates it is meant, where a name does not say."""

from functools import partial

from grammar.api.module import Module
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.state import Notes
from grammar.dialogue.understand.colours import colour_beside_a_name, is_coloured
from grammar.syntax.phrases import example, ways_of
from grammar.words.tokens import COMMA
from grammar.words.values import COLOURS

_IS = ("is", "it's", "looks", "that's", "but")
_ENDS_A_CLAUSE = (COMMA, "and", "not", "it's", "it", "though", "one", "shaped")
_PLAIN = frozenset(("regular", "normal", "vanilla", "ordinary", "standard", "original"))


def with_twin_named(language: Language, notes: Notes, words: tuple[str, ...]) -> tuple[str, ...]:
    """The mod's name comes first, in place of the shape and the base module's name."""
    if notes.module and (plain := _as_the_base_module(language, notes.module, words)):
        return plain
    for twin in language.twins:
        names = [at for key, at in language.names_in(words) if key == twin.twin_of]
        is_open = notes.module is not None and notes.module.key == twin.twin_of
        find = partial(colour_beside_a_name, language) if is_coloured(twin) else _shape_in
        if (names or is_open or is_coloured(twin)) and (shape := find(words, twin, names)):
            spent = {at for place in (shape, *names) for at in place}
            spent |= {name.start - 1 for name in names if words[: name.start][-1:] == ("a",)}
            rest = (word for at, word in enumerate(words) if at not in spent)
            return (*language.words_in(example(ways_of(twin.names))), *rest)
    return words


def _as_the_base_module(
    language: Language, twin: Module, words: tuple[str, ...]
) -> tuple[str, ...] | None:
    """As in "not the square one, just the regular button". Only what follows all that counts."""
    names = language.names_in(words)
    base = [at for key, at in names if key == twin.twin_of and not _is_set_aside(words[: at.start])]
    denied = [at for key, at in names if key == twin.key and _is_set_aside(words[: at.start])]
    plain = [at for at, word in enumerate(words) if word in _PLAIN]
    ends = [at.stop for at in (*base, *denied)]
    beside = [at + 1 for at in plain if base and base[0].start - 1 <= at <= base[-1].stop + 1]
    if not (base and (denied or beside)):
        return None
    rest = words[max(*ends, *beside) :]
    name = language.words_in(example(ways_of(language.modules[twin.twin_of].names)))
    return ("another", *name, *rest[rest[:1] == ("one",) :])


def _is_set_aside(before: tuple[str, ...]) -> bool:
    return [word for word in before if word not in (*_PLAIN, "a", "the")][-1:] in (
        ["not"],
        ["like"],
    )


def _shape_in(words: tuple[str, ...], twin: Module, names: list[range]) -> range | None:
    """As in "it's square" or "square blue button", but not in "it's round with a tail"."""
    for at in (at for at, word in enumerate(words) if word in twin.shape.split()):
        start = at - (words[at - 1 : at] in (("a",), ("the",)))
        before, after = ("", *words)[start], (*words, COMMA)[at + 1]
        if before in _IS and after in _ENDS_A_CLAUSE:
            return range(start, at + 1)
        if after in COLOURS and any(name.start == at + 2 for name in names):
            return range(at, at + 1)
    return None
