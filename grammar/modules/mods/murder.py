"""Murder."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from grammar.api import *
from solver.mods.murder import ROOMS, SHOWN, SUSPECTS, WEAPONS, accusations, table_rows

_OTHER_NAMES = {
    "scarlett": "scarlet, miss|ms scarlett|scarlet",
    "plum": "professor plum?",
    "peacock": "mrs|missus|miss|ms peacock",
    "green": "reverend green?, mr|mister|rev green",
    "mustard": "colonel mustard?",
    "white": "mrs|missus|miss|ms white",
    "candlestick": "candle stick?",
    "dagger": "knife",
    "lead pipe": "pipe|piping, lead piping",
    "revolver": "gun|pistol",
    "spanner": "wrench",
    "dining room": "dining",
    "billiard room": "billiard|billiards, billiards|pool room",
    "ballroom": "ball room",
    "hall": "hallway",
}


def _any(names: Sequence[str]) -> Phrase:
    return named({name: _OTHER_NAMES.get(name, "") for name in names})


def _four(names: Sequence[str], noun: str, keywords: str) -> Slot:
    """They may also be given by the two that are missing."""
    but = any_of("all|everyone|everybody|everything but|except, missing")
    by_the_missing = (
        series(but, muted(_any([one])), "and?", muted(_any([other])), *map(Mark, rest))
        for one, other in permutations(names, 2)
        for rest in [[Value(name) for name in names if name not in (one, other)]]
    )
    values, shape = choice(_any(names), idiom(*by_the_missing)), run(SHOWN, noun)
    differ = Constraint(lambda cells: len(set(cells)) == SHOWN, f"The four {noun}s all differ.")
    return Slot(f"{noun}s", values, shape, keywords, say=with_commas, constraint=differ)


PEOPLE = _four(SUSPECTS, "suspect", "suspects|people|names|characters")
ARMS = _four(WEAPONS, "weapon", "weapons")
BODY = Slot("red room", _any(ROOMS), keywords="body, red room|location?", question="The red room?")
_SLOTS = (PEOPLE, ARMS, BODY)


def play(bomb: Bomb) -> Steps:
    suspects = yield from bomb.read(PEOPLE)
    weapons = yield from bomb.read(ARMS)
    body = yield from bomb.one(BODY)
    rows = yield from bomb.decide(table_rows, body)
    if len(found := accusations(suspects, weapons, rows)) != 1:
        # The slip may be in any slot, so no one slot's constraint can point to it.
        for slot, fault in zip(_SLOTS, ("That gives no single murderer.", "", ""), strict=True):
            yield from filter(bomb.is_unasked, [Check(slot, 0, bomb.entry(slot).cells, fault)])
        yield Stuck("Then the edgework is wrong. Check the batteries, indicators and ports.")
    reason = f"the suspects are in row {rows[0]} and the weapons in row {rows[1]}"
    working = because(f"{reason}; only those two share a room")
    yield Tell(with_commas(found[0]), found[0], f"Body in the {body}. Accuse", working=working)


def deal(random: Random, edgework: Edgework) -> Puzzle:
    while True:
        suspects, weapons = (random.sample(names, SHOWN) for names in (SUSPECTS, WEAPONS))
        body = random.choice(ROOMS)
        if len(accusations(suspects, weapons, table_rows(body, edgework))) == 1:
            return [{PEOPLE: suspects, ARMS: weapons, BODY: [body]}]


def picture(scene: Scene) -> list[Panel]:
    accused = "".join(scene.answers[-1:]).split(", ")
    return [*scene.panels(*_SLOTS), Panel.of("accuse", map(Tile, filter(None, accused)))]


MODULE = Module(**described(__file__), slots=_SLOTS, play=play, deal=deal, picture=picture)
