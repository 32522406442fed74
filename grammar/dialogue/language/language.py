"""Everything that can be said. Each module's graph is compiled once, and only when it is used."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import inf
from pathlib import Path

from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.dialogue.language.classifier import Classifier, fitted
from grammar.dialogue.language.looks import NOTHING, Looks
from grammar.dialogue.language.strangers import LongerName, longer_name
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
    ways_of,
    words_of,
)
from grammar.syntax.prices import PRICES
from grammar.words import commands, edgework, operators, parts, roles
from grammar.words.marks import Axis, Name, Op, Open, OtherRules
from grammar.words.synonyms import check_synonyms, substituted
from grammar.words.tokens import COMMA, tokenize
from grammar.words.values import COLOURS, ORDINALS, SIDES, colours, said
from grammar.words.weighing import VALUE_WORDS, Vocabulary, weighed

NO_MODULE = ""
_MOST_STEPS_IN_A_PARSE = 200_000
_NO_LOOKS = Path(__file__).with_name("no_module.txt")
_SAYS = "is|says|reads|shows|it's"
_COMMON = choice(
    edgework.EDGEWORK,
    commands.COMMANDS,
    operators.OPERATORS,
    operators.IDLE_TALK,
    operators.insisted(COLOURS),
    rare(colours(COLOURS), PRICES["a colour that no open module takes"]),
)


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
        self.moves = moves or fitted()
        self.talk_of = cache(self._talk_of)
        self._slot_words = cache(self._words_of_slots)
        self._beside = cache(self._words_beside)
        self.synonyms = check_synonyms(synonyms, self.own_words) if synonyms else {}
        self.graph = cache(lambda scope: Frontier.of(self.phrase(scope)))
        self.vocabulary = cache(self._vocabulary)
        self.tokens = lru_cache(maxsize=64)(self._tokens)
        self.names_in = lru_cache(maxsize=16)(self._names_in)
        self.parses = lru_cache(maxsize=256)(self._parses)

    def words_in(self, text: str) -> tuple[str, ...]:
        return substituted(tokenize(text), self.synonyms)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Every word that has a role anywhere."""
        phrases = (_COMMON, self.openers, *map(self.phrase, self.modules))
        talk = (word for key in self.modules for word in self.talk_of(key))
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
        vocabulary, name = self.vocabulary(scope), example(ways_of(self.modules[other].names))
        return name in vocabulary.keywords or name in vocabulary.talk

    def _names_in(self, words: tuple[str, ...]) -> list[tuple[str, range]]:
        """The modules that a line names, in order, each with the place of its name."""
        found = spot(self.tokens(words, NO_MODULE), self._name_graph)
        return [(mark.scope, place) for mark, place in found if isinstance(mark, Open)]

    def named(self, words: tuple[str, ...]) -> list[str]:
        return list(dict.fromkeys(key for key, _ in self.names_in(words)))

    def stranger_in(
        self, words: tuple[str, ...], scope: str, has_values: bool = False
    ) -> LongerName | None:
        """The module whose name the line may make a longer one of, as mods do."""
        names = self.names_in(words)
        whole = [(k, at) for k, at in names if not any(set(at) < set(other) for _, other in names)]
        if not (whole or has_values):
            whole = self.near_names_in(words)
        # A mod's full name is too odd to be said by chance.
        certain = {key for key, at in whole if self.modules[key].is_mod and len(at) > 2}
        for key, place in (each for each in whole if each[0] not in certain):
            if scope and key != scope and self.is_own_word(scope, key) and has_values:
                continue
            is_denied = words[: place.start][-1:] == ("not",)
            is_mended = not roles.SECOND_THOUGHTS.isdisjoint(words[place.stop : whole[-1][1].start])
            if is_mended or (is_denied and len({key for key, _ in whole}) > 1):
                continue
            if longer := longer_name(words, place, key, self._beside(key)):
                return longer
        return None

    def near_names_in(self, words: Sequence[str]) -> list[tuple[str, range]]:
        """Words that are a module's usual name, but for the plural."""
        names = {example(ways_of(m.names)).removesuffix("s"): k for k, m in self.modules.items()}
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
        phrases = (self.phrase(key), _COMMON, *_openers_of(self.modules[key]))
        return words_of(choice(*phrases)).union(self.modules[key].talk.split(), VALUE_WORDS)

    @cached_property
    def _name_graph(self) -> Frontier:
        names = (means(Open(key), ways_of(each.names)) for key, each in self.modules.items())
        return Frontier.of(choice(*names))

    @cached_property
    def looks(self) -> Looks:
        sentences = {key: _sentences(module.looks) for key, module in self.modules.items()}
        return Looks({**sentences, NOTHING: _sentences(_NO_LOOKS)})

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


