"""Subtitles as utterances. Captions show the same words again in many ways, and each counts once.

A row may really be said twice, so words are dropped only where the form shows a repeat.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, takewhile

_TIME = r"\d{1,3}(?::\d\d?){1,2}(?:[.,:]\d{1,3})?"
_TIMING = re.compile(
    rf"\s*(?:({_TIME}) ?-{{1,2}}> ?({_TIME})|(\d:\d\d:\d\d\.\d{{3}}),({_TIME}))(?:\s+\w+:\S+)*(.*)"
)
_MARKUP = re.compile(r"<[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_VOICE = re.compile(r"<v(?:\.[\w.]{1,80})? ([^<>]{1,80})>")
_UNSTYLED = re.compile(r"</v>|<\d[^<>]{0,20}>|</?c>")
_OTHER_FORMATS = {"[Script Info]": "ass", "<?xml": "ttml", "<tt": "ttml"}
_BLOCK = re.compile(r"(NOTE|STYLE|REGION|WEBVTT)\b")
_TURN = re.compile(r"\n(?=- |>>|[^\W\d][^:\n]{0,40}: )")
_FLASH_SECONDS = 0.05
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
    for opening, kind in _OTHER_FORMATS.items():
        if text.lstrip().startswith(opening):
            text = _as_srt(text, kind)
    lines = [line.lstrip("\ufeff") for line in text.splitlines()]
    if not any(map(_TIMING.match, lines)):
        return None
    comments = [line.removeprefix("NOTE") for line in lines if _is_comment(line)]
    cues = _without_rolling(_without_growth(_without_highlights(list(map(_plain, _cues(lines))))))
    return [*comments, *(utterance for cue in cues for utterance in _turns(cue))]


def _as_srt(text: str, kind: str) -> str:
    import pysubs2

    try:
        return pysubs2.SSAFile.from_string(text, kind).to_string("srt", keep_ssa_tags=True)
    except Exception as error:  # Its parsers let all kinds through.
        raise ValueError(f"it is not whole {kind.upper()}") from error


def _is_comment(line: str) -> bool:
    return line.removeprefix("NOTE").lstrip().startswith("#")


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
    lines = takewhile(lambda line: not _BLOCK.match(line), (body[index] for index in filled))
    return [line for line in lines if not _is_comment(line)]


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
    words = [[word.strip(".,?!").lower() for word in cue.words] for cue in cues]
    grows = [len(old) < len(new) and new[: len(old)] == old for old, new in pairwise(words)]
    # Simon's flashes grow too, but each has to be pressed first.
    is_quick = (new.start - old.start <= _LONGEST_WORD_SECONDS for old, new in pairwise(cues))
    if sum(map(bool.__and__, grows, is_quick)) < max(len(grows) / 2, 2):
        return cues
    return [cue for cue, is_partial in zip(cues, [*grows, False], strict=True) if not is_partial]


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
