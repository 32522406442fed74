"""How players speak of batteries and their holders."""

from grammar.syntax.phrases import Mark, any_of, choice, idiom, means, optional, rare, series
from grammar.words.bounds import BOUND
from grammar.words.edgework.counts import (
    AND,
    COMMA,
    COUNT,
    NONE,
    NOUNS,
    THE_ONE,
    count_of,
    items,
    none_of_them,
)
from grammar.words.marks import Item, Name, Value
from grammar.words.values import numbers, said

_NOUN = NOUNS["batteries"]
_BATTERY = optional(f"{_NOUN}|ones|one|cells|cell")
_HOLDER = "holders|holder|packs|pack"
_NAMED, _HOLDERS = Mark(Name("batteries")), Mark(Name("holders"))
_HELD = series(_HOLDERS, COUNT)
# With no noun, "a" is no count: "five in a row" tells of no batteries.
_FIGURE = numbers(range(21))
_SO_MANY = choice(series(COUNT, _NOUN), _FIGURE)
_IN_SO_MANY = series(_HOLDERS, choice(series(COUNT, _HOLDER), _FIGURE))
_AA = any_of("double a|as, aa")
_D = choice(f"d {_NOUN}|cell|cells", "d size|sized|type " + _NOUN)
_NO_AA, _NO_D = (Item("batteries", "", sort, 0) for sort in ("AA", "D"))
_SIZES = {"AA": "little|small|skinny|thin", "D": "big|large|fat|d"}
_SORTED = choice(rare(f"{_NOUN}|ones|one", -1.5), rare("", 1.5))
_BY_SIZE = {
    sort: idiom(series(items("batteries", sort=sort), size, _SORTED))
    for sort, size in _SIZES.items()
}
_PAIRS = choice(*(means(Item("batteries", "", "AA", 2 * n), said(n)) for n in range(1, 6)))
_HOLDING = series(f"{_HOLDER}|pairs|sets", any_of("of, each? with, and? each has|holds"))
_SORTS = choice(
    series(items("batteries", sort="AA"), _AA, _BATTERY, optional(AND, _BY_SIZE["D"])),
    series(items("batteries", sort="D"), _D),
    rare(series(_PAIRS, _HOLDING, optional(rare("two", -1.0)), _AA, _BATTERY), -3.0),
    rare(series(items("batteries", sort="D"), _HOLDING, "a|one?", choice(_D, "d")), -1.0),
    means(_NO_AA, series(NONE, _AA, _BATTERY), series("all|both|only", _D)),
    means(_NO_D, series(NONE, _D), series("all|both|only", _AA, _BATTERY)),
    # A holder with one battery holds a D.
    means(
        _NO_AA,
        any_of("""each|all|both? in it's|their own holder|holders, one per holder,
        each|all|both? in separate|different holders, one in each holder"""),
    ),
)
BATTERIES = choice(
    count_of("batteries"),
    rare(series(_NAMED, _SO_MANY, "in", _IN_SO_MANY), -1.5),
    rare(series("split|spread|shared? between|across", _HELD, _HOLDER), -2.5),
    idiom(series(any_of("holder count, number of holders"), "is?", _HELD)),
    rare(series(_HELD, optional(any_of("battery, double a, aa, d")), "holders|holder"), -2.5),
    idiom(series(_HOLDERS, means(Value(0), "no battery? holders"))),
    idiom(series(_HOLDERS, means(Value(1), "both in the same holder"))),
    idiom(
        series(
            _NAMED,
            means(Value(2), f"two {_NOUN} in|sharing"),
            _HOLDERS,
            means(Value(1), "the same holder"),
        )
    ),
    idiom(series(_NAMED, "batteries", COUNT, COMMA, "holders", _HELD)),
    idiom(_SORTS),
    idiom(series(BOUND, _NOUN), series(_NOUN, COMMA, BOUND)),
)
BATTERY_FOLLOW_UPS = choice(
    *_BY_SIZE.values(),
    idiom(series(items("batteries", sort="D"), "of them|which is|are a? d", _BATTERY)),
    idiom(means(_NO_AA, series("all|both big|large|d d?", _BATTERY)), means(_NO_D, "no d")),
    # The size is that of something else.
    rare(
        series("a|an", "|".join(_SIZES.values()), "sign|label|light|tag|sticker|plate|box|thing"),
        -4,
    ),
    none_of_them("batteries"),
    idiom(BOUND, means(Value(1), THE_ONE)),
)
