"""What to listen for: how likely each word is, given the state and the word before it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import exp
from typing import NamedTuple

from grammar.api.casing import COUNTS, EDGEWORK
from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.api.steps import Check, YesOrNo
from grammar.dialogue.language.language import NO_MODULE, Language
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place, State
from grammar.syntax.pairs import Pairs
from grammar.syntax.phrases import Phrase, choice, example, series, ways_of, words_of
from grammar.words import commands, edgework, operators, roles, usage
from grammar.words.values import LETTER, NUMBER
from grammar.words.weighing import VALUE_WORDS, is_foreign
from solver.dictionary import short_words

UNKNOWN = "unk"
"""What a recogniser writes for a word that it does not know."""
_FOREIGN = "?"
"""Stands for any last word that is none of ours."""
_LEAST_HINT = 3
_FOREIGN_COST = 2.2
_UNCOMMON, _COMMON = 100, 1000
"""Counts in the dictionary."""


@dataclass(frozen=True, eq=False)
class Words:
    """Words of one kind, each with its share of that kind. The same object comes every time."""

    chances: Mapping[str, float]

    @classmethod
    def weighing(cls, weights: Mapping[str, float]) -> "Words":
        total = sum(weights.values())
        return cls({word: weight / total for word, weight in weights.items()})

    @classmethod
    def alike(cls, words: Iterable[str]) -> "Words":
        return cls.weighing(dict.fromkeys(sorted(words), 1.0))

    @classmethod
    def costing(cls, costs: Mapping[str, float]) -> "Words":
        return cls.weighing({word: exp(-1.5 * cost) for word, cost in costs.items()})


ENGLISH = Words({})
"""Any other talk. Each recogniser fills it in from its own dictionary."""
_NONE = Words.alike(["none"])
_REPLIES = Words.weighing({"yes": 4, "no": 5, "yeah": 2, "yep": 1, "nope": 1, "correct": 1})


class _Topic:
    """The words of some phrases, by where they may stand."""

    def __init__(self, phrase: Phrase, talk: Iterable[str] = ()) -> None:
        pairs = Pairs(phrase)
        self.first = Words.costing(pairs.first)
        self.last = pairs.last
        self.words = Words.alike(words_of(phrase).union(talk))
        self.after = cache(lambda word: Words.costing(pairs.after(word)))


@cache
def _carriers(in_a_mod: bool) -> Words:
    counts = sum(map(Counter, usage.followers(in_a_mod).values()), Counter[str]())
    words = roles.CARRIERS | roles.OPERATORS | roles.CONTRACTIONS
    return Words.weighing({word: 1 + counts[word] for word in sorted(words)})


@cache
def _usual_after(kind: str, in_a_mod: bool) -> tuple[float, Words]:
    """The more often the same few words followed, the greater their share."""
    counts = usage.followers(in_a_mod).get(kind, {})
    weights = {
        word: count / len(words)
        for each, count in counts.items()
        for words in [usage.KINDS.get(each, (each,))]
        for word in words
    }
    seen = sum(counts.values())
    return seen / (seen + len(counts) + 1), Words.weighing(weights)


@lru_cache(maxsize=512)
def _values(*slots: Slot) -> _Topic:
    return _Topic(choice(*(slot.values for slot in slots)))


@cache
def _common() -> _Topic:
    return _Topic(
        choice(
            *(edgework.EDGEWORK, *edgework.FOLLOW_UPS.values()),
            *(commands.COMMANDS, operators.OPERATORS, operators.IDLE_TALK),
        )
    )


@cache
def _open_words() -> Words:
    """What a form's field may hold: common words, but not by far the commonest."""
    counts = short_words().items()
    return Words.weighing({word.lower(): min(n, _COMMON) for word, n in counts if n >= _UNCOMMON})


@cache
def _characters() -> _Topic:
    return _Topic(choice(LETTER, NUMBER))


