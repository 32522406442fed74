"""Who's on First. Its words sound alike, so one that is heard plain is never guessed at."""

from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.marks import Open
from grammar.words.roles import CARRIERS
from grammar.words.values import NATO, TYPED_COMMA, with_nato
from solver.base.whos_on_first import (
    DISPLAYS,
    EMPTY,
    LABEL_SETS,
    LISTS,
    POSITIONS,
    STAGES,
    label_to_press,
)

_ALIKE = (
    (EMPTY, "BLANK", "NOTHING"),
    ("RED", "READ", "REED"),
    ("LED", "LEAD", "LEED"),
    ("YOU", "U"),
    ("YOUR", "YOU'RE", "YOU ARE", "UR"),
    ("THERE", "THEIR", "THEY'RE", "THEY ARE"),
    ("C", "SEE", "CEE"),
    ("UHHH", "UH HUH", "UH UH"),
    ("WHAT", "WHAT?"),
)
_EXPLAINED = {
    EMPTY: """empty, it is blank, it's blank,
    literally|completely|totally|actually|just blank|nothing|empty, no word|words|text,
    nothing on|there|written it?""",
    "BLANK": "the word blank, word blank, blank word",
    "NOTHING": "the word nothing, word nothing, nothing word",
    "RED": "r e d, red colour|short, colour red, red as|like in? colour",
    "READ": "r e a d, read as|like? in? book|reading, read with? a",
    "REED": """r e e d, reed as|like? in? grass|instrument|plant|clarinet,
        reed|read with? double|two e|es""",
    "LED": "l e d, led no a, led as|like in? light|zeppelin",
    "LEAD": "l e a d, lead as|like? in? guitar|metal|leader|pencil, lead with? a",
    "LEED": "l e e d, leed|lead with? two|double e|es",
    "YOU": "y o u, you word, word you, you three letters",
    "U": "letter u, you|u? letter u, u letter, uniform, single u",
    "YOUR": """y o u r, your possessive|pronoun|word, your one word, your no|without apostrophe,
        possessive your""",
    "YOU'RE": """you're apostrophe, you're|your with? apostrophe|contraction|mark,
        you are with? apostrophe, you apostrophe r e""",
    "YOU ARE": "you are two words, you are as? two? words, you space are, two words you are",
    "UR": "letters u r, u r, ur|your? u r two? letters, letters uniform romeo, uniform romeo",
    "THERE": """t h e r e, over there, there location, there two es, there as|like in? over there,
        there as|like in? place""",
    "THEIR": "t h e i r, their possessive|pronoun, their with i, possessive their",
    "THEY'RE": """they're apostrophe, they're|there|their with? apostrophe|contraction,
        they are with? apostrophe""",
    "THEY ARE": "they are two words, they are as? two? words, they space are, two words they are",
    "C": "letter c, see|c? letter c, c letter, charlie, single c",
    "SEE": "s e e, see a movie, look see, see as|like in? look|eyes|seeing",
    "CEE": "c e e",
    "UHHH": """u triple h, uh|uhhh with? three h|hs|hotels,
        uh|uhhh? u and|with? three|triple h|hs|hotels""",
    "UH HUH": "uh huh positive, uh huh as|like|meaning? in? yes|positive|agreeing, five letters",
    "UH UH": "uh uh negative, uh uh as|like|meaning? in? no|negative, four letters",
    "WHAT": "what no question mark, what no|without question? mark, what statement",
    "WHAT?": "what question mark, what with? question mark?, what mark",
}
"""The first is how the assistant says it."""
_TWICE = 3
"""In nats, for a label that is on two buttons."""
_THAT_IS = any_of("spelled|spelt|meaning, as in")
_READS = rare(any_of("says|reads|word, that's|it's"), -0.8)
_ACKNOWLEDGEMENTS = ("OKAY", "YES", "NO")


def _spelling(word: str) -> Phrase:
    signs = {"'": "apostrophe?", " ": "space?", "?": "question mark"}
    return series(*(signs.get(each) or f"{each.lower()}|{NATO[each]}" for each in word))


