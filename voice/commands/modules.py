"""`ktane-voice modules`: what can be solved, and how to begin each."""

import json
import shutil
import textwrap

from rapidfuzz import process, utils

from grammar.api import Lookalike, Module
from grammar.dialogue.language.looks import chances
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.events import Hearing
from grammar.expert import expert
from grammar.modules import all_modules
from grammar.syntax.phrases import ways_of, words_of
from grammar.words.weighing import near_words
from voice.errors import InputError

_LEAST_LIKENESS = 70
_LEAST_CHANCE = 0.1


def list_modules(as_json: bool, search: str = "") -> None:
    width = max(shutil.get_terminal_size().columns - 1, 40)
    found = _matching(search) if search else all_modules()
    if not found:
        raise InputError(f"No module is like {search!r}; see them all with `ktane-voice modules`.")
    for module in sorted(found, key=lambda module: (module.is_mod, module.needy, module.key)):
        kinds: list[Module | Lookalike] = [module, *module.lookalikes]
        for kind in kinds:
            if as_json:
                keys = {"module": kind.key, "title": kind.title, "needy": module.needy}
                print(json.dumps({**keys, "example": kind.example}))
            else:
                print(
                    f"{kind.title} ({kind.key}{', needy' * module.needy}{', mod' * module.is_mod})"
                )
                print(textwrap.fill(f'    "{kind.example}"', width, subsequent_indent=" " * 5))


def _matching(search: str) -> list[Module]:
    """By a part of a name, perhaps misspelt. Failing that, by what the module looks like."""
    language = expert().language
    words = language.words_in(search.replace("_", " "))

    def is_named(module: Module) -> bool:
        titles = (module.title, *(each.title for each in module.lookalikes))
        own = words_of(ways_of(module.names)).union(*map(language.words_in, titles))
        begins = (
            any(each.startswith(word) for each in own) or near_words(word, own) for word in words
        )
        return bool(words) and all(begins)

    likely = chances(language.looks.evidence(words))
    described = [language.modules[key] for key in likely if likely[key] >= _LEAST_CHANCE]
    return list(filter(is_named, language.modules.values())) or described


def lookalike_named(name: str, module: Module) -> Lookalike | None:
    words = utils.default_process(name)
    named = (
        each
        for each in module.lookalikes
        if words in map(utils.default_process, (each.key, each.title))
    )
    return next(named, None)


def module_named(name: str, dialogue: Dialogue) -> Module:
    """By its key, or by any words that would open it in play."""
    modules = dialogue.language.modules
    opened = dialogue.hear(State(), Hearing.typed(name.replace("_", " ")))[0].notes.module
    if module := modules.get(name.lower().replace("-", "_")) or opened:
        return module
    nearest = process.extractOne(
        name, list(modules), processor=utils.default_process, score_cutoff=_LEAST_LIKENESS
    )
    hint = f"try {nearest[0]}, or see" if nearest else "see"
    raise InputError(f"There is no module {name!r}; {hint} `ktane-voice modules`.")
