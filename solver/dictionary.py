"""English words: evidence that a cipher was read correctly, never a gate."""

import codecs
import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files

_OFFENSIVE = (
    "OVGPUL PUVAXF PBBYVR QNTBRF QNEXVR SNTTBG SHPXRQ SHPXRE TEVATB UBAXVR XNSSVE XENHGF "
    "ARTEBF AVTTRE CBYNPX ENCVAT ENCVFG ERGNEQ FUVGGL FDHNJF JNAXRE JUVGRL JUBERF"
)
"""In ROT13. They are left out so that a guess never says one on air."""
_ENTRY = re.compile(rb'"([^"]+)":')


@cache
def six_letter_words() -> dict[str, int]:
    """Each word in capitals, with how often it occurs in pyspellchecker's corpus."""
    entries = re.finditer(rb'"([a-z]{6})":\s*(\d+)', _word_list())
    words = {entry[1].decode("ascii").upper(): int(entry[2]) for entry in entries}
    for word in codecs.decode(_OFFENSIVE, "rot13").split():
        words.pop(word, None)
    return words


@lru_cache(maxsize=1024)
def is_english(word: str) -> bool:
    if not word.isalpha():
        return False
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
