"""Maze."""

from typing import NamedTuple

SIDE = 6
Spot = tuple[int, int]
"""Column and row, from 1 at the top left."""
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Maze(NamedTuple):
    rings: tuple[Spot, Spot]
    walls_right: str
    """Row by row, 1 where a wall stands to a spot's right. The border is left out."""
    walls_below: str

    def step(self, spot: Spot, move: str) -> Spot | None:
        """None if a wall is in the way."""
        after = (spot[0] + MOVES[move][0], spot[1] + MOVES[move][1])
        if not all(1 <= each <= SIDE for each in after):
            return None
        column, row = min(spot, after)
        walls = self.walls_below if move in ("up", "down") else self.walls_right
        return None if walls.split()[row - 1][column - 1] == "1" else after

    def route(self, start: Spot, goal: Spot) -> tuple[str, ...]:
        routes: dict[Spot, tuple[str, ...]] = {start: ()}
        waiting = [start]
        for spot in waiting:
            for move in MOVES:
                if (after := self.step(spot, move)) and after not in routes:
                    routes[after] = (*routes[spot], move)
                    waiting.append(after)
        return routes[goal]


MAZES = (
    Maze(
        ((1, 2), (6, 3)),
        "00100 10100 10100 10010 00101 01010",
        "010011 001110 010010 011110 010010",
    ),
    Maze(
        ((2, 4), (5, 2)),
        "00100 01010 10100 01011 11101 10100",
        "101001 010110 001010 010100 000010",
    ),
    Maze(
        ((4, 4), (6, 4)),
        "00110 11101 01101 11111 10111 00010",
        "010000 100110 000000 000000 011000",
    ),
    Maze(
        ((1, 1), (1, 4)),
        "01000 11000 10101 10000 00001 00101",
        "001110 000110 011010 011110 011100",
    ),
    Maze(
        ((4, 6), (5, 3)),
        "00000 00001 01010 10011 10001 10000",
        "111100 011011 001100 011010 001110",
    ),
    Maze(
        ((3, 5), (5, 1)),
        "10100 11101 01110 01011 01110 00010",
        "000100 000010 011001 100000 011010",
    ),
    Maze(
        ((2, 1), (2, 6)),
        "00010 10101 01010 01001 11001 00000",
        "011000 001110 110101 000110 011100",
    ),
    Maze(
        ((3, 4), (4, 1)),
        "10010 00101 10001 10100 11000 00000",
        "001000 011110 001100 010111 001111",
    ),
    Maze(
        ((1, 5), (3, 2)),
        "10000 11011 00101 11010 11101 01010",
        "001100 000100 011010 000110 000001",
    ),
)


def maze_with(*rings: Spot) -> Maze | None:
    return next((maze for maze in MAZES if set(rings) <= set(maze.rings)), None)
