"""Finds the words that players put beside a module's name and mean nothing by."""

import json
from collections import defaultdict

from fitting.examples import RENDERINGS, dialogue_files, example_files, examples_in
from grammar.dialogue.language.strangers import listed_mods
from grammar.expert import expert


def neighbours() -> str:
    """A line for each. The name is an underscore, or the only module that it was seen with."""
    language = expert().language
    written = (each for path in example_files() if path != RENDERINGS for each in examples_in(path))
    lines = [
        each.line for each in written if "stranger" not in each.label and each.label != "aside"
    ]
    for path in dialogue_files():
        # These have no labels, so the model of moves cannot learn such words from them.
        lines += [line for case in json.loads(path.read_bytes()) for line in case["lines"]] * 2
    found = defaultdict[str, list[str]](list)
    for words in map(language.words_in, lines):
        mods = {at for place in listed_mods(words) for at in place if len(place) > 1}
        names = language.names_in(words) or language.near_names_in(words)
        for key, name in (each for each in names if mods.isdisjoint(each[1])):
            before, after = words[: name.start][-1:], words[name.stop :][:1]
            for pair in (
                *(f"{w} _" for w in before if w.isalpha()),
                *(f"_ {w}" for w in after if w.isalpha()),
            ):
                found[pair].append(key)
    # Those that were seen once are left for the model of moves to learn from.
    seen = {pair: set(keys) for pair, keys in found.items() if len(keys) > 1}
    pairs = (p if len(keys) > 1 else p.replace("_", f"<{min(keys)}>") for p, keys in seen.items())
    return "".join(f"{pair}\n" for pair in sorted(pairs))
