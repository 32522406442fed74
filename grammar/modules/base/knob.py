"""Knob."""

from collections.abc import Sequence
from random import Random

from grammar.api import *
from grammar.words.values import ORDINALS, TYPED_COMMA
from solver.base import knob
from solver.base.knob import LIGHTS_A_ROW

_STATES = {"on": 1, "off": 0}
_HALF = LIGHTS_A_ROW // 2
_HALVES = {f"{side} half": f"{side} half|side|three" for side in ("left", "right")}
_PLACES = range(1, LIGHTS_A_ROW + 1)
_ON = means(Value("on"), "on", "lit|glowing|green|bright")
_OFF = means(Value("off"), "off|unlit|dark", "not lit|on")
_REST = means(Value("rest"), "rest|others|all|everything|else|remaining")
_EXCEPT = means(
    Value("except"), any_of("except, apart from, other than, besides"), rare("but", 0.8)
)
_PLACE = choice(
    *(means(Value(n), said(n)) for n in _PLACES),
    *(means(Value(ORDINALS[n - 1]), series(ORDINALS[n - 1], rare("one?", -0.5))) for n in _PLACES),
    means(Value("sixth"), "last one?"),
)
_COLUMNS: dict[Cell, tuple[int, int]] = {
    "both": (1, 1),
    "top only": (1, 0),
    "bottom only": (0, 1),
    "neither": (0, 0),
}
_PAIRS = "pairs"
"""The numbers are those of the columns that are lit in both rows."""
_COLUMN = choice(
    means(Value("both"), "both", idiom("both on|lit")),
    means(Value("neither"), "neither", idiom("both off|unlit|dark", "neither on|lit")),
    *(means(Value(f"{r} only"), f"{r} only", f"only|just {r}") for r in ("top", "bottom")),
)
_IN_A_RUN = choice(
    _COLUMN,
    means(Value("neither"), "none|nothing"),
    means(Value("top only"), "top|upper"),
    means(Value("bottom only"), "bottom|lower"),
)
_AND = optional(choice(TYPED_COMMA, "then"))
_WORD = choice(
    _COLUMN,
    series(_IN_A_RUN, _AND, _IN_A_RUN, repeat(_AND, idiom(_IN_A_RUN))),
    rare(
        means(
            Value(_PAIRS),
            "on|lit? in|on both rows",
            "both rows on|lit",
            "on|lit top and bottom",
            "top and bottom on|lit",
            "full|fully lit? column|columns",
        ),
        -6.0,
    ),
    _ON,
    _OFF,
    means(Value(0), said(0)),
    _PLACE,
    rare(series("only|just", _PLACE), -1.5),
    rare(series(_REST, choice(_ON, _OFF)), -1.5),
    rare(series(_REST, _EXCEPT), -1.5),
    means(Value("none"), "nothing|none", idiom("no column|columns")),
    _EXCEPT,
    idiom(*(means(Value(half), ways) for half, ways in _HALVES.items())),
    Typed("[01]{3,6}", lambda token: tuple(Value(int(digit)) for digit in token)),
)
TOP = Slot(
    "top row",
    _WORD,
    listed(1, 16),
    choice(
        rare(choice("top|upper|first row|line", "on top are|is", "on the top"), -3.0), "top|upper"
    ),
    self_checking=True,
)
BOTTOM = Slot(
    "bottom row",
    _WORD,
    listed(1, 16),
    choice(
        rare(choice("bottom|lower|second row|line", "on the bottom"), -3.0),
        "bottom|lower|underneath|below",
    ),
    self_checking=True,
    unprompted=False,
)


def _half_of(row: Slot, names: str) -> Phrase:
    """In "the left three on top", the half is that row's, though it is said first."""
    halves = (
        means(Value(half), means(Name(row.name), f"{ways} on|of|at the? {names}"))
        for half, ways in _HALVES.items()
    )
    return rare(series(choice(*halves), "row|line?"), -8.0)


