"""3x3 Yellow Cipher: two Hill ciphers, one after the other."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from solver.edgework import PuzzleError

Matrix = tuple[int, ...]
"""Nine numbers in reading order."""

ALPHABET = "ZABCDEFGHIJKLMNOPQRSTUVWXY"
MODULUS = len(ALPHABET)
LETTERS = 6
ENTRIES = 9
PAGES = (2, 3)


@dataclass(frozen=True)
class Puzzle:
    text: str
    page2: Matrix
    page3: Matrix

    def page(self, number: int) -> Matrix:
        return self.page2 if number == 2 else self.page3


@dataclass(frozen=True)
class Route:
    """Which page is white, and so is used as shown, and which page is applied first."""

    white: int
    first: int


def routes(white: int | None, last_digit: int | None) -> list[Route]:
    """Every route that what is known still allows."""
    whites = PAGES if white is None else (white,)
    firsts = PAGES if last_digit is None else (3 if last_digit > 4 else 2,)
    return [Route(page, first) for page in whites for first in firsts]


def determinant(matrix: Matrix) -> int:
    a, b, c, d, e, f, g, h, i = matrix
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def is_invertible(matrix: Matrix) -> bool:
    return gcd(determinant(matrix), MODULUS) == 1


@lru_cache(maxsize=64)
def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f, g, h, i = matrix
    adjugate = (
        *(e * i - f * h, c * h - b * i, b * f - c * e),
        *(f * g - d * i, a * i - c * g, c * d - a * f),
        *(d * h - e * g, b * g - a * h, a * e - b * d),
    )
    scale = pow(determinant(matrix), -1, MODULUS)
    return tuple(entry * scale % MODULUS for entry in adjugate)


@lru_cache(maxsize=64)
def multiply(matrix: Matrix, text: str) -> str:
    """Pass each run of three letters through the matrix."""
    a, b, c, d, e, f, g, h, i = matrix
    result = ""
    for at in range(0, len(text), 3):
        x, y, z = map(ALPHABET.index, text[at : at + 3])
        for value in (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z):
            result += ALPHABET[value % MODULUS]
    return result


def decrypt(puzzle: Puzzle, route: Route) -> str:
    text = puzzle.text
    for _, matrix in _stages(puzzle, route):
        text = multiply(matrix, text)
    return text


def encrypt(word: str, page2: Matrix, page3: Matrix, route: Route) -> Puzzle:
    text = word
    for _, matrix in reversed(_stages(Puzzle(word, page2, page3), route)):
        text = multiply(inverse(matrix), text)
    return Puzzle(text, page2, page3)


def working(puzzle: Puzzle, route: Route) -> tuple[str, ...]:
    steps = [f"Page {route.white} is white, and page {route.first} goes first."]
    text = puzzle.text
    for page, matrix in _stages(puzzle, route):
        if page != route.white:
            rows = ", ".join(" ".join(map(str, matrix[row : row + 3])) for row in (0, 3, 6))
            size = determinant(puzzle.page(page))
            steps.append(f"Page {page} has determinant {size} and inverse {rows}.")
        before, text = text, multiply(matrix, text)
        steps.append(f"Page {page} turns {' '.join(before)} into {' '.join(text)}.")
    return tuple(steps)


def check(puzzle: Puzzle) -> None:
    if not re.fullmatch(f"[A-Z]{{{LETTERS}}}", puzzle.text):
        raise PuzzleError(f"The text {puzzle.text!r} is not six letters; copy page 1's top screen.")
    for page in PAGES:
        matrix = puzzle.page(page)
        if len(matrix) != ENTRIES:
            raise PuzzleError(f"Page {page} has {len(matrix)} numbers; give all three rows of 3.")
        for entry in matrix:
            if not 0 <= entry < MODULUS:
                raise PuzzleError(f"Page {page} holds {entry}; its numbers run from 0 to 25.")
        if not is_invertible(matrix):
            raise PuzzleError(f"Page {page} has no inverse, so a number is off; read it again.")


def _stages(puzzle: Puzzle, route: Route) -> list[tuple[int, Matrix]]:
    order = PAGES if route.first == 2 else PAGES[::-1]
    return [
        (page, puzzle.page(page) if page == route.white else inverse(puzzle.page(page)))
        for page in order
    ]
