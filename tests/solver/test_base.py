from collections import Counter

import pytest

from solver.base import (
    button,
    complicated_wires,
    keypad,
    knob,
    maze,
    memory,
    morse,
    password,
    simon,
    venting_gas,
    whos_on_first,
    wire_sequence,
    wires,
)
from solver.edgework import Edgework
from tests.talk import cases

PUZZLES = cases("base-game-puzzles")
VERDICTS = {True: "cut", False: "skip"}


def edgework_in(puzzle):
    given = puzzle["edgework"]
    casing = {"lit": given["lit"], "plates": [given["ports"]], "strikes": given["strikes"]}
    return Edgework(given["serial"], given["batteries"], **casing)


def solve_wires(facts, edgework):
    yield str(wires.wire_to_cut(facts["wires"], edgework).result)


def solve_button(facts, edgework):
    if button.is_tapped(facts["colour"], facts["label"], edgework).result:
        return ["tap"]
    return ["hold", f"release {button.release_digit(facts['strip']).result}"]


def solve_simon(facts, edgework):
    presses = simon.presses(facts["flashes"], edgework).result
    return [" ".join(presses[: stage + 1]) for stage in range(len(presses))]


def solve_whos_on_first(facts, edgework):
    for stage in facts["stages"]:
        position = whos_on_first.DISPLAYS[stage["display"]]
        read = stage["labels"][position]
        if facts.get("all_labels"):
            yield f"press {whos_on_first.label_to_press(read, stage['labels'])}"
        else:
            yield f"read {whos_on_first.POSITIONS[position]}"
            yield ",".join(whos_on_first.LISTS[read])


def solve_memory(facts, edgework):
    presses = []
    for stage in facts["stages"]:
        presses.append(memory.press(stage["display"], stage["labels"], presses).result)
        yield f"label {presses[-1].label}"


def solve_morse(facts, edgework):
    yield morse.FREQUENCIES[next(iter(morse.misfits(morse.GAP.join(facts["code"]))))]


def solve_complicated_wires(facts, edgework):
    yield " ".join(
        VERDICTS[
            complicated_wires.is_cut(" ".join(w["colours"]), w["led"], w["star"], edgework).result
        ]
        for w in facts["wires"]
    )


def solve_wire_sequence(facts, edgework):
    seen = Counter()
    for panel in filter(None, facts["panels"]):
        verdicts = []
        for colour, terminal in panel:
            verdicts.append(VERDICTS[wire_sequence.is_cut(colour, terminal, seen[colour]).result])
            seen[colour] += 1
        yield " ".join(verdicts)


def solve_maze(facts, edgework):
    found = maze.maze_with(*map(tuple, facts["markers"]))
    yield " ".join(found.route(tuple(facts["start"]), tuple(facts["goal"])))


SOLVERS = {
    "wires": solve_wires,
    "button": solve_button,
    "keypad": lambda facts, _: [" ".join(keypad.press_order(facts["symbols"]).result)],
    "simon": solve_simon,
    "whos_on_first": solve_whos_on_first,
    "memory": solve_memory,
    "morse": solve_morse,
    "complicated_wires": solve_complicated_wires,
    "wire_sequence": solve_wire_sequence,
    "maze": solve_maze,
    "password": lambda facts, _: password.candidates(facts["columns"]),
    "venting_gas": lambda facts, _: [venting_gas.KEYS[facts["prompt"].lower().rstrip("?")]],
    "knob": lambda facts, _: knob.positions([int(lit) for lit in facts["top"] + facts["bottom"]]),
}


# The capacitor has no rule to apply, and so no solver.
@pytest.mark.parametrize(
    "puzzle", [p for p in PUZZLES if p["module"] != "capacitor"], ids=lambda p: p["module"]
)
def test_puzzle(puzzle):
    answers = SOLVERS[puzzle["module"]](puzzle["facts"], edgework_in(puzzle))
    assert list(answers) == puzzle["answers"]
