"""Keypad. Players describe symbols freely, and the column that holds four of them settles it."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

from grammar.api import (
    Ask,
    Bomb,
    Cell,
    Module,
    Panel,
    Puzzle,
    Scene,
    Slot,
    Steps,
    Tell,
    Tile,
    Wait,
    because,
    choice,
    idiom,
    listed,
)
from grammar.api import Value as Value
from grammar.api import means as means
from grammar.api import rare as rare
from grammar.api import series as series
from grammar.modules.keypad.names import (
    AROUND_A_NAME,
    BACK,
    DESCRIPTION,
    ODD,
    SYMBOLS,
    WEAK,
    name_of,
)
from grammar.modules.keypad.names import FOREIGN as FOREIGN
from grammar.modules.keypad.names import SURE as SURE
from solver.base.keypad import COLUMNS, GLYPHS, KEYS, press_order
from solver.edgework import Edgework

DESCRIPTIONS = Slot(
    "symbols",
    DESCRIPTION,
    listed(1, 16),
    question="Symbols?",
    say=lambda cells: ", ".join(map(str, cells)),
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
    "keypad",
    "Keypad",
    """keypad|keypads|symbols|glyphs|hieroglyphics|hieroglyphs|runes,
    symbol|symbols module|pad|buttons|keys""",
    (DESCRIPTIONS,),
    play,
    example="keypad, lollipop, kitty, backwards c, lambda",
    reading=(
        "Describe each of the four symbols by what it looks like, such as pitchfork or "
        "backwards C. Any order will do."
    ),
    acting=(
        "Press the four keys in the order that I give. After a strike, the keys with green "
        "lights stay pressed."
    ),
    looks=Path(__file__).with_name("looks.txt"),
    told_apart_by="Are there four keys with odd symbols?",
    talk=f"""sign shape letter greek russian cyrillic capital lowercase uppercase dot dots line tail
    stick stuck sticking facing pointing upside sideways legs leg hat hook logo joined
    smushed merged squished hanging attached crossed cross slash bar circle stroke mark guy
    creature antenna key keys tile neighbour neighbor wearing holding
    {ODD.replace("|", " ")} {BACK.replace("|", " ")}""",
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
