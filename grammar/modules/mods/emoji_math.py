"""Emoji Math."""

from collections.abc import Sequence
from random import Random

from grammar.api import *
from solver.mods.emoji_math import Sum, decoded

_BRACKET = "bracket|paren|parenthesis|parentheses|brace"
_WAYS = {
    "colon": "colon eyes, two? dots eyes?",
    "equals": "equal|equals sign? eyes?",
    "open": f"open|opening|left {_BRACKET}?",
    "close": f"close|closed|closing {_BRACKET}?, right {_BRACKET}",
    "pipe": "vertical|straight? bar|line, neutral|straight|flat mouth?",
    "plus": "plus sign, add",
    "minus": "minus sign, dash|hyphen|subtract, take away",
    "happy": "happy|smile|smiling mouth?",
    "sad": "sad|frown|frowning mouth?",
    "face": "smiley|frowny face?, happy|sad|smiling|frowning|neutral|straight face|with",
}
_SIGNS = dict(zip(_WAYS, ":=()|+-", strict=False))
_NAMES = {sign: name for name, sign in _SIGNS.items()}
_MOUTHS = {"happy": ")(", "sad": "()"}
"""After the eyes, and before them."""


def _display(cells: Sequence[Cell]) -> str:
    text = ""
    for cell in map(str, cells):
        begins_a_face = len(text.replace("+", "").replace("-", "")) % 2 == 0
        text += _MOUTHS[cell][begins_a_face] if cell in _MOUTHS else _SIGNS.get(cell, "?")
    return text


def _begins_a_sum(cells: Cells) -> bool:
    """A player may pause after the sign, or inside a face."""
    return any(decoded(_display(filled(cells)) + rest) for rest in ("", ":)", *":=()|"))


CHARACTERS = Slot(
    "characters",
    choice(
        idiom(named(_WAYS)),
        means(Value("pipe"), rare("straight|flat line|bar", -8.0)),
        means(Value("close"), "right"),
        means(Value("bracket"), rare(_BRACKET, 3.0)),
        Typed("[:=()|+-]{5,9}", lambda token: tuple(Value(_NAMES[sign]) for sign in token)),
    ),
    listed(5, 9, "character|symbol"),
    constraint=Constraint(_begins_a_sum, "That makes no sum."),
)
_CHARACTER = named({name: _WAYS[name] for name in _SIGNS})
_THING = "number|face|smiley|emoji|emoticon|digit|side|half|part"
_LATER = "second|third|fourth|next|last|final|other"
_PLACE = choice(f"{_LATER}|right {_THING}", "on right side?")
_PHRASES = choice(
    rare("left to right", -8.0),
    rare(series(_CHARACTER, "like|so|the a? sad|happy|smiley|frowny|neutral face"), -8.0),
    rare(means(Part(Axis.CELL, 0, 2), "first face|smiley|emoji|emoticon|digit"), -7.0),
    rare(means(Part(Axis.CELL, 0), "first|left number|side|half|part", "on left side?"), -5.0),
    # Numbers differ in length, so no later place tells the cell, and a correction is confirmed.
    rare(_PLACE, -5.0),
    rare(series(means(Op.NO, "no|sorry|wait|actually"), means(Op.DOUBT, _PLACE)), -7.0),
    rare(series(f"{_LATER} one? is?", _CHARACTER, "and? then?", _CHARACTER), -9.0),
    rare("smiley|frowny face? faces|one|thing|module|puzzle|calculator", -9.0),
)


def play(bomb: Bomb) -> Steps:
    if "face" in (held := bomb.entry(CHARACTERS).values):
        yield Ask(CHARACTERS, "Spell each face: colon, equals, open, close or pipe.", start=0)
    if "bracket" in held:
        yield Ask(CHARACTERS, "Say open or close for each bracket.", start=0)
    if not (shown := decoded(_display((yield from bomb.read(CHARACTERS))))):
        yield Ask(CHARACTERS, start=len(held), asking="And then?")
        return
    reading = f"{in_full(shown.first)} {_NAMES[shown.sign]} {in_full(shown.second)}"
    working = because(f"each face is a digit, so it reads {reading}")
    lead = f"{reading.capitalize()}:"
    yield Tell(str(shown.result), f"enter {in_full(shown.result)}", lead, working=working)


def picture(scene: Scene) -> list[Panel]:
    tiles = (Tile(_SIGNS.get(t.text, t.text), t.doubtful) for t in scene.tiles(CHARACTERS))
    return [Panel.of("display", tiles, CHARACTERS.shape.size)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    shown = Sum(random.randrange(100), random.choice("+-"), random.randrange(100))
    return [{CHARACTERS: [_NAMES[sign] for sign in shown.display]}]


MODULE = Module(
    **described(__file__),
    slots=(CHARACTERS,),
    play=play,
    phrases=_PHRASES,
    deal=deal,
    picture=picture,
)
