"""The rules and synonyms that a stored file names, held against what the dialogue has now."""

from collections.abc import Callable, Mapping
from functools import cache

from grammar.expert import expert
from grammar.modules import all_modules
from grammar.words.synonyms import SynonymError, check_synonyms

Complain = Callable[[str], None]


@cache
def known_words() -> frozenset[str]:
    return expert().language.all_words


def usable_rules(rules: Mapping[str, str], complain: Complain) -> dict[str, str]:
    known = {each.key: each.rules.versions for each in all_modules() if each.rules}
    usable: dict[str, str] = {}
    for written in rules.items():
        module, version = (text.strip().lower() for text in written)
        if module not in known:
            complain(f"only {', '.join(known)} has a choice of rules, not {module!r}")
        elif version not in known[module]:
            complain(f"the rules of {module} are {' or '.join(known[module])}, not {version!r}")
        elif usable.setdefault(module, version) != version:
            complain(f"the rules of {module} are given twice")
    return usable


def usable_synonyms(synonyms: Mapping[str, str], complain: Complain) -> dict[str, str]:
    """Each is judged alone, since a later release may give one of them a meaning of its own."""
    known = known_words() if synonyms else frozenset()
    usable = {}
    for new, old in synonyms.items():
        try:
            check_synonyms({new: old}, known)
            usable[new] = old
        except SynonymError as error:
            complain(str(error))
    return usable
