"""English words: evidence that a cipher was read correctly, never a gate."""

import codecs
import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files

_OFFENSIVE = """
    NANY NAHF NEFR NEFRUBYR NFFUBYR NFFUBYRF ONFGNEQ ONFGNEQF OVGPU OVGPURF OVGPUL OYBJWBO
    OBYYBPXF OBARE OBBOF OHYYFUVG PUVAX PUVAXF PYVG PBPX PBPXF PBBYVR PBBA PBBAF PBCHYNGR PENC
    PHAG PHAGF QNTB QNTBRF QNEXVR QVPX QVPXURNQ QVPXF QVYQB QLXR QLXRF SNTTBG SNTTBGF SNTF SHPX
    SHPXRQ SHPXRE SHPXREF SHPXVAT SHPXF TBBX TBBXF TEVATB UBZB UBZBF UBAXVR UBEAL WREXBSS XNSSVE
    XVXR XVXRF XENHGF ANMV ANMVF ARTEB ARTEBRF ARTEBF AVTTN AVTTNF AVTTRE AVTTREF BETL CRAVF CVFF
    CBYNPX CBEA CBEAB CEVPX CHFFVRF CHFFL ENCR ENCRQ ENCRF ENCVAT ENCVFG ENCVFGF ERGNEQ ERGNEQRQ
    ERGNEQF FRZRA FUVG FUVGURNQ FUVGF FUVGGVAT FUVGGL FYHG FYHGF FCVP FCVPF FDHNJ FDHNJF GVGF
    GVGGVRF GENAAL GJNG JNAX JNAXRE JRGONPX JUVGRL JUBER JUBERF"""
"""In ROT13. They are left out so that a guess never says one on air."""
_RAREST = 50
"""The count of a word that its corpus hardly has."""
_ENTRY = re.compile(rb'"([^"]+)":')


@cache
def six_letter_words() -> dict[str, int]:
    """Each word in capitals, with how often it occurs in pyspellchecker's corpus."""
    return {word.upper(): _RAREST for word in _more_words()} | _counted(6, 6)


@cache
def short_words() -> dict[str, int]:
    """Likewise, those of four to eight letters."""
    return _counted(4, 5) | six_letter_words() | _counted(7, 8)


@cache
def _more_words() -> dict[str, None]:
    lines = files("solver").joinpath("more_words.txt").read_text("utf-8").splitlines()
    return dict.fromkeys(word for line in lines if line[0] != "#" for word in line.split())


def _counted(least: int, most: int) -> dict[str, int]:
    entries = re.finditer(rb'"([a-z]{%d,%d})":\s*(\d+)' % (least, most), _word_list())
    words = {entry[1].decode("ascii").upper(): int(entry[2]) for entry in entries}
    for word in codecs.decode(_OFFENSIVE, "rot13").split():
        words.pop(word, None)
    return words


@lru_cache(maxsize=1024)
def is_english(word: str) -> bool:
    if not word.isalpha() or word.lower() in _more_words():
        return word.isalpha()
    wanted = word.lower().encode()
    return _word_after(bisect_left(range(len(_word_list())), wanted, key=_word_after)) == wanted


def _word_after(position: int) -> bytes:
    """The list is sorted. Past its end comes a byte that sorts after all text."""
    entry = _ENTRY.search(_word_list(), position)
    return entry[1] if entry else b"\xff"


@cache
def _word_list() -> bytes:
    # Left as JSON text: a SpellChecker of its 160,000 words is slow to build and ten times larger.
    return gzip.decompress((files("spellchecker") / "resources" / "en.json.gz").read_bytes())
