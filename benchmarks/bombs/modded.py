"""Random modded bombs. The mods are judged by puzzles whose answers are not from our solvers.

A puzzle comes with edgework. So a bomb takes that of one puzzle, and any other mod's puzzle may
join it if the two agree in all that its manual asks about.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from benchmarks.bombs.factory import SOLVABLE
from benchmarks.bombs.game import Attempt, attempt
from benchmarks.bombs.manual import Casing, Facts
from benchmarks.bombs.puzzles import at_a_new_bomb, attempt_at, casing_of, in_steps, puzzles
from benchmarks.bombs.talk import Talk
from grammar.dialogue.turns import Dialogue
from grammar.expert import expert

_BOSS = "forget_me_not"
_SHARE_OF_MODS = 0.7
_NEED_NO_EDGEWORK = """adjacent_letters alphabet anagrams colour_flash emoji_math mastermind_simple
    round_keypad sea_shells simon_states switches wire_placement word_scramble""".split()
_ASKS: dict[str, Callable[[Casing], object]] = {
    **dict.fromkeys(_NEED_NO_EDGEWORK, lambda casing: None),
    "chess": lambda casing: casing.is_odd,
    "lettered_keys": lambda casing: (casing.batteries, set(casing.serial).isdisjoint("CE3")),
    "bulb": lambda casing: {*casing.lit, *casing.unlit} - {"BOB", "NSA", "TRN"},
}
"""The other mods ask about so much that each is on a bomb only with its own edgework."""


@cache
def _casings(module: str) -> list[Casing]:
    return [casing_of(puzzle) for puzzle in puzzles()[module]]


def _fitting(casing: Casing, random: Random) -> Facts:
    module, asks = random.choice(list(_ASKS.items()))
    pairs = zip(puzzles()[module], _casings(module), strict=True)
    fits = [puzzle for puzzle, own in pairs if asks(own) == asks(casing)]
    return random.choice(fits) if fits else _fitting(casing, random)


def boss_code(shown: list[int], casing: Casing) -> str:
    """Forget Me Not by its manual, since no puzzle is as long as a big bomb."""
    numbers, lit, unlit = [int(c) for c in casing.serial if c.isdigit()], casing.lit, casing.unlit
    code: list[int] = []
    for stage, digit in enumerate(shown):
        one, two = [0, 0, *code][-2:]
        rules = (
            (stage == 0 and "CAR" in unlit, 2),
            (stage == 0 and len(unlit) > len(lit), 7),
            (stage == 0, numbers[-1] if unlit else len(lit)),
            (stage == 1 and "serial" in casing.ports and len(numbers) > 2, 3),
            (stage == 1, two ^ 1),
            (one * two == 0, max(numbers)),
            (one % 2 == two % 2 == 0, min(n for n in (*numbers, 9) if n % 2)),
            (True, one + two if one + two < 10 else 1),
        )
        code.append((digit + next(number for applies, number in rules if applies)) % 10)
    return "".join(map(str, code))


def _boss(talk: Talk, stages: int) -> Iterator[Attempt | None]:
    digits = talk.random.choices(range(10), k=stages)
    answers = [boss_code(digits, talk.casing)]
    return in_steps(talk, {"module": _BOSS, "shown": {"digits": digits}, "answers": answers})


def play(dialogue: Dialogue, seed: int, size: int, has_a_boss: bool) -> Iterator[Attempt]:
    """The boss shows a digit before each of the other modules."""
    random = Random(seed)
    own = random.choice(puzzles()[sorted(puzzles().keys() - {_BOSS})[seed % (len(puzzles()) - 1)]])
    talk = at_a_new_bomb(dialogue, casing_of(own), random)
    others = size - has_a_boss
    boss, place = _boss(talk, others) if has_a_boss else iter(()), random.randrange(others)
    for at in range(others):
        next(boss, None)
        if at == place or random.random() < _SHARE_OF_MODS:
            yield attempt_at(talk, own if at == place else _fitting(talk.casing, random))
        else:
            module = random.choice(list(SOLVABLE))
            yield attempt(talk, module, SOLVABLE[module](random, talk.casing))
        if random.random() < 0.5:
            talk.say(talk.one_of("done", "solved", "that worked"))
    yield from filter(None, boss)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bombs.modded", description=__doc__)
    parser.add_argument("--bombs", type=int, default=200)
    parser.add_argument("--modules", type=int, default=11)
    parser.add_argument("--seed", type=int, default=1, help="odd ones have Forget Me Not")
    arguments = parser.parse_args()

    dialogue, defused, outcomes = expert(), 0, Counter[tuple[str, str]]()
    for seed in range(arguments.seed, arguments.seed + arguments.bombs):
        for module, outcome, transcript in play(dialogue, seed, arguments.modules, seed % 2 == 1):
            outcomes[module, outcome] += 1
            if outcome != "solved":
                print(f"Seed {seed}, {module}: {outcome}", *transcript, sep="\n", file=sys.stderr)
                break
        else:
            defused += 1
    faults = {key: count for key, count in outcomes.items() if key[1] != "solved"}
    kinds = len({module for module, _ in outcomes})
    print(f"{defused} of {arguments.bombs} defused, with {kinds} kinds of module. Faults: {faults}")
    return int(defused < arguments.bombs)


if __name__ == "__main__":
    sys.exit(main())
