"""Transcripts: text with one utterance a line, or subtitles."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from voice.errors import InputError
from voice.storage.annotations import Utterance, utterances
from voice.storage.choices import known_words, usable_rules
from voice.storage.subtitles import DIRECTIVE, read_subtitles

VERSION = 1
HEADER = f"# ktane-voice transcript {VERSION}"
MEGABYTES = 5
SILENCE = "# silence"
"""It stands among the utterances, none of which can be a directive."""
_VALUE = re.compile(r"[\d*]+|[^\s,\d*]+")
_SPELLED = re.compile(r"\D+|[01*]{16}")
"""What reads the same in groups as run together: letters, or a grid's trits."""
_RECORDED = re.compile(rf"{HEADER}\s(?s:.*?)^# said: ", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


@dataclass
class Transcript:
    name: str
    utterances: list[Utterance] = field(default_factory=list)
    expected: list[str] | None = None
    """The answers that it should lead to, if it says."""
    rules: dict[str, str] = field(default_factory=dict)


def is_same_answer(one: str, other: str) -> bool:
    """Whether these are two spellings of one answer, such as `RIGHT,LEFT` and `Right, left.`

    What parts two values does not matter, but where they part does: `1 11` is not `11 1`.
    """
    fewer, more = sorted(map(_values_in, (one, other)), key=len)
    return fewer == more or (fewer == ["".join(more)] and bool(_SPELLED.fullmatch(fewer[0])))


def _values_in(answer: str) -> list[str]:
    return _VALUE.findall(answer.strip("\"“”‘’'`.").replace("’", "'").casefold())


def parse_transcript(text: str, name: str) -> Transcript:
    text = _COLOUR.sub("", text)
    header = re.match(r"# ktane-voice transcript (\d{1,9})\b", text)
    if header and int(header[1]) > VERSION:
        raise InputError(f"{name} is from a newer ktane-voice; upgrade to read it.")
    if _JSON.match(text):
        raise InputError(f"{name} is JSON; give text, subtitles, or a recording's folder.")
    # A recording holds the lines as they were taken, whatever they look like.
    is_recorded = bool(_RECORDED.match(text))
    try:
        lines = None if is_recorded else read_subtitles(text)
    except ValueError as error:
        raise InputError(f"{name} is damaged ({error}); export it again as SRT.") from error
    transcript, spoken = Transcript(name), []
    for line in text.splitlines() if lines is None else lines:
        if lines is None:
            words = line.partition("#")[0]
            directive = DIRECTIVE.match(line, len(words))
        else:
            directive = DIRECTIVE.search(line)
            words = line[: directive.start()] if directive else line
        spoken.append(words.replace("\ufeff", ""))
        if directive and directive["name"]:
            _follow(directive["name"].lower(), directive["values"].split(), transcript)
        elif directive:
            spoken.append(SILENCE)
    if is_recorded:
        transcript.utterances = [Utterance(words) for line in spoken if (words := line.strip())]
    else:
        transcript.utterances = utterances(spoken, known_words())
    return transcript


def _follow(directive: str, values: list[str], transcript: Transcript) -> None:
    def refuse(cause: str) -> NoReturn:
        raise InputError(f"{transcript.name} has a bad `# {directive}:` line; {cause}.")

    if directive == "rules":
        if len(values) != 2:
            refuse("write `# rules: MODULE VERSION`")
        transcript.rules |= usable_rules({values[0]: values[1].rstrip(".")}, refuse)
    elif bare := _values_in(answer := " ".join(values)):
        transcript.expected = transcript.expected or []
        transcript.expected += [answer] * (bare != ["none"])
    else:
        refuse("write `# expect: ANSWER`")
