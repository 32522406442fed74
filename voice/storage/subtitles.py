"""Subtitles as utterances. Captions show the same words again in many ways, and each counts once.

A row may really be said twice, so words are dropped only where the form shows a repeat.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, takewhile

from grammar.words.values import ORDINALS

DIRECTIVE = re.compile(
    r"#(?:[\s#]{0,80}(?P<name>expect|rules)\s*:(?P<values>[^#]*)|\s*silence\s*$)", re.IGNORECASE
)
"""A comment that means something. In a cue, any other `#` is part of what was said."""
_TIME = r"\d{1,3}(?::\d\d?){1,2}(?:[.,:]\d{1,3})?"
_TIMING = re.compile(
    rf"\s*(?:({_TIME}) ?-{{1,2}}> ?({_TIME})|(\d:\d\d:\d\d\.\d{{3}}),({_TIME}))(?:\s+\w+:\S+)*(.*)"
)
_MARKUP = re.compile(r"<[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_VOICE = re.compile(r"<v(?:\.[\w.]{1,80})? ([^<>]{1,80})>")
_UNSTYLED = re.compile(r"</v>|<\d[^<>]{0,20}>|</?c>")
_OTHER_FORMATS = {"[Script Info]": "ass", "<?xml": "ttml", "<tt": "ttml"}
_BLOCK = re.compile(r"(NOTE|STYLE|REGION|WEBVTT)\b")
_COMMENT = re.compile(r"\s*#(?! ?\d|\s*silence\s*$)", re.IGNORECASE)
_TURN = re.compile(r"\n(?=- |>>|#\s*(?i:silence)|[^\W\d][^:\n]{0,40}: )")
_NUMBERED = re.compile(
    r"(\b(?:wire|stage|panel) )?# ?([1-9])"
    r"(?=[\s:,.]+(?:is )?(?:red|blue|yellow|white|black|green))",
    re.IGNORECASE,
)
_SIMON = frozenset(("simon", "simon's", "flash", "flashes", "flashed", "flashing"))
_FLASHES = frozenset(("red", "blue", "green", "yellow"))
_AMONG_FLASHES = _SIMON | _FLASHES | {"says", "it", "it's", "is", "now", "and", "then", "okay"}
_FLASH_SECONDS = 0.05
_SHORTEST_STAGE_SECONDS = 1
_LONGEST_WORD_SECONDS = 2
_MOST_LINES = 8


@dataclass
class _Cue:
    start: float
    end: float
    lines: list[str]
    marks: tuple[int, ...] = ()
    """How many words come before each change of style."""

    @property
    def words(self) -> list[str]:
        return " ".join(self.lines).split()

    @property
    def is_highlighted(self) -> bool:
        words = len(self.words)
        return any(0 < mark < words for mark in self.marks)


def read_subtitles(text: str) -> list[str] | None:
    """A line for each utterance and each comment, or None if the text is not subtitles."""
    for start, kind in _OTHER_FORMATS.items():
        if text.lstrip().startswith(start):
            text = _as_srt(text, kind)
    lines, directives = _without_directives(line.lstrip("\ufeff") for line in text.splitlines())
    timings = [index for index, line in enumerate(lines) if _TIMING.match(line)]
    opening = _opening(lines[: timings[0]], len(timings)) if timings else None
    if opening is None:
        return None
    cues = _without_rolling(_without_growth(_without_highlights(list(map(_plain, _cues(lines))))))
    return [*directives, *opening, *(_with_places(turn) for cue in cues for turn in _turns(cue))]


def _opening(lines: list[str], cues: int) -> list[str] | None:
    """What is said before the first timing, or None if that is a stray line of plain text."""
    said = [words for line in lines if (words := line.partition("#")[0].strip())]
    if any(line.startswith("WEBVTT") for line in said):
        return []
    if said and said[-1].isdecimal():
        return said[:-1]
    return said if cues > max(len(said), 1) else None


def _as_srt(text: str, kind: str) -> str:
    import pysubs2

    try:
        return pysubs2.SSAFile.from_string(text, kind).to_string("srt", keep_ssa_tags=True)
    except Exception as error:  # Its parsers let all kinds through.
        raise ValueError(f"it is not whole {kind.upper()}") from error


def _without_directives(lines: Iterable[str]) -> tuple[list[str], list[str]]:
    """A silence stays, since its place matters."""
    kept, directives = [], []
    for line in lines:
        if (found := DIRECTIVE.search(line)) and found["name"]:
            directives.append(found[0])
            kept += [words] if (words := line[: found.start()].strip()) else []
        else:
            kept.append(line)
    return kept, directives


def _cues(lines: list[str]) -> Iterator[_Cue]:
    """By hand, since pysubs2 takes a VTT's notes and the names of its cues for speech."""
    timings = [(index, found) for index, line in enumerate(lines) if (found := _TIMING.match(line))]
    ends = [index for index, _ in timings[1:]]
    for (index, timing), end in zip(timings, [*ends, None], strict=True):
        body = [timing[5], *lines[index + 1 : end]]
        times = [_seconds(time) for time in timing.groups()[:4] if time]
        yield _Cue(times[0], times[1], _spoken(body, is_last=end is None))


