"""Which word tends to follow which in players' talk, counted in model-written dialogues.

`python -m grammar.words.usage tests/cases/talk` counts them again.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

from grammar.words.tokens import COMMA, tokenize
from grammar.words.values import COLOURS, NATO, UP_TO_TWENTY

TABLES = {
    False: Path(__file__).with_suffix(".txt"),
    True: Path(__file__).with_name("usage_in_mods.txt"),
}
"""By whether a rare mod is at hand. Its talk must not change how the usual modules are heard."""
_OF_RARE_MODS = ("classic", "ciphers")
START = "^"
KINDS = {
    "#number": tuple(word for word in UP_TO_TWENTY if word != "one"),
    "#letter": tuple(NATO.values()),
    "#colour": COLOURS[:6],
}
"""Counted as one word each, so that no value is favoured for having been in the dialogues."""
_KIND_OF = {word: kind for kind, words in KINDS.items() for word in words}


def kind_of(word: str) -> str:
    return _KIND_OF.get(word, word)


@cache
def followers(in_a_mod: bool) -> Mapping[str, Mapping[str, int]]:
    lines = map(str.split, TABLES[in_a_mod].read_text(encoding="utf-8").splitlines())
    return {word: dict(zip(rest[::2], map(int, rest[1::2]), strict=True)) for word, *rest in lines}


def table_of(lines: Iterable[str]) -> str:
    """A line for each word: the word, then those that followed it, each with its count."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in sorted({line for line in lines if re.fullmatch("[a-z', ]+", line)}):
        words = (START, *(kind_of(word) for word in tokenize(line) if word != COMMA))
        for word, following in pairwise(words):
            # Which values come first, or run on, is for the state to say.
            if not {word, following} <= {START, "one", "star", *KINDS}:
                counts[word][following] += 1
    # "For" sounds like "four", and must not take the place of a count.
    fors, numbers = counts["for"], counts["#number"]
    counts["for"] = Counter({word: n for word, n in fors.items() if n >= numbers[word]})
    return "".join(
        f"{word} {' '.join(f'{each} {n}' for each, n in sorted(counts[word].items()))}\n"
        for word in sorted(counts)
    )


def counted(folder: Path, in_a_mod: bool) -> str:
    paths = (p for p in folder.glob("*.json") if in_a_mod or not p.name.startswith(_OF_RARE_MODS))
    cases = (case for path in paths for case in json.loads(path.read_bytes()))
    return table_of(line for case in cases for line in case["lines"])


if __name__ == "__main__":
    for in_a_mod, table in TABLES.items():
        table.write_text(counted(Path(sys.argv[1]), in_a_mod), encoding="utf-8", newline="\n")
