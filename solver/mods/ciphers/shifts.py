"""Ciphers that slide along an alphabet. Each deciphers, unless it is told to encipher."""

from collections.abc import Iterable

from solver.mods.ciphers.alphabets import FROM_ONE, LETTERS

_HALF = len(LETTERS) // 2
_MIRROR = str.maketrans(LETTERS, LETTERS[::-1])
_MECHANICAL = """
    UFHKQIPLXNZESGBVMCWJRDOTYA IWCZYMLKJODGFSQRNBTXHUEVAP WBSMEJTUCPFAHZOQLIKNYVGXRD
    GRINQVWOTYAJXBMHCFKLDUSZEP DLTVSUIKWCXRFJZANYHMQOGEPB FSVCEIUJKPGNTYHBLRQOXMADWZ
    JOCYWFPADKHIUVTSMENGQLZBRX BPHORAKNUETDZYQIMSFJGVWCXL ANDSQWTGXKFPCOVBLMYEZHRJIU
    AQJPBUSGWNXZVDYLETCOFHRIMK BHFTDGERXJAMUNZVYKOSPILCWQ JHUKDMSNEBICZYWLXQFPORTAVG
    ASNTZDBGWYILEORCQFXJPKHMVU RPCQABVLGWFENIKYMDUTSJXOZH YIXNVWQSUHFOMZDGKJPCTBELAR
    IMPCZLEGJARNTWSYFQDOUBKHVX JGKOXMUBAVRTFYCNPWQZESILHD SVHDBZNMKWJIEUYFXRQPLGCATO
    TZXGOPNBWAIYRHQLVKJSCDUEFM DJQZYWTPKIXCVABFNUEOLHSGRM CJOEDYHBNIXZRTPWGALFKUSMVQ
    FEHLYOBGRXQKVZUIMJTNACDPSW MOGAPTHIZXRFKLYSVDBWUQNECJ RXMSBPWOEJADIYNQLGKCTUHZFV
    ZJVWFBEOTKRDHSCPIGQNAYLUXM VWFXUEKRLBQTMCHSGJOZYDAPIN""".split()


def _slid(text: str, steps: Iterable[int], encipher: bool, ring: str = LETTERS) -> str:
    way, pairs = 1 if encipher else -1, zip(text, steps, strict=True)
    return "".join([ring[(ring.index(letter) + way * step) % 26] for letter, step in pairs])


def atbash(text: str) -> str:
    return text.translate(_MIRROR)


def caesar(text: str, shift: int) -> str:
    return _slid(text, [shift] * len(text), True)


def vigenere(text: str, key: str, encipher: bool = False) -> str:
    return _slid(text, map(FROM_ONE.index, key), encipher)


def ragbaby(text: str, ring: str, encipher: bool = False) -> str:
    return _slid(text, range(1, len(text) + 1), encipher, ring)


def condi(text: str, ring: str, shift: int, encipher: bool = False) -> str:
    """Each plain letter's place in the ring, from 1, is the shift of the next."""
    result = ""
    for before in map(ring.index, text):
        after = (before + shift if encipher else before - shift) % 26
        result, shift = result + ring[after], (before if encipher else after) + 1
    return result


def quagmire(text: str, key: str, ring: str, encipher: bool = False) -> str:
    source, target = (LETTERS, ring) if encipher else (ring, LETTERS)
    return _slid(
        text.translate(str.maketrans(source, target)), map(ring.index, key), encipher, target
    )


def mechanical(text: str, key: str, encipher: bool = False) -> str:
    pairs = zip(text, [_MECHANICAL[LETTERS.index(letter)] for letter in key], strict=True)
    if encipher:
        return "".join(row[LETTERS.index(letter)] for letter, row in pairs)
    return "".join([LETTERS[row.index(letter)] for letter, row in pairs])


def porta(text: str, key: str) -> str:
    """Its own inverse."""
    pairs = zip(map(LETTERS.index, text), [LETTERS.index(each) // 2 for each in key], strict=True)
    places = [_HALF + (at + by) % _HALF if at < _HALF else (at - by) % _HALF for at, by in pairs]
    return "".join([LETTERS[at] for at in places])


def portax(text: str, key: str) -> str:
    """Its own inverse. It pairs each letter with the one that is half the text further on."""
    firsts = seconds = ""
    for one, two, slide in zip(text, text[len(key) :], key, strict=False):
        by = LETTERS.index(slide) // 2
        (upper, a), (b, lower) = divmod(LETTERS.index(one), _HALF), divmod(LETTERS.index(two), 2)
        a, b = (a - by * upper) % _HALF, (b - by) % _HALF
        if a == b:
            upper, lower = 1 - upper, 1 - lower
        firsts += LETTERS[upper * _HALF + (b + by * upper) % _HALF]
        seconds += LETTERS[(a + by) % _HALF * 2 + lower]
    return firsts + seconds


def sean(text: str, alphabet: str, clockwise: bool) -> str:
    """Its own inverse. Two rows, which turn as one ring after each letter."""
    ring, way = alphabet[:_HALF] + alphabet[: _HALF - 1 : -1], 1 if clockwise else -1
    return "".join([ring[(25 - ring.index(c) - 2 * way * n) % 26] for n, c in enumerate(text)])
