"""Codes that write letters as digits, flashes or bits, and back."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from random import Random

from solver.base.morse import CODES
from solver.mods.ciphers.alphabets import LETTERS, ImpossibleError, letter_at

Gate = Callable[[int, int], int]
GATES: dict[str, Gate] = {
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "exclusive or": lambda a, b: a ^ b,
    "not and": lambda a, b: ~(a & b),
    "not or": lambda a, b: ~(a | b),
    "exclusive not or": lambda a, b: ~(a ^ b),
    "implies": lambda a, b: ~a | b,
    "implied by": lambda a, b: a | ~b,
}
FIVE_BITS, SIX_BITS = 31, 63
_GAP = "x"
_FROM_MORSE = {code: letter for letter, code in CODES.items()}
_TWOS, _THREES = (["".join(each) for each in product(".-x", repeat=n)][:-1] for n in (2, 3))
_RANKS = "12345678"


def tridigital(rows: str, columns: str, alphabet: str) -> str:
    pairs = zip(map(int, rows), map(int, columns), strict=True)
    return "".join([letter_at(9 * row + column - 10, alphabet) for row, column in pairs])


def in_tridigital(word: str, alphabet: str) -> tuple[str, str]:
    places = [alphabet.index(letter) for letter in word]
    return "".join(str(at // 9 + 1) for at in places), "".join(str(at % 9 + 1) for at in places)


def homophones(tens: str, units: str) -> list[tuple[int, int]]:
    """For each number, which of the three alphabets it lies in, and where."""
    return [divmod(int(a + b) - 1, len(LETTERS)) for a, b in zip(tens, units, strict=True)]


def homophonic(tens: str, units: str, key: str) -> str:
    places = homophones(tens, units)
    return "".join([LETTERS[(at + LETTERS.index(letter_at(n, key))) % 26] for n, at in places])


def in_homophonic(word: str, key: str, random: Random) -> tuple[str, str]:
    pairs = zip(word, random.sample(range(3), len(word), counts=(2, 2, 2)), strict=True)
    numbers = [26 * n + (LETTERS.index(c) - LETTERS.index(key[n])) % 26 + 1 for c, n in pairs]
    return "".join(str(n // 10) for n in numbers), "".join(str(n % 10) for n in numbers)


def _from_morse(text: str, symbols: str, groups: Sequence[str]) -> str:
    flashes = "".join([groups[symbols.index(symbol)] for symbol in text]).rstrip(_GAP)
    try:
        return "".join([_FROM_MORSE[code] for code in flashes.split(_GAP)])
    except KeyError:
        raise ImpossibleError from None


def _in_morse(word: str, symbols: str, groups: Sequence[str]) -> str:
    flashes, size = _GAP.join(CODES[letter] for letter in word), len(groups[0])
    cut = (flashes[at : at + size].ljust(size, _GAP) for at in range(0, len(flashes), size))
    return "".join(symbols[groups.index(group)] for group in cut)


@lru_cache(maxsize=256)
def fractionated_morse(text: str, alphabet: str, encipher: bool = False) -> str:
    return (_in_morse if encipher else _from_morse)(text, alphabet, _THREES)


@lru_cache(maxsize=256)
def morbit(text: str, keyword: str, encipher: bool = False) -> str:
    """Each digit is the rank of a letter of the keyword. Repeats rank from the left."""
    ranked = sorted(range(len(keyword)), key=keyword.__getitem__)
    digits = "".join([_RANKS[ranked.index(at)] for at in range(len(keyword))])
    return (_in_morse if encipher else _from_morse)(text, digits, _TWOS)


@lru_cache(maxsize=256)
def gates_for(equation: tuple[int, ...]) -> list[str]:
    one, two, result = equation
    return [name for name, gate in GATES.items() if gate(one, two) & SIX_BITS == result]


def _flipped(number: int, flag: str) -> int:
    return number ^ FIVE_BITS if flag == "1" else number


def through_a_gate(text: str, key: str, flags: tuple[str, str], gate: Gate) -> str:
    """Letters are five bits, from A as 0. A flag inverts those of the text, or of the key."""
    result = ""
    for one, two, own, other in zip(text, key, *flags, strict=True):
        inputs = _flipped(LETTERS.index(one), own), _flipped(LETTERS.index(two), other)
        result += letter_at(gate(*inputs) & FIVE_BITS)
    return result


def before_a_gate(word: str, gate: Gate, random: Random) -> tuple[str, str, str, str]:
    """The text, the key, and the flags of each."""
    pairs = list(product(range(FIVE_BITS + 1), repeat=2))
    inputs = [
        random.choice([pair for pair in pairs if gate(*pair) & FIVE_BITS == LETTERS.index(letter)])
        for letter in word
    ]
    (text, own), (key, other) = (_as_letters(each, 0, random) for each in zip(*inputs, strict=True))
    return text, key, own, other


def _as_letters(numbers: Sequence[int], first: int, random: Random) -> tuple[str, str]:
    """With a flag for each that is inverted, as one that is no letter must be."""
    ways = ([(_flipped(number, flag) - first, flag) for flag in "01"] for number in numbers)
    chosen = [random.choice([way for way in each if 0 <= way[0] < 26]) for each in ways]
    return "".join(LETTERS[at] for at, _ in chosen), "".join(flag for _, flag in chosen)


@lru_cache(maxsize=64)
def _unscrambled(order: str) -> list[int]:
    numbers = (f"{number:05b}" for number in range(FIVE_BITS + 1))
    return [int("".join(bits[int(at) - 1] for at in order), 2) for bits in numbers]


def bit_switch(text: str, flags: str, order: str) -> str:
    """Letters are five bits, from A as 1."""
    plain, pairs = _unscrambled(order), zip(text, flags, strict=True)
    return "".join([letter_at(plain[_flipped(LETTERS.index(c) + 1, f)] - 1) for c, f in pairs])


def in_bit_switch(word: str, order: str, random: Random) -> tuple[str, str]:
    numbers = [_unscrambled(order).index(LETTERS.index(letter) + 1) for letter in word]
    return _as_letters(numbers, 1, random)
