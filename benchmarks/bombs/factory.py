"""Random bombs."""

from collections.abc import Callable
from random import Random
from string import ascii_uppercase, digits

from benchmarks.bombs.manual import ACTIONS, TABLES, Casing, Facts, passwords_in
from solver.dictionary import six_letter_words
from solver.mods.ciphers.three_by_three import CIPHER as THREE_BY_THREE
from solver.mods.ciphers.three_by_three import PAGES, page_applied_first

_SERIAL_LETTERS = ascii_uppercase.replace("O", "").replace("Y", "")
_INDICATORS = "SND CLR CAR IND FRQ SIG NSA MSA TRN BOB FRK".split()
_PLATES = (("parallel", "serial"), ("dvi", "ps2", "rj45", "rca"))
_WIDGETS = 5
_COLOURS = ("red", "blue", "yellow", "white", "black")
_CIPHER_WORDS = 4000


def random_casing(random: Random) -> Casing:
    either = _SERIAL_LETTERS + digits
    places = (either, either, digits, _SERIAL_LETTERS, _SERIAL_LETTERS, digits)
    casing = Casing("".join(map(random.choice, places)), 0, [], [], [])
    for label in random.sample(_INDICATORS, _WIDGETS):
        match random.randrange(3):
            case 0:
                casing.batteries += random.randint(1, 2)
                casing.holders += 1
            case 1:
                (casing.lit if random.random() < 0.6 else casing.unlit).append(label)
            case _:
                casing.ports += [port for port in random.choice(_PLATES) if random.random() < 0.5]
    return casing


def _button(random: Random, casing: Casing) -> Facts:
    return {
        "colour": random.choice(_COLOURS[:4]),
        "label": random.choice(("abort", "detonate", "hold", "press")),
        "strip": random.choice(_COLOURS[:4]),
    }


def _whos_on_first(random: Random, casing: Casing) -> Facts:
    table = TABLES["whos_on_first"]
    stages = [
        {"display": display, "labels": random.sample(random.choice(table["label_sets"]), 6)}
        for display in random.choices(list(table["display"]), k=3)
    ]
    return {"stages": stages, "all_labels": random.random() < 0.25}


def _memory(random: Random, casing: Casing) -> Facts:
    displays = random.choices(range(1, 5), k=5)
    return {"stages": [{"display": n, "labels": random.sample(range(1, 5), 4)} for n in displays]}


def _morse(random: Random, casing: Casing) -> Facts:
    word = random.choice(list(TABLES["morse"]["words"]))
    joined = random.choice((0, random.randrange(len(word))))
    letters = (word * 2)[joined : joined + len(word)]
    # Five letters of SHELL and of BISTRO can be part of another word.
    while sum(letters in other * 2 for other in TABLES["morse"]["words"]) > 1:
        letters += letters[-len(word)]
    return {"code": [TABLES["morse"]["alphabet"][each] for each in letters], "loop": len(word)}


def _complicated_wires(random: Random, casing: Casing) -> Facts:
    wires = [
        {
            "colours": random.sample(("red", "blue", "white"), random.randint(1, 2)),
            "led": random.random() < 0.5,
            "star": random.random() < 0.5,
        }
        for _ in range(random.randint(4, 6))
    ]
    has_a_cut = "cut" in ACTIONS["complicated_wires"]({"wires": wires}, casing)
    return {"wires": wires} if has_a_cut else _complicated_wires(random, casing)


def _wire_sequence(random: Random, casing: Casing) -> Facts:
    places = random.sample(range(12), random.randint(9, 10))
    colours = random.sample(list(TABLES["wire_sequence"]["cut"]) * 9, len(places))
    panels: list[list[tuple[str, str]]] = [[], [], [], []]
    for place, colour in zip(places, colours, strict=True):
        panels[place // 3].append((colour, random.choice("ABC")))
    return {"panels": panels}


def _maze(random: Random, casing: Casing) -> Facts:
    start, goal = random.sample([[x, y] for x in range(1, 7) for y in range(1, 7)], 2)
    markers = random.sample(random.choice(TABLES["maze"]["mazes"])["markers"], 2)
    return {"markers": markers, "start": start, "goal": goal}


def _password(random: Random, casing: Casing) -> Facts:
    columns = []
    for letter in random.choice(TABLES["password"]["words"]):
        others = random.sample(ascii_uppercase.replace(letter, ""), 5)
        columns.append("".join(random.sample([letter, *others], 6)))
    return {"columns": columns} if len(passwords_in(columns)) == 1 else _password(random, casing)


def _knob(random: Random, casing: Casing) -> Facts:
    pattern = random.choice(TABLES["knob"]["patterns"])
    return {"top": pattern["top"], "bottom": pattern["bottom"]}


def _karnaugh(random: Random, casing: Casing) -> Facts:
    grid = "".join(random.choices("01*", k=16))
    return {"grid": grid} if max(map(grid.count, "01")) > 4 else _karnaugh(random, casing)


def plain_grid(random: Random) -> str:
    cells = "0" * random.randint(0, 4) + "1" * random.randint(0, 4)
    return "".join(random.sample(cells.ljust(16, "*"), 16))


def _yellow(random: Random, casing: Casing) -> Facts:
    counts = six_letter_words()
    word = random.choice(sorted(counts, key=counts.__getitem__)[-_CIPHER_WORDS:])
    key = random.choice(PAGES), page_applied_first(int(casing.serial[-1]))
    text, *pages = THREE_BY_THREE.puzzle(word, random, key)[:3]
    return {"text": text, "pages": tuple(pages), "white": key[0]}


Maker = Callable[[Random, Casing], Facts]
SOLVABLE: dict[str, Maker] = {
    "wires": lambda r, _: {"wires": r.choices(_COLOURS, k=r.randint(3, 6))},
    "button": _button,
    "keypad": lambda r, _: {"symbols": r.sample(r.choice(TABLES["keypad"]["columns"]), 4)},
    "simon": lambda r, _: {
        "flashes": r.choices(list(TABLES["simon"]["vowel"][0]), k=r.randint(3, 5))
    },
    "whos_on_first": _whos_on_first,
    "memory": _memory,
    "morse": _morse,
    "complicated_wires": _complicated_wires,
    "wire_sequence": _wire_sequence,
    "maze": _maze,
    "password": _password,
    "karnaugh": _karnaugh,
    "plain_karnaugh": lambda r, _: {"grid": plain_grid(r)},
    "yellow": _yellow,
}
NEEDY: dict[str, Maker] = {
    "venting_gas": lambda r, _: {"prompt": r.choice(list(TABLES["venting_gas"]))},
    "capacitor": lambda *_: {},
    "knob": _knob,
}