def _words(words: tuple[str, ...], everyday: tuple[str, ...]) -> Phrase:
    ways = []
    for word in words:
        group = next((group for group in _ALIKE if word in group), ())
        alike = tuple(other for other in group if other != word)
        plain = word.lower().removesuffix("?")
        if word and word != "WHAT?":
            heard = Value(word, alike=alike, everyday=word in everyday)
            ways.append(
                rare(
                    means(heard, plain),
                    4.0
                    if word in ("SAYS", "DISPLAY")
                    else 1.0 + 1.2 * (plain in CARRIERS) - 1.5 * plain.count(" "),
                )
            )
            ways.append(
                rare(
                    means(replace(heard, everyday=False), series("says|reads|word", plain)),
                    -0.8 - 1.5 * plain.count(" "),
                )
            )
            ways.append(rare(means(heard, series("that's|it's", plain)), -1.5 * plain.count(" ")))
        # A word that is then spelled or explained may have been written as any that sounds like it.
        first = optional(
            choice(*(each.lower().removesuffix("?") for each in (*group, word) if each))
        )
        lead = choice(series(first, optional(_THAT_IS)), *[f"{plain} like"] * bool(word))
        exact = [
            *([_spelling(word)] if len(word) > 1 else []),
            *([rare(any_of(with_nato(_EXPLAINED[word])), -0.8)] if word in _EXPLAINED else []),
        ]
        ways.append(
            rare(
                means(Value(word), series(optional(_READS), lead, choice(*exact))),
                -1.0 - 0.2 * len(word),
            )
        )
    if "UHHH" in words:
        # Dear, or "u with three hs" would be two labels.
        ways.append(rare(means(Value("UHHH"), "three h|hs|hotels"), -0.5))
    return choice(*ways)


def _say(word: object) -> str:
    return _EXPLAINED.get(str(word), str(word).lower()).partition(",")[0]


_ALL_SIX = any_of("six? labels|buttons|words|options, all six, labels|buttons? reading order")
_LABEL = _words(tuple(LISTS), ("OKAY",))
DISPLAY = Slot(
    "display",
    _words(tuple(DISPLAYS), _ACKNOWLEDGEMENTS),
    keywords="display|screen|top|monitor, top word",
    say=lambda cells: _say(cells[0]),
)
LABEL = Slot(
    "label",
    _LABEL,
    keywords="label|button, that|this one|button|label",
    say=lambda cells: _say(cells[0]),
    unprompted=False,
)
LABELS = Slot(
    "labels",
    _LABEL,
    run(6, "position"),
    _ALL_SIX,
    misfit=lambda cells: _TWICE * (len(filled(cells)) - len(set(filled(cells)))),
    say=lambda cells: ", ".join(map(_say, cells)),
)


def _label_read(bomb: Bomb, position: int) -> Asking[str]:
    labels = bomb.entry(LABELS)
    if bomb.entry(LABEL).values or labels.values != (labels.cells[position],):
        label: str = yield from bomb.one(LABEL)
        return label
    if position == 0 and not labels.closed:
        yield Wait(LABELS)
    yield from bomb.doubts(LABELS)
    return str(labels.cells[position])


def _press(bomb: Bomb, position: int) -> Steps:
    labels = yield from bomb.read(LABELS)
    if len(set(labels)) < len(labels) or not any(set(labels) <= set(each) for each in LABEL_SETS):
        yield Ask(LABELS, "Those six are never together.", start=0)
    press = label_to_press(labels[position], labels)
    reason = (
        f"{POSITIONS[position]} is {_say(labels[position])}, whose list has {_say(press)} first"
    )
    words = f"{_say(press)}, {POSITIONS[labels.index(press)]}"
    yield Tell(f"press {press}", words, "Press", working=because(reason))


def play(bomb: Bomb) -> Steps:
    finished, position, label = 0, 0, ""
    for _ in bomb.stages(MODULE.stages):
        given = bomb.entry(LABELS)
        if label and given.cells[position] == label and not bomb.entry(DISPLAY).values:
            # The player reads all six, rather than look for the words of our list.
            yield from _press(bomb, position)
            label = ""
            continue
        if finished == STAGES:
            return
        display = yield from bomb.one(DISPLAY)
        finished, position, label = finished + 1, DISPLAYS[display], ""
        is_begun = given.values not in ((), (given.cells[position],))
        if given.is_read or (is_begun and not bomb.entry(LABEL).values):
            yield from _press(bomb, position)
            continue
        lead = f"{_say(display).capitalize()}:" if display in _ALIKE[0] else ""
        place = POSITIONS[position]
        working = because(f"the display, {_say(display)}, points to the {place} button")
        yield Tell(f"read {place}", f"{place}?", lead, working=working)
        label = yield from _label_read(bomb, position)
        words = LISTS[label]
        working = because(f"that is the manual's list for the label {_say(label)}")
        groups = tuple(map(_say, words))
        yield Tell(
            ",".join(words),
            groups,
            "First of:" if len(words) > 1 else "Press",
            shown=words,
            working=working,
        )


