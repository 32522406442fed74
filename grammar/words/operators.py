"""Words that change what the values around them mean, and turns of speech that mean nothing."""

from collections.abc import Iterable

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
    repeat,
    series,
)
from grammar.words.marks import Op, Times, Value
from grammar.words.values import ORDINALS, TYPED_COMMA, said

_SUBJECT = "it|it's|they|they're|that|that's"
RETRACTION = choice(
    means(Op.NO, any_of("no, nope, nah")),
    idiom(means(Op.NO, series("no|nope? i|there? not see|have? one"), "i not think so")),
    idiom(series(means(Op.NO, "no that's|that"), means(Op.WRONG, "wrong|incorrect"))),
    rare(means(Op.NO, "no|nope? i|there? not see|have? any"), 2.0),
    means(
        Op.MISTAKE,
        any_of("""correction, i mean|meant, make that|it, rather,
        i misread|misspoke|miscounted|lied, misread, miscounted, my bad|mistake|fault, mistake,
        i messed|screwed|mixed up, i was wrong, i read|said|got that|it|them wrong,
        should be|say|read|have, supposed to be, redo, change that|it? to,
        let me correct|fix|redo|reread, i should have said"""),
    ),
    idiom(
        means(
            Op.MISTAKE,
            "i missed|skipped one",
            "reading|read it|them backwards|wrong",
            "what am i saying",
        )
    ),
    # The value that is denied is left out, as in "no it isn't, it's blue".
    idiom(means(Op.MISTAKE, series(_SUBJECT, "not", optional(TYPED_COMMA), _SUBJECT))),
    means(Op.SORRY, any_of("sorry, wait, oops, whoops, actually, excuse me, pardon, apologies")),
    rare(means(Op.SORRY, "hang|hold on", "was|were"), 0.6),
    rare(means(Op.SORRY, "ah|oh|aw crap|shit|damn|fuck"), 1.8),
)
OPERATORS = choice(
    RETRACTION,
    rare(any_of("was, were"), 1.5),
    means(Op.INSTEAD, "instead", rare("actually", 1.0)),
    means(Op.NOT, "not", "instead of", "rather than"),
    means(Op.WRONG, any_of("wrong, incorrect, not right|correct, a mistake")),
    means(
        Op.SCRATCH,
        idiom("scratch|scrap|forget|ignore|disregard|delete|erase that|this|it", "strike that"),
        idiom("take that|it back"),
        rare("scratch|scrap|forget|ignore|drop|delete that|the last row|wire|one|bit|line", -7),
    ),
    means(Op.ALL, any_of("all, both, everything, rest, others, every other, remaining")),
    means(Op.TWICE, "twice", "times two", "two times"),
    means(Op.AND, "and", "plus"),
    means(Op.BREAK, any_of("then, after that, followed by, break, slash, comma, dash, hyphen")),
    rare(means(Op.BREAK, "next|finally|lastly|after|afterwards"), 0.1),
    means(Op.HEDGE, idiom("i think|guess|believe"), "probably", "if i'm not mistaken"),
    means(Op.DOUBT, rare(any_of("maybe, perhaps, not sure, might be, could be"), 0.3)),
)

_THINGS = "|".join(
    """buttons screens letters numbers digits characters rows columns lines squares pages arrows
    lights things modules minutes seconds words keys slots pads panels values boxes circles rings
    cells stages holders plates options choices""".split()
)
_ADJECTIVES = "|".join(
    """nice good easy fun hard tricky scary weird big little small new other same which dark bright
    normal regular plain wrong right tough quick long short old previous""".split()
)
_ANY_NUMBER = choice(*map(said, range(2, 21)))
IDLE_TALK = choice(
    idiom(
        "one|a second|sec|moment|minute",
        "oh no|well|okay|god|boy|man|dear|wait|right|yeah|great|wow|my|here|there",
        "no problem|worries|pressure|idea|clue|rush|way",
        "uh oh",
        "on strike",
        "not forget",
        "first|second|third|next|last|final module|puzzle",
        "rather like",
        "skip|skipping to|ahead",
        "hold that thought",
        "that|it was quick|fast|close|slow|easy|hard|fun|lucky",
        idiom("was so|too|very|really|pretty close", "to|on the stream", "my|this stream"),
        rare("can push|press|hit|click|pick|choose", -4.0),
        series("one", "at a time"),
        "one by one",
        "left to right",
        "top to bottom",
        "or something|whatever|so",
        series(_ANY_NUMBER, "by", _ANY_NUMBER),
    ),
    rare(f"{_ADJECTIVES} one", -1.8),
    rare(series("this|that|each|every one", optional(rare("has", -2.0))), -1.2),
    rare("the one", -1.6),
    rare(any_of("on it, this time"), -1.5),
    idiom("the one with|that|where|which|in|at|on", "another one", "one more"),
    rare(series(_ANY_NUMBER, "number|numbered|word|letter?", _THINGS), -1.2),
    rare(series(choice("one", _ANY_NUMBER), "port plate|plates"), -2.5),
    rare(series("on|across|over", choice("one", _ANY_NUMBER), "plate|plates"), -1.5),
    rare(series("one", "to|through", _ANY_NUMBER), -0.6),
    rare(series(_ANY_NUMBER, "of them"), 0.5),
    "one two three and? four",
    any_of("one of, first of all, at all, all good|set|clear, as well"),
)
"""Its numbers and operators are none of ours."""


def multiples(values: Phrase, counts: Iterable[int] = range(1, 7)) -> Phrase:
    """`double zero`, `two red`, `another red`. `counts` are the numbers that cannot be values."""
    numbers = (means(Times(n), rare(said(n), 0.6 if n > 1 else 1.0)) for n in counts)
    words = {"double|pair|couple": 2, "triple": 3, "quadruple|quad": 4, "another": 1}
    times = choice(*numbers, *(means(Times(n), way) for way, n in words.items()))
    return series(times, optional("more"), values)


def plural(word: str, *marks: object) -> Phrase:
    """A value's plural, which only a number or "all" before it makes a value."""
    counts = (means(Times(n), said(n)) for n in range(2, 7))
    every = means(Op.ALL, "all|rest|both", "whole|full|entire row|line of")
    count = choice(*counts, every, means(Times(2), "pair|couple"))
    return rare(series(count, optional("more"), word, *map(Mark, marks)), -2.0)


def plural_colours(names: Iterable[str], column: int | None = None) -> Phrase:
    return choice(
        *(
            plural(words, Value(name, column))
            for name in names
            for words in (f"{name}s", f"{name} wires|cables|ones|flashes")
        )
    )


def insisted(names: Iterable[str]) -> Phrase:
    """In "blue, no green, it's green" the second green is the same one."""
    indeed = any_of("it's, it is|was, it flashed|blinked, yes, yeah, definitely")
    return idiom(*(series(RETRACTION, means(Value(name), name), indeed, name) for name in names))


def echo(values: Phrase) -> Phrase:
    """The player says what they are doing with our answer, or asks about it."""
    doing = any_of("""press|pressing|pressed|push|pushing|pushed|hit|hitting|click|clicking|clicked,
        cut|cutting|snip|snipping|skip|skipping|skipped, typing|typed|entering|entered|submitting,
        did you say, you said|mean, do i press|cut|hit, releasing|released""")
    part = choice("|".join(ORDINALS), "last|label|position|number|wire|one")
    return rare(series(doing, repeat(rare(choice(muted(values), part), -1.2))), 0.5)
