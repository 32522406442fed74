"""The phrases that follow from a module's declaration: its openers, keywords and parts."""

from collections.abc import Iterator

from grammar.api.module import Module
from grammar.api.slots import Slot
from grammar.syntax.graph import lone_words
from grammar.syntax.phrases import (
    Mark,
    Phrase,
    any_of,
    choice,
    idiom,
    means,
    muted,
    optional,
    rare,
    series,
    ways_of,
)
from grammar.syntax.prices import PRICES
from grammar.words import commands, operators, parts
from grammar.words.marks import Axis, Command, Name, Op, Open, OtherRules, Stage
from grammar.words.values import ORDINALS, SIDES, number_said, said, spoken

_SAYS = "is|says|reads|shows|it's"


def _titles(
    ways: Phrase | str, bonus: float = PRICES["the gain for each further word of a keyword"]
) -> Phrase:
    """Names or keywords. The longer one is, the surer."""
    if not isinstance(ways, str):
        return ways
    needed = {way: [word for word in way.split() if "?" not in word] for way in ways.split(",")}
    return choice(*(rare(way, -bonus * (len(words) - 1)) for way, words in needed.items()))


def openers_of(module: Module) -> Iterator[Phrase]:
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
    yield idiom(
        series("start|starting", means(Open(module.key), names), means(Command.START_OVER, "over"))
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


def phrases_of(module: Module) -> Iterator[Phrase]:
    yield module.phrases
    if module.stages > 1:
        yield commands.stages(module.stages)
    if module.is_a_log:
        entry = series(
            commands.stages(module.stages), f"{_SAYS}|was? another|also?", module.slots[0].values
        )
        yield rare(entry, PRICES["a keyword and its one value"])
        yield from _surplus_stages(module.stages)
        # A log is open between modules, when these words speak of the next.
        yield idiom("next|last|final|first one", "there's|got one with|that")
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


def _surplus_stages(count: int) -> Iterator[Phrase]:
    gone = any_of("there's no, there is|was no, drop|delete|remove|scrap|erase")
    yield rare(series(gone, commands.stages(count), Mark(Op.SCRATCH)), -5.0)
    last = (means(Stage(n), series(number_said(n), "stages")) for n in range(1, count))
    yield rare(series("only had|has|have|been?", choice(*last), Mark(Op.SCRATCH)), -5.0)


def _parts_of(slot: Slot, taken: frozenset[str]) -> Iterator[Phrase]:
    shape = slot.shape
    nouns = shape.row_nouns or shape.cell_nouns
    if not nouns:
        return
    # Among letters and numbers, a number is one more value and no count of them.
    has_letters = any(str(cell).isupper() for cell in slot.choices) or shape.required
    counts = (
        () if has_letters else (n for n in range(1, 7) if {n, spoken(n)}.isdisjoint(slot.choices))
    )
    yield operators.multiples(slot.values, counts)
    count = min(shape.size // (shape.width or 1), 12)
    named = [parts.unnumbered(count, taken | {"number"} if shape.fields else taken)]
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
