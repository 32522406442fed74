"""Black Cipher's Enigma, whose reflectors and notches are not the historical ones."""

from functools import cache, lru_cache

from solver.mods.ciphers.alphabets import LETTERS

ROTORS = {
    "1": ("EKMFLGDQVZNTOWYHXUSPAIBRCJ", "DQ"),
    "2": ("AJDKSIRUXBLHWTMCQGZNPYFVOE", "ER"),
    "3": ("BDFHJLCPRTXVZNYEIWGAKMUSQO", "IV"),
    "4": ("ESOVPZJAYQUIRHXLNFTGKDCMWB", "JW"),
    "5": ("VZBRGITYUPSDNHLXAWMJQOFECK", "ZM"),
    "6": ("JPGVOUMFYQBENHZRDKASXLICTW", "LY"),
    "7": ("NZJHGRCXMYSWBOUFAIVLPEKQDT", "HU"),
    "8": ("FKQHTLXOCBJSPDZRAMEWNIUYGV", "CP"),
}
"""Each one's wiring and notches."""
REFLECTORS = {
    "A": "LUSNPQOMJIYAHDGEFXCVBTZRKW",
    "B": "XQUMFEPOWLTJDZHGBVYKCRIASN",
    "C": "ESKOAQMJYHCPGTDLFUBNRXZVIW",
}
_PLAIN = LETTERS.encode()
_LENGTH = 6


@cache
def _ways(rotor: str, position: int) -> tuple[bytes, bytes]:
    """In and out again, as tables."""
    wiring, ring = (each[position:] + each[:position] for each in (ROTORS[rotor][0], LETTERS))
    led_to = bytes(_PLAIN[ring.index(letter)] for letter in wiring)
    return bytes.maketrans(_PLAIN, led_to), bytes.maketrans(led_to, _PLAIN)


@lru_cache(maxsize=64)
def _alphabets(setup: str, start: str) -> list[str]:
    """What the rotors and the reflector make of the alphabet, for each letter in turn."""
    reflector = bytes.maketrans(_PLAIN, REFLECTORS[setup[0]].encode())
    (bottom, middle, top), (low, mid, high) = list(setup[1:]), map(LETTERS.index, start)
    alphabets = []
    for _ in range(_LENGTH):
        (a, back_a), (b, back_b), (c, back_c) = map(_ways, (top, middle, bottom), (high, mid, low))
        letters = _PLAIN
        for table in (a, b, c, reflector, back_c, back_b, back_a):
            letters = letters.translate(table)
        alphabets.append(letters.decode())
        carries = LETTERS[mid] in ROTORS[middle][1]
        turns = carries or LETTERS[high] in ROTORS[top][1]
        low, mid, high = (low + carries) % 26, (mid + turns) % 26, (high + 1) % 26
    return alphabets


@lru_cache(maxsize=64)
def _plugboard(pairs: str) -> dict[int, int]:
    return str.maketrans(pairs[::2] + pairs[1::2], pairs[1::2] + pairs[::2])


def enigma(text: str, setup: str, start: str, plugs: str) -> str:
    """Its own inverse. `setup` is the reflector and then the rotors, from the bottom one up."""
    board = _plugboard(plugs)
    pairs = zip(text.translate(board), _alphabets(setup, start), strict=True)
    return "".join([alphabet[ord(letter) - 65] for letter, alphabet in pairs]).translate(board)
