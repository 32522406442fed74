"""How a word that is in no table may sound."""

import re

from models.lexicon import Pronunciation, pronunciations

_LETTER_SOUNDS = dict(
    pair.replace("_", " ").split(":")
    for pair in """tch:CH igh:AY ch:CH sh:SH th:TH ph:F ck:K ng:NG qu:K_W wh:W ee:IY ea:IY oo:UW
    ou:AW ow:OW oa:OW ai:EY ay:EY oi:OY oy:OY au:AO aw:AO ie:IY er:ER ir:ER ur:ER ar:AA_R or:AO_R
    a:AE e:EH i:IH o:AA u:AH y:IY c:K h:HH j:JH q:K x:K_S""".split()
)
_LONG_VOWELS = {"a": "EY", "e": "IY", "i": "AY", "o": "OW", "u": "UW", "y": "AY"}
_ENDINGS = {"s": "Z", "'s": "Z", "es": "IH Z", "ed": "D", "d": "D", "ing": "IH NG", "ly": "L IY"}
_ENDINGS |= {"er": "ER", "r": "ER", "ers": "ER Z", "ness": "N AH S", "y": "IY"}


def guessed(word: str) -> Pronunciation:
    for ending, sound in _ENDINGS.items():
        if len(stem := word.removesuffix(ending)) > 2 and (ways := pronunciations(stem)):
            return (*ways[0], *sound.split())
    return _sounded_out(word.replace("'", ""))


def _sounded_out(word: str) -> Pronunciation:
    word = re.sub("c(?=[eiy])", "s", re.sub("(?<=[^aeiou])le$", "ul", word))
    word = re.sub(
        "(?<![aeiou])([aeiouy])([^aeiou])e(?=s?$)", lambda m: m[1].upper() + m[2], word, count=1
    )
    parts = re.findall("|".join(_LETTER_SOUNDS) + "|.", re.sub(r"([^aeiou])\1", r"\1", word))
    sounds = (
        _LONG_VOWELS[part.lower()] if part.isupper() else _LETTER_SOUNDS.get(part, part.upper())
        for part in parts
    )
    return tuple(" ".join(sounds).split())
