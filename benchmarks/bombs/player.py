"""How the player reads each module out, and what they do on hearing the reply.

Each function yields actions. None of them knows a rule of the game.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, permutations

from rapidfuzz import fuzz

from benchmarks.bombs.manual import TABLES, Facts
from benchmarks.bombs.talk import NATO, NUMBERS, ORDINALS, StuckError, Talk, in_digits
from solver.mods.ciphers.hill import determinant

Actions = Iterator[str]
_DIGIT = rf"(?:\d|{'|'.join(NUMBERS[:10])})\b"
_COLOUR = "(?:red|blue|green|yellow)"
_MOVE = rf"\b(up|down|left|right)\b(?: ({_DIGIT}))?"
_VERDICT = r"\b(cut|skip|leave)\b"
_POSITION = "(?:top|middle|bottom) (?:left|right)"
_WORDS, _SYMBOLS = TABLES["whos_on_first"], TABLES["keypad"]
_MOST_MORSE_LETTERS = 14


def _digits(text: str) -> str:
    return "".join(re.findall(r"\d", in_digits(text)))


def _verdicts(talk: Talk, count: int) -> Actions:
    return ("cut" if talk.wait_for(_VERDICT)[1] == "cut" else "skip" for _ in range(count))


def _wires(talk: Talk, facts: Facts) -> Actions:
    wires = facts["wires"]
    count = talk.one_of("", f"{talk.values([len(wires)])} wires, ")
    talk.read(talk.one_of("wires", "simple wires"), count + talk.one_of(" ", ", ").join(wires))
    place = talk.wait_for(rf"cut (?:the |wire )?({'|'.join(ORDINALS)}|last|{_DIGIT})")[1]
    yield _digits(place) or str(len(wires) if place == "last" else ORDINALS.index(place) + 1)


def _button(talk: Talk, facts: Facts) -> Actions:
    ways = ("{colour} {label}", "it's {colour} and says {label}", "{colour}, says {label}")
    talk.read(talk.one_of("button", "big button"), talk.one_of(*ways).format_map(facts))
    # "Red hold: tap it" begins with the label.
    yield talk.wait_for(r"\b(tap|hold)\b(?!:)")[1]
    talk.say(talk.one_of("{strip}", "{strip} strip", "the strip is {strip}").format_map(facts))
    yield _digits(talk.wait_for(rf"(?:release|let go)[^.]*?({_DIGIT})")[1])


def _keypad(talk: Talk, facts: Facts) -> Actions:
    """One symbol may get a name that fits another too."""
    names = {symbol: _SYMBOLS["symbols"][symbol]["nicknames"] for symbol in facts["symbols"]}
    careless = talk.random.choice(facts["symbols"])
    said = {}
    for symbol, nicknames in names.items():
        vague = {*_SYMBOLS["loose"], *(() if symbol == careless else _SYMBOLS["collisions"])}
        said[symbol] = talk.one_of(*(name for name in nicknames if name not in vague))
    talk.replies = {
        rf"is it (.* or )?{re.escape(name)}( or .*)?\?": name
        for nicknames in names.values()
        for name in nicknames
    }
    talk.read(talk.one_of("keypad", "symbols"), *said.values())
    told = talk.wait_for(r"([^,.:?]+),([^,.]+),([^,.]+),([^,.]+)\.").groups()

    def likeness(symbol: str, name: str) -> float:
        name = name.strip().removeprefix("press ")
        return max(fuzz.WRatio(name, each) for each in names[symbol]) + (name == said[symbol])

    yield " ".join(max(permutations(said), key=lambda order: sum(map(likeness, order, told))))


def _simon(talk: Talk, facts: Facts) -> Actions:
    flashes, repeats_all = facts["flashes"], talk.random.random() < 0.7
    talk.read(talk.one_of("simon", "simon says"), flashes[0])
    talk.replies = {rf"flashes: {_COLOUR}\?": "yes"}
    for stage in range(1, len(flashes) + 1):
        if stage > 1:
            talk.say(" ".join(flashes[:stage]) if repeats_all else flashes[stage - 1])
        yield " ".join(re.findall(_COLOUR, talk.wait_for(rf"(?:{_COLOUR},? ?)+\.")[0]))


def _word(talk: Talk, word: str) -> str:
    plain = [word.lower()] if re.fullmatch("[A-Z' ]+", word) else []
    return talk.one_of(*plain * 3, *_WORDS["said_as"].get(word, ()))


def _label_meant(words: str) -> str:
    """By ear, so a word that sounds like another label has to be marked."""
    words = re.sub("^(press )?(the )?(?=.)", "", words.strip())
    alike = {word for group in _WORDS["homophones"]["labels"] for word in group}
    for label in _WORDS["lists"]:
        ways = [*_WORDS["said_as"].get(label, ()), *[label.lower()] * (label not in alike)]
        if words in ways or (len(label) > 1 and words == " ".join(label.lower())):
            return str(label)
    raise StuckError


def _whos_on_first(talk: Talk, facts: Facts) -> Actions:
    talk.say("who's on first")
    for stage in facts["stages"]:
        labels = stage["labels"]
        talk.replies = {rf"display: {stage['display'].lower()}\?": "yes"}
        # These two words would be taken for the start of a sentence.
        shorter = () if stage["display"] in ("SAYS", "DISPLAY") else ("display ", "")
        display = talk.one_of("the display says ", *shorter) + _word(talk, stage["display"])
        if facts.get("all_labels"):
            buttons = f"buttons {', '.join(_word(talk, label) for label in labels)}"
            talk.replies[r"labels: .*\?"] = buttons
            talk.say(f"{display}, {buttons}")
            yield labels[_WORDS["positions"].index(talk.wait_for(rf"({_POSITION})\.")[1])]
            continue
        talk.say(display)
        label = labels[_WORDS["positions"].index(talk.wait_for(_POSITION)[0])]
        talk.unread = ""
        talk.replies[rf"label: {re.escape(label.lower())}\?"] = "yes"
        talk.say(_word(talk, label))
        told = map(_label_meant, talk.wait_for(r"([^.:?]+)\.")[1].split(","))
        yield next((label for label in told if label in labels), "")


def _memory(talk: Talk, facts: Facts) -> Actions:
    talk.say("memory")
    way = talk.one_of("display {}, {}", "display {}, buttons {}", "{} {}")
    for stage in facts["stages"]:
        talk.say(way.format(talk.values([stage["display"]]), talk.values(stage["labels"])))
        yield _digits(talk.wait_for(rf"(?:label|labelled|press the) ({_DIGIT})")[1])


def _morse(talk: Talk, facts: Facts) -> Actions:
    letters = {code: letter for letter, code in TABLES["morse"]["alphabet"].items()}
    dot, dash = talk.one_of("dot dash", "dot dash", "short long", ". -", "- -").split()
    frequency = rf"(?:point |3\.)((?:(?:{_DIGIT}|\d) ?){{3}})"
    talk.say(talk.one_of("morse", "morse code"))
    for code in islice(cycle(facts["code"][: facts.get("loop")]), _MOST_MORSE_LETTERS):
        if re.search(frequency, talk.unread):
            break
        if dot == dash:
            talk.say(talk.values(letters[code].upper()))
        else:
            talk.say(code if dot == "." else " ".join(dot if s == "." else dash for s in code))
    yield f"3.{_digits(talk.wait_for(frequency)[1])}"


def _complicated_wires(talk: Talk, facts: Facts) -> Actions:
    says_all, light = talk.random.random() < 0.4, talk.one_of("light on", "led", "lit")
    wires = []
    for wire in facts["wires"]:
        marks = (
            light if wire["led"] else "light off" * says_all,
            "star" if wire["star"] else "no star" * says_all,
        )
        wires.append(" ".join(filter(None, (" and ".join(wire["colours"]), *marks))))
    talk.say("complicated wires")
    for batch in talk.random.choice(([wires], [[wire] for wire in wires])):
        talk.say(", next, ".join(batch))
        yield from _verdicts(talk, len(batch))


def _wire_sequence(talk: Talk, facts: Facts) -> Actions:
    way, marks_panels = talk.one_of("{} to {}", "{} {}"), talk.random.random() < 0.6
    talk.say(talk.one_of("wire sequence", "sequences"))
    for number, panel in enumerate(facts["panels"]):
        wires = [way.format(colour, talk.values(terminal)) for colour, terminal in panel]
        if parts := ["next panel"] * (marks_panels and number > 0) + wires:
            talk.read(*parts)
        yield from _verdicts(talk, len(wires))


def _maze(talk: Talk, facts: Facts) -> Actions:
    way = talk.one_of(
        "column {x} row {y}", "row {y} column {x}", "{letter}{digit}", "{x} {y}", "{y} {x}"
    )
    is_column_first = way == "{x} {y}"
    talk.replies = {"column first": "yes" if is_column_first else "no"}

    def spot(cell: Sequence[int]) -> str:
        x, y = talk.values(cell).split()
        return way.format(x=x, y=y, letter="ABCDEF"[cell[0] - 1], digit=cell[1])

    rings = " and ".join(map(spot, facts["markers"][: talk.random.randint(1, 2)]))
    talk.read(
        "maze",
        f"{talk.one_of('circle', 'green ring')} {rings}",
        f"{talk.one_of('start', 'white light', 'I am at')} {spot(facts['start'])}",
        f"{talk.one_of('triangle', 'red triangle at', 'goal')} {spot(facts['goal'])}",
    )
    legs = re.findall(_MOVE, talk.wait_for(rf"(?:{_MOVE},? ?)+\.")[0])
    yield " ".join(move for move, count in legs for _ in range(int(_digits(count) or 1)))


def _spelled(talk: Talk, length: int) -> str:
    letter = rf"\b(?:{'|'.join(NATO)}|x-ray|juliett|[a-z])\b"
    spelling = talk.wait_for(rf"(?:{letter},? ?){{{length}}}\.")[0]
    return "".join(word[0] for word in re.findall(letter, spelling)).upper()


def _password(talk: Talk, facts: Facts) -> Actions:
    talk.replies = {
        rf"column {NUMBERS[at + 1]}\?|{ORDINALS[at]} column\?": (
            talk.one_of("", f"{ORDINALS[at]} column ") + talk.values(letters)
        )
        for at, letters in enumerate(facts["columns"])
    }
    talk.say("password")
    yield _spelled(talk, 5)


def _venting_gas(talk: Talk, facts: Facts) -> Actions:
    opener = talk.one_of("needy", "venting gas", "the needy says")
    talk.say(f"{opener}, {facts['prompt'].lower().rstrip('?')}")
    yield talk.wait_for(r"\b(yes|no)\.")[1]


def _capacitor(talk: Talk, facts: Facts) -> Actions:
    talk.say(talk.one_of("capacitor", "the capacitor is filling up", "needy lever"))
    yield talk.wait_for("hold")[0]


def _knob(talk: Talk, facts: Facts) -> Actions:
    states = talk.one_of("off on", "zero one").split()
    top, bottom = (" ".join(states[int(lit)] for lit in facts[row]) for row in ("top", "bottom"))
    talk.read("knob", f"top {top}")
    if not re.search(_MOVE, talk.unread):
        talk.say(talk.one_of("bottom ", "") + bottom)
    yield talk.wait_for(_MOVE)[1]


def _karnaugh(talk: Talk, facts: Facts) -> Actions:
    """The two maps look alike, so the player may give either name."""
    rows = map(talk.run, re.findall("....", facts["grid"]))
    talk.read(talk.one_of("not karnaugh", "karnaugh map"), *rows)
    # Rows and edgework that are said back are sentences of their own, with no S in or after them.
    keys = talk.wait_for(r"(?:[^.:?]*\. then s\b|[^.:?]*\bs alone)")[0]
    yield "".join(re.findall(r"\d|\bs\b", in_digits(keys))).upper()


def _yellow(talk: Talk, facts: Facts) -> Actions:
    middle, bottom = map(determinant, facts["pages"])
    talk.replies = {
        "white": f"page {facts['white']}",
        "middle screen": str(middle),
        "bottom screen": str(bottom),
    }
    talk.read("yellow cipher", talk.run(facts["text"]))
    for number, page in enumerate(facts["pages"], 2):
        rows = (talk.values(page[at : at + 3]) for at in (0, 3, 6))
        talk.read(*[f"page {NUMBERS[number]}"] * talk.random.randrange(2), *rows)
    yield _spelled(talk, 6)


PLAYS: dict[str, Callable[[Talk, Facts], Actions]] = {
    "wires": _wires,
    "button": _button,
    "keypad": _keypad,
    "simon": _simon,
    "whos_on_first": _whos_on_first,
    "memory": _memory,
    "morse": _morse,
    "complicated_wires": _complicated_wires,
    "wire_sequence": _wire_sequence,
    "maze": _maze,
    "password": _password,
    "venting_gas": _venting_gas,
    "capacitor": _capacitor,
    "knob": _knob,
    "karnaugh": _karnaugh,
    "plain_karnaugh": _karnaugh,
    "yellow": _yellow,
}
