"""Transcripts: text with one utterance a line, or subtitles."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from voice.errors import InputError
from voice.storage.annotations import Utterance, utterances
from voice.storage.choices import known_words, usable_rules
from voice.storage.subtitles import read_subtitles

VERSION = 1
HEADER = f"# ktane-voice transcript {VERSION}"
MEGABYTES = 5
SILENCE = "# silence"
"""It stands among the utterances, none of which can hold a `#`."""
_DIRECTIVE = re.compile(r"[\s#]*(expect|rules)\s*:([^#]*)", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


@dataclass
class Transcript:
    name: str
    utterances: list[Utterance] = field(default_factory=list)
    expected: list[str] | None = None
    """The answers that it should lead to, if it says."""
    rules: dict[str, str] = field(default_factory=dict)


def answer_key(answer: str) -> str:
    """Equal for two spellings of one answer, such as `RIGHT,LEFT` and `Right, left.`"""
    bare = answer.strip("\"“”‘’'`.").replace("’", "'")
    return re.sub(r"[\s,]", "", bare).casefold()


def parse_transcript(text: str, name: str) -> Transcript:
    text = _COLOUR.sub("", text)
    header = re.match(r"# ktane-voice transcript (\d{1,9})\b", text)
    if header and int(header[1]) > VERSION:
        raise InputError(f"{name} is from a newer ktane-voice; upgrade to read it.")
    if _JSON.match(text):
        raise InputError(f"{name} is JSON; give text, subtitles, or a recording's folder.")
    try:
        lines = read_subtitles(text)
    except ValueError as error:
        raise InputError(f"{name} is damaged ({error}); export it again as SRT.") from error
    transcript, spoken = Transcript(name), []
    for line in text.splitlines() if lines is None else lines:
        words, _, comment = line.partition("#")
        spoken.append(words.replace("\ufeff", ""))
        if comment.strip().lower() == "silence":
            spoken.append(SILENCE)
        elif directive := _DIRECTIVE.match(comment):
            _follow(directive[1].lower(), directive[2].split(), transcript)
    transcript.utterances = utterances(spoken, known_words())
    return transcript


def _follow(directive: str, values: list[str], transcript: Transcript) -> None:
    def refuse(cause: str) -> NoReturn:
        raise InputError(f"{transcript.name} has a bad `# {directive}:` line; {cause}.")

    if directive == "rules":
        if len(values) != 2:
            refuse("write `# rules: MODULE VERSION`")
        transcript.rules |= usable_rules({values[0]: values[1].rstrip(".")}, refuse)
    elif key := answer_key(answer := " ".join(values)):
        transcript.expected = transcript.expected or []
        transcript.expected += [answer] * (key != "none")
    else:
        refuse("write `# expect: ANSWER`")
