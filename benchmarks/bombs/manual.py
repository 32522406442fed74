"""What the game accepts. The base game's part is by the manual's tables, and not by our solvers."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solver.edgework import Totals
from solver.mods import karnaugh
from solver.mods.ciphers import three_by_three

TABLES = json.loads((Path(__file__).parents[2] / "tests/cases/base-game.json").read_bytes())
Facts = dict[str, Any]
"""What a module shows, as in tests/cases/base-game-puzzles.json."""
_SCREEN_WIDTH = 15


@dataclass
class Casing:
    serial: str
    batteries: int
    lit: list[str]
    unlit: list[str]
    ports: list[str]
    strikes: int = 0
    holders: int = 0
    modules: int = 11
    solved: int = 0
    minutes: int = 5
    two_factor: tuple[int, ...] = ()

    @property
    def is_odd(self) -> bool:
        return self.serial[-1] in "13579"

    @property
    def has_vowel(self) -> bool:
        return bool(set(self.serial) & set("AEIOU"))


def _wires(facts: Facts, casing: Casing) -> Iterator[str]:
    wires, odd = facts["wires"], casing.is_odd
    count, last = Counter[str](wires), wires[-1]
    last_of = {colour: place for place, colour in enumerate(wires, 1)}
    rules: dict[int, list[tuple[bool, int | None]]] = {
        3: [(not count["red"], 2), (last == "white", 3), (count["blue"] > 1, last_of.get("blue"))],
        4: [
            (count["red"] > 1 and odd, last_of.get("red")),
            (last == "yellow" and not count["red"], 1),
            (count["blue"] == 1, 1),
            (count["yellow"] > 1, 4),
        ],
        5: [
            (last == "black" and odd, 4),
            (count["red"] == 1 and count["yellow"] > 1, 1),
            (not count["black"], 2),
        ],
        6: [
            (not count["yellow"] and odd, 3),
            (count["yellow"] == 1 and count["white"] > 1, 4),
            (not count["red"], 6),
        ],
    }
    otherwise = {3: 3, 4: 2, 5: 1, 6: 4}[len(wires)]
    yield str(next((wire for holds, wire in rules[len(wires)] if holds), otherwise))


def _button(facts: Facts, casing: Casing) -> Iterator[str]:
    colour, label = facts["colour"], facts["label"]
    rules = [
        (colour == "blue" and label == "abort", "hold"),
        (casing.batteries > 1 and label == "detonate", "tap"),
        (colour == "white" and "CAR" in casing.lit, "hold"),
        (casing.batteries > 2 and "FRK" in casing.lit, "tap"),
        (colour == "yellow", "hold"),
        (colour == "red" and label == "hold", "tap"),
    ]
    yield (action := next((action for holds, action in rules if holds), "hold"))
    if action == "hold":
        yield {"blue": "4", "yellow": "5"}.get(facts["strip"], "1")


def _keypad(facts: Facts, casing: Casing) -> Iterator[str]:
    symbols = set(facts["symbols"])
    (column,) = (column for column in TABLES["keypad"]["columns"] if symbols <= set(column))
    yield " ".join(sorted(symbols, key=column.index))


def _simon(facts: Facts, casing: Casing) -> Iterator[str]:
    for stage in range(1, len(facts["flashes"]) + 1):
        table = TABLES["simon"]["vowel" if casing.has_vowel else "no_vowel"]
        yield " ".join(table[min(casing.strikes, 2)][flash] for flash in facts["flashes"][:stage])


def _whos_on_first(facts: Facts, casing: Casing) -> Iterator[str]:
    table = TABLES["whos_on_first"]
    for stage in facts["stages"]:
        read = stage["labels"][table["positions"].index(table["display"][stage["display"]])]
        yield next(word for word in table["lists"][read] if word in stage["labels"])


def _memory(facts: Facts, casing: Casing) -> Iterator[str]:
    pressed: list[dict[str, int]] = []
    for stage, rules in zip(facts["stages"], TABLES["memory"]["stages"], strict=True):
        kind, *of, digit = rules[stage["display"] - 1].split()
        number = pressed[int(digit) - 1][kind] if of else int(digit)
        label = number if kind == "label" else stage["labels"][number - 1]
        pressed.append({"label": label, "position": stage["labels"].index(label) + 1})
        yield str(label)


def _morse(facts: Facts, casing: Casing) -> Iterator[str]:
    letters = {code: letter for letter, code in TABLES["morse"]["alphabet"].items()}
    seen = "".join(letters[code] for code in facts["code"])
    (word,) = (word for word in TABLES["morse"]["words"] if seen in word * 2)
    yield TABLES["morse"]["words"][word]


def _complicated_wires(facts: Facts, casing: Casing) -> Iterator[str]:
    cut = {"C": True, "D": False, "S": not casing.is_odd}
    cut |= {"P": "parallel" in casing.ports, "B": casing.batteries > 1}
    for wire in facts["wires"]:
        colours = " ".join(each for each in ("red", "blue") if each in wire["colours"]) or "white"
        marks = " ".join(mark for mark in ("led", "star") if wire[mark]) or "plain"
        yield "cut" if cut[TABLES["complicated_wires"]["table"][colours][marks]] else "skip"


def _wire_sequence(facts: Facts, casing: Casing) -> Iterator[str]:
    left = {colour: iter(cuts) for colour, cuts in TABLES["wire_sequence"]["cut"].items()}
    for panel in facts["panels"]:
        yield from (
            "cut" if terminal in next(left[colour]) else "skip" for colour, terminal in panel
        )


def _maze(facts: Facts, casing: Casing) -> Iterator[str]:
    (maze,) = (maze for maze in TABLES["maze"]["mazes"] if facts["markers"][0] in maze["markers"])
    ways: dict[tuple[int, ...], list[tuple[str, tuple[int, ...]]]] = {}
    for walls, on, back, (across, down) in (
        (maze["wall_right"], "right", "left", (1, 0)),
        (maze["wall_below"], "down", "up", (0, 1)),
    ):
        for row, line in enumerate(walls, 1):
            for column in (column for column, wall in enumerate(line, 1) if wall == "0"):
                here, there = (column, row), (column + across, row + down)
                ways.setdefault(here, []).append((on, there))
                ways.setdefault(there, []).append((back, here))
    routes, edge = {tuple(facts["start"]): ""}, [tuple(facts["start"])]
    for spot in edge:
        for move, neighbour in ways[spot]:
            if neighbour not in routes:
                routes[neighbour] = f"{routes[spot]} {move}"
                edge.append(neighbour)
    yield routes[tuple(facts["goal"])].strip()


def passwords_in(columns: list[str]) -> list[str]:
    words = TABLES["password"]["words"]
    return [word for word in words if all(map(str.__contains__, columns, word))]


def _knob(facts: Facts, casing: Casing) -> Iterator[str]:
    patterns = TABLES["knob"]["patterns"]
    return (each["position"] for each in patterns if facts.items() <= each.items())


def _karnaugh(facts: Facts, casing: Casing) -> Iterator[str]:
    counts = (casing.batteries, len(casing.lit + casing.unlit), len(casing.ports))
    yield karnaugh.solve(facts["grid"], Totals(casing.serial, *counts)).presses + "S"


def _yellow(facts: Facts, casing: Casing) -> Iterator[str]:
    key = facts["white"], three_by_three.page_applied_first(int(casing.serial[-1]))
    *_, word = three_by_three.CIPHER.decrypt(facts["text"], *facts["pages"], "", "", *key)
    yield word


ACTIONS: dict[str, Callable[[Facts, Casing], Iterator[str]]] = {
    "wires": _wires,
    "button": _button,
    "keypad": _keypad,
    "simon": _simon,
    "whos_on_first": _whos_on_first,
    "memory": _memory,
    "morse": _morse,
    "complicated_wires": _complicated_wires,
    "wire_sequence": _wire_sequence,
    "maze": _maze,
    "password": lambda facts, _: iter(passwords_in(facts["columns"])),
    "venting_gas": lambda facts, _: iter([TABLES["venting_gas"][facts["prompt"]]]),
    "capacitor": lambda *_: iter(["hold"]),
    "knob": _knob,
    "karnaugh": _karnaugh,
    "yellow": _yellow,
}
"""All that has to be done to a module, in order. Plain Karnaugh Map has many right answers."""


def is_cover(grid: str, presses: str) -> bool:
    """Whether plain Karnaugh Map takes these presses, such as `122S3SS`."""
    if presses == "S" or not presses.endswith("SS"):
        return presses == "S" and "1" not in grid
    terms = presses.removesuffix("SS").split("S")
    covered = set[int]()
    for term in terms:
        # Pressed once, a variable is true; twice in a row, it is false.
        truths = {digit: term.count(digit) == 1 for digit in term}
        spelled = "".join(digit * (2 - truth) for digit, truth in truths.items())
        cells = {at for at in range(16) if truths.items() <= _variables(at).items()}
        if not term or spelled != term or {grid[at] for at in cells} - {"*"} != {"1"}:
            return False
        covered |= cells
    on_screen = len("+".join("".join(set(term)) for term in terms))
    return on_screen <= _SCREEN_WIDTH and all(at in covered for at in range(16) if grid[at] == "1")


def _variables(cell: int) -> dict[str, bool]:
    row, column = divmod(cell, 4)
    return {"1": column > 1, "2": column in (1, 2), "3": row > 1, "4": row in (1, 2)}


def judges(module: str, facts: Facts, casing: Casing) -> Iterator[Callable[[str], bool]]:
    """A test for each action that the module still needs."""
    if module == "plain_karnaugh":
        yield lambda presses: is_cover(facts["grid"], presses)
    else:
        yield from (action.__eq__ for action in ACTIONS[module](facts, casing))
