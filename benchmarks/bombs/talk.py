"""The player's side of the line: words go in, and only the text of `say` comes back."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

from benchmarks.bombs.manual import Casing
from grammar.events import Event, Say, Solved
from voice.game.session import Session

NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
ORDINALS = "first second third fourth fifth sixth".split()
NATO = """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu""".split()
_PORTS = {"ps2": "PS/2", "rj45": "RJ-45", "dvi": "DVI", "rca": "stereo RCA"}
_REMEMBERED = 8
"""The player's own last lines."""
_MOST_QUESTIONS = 8
_MOST_SILENCES = 2


class StuckError(Exception):
    """The player cannot tell what to do."""


def in_digits(text: str) -> str:
    return re.sub(rf"\b({'|'.join(NUMBERS)})\b", lambda word: str(NUMBERS.index(word[0])), text)


def count_words(line: str) -> int:
    """A typed run, such as KT4NE3 or 1*01, is a word for each character."""
    return sum(len(w) if re.fullmatch(r"[A-Z\d*.-]{3,}", w) else 1 for w in line.split())


class Talk:
    def __init__(self, session: Session, casing: Casing, random: Random) -> None:
        self.casing, self.random, self._session = casing, random, session
        self.topic = ""
        """What the words are counted towards."""
        self.player_words, self.expert_words = Counter[str](), Counter[str]()
        self.transcript: list[str] = []
        self.answers: list[tuple[str, str]] = []
        """As the events give them, by which the mods are judged."""
        self.unread = ""
        """What the assistant has said that the player has not acted on, in lower case."""
        self.replies: dict[str, str] = {}
        """To questions about the open module, by pattern."""
        self.before_a_line: Callable[[], None] = lambda: None
        self._spells_out = random.random() < 0.5
        session.observers.append(self._listen)

    def one_of(self, *ways: str) -> str:
        return self.random.choice(ways)

    def values(self, values: Iterable[object]) -> str:
        """As words or as characters, whichever is this player's habit."""
        return " ".join(_in_words(str(v)) if self._spells_out else str(v) for v in values)

    def run(self, characters: str) -> str:
        return self.values(characters) if self._spells_out else characters

    def say(self, *lines: str) -> None:
        for line in lines:
            self.before_a_line()
            self._type(line)
            self._answer_questions()

    def read(self, *parts: str, joint: str = ", ") -> None:
        """In one breath, or a part at a time."""
        self.say(*(parts if self.random.random() < 0.6 else [joint.join(parts)]))

    def heard(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.unread):
            self.unread = self.unread[found.end() :]
        return found

    def wait_for(self, pattern: str) -> re.Match[str]:
        for _ in range(_MOST_SILENCES):
            if re.search(pattern, self.unread):
                break
            self.fall_silent()
        if found := self.heard(pattern):
            return found
        raise StuckError

    def fall_silent(self) -> None:
        self.transcript.append("> (silence)")
        self._session.fall_silent()
        self._answer_questions()

    def read_edgework(self) -> None:
        self.read(
            f"serial {self.run(self.casing.serial)}",
            f"{self.values([self.casing.batteries])} batteries",
            self._indicators or "no indicators",
            self._ports or "no ports",
        )

    @property
    def _indicators(self) -> str:
        lists = {"lit": self.casing.lit, "unlit": self.casing.unlit}
        return ", ".join(f"{sort} {label}" for sort in lists for label in lists[sort])

    @property
    def _ports(self) -> str:
        return ", ".join(f"{_PORTS.get(port, port)} port" for port in self.casing.ports)

    def _type(self, line: str) -> None:
        self.transcript.append(f"> {line}")
        self.player_words[self.topic] += count_words(line)
        self._session.type(line)

    def _listen(self, event: Event) -> None:
        if isinstance(event, Solved):
            self.answers.append((event.module, event.data["answer"]))
        if isinstance(event, Say):
            self.transcript.append(f"  {event.text}")
            self.expert_words[self.topic] += len(event.text.split())
            self.unread += f" {event.text.lower()}"

    def _answer_questions(self) -> None:
        for _ in range(_MOST_QUESTIONS):
            question = re.search(r"[^.?]*\?$", self.unread)
            if question is None or (reply := self._reply(question[0])) is None:
                return
            self.unread = self.unread[: question.start()]
            self._type(reply)
        raise StuckError

    def _reply(self, question: str) -> str | None:
        casing = self.casing
        labels = {"lit": casing.lit, "unlit": casing.unlit, "indicator": casing.lit + casing.unlit}
        if label := re.search(r"\b(lit|unlit|indicator) (\w \w \w)\b", question):
            return _yes_if(label[2].replace(" ", "").upper() in labels[label[1]])
        if label := re.search(r"is (\w \w \w) lit", question):
            return _yes_if(label[1].replace(" ", "").upper() in casing.lit)
        if port := re.search(r"is there an? (.+) port", question):
            name = port[1].replace(" ", "")[:2]
            return _yes_if(any(each.startswith(name) for each in casing.ports))
        batteries, holders = (self.values([n]) for n in (casing.batteries, casing.holders))
        replies = {
            **self.replies,
            "which.* indicators": self._indicators or "none",
            "which.* ports": self._ports or "none",
            "in how many holders": f"{batteries} in {holders}",
            "holders": holders,
            "two factor": " ".join(f"{code:06}" for code in casing.two_factor) or "none",
            "many modules": str(casing.modules),
            "solved now": str(casing.solved),
            "minutes": str(casing.minutes),
            "last digit": self.values(casing.serial[-1]),
            "vowel": _yes_if(casing.has_vowel),
            "serial": self.run(casing.serial),
            "batteries": batteries,
            "indicators": self.values([len(casing.lit + casing.unlit)]),
            "ports": self.values([len(casing.ports)]),
            r"more\?": "no",
        }
        found = (reply for asked, reply in replies.items() if re.search(asked, question))
        return "yes" if self._has_just_said(question) else next(found, None)

    def _has_just_said(self, question: str) -> bool:
        """Whether it checks values, and those are the player's own."""
        claim = re.search(r"(?:: |another )([^:]+)\?", question)
        said = [line for line in self.transcript if line.startswith(">") and "(" not in line]
        return claim is not None and _bare(claim[1]) in _bare(" ".join(said[-_REMEMBERED:]))


def _bare(text: str) -> str:
    words = re.findall(r"\w+", in_digits(text.lower()))
    return "".join(word[0] if word in NATO else word for word in words if word != "to")


def _yes_if(holds: bool) -> str:
    return "yes" if holds else "no"


def _in_words(value: str) -> str:
    if value.isdigit():
        return NUMBERS[int(value)] if int(value) <= 20 else f"twenty {NUMBERS[int(value) - 20]}"
    return "star" if value == "*" else NATO[ord(value) - ord("A")]
