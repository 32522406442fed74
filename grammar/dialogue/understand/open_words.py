"""Any word of English may be the value of a form's field. Its place shows whether it is one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from grammar.api.casing import EDGEWORK
from grammar.api.fields import written
from grammar.api.module import Module
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place
from grammar.dialogue.notes.work import Work
from grammar.syntax.parser import Found, Parse
from grammar.syntax.phrases import Meaning
from grammar.words import roles
from grammar.words.marks import (
    RETRACTIONS,
    Axis,
    Item,
    Listing,
    Name,
    Op,
    Open,
    Part,
    Value,
    has_values,
)
from grammar.words.tokens import COMMA, PAUSE
from grammar.words.values import COLOURS, is_a_word
from grammar.words.weighing import is_foreign
from solver.dictionary import is_english

QUOTE = '"'
"""Before one of our own words, which then has none of its usual meaning."""
SHORTEST = 4
_MOST_IN_A_LIST = 3
_SLIGHT = roles.GLUE | roles.JOINTS | roles.CURSES | {COMMA, PAUSE}
JOINING = roles.HESITATIONS | {"and", "then", COMMA}
_EXPLAINING = frozenset(("like", "as", "with", "spelled", "spelt", "not"))
_NOUNS = frozenset(("word", "words", "keyword", "keywords"))
_COPULAS = frozenset(("is", "says", "reads", "word", "keyword"))
_VERBS = frozenset("is was are were has have will would".split())
FILLERS = frozenset(
    "okay yeah well right sure fine good great nice cool please thanks damn shit fuck crap".split()
)


def unquoted(word: str) -> str:
    return word.removeprefix(QUOTE)


def form_rows(notes: Notes) -> list[str]:
    """What each field of the open module's form holds, in lower case."""
    form = notes.module.form if notes.module else None
    rows = form.rows_of(notes.entry(Place(form)).cells) if form else ()
    return ["".join(map(str, written(row))).lower() for row in rows]


def words_lacking(notes: Notes) -> int:
    form = notes.module.form if notes.module else None
    pairs = zip(form.shape.fields if form else (), form_rows(notes), strict=True)
    return sum(field.is_a_word and not row for field, row in pairs)


def with_open_words(
    language: Language,
    plain: Work,
    words: tuple[str, ...],
    parsed: Parse,
    meaning: Meaning,
    apply: Callable[[Meaning], Work | None],
) -> tuple[Work, Parse, Meaning]:
    """`plain` is what the line does with none. Those that were taken count as parsed."""
    module = plain.notes.module
    if module is None or module.form is None or plain.refusal:
        return plain, parsed, meaning
    is_aimed = any(isinstance(mark, Name | Part) for mark in meaning)
    mends = is_aimed or not roles.SECOND_THOUGHTS.isdisjoint(words)
    if progress(plain.notes).is_finished and not mends:
        # After the answer, a word is a value only in a correction.
        return plain, parsed, meaning
    line = _Line(language, module, words, parsed)
    values = dict(line.values())
    richer = line.meaning_with(meaning, values)
    if richer == meaning or (work := apply(richer)) is None:
        return plain, parsed, meaning
    rows = form_rows(work.notes)
    is_answered = progress(work.notes).is_finished and not progress(plain.notes).is_finished
    held = " ".join(rows)
    is_new = is_answered or rows != form_rows(plain.notes)
    taken = [at for at, value in values.items() if is_answered or str(value.value) in held]
    # What stands in for a word may be spelled otherwise.
    taken = taken or [at for at, value in values.items() if is_new and not value.everyday][:1]
    if not is_new:
        # The words live on in rival drafts, in case the answer should need one.
        is_near = Place(module.form) in plain.written or line.is_one_word
        if not (is_near and words_lacking(plain.notes)):
            work, richer = plain, meaning
        taken = [at for at in taken if plain.written and not values[at].everyday]
        if line.is_one_word and work is not plain:
            taken = [at for at, value in values.items() if value.value not in FILLERS]
    taken = [at for at in taken if at not in line.marks]
    tokens = language.tokens(words, module.key)
    refund = sum(tokens[at].between.cost for at in taken if at in parsed.skipped and is_new)
    phrases = (*parsed.phrases, *(Found((values[at],), (at,)) for at in taken))
    parsed = parsed._replace(
        meaning=line.meaning_with(parsed.meaning, {at: values[at] for at in taken}),
        skipped=tuple(at for at in parsed.skipped if at not in taken),
        phrases=tuple(sorted(phrases, key=lambda phrase: phrase.tokens)),
    )
    if is_answered:
        work = replace(work, written=work.written or (Place(module.form),))
    return work.weighed(-refund), parsed, richer


