"""Plays model-written dialogues, typed, and judges each by the answers that it is given."""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from grammar.dialogue.turns import Dialogue
from grammar.events import Event, Say, Solved
from grammar.expert import expert
from voice.game.session import Session

Verdict = Literal["right", "wrong", "unfinished"]
SILENCE = "# silence"
_BY_THE_WIRE = ("complicated_wires", "wire_sequence")


def play(dialogue: Dialogue, lines: Sequence[str]) -> list[Event]:
    events: list[Event] = []
    session = Session(dialogue, observers=[events.append])
    for line in lines:
        session.fall_silent() if line == SILENCE else session.type(line)
    session.fall_silent()
    return events


def verdict(case: Mapping[str, Any], events: Sequence[Event]) -> Verdict:
    """A case marked `or_ask` may also end on a question that names the doubt."""
    given = [(each.module, each.data["answer"]) for each in events if isinstance(each, Solved)]
    lists = (given, case["answers"], case.get("tolerated", []))
    verdicts = {
        _for_module(module, *(_answers(module, each) for each in lists))
        for module in {module for each in lists for module, _ in each}
    }
    if "wrong" in verdicts:
        return "wrong"
    last = next((each.text for each in reversed(events) if isinstance(each, Say)), "")
    has_asked = case.get("or_ask") and last.endswith("?") and " " in last
    return "unfinished" if "unfinished" in verdicts and not has_asked else "right"


def _answers(module: str, pairs: Sequence[Sequence[str]]) -> list[str]:
    own = [answer for key, answer in pairs if key == module]
    return " ".join(own).split() if module in _BY_THE_WIRE else own


def _for_module(module: str, given: list[str], due: list[str], spare: list[str]) -> Verdict:
    waiting, last = list(due), None
    for answer in given:
        is_a_step = module == "simon" and any(each.startswith(f"{answer} ") for each in due)
        if waiting[:1] == [answer]:
            last = waiting.pop(0)
        elif not (answer in spare or is_a_step or (answer == last and module not in _BY_THE_WIRE)):
            return "wrong"
    return "unfinished" if waiting else "wrong" if due and given[-1] != due[-1] else "right"


def main() -> None:
    dialogue = expert()
    for path in map(Path, sys.argv[1:]):
        cases = json.loads(path.read_bytes())
        counts = Counter(verdict(case, play(dialogue, case["lines"])) for case in cases)
        print(f"{path.name}: {counts['right']} of {len(cases)} right, {counts['wrong']} wrong")


if __name__ == "__main__":
    main()
