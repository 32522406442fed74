"""Ciphers on grids of letters. Each deciphers, unless it is told to encipher."""

from collections.abc import Iterator
from random import Random

from solver.mods.ciphers.alphabets import ImpossibleError, letter_at

SIDE = 5
BY_COLUMNS = "AFLQVBGMRWCHNSXDIOTYEKPUZ"


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    return zip(text[::2], text[1::2], strict=False)


def _place(letter: str, square: str) -> tuple[int, int]:
    if letter not in square:
        raise ImpossibleError
    return divmod(square.index(letter), SIDE)


def playfair(text: str, square: str, encipher: bool = False) -> str:
    """A doubled letter is left alone."""
    step, result = 1 if encipher else -1, ""
    for one, two in _pairs(text):
        (a, b), (c, d) = _place(one, square), _place(two, square)
        if a != c and b != d:
            b, d = d, b
        elif b != d:
            b, d = (b + step) % SIDE, (d + step) % SIDE
        elif a != c:
            a, c = (a + step) % SIDE, (c + step) % SIDE
        result += square[a * SIDE + b] + square[c * SIDE + d]
    return result


def bifid(text: str, plain: str, cipher: str, encipher: bool = False) -> str:
    """With one square for the plain letters, and another for the enciphered ones."""
    if encipher:
        rows, columns = zip(*(_place(letter, plain) for letter in text), strict=True)
        line = rows + columns
        return "".join(cipher[a * SIDE + b] for a, b in zip(line[::2], line[1::2], strict=True))
    line = sum([_place(letter, cipher) for letter in text], tuple[int, ...]())
    return "".join([plain[a * SIDE + b] for a, b in zip(line, line[len(text) :], strict=False)])


def four_square(text: str, sources: tuple[str, str], targets: tuple[str, str]) -> str:
    """Each letter keeps its row and takes the other's column. Tri-square has one square twice."""
    result = ""
    for one, two in _pairs(text):
        (a, b), (c, d) = _place(one, sources[0]), _place(two, sources[1])
        result += targets[0][a * SIDE + d] + targets[1][c * SIDE + b]
    return result


def bazeries(text: str, source: str, target: str, group: int) -> str:
    """A change of squares, with each group of letters reversed."""
    groups = (text[at : at + group][::-1] for at in range(0, len(text), group))
    return "".join(groups).translate(str.maketrans(source, target))


def collon(text: str, square: str) -> str:
    """Each pair gives a row and a column, by two other letters of them."""
    result = ""
    for one, two in _pairs(text):
        (a, b), (c, d) = _place(one, square), _place(two, square)
        if a == c or b == d:
            raise ImpossibleError
        result += square[a * SIDE + d]
    return result


def in_collon(word: str, square: str, random: Random) -> str:
    result = ""
    for row, column in (_place(letter, square) for letter in word):
        result += square[row * SIDE + (column + random.randrange(1, SIDE)) % SIDE]
        result += square[(row + random.randrange(1, SIDE)) % SIDE * SIDE + column]
    return result


def trifid(text: str, alphabet: str, encipher: bool = False) -> str:
    """The alphabet fills a cube, but for its last corner."""
    trits = [(at // 9, at // 3 % 3, at % 3) for at in map(alphabet.index, text)]
    if encipher:
        line = [each[axis] for axis in range(3) for each in trits]
        axes = line[::3], line[1::3], line[2::3]
    else:
        line, size = [trit for each in trits for trit in each], len(text)
        axes = line[:size], line[size:-size], line[-size:]
    return "".join([letter_at(9 * a + 3 * b + c, alphabet) for a, b, c in zip(*axes, strict=True)])


def digrafid(text: str, across: str, down: str) -> str:
    """Its own inverse, for three pairs and alphabets of 27."""
    places = [(across.index(one), down.index(two)) for one, two in _pairs(text)]
    numbers = [(one % 9, one // 9 * 3 + two // 9, two % 9) for one, two in places]
    result = "".join(
        [across[a + b // 3 * 9] + down[c + b % 3 * 9] for a, b, c in zip(*numbers, strict=True)]
    )
    if not result.isalpha():
        raise ImpossibleError
    return result
