"""Everything that can be said. Each module's graph is compiled once, and only when it is used."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import inf

from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.syntax.effort import Effort, TooMuchWorkError
from grammar.syntax.graph import Frontier, lone_words
from grammar.syntax.parser import Parse, Token, parse, spot
from grammar.syntax.phrases import (
    Mark,
    Phrase,
    any_of,
    choice,
    example,
    idiom,
    means,
    muted,
    optional,
    rare,
    series,
    words_of,
)
from grammar.words import commands, edgework, operators, parts, roles
from grammar.words.marks import Axis, Name, Op, Open, OtherRules
from grammar.words.synonyms import check_synonyms, substituted
from grammar.words.tokens import tokenize
from grammar.words.values import COLOURS, colours
from grammar.words.weighing import VALUE_WORDS, Vocabulary, weighed

NO_MODULE = ""
_MOST_STEPS_IN_A_PARSE = 200_000
_SAYS = "is|says|reads|shows|it's"
_COMMON = choice(
    edgework.EDGEWORK,
    commands.COMMANDS,
    operators.OPERATORS,
    operators.IDLE_TALK,
    operators.insisted(COLOURS),
    rare(colours(COLOURS), 1.6),
)


@dataclass(frozen=True, eq=False)
class _Cue:
    module: str
    weight: float
    is_name: bool = False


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
        self, modules: Sequence[Module], synonyms: Mapping[str, str] | None = None
    ) -> None:
        self.modules = {module.key: module for module in modules}
        self.synonyms = check_synonyms(synonyms, self.own_words) if synonyms else {}
        self.graph = cache(lambda scope: Frontier.of(self.phrase(scope)))
        self.vocabulary = cache(self._vocabulary)
        self.tokens = lru_cache(maxsize=64)(self._tokens)
        self.cues_in = lru_cache(maxsize=16)(self._cues_in)
        self.parses = lru_cache(maxsize=256)(self._parses)

    def words_in(self, text: str) -> tuple[str, ...]:
        return substituted(tokenize(text), self.synonyms)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Every word that has a role anywhere."""
        phrases = (_COMMON, self.openers, self._cues, *map(self.phrase, self.modules))
        talk = (word for module in self.modules.values() for word in module.talk.split())
        spare = roles.CARRIERS | roles.OPERATORS | VALUE_WORDS
        return spare.union(talk, words_of(choice(*phrases, *edgework.FOLLOW_UPS.values())))

    def phrase(self, scope: str) -> Phrase:
        """What can be said only while this module is open."""
        return choice(*_phrases_of(self.modules[scope])) if scope else choice()

    @cached_property
    def openers(self) -> Phrase:
        return choice(*(way for module in self.modules.values() for way in _openers_of(module)))

    @cached_property
    def shared_graphs(self) -> tuple[Frontier, Frontier]:
        return _common_graph(), Frontier.of(self.openers)

    def is_own_word(self, scope: str, other: str) -> bool:
        """Whether this module's talk holds the other's name, as "button" or "wires" may be."""
        vocabulary, name = self.vocabulary(scope), example(_ways(self.modules[other].names))
        return name in vocabulary.keywords or name in vocabulary.talk

    def _cues_in(self, words: tuple[str, ...]) -> tuple[defaultdict[str, float], list[str]]:
        """How strongly the words describe each module, and which ones they name, in order."""
        found = spot(self.tokens(words, NO_MODULE), self._cue_graph)
        cues = [cue for cue in found if isinstance(cue, _Cue)]
        weights = defaultdict[str, float](float)
        for cue in cues:
            weights[cue.module] += cue.weight
        return weights, [cue.module for cue in cues if cue.is_name]

    @cached_property
    def _cues(self) -> Phrase:
        return choice(*(cue for module in self.modules.values() for cue in _cues_of(module)))

    @cached_property
    def _cue_graph(self) -> Frontier:
        return Frontier.of(self._cues)

    def _vocabulary(self, scope: str) -> Vocabulary:
        if not scope:
            return Vocabulary(self.own_words, frozenset(), frozenset(), frozenset())
        module = self.modules[scope]
        values = frozenset[str]().union(*(slot.single_words for slot in module.slots))
        described = words_of(choice(*_cues_of(module))) - VALUE_WORDS - roles.OPERATORS
        talk = (described | frozenset(module.talk.split())) - values
        keywords = frozenset(word for slot in module.slots for word in _keywords_of(slot))
        return Vocabulary(self.own_words, values, keywords - values, talk)

    def _tokens(self, words: tuple[str, ...], scope: str) -> tuple[Token, ...]:
        return weighed(words, self.vocabulary(scope))

    def _parses(self, words: tuple[str, ...], scope: str, subject: str, most: int) -> Parses:
        """`subject` is the edgework that is being spoken of, if any."""
        subjects = {subject, *(edgework.SUBJECTS.get(word, "") for word in words)}
        follow_ups = [
            _follow_up_graph(each) for each in sorted(subjects & edgework.FOLLOW_UPS.keys())
        ]

        def roots(now: str) -> Sequence[Frontier]:
            return (self.graph(now), *self.shared_graphs, *follow_ups)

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


