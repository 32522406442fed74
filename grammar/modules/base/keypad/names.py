"""What players call the symbols, and the words around a name that are no symbol."""

from itertools import permutations, product

from grammar.api import *
from grammar.words.roles import CARRIERS, CHAT, OPERATORS
from grammar.words.values import with_nato
from grammar.words.weighing import VALUE_WORDS
from solver.dictionary import is_english

BACK = "backwards|reversed|reverse|mirrored|mirror|flipped|inverted"
ODD = "weird|curly|cursive|fancy|squiggly|curvy|loopy|swirly|wavy|strange|funny|script"
FOREIGN = "weird|strange|greek|russian|alien|funny|foreign"
_NAMES = {
    "balloon": """balloon, lollipop, tennis racket|racquet?, racket|racquet|paddle,
        ping pong paddle?, hand? mirror, magnifying glass, lolly,
        o|circle|oval with tail|stick|line|stem|leg|handle, capital q, spoon, keyhole""",
    "at": """a t, pyramid, illuminati, a with t|tail|leg|legs|line, t a,
        capital a, little yus, tripod, tent|teepee, triangle, a and t, t inside|in|under a""",
    "lambda": f"lambda, half life logo?, upside down y, crossed y, curly|sideways t, {BACK} y",
    "lightning": f"""lightning bolt?, bolt, thunderbolt|thunder, zigzag, zig zag, squiggly|jagged n,
        archaic koppa, harry potter, scar, {BACK}|sideways|tilted|slanted z""",
    "squid-knife": """spider, kitty|cat|dog|spaceship|squid|spearman|octopus|crab|bug|insect,
        squid knife, squid with knife, big yus""",
    "hook-n": f"""curly h, {ODD}|hooked h, {ODD} h|n with hook|tail|curl,
        h|n|x with hook|tail|curl|squiggle, hook|hooked n, kappa|kai, {ODD} x""",
    "backward-c": f"""backwards c, {BACK}|left c, c {BACK}, {BACK} dotted c,
        {BACK} c with? dot, c facing|opening|open left, c with dot {BACK}""",
    "euro": f"""euro, {BACK} euro|e, dotted e, e with umlaut|dots, e with two dots, umlaut,
        {BACK} e with two? dots""",
    "cursive": f"""curly q, {ODD} q|cue|o, cursive loop?, loop de|the loop, pig is? tail, pigtail,
        curly fry, spring|wisp|swirl|spiral|loop|curlicue|squiggle|curl, c l, disney""",
    "hollow-star": """hollow star, empty|white|clear|open|outline|outlined|unfilled|blank star,
        star outline|hollow|empty, outline star, star not filled, hollow""",
    "question-mark": f"question mark?, upside down question mark?, {BACK}|spanish question mark?",
    "copyright": "copyright, circled c, c with|in|inside circle, circle with|around c",
    "pumpkin": f"""pumpkin, butt|bum|boobs|controller|ass|nose|peach|eye|balls, apostrophe bum,
        game controller, {ODD}|round|rounded w, w with hat|comma|apostrophe|accent|eyebrow""",
    "double-k": f"""double k, back to back k|ks|kilos, {BACK} k, x i,
        two k|ks|kilos is? back to back, two k|ks|kilos,
        x and i, i x, butterfly|inkblot|zhe, ink blot, x with line|i|bar, k k""",
    "melted-three": """melted three, melting|broken|half|unfinished|droopy|dripping three|r,
        half a three, three with tail|hook, incomplete three""",
    "six": f"six, flat|flattened|squashed|squished|{ODD} six",
    "paragraph": f"paragraph mark?, pilcrow, {BACK}|blind p",
    "bt": """b t, bt, t b, b and t, t and b, tampa bay, upside down p, p t,
        yat, b with t|line|cross|bar|hat|crossbar""",
    "smiley": "smiley face?, smile|face|smiling|emoji, happy face, tongue",
    "pitchfork": """pitchfork,
        trident|psi|menorah|candelabrum|candelabra|goblet|fork|cactus|candlestick,
        candle holder|stick""",
    "forward-c": """forward c, forwards|right|normal|regular c,
        forward|forwards|normal|regular c with? dot, c facing|opening|open right""",
    "dragon": f"""alien three, evil|{ODD} three, dragon|ksi,
        three with tail and horns|antennae|antennas,
        three with antenna|antennae|antennas|horns|ears|crown, caterpillar|worm""",
    "filled-star": """filled star, black|full|solid|dark|coloured|shaded star,
        filled|coloured in star, star filled|solid""",
    "tracks": """train tracks?, tracks|track|railroad|railway, not equal|equals, equals|equal,
        puzzle|jigsaw piece, jigsaw|hash|hashtag|pound|dumbbell|thousands|stitches|stitch,
        broken hash, does not equal""",
    "ae": "a e, ae|ash, a e together|ligature, a and e",
    "n-with-hat": f"""n with hat, {BACK}|hieroglyphic n, upside down n, hieroglyphic h, russian n,
        {BACK}? n with hat|accent|smile|curve|bowl|u""",
    "omega": "capital omega, o with feet, horseshoe|ohm|ohms|headphones",
}
_VAGUE = {
    "omega": "omega pumpkin",
    "star": "hollow-star filled-star",
    "snake": "cursive dragon",
    "alien": "dragon squid-knife",
    "three": "melted-three dragon",
    "c": "forward-c backward-c",
    "c with? dot": "forward-c backward-c",
    "dotted c": "forward-c backward-c",
    "koppa": "balloon lightning",
    "h": "hook-n n-with-hat",
    "n": "n-with-hat hook-n lightning",
    "q": "balloon cursive",
    "o": "cursive balloon omega",
    "e": "euro ae",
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
WEAK = frozenset(map(_plain, _VAGUE)).union(
    "triangle loop squiggle curl face tongue eye nose swirl hollow".split(), ["cursive loop"]
)
DESCRIPTION = choice(
    *(
        rare(means(Value(_plain(way)), with_nato(way)), -0.8 * (len(way.split()) - way.count("?")))
        for ways in _NAMES.values()
        for way in _ways(ways)
    ),
    *(
        means(Value(name), Typed(digit, lambda _: ()))
        for digit, name in (("3", "three"), ("6", "six"))
    ),
    *(rare(means(Value(_plain(way)), with_nato(way)), 1.6 * (way == "at")) for way in _VAGUE),
)
SURE = choice(
    *(
        way
        for ways in _NAMES.values()
        for way in _ways(ways)
        if _plain(way) not in WEAK | {"six"} and max(map(len, _plain(way).split())) > 1
    )
)


def name_of(symbol: str) -> str:
    return _plain(_ways(_NAMES[symbol])[0]).replace("capital ", "")


_NAMING = frozenset(
    word.removesuffix("?")
    for way in (*_VAGUE, *(way for ways in _NAMES.values() for way in _ways(ways)))
    for word in way.split()
)


def _if_a_feature(word: str) -> Meaning | None:
    """As "spikes" and "tined" are, which a number counts. "Tracks" and "shaped" are not."""
    begins_a_name = word in _NAMING and word.endswith(("ed", "wards"))
    return None if word in CARRIERS or word in SYMBOLS or begins_a_name else ()


def _if_it_only_colours(word: str) -> Meaning | None:
    has_a_role = any(word in words for words in (_NAMING, CARRIERS, CHAT, OPERATORS, VALUE_WORDS))
    return () if not has_a_role and is_english(word) else None


_NUMBER = choice(*map(said, range(2, 7)))
_SIZE = optional("little|small|big|long|short|tiny|sharp|pointy|curly|vertical|horizontal")
_FEATURE = Typed("[a-z]{2,}(s|ed)", _if_a_feature)
_THAT_IS = any_of("with, that|which is|looks|has, that's")
_LETTER = "a|b|c|e|h|i|k|l|n|o|p|q|r|t|w|x"
_JOINED = any_of("""joined|attached|stuck|merged|fused|connected|glued|linked to|with|onto|into,
    inside|through|overlapping""")
_AS_ONE = any_of("""in cursive, together, joined|attached|stuck|merged|fused|connected,
    combined|overlapping, smushed|squished|mashed together""")
_LIGATURES = {
    "a t": "a t",
    "b t": "b t",
    "a e": "a e",
    "x i": "x i",
    "c o": "cursive loop",
    "c l": "c l",
}


def _as_one(one: str, other: str) -> Phrase:
    one, other = with_nato(one), with_nato(other)
    return choice(
        series(one, _JOINED, "a|an?", other),
        *[series(one, "with", other, "through|inside|in|across it")] * (not other.startswith("a")),
        series(one, "and|with? a|an?", other, _AS_ONE),
    )


AROUND_A_NAME = choice(
    rare(means(Value("lightning bolt"), "lightning bolt"), -3.0),
    # A number before a noun that names no symbol is no symbol either.
    rare(series(_NUMBER, _SIZE, choice(_FEATURE, "lines|points|feet|prong|point")), -1.0),
    rare(series(choice(*(means(Value(spoken(n)), said(n)) for n in (3, 6))), _THAT_IS), -2.5),
    # Letters that are joined are one symbol, whether or not we can tell which.
    rare(_as_one(_LETTER, _LETTER), -3.0),
    *(
        rare(means(Value(name), _as_one(*pair)), -3.5 if pair[0] == "a" else -5.0)
        for letters, name in _LIGATURES.items()
        for pair in permutations(letters.split())
    ),
    # A phrase of its own, with no meaning, so that its word does not count as used.
    Typed("[a-z]{2,}(y|ed|ing|ish|an|ous|ful|ic)", _if_it_only_colours),
)