def _keywords_of(slot: Slot) -> frozenset[str]:
    shape = slot.shape
    nouns = "|".join(filter(None, (shape.cell_nouns, shape.row_nouns, shape.block_nouns)))
    places = [*nouns.split("|"), *parts.PLACE_WORDS] if nouns else []
    return lone_words(ways_of(slot.keywords)).union(places)


def _titles(
    ways: Phrase | str, bonus: float = PRICES["the gain for each further word of a keyword"]
) -> Phrase:
    """Names or keywords. The longer one is, the surer."""
    if not isinstance(ways, str):
        return ways
    needed = {way: [word for word in way.split() if "?" not in word] for way in ways.split(",")}
    return choice(*(rare(way, -bonus * (len(words) - 1)) for way, words in needed.items()))


def _sentences(looks: Path | str) -> list[list[str]]:
    text = looks.read_text(encoding="utf-8") if isinstance(looks, Path) else looks
    return [line.replace(",", "").split() for line in text.lower().splitlines()]


def _openers_of(module: Module) -> Iterator[Phrase]:
    names = series(
        _titles(module.names, PRICES["the gain for each further word of a name"]),
        optional("module|puzzle"),
    )
    yield rare(
        means(Open(module.key), series("the|that", names, "one")),
        PRICES["a name between the and one"],
    )
    yield rare(
        means(Open(module.key), series(optional("defuse"), names)), PRICES["a module's name"]
    )
    another = any_of("another, new, one more, a different")
    yield rare(
        means(Open(module.key, "another"), series(another, names)), PRICES["a name with its copy"]
    )
    back = any_of("back to|on|at, resume, continue, continuing, return|returning to, finish")
    yield idiom(
        means(
            Open(module.key, "earlier"),
            series(
                back,
                choice(
                    names, rare(series("the", names, "one"), PRICES["a name between the and one"])
                ),
            ),
        )
    )
    copies = choice(*_copies_of(module.key, names))
    yield from (rare(copies, PRICES["a name with its copy"]), idiom(series(back, copies)))
    if module.rules:
        yield idiom(means(OtherRules(module.key), f"other {module.rules.noun}"))


def _copies_of(key: str, names: Phrase) -> Iterator[Phrase]:
    """Many of these words also begin a sentence, so they need "the"."""
    for word in ("other", "first", "second", "third", "front", "left", "top", "bottom"):
        yield means(Open(key, word), series(word, names))
    for word in ORDINALS[1:3]:
        yield rare(
            means(Open(key, "another"), series("a", word, names)), PRICES["a second of a module"]
        )
    for word in SIDES:
        yield means(
            Open(key, word), choice(series("the", word, names), series(word, "hand", names))
        )
    for side in SIDES:
        there = series(names, "on|at the", side, "side?")
        yield means(Open(key, side), there)
        yield rare(means(Open(key, f"another {side}"), series("another|other|second", there)), -1)
    for number, word in enumerate(ORDINALS[:3], 1):
        yield means(Open(key, word), series(names, "copy|module number?", said(number)))


def _phrases_of(module: Module) -> Iterator[Phrase]:
    yield module.phrases
    if module.stages > 1:
        yield commands.stages(module.stages)
    taken = frozenset[str]().union(
        *(s.single_words | lone_words(ways_of(s.keywords)) for s in module.slots if s.unprompted)
    )
    for slot in module.slots:
        keywords = means(Name(slot.name), _titles(slot.keywords))
        yield from (slot.values, keywords, series(parts.TRAILING, keywords))
        yield rare(
            series(Mark(Op.TRAILING), keywords),
            PRICES["a keyword after its one value"]
            if slot.shape.size == 1
            else PRICES["a keyword after several values"],
        )
        if slot.shape.size == 1:
            yield rare(
                series(
                    keywords,
                    optional(rare(_SAYS, PRICES["says, between a keyword and its value"])),
                    slot.values,
                ),
                PRICES["a keyword and its one value"],
            )
            yield rare(series(keywords, _SAYS), PRICES["a keyword and says"])
            yield rare(
                series(slot.values, parts.TRAILING, keywords), PRICES["one value and its keyword"]
            )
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
    yield rare(
        series(any_of("that's, that is|was, those are|were"), muted(part)),
        PRICES["a part named in passing"],
    )