def _in_order(words: Sequence[Cell]) -> list[int] | None:
    """`off on on`, `zero one one` or `two off, then on`."""
    if set(words) <= {0, 1} and len(words) > 1:
        return [int(word) for word in words]
    lights: list[int] = []
    times = 1
    for word in words:
        if word in _STATES:
            lights += [_STATES[str(word)]] * times
        elif word not in _PLACES or times > 1:
            return None
        times = 1 if word in _STATES else int(word)
    return (
        lights
        if words[-1] in _STATES
        and (len(lights) % LIGHTS_A_ROW == 0 or set(words) <= _STATES.keys())
        else None
    )


def _by_place(words: Sequence[Cell]) -> list[int] | None:
    """`only the fifth`, `the first three are on` or `all but two and four`."""
    states: dict[int, int] = {}
    places: list[int] = []
    default, state = None, 1
    for before, word in zip(("", *words), words, strict=False):
        if word in _STATES:
            state = _STATES[str(word)]
            default = state if before == "rest" else default
            states |= dict.fromkeys(places, state)
            places = []
        elif word in ("rest", "none", "except"):
            states, places = states | dict.fromkeys(places, state), []
            default = {"rest": 1 - state if states else 1, "none": 0}.get(str(word), default)
            state = state if default is None else 1 - default
        else:
            places = _with_place(places, before, word)
    states |= dict.fromkeys(places, state if default is None else 1 - default)
    if default is None and not states:
        return None
    default = 1 - next(iter(states.values())) if default is None else default
    return [states.get(place, default) for place in _PLACES]


def _with_place(places: list[int], before: Cell, word: Cell) -> list[int]:
    if isinstance(word, str):
        return [*places, ORDINALS.index(word) + 1]
    if before in ("first", "sixth"):
        return [*places[:-1], *(_PLACES[:word] if before == "first" else _PLACES[-word:])]
    return [*places, word]


def _lights(words: Sequence[Cell]) -> list[int]:
    if not words or any(word in (*_COLUMNS, _PAIRS) for word in words):
        return []
    return _in_order(words) or _by_place(words) or []


def _columns(bomb: Bomb) -> list[Cell]:
    """`bottom, both, neither`, if the knob is read like that and in no other way."""
    words = [word for word in bomb.entry(TOP).values if word not in _HALVES]
    return words if set(words) <= _COLUMNS.keys() and not bomb.entry(BOTTOM).values else []


def _is_left_half(bomb: Bomb) -> bool:
    """Six lights that are no top row, where nothing suggests one that was misread."""
    entry, unknown = bomb.entry(TOP), [None] * LIGHTS_A_ROW
    lights = _lights([word for word in entry.values if word not in _HALVES])
    if len(lights) != LIGHTS_A_ROW or bomb.entry(BOTTOM).values:
        return False
    as_half = knob.positions([*lights[:_HALF], *unknown[:_HALF], *lights[_HALF:], *unknown[:_HALF]])
    came_in_threes = entry.draft.recent[:1] == (_HALF,)
    slipped = ([*lights[:at], None, *lights[at + 1 :], *unknown] for at in range(LIGHTS_A_ROW))
    is_safe = came_in_threes or all(knob.positions(each) <= as_half for each in slipped)
    return bool(as_half) and is_safe and not knob.positions([*lights, *unknown])


def _by_pairs(words: Sequence[Cell]) -> Steps:
    """`both lit in three and six`."""
    columns = [ORDINALS.index(w) + 1 if w in ORDINALS else w for w in words]
    lit = sorted({column for column in columns if isinstance(column, int)})
    is_plain = set(columns) - set(lit) <= {_PAIRS, "both", "on", "none"}
    if not lit and "none" not in words:
        yield Ask(TOP, asking="Which columns?")
    if len(positions := knob.positions_by_pairs(lit)) != 1 or not is_plain:
        yield Ask(TOP, "No knob looks like that.", start=0)
    yield _pointing(positions.pop(), f"both rows lit in {', '.join(map(str, lit)) or 'no column'}")


def _pointing(position: str, seen: str, lead: str = "") -> Tell:
    shown, working = (f"{position}, relative to UP",), because(f"{seen} means {position}")
    return Tell(position, position, lead, "Relative to the up label.", shown, working)


