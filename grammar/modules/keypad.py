"""Keypad. Players describe symbols freely, and the column that holds four of them settles it."""

from collections.abc import Sequence
from itertools import combinations, product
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
    Value,
    Wait,
    because,
    choice,
    idiom,
    listed,
    means,
    rare,
    series,
)
from solver.base.keypad import COLUMNS, GLYPHS, KEYS, press_order
from solver.edgework import Edgework

_BACK = "backwards|reversed|reverse|mirrored|mirror|flipped|inverted"
_ODD = "weird|curly|cursive|fancy|squiggly|curvy|loopy|swirly|wavy|strange|funny|script"
_FOREIGN = "weird|strange|greek|russian|alien|funny|foreign"
_NAMES = {
    "balloon": """balloon, lollipop, tennis racket|racquet?, racket|racquet|paddle,
        ping pong paddle?, hand? mirror, magnifying glass, lolly,
        o|circle|oval with tail|stick|line|stem|leg|handle, capital q, spoon, keyhole""",
    "at": """a t, pyramid, illuminati, a with t|tail|leg|legs|line, alpha tango, tango alpha,
        capital a, little yus, tripod, tent|teepee, triangle, a and t, t inside|in|under a""",
    "lambda": f"lambda, half life logo?, upside down y, crossed y, curly|sideways t, {_BACK} y",
    "lightning": f"""lightning bolt?, bolt, thunderbolt|thunder, zigzag, zig zag, squiggly|jagged n,
        archaic koppa, harry potter, scar, {_BACK}|sideways|tilted|slanted z""",
    "squid-knife": """spider, kitty|cat|dog|spaceship|squid|spearman|octopus|crab|bug|insect,
        squid knife, squid with knife, big yus""",
    "hook-n": f"""curly h, {_ODD}|hooked h, {_ODD} h|n with hook|tail|curl,
        h|n|x with hook|tail|curl|squiggle, hook|hooked n, kappa|kai, {_ODD} x""",
    "backward-c": f"""backwards c, {_BACK}|left c|charlie, c|charlie {_BACK}, {_BACK} dotted c,
        {_BACK} c|charlie with? dot, c facing|opening|open left, c with dot {_BACK}""",
    "euro": f"""euro, {_BACK} euro|e, dotted e, e with umlaut|dots, e with two dots, umlaut,
        {_BACK} e with two? dots""",
    "cursive": f"""curly q, {_ODD} q|cue|o, cursive loop?, loop de|the loop, pig is? tail, pigtail,
        curly fry, spring|wisp|swirl|spiral|loop|curlicue|squiggle|curl, c l, disney""",
    "hollow-star": """hollow star, empty|white|clear|open|outline|outlined|unfilled|blank star,
        star outline|hollow|empty, outline star, star not filled, hollow""",
    "question-mark": f"question mark?, upside down question mark?, {_BACK}|spanish question mark?",
    "copyright": "copyright, circled c, c with|in|inside circle, circle with|around c",
    "pumpkin": f"""pumpkin, butt|bum|boobs|controller|ass|nose|peach|eye|balls, apostrophe bum,
        game controller, {_ODD}|round|rounded w, w with hat|comma|apostrophe|accent|eyebrow""",
    "double-k": f"""double k, back to back k|ks, {_BACK} k, two k|ks is? back to back?, x i,
        x and i, xray india, india xray, butterfly|inkblot|zhe, ink blot, x with line|i|bar, k k""",
    "melted-three": """melted three, melting|broken|half|unfinished|droopy|dripping three|r,
        half a three, three with tail|hook, incomplete three""",
    "six": f"six, flat|flattened|squashed|squished|{_ODD} six",
    "paragraph": f"paragraph mark?, pilcrow, {_BACK}|blind p",
    "bt": """b t, t b, b and t, t and b, bravo tango, tango bravo, tampa bay, upside down p, p t,
        yat, b with t|line|cross|bar|hat|crossbar""",
    "smiley": "smiley face?, smile|face|smiling|emoji, happy face, tongue",
    "pitchfork": """pitchfork,
        trident|psi|menorah|candelabrum|candelabra|goblet|fork|cactus|candlestick""",
    "forward-c": """forward c, forwards|right|normal|regular c,
        forward|forwards|normal|regular c with? dot, c facing|opening|open right""",
    "dragon": f"""alien three, evil|{_ODD} three, dragon|ksi,
        three with tail and horns|antennae|antennas,
        three with antenna|antennae|antennas|horns|ears|crown, caterpillar|worm""",
    "filled-star": """filled star, black|full|solid|dark|coloured|shaded star,
        filled|coloured in star, star filled|solid""",
    "tracks": """train tracks?, tracks|track|railroad|railway, not equal|equals, equals|equal,
        puzzle|jigsaw piece, jigsaw|hash|hashtag|pound|dumbbell|thousands|stitches|stitch,
        broken hash""",
    "ae": "a e, ae|ash, a e together|ligature, alpha echo, a and e",
    "n-with-hat": f"""n with hat, {_BACK}|hieroglyphic n, upside down n, hieroglyphic h, russian n,
        {_BACK}? n with hat|accent|smile|curve|bowl|u""",
    "omega": "capital omega, o with feet, horseshoe|ohm|ohms|headphones",
}
_VAGUE = {
    "omega": "omega pumpkin",
    "star": "hollow-star filled-star",
    "snake": "cursive dragon",
    "alien": "dragon squid-knife",
    "three": "melted-three dragon",
    "c": "forward-c backward-c",
    "charlie": "forward-c backward-c",
    "c with? dot": "forward-c backward-c",
    "dotted c": "forward-c backward-c",
    "charlie dot": "forward-c backward-c",
    "koppa": "balloon lightning",
    "h": "hook-n n-with-hat",
    "n": "n-with-hat hook-n lightning",
    "q": "balloon cursive",
    "o": "cursive balloon omega",
    "e": "euro ae",
    "echo": "euro",
    "p": "paragraph bt",
    "b": "bt six",
    "k": "double-k",
    "w": "pumpkin",
    "r": "melted-three",
    "l": "lambda",
    "at": "at",
    "letter a": "at ae",
}
"""Names that fit several symbols, or that may be only a piece of another's description."""


