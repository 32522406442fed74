"""Simon Says."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from grammar.api import *
from grammar.words.operators import multiples, plural_colours
from grammar.words.values import ORDINALS
from solver.base import simon

_LEAST_STAGES = 3
_COLOUR = colours(simon.COLOURS)
_ADDED = any_of(
    f"added|adds|adding|add|plus|extra|new, same, {'|'.join(ORDINALS[1:5])} flash|one|colour"
)
_STILL = any_of("still, unchanged, as before, not changed, no change")
_NOW = series(_COLOUR, means(Value("now"), "and? now it's|it? is|goes?"), _COLOUR)


def _latest(words: Sequence[Cell]) -> tuple[str, ...]:
    """In "red, now it's red green", the second stage came in the same breath as the first."""
    flashes: tuple[str, ...] = ()
    for part in " ".join(str(word) for word in words if word not in ("+", "=")).split("now"):
        more = tuple(part.split())
        is_retold = len(more) > len(flashes) and more[: len(flashes)] == flashes
        flashes = more if is_retold else flashes + more
    return flashes


FLASHES = Slot(
    "flashes",
    choice(_COLOUR, rare(means(Value("+"), _ADDED), -0.2), idiom(means(Value("="), _STILL)), _NOW),
    listed(1, 8, ends=Ends.ON_A_PAUSE),
    question="Flashes?",
    say=lambda cells: " ".join(_latest(cells)) or "the same",
)


def _is_read_again(words: Sequence[Cell], known: tuple[str, ...], strikes: int) -> bool:
    """Of a lone flash. The stage that earned a strike flashes again, and is often read again."""
    may_be = strikes > 0 and _latest(words) == known
    if "+" in words:
        return may_be and "=" in words
    return may_be or ("=" in words and set(_latest(words)) <= set(known))


def _extended(bomb: Bomb, known: tuple[str, ...], repeats_all: bool) -> Asking[tuple[str, ...]]:
    """Some players say every flash at each stage, and others only the new one."""
    words = yield from bomb.read(FLASHES, optional=len(known) >= _LEAST_STAGES)
    said_now = _latest(words)
    jump = Check(FLASHES, 0, bomb.entry(FLASHES).cells, "That is more than one new flash.")
    if known and len(said_now) > len(known) + 1 and bomb.is_unasked(jump):
        yield jump
    if said_now[: len(known)] == known and len(said_now) > len(known):
        return said_now
    is_new = len(said_now) == 1 and ("+" in words or not (repeats_all and said_now == known[:1]))
    is_new = is_new and not _is_read_again(words, known, bomb.strikes)
    lone = Check(FLASHES, 0, bomb.entry(FLASHES).cells)
    # Who reads every flash each time, and now says one colour, may be saying a press.
    if is_new and repeats_all and "+" not in words and bomb.is_unasked(lone):
        yield lone
    if is_new:
        return known + said_now
    if said_now != known[: len(said_now)]:
        yield Ask(FLASHES, f"It began {' '.join(known)}.", start=0)
    return known


def _is_all(bomb: Bomb, flashes: tuple[str, ...]) -> bool:
    """Whether this stage named every flash, and not only the new one."""
    return len(_latest(bomb.entry(FLASHES).values)) == len(flashes) > 1


def play(bomb: Bomb) -> Steps:
    flashes: tuple[str, ...] = ()
    repeats_all, presses, before = False, flashes, None
    for _ in bomb.stages(MODULE.stages):
        if flashes == before and bomb.strikes and not bomb.entry(FLASHES).values:
            doubt = " If it flashed twice, say both." * (len(flashes) == 1)
            words = f"Still {', '.join(presses)}.{doubt}"
            yield Ask(FLASHES, asking=words, optional=len(flashes) >= _LEAST_STAGES)
        before, flashes = flashes, (yield from _extended(bomb, flashes, repeats_all))
        repeats_all = repeats_all or _is_all(bomb, flashes)
        if flashes != before:
            ruling = yield from bomb.decide(simon.presses, flashes)
            presses, working = ruling.result, because(ruling.reason)
            yield Tell(" ".join(presses), ", ".join(presses), "Press", working=working)
        if len(flashes) >= simon.MOST_FLASHES:
            return


def _all_flashes(scene: Scene) -> tuple[str, ...]:
    """The player may have named only the newest. Empty while this stage is in question."""
    flashes: tuple[str, ...] = ()
    repeats_all = False
    for _ in scene.stages(scene.stage + 1):
        try:
            next(_extended(scene, flashes, repeats_all))
            return ()
        except StopIteration as read:
            flashes = read.value
        repeats_all = repeats_all or _is_all(scene, flashes)
    return flashes


def picture(scene: Scene) -> list[Panel]:
    named = [tile for tile in scene.tiles(FLASHES) if tile.text in simon.COLOURS]
    tiles = [Tile(flash, colours=(flash,)) for flash in _all_flashes(scene)] or named
    return [Panel.of("flashes", (replace(tile, form="lamp") for tile in tiles))]


def deal(random: Random, edgework: Edgework) -> Puzzle:
    flashes = random.choices(simon.COLOURS, k=random.randint(_LEAST_STAGES, simon.MOST_FLASHES))
    return [{FLASHES: flashes[: stage + 1]} for stage in range(len(flashes))]


MODULE = Module(
    **described(__file__),
    slots=(FLASHES,),
    play=play,
    phrases=choice(
        rare(series(_COLOUR, "one"), -0.8),
        multiples(_COLOUR),
        # With another colour after it, this is not the light of a solved module.
        rare(series("it is|went", means(Value("green"), "green"), "and? then?", _COLOUR), -4.0),
        plural_colours(simon.COLOURS),
        rare(
            series(choice(*map(said, range(1, 6))), "flashes|blinks|colours|coloured|colour"), -3.0
        ),
    ),
    stages=2 * simon.MOST_FLASHES,
    deal=deal,
    picture=picture,
)
