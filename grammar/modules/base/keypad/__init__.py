"""Keypad. Players describe symbols freely, and the column that holds four of them settles it."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from grammar.api import *
from grammar.modules.base.keypad.names import (
    AROUND_A_NAME,
    DESCRIPTION,
    SYMBOLS,
    WEAK,
    name_of,
)
from grammar.modules.base.keypad.names import BACK as BACK
from grammar.modules.base.keypad.names import ODD as ODD
from solver.base.keypad import COLUMNS, GLYPHS, KEYS, press_order

DESCRIPTIONS = Slot(
    "symbols",
    DESCRIPTION,
    listed(1, 16),
    question="Symbols?",
    say=with_commas,
    meaning=lambda name: SYMBOLS.get(str(name)),
    self_checking=True,
)


def readings(names: Sequence[Cell]) -> list[tuple[float, dict[str, str]]]:
    """Each four symbols of one column that the names can mean, in order, with their names."""
    found = []
    for column in COLUMNS:
        for symbols in combinations(column, KEYS):
            if (named := _assigned(symbols, [str(name) for name in names])) is not None:
                left = (name for name in map(str, names) if not set(SYMBOLS[name]) & set(symbols))
                unusual = sum(SYMBOLS[name][0] != symbol for symbol, name in named.items())
                found.append(
                    (
                        sum(1.0 if name in WEAK else 3.0 for name in left)
                        + 0.1 * unusual
                        + 0.6 * sum(name in WEAK for name in named.values()),
                        named,
                    )
                )
    return sorted(found, key=lambda reading: reading[0])


def _assigned(symbols: Sequence[str], names: list[str]) -> dict[str, str] | None:
    if not symbols:
        return {}
    for name in sorted(set(names), key=lambda name: (name in WEAK, names.index(name))):
        others = list(names)
        others.remove(name)
        if symbols[0] in SYMBOLS[name] and (rest := _assigned(symbols[1:], others)) is not None:
            return {symbols[0]: name, **rest}
    return None


def play(bomb: Bomb) -> Steps:
    entry = bomb.entry(DESCRIPTIONS)
    found = [
        (cost + more / 2, named)
        for more, cells in bomb.readings(DESCRIPTIONS)[:8]
        for cost, named in readings([c for c in cells if c])
    ]
    found.sort(key=lambda reading: reading[0])
    if not found or found[0][0] >= 5.0:
        yield _what_is_lacking(entry.values)
    cost, named = found[0]
    rival = next(
        (other for more, other in found if more < cost + 0.5 and list(other) != list(named)), None
    )
    if not entry.closed and (
        rival
        or cost >= 0.6
        or any(
            name in WEAK
            for name in list(entry.values)[-1:]
            if len(SYMBOLS[str(name)]) > 1 and name != "omega"
        )
    ):
        yield Wait(DESCRIPTIONS)
    if rival:
        one, other = (
            next(s for s in a if s not in b) if set(a) != set(b) else next(iter(a))
            for a, b in ((named, rival), (rival, named))
        )
        yield Ask(DESCRIPTIONS, asking=f"Is it {name_of(one)} or {name_of(other)}?")
    order = press_order(named)
    yield Tell(
        " ".join(order.result),
        tuple(named[symbol] for symbol in order.result),
        "Press",
        shown=tuple(GLYPHS[symbol] for symbol in order.result),
        working=because(order.reason),
    )


def _what_is_lacking(names: Sequence[Cell]) -> Ask:
    distinct = list(dict.fromkeys(SYMBOLS[str(name)] for name in names))
    if len(distinct) < KEYS:
        return Ask(DESCRIPTIONS, asking="Next symbol?" if names else "")

    def company(name: Cell) -> int:
        columns = (column for column in COLUMNS if set(SYMBOLS[str(name)]) & set(column))
        return max(sum(bool(set(each) & set(column)) for each in distinct) for column in columns)

    return Ask(
        DESCRIPTIONS,
        "No column has those.",
        asking=f"What else could the {min(names, key=company)} be?",
    )


def picture(scene: Scene) -> list[Panel]:
    names = [str(name) for name in scene.entry(DESCRIPTIONS).values]
    if not scene.answers:
        guesses = [
            Tile(GLYPHS[SYMBOLS[name][0]], len(SYMBOLS[name]) > 1, "symbol", caption=name)
            for name in names[-2 * KEYS :]
        ]
        return [Panel.of("symbols", guesses + [Tile(form="symbol")] * (KEYS - len(names)), KEYS)]
    order = scene.answers[-1].split()
    named = _assigned(order, names) or {symbol: name_of(symbol) for symbol in order}
    as_read = [*names, *named.values()]
    keys = (
        Tile(GLYPHS[symbol], form="symbol", caption=name, mark=str(order.index(symbol) + 1))
        for symbol, name in sorted(named.items(), key=lambda pair: as_read.index(pair[1]))
    )
    return [Panel.of("symbols", keys)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{DESCRIPTIONS: list(map(name_of, random.sample(random.choice(COLUMNS), KEYS)))}]


MODULE = Module(
    **described(__file__),
    slots=(DESCRIPTIONS,),
    play=play,
    phrases=choice(
        AROUND_A_NAME,
        idiom(
            "remaining one|key|symbol|button",
            "first|second|third|fourth|last|next|other one",
            "one of them",
            "one that looks like",
        ),
    ),
    deal=deal,
    picture=picture,
)
