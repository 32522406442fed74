import argparse
import sys
from collections import Counter
from typing import get_args

from benchmarks import bombs
from benchmarks.bombs.game import Game
from benchmarks.bombs.player import PLAYS
from grammar.dialogue.notes.state import Manner
from grammar.expert import expert

_MANNERS: tuple[Manner, ...] = get_args(Manner)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bombs", description=bombs.__doc__)
    parser.add_argument("--bombs", type=int, default=500, help="the manners take turns")
    parser.add_argument("--seed", type=int, default=1, help="of the first bomb")
    arguments = parser.parse_args()

    dialogue, defused = expert(), 0
    outcomes, tries = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    player, assistant = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for seed in range(arguments.seed, arguments.seed + arguments.bombs):
        manner = _MANNERS[seed % len(_MANNERS)]
        game = Game(dialogue, manner, seed)
        defused += all(each.outcome == "solved" for each in game.play())
        for module, outcome, transcript in game.attempts:
            outcomes[module, outcome] += 1
            tries[module, manner] += 1
            if outcome != "solved":
                heading = f"Seed {seed}, {manner}, {module}: {outcome}"
                print(heading, *transcript, "", sep="\n", file=sys.stderr)
        player.update({(m, manner): n for m, n in game.talk.player_words.items()})
        assistant.update({(m, manner): n for m, n in game.talk.expert_words.items()})

    print(
        f"{defused} of {arguments.bombs} bombs defused. Words are the player's / the assistant's.\n"
    )
    print("| Module | Solved | Strikes | Stuck |", " | ".join(map(str.title, _MANNERS)), "|")
    print("|---" * (4 + len(_MANNERS)) + "|")
    for module in PLAYS:
        counts = (outcomes[module, outcome] for outcome in ("solved", "strike", "stuck"))
        words = (
            f"{player[key] / tries[key]:.0f} / {assistant[key] / tries[key]:.0f}"
            if tries[key]
            else ""
            for key in ((module, manner) for manner in _MANNERS)
        )
        print("|", " | ".join(map(str, (module, *counts, *words))), "|")
    return int(defused < arguments.bombs)


if __name__ == "__main__":
    sys.exit(main())