def _ways(phrase: Phrase | str) -> Phrase:
    return any_of(phrase) if isinstance(phrase, str) else phrase


def _keywords_of(slot: Slot) -> frozenset[str]:
    shape = slot.shape
    nouns = "|".join(filter(None, (shape.cell_nouns, shape.row_nouns, shape.block_nouns)))
    places = [*nouns.split("|"), *parts.PLACE_WORDS] if nouns else []
    return lone_words(_ways(slot.keywords)).union(places)


def _titles(ways: Phrase | str, bonus: float = 1.2) -> Phrase:
    """Names or keywords. The longer one is, the surer."""
    if not isinstance(ways, str):
        return ways
    needed = {way: [word for word in way.split() if "?" not in word] for way in ways.split(",")}
    return choice(*(rare(way, -bonus * (len(words) - 1)) for way, words in needed.items()))


def _cues_of(module: Module) -> Iterator[Phrase]:
    yield means(_Cue(module.key, 0.0, is_name=True), _ways(module.names))
    for words, weight in module.looks.items():
        yield means(_Cue(module.key, weight), _ways(words))


def _openers_of(module: Module) -> Iterator[Phrase]:
    names = series(_titles(module.names, 2.0), optional("module|puzzle"))
    yield rare(means(Open(module.key), series("the|that", names, "one")), -1.5)
    yield rare(means(Open(module.key), series(optional("defuse"), names)), -0.2)
    another = any_of("another, second, third, other, new, one more, a different")
    yield rare(means(Open(module.key, "another"), series(another, names)), -0.6)
    back = any_of("back to|on|at, resume, continue, continuing, return|returning to, finish")
    yield idiom(
        means(
            Open(module.key, "earlier"),
            series(back, choice(names, rare(series("the", names, "one"), -1.5))),
        )
    )
    if module.rules:
        yield idiom(means(OtherRules(module.key), f"other {module.rules.noun}"))


def _phrases_of(module: Module) -> Iterator[Phrase]:
    yield module.phrases
    if module.stages > 1:
        yield commands.stages(module.stages)
    taken = frozenset[str]().union(
        *(s.single_words | lone_words(_ways(s.keywords)) for s in module.slots if s.unprompted)
    )
    for slot in module.slots:
        keywords = means(Name(slot.name), _titles(slot.keywords))
        yield from (slot.values, keywords, series(parts.TRAILING, keywords))
        yield rare(series(Mark(Op.TRAILING), keywords), -0.2 if slot.shape.size == 1 else 1.0)
        if slot.shape.size == 1:
            yield rare(series(keywords, optional(rare(_SAYS, -0.8)), slot.values), -1.5)
            yield rare(series(keywords, _SAYS), -0.5)
            yield rare(series(slot.values, parts.TRAILING, keywords), -1.2)
        else:
            yield from _parts_of(slot, taken)
    if module.slots:
        yield operators.echo(
            choice(*(slot.values for slot in module.slots if slot.unprompted and not slot.join))
        )


def _parts_of(slot: Slot, taken: frozenset[str]) -> Iterator[Phrase]:
    shape = slot.shape
    nouns = shape.row_nouns or shape.cell_nouns
    if not nouns:
        return
    # Among letters and numbers, a number is one more value and no count of them.
    has_letters = any(str(cell).isupper() for cell in slot.choices) or shape.required
    counts = () if has_letters else (n for n in range(1, 7) if n not in slot.choices)
    yield operators.multiples(slot.values, counts)
    count = min(shape.size // (shape.width or 1), 12)
    named = [parts.unnumbered(count, taken)]
    if shape.row_nouns:
        named.append(parts.numbered(Axis.ROW, shape.row_nouns, count))
    if shape.cell_nouns:
        cells = shape.block_size if shape.block_rows else shape.row_size
        named.append(parts.numbered(Axis.CELL, shape.cell_nouns, min(cells, 12)))
    if shape.block_nouns:
        blocks = shape.size // shape.block_size
        named.append(parts.numbered(Axis.BLOCK, shape.block_nouns, blocks, shape.first_block))
    part = choice(*named)
    yield from (part, series(parts.TRAILING, part), parts.onwards(part), parts.ENDS)
    yield parts.copies(nouns, count)
    yield rare(series(any_of("that's, that is|was, those are|were"), muted(part)), -0.3)
