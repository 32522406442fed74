"""Mods of lights, flags, switches and other signals."""

from collections.abc import Iterator

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk

_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_DIRECTIONS = {"n": "up", "s": "down", "e": "right", "w": "left"}
_PLUGS = 12


def bulb(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    glass = "opaque" if shown["opaque"] else talk.one_of("see through", "translucent", "clear")
    light = talk.one_of("on", "lit") if shown["lit"] else talk.one_of("off", "unlit")
    yield f"{talk.one_of('the bulb module', 'bulb mod')}, {shown['colour']}, {glass}, {light}"
    if "off_at_first_press" in shown:
        yield "it went off" if shown["off_at_first_press"] else "it stayed on"
    if "lit_at_end" in shown:
        yield talk.one_of("", "it's ", "the light is ") + ("on" if shown["lit_at_end"] else "off")


def colour_flash(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "colour flash"
    words, inks = zip(*shown["flashes"], strict=True)
    pairs = [f"{word} in {ink}" for word, ink in shown["flashes"]]
    lists = [f"words {' '.join(words)}", f"colours {' '.join(inks)}"]
    yield from talk.random.choice([pairs, [", ".join(pairs)], lists, lists[::-1]])


def follow_the_leader(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "follow the leader"
    wires = dict(shown["wires"])
    plugs = [talk.values([plug]) for plug in wires]
    ends = list(zip(plugs, [*plugs[1:], plugs[0]], wires.values(), strict=True))
    yield talk.one_of(
        ", ".join(f"{plug} {colour}" for plug, _, colour in ends)
        + ", done" * (_PLUGS not in wires),
        ", ".join(f"{plug} to {to} {colour}" for plug, to, colour in ends),
        " ".join(wires.get(plug, "skip") for plug in range(1, _PLUGS + 1)),
    )


def sea_shells(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "sea shells"
    for phrase in shown["phrases"]:
        yield talk.one_of(phrase, phrase.replace(" on the", ","))


def semaphore(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "semaphore"
    words, joint = talk.random.choice([(_COMPASS, ""), (_COMPASS, " "), (_DIRECTIONS, " ")])
    stops_when_told = talk.random.random() < 0.5
    for flags in shown["flags"]:
        yield " and ".join(joint.join(words[point] for point in flag) for flag in flags)
        if answers and stops_when_told:
            return


def switches(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    now, goal = (
        " ".join("up" if side == "u" else "down" for side in shown[row]) for row in ("now", "goal")
    )
    yield "switches"
    yield from talk.random.choice(
        [[f"{now} to {goal}"], [now, f"lights {goal}"], [f"goal {goal}", f"current {now}"]]
    )
