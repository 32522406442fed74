"""`ktane-voice modules`: what can be solved, and how to begin each."""

import json
import shutil
import textwrap

from rapidfuzz import process, utils

from grammar.api import Lookalike, Module
from grammar.dialogue.notes.state import State
from grammar.dialogue.turns import Dialogue
from grammar.events import Hearing
from grammar.modules import all_modules
from voice.errors import InputError

_LEAST_LIKENESS = 70


def list_modules(as_json: bool) -> None:
    width = max(shutil.get_terminal_size().columns - 1, 40)
    for module in sorted(all_modules(), key=lambda module: (module.needy, module.key)):
        kinds: list[Module | Lookalike] = [module, *module.lookalikes]
        for kind in kinds:
            if as_json:
                keys = {"module": kind.key, "title": kind.title, "needy": module.needy}
                print(json.dumps({**keys, "example": kind.example}))
            else:
                print(f"{kind.title} ({kind.key}{', needy' * module.needy})")
                print(textwrap.fill(f'    "{kind.example}"', width, subsequent_indent=" " * 5))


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
