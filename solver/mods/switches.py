"""Switches. A state is five words, "up" or "down", from the left."""

from collections import deque

from solver.edgework import PuzzleError

State = tuple[str, ...]
SWITCHES = 5
FORBIDDEN = frozenset(
    tuple({"u": "up", "d": "down"}[each] for each in state)
    for state in "ddudd duduu duuuu uddud udduu uduuu uuddd uudud uuudd uuuud".split()
)


def route(now: State, goal: State) -> tuple[int, ...]:
    """The fewest flips that avoid every forbidden state; among equals, the numerically first."""
    routes: dict[State, tuple[int, ...]] = {now: ()}
    waiting = deque([now])
    while waiting:
        if (state := waiting.popleft()) == goal:
            return routes[state]
        for at, side in enumerate(state):
            after = (*state[:at], "down" if side == "up" else "up", *state[at + 1 :])
            if after not in FORBIDDEN and after not in routes:
                routes[after] = (*routes[state], at + 1)
                waiting.append(after)
    raise PuzzleError("No safe flips lead there. Read the switches and the lights again.")
