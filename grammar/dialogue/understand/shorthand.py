"""On a modded bomb, a piece of a mod's title or its own values may stand for its name."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from grammar.dialogue.language.language import Language
from grammar.words.roles import CARRIERS
from grammar.words.weighing import VALUE_WORDS

_LEAST_LETTERS = 4


def signs_of_mods(language: Language, words: Sequence[str]) -> Iterator[str]:
    """A mod, once for each word that only mods take, and twice if its title begins the line."""
    yield from (key for word in set(words) for key in _takers(language).get(word, ()))
    first, *rest = words or [""]
    is_a_name = any(at.start == 0 for _, at in language.names_in(tuple(words)))
    if is_a_name or len(first) < _LEAST_LETTERS or first in CARRIERS | VALUE_WORDS:
        return
    for key, module in language.modules.items():
        is_titled = any(word.startswith(first) for word in module.title.lower().split())
        yield from [key] * 2 * (is_titled and module.is_rare and language.may_take(key, rest))


@lru_cache(maxsize=8)
def _takers(language: Language) -> Mapping[str, list[str]]:
    takers: dict[str, list[str]] = {}
    for module in language.modules.values():
        own = {word for slot in module.slots for word in slot.choices if isinstance(word, str)}
        for word in own - language.own_words if module.is_rare else ():
            takers.setdefault(word, []).append(module.key)
    return takers
