"""Morse Code."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from textwrap import wrap

from grammar.api import *
from grammar.words.values import LETTER, NUMBER, ORDINALS
from solver.base import morse
from solver.base.morse import CODES, FREQUENCIES, GAP, LONGEST_RUN, PAUSE, RESTART, SLIP
from solver.base.morse_letters import letters_of

_MARGIN = 1.9
"""The best word must beat the next by this much: more than joining late and a lost gap explain."""
_LEAST_FLASHES = 4
"""Fewer leave one word only on trust that the long gap was where the player said."""
_WORST_FIT = 9.0
_ROWS, _LETTERS_A_ROW, _FLASHES_A_LINE, _MOST_SIGNS_SHOWN = 3, 3, 24, 90
_LETTERS = {code: letter for letter, code in CODES.items()}
_FLASHES = {".": "dot|dit|di|short|quick|blip|point", "-": "dash|dah|da|long|line"}
_FLASH = choice(*(means(Value(sign), words) for sign, words in _FLASHES.items()))
_SEVERAL = (
    rare(
        series(
            said(n),
            "|".join(f"{w}{'e' * w.endswith('sh')}s|{w}" for w in words.split("|")),
            *(means(Value(sign), "") for _ in range(n)),
        ),
        -1.0,
    )
    for n in range(1, 6)
    for sign, words in _FLASHES.items()
)
_LONG_GAP = any_of("""long|big|longer gap|pause|break, start|beginning of word,
    from start|beginning|top, starts|started|starting over|again,
    loops|looping|looped|restarts|restarted|repeats|repeating, first letter, word starts|begins,
    end of word""")
_SIGN = choice(
    _FLASH,
    *_SEVERAL,
    LETTER,
    rare(
        means(
            Value(GAP),
            "gap|space|pause|break|slash|stop|next",
            f"next|new|last|{'|'.join(ORDINALS[1:6])} letter|one",
        ),
        -0.2,
    ),
    rare(means(Value(RESTART), _LONG_GAP), -1.5),
    *(means(Value(word), word.lower()) for word in FREQUENCIES if word != "BREAK"),
    rare(means(Value("BREAK"), "word|spells|is break"), -0.5),
    Typed(r"[.-]", lambda token: (Value(token),)),
    Typed(r"[.-]{2,40}", lambda token: tuple(map(Value, token + PAUSE)), (Value(PAUSE),)),
)
_WORDS = {".": "dot", "-": "dash", GAP: "next", PAUSE: "next", RESTART: "long gap"}
SIGNAL = Slot(
    "signal",
    _SIGN,
    listed(1, 90, ends=Ends.ON_A_PAUSE),
    question="Flashes?",
    say=lambda cells: spoken_run(_WORDS.get(str(cell), cell) for cell in cells).lower(),
    pause=PAUSE,
    self_checking=True,
)


def _signs(cells: Sequence[Cell]) -> str:
    def code(cell: str) -> str:
        return GAP + GAP.join(CODES[letter] for letter in cell) + GAP if cell.isalpha() else cell

    # A word that is named sums up what came before it, and is no further part of the loop.
    named = [at for at, cell in enumerate(cells) if len(str(cell)) > 1]
    cells = cells[max(named, default=0) :]
    return "".join((RESTART if len(cell) > 1 else "") + code(cell) for cell in map(str, cells))


def _only_word(costs: Mapping[str, float]) -> str | None:
    best, second = sorted(costs, key=costs.__getitem__)[:2]
    return best if costs[second] - costs[best] >= _MARGIN + costs[best] / 2 else None


def _withdrawn(bomb: Bomb) -> str | None:
    """The word that was given, if the latest flashes fit it neither next nor anywhere else."""
    draft = bomb.entry(SIGNAL).draft
    cells, start = filled(draft.cells), min(draft.recent, default=0)
    if not start:
        return None
    before, latest, now = (morse.misfits(_signs(c)) for c in (cells[:start], cells[start:], cells))
    if not (word := _only_word(before)) or before[word] >= SLIP:
        return None
    return word if min(latest[word], now[word] - before[word]) > SLIP / 2 else None


def play(bomb: Bomb) -> Steps:
    costs: dict[str, float] = {}
    for doubt, cells in bomb.readings(SIGNAL)[:6]:
        for word, cost in morse.misfits(_signs(filled(cells))).items():
            costs[word] = min(cost + doubt, costs.get(word, cost + doubt))
    if not costs:
        yield Ask(SIGNAL)
    best = min(costs, key=costs.__getitem__)
    given = _withdrawn(bomb)
    warning = f"That does not fit {given.lower()}." if given else ""
    if costs[best] > _WORST_FIT:
        yield Ask(SIGNAL, warning or "No word fits that.", 0, asking="Again, from the long gap?")
    if given and (best == given or not _only_word(costs)):
        yield Ask(SIGNAL, warning, asking="Next letter?")
    signs = _signs(bomb.entry(SIGNAL).values).strip(GAP + PAUSE + RESTART)
    # So few with a pause among them may all be one letter.
    least = _LEAST_FLASHES + (PAUSE in signs)
    if not _only_word(costs) or sum(sign in _FLASHES for sign in signs) < least:
        yield Ask(SIGNAL, asking="Next letter?")
    digits = spoken_run(FREQUENCIES[best][2:])
    yield Tell(
        FREQUENCIES[best],
        f"three point {digits}",
        f"{best.capitalize()}:",
        shown=(f"{best} {FREQUENCIES[best]}",),
        working=because(f"of the sixteen words, {best.lower()} fits those flashes best"),
    )


def picture(scene: Scene) -> list[Panel]:
    signs = _signs(scene.entry(SIGNAL).values)[-_MOST_SIGNS_SHOWN:]
    runs = re.findall("[.-]+", signs)
    word = next((word for word, mhz in FREQUENCIES.items() if mhz in scene.answers), None)
    if word:
        tiles = [_letter_tile(*each) for each in letters_of(word, signs)]
    elif scene.hides_answer or any(len(run) > LONGEST_RUN for run in runs):
        lines = wrap(_drawn(" ".join(runs)), _FLASHES_A_LINE)[-_ROWS:]
        return [Panel.of("signal", map(Tile, lines or [""]), 1)]
    else:
        tiles = [Tile(_drawn(run), caption=_LETTERS.get(run, "")) for run in runs]
    return [Panel.of("signal", tiles[-_ROWS * _LETTERS_A_ROW :] or [Tile()], _LETTERS_A_ROW)]


def _letter_tile(letter: str, flashes: str, is_cut_short: bool) -> Tile:
    is_misread = flashes != CODES[letter] and not is_cut_short
    return Tile(_drawn(flashes), is_misread, caption=letter + "…" * is_cut_short)


def _drawn(flashes: str) -> str:
    return flashes.replace(".", "•").replace("-", "▬")


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [
        {SIGNAL: _signs([random.choice(list(FREQUENCIES))]).replace(RESTART + GAP, RESTART)[:-1]}
    ]


MODULE = Module(
    **described(__file__),
    slots=(SIGNAL,),
    play=play,
    phrases=idiom(
        "orange|amber|yellow light|bulb|lamp",
        series("three point", repeat(rare(muted(NUMBER), -2)), optional(rare("m h z", -4))),
        "mid word",
        "middle of word",
        "waiting|wait for it? to? start|loop|restart over|again?",
        "waiting|wait for long? gap|pause",
    ),
    deal=deal,
    picture=picture,
)