class Phrasebook:
    """A language's topics. Those that grow with the number of modules are made only once."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.module = cache(self._module)
        self.synonyms = _Topic(choice(*(series(*words) for words in language.synonyms)))
        self.known = frozenset(
            (language.own_words | roles.CONTRACTIONS).union(self.synonyms.words.chances)
        )
        self.anything = Words.alike(self.known)
        self.known_in = cache(lambda *scopes: self.known.union(*map(language.words_for, scopes)))
        self._usual = [language.modules[key] for key in language.usual]
        self._rare = [module for module in language.modules.values() if module.is_rare]

    @cached_property
    def modules(self) -> _Topic:
        """How modules are named and described, and the values that may come in the same breath."""
        each = self._usual
        looks = (
            word for module in each for word in sorted(self.language.looks.words_for(module.key))
        )
        values = (slot.values for module in each for slot in module.slots)
        return _Topic(choice(self.language.openers, *looks, *values))

    @cached_property
    def names(self) -> _Topic:
        return _Topic(choice(*(ways_of(each.names) for each in self._usual)))

    @cached_property
    def rare_names(self) -> _Topic:
        return _Topic(choice(*(ways_of(each.names) for each in self._rare)))

    @cached_property
    def name_words(self) -> Mapping[str, frozenset[str]]:
        return {key: words_of(ways_of(each.names)) for key, each in self.language.modules.items()}

    @cached_property
    def named_by(self) -> Mapping[str, str]:
        """The word that is a module's usual name, and those that are in no other's names.

        A rare module has only the words that the others leave, and the pairs in its names.
        """
        pairs = {
            f"{word} {following}": module.key
            for module in self._rare
            for topic in [Pairs(ways_of(module.names))]
            for word in self.name_words[module.key]
            for following in topic.after(word)
        }
        return pairs | _telling(self._rare) | _telling(self._usual)

    def _module(self, scope: str) -> _Topic:
        return _Topic(self.language.phrase(scope), self.language.talk_of(scope))


def _telling(modules: Iterable[Module]) -> dict[str, str]:
    names = {module.key: ways_of(module.names) for module in modules}
    plain = roles.CARRIERS | roles.OPERATORS | VALUE_WORDS
    uses = Counter(word for each in names.values() for word in words_of(each) - plain)
    own = {word: key for key in names for word in words_of(names[key]) if uses[word] == 1}
    return own | {example(each): key for key, each in names.items()}


phrasebook = lru_cache(maxsize=8)(Phrasebook)


class Listening(NamedTuple):
    book: Phrasebook
    scope: str = NO_MODULE
    """The open module."""
    due: Slot | None = None
    is_asked: bool = False
    """A "yes" or "no" is due."""
    mentioned: str = NO_MODULE
    """Another module, that this line or the last spoke of."""
    last: str = ""
    open_words: float = 0.0
    """The share of any word at all, as the value of a form's field."""

    def after(self, word: str) -> "Listening":
        by_name = self.book.named_by
        named = by_name.get(f"{self.last} {word}") or by_name.get(word, self.scope)
        # As "wires" does after "complicated".
        goes_on = {self.last, word} <= self.book.name_words.get(self.mentioned, frozenset())
        # Its values may be words of another's name.
        is_own = word in self._own_words and f"{self.last} {word}" not in by_name
        mentioned = self.mentioned if named == self.scope or goes_on or is_own else named
        return self._replace(mentioned=mentioned, last=word if word in self.known else _FOREIGN)

    def mixture(self) -> list[tuple[float, Words]]:
        """Kinds of word, with shares that add up to 1. A word may be of several."""
        kinds = [*self._expected(), *self._continuing(), *self._background()]
        kinds = [(share, words) for share, words in kinds if words.chances or words is ENGLISH]
        total = sum(share for share, _ in kinds)
        return [(share / total, words) for share, words in kinds]

    def gist(self, words: Iterable[str]) -> tuple[str, ...]:
        """The words that may bear on the bomb. Readings with the same gist are no rivals."""
        vocabularies = [self.book.language.vocabulary(scope) for scope in self._scopes]
        return tuple(
            word
            for word in words
            if word in VALUE_WORDS
            or word in _REPLIES.chances
            or (self.open_words and word in _open_words().chances and word not in self.known)
            or any(word in each.values or word in each.keywords for each in vocabularies)
            or (word in self.known and word not in roles.CARRIERS and word not in roles.CHAT)
        )

    def is_bare(self, text: str) -> bool:
        """Whether it is nothing but the values that are due, or a yes or no."""
        replies = _REPLIES.chances.keys() if self.is_asked else ()
        values = _values(self.due).words.chances.keys() if self.due else ()
        return set(text.split()) <= {*replies, *values}

    def awkwardness(self, words: Iterable[str]) -> float:
        """What the words cost the parser, apart from being other talk, which must stay so."""
        language = self.book.language
        tokens = language.words_in(" ".join(words))
        foreign = sum(is_foreign(token, language.vocabulary(self.scope)) for token in tokens)
        subject = self.due.name if self.due else ""
        return language.parses(tokens, self.scope, subject, 1)[0].cost - _FOREIGN_COST * foreign

    @property
    def known(self) -> frozenset[str]:
        return self.book.known_in(*self._scopes)

    @property
    def _own_words(self) -> frozenset[str]:
        language = self.book.language
        is_rare = self.mentioned and language.modules[self.mentioned].is_rare
        return language.words_for(self.mentioned) if is_rare else frozenset()

    @property
    def _scopes(self) -> list[str]:
        return [scope for scope in (self.scope, self.mentioned) if scope]

    @property
    def _is_in_a_mod(self) -> bool:
        return any(self.book.language.modules[scope].is_rare for scope in self._scopes)

    @property
    def _is_at_a_value(self) -> bool:
        return not self.last or self.last in VALUE_WORDS

    def _expected(self) -> Iterator[tuple[float, Words]]:
        if self.is_asked:
            yield (0.05 if self.last else 0.6), _REPLIES
        if self.due in COUNTS:
            # Generous, since "none" taken for "one" is a wrong answer and not a question.
            yield 0.15, _NONE
        if self.open_words:
            yield self.open_words * (1 if self.last in ("", _FOREIGN) else 0.4), _open_words()
        if self.due:
            values = _values(self.due)
            runs_on = self.last in values.last and self.due.shape.size > 1
            yield (2.0 if runs_on else 0.15 if self.last else 0.7), values.first
        for scope in self._scopes:
            values = _values(*self.book.language.modules[scope].slots)
            yield (0.4 if self.last in values.last else 0.1), values.first
            yield 0.1, self.book.module(scope).words
        characters = _characters()
        is_spelling = self.last in characters.last or self.last in ("serial", "number")
        yield (0.2 if is_spelling else 0.04), characters.first

    def _continuing(self) -> Iterator[tuple[float, Words]]:
        if self.due:
            yield 0.3, _values(self.due).after(self.last)
        for scope in self._scopes:
            yield 0.25, self.book.module(scope).after(self.last)
        yield 0.25, _common().after(self.last)
        yield 0.15, self.book.modules.after(self.last)
        yield 0.15, self.book.rare_names.after(self.last)
        yield 0.5, self.book.synonyms.after(self.last)
        trust, usual = _usual_after(usage.kind_of(self.last or usage.START), self._is_in_a_mod)
        yield trust * (0.5 if self._is_at_a_value else 1.5), usual

    def _background(self) -> Iterator[tuple[float, Words]]:
        yield (0.04 if self.last else 0.12), _common().first
        yield (0.02 if self.due else 0.08), self.book.names.first
        yield (0.01 if self.due else 0.05), self.book.modules.first
        yield (0.01 if self.due else 0.04), self.book.rare_names.first
        yield 0.02, self.book.synonyms.first
        yield 0.15, _carriers(self._is_in_a_mod)
        yield 0.03, self.book.anything
        yield (1.0 if self.last == _FOREIGN else 0.2), ENGLISH


def listening(language: Language, state: State) -> Listening:
    notes, so_far = state.notes, progress(state.notes)
    scope = notes.module.key if notes.module else NO_MODULE
    slots = (*(notes.module.slots if notes.module else ()), *EDGEWORK.values())
    aimed = next((slot for slot in slots if slot.name == notes.aim.name), None)
    hints = {k: weight for k, weight in state.hints.items() if weight >= _LEAST_HINT and k != scope}
    return Listening(
        phrasebook(language),
        scope,
        aimed or (so_far.due.slot if so_far.due else None),
        state.offer is not None or isinstance(so_far.question, Check | YesOrNo),
        max(hints, key=hints.__getitem__, default=NO_MODULE),
        open_words=_share_of_open_words(notes),
    )


def _share_of_open_words(notes: Notes) -> float:
    if not (notes.module and (form := notes.module.form)) or progress(notes).is_finished:
        return 0.0
    shape, gap = form.shape, notes.entry(Place(form)).draft.gap
    is_due = gap is None or shape.fields[gap // shape.width].is_a_word
    return (0.8 if is_due else 0.1) * any(field.is_a_word for field in shape.fields)