def picture(scene: Scene) -> list[Panel]:
    (display,), (label,), labels = map(scene.tiles, (DISPLAY, LABEL, LABELS))
    words = scene.entry(DISPLAY).values
    if words == (EMPTY,):
        display = replace(display, text="(empty)")
    if scene.hides_answer:
        # Short of all six, the labels betray the place that the player was told to read.
        labels = labels if scene.entry(LABELS).is_read else [Tile()] * len(labels)
    elif words and label.text:
        labels[DISPLAYS[str(words[0])]] = label
    marks = {f"read {position}": (at, "read") for at, position in enumerate(POSITIONS)}
    marks |= {f"press {tile.text}": (at, "press") for at, tile in enumerate(labels)}
    if scene.answers and scene.answers[-1] in marks:
        at, mark = marks[scene.answers[-1]]
        labels[at] = replace(labels[at], mark=mark)
    return [Panel.of("display", [display]), Panel.of("labels", labels, 2)]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [
        {DISPLAY: [random.choice(list(DISPLAYS))], LABEL: [random.choice(list(LISTS))]}
        for _ in range(STAGES)
    ]


_AND = optional(TYPED_COMMA)
_SIX = series(*[series(optional("and? then?"), _LABEL)] * 6)
_AS_DISPLAY = Mark(Name(DISPLAY.name))
_OPENED = Mark(Open("whos_on_first"))
_TELLING = ("YES", "NO", "FIRST", "NOTHING")
_PLACES = tuple(
    means(Part(Axis.CELL, at), f"{row}|{other} {side} one|button|label?")
    for at, (row, side) in enumerate(map(str.split, POSITIONS))
    for other in [{"top": "upper", "middle": "centre|center|mid", "bottom": "lower"}[row]]
)
MODULE = Module(
    **described(__file__),
    slots=(DISPLAY, LABEL, LABELS),
    play=play,
    phrases=choice(
        rare(choice(*_PLACES), -2.5),
        # Our question is said back, and then answered.
        *(rare(series(muted(place), "okay", place, _LABEL), -11.0) for place in _PLACES),
        *(
            idiom(
                series(
                    means(Name("display"), "display|screen is|says|reads"),
                    means(Value(word), word.lower()),
                )
            )
            for word in ("SAYS", "DISPLAY")
        ),
        # Straight after the name, even an everyday word is the display.
        rare(series(_OPENED, _AS_DISPLAY, "who's|whose|who on first", _words(_TELLING, ())), -7.5),
        rare(series(_AS_DISPLAY, DISPLAY.values, _AND, means(Name("labels"), ""), _SIX), -11.0),
        rare(
            series(_AS_DISPLAY, "first|second|third display|screen is|says|reads", DISPLAY.values),
            -7.5,
        ),
        rare(series(_OPENED, "who's|whose|who on first first one|word|round|time|up"), -7.5),
        idiom(series(_AS_DISPLAY, "display|screen", DISPLAY.values)),
        # The words of an example are no values, as in "see, like see you later".
        *(
            rare(
                series(
                    means(Name("display"), "display|screen is|says|reads?"),
                    means(Value(word), word.lower()),
                    choice("like", "as in"),
                    word.lower(),
                    optional(muted(_LABEL)),
                ),
                -9.0,
            )
            for word in ("SEE", "READ", "LEAD", "THERE", "THEIR")
        ),
        idiom("left to right", "in reading order", "give|giving|read|tell you"),
        rare(series(choice(*_PLACES), _LABEL), -4.5),
        idiom(
            series(
                means(Name("labels"), _ALL_SIX),
                optional("say|go"),
                _LABEL,
                repeat(optional("and? then?"), rare(_LABEL, -1.5)),
            )
        ),
        idiom(series(_LABEL, _LABEL, _LABEL)),
        # No word is on two buttons.
        rare(means(Op.NO, "wait wait wait? no?", "no no no? wait?"), -5.0),
        rare(series(means(Name("labels"), ""), _SIX), -9.0),
        rare(series(means(Name("labels"), _ALL_SIX), _SIX), -20.0),
        rare(
            series(
                means(Name("display"), ""), DISPLAY.values, means(Name("labels"), _ALL_SIX), _SIX
            ),
            -23.0,
        ),
    ),
    stages=2 * STAGES,
    on_strike=OnStrike.REDRAWS_STAGE,
    deal=deal,
    picture=picture,
)
