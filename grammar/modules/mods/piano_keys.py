"""Piano Keys."""

from itertools import groupby
from random import Random

from grammar.api import *
from solver.mods.piano_keys import BLACK_KEYS, SYMBOLS, WHITE_KEYS, tune

_LINE = "it? with|and|has a? vertical? line|slash|bar through|down? it?"
_S = "s|sierra"
_LOOKS = {
    "natural": "box|square|rectangle with two? lines|tails|sticks|legs",
    "flat": "lowercase|little|small b|bravo, lower case b, lowercase one",
    "sharp": "hash|hashtag|pound, number sign, tic tac toe",
    "mordent": f"zigzag|lightning, zig zag, zigzag|squiggle|wave {_LINE}",
    "turn": f"""infinity|tilde, sideways|horizontal {_S}, {_S} lying? on it's? side,
        {_S} lying down, {_S} sideways""",
    "common time": """common, four four, plain|normal|regular c|charlie, c|charlie with no line,
        c|charlie without line""",
    "cut time": "cut c?, cent|cents",
    "fermata": """eye|eyeball|eyebrow, dot under arc|arch|curve, half circle with dot,
        arc|arch|curve|semicircle|rainbow|eyebrow|dome with|over dot""",
    "clef": """c|alto|tenor clef, fancy|capital|big|ornate b|k|bravo, b|bravo with bars|lines,
        fancy one, thirteen, three with lines|bars""",
}


def _either(word: str, one: str, other: str, question: str) -> Slot:
    values = idiom(named({symbol: _LOOKS[symbol] for symbol in (one, other)}))
    return Slot(word, values, question=question, unprompted=False)


_VAGUE = {
    "squiggle": _either("squiggle", "mordent", "turn", "Is the squiggle a zigzag or a sideways S?"),
    "b": _either("b", "flat", "clef", "Is it a lowercase B or a fancy B?"),
}
_SYMBOL = choice(
    idiom(named(_LOOKS)),
    rare(means(Value("clef"), "c|charlie clef"), -6.0),
    means(Value("common time"), "c|charlie"),
    named({"squiggle": "wave|squiggly|wiggle", "b": ""}),
    means(Value("cut time"), rare(choice(f"c|charlie {_LINE}", "cut common time?"), -9.0)),
)
_DIFFER = Constraint(
    lambda cells: all(cells.count(cell) <= 1 + (cell in _VAGUE) for cell in cells),
    "No symbol comes twice.",
)
SHOWN = Slot(
    "symbols",
    _SYMBOL,
    run(SYMBOLS, "symbol"),
    say=with_commas,
    is_described=True,
    constraint=_DIFFER,
)
_STRAY_LINE = means(Op.DOUBT, "line|slash")
"""It may be the one through a C."""
_NO_SYMBOL = any_of("""b|bravo|e|echo|g|golf flat, f|foxtrot sharp, my|your|our turn,
    turn it|the|this bomb? over|around|round""")


def _spoken(notes: list[str]) -> tuple[str, ...]:
    """In fours. A note that comes more than twice running is said once, with its count."""
    words = []
    for note, same in groupby(notes):
        name, count = spoken_run([note[0].upper(), *note.split("-")[1:]]), len(list(same))
        words += [f"{name} {spoken(count)} times"] if count > 2 else [name] * count
    return tuple(with_commas(words[at : at + 4]) for at in range(0, len(words), 4))


def play(bomb: Bomb) -> Steps:
    symbols = list((yield from bomb.read(SHOWN)))
    for at, word in enumerate(symbols):
        if slot := _VAGUE.get(word):
            left = [symbol for symbol in slot.choices if symbol not in symbols]
            if not left:
                yield Ask(SHOWN, _DIFFER.fault, start=0)
            symbols[at] = left[0] if len(left) == 1 else (yield from bomb.one(slot))
    ruling = yield from bomb.decide(tune, tuple(symbols))
    lead = f"{with_commas(symbols).capitalize()}. Play"
    yield Tell(ruling.result, _spoken(ruling.result.split()), lead, working=because(ruling.reason))


def _key(note: str) -> Tile:
    place = BLACK_KEYS.get(note) or WHITE_KEYS.index(note) + 1
    return Tile(note.capitalize(), caption=f"{'black' if note in BLACK_KEYS else 'white'} {place}")


def picture(scene: Scene) -> list[Panel]:
    notes = "".join(scene.answers[-1:]).split()
    return [*scene.panels(SHOWN), Panel.of("play", map(_key, notes), 4)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{SHOWN: random.sample(list(_LOOKS), SYMBOLS)}]


MODULE = Module(
    **described(__file__),
    slots=(SHOWN, *_VAGUE.values()),
    play=play,
    phrases=choice(_STRAY_LINE, rare(_NO_SYMBOL, -5.0)),
    deal=deal,
    picture=picture,
)
