"""The Hill cipher, with a square matrix of two or three rows."""

from functools import lru_cache
from math import gcd
from random import Random

from solver.mods.ciphers.alphabets import FROM_ONE

Matrix = tuple[int, ...]
"""In reading order."""
MODULUS = len(FROM_ONE)


def determinant(matrix: Matrix) -> int:
    if len(matrix) == 4:
        return matrix[0] * matrix[3] - matrix[1] * matrix[2]
    a, b, c, d, e, f, g, h, i = matrix
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


@lru_cache(maxsize=64)
def is_invertible(matrix: Matrix) -> bool:
    return gcd(determinant(matrix), MODULUS) == 1


def _adjugate(matrix: Matrix) -> Matrix:
    if len(matrix) == 4:
        return matrix[3], -matrix[1], -matrix[2], matrix[0]
    a, b, c, d, e, f, g, h, i = matrix
    return (
        *(e * i - f * h, c * h - b * i, b * f - c * e),
        *(f * g - d * i, a * i - c * g, c * d - a * f),
        *(d * h - e * g, b * g - a * h, a * e - b * d),
    )


@lru_cache(maxsize=64)
def inverse(matrix: Matrix) -> Matrix:
    scale = pow(determinant(matrix), -1, MODULUS)
    return tuple([entry * scale % MODULUS for entry in _adjugate(matrix)])


@lru_cache(maxsize=64)
def multiply(matrix: Matrix, text: str) -> str:
    """Pass each run of letters through the matrix."""
    if len(matrix) == 4:
        # Each pair is taken as three letters, of which the last counts for nothing.
        wide = (*matrix[:2], 0, *matrix[2:], 0, 0, 0, 0)
        padded = multiply(wide, "".join(f"{text[at : at + 2]}Z" for at in range(0, len(text), 2)))
        return "".join(padded[at : at + 2] for at in range(0, len(padded), 3))
    (a, b, c, d, e, f, g, h, i), result = matrix, ""
    for at in range(0, len(text), 3):
        x, y, z = map(FROM_ONE.index, text[at : at + 3])
        for n in (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z):
            result += FROM_ONE[n % MODULUS]
    return result


def random_matrix(rows: int, random: Random) -> Matrix:
    while not is_invertible(matrix := tuple(random.choices(range(MODULUS), k=rows * rows))):
        pass
    return matrix