def _plain(way: str) -> str:
    """Words that may be left out are, unless only one would remain."""
    needed = [word for word in way.split() if not word.endswith("?")]
    words = way.replace("?", "").split() if len(needed) == 1 else needed
    return " ".join(word.partition("|")[0] for word in words)


def _ways(ways: str) -> list[str]:
    """Each wording apart, so that it is answered in the same words."""
    slots = (
        [[word] if word.endswith("?") else word.split("|") for word in way.split()]
        for way in ways.split(",")
    )
    return [" ".join(words) for each in slots for words in product(*each)]


SYMBOLS: dict[str, tuple[str, ...]] = {
    _plain(way): (symbol,) for symbol, ways in _NAMES.items() for way in _ways(ways)
}
SYMBOLS |= {_plain(way): tuple(symbols.split()) for way, symbols in _VAGUE.items()}
_WEAK = frozenset(map(_plain, _VAGUE)).union(
    "triangle loop squiggle curl face tongue eye nose swirl hollow".split(), ["cursive loop"]
)
_DESCRIPTION = choice(
    *(
        rare(means(Value(_plain(way)), way), -0.8 * (len(way.split()) - way.count("?")))
        for ways in _NAMES.values()
        for way in _ways(ways)
    ),
    *(rare(means(Value(_plain(way)), way), 1.6 if way == "at" else 0.0) for way in _VAGUE),
)
DESCRIPTIONS = Slot(
    "symbols",
    _DESCRIPTION,
    listed(1, 16),
    question="Symbols?",
    say=lambda cells: ", ".join(map(str, cells)),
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
                        sum(1.0 if name in _WEAK else 3.0 for name in left)
                        + 0.1 * unusual
                        + 0.6 * sum(name in _WEAK for name in named.values()),
                        named,
                    )
                )
    return sorted(found, key=lambda reading: reading[0])


def _assigned(symbols: Sequence[str], names: list[str]) -> dict[str, str] | None:
    if not symbols:
        return {}
    for name in sorted(set(names), key=lambda name: (name in _WEAK, names.index(name))):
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
            name in _WEAK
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
        yield Ask(DESCRIPTIONS, asking=f"Is it {_name_of(one)} or {_name_of(other)}?")
    order = press_order(named)
    yield Tell(
        " ".join(order.result),
        tuple(named[symbol] for symbol in order.result),
        "Press",
        shown=tuple(GLYPHS[symbol] for symbol in order.result),
        working=because(order.reason),
    )


def _name_of(symbol: str) -> str:
    return _plain(_ways(_NAMES[symbol])[0]).replace("capital ", "")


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
    named = _assigned(order, names) or {symbol: _name_of(symbol) for symbol in order}
    as_read = [*names, *named.values()]
    keys = (
        Tile(GLYPHS[symbol], form="symbol", caption=name, mark=str(order.index(symbol) + 1))
        for symbol, name in sorted(named.items(), key=lambda pair: as_read.index(pair[1]))
    )
    return [Panel.of("symbols", keys)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{DESCRIPTIONS: list(map(_name_of, random.sample(random.choice(COLUMNS), KEYS)))}]


_SURE = choice(
    *(
        way
        for ways in _NAMES.values()
        for way in _ways(ways)
        if _plain(way) not in _WEAK | {"six"} and max(map(len, _plain(way).split())) > 1
    )
)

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
    looks={
        "four buttons|keys|squares|tiles": 0.3,
        series(_FOREIGN, "letters|characters|signs|shapes|drawings|pictures"): 0.8,
        "buttons|keys with pictures|drawings|shapes|squiggles": 0.8,
        _SURE: 0.3,
        series(_SURE, "and?", _SURE): 0.5,
    },
    talk=f"""sign shape letter greek russian cyrillic capital lowercase uppercase dot dots line tail
    stick stuck sticking facing pointing upside sideways legs leg hat hook logo joined
    smushed merged squished hanging attached crossed cross slash bar circle stroke mark guy
    creature antenna
    {_ODD.replace("|", " ")} {_BACK.replace("|", " ")}""",
    phrases=idiom(
        "two dots|lines|legs|bumps",
        rare("with? three legs|prongs|lines|points", -2.0),
        "first|second|third|fourth|last|next|other one",
        "one of them",
        "one that looks like",
    ),
    deal=deal,
    picture=picture,
)
