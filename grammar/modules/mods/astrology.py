"""Astrology."""

from random import Random

from grammar.api import *
from solver.mods.astrology import omen

_WITH = "with|and|has|plus"
_UP = any_of("pointing|facing|points? up|upward|upwards, upright, right way up")
_DOWN = any_of("pointing|facing|points|upside? down|downward|downwards, inverted|flipped")
_LINE = series(
    optional(any_of(f"{_WITH}, and? it has, and? it's got, and? there's")),
    any_of("a? horizontal? line|bar|dash|stripe through|across|in? it?, crossed out?"),
)
_NO_LINE = optional(any_of("with? no line|bar, without line|bar"))
_TRIANGLES = {
    "triangle": {"up": "fire", "down": "water"},
    "crossed triangle": {"up": "air", "down": "earth"},
}
"""For those that were described without their direction."""


def _triangle(way: Phrase, plain: str, crossed: str) -> Phrase:
    shape = choice(series("triangle", way), series(way, "triangle"))
    lined = (series(shape, _LINE), series("triangle", _LINE, way), series("crossed", shape))
    return choice(
        means(Value(plain), plain, idiom(series(shape, _NO_LINE))),
        means(Value(crossed), crossed, rare(choice(*lined, series(way, _LINE)), -6.0)),
    )


_ELEMENTS = choice(
    _triangle(_UP, "fire", "air"),
    _triangle(_DOWN, "water", "earth"),
    means(Value("triangle"), series("triangle", _NO_LINE)),
    means(Value("crossed triangle"), idiom("crossed triangle", series("triangle", _LINE))),
)
_BELOW = "below|under|underneath|beneath|bottom? it?"
_FEMALE = f"female|woman|venus sign|symbol?, circle {_WITH}|over|on cross|plus {_BELOW}"
_HORNS = "devil? horns|ears|antlers|antennae"
_PLANETS = {
    "sun": f"bullseye|target, circle {_WITH} dot, dot in|inside circle",
    "moon": "crescent|banana, crescent|half moon",
    "mercury": "",
    "venus": f"ankh, {_FEMALE}",
    "mars": f"male, man sign|symbol, circle {_WITH} diagonal? arrow, male|mars sign|symbol",
    "jupiter": "four, curly|fancy four, twenty one|four",
    "saturn": f"sickle, lowercase|curly h, lower case h, lowercase? h {_WITH} cross|tail|line",
    "uranus": f"antenna|satellite, h {_WITH} circle|ball, circle {_WITH} dot {_WITH} arrow",
    "neptune": "trident|pitchfork|fork|psi",
    "pluto": f"p l, circle|ball in|over|above cup|bowl|crescent, trident {_WITH} circle|ball",
}
_SIGNS = {
    "aries": f"ram|fountain, ram horns, curly v|y, v|y {_WITH} curls|hooks",
    "taurus": "bull|cow|ox head?",
    "gemini": "twins|pillars, roman numeral? two",
    "cancer": "crab, sideways? sixty|six nine, yin yang",
    "leo": f"lion|tadpole, circle|loop {_WITH} tail",
    "virgo": f"virgin|maiden, m {_WITH} loop|fish|ribbon",
    "libra": "scales|sunset|sunrise, omega, omega with|over|on line|bar",
    "scorpio": f"scorpion, m {_WITH} arrow|stinger",
    "sagittarius": f"archer, diagonal arrow, arrow {_WITH} line|cross|bar, bow and arrow",
    "capricorn": f"goat, n|v {_WITH} loop",
    "aquarius": "waves|zigzags, two? wavy|zigzag|squiggly lines, water bearer",
    "pisces": f"fish, curvy|curved h, two? curves|brackets|parentheses|arcs {_WITH} line|bar",
}
_HORNED_CIRCLE = "horned circle"
"""Taurus, unless it was meant for Mercury."""
_STRAY_DETAIL = means(Op.DOUBT, "line|bar|cross|horns|ears|dot|loop|tail")
"""It may make another symbol of the one that was taken."""

ELEMENT = Slot("element", _ELEMENTS, keywords="element", question="The element?")
TIP = Slot(
    "direction",
    idiom(means(Value("up"), _UP), means(Value("down"), _DOWN)),
    question="Does the triangle point up or down?",
    unprompted=False,
)
_HORNED = means(
    Value("mercury"),
    rare(series(any_of(_FEMALE), f"but? it? {_WITH}|got? {_HORNS}"), -5.0),
    rare(f"circle {_WITH} {_HORNS} on? top? {_WITH} cross|plus", -5.0),
    idiom("horned female|venus"),
)
PLANET = Slot("planet", choice(named(_PLANETS), _HORNED), keywords="planet", question="The planet?")
SIGN = Slot(
    "sign",
    choice(
        named(_SIGNS),
        means(Value("cancer"), Typed("69", lambda _: ())),
        means(Value("taurus"), idiom(f"circle {_WITH} {_HORNS} on? top? like? bull|cow|taurus")),
        means(Value(_HORNED_CIRCLE), f"circle {_WITH} {_HORNS}"),
        # Mars and Scorpio have one too.
        means(Op.DOUBT, means(Value("sagittarius"), "arrow")),
    ),
    keywords="zodiac sign?, star sign",
    question="The zodiac sign?",
)


def play(bomb: Bomb) -> Steps:
    element = yield from bomb.one(ELEMENT)
    if element in _TRIANGLES:
        element = _TRIANGLES[element][(yield from bomb.one(TIP))]
    planet, sign = (yield from bomb.one(PLANET)), (yield from bomb.one(SIGN))
    if (planet, sign) == ("mercury", _HORNED_CIRCLE):
        yield Ask(SIGN, "Mercury has horns too.", start=0)
    symbols = (element, planet, "taurus" if sign == _HORNED_CIRCLE else sign)
    ruling = yield from bomb.decide(omen, *symbols)
    lead, working = f"{with_commas(symbols).capitalize()}:", because(ruling.reason)
    if not ruling.result:
        yield Tell("no omen", "no omen", lead, "At any time.", working=working)
        return
    button, digit = "good omen" if ruling.result > 0 else "poor omen", abs(ruling.result)
    words = f"{button}, with {spoken(digit)} in the timer"
    yield Tell(f"{button} {digit}", words, lead, working=working)


def picture(scene: Scene) -> list[Panel]:
    return [Panel.of("symbols", (*scene.tiles(ELEMENT), *scene.tiles(PLANET), *scene.tiles(SIGN)))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    elements = [name for ways in _TRIANGLES.values() for name in ways.values()]
    names = {ELEMENT: elements, PLANET: list(_PLANETS), SIGN: list(_SIGNS)}
    return [{slot: [random.choice(each)] for slot, each in names.items()}]


MODULE = Module(
    **described(__file__),
    slots=(ELEMENT, TIP, PLANET, SIGN),
    play=play,
    phrases=choice(_STRAY_DETAIL, idiom("not the? arrow|loop one?", "no arrow|horns")),
    deal=deal,
    picture=picture,
)
