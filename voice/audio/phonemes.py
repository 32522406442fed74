"""Any text as the phonemes that the neural voice was trained on."""

import re
import unicodedata
from itertools import pairwise

from models.lexicon import Pronunciation, pronunciations
from models.lexicon.guessing import guessed

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
NUMBER_WORDS = (*_SMALL, *_TENS)
_SIGNS = {"*": "star", "+": "plus", "%": "percent", "&": "and", "=": "equals"}
_TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?|\d+(?:\.\d+)?|(?<!\w)-(?=\d)|[*+%&=]")
_ARTICLE = re.compile(r"\b(?:a|A(?= [a-z]{2}))(?= [A-Za-z]{2})")

# The voice is American, but learned from a British transcription, with no R after a vowel.
_IPA = dict(
    pair.split(":")
    for pair in """AA:ɑː AE:a AH:ʌ AO:ɔː AW:aʊ AY:aɪ EH:ɛ ER:ɜː EY:eɪ IH:ɪ IY:iː OW:əʊ OY:ɔɪ UH:ʊ
    UW:uː CH:tʃ DH:ð G:ɡ HH:h JH:dʒ NG:ŋ R:ɹ SH:ʃ TH:θ Y:j ZH:ʒ""".split()
)
_UNSTRESSED = {"AH": "ə", "ER": "ə", "IY": "i"}
_BEFORE_R = {"EH": "eə", "IH": "iə", "IY": "iə", "UH": "ʊə", "AY": "aɪə", "AW": "aʊə"}
_AFTER_SHORT_O = ("F", "G", "N", "NG", "S")
_LIGHT_WORDS = frozenset("a an and are as at for in is it of or the to was with".split())
"""Unstressed among other words."""
_OWN_WAYS = dict(
    pair.replace("_", " ").split(":")
    for pair in """read:R_IY1_D lead:L_IY1_D close:K_L_OW1_Z okay:OW2_K_EY1 papa:P_AE1_P_AH0 uh:AH1
    uhhh:AH1 huh:HH_AH1 thirteen:TH_ER1_T_IY2_N""".split()
)
"""Where the dictionary's first way is another word, or is not said clearly."""


def words_of(text: str) -> list[str]:
    """In lower case, with numbers and signs written out. A letter that is spelled has a dot."""
    plain = unicodedata.normalize("NFKD", text.replace("’", "'")).encode("ascii", "ignore").decode()
    articles = {match.start() for match in _ARTICLE.finditer(plain)}
    return [
        word
        for match in _TOKEN.finditer(plain)
        for word in (["a"] if match.start() in articles else _expand(match[0]))
    ]


def phonemes(words: list[str]) -> str:
    return " ".join(_ipa(word, word in _LIGHT_WORDS and word != words[-1]) for word in words)


def _expand(token: str) -> list[str]:
    if token[0].isdigit():
        return _number(token)
    if not token[0].isalpha():
        return [_SIGNS.get(token, "minus")]
    word = token.lower()
    is_initialism = token.isupper() and len(token) <= 4 and not pronunciations(word)
    if len(word) == 1 or is_initialism or not re.search("[aeiouy]", word):
        return [f"{letter}." for letter in word if letter != "'"]
    return [word]


def _number(digits: str) -> list[str]:
    if len(digits) > 2 or "." in digits or digits[0] == "0":
        return ["point" if digit == "." else _SMALL[int(digit)] for digit in digits]
    tens, units = divmod(int(digits), 10)
    return [_SMALL[int(digits)]] if tens < 2 else [_TENS[tens - 2], *[_SMALL[units]] * bool(units)]


def _phones(word: str) -> Pronunciation:
    if word in _OWN_WAYS:
        return tuple(_OWN_WAYS[word].split())
    if word == "a":
        return ("AH0",)
    if ways := pronunciations(word.rstrip(".")):
        return ways[0]
    # An answer of this kind is also spelled.
    return guessed(word)


def _is_vowel(phone: str) -> bool:
    return phone[:1] in tuple("AEIOU")


def _schwa(index: int, rest: list[str], word: str) -> str:
    """The voice says a plain one as "er" at the end of a word."""
    if index == 0 or not rest:
        return "ɐ"
    return "ɪ" if len(rest) == 1 and word.endswith(("ed", "es")) else "ə"


def _ipa(word: str, is_light: bool) -> str:
    phones = list(_phones(word))
    vowels = [index for index, phone in enumerate(phones) if _is_vowel(phone)]
    if vowels and word not in ("a", "the"):
        main, *others = [index for index in vowels if phones[index].endswith("1")] or vowels[:1]
        for index in (main, *others):
            phones[index] = phones[index][:2] + ("1" if index == main else "0")
    # Spelling tells "box" from "bravo", which the dictionary does not.
    has_short_o = "o" in word and not re.search("a[rlv]", word)
    sounds = []
    for index, (phone, following) in enumerate(pairwise([*phones, ""])):
        name, stress = phone.rstrip("012"), {"1": "ˈ", "2": "ˌ"}.get(phone[-1], "")
        sound = _IPA.get(name, name.lower())
        sound = sound if stress else _UNSTRESSED.get(name, sound)
        if following == "R" and not any(map(_is_vowel, phones[index + 2 : index + 3])):
            sound = _BEFORE_R.get(name, sound)
        elif has_short_o and (name == "AA" or (name == "AO" and following in _AFTER_SHORT_O)):
            sound = "ɒ"
        elif name == "AH" and not stress and len(phones) > 2:
            sound = _schwa(index, phones[index + 1 :], word)
        if name in ("R", "ER"):
            sound = sound.removesuffix("ɹ") + "ɹ" * _is_vowel(following)
        sounds.append(stress * (not is_light) + sound)
    return "".join(sounds)