def _spoken(body: list[str], is_last: bool) -> list[str]:
    """Of the lines from one timing to the next, those that are the cue's own."""
    filled = [index for index, line in enumerate(body) if line.strip()]
    if filled and not is_last:
        last = filled[-1]
        # A cue's number or name stands apart from the text before it, or right above its timing.
        is_attached, is_apart = last == len(body) - 1, last > 1 and not body[last - 1].strip()
        is_number = body[last].strip().isdecimal() and len(filled) > 1
        if (is_attached and is_apart) or (is_number and (is_attached or is_apart)):
            filled.pop()
    own = enumerate(takewhile(lambda index: not _BLOCK.match(body[index]), filled))
    # A comment stands apart from the cue's text.
    return [body[at] for n, at in own if at == filled[0] + n or not _COMMENT.match(body[at])]


def _seconds(time: str) -> float:
    whole, _, fraction = time.replace(",", ".").partition(".")
    parts = reversed(whole.split(":")[:3])
    return sum(int(part) * 60**place for place, part in enumerate(parts)) + float(f"0.{fraction}")


def _plain(cue: _Cue) -> _Cue:
    text = _UNSTYLED.sub("", _VOICE.sub(r"\1: ", "\n".join(cue.lines)))
    pieces = _MARKUP.split(text)
    marks = tuple(accumulate(len(piece.split()) for piece in pieces[:-1]))
    lines = (" ".join(line.split()) for line in html.unescape("".join(pieces)).splitlines())
    return replace(cue, lines=list(filter(None, lines)), marks=marks)


def _without_highlights(cues: list[_Cue]) -> list[_Cue]:
    """The whole line again for each word that is lit, and plain in the gaps between words."""
    kept: list[_Cue] = []
    for cue in filter(lambda cue: cue.lines, cues):
        last = kept[-1] if kept and kept[-1].words == cue.words else None
        if last is None or not _shows_again(last, cue):
            kept.append(cue)
        elif cue.marks:
            last.marks = cue.marks
    return kept


def _shows_again(last: _Cue, cue: _Cue) -> bool:
    if (last.start, last.end, last.marks) == (cue.start, cue.end, cue.marks):
        return cue.end > cue.start
    moves_on = not cue.marks or cue.marks > last.marks
    return moves_on and (last.is_highlighted or cue.is_highlighted)


def _without_growth(cues: list[_Cue]) -> list[_Cue]:
    """Live captions show the line so far, again with each new word."""
    words = [[word.strip(".,?!:").lower() for word in cue.words] for cue in cues]
    is_simon = accumulate((not _SIMON.isdisjoint(each) for each in words), max)
    grows, quick = [], []
    for (old, new), (earlier, later), simon in zip(
        pairwise(words), pairwise(cues), is_simon, strict=False
    ):
        seconds = later.start - earlier.start
        # Simon's flashes grow too, but each has to be pressed first.
        is_stage = simon and seconds > _SHORTEST_STAGE_SECONDS and _is_one_more_flash(old, new)
        grows.append(len(old) < len(new) and new[: len(old)] == old and not is_stage)
        quick += [] if is_stage else [grows[-1] and seconds <= _LONGEST_WORD_SECONDS]
    if sum(quick) < max(len(quick) / 2, 2):
        return cues
    return [cue for cue, is_partial in zip(cues, [*grows, False], strict=True) if not is_partial]


def _is_one_more_flash(old: list[str], new: list[str]) -> bool:
    before, now = (sum(word in _FLASHES for word in words) for words in (old, new))
    return 0 < before == now - 1 and _AMONG_FLASHES.issuperset(new)


def _without_rolling(cues: list[_Cue]) -> list[_Cue]:
    """Rolling captions start each cue with the last lines of the one before."""
    carried = [_carried(old, new) for old, new in pairwise(cues)]
    rolls = [lines > 0 for lines, cue in zip(carried, cues[1:], strict=True) if len(cue.lines) > 1]
    if sum(rolls) <= max(len(rolls) / 2, 1):
        return cues
    pairs = zip(cues, [0, *carried], strict=True)
    return [replace(cue, lines=[line]) for cue, old in pairs for line in cue.lines[old:]]


def _carried(old: _Cue, new: _Cue) -> int:
    """A cue brings at least one new line, unless it only scrolls the old ones up."""
    is_flash = new.end - new.start < _FLASH_SECONDS
    shrinks = len(new.lines) < len(old.lines) and new.start - old.end < _FLASH_SECONDS
    most = min(len(new.lines) - (not (is_flash or shrinks)), _MOST_LINES)
    return next((n for n in range(most, 0, -1) if old.lines[-n:] == new.lines[:n]), 0)


def _turns(cue: _Cue) -> list[str]:
    """A cue's lines are one utterance, unless one opens with a dash or a name."""
    return [turn.replace("\n", " ") for turn in _TURN.split("\n".join(cue.lines))]


def _with_places(text: str) -> str:
    """`#2 blue` is the second wire, where `2 blue` would be two of them."""
    return _NUMBERED.sub(lambda found: found[0] if found[1] else ORDINALS[int(found[2]) - 1], text)
