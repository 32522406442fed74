"""Everything that can be said. Each module's graph is compiled once, and only when it is used."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import inf
from pathlib import Path

from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.dialogue.language.classifier import Classifier, fitted
from grammar.dialogue.language.derived import openers_of, phrases_of
from grammar.dialogue.language.looks import NOTHING, Looks
from grammar.dialogue.language.strangers import LongerName, longer_name, stands_as_a_name
from grammar.syntax.effort import Effort, TooMuchWorkError
from grammar.syntax.graph import Frontier, lone_words
from grammar.syntax.parser import Parse, Token, parse, spot
from grammar.syntax.phrases import (
    Phrase,
    choice,
    example,
    means,
    rare,
    ways_of,
    words_of,
)
from grammar.syntax.prices import PRICES
from grammar.words import commands, edgework, operators, parts, roles
from grammar.words.marks import Open
from grammar.words.synonyms import check_synonyms, substituted
from grammar.words.tokens import COMMA, tokenize
from grammar.words.values import COLOURS, colours
from grammar.words.weighing import VALUE_WORDS, Vocabulary, weighed

NO_MODULE = ""
_MOST_STEPS_IN_A_PARSE = 200_000
_NO_LOOKS = Path(__file__).with_name("no_module.txt")
_COMMON = choice(
    edgework.EDGEWORK,
    commands.COMMANDS,
    operators.OPERATORS,
    operators.IDLE_TALK,
    operators.insisted(COLOURS),
    rare(colours(COLOURS), PRICES["a colour that no open module takes"]),
)
_NO_MODULES_OWN = words_of(choice(edgework.EDGEWORK, commands.COMMANDS)).difference(COLOURS)
_NO_MODULES_OWN |= roles.CARRIERS | roles.OPERATORS


class Parses(list[Parse]):
    """Best first. If parsing was given up, the only one passes over every word."""

    def __init__(self, parses: Sequence[Parse], steps: float) -> None:
        super().__init__(parses)
        self._steps = steps

    def paid_from(self, effort: Effort) -> list[Parse]:
        """They cost the same whether or not they came from the cache."""
        effort.spend(self._steps)
        return self


class Language:
    def __init__(
        self,
        modules: Sequence[Module],
        synonyms: Mapping[str, str] | None = None,
        moves: Classifier | None = None,
    ) -> None:
        self.modules = {module.key: module for module in modules}
        self.twins = [module for module in modules if module.twin_of]
        self.namesakes = {each.namesake.key: each for each in modules if each.namesake}
        self.moves = moves or fitted()
        self.talk_of = cache(self._talk_of)
        self.words_for = cache(self._words_for)
        self._opening = cache(lambda key: Frontier.of(choice(*openers_of(self.modules[key]))))
        self._slot_words = cache(self._words_of_slots)
        self._beside = cache(self._words_beside)
        self.synonyms = check_synonyms(synonyms, self.all_words) if synonyms else {}
        self.graph = cache(lambda scope: Frontier.of(self.phrase(scope)))
        self.vocabulary = cache(self._vocabulary)
        self.tokens = lru_cache(maxsize=64)(self._tokens)
        self.names_in = lru_cache(maxsize=16)(self._names_in)
        self.parses = lru_cache(maxsize=256)(self._parses)

    def words_in(self, text: str) -> tuple[str, ...]:
        return substituted(tokenize(text), self.synonyms)

    @cached_property
    def usual(self) -> list[str]:
        """The modules that may be on any bomb. The words of the others count only in them."""
        return [key for key, module in self.modules.items() if not module.is_rare]

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Every word that has a role whichever module is open."""
        names = (ways_of(module.names) for module in self.modules.values())
        phrases = (_COMMON, self.openers, *names, *edgework.FOLLOW_UPS.values())
        spare = roles.CARRIERS | roles.OPERATORS | VALUE_WORDS
        return spare.union(words_of(choice(*phrases)), *map(self.words_for, self.usual))

    @cached_property
    def all_words(self) -> frozenset[str]:
        return self.own_words.union(*map(self.words_for, self.modules))

    def beside_values(self, key: str) -> frozenset[str]:
        """Words that change nothing of what the module's values mean."""
        return self.talk_of(key) | roles.GLUE | roles.JOINTS | roles.CURSES | roles.LINKS

    def _words_for(self, key: str) -> frozenset[str]:
        return words_of(self.phrase(key)) | self.talk_of(key)

    def phrase(self, scope: str) -> Phrase:
        """What can be said only while this module is open."""
        return choice(*phrases_of(self.modules[scope])) if scope else choice()

    @cached_property
    def openers(self) -> Phrase:
        return choice(*(way for key in self.usual for way in openers_of(self.modules[key])))

    @cached_property
    def shared_graphs(self) -> tuple[Frontier, Frontier]:
        return _common_graph(), Frontier.of(self.openers)

    def is_own_word(self, scope: str, other: str) -> bool:
        """Whether this module's talk holds the other's name, as "button" or "wires" may be."""
        vocabulary, name = self.vocabulary(scope), example(ways_of(self.modules[other].names))
        return name in vocabulary.keywords or name in vocabulary.talk

    def _names_in(self, words: tuple[str, ...]) -> list[tuple[str, range]]:
        """The modules that a line names, in order, each with the place of its name."""
        found = spot(self.tokens(words, NO_MODULE), self._name_graph)
        names = [(mark.scope, place) for mark, place in found if isinstance(mark, Open)]
        rare = [
            (key, at)
            for key, at in names
            if self.modules[key].is_rare and stands_as_a_name(words, at, self.modules[key])
            if not self._describes_a_usual_module(words, at, key)
        ]
        # The button in "square button" is no name of its own.
        return [
            (key, at)
            for key, at in names
            if (key, at) in rare or not self.modules[key].is_rare
            if not any(key != other and set(at) < set(there) for other, there in rare)
        ]

    def _describes_a_usual_module(self, words: tuple[str, ...], name: range, key: str) -> bool:
        """A mod's name may be a word for part of one, among others that the mod has no use for."""
        said = [word.removesuffix("es") for word in words[name.start : name.stop]]
        kin = [each for each in self.usual if self.looks.has_all(each, said)]
        if not kin or self.modules[key].twin_of:
            return False
        is_counted = not parts.PLACE_WORDS.isdisjoint(words[: name.start][-1:])
        if is_counted and words[name.stop :][:1] == ("is",) and len(said) > 1:
            return True
        others = set(words) - self.words_for(key) - _NO_MODULES_OWN
        return any(others & (self._slot_words(each) | self.talk_of(each)) for each in kin)

    def named(self, words: tuple[str, ...]) -> list[str]:
        """Beside a rare mod's name, another without its values is only a comparison."""
        names = self.names_in(words)
        if len(names) > 1 and self.modules[names[0][0]].is_rare:
            between = words[names[0][1].stop : names[-1][1].start]
            is_mended = 0 < len(between) < 4 and not roles.SECOND_THOUGHTS.isdisjoint(between)
            names = names[-1:] if is_mended else names
        keys = list(dict.fromkeys(key for key, _ in names))
        if set(keys) <= set(self.usual):
            return keys
        return [
            key
            for key in keys
            if key not in self.usual or sum(self.may_take(key, [word]) for word in words) > 2
        ]

    def stranger_in(
        self, words: tuple[str, ...], scope: str, has_values: bool = False, opened: str = ""
    ) -> LongerName | None:
        """The module whose name the line may make a longer one of, as mods do."""
        names = self.names_in(words)
        whole = [(k, at) for k, at in names if not any(set(at) < set(other) for _, other in names)]
        whole = [(k, at) for k, at in whole if k in self.usual or opened in ("", k)]
        whole = [(key, at) for key, at in whole if key in self.named(words)]
        if not (whole or has_values or self.named(words)):
            whole = self.near_names_in(words)
        # A mod's full name is too odd to be said by chance.
        certain = {key for key, at in whole if self.modules[key].is_favoured and len(at) > 2}
        for key, place in (each for each in whole if each[0] not in certain):
            if scope and key != scope and self.is_own_word(scope, key) and has_values:
                continue
            is_denied = words[: place.start][-1:] == ("not",)
            is_mended = not roles.SECOND_THOUGHTS.isdisjoint(words[place.stop : whole[-1][1].start])
            if is_mended or (is_denied and len({key for key, _ in whole}) > 1):
                continue
            own = self._beside(key) if key in self.usual else None
            if longer := longer_name(words, place, key, own):
                return longer
        return None

    def near_names_in(self, words: Sequence[str]) -> list[tuple[str, range]]:
        """Words that are a module's usual name, but for the plural."""
        names = {example(ways_of(self.modules[k].names)).removesuffix("s"): k for k in self.usual}
        stems = (word.removesuffix("s") for word in words)
        return [(names[stem], range(at, at + 1)) for at, stem in enumerate(stems) if stem in names]

    def may_take(self, key: str, words: Sequence[str]) -> bool:
        """Whether any of the words could be a value or a keyword of this module."""
        own = self._slot_words(key)
        return any(word in own or not word.isalpha() for word in words if word not in ("", COMMA))

    def _words_of_slots(self, key: str) -> frozenset[str]:
        slots = self.modules[key].slots
        phrases = (each for slot in slots for each in (slot.values, ways_of(slot.keywords)))
        return words_of(choice(*phrases)) - roles.GLUE - roles.JOINTS

    def _words_beside(self, key: str) -> frozenset[str]:
        phrases = (self.phrase(key), _COMMON, *openers_of(self.modules[key]))
        return words_of(choice(*phrases)).union(self.modules[key].talk.split(), VALUE_WORDS)

    @cached_property
    def _name_graph(self) -> Frontier:
        names = (means(Open(key), ways_of(each.names)) for key, each in self.modules.items())
        return Frontier.of(choice(*names))

    @cached_property
    def looks(self) -> Looks:
        sentences = {key: _sentences(module.looks) for key, module in self.modules.items()}
        return Looks({**sentences, NOTHING: _sentences(_NO_LOOKS.read_text("utf-8"))})

    def _talk_of(self, scope: str) -> frozenset[str]:
        module = self.modules[scope]
        named = words_of(ways_of(module.names)) - VALUE_WORDS - roles.OPERATORS
        return self.looks.words_for(scope).union(named, module.talk.split())

    def _vocabulary(self, scope: str) -> Vocabulary:
        if not scope:
            return Vocabulary(self.own_words, frozenset(), frozenset(), frozenset())
        module = self.modules[scope]
        values = frozenset[str]().union(*(slot.single_words for slot in module.slots))
        talk = self.talk_of(scope) - values
        keywords = frozenset(word for slot in module.slots for word in _keywords_of(slot))
        known = self.own_words | self.words_for(scope) if module.is_rare else self.own_words
        return Vocabulary(known, values, keywords - values, talk)

    def _tokens(self, words: tuple[str, ...], scope: str) -> tuple[Token, ...]:
        return weighed(words, self.vocabulary(scope))

    def _parses(self, words: tuple[str, ...], scope: str, subject: str, most: int) -> Parses:
        """`subject` is the edgework that is being spoken of, if any."""
        subjects = {subject, *(edgework.SUBJECTS.get(word, "") for word in words)}
        follow_ups = [
            _follow_up_graph(each) for each in sorted(subjects & edgework.FOLLOW_UPS.keys())
        ]

        mods = [self._opening(key) for key in self.named(words) if self.modules[key].is_rare]

        def roots(now: str) -> Sequence[Frontier]:
            return (self.graph(now), *self.shared_graphs, *mods, *follow_ups)

        tokens, effort = self.tokens(words, scope), Effort(_MOST_STEPS_IN_A_PARSE)
        try:
            return Parses(parse(tokens, roots, scope, most, effort), effort.spent)
        except TooMuchWorkError:
            cost = sum(token.between.cost for token in tokens)
            return Parses([Parse(cost, (), tuple(range(len(words))))], inf)


@cache
def _common_graph() -> Frontier:
    return Frontier.of(_COMMON)


@cache
def _follow_up_graph(subject: str) -> Frontier:
    return Frontier.of(edgework.FOLLOW_UPS[subject])


def _keywords_of(slot: Slot) -> frozenset[str]:
    shape = slot.shape
    nouns = "|".join(filter(None, (shape.cell_nouns, shape.row_nouns, shape.block_nouns)))
    places = [*nouns.split("|"), *parts.PLACE_WORDS] if nouns else []
    return lone_words(ways_of(slot.keywords)).union(places)


def _sentences(looks: str) -> list[list[str]]:
    return [line.replace(",", "").split() for line in looks.lower().splitlines()]
