"""Transcripts: plain text with one utterance a line, or SRT or VTT subtitles."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grammar.scripts import all_scripts
from voice.errors import InputError
from voice.storage.text_files import read_text

VERSION = 1
HEADER = f"# ktane-voice transcript {VERSION}"
_MEGABYTES = 5
_DIRECTIVE = re.compile(r"\s*(expect|rules)\s*:(.*)", re.IGNORECASE)
_TIMING = re.compile(r"\s*[\d:.,]+\s*-->\s*\d")
_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}|^\s*-\s")


@dataclass
class Transcript:
    utterances: list[str] = field(default_factory=list)
    expected: list[str] | None = None
    """The answers that it should lead to, if it says."""
    rules: dict[str, str] = field(default_factory=dict)


def read_transcript(path: Path) -> Transcript:
    lines = read_text(path, _MEGABYTES).splitlines()
    header = re.fullmatch(r"# ktane-voice transcript (\d{1,9})\s*", lines[0] if lines else "")
    if header and int(header[1]) > VERSION:
        raise InputError(f"{path} is from a newer ktane-voice; upgrade to read it.")
    transcript = Transcript()
    for line in _cues(lines) if any(map(_TIMING.match, lines)) else lines:
        words, _, comment = line.partition("#")
        if words.strip():
            transcript.utterances.append(words.strip())
        if directive := _DIRECTIVE.match(comment):
            _follow(directive[1].lower(), directive[2].split(), transcript, path)
    return transcript


def _follow(name: str, values: list[str], transcript: Transcript, path: Path) -> None:
    if name == "rules" and len(values) == 2:
        module, version = map(str.lower, values)
        if not any(
            s.key == module and s.rules and version in s.rules.versions for s in all_scripts()
        ):
            raise InputError(f"{path} names rules that do not exist ({module} {version}); mend it.")
        transcript.rules[module] = version
    elif name == "expect" and values:
        answer = "".join(values).upper().rstrip(".")
        transcript.expected = [*(transcript.expected or ()), *([answer] * (answer != "NONE"))]
    else:
        raise InputError(
            f"{path} has a bad `# {name}:` line; write `# expect: ANSWER` or "
            "`# rules: MODULE VERSION`."
        )


def _cues(lines: list[str]) -> Iterator[str]:
    """Each subtitle as one line. Comments stay, so that subtitles can expect answers too."""
    cue: list[str] | None = None
    for line, following in zip([*lines, ""], [*lines[1:], "", ""], strict=True):
        is_comment = line.removeprefix("NOTE").lstrip().startswith("#")
        numbers_next_cue = line.strip().isdigit() and _TIMING.match(following)
        if cue and (is_comment or numbers_next_cue or _TIMING.match(line) or not line.strip()):
            yield " ".join(cue)
            cue = None
        if is_comment:
            yield line.removeprefix("NOTE")
        elif _TIMING.match(line):
            cue = []
        elif cue is not None and line.strip() and not _TIMING.match(following):
            cue.append(html.unescape(_MARKUP.sub("", line)))
