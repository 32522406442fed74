"""What a line does, by a model of its words, its best reading and the state of the talk.

The model never makes a value. It sees each word also by its role, so a new module needs no new fit.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import pairwise, product
from math import exp, log

from grammar.api.steps import Check, YesOrNo
from grammar.dialogue.language.classifier import Features
from grammar.dialogue.language.language import Language
from grammar.dialogue.language.strangers import LongerName, listed_mods
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State, is_edgework
from grammar.dialogue.understand.candidates import Reading
from grammar.events import Hearing
from grammar.words import roles
from grammar.words.marks import Command, Op, Request, Strike, Topic, Value, has_values
from grammar.words.tokens import COMMA, PAUSE
from grammar.words.usage import kind_of
from grammar.words.values import ORDINALS, is_a_word, spoken
from grammar.words.weighing import VALUE_WORDS, Vocabulary, is_foreign

_NO_WORDS = roles.HESITATIONS | {COMMA, PAUSE}
_SLIGHT = _NO_WORDS | {"the"}
_ALONE = (Request.REPEAT, Request.EXPLAIN, Request.STATUS)
_STEM = 5


class Move(StrEnum):
    TELL = auto()
    CORRECT = auto()
    SURVEY = auto()
    """Turns to a module, and gives none of its values."""
    ASK = auto()
    ECHO = auto()
    ASIDE = auto()
    COMMAND = auto()
    STRANGER = auto()
    UNSTRIKE = auto()
    STRIKE = auto()
    END = auto()
    DONE = auto()


WRITING = (Move.TELL, Move.CORRECT)
ACTING = (*WRITING, Move.SURVEY, Move.COMMAND, Move.DONE)
CONCEIVABLE, POSSIBLE, LIKELY, PROBABLE, BEYOND_DOUBT = 0.1, 0.3, 0.5, 0.75, 0.9
"""The chances at which moves are acted on. The more a mistake costs, the higher the one used."""
BOTH = "both"
"""Scored with each pair of moves."""
_PAIRS = product(
    (Move.STRIKE, Move.END, Move.DONE), (Move.TELL, Move.CORRECT, Move.SURVEY, Move.ASK)
)
CLASSES: tuple[tuple[str, ...], ...] = (
    *((move,) for move in Move),
    *((*pair, BOTH) for pair in (*_PAIRS, (Move.TELL, Move.ASK), (Move.SURVEY, Move.ASK))),
)
"""What one line may do. A class scores the sum of its labels."""


class Moves:
    def __init__(self, scores: Mapping[str, float]) -> None:
        sums = [sum(scores[label] for label in each) for each in CLASSES]
        most = max(sums)
        self._odds = [exp(each - most) for each in sums]
        self.topic = max(Topic, key=lambda topic: scores[topic])
        """If it is a question."""

    def chance(self, *moves: Move) -> float:
        """That the line makes any of them."""
        own = zip(CLASSES, self._odds, strict=True)
        return sum(odds for each, odds in own if not set(each).isdisjoint(moves)) / sum(self._odds)


def moves_of(language: Language, state: State, hearing: Hearing, reading: Reading) -> Moves | None:
    """None for a plain line, which needs no model."""
    if is_plain(language, state, hearing, reading):
        return None
    return Moves(language.moves.scores(features_of(language, state, hearing, reading)))


def is_plain(language: Language, state: State, hearing: Hearing, reading: Reading) -> bool:
    """Nothing but phrases of ours, which do what they say. Our own answer may be an echo."""
    parsed = reading.parsed
    used = {at for phrase in parsed.phrases for at in phrase.tokens}
    # A line may break off, as in "row two is".
    words = reading.words[: -1 if reading.words[-1:] in (("is",), ("are",)) else None]
    spare = {word for at, word in enumerate(words) if at not in used}
    # The rest of a sentence that broke off after a keyword.
    slight = _SLIGHT | {"in", "with", "is", "a"} if state.notes.aim.name else _SLIGHT
    module = reading.work.notes.module
    is_aimed = module and module.form and reading.work.notes.aim
    if (
        module
        and module.is_rare
        and (reading.work.written or is_aimed)
        and words[0] not in roles.ASKING
    ):
        # The model has met none of its words.
        slight = slight | language.beside_values(module.key)
        has_a_word = any(is_a_word(getattr(mark, "value", "")) for mark in parsed.meaning)
        # After an answer, the words may as well tell of a strike.
        if module.form and has_a_word and not _is_after_its_answer(state, reading):
            # Its place has shown it to be a value, which the module will check.
            slight |= spare - roles.CHAT
    is_whole = bool(used) and spare <= slight and not reading.work.homeless
    marks = [mark for mark in parsed.meaning if not (isinstance(mark, Op) and mark.is_slight)]
    # Beside anything else, these words may as well be a fear or a question.
    is_a_fear = Command.BOMB_OVER in marks and any(isinstance(mark, Strike) for mark in marks)
    if is_a_fear or (len(marks) > 1 and any(mark in _ALONE for mark in marks)):
        return False
    if not (is_whole and reading.work.written):
        return is_whole and "?" not in hearing.text
    said = [word for word in reading.words if word not in _SLIGHT]
    told = (word for line in state.last if line.group is not None for word in _bare(line.text))
    answer = [word for word in told if word not in _SLIGHT]
    is_ours = said == answer or ("the" in spare and set(said) <= set(answer))
    # Who has let two answers of a mod go by without an echo is reading on.
    is_reading_on = module and module.is_rare and progress(state.notes).stages_done > 1
    return "?" not in hearing.text and not (is_ours and not is_reading_on)


def _is_after_its_answer(state: State, reading: Reading) -> bool:
    return progress(state.notes).is_finished and reading.scope.opener is None


def features_of(language: Language, state: State, hearing: Hearing, reading: Reading) -> Features:
    module = reading.work.notes.module
    vocabulary = language.vocabulary(module.key if module else reading.scope.key)
    used = {at for phrase in reading.parsed.phrases for at in phrase.tokens}
    spoken_words = [(at, word) for at, word in enumerate(reading.words) if word not in _NO_WORDS]
    words = [_general(word) for _, word in spoken_words]
    parts = [_role(word, vocabulary, at in used) for at, word in spoken_words]
    if module and module.is_rare:
        # Its values may be any words, such as "not" or "sure". All count as the model's letters.
        values = {at for p in reading.parsed.phrases if has_values(p.marks) for at in p.tokens}
        for n, (at, word) in enumerate(spoken_words):
            is_own = module.form or word in language.words_for(module.key)
            if at in values and word not in VALUE_WORDS and is_own:
                words[n], parts[n] = kind_of("alpha"), "VALUE"
    ours = {word for line in state.last for word in _bare(line.text)} - roles.GLUE
    echoed = [
        "OURS" if word in ours else part
        for (_, word), part in zip(spoken_words, parts, strict=True)
    ]
    counts = Counter((*_wording(words), *_pairs(parts), *parts))
    counts.update(each for each in (*echoed, *_pairs(echoed)) if "OURS" in each)
    size = max(len(words), 1)
    return {
        **{name: min(count, 3) ** (1 / 2) for name, count in counts.items()},
        **dict.fromkeys(_circumstances(language, state, reading), 1),
        **_effects(state, reading),
        "#always": 1,
        "#?": "?" in hearing.text,
        "#length": log(size),
        "#used": 2 * len(used) / size,
        "#foreign": 2 * parts.count("FOREIGN") / size,
        "#echoed": 2 * echoed.count("OURS") / size,
    }


def _bare(text: str) -> list[str]:
    return [word.strip(".,:?") for word in text.lower().split()]


def _general(word: str) -> str:
    if word in ORDINALS[1:]:
        return "#ordinal"
    return kind_of(spoken(min(int(word[:3]), 20)) if word.isdecimal() else word)


def _pairs(words: Sequence[str]) -> Iterator[str]:
    return map(" ".join, pairwise(("^", *words, "$")))


def _wording(words: Sequence[str]) -> Iterator[str]:
    yield from (*words, *_pairs(words))
    yield from (
        f"{word[: _STEM - 1]}-" for word in words if len(word) >= _STEM - 1 and word.isalpha()
    )
    yield from (f"{one} _ {other}" for one, other in zip(("^", *words), words[1:], strict=False))


def _role(word: str, vocabulary: Vocabulary, is_used: bool) -> str:
    if word in roles.CHAT:
        return "CHAT"
    if word in roles.CURSES:
        return "CURSE"
    if word in VALUE_WORDS or word in vocabulary.values or not word.replace("'", "").isalpha():
        return "VALUE" if is_used else "STRAY"
    if word in roles.CARRIERS or word in roles.OPERATORS:
        return f"{word}!" if is_used else f"{word}."
    if is_used:
        return "KEYWORD"
    if is_foreign(word, vocabulary):
        return "FOREIGN"
    return "LOOKS" if word in vocabulary.talk else "KNOWN"


def _circumstances(language: Language, state: State, reading: Reading) -> Iterator[str]:
    so_far, work = progress(state.notes), reading.work
    waiting = (
        "asked"
        if state.offer or isinstance(so_far.question, Check | YesOrNo)
        else "over"
        if so_far.is_finished or not state.notes.sheet
        else "answered"
        if any(line.group is not None for line in state.last)
        else "reading"
    )
    yield from (f"#{waiting}", f"#{waiting}, {'writes' if work.written else 'idle'}")
    for mark in reading.meaning:
        yield f"#{mark if isinstance(mark, Op) or hasattr(mark, 'name') else type(mark).__name__}"
    if language.names_in(reading.words):
        yield "#named"
    if longer := longer_name_in(language, state, reading):
        yield from _of_a_longer_name(reading.words, longer)
    elif any(listed_mods(reading.words)):
        yield "#listed mod"


def longer_name_in(language: Language, state: State, reading: Reading) -> LongerName | None:
    scope = state.notes.module.key if state.notes.module else ""
    opened = reading.work.notes.module.key if reading.work.notes.module else "none"
    return language.stranger_in(reading.words, scope, has_values(reading.meaning), opened)


def _of_a_longer_name(words: Sequence[str], longer: LongerName) -> Iterator[str]:
    """A listed mod is an example for those that are not, so the list itself is no feature."""
    key, name, at = longer
    if at is None:
        mod = next(each for each in listed_mods(words) if set(name) < set(each))
        at = name.start - 1 if mod.start < name.start else name.stop
    side, step = ("before", -1) if at < name.start else ("after", 1)
    beyond = ("^", *words, "$")[at + step + 1]
    kinds = ("", key, f"-{words[at][-1:]}", f"-{words[at][-3:]}", f"of {min(len(name), 2)}")
    nearby = beyond if beyond in roles.CARRIERS or not beyond.isalpha() else "other"
    yield from (f"#qualified {side} {kind}".strip() for kind in (*kinds, f"beside {nearby}"))


def _effects(state: State, reading: Reading) -> Features:
    work, before, so_far = reading.work, state.notes, progress(state.notes)
    values = sum(isinstance(mark, Value) for mark in reading.meaning)
    opens = work.notes.stack != before.stack
    places = [place for place in work.written if not opens or is_edgework(place.slot)]
    cells = [
        pair
        for place in places
        for pair in zip(before.entry(place).cells, work.notes.entry(place).cells, strict=True)
    ]
    is_done = progress(work.notes).latest not in ([], so_far.latest)
    return {
        "#values": log(1 + values),
        "#no values": not values,
        "#homeless": min(len(work.homeless), 2),
        "#misfit": min(max(work.cost - reading.parsed.cost, -2), 8) / 3,
        "#refused": bool(work.refusal),
        "#opens": opens,
        "#looks": reading.scope.chance * reading.scope.is_guess,
        "#opens and answers": opens and is_done,
        "#interrupts": opens and not so_far.may_be_over and bool(so_far.due),
        "#due": so_far.due in work.written,
        "#edgework": any(is_edgework(place.slot) for place in work.written),
        "#mid-row": any(work.notes.entry(place).is_mid_row for place in work.written),
        "#overwrites": any(old not in (None, new) for old, new in cells),
        "#restates": bool(cells) and not opens and all(old == new for old, new in cells),
        "#answers": is_done,
    }