class _Line:
    def __init__(
        self, language: Language, module: Module, words: tuple[str, ...], parsed: Parse
    ) -> None:
        self._words, self._phrases = words, parsed.phrases
        self.marks = {at: phrase.marks for phrase in parsed.phrases for at in phrase.tokens}
        self._vocabulary = language.vocabulary(module.key)
        self._slight = _SLIGHT | set(module.talk.split())
        marked = {at for at, marks in self.marks.items() if set(marks) - {Op.AND, Op.BREAK}}
        others = (at for at, word in enumerate(words) if word not in self._slight)
        names = [name for key, name in language.names_in(words) if key == module.key]
        self._start = names[0].stop if names else 0
        telling = marked.union(at for at in others if at not in self.marks)
        self._telling = sorted(at for at in telling if at >= self._start)
        self.is_one_word = len([word for word in words if word not in roles.HESITATIONS]) == 1

    @cached_property
    def _is_a_reading(self) -> bool:
        """It has a run of values, or nothing but values and words."""
        marks = (mark for phrase in self._phrases for mark in phrase.marks)
        count = sum(
            isinstance(m, Value) and not m.everyday and m.value not in COLOURS for m in marks
        )
        others = (w for at, w in enumerate(self._words) if at not in self._telling)
        return count >= _MOST_IN_A_LIST or JOINING.issuperset(others)

    def _is_chat(self) -> bool:
        said = list(takewhile(lambda word: word not in _EXPLAINING, self._words))
        is_aimed = any(isinstance(m, Part | Name) for marks in self.marks.values() for m in marks)
        is_to_others = len(said) > 1 and not roles.CHAT.isdisjoint(said)
        return is_to_others and not (is_aimed or self._is_a_reading)

    def values(self) -> Iterator[tuple[int, Value]]:
        """One that may well be mere talk is marked as everyday."""
        placed: set[int] = set()
        for at, word in enumerate(() if self._is_chat() else self._words):
            if at < self._start or self._is_amid_edgework(at) or not self._may_be_one(at):
                continue
            word = self._joined(at) or unquoted(word)
            if len(word) >= SHORTEST or self._is_foreign(at):
                placed |= {at} if self._is_placed(at, placed) else set()
                yield at, Value(word, everyday=at not in placed)

    def meaning_with(self, meaning: Meaning, values: dict[int, Value]) -> Meaning:
        """Each word goes before the marks of the first phrase that follows it."""
        marks, done, waiting = list[object](), 0, sorted(values)
        for phrase in self._phrases:
            rest = range(done, len(meaning))
            start = next((at for at in rest if meaning[at] in phrase.marks), None)
            if start is None:
                continue
            due = [at for at in waiting if at <= phrase.tokens[0]]
            waiting = waiting[len(due) :]
            marks += meaning[done:start]
            would_part = _would_part(marks, meaning[start])
            marks += (values[at] for at in due if not (would_part and values[at].everyday))
            done = start + 1
            while (
                done < min(len(meaning), start + len(phrase.marks))
                and meaning[done] in phrase.marks
            ):
                done += 1
            marks += meaning[start:done]
        return (*marks, *meaning[done:], *(values[at] for at in waiting))

    def _may_be_one(self, at: int) -> bool:
        marks = self.marks.get(at, ())
        is_free = not marks or (self.is_one_word and not isinstance(marks[0], Value | Open))
        return is_free and is_a_word(unquoted(self._words[at]))

    def _is_foreign(self, at: int) -> bool:
        word = self._words[at]
        return word.startswith(QUOTE) or is_foreign(word, self._vocabulary)

    def _joined(self, at: int) -> str:
        """A recogniser may write one word as two."""
        pair = self._words[at : at + 2]
        is_free = len(pair) == 2 and at + 1 not in self.marks and min(map(len, pair)) > 1
        is_odd = is_free and (self._is_foreign(at) or self._is_foreign(at + 1))
        return "".join(pair) if is_odd and is_english("".join(pair)) else ""

    def _is_amid_edgework(self, at: int) -> bool:
        for mark in (m for n in range(at, -1, -1) for m in reversed(self.marks.get(n, ()))):
            if isinstance(mark, Name | Item | Listing | Part | Open):
                return getattr(mark, "slot", "") in EDGEWORK
        return False

    def _is_placed(self, at: int, placed: set[int]) -> bool:
        """After a field's name or a value, before its spelling, or at the head of a short line."""
        word, earlier = self._words[at], self._words[max(at - 2, 0) : at]
        if word.startswith(QUOTE) or at in self.marks or not _EXPLAINING.isdisjoint(earlier):
            return word.startswith(QUOTE)
        before = next((n for n in reversed(self._telling) if n < at), -1)
        after = next((n for n in self._telling if n > at), -1)
        follows, leads = self.marks.get(before, ()), self.marks.get(after, ())
        # After "no, sorry" a sentence may begin, and a correction ends or goes on to values.
        following = self._words[at + 1 : at + 2]
        is_ended = not following or following[0] in JOINING | _EXPLAINING or at + 1 in self.marks
        is_retracting = any(mark in RETRACTIONS for mark in follows) and following != ("i",)
        is_named = any(isinstance(m, Name | Part) for m in follows) or (is_retracting and is_ended)
        is_named = is_named or not _NOUNS.isdisjoint(self._words[before + 1 : at])
        is_last = after < 0 or any(isinstance(mark, Part) for mark in leads)
        if at not in self._telling:
            is_due = not _COPULAS.isdisjoint(earlier[-1:]) and at == len(self._words) - 1
            return is_named and is_due and word not in FILLERS
        if self._is_foreign(at):
            is_beside = before in placed or (self._is_a_reading and has_values((*follows, *leads)))
            near = (self.marks.get(n, ()) for n in range(at - _MOST_IN_A_LIST - 1, at))
            is_beside = is_beside or any(isinstance(m, Part) for marks in near for m in marks)
            is_typed = not is_english(word) and word not in roles.CHAT
            return is_named or is_beside or (before < 0 and (is_typed or self._is_short(at)))
        if Value(word[0].upper()) in leads and self._words[at + 1] not in self._slight - _NOUNS:
            return True
        is_listed = len(self._words) <= _MOST_IN_A_LIST and any(
            map(self._is_foreign, range(len(self._words)))
        )
        return word not in FILLERS and (is_listed or (is_named and is_last))

    def _is_short(self, first: int) -> bool:
        """And no sentence, but for what explains the word, as in "daisy, like the flower"."""
        rest = list(takewhile(lambda word: word not in _EXPLAINING, self._words[first + 1 :]))
        others = [word for word in rest if word not in self._slight]
        is_chat = (
            bool(rest)
            and not roles.CHAT.isdisjoint((self._words[first], *rest))
            and len(others) < len(rest)
        )
        is_a_subject = not _VERBS.isdisjoint(rest[:1])
        return len(others) <= _MOST_IN_A_LIST and not (is_chat or is_a_subject)


def _would_part(before: Sequence[object], after: object) -> bool:
    """A word there would part a retraction from the name of the field that it is about."""
    last = next((m for m in reversed(before) if m not in (Op.AND, Op.BREAK)), None)
    is_open = last in (*RETRACTIONS, Op.TRAILING) and isinstance(after, Part | Name)
    is_page = isinstance(last, Part) and last.axis is Axis.BLOCK
    return is_open or (is_page and isinstance(after, Part) and after.index in (0, "next"))
