"""What transcribers put around the words: times, speakers' names and sound cues."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_CLOCK = r"\d{1,3}(?::\d\d){1,2}(?:[.,:]\d{1,6})?(?: ?[ap]m\b)?"
_TIME = rf"(?:(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}[,T ] ?)?{_CLOCK}Z?|\d{{1,6}}\.\d{{1,6}}s)"
_SPAN = rf"{_TIME}(?: ?(?:-{{0,2}}>|[-–—,]) ?{_TIME})?"
_BRACKETED_TIME = re.compile(rf"[\[(<] ?{_SPAN} ?[\])>]", re.IGNORECASE)
_LEADING_TIME = re.compile(rf"{_SPAN}(?::?\s+|$)", re.IGNORECASE)
_TIME_COLUMNS = re.compile(r"\d{1,9}\.\d{1,9}\t\d{1,9}\.\d{1,9}\t|\d{1,9}\t\d{3,9}\t(?![\d*]+\t)")
_LEAD = re.compile(r"^(?:[-–—|•:]\s++(?![\s./–—-]{1,200}+$)|>+\s*)+")
"""A dash before nothing but dots and dashes is Morse code."""

_NAME = r"[^\W\d][\w'’.@-]{0,30}(?: [\w'’.()/-]{1,20}){0,3}"
_LABEL = re.compile(
    rf"(?:\*\*)?[\[(<]?({_NAME})[\])>]? {{0,3}}(?:\*\*)?:(?:\*\*)?(?<!\d:(?=\d))\s*"
)
_BRACKETED_LABEL = re.compile(rf"<({_NAME})>\s*")
_HEADING = re.compile(rf"\[?({_NAME})\]?\s{{1,8}}[\[(]?{_SPAN}[\])]?:?")
_PERSON = re.compile(
    r"(bob|charlie|juliet|mark|mike|nancy|oscar|victor|will"
    r"|me|you|player|speaker|defuser|expert|assistant|computer|man|chat)\b"
)
"""Names that are, or may become, words of ours too."""

_SQUARE = re.compile(r"\[[^\[\]]{0,200}\]")
_PLATE = re.compile(
    r"serial|parallel|dvi|\bps|\brj|rca|stereo|\bac\b|usb|vga|hdmi|pcmcia|compo(nent|site)"
    r"|^\[\W*(empty|none|\d*)\W*\]$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]{1,80}\)|(?<!\S)\*[a-z][a-z ]{2,40}[a-z]\*(?!\S)", re.IGNORECASE)
_NOISE = re.compile(r"(pause|silence|beep|click|tick|ring|alarm|sound|noise|typ|music)(s|ing)?")
"""Likewise for the last word of a sound cue."""
_SONG = re.compile(r"[♪♫][^♪♫]*[♪♫]?|^# [^#]*#$")
"""Television's captions have `#` for a note."""


@dataclass(frozen=True)
class Utterance:
    text: str
    speaker: str = ""


def utterances(lines: Sequence[str], known: frozenset[str]) -> list[Utterance]:
    """`known` holds the dialogue's words, which tell `serial:` from `Defuser:`."""
    lines = _without_times([_as_label(line.strip(), known) for line in lines])
    lines = [_LEAD.sub("", line) for line in lines]
    names, speaker, spoken = _speakers(lines, known), "", []
    for line in lines:
        if (label := _label(line)) and label[1].lower() in names:
            speaker, line = label[1], line[label.end() :]
        if text := _without_sounds(line, known):
            spoken.append(Utterance(text, speaker))
    return spoken


def _without_times(lines: Sequence[str]) -> list[str]:
    lines = [line for each in lines if (line := _BRACKETED_TIME.sub(" ", each).strip())]
    times = [_TIME_COLUMNS.match(line) or _LEADING_TIME.match(line) for line in lines]
    rests = [line[time.end() :] if time else line for line, time in zip(lines, times, strict=True)]
    # A cipher's row can be typed like a time, 19:24:15, but then no words follow it.
    following = (rest or after for rest, after in zip(rests, [*lines[1:], ""], strict=False))
    worded = [
        bool(text) and not _LEADING_TIME.match(text)
        for text, time in zip(following, times, strict=True)
        if time
    ]
    return list(filter(None, rests)) if sum(worded) > len(worded) / 2 else lines


def _as_label(line: str, known: frozenset[str]) -> str:
    """Meeting tools put `Defuser  0:03` above what was said."""
    heading = _HEADING.fullmatch(line)
    return f"{heading[1]}:" if heading and _is_name(heading[1], known) else line


def _label(line: str) -> re.Match[str] | None:
    return _LABEL.match(line) or _BRACKETED_LABEL.match(line)


def _speakers(lines: Sequence[str], known: frozenset[str]) -> set[str]:
    labels = [label[1].lower() if (label := _label(line)) else "" for line in lines]
    counts = Counter(label for label in labels if label and not _PLATE.search(f"[{label}]"))
    foreign = {name for name in counts if _is_name(name, known)}
    # No keyword opens half the lines of a game.
    names = foreign | {name for name, times in counts.items() if times >= max(len(lines) / 2, 3)}
    # One `Correction:` in plain text makes no cast.
    is_cast = any(counts[name] > 1 or name == labels[0] for name in names)
    return names if is_cast else set()


def _is_name(text: str, known: frozenset[str]) -> bool:
    return _is_foreign(text, known) or bool(_PERSON.match(text.lower()))


def _is_foreign(text: str, known: frozenset[str]) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    return bool(words) and known.isdisjoint(words)


def _without_sounds(line: str, known: frozenset[str]) -> str:
    """Square brackets may hold a port plate, and round ones a correction."""

    def unless_plate(found: re.Match[str]) -> str:
        return found[0] if "//" in line or _PLATE.search(found[0]) else " "

    def unless_ours(found: re.Match[str]) -> str:
        last = "".join(re.findall(r"[^\W_]+", found[0].lower())[-1:])
        is_sound = _is_foreign(last, known) or _NOISE.fullmatch(last)
        is_correction = "," in found[0] and not _is_foreign(found[0], known)
        return " " if is_sound and not (is_correction or re.search(r"\d", found[0])) else found[0]

    return _ASIDE.sub(unless_ours, _SQUARE.sub(unless_plate, _SONG.sub(" ", line))).strip()
