"""3x3 Yellow Cipher: two Hill ciphers, one after the other. Page 1 shows their determinants."""

import re
from collections.abc import Iterator
from random import Random

from solver.edgework import PuzzleError
from solver.mods.ciphers.cipher import LENGTH, Cipher, Guard, Key, Setting, Shown
from solver.mods.ciphers.hill import (
    MODULUS,
    Matrix,
    determinant,
    inverse,
    is_invertible,
    multiply,
    random_matrix,
)

ENTRIES = 9
PAGES = (2, 3)
_NAMES = ("two", "three")


def _stages(page2: Matrix, page3: Matrix, white: int, first: int) -> list[tuple[int, Matrix]]:
    """The white page is used as it is shown, and the other is inverted."""
    pages = [(2, page2), (3, page3)][:: 1 if first == 2 else -1]
    return [(page, matrix if page == white else inverse(matrix)) for page, matrix in pages]


def decrypt(
    text: str, page2: Matrix, page3: Matrix, _middle: object, _bottom: object, *key: int
) -> Iterator[str]:
    for _, matrix in _stages(page2, page3, *key):
        yield (text := multiply(matrix, text))


def encrypt(word: str, random: Random, *key: int) -> Shown:
    page2, page3 = random_matrix(3, random), random_matrix(3, random)
    for _, matrix in reversed(_stages(page2, page3, *key)):
        word = multiply(inverse(matrix), word)
    return word, page2, page3, (determinant(page2),), (determinant(page3),)


def page_applied_first(last_digit: int) -> int:
    return 3 if last_digit > 4 else 2


def working(shown: Shown, key: Key) -> tuple[str, ...]:
    text, pages = str(shown[0]), [tuple(map(int, each)) for each in shown[1:3]]
    steps = ["Page {} is white, and page {} goes first.".format(*key)]
    for page, matrix in _stages(pages[0], pages[1], *key):
        if page != key[0]:
            rows = ", ".join(" ".join(map(str, matrix[row : row + 3])) for row in (0, 3, 6))
            size = determinant(pages[page - 2])
            steps.append(f"Page {page} has determinant {size} and inverse {rows}.")
        before, text = text, multiply(matrix, text)
        steps.append(f"Page {page} turns {' '.join(before)} into {' '.join(text)}.")
    return tuple(steps)


def check(text: str, *matrices: Matrix) -> None:
    if not re.fullmatch(f"[A-Z]{{{LENGTH}}}", text):
        raise PuzzleError(f"The text {text!r} is not six letters; copy page 1's top screen.")
    for page, matrix in zip(PAGES, matrices, strict=True):
        if len(matrix) != ENTRIES:
            raise PuzzleError(f"Page {page} has {len(matrix)} numbers; give all three rows of 3.")
        for entry in matrix:
            if not 0 <= entry < MODULUS:
                raise PuzzleError(f"Page {page} holds {entry}; its numbers run from 0 to 25.")
        if not is_invertible(matrix):
            raise PuzzleError(f"Page {page} has no inverse, so a number is off; read it again.")


def _agree(matrix: Matrix, shown: tuple[int]) -> bool:
    return (determinant(matrix),) == shown


CIPHER = Cipher(
    ("The first page", "The other"),
    decrypt,
    encrypt,
    (Setting(PAGES), Setting(PAGES, lambda edgework: page_applied_first(edgework.last_digit))),
    (
        *(Guard((n,), is_invertible, f"Page {_NAMES[n - 1]} has no inverse") for n in (1, 2)),
        *(
            Guard((n, n + 2), _agree, f"Page {_NAMES[n - 1]} and its determinant disagree")
            for n in (1, 2)
        ),
    ),
)
