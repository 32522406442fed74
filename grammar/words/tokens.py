"""From a line of text to words."""

import re
import unicodedata

from grammar.words.roles import CARRIERS, CHAT
from grammar.words.values import spoken_run

COMMA = ","
PAUSE = "|"
"""Stands between two utterances that are read as one."""
SPELLINGS = {
    "karnaugh": ("car no", "carnot", "car now"),
    "xray": ("x ray",),
    "foxtrot": ("fox trot",),
    "unlit": ("un lit",),
    "fower": ("foe er",),
    "niner": ("nine er",),
    "undo": ("un do",),
    **{word: (" ".join(word),) for word in "dvi ps rj rca ac usb vga hdmi pcmcia".split()},
}
"""Ordinary words that sound the same, for speech software that does not know ours."""
_RESPELLED = {
    **{ways[0]: word for word, ways in SPELLINGS.items() if word in "xray foxtrot unlit undo"},
    **dict.fromkeys(("foe er", "fower"), "four"),
    **dict.fromkeys(("nine er", "niner"), "nine"),
    "fife": "five",
    "youre": "you're",
    "theyre": "they're",
    "carnot": "karnaugh",
    "karno": "karnaugh",
    "ps 2": "ps two",
    "ps2": "ps two",
    "rj 45": "rj forty five",
    "rj45": "rj forty five",
    "3 x 3": "3x3",
    "3 by 3": "3x3",
    "stereorca": "stereo rca",
    "readback": "read back",
    "alfa": "alpha",
    "juliett": "juliet",
    "juliette": "juliet",
    "whisky": "whiskey",
    "cypher": "cipher",
    "ok": "okay",
    "all right": "alright",
    "edge work": "edgework",
    "color": "colour",
    "colors": "colours",
    "colored": "coloured",
    "gray": "grey",
    "zeroes": "zeros",
    "cannot": "not",
    "backward": "backwards",
    "key pad": "keypad",
    "its": "it's",
    "thats": "that's",
    "theres": "there's",
    "im": "i'm",
    **{word.replace("'", ""): word for word in "i've i'll let's what's here's we've".split()},
    **dict.fromkeys("dont doesnt didnt isnt arent wasnt cant havent hasnt".split(), "not"),
    "whos": "who's",
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "6th": "sixth",
    "naught": "nought",
    "erm": "um",
    "double u": "w",
    "kmap": "k map",
}
_RESPELLING = re.compile(
    r"(?<![\w'])(?:{})(?![\w'])".format("|".join(way.replace(" ", "[ /-]") for way in _RESPELLED))
)
_SPELLED_OUT = re.compile(
    r"(?<![\w'])([a-z]),? (?:as in|as for|like in|like|for|of|from) \1(?!t\b)[a-z]+"
)
"""As in "c for cat"."""
_GROUPED = re.compile(r"\b[a-z]{2}(?:-[a-z]{2}){2,}\b|\b[a-z](?:-[iv]{1,4}){3}\b")
"""Pairs of letters, or Roman numerals, with dashes between them."""
_AS_LETTERS = {"a": "alpha", "i": "india"}
_TOKEN = re.compile(
    r"\[[^\[\]]{0,200}\]|(?<!\S)(?:[.-]{2,40}|[.-](?=\s[.-]|$))(?!\S)|(?<![\w-])-(?=\d)"
    r"|[:=()|]{2,4}[+-][:=()|]{2,4}|[\w*]+(?:'\w+)?|[,.;:/]"
)


def tokenize(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans("\u2019\u2212\u2013\u00d7\u2217", "'--x*"))
    if is_pasted(text):
        return [" ".join(text.split())]
    text = re.sub(r"\b[a-z]{2,9}://\S*", "link", text)
    text = _GROUPED.sub(lambda found: spoken_run(found[0].upper()).replace("-", COMMA), text)
    text = re.sub(r"#(?!\w\w|\d)", " hash ", text)
    text = _RESPELLING.sub(lambda found: _RESPELLED[re.sub("[/-]", " ", found[0])], text)
    text = _SPELLED_OUT.sub(lambda found: _AS_LETTERS.get(found[1], found[1]), text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"\b(\d\d?b)(\d\d?h)\b(?<!\w{6})", r"\1 \2", text)
    text = re.sub(r"\b(hm|um)m+\b|\buhh\b", "um", text)
    text = re.sub(r"\b\w+n't\b", "not", text)
    text = re.sub(r"\bwhat\?(?=\s*\S)", "what question mark ", text)
    return [word for found in _TOKEN.finditer(text) for word in _words_in(found)]


def is_pasted(text: str) -> bool:
    """Edgework as Twitch Plays writes it, which stays one token."""
    return "//" in text and "://" not in text


def _words_in(found: re.Match[str]) -> list[str]:
    token = found[0]
    stands_alone = not found.string[: found.start()][-1:].strip()
    if token == "-" and found.string[found.end() :][:1].isdigit():
        return ["minus"]
    if token in ",;:/" or (token == "." and not stands_alone):
        return [COMMA]
    if token.endswith("'s") and token not in CARRIERS and token not in CHAT:
        return [token.removesuffix("'s"), "is"]
    return [token]
