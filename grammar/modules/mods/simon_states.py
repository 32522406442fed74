"""Simon States. Colours that are said in a run light together, and "then" parts the flashes."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from grammar.api import *
from grammar.words.marks import Stage
from grammar.words.values import ORDINALS
from solver.mods.simon_states import COLOURS, STAGES, press

_THEN = means(Value("then"), any_of("and? then, followed by, after that"))
_ALL = "all|every|everything four|colour? of? them|colours?"
_ALL_OF = any_of("both, all? three colours?, all three of them, two|three of them, two colours")
_LIGHT = optional("flash|flashed|flashing|light|lit|lighting|blink|blinking", "up?")
_TOGETHER = any_of("together, at once, at same time, simultaneously")
_AT_ONCE = choice(
    series("all|both", "three?", optional("of them"), _LIGHT, _TOGETHER),
    series(_LIGHT, _TOGETHER),
    any_of("all three, all three of them, both of them, on it's|their own, by itself"),
)


def _together(lit: Sequence[str]) -> Phrase:
    """One value, so that a correction replaces it whole."""
    dark, more = [each for each in COLOURS if each not in lit], len(lit) - 1
    run = " and|with|plus? ".join(lit)
    ways = [rare(run, -1.5 * more), rare(series(run, _AT_ONCE), -1.5 * more - 10.0)]
    ways += [rare(series(_ALL_OF, run, optional(rare(_AT_ONCE, -10.0))), -1.5 * more - 4.0)] * bool(
        more
    )
    if len(dark) == 1 and list(lit) == sorted(lit):
        ways += [rare(f"{_ALL} but|except|bar|apart for|from? {dark[0]}", -6.0)]
    return means(Value(" ".join(lit)), *ways)


def _flashes(words: Sequence[Cell]) -> list[list[str]]:
    parts = " ".join(map(str, words)).replace("all", " ".join(COLOURS)).split("then")
    return [part.split() for part in parts if part.strip()]


_LIT = choice(
    *(_together(lit) for size in range(1, 5) for lit in permutations(COLOURS, size)),
    idiom(
        means(Value("all"), _ALL, idiom(series(_ALL, _LIGHT, _TOGETHER)), "whole thing|circle|lot")
    ),
)
CORNER = Slot(
    "top left", colours(COLOURS), keywords="top|upper left, dominant", question="Top left colour?"
)
FLASH = Slot(
    "flash",
    choice(_LIT, rare(series(_THEN, _LIT), -1.0)),
    listed(1, 3 * STAGES, ends=Ends.ON_A_PAUSE),
    keywords="flash|flashes|flashed|flashing|blinks|blinking, new flash",
    question="New flash?",
    say=lambda cells: " then ".join(map(" and ".join, _flashes(cells))),
)
_NTH = (means(Stage(n), f"{ORDINALS[n]} one|flash") for n in range(1, STAGES))
_NUMBERED = rare(series(choice(*_NTH), Mark(Name(FLASH.name)), "is|was|has?", _LIT), -2.0)
"""Or a flash that follows a lost one would be taken for that one."""


def _newest(bomb: Bomb, known: list[list[str]]) -> Asking[list[str]]:
    """Some players say every flash at each stage, and others only the new one."""
    *earlier, new = _flashes(words := (yield from bomb.read(FLASH)))
    before = [colour for flash in known for colour in flash]
    if earlier and list(map(set, earlier)) != list(map(set, known)):
        fault = f"Stage {spoken(len(known) + 1)} adds one flash."
        yield Ask(FLASH, fault, start=0, asking="Which colours light together in it?")
    if len(set(new)) < len(new):
        yield Ask(FLASH, start=0, asking="Which colours light together in the last flash alone?")
    is_longer = 0 < len(before) < len(new) and "all" not in words
    may_be_all = is_longer and {*new[: len(before)]} == {*before}
    may_be_old = bomb.strikes and [{*new}] == list(map(set, known[-1:]))
    doubt = Check(FLASH, 0, bomb.entry(FLASH).cells, "Is this just the new one?")
    if not earlier and (may_be_all or may_be_old) and bomb.is_unasked(doubt):
        yield doubt
    return new


def play(bomb: Bomb) -> Steps:
    # It may be put right at any stage.
    bomb.stage = max((n for n in bomb.stages(STAGES) if bomb.entry(CORNER).values), default=0)
    corner = yield from bomb.one(CORNER)
    flashes, pressed = list[list[str]](), list[str]()
    for stage in bomb.stages(STAGES):
        flashes.append(new := (yield from _newest(bomb, flashes)))
        pressed.append(press(corner, new, pressed))
        lit = "all four" if len(new) == len(COLOURS) else " and ".join(new)
        lead = f"{f'top left {corner}, ' * (not stage)}{lit} flashed. "
        why = because(f"with {corner} top left, stage {stage + 1} turns {lit} into {pressed[-1]}")
        yield Tell(" ".join(pressed), ", ".join(pressed), f"{lead.capitalize()}Press", working=why)


def picture(scene: Scene) -> list[Panel]:
    newest = (_flashes(scene.entry(FLASH).values) or [[]])[-1]
    is_doubtful = any(tile.doubtful for tile in scene.tiles(FLASH))
    lamps = [Tile(colour, is_doubtful, "lamp", (colour,)) for colour in newest]
    corner = scene.panels(CORNER) if not scene.stage else []
    return [*corner, Panel.of("flash", lamps or [Tile(form="lamp")])]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    flashes = (" ".join(random.sample(COLOURS, random.randint(1, 4))) for _ in range(STAGES))
    told = [word for flash in flashes for word in (flash, "then")]
    first, *later = ({FLASH: told[: 2 * stage + 1]} for stage in range(STAGES))
    return [{CORNER: [random.choice(COLOURS)], **first}, *later]


MODULE = Module(
    **described(__file__),
    slots=(CORNER, FLASH),
    play=play,
    phrases=idiom(_NUMBERED, "last|next|new one is|was?"),
    stages=STAGES,
    builds_up=True,
    deal=deal,
    picture=picture,
)
