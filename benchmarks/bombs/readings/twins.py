"""Mods that are each the twin of a module in the base game."""

from collections.abc import Iterator

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk
from grammar.modules.base.keypad.names import name_of


def round_keypad(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("round keypad", "circular keypad")
    names = [name_of(symbol) for symbol in shown["symbols"]]
    size = talk.random.choice((1, 4, 8))
    yield from (", ".join(names[at : at + size]) for at in range(0, len(names), size))


def square_button(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    colour = talk.one_of("black", "dark grey") if shown["colour"] == "black" else shown["colour"]
    label = shown["label"] or talk.one_of("blank", "no label")
    yield f"{talk.one_of('square button', 'the button is square')}, {colour}, {label}"
    if answers == ["hold"]:
        ways = ("flashing", "flickering") if shown["flashing"] else ("solid", "steady")
        glow, strip = talk.one_of(*ways), shown["strip"]
        yield talk.one_of(f"{glow} {strip}", f"the strip is {strip} and {glow}")


def simon_states(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield f"simon states, top left {shown['top_left']}"
    joint, repeats_all = talk.one_of(" ", " and "), talk.random.random() < 0.3
    flashes = ["all four" if len(each) == 4 else joint.join(each) for each in shown["flashes"]]
    for stage, flash in enumerate(flashes, 1):
        yield " then ".join(flashes[:stage]) if repeats_all else flash
        if talk.heard("just the new one"):
            yield "yes"


def complicated_buttons(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("complicated buttons", "comp buttons")
    form = talk.one_of("{0} {1}", "{1} {0}", "{0} and it says {1}")
    faces = [form.format(" and ".join(each["colours"]), each["label"]) for each in shown["buttons"]]
    yield from faces if talk.random.random() < 0.5 else [", ".join(faces)]


def wire_placement(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "wire placement"
    grid = {cell: colour for colour, *ends in shown["wires"] for cell in ends}
    if shown["told"] == "c3":
        yield talk.one_of(f"{talk.run('C3')} is ", "") + grid["c3"]
    elif talk.random.random() < 0.3:
        yield from (" ".join(grid[column + row] for column in "abcd") for row in "1234")
    else:
        form = talk.one_of("{0} from {1} to {2}", "{1} {2} {0}")
        for colour, *ends in shown["wires"]:
            yield form.format(colour, *(talk.run(end.upper()) for end in ends))
