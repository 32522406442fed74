"""What the classic mods add to a start and to a turn, on lines about the other modules."""

import subprocess
import sys
import time
from random import Random

_RUNS = 9
_USUAL_MODS = ("karnaugh", "yellow")
_OPENING = "three wires red blue blue"


def _seconds(has_all: bool) -> tuple[float, float]:
    """Of CPU: from nothing to the first reply and being ready to hear, and for each later line."""
    from benchmarks.states import rehearsal
    from grammar.dialogue.language.language import Language
    from grammar.dialogue.turns import Dialogue
    from grammar.modules import all_modules, base, keys_in
    from voice.game.session import Session
    from voice.hearing.engines.tree import Tree

    keys = None if has_all else [*keys_in(base), *_USUAL_MODS]
    dialogue, tree = Dialogue(Language(all_modules(keys))), Tree()
    (session := Session(dialogue)).type(_OPENING)
    tree.context(session.listening)
    started, lines = time.process_time(), 0
    for key in dialogue.language.usual * 3:
        for state, _ in rehearsal(dialogue, dialogue.language.modules[key], Random(lines)):
            tree.context(Session(dialogue, state).listening)
            lines += 1
    return started, (time.process_time() - started) / lines


def main() -> None:
    if sys.argv[1:]:
        print(*_seconds(sys.argv[1] == "all"))
        return
    times: dict[str, list[list[float]]] = {"usual": [], "all": []}
    for which in list(times) * _RUNS:
        output = subprocess.check_output([sys.executable, "-m", __spec__.name, which])
        times[which].append(list(map(float, output.split())))
    usual, every = (map(min, zip(*runs, strict=True)) for runs in times.values())
    for name, few, many in zip(("start", "turn"), usual, every, strict=True):
        print(f"A {name}: {1000 * few:.1f} ms, and {many / few:.2f} times that with all modules")


if __name__ == "__main__":
    main()