def _rows(bomb: Bomb) -> list[list[int | None]]:
    """With None for each light that has not been given."""
    words = [bomb.entry(slot).values for slot in (TOP, BOTTOM)]
    halves = {word for row in words for word in row if word in _HALVES}
    top, bottom = (_lights([word for word in row if word not in _HALVES]) for row in words)
    if columns := _columns(bomb):
        top, bottom = ([_COLUMNS[column][row] for column in columns] for row in (0, 1))
    elif _is_left_half(bomb):
        halves = {"left half"}
    width = _HALF if len(halves) == 1 and len(top) <= LIGHTS_A_ROW and not bottom else LIGHTS_A_ROW
    top, bottom = top[:width], bottom or top[width:]
    is_right = halves == {"right half"} and max(len(top), len(bottom)) <= _HALF
    unread = (None,) * _HALF * is_right
    return [[*unread, *row, *[None] * LIGHTS_A_ROW][:LIGHTS_A_ROW] for row in (top, bottom)]


def _misread(bomb: Bomb, top: list[int | None], bottom: list[int | None]) -> Ask | Check:
    """About the row that fits no knob. If each fits some, the top one is checked first."""
    reason, unknown = "No knob looks like that.", [None] * LIGHTS_A_ROW
    if not (knob.positions([*top, *unknown]) and bomb.entry(BOTTOM).values):
        return Ask(TOP, reason, start=0)
    check = Check(TOP, 0, bomb.entry(TOP).cells, reason)
    if knob.positions([*unknown, *bottom]) and bomb.is_unasked(check):
        return check
    return Ask(BOTTOM, reason, start=0)


def _as_states(lights: Sequence[Cell]) -> str:
    return " ".join("on" if lit else "off" for lit in lights) or "unread"


def play(bomb: Bomb) -> Steps:
    entry, columns = bomb.entry(TOP), _columns(bomb)
    if columns and len(columns) < LIGHTS_A_ROW and not entry.closed:
        yield Wait(TOP)
    if 0 < len(columns) < _HALF:
        yield Ask(TOP, asking="Next column?")
    if not columns and {_PAIRS, "both"} & set(entry.values):
        if not entry.closed:
            yield Wait(TOP)
        yield from _by_pairs(entry.values)
        return
    padded = _rows(bomb)
    top, bottom = map(filled, padded)
    positions = knob.positions([*padded[0], *padded[1]])
    if not positions:
        yield _misread(bomb, *padded)
    if len(positions) > 1 or min(len(top), len(bottom)) < _HALF:
        yield Ask(BOTTOM if len(top) > len(bottom) and (bottom or None not in padded[0]) else TOP)
    seen = f"top {_as_states(top)}, bottom {_as_states(bottom)}"
    yield _pointing(positions.pop(), seen, "Left half:" * _is_left_half(bomb))


def picture(scene: Scene) -> list[Panel]:
    lamps = {
        None: Tile(form="lamp"),
        0: Tile("off", form="lamp"),
        1: Tile("on", form="lamp", colours=("green",)),
    }
    return [Panel("lights", tuple(tuple(lamps[lit] for lit in row) for row in _rows(scene)))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    lights = [("off", "on")[int(lit)] for lit in random.choice(list(knob.PATTERNS))]
    return [{TOP: lights[:LIGHTS_A_ROW], BOTTOM: lights[LIGHTS_A_ROW:]}]


MODULE = Module(
    **described(__file__),
    slots=(TOP, BOTTOM),
    play=play,
    phrases=idiom(
        "on the",
        rare("one|zero for|means|equals lit|on|off|unlit|dark", -2.0),
        "hold|hang|come|go on",
        "going off",
        "lit|lights up",
        "knob|dial first",
        rare("two rows of? six?", -2.0),
        "came|is|turned on again",
        "just came|turned|went on|off",
        rare("needy? knob|dial is on", -3.0),
        rare(means(Name(BOTTOM.name), "on top and"), -2.0),
        # In "on top only the fifth", "top only" is no column.
        rare(series(Mark(Name(TOP.name)), "on? top only", _PLACE), -2.0),
        rare(series(Mark(Name(BOTTOM.name)), "on? bottom only", _PLACE), -2.0),
        _half_of(TOP, "top|upper"),
        _half_of(BOTTOM, "bottom|lower"),
    ),
    needy=True,
    deal=deal,
    picture=picture,
)
