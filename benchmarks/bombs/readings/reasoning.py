"""Mods that are worked out step by step."""

from collections import Counter
from collections.abc import Iterator
from operator import eq

from benchmarks.bombs.manual import Facts
from benchmarks.bombs.talk import Talk

_MOST_QUERIES = 10


def chess(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "chess"
    yield ", ".join(talk.run(square.upper()) for square in shown["squares"])


def combination_lock(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("combination lock", "combo lock")


def forget_me_not(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    for stage, digit in enumerate(shown["digits"], 1):
        name = talk.one_of("forget me not ", "fmn ", *[""] * (stage > 1))
        yield f"{name}stage {stage} is {talk.values([digit])}"
    yield talk.one_of("forget me not input", "forget me not has gone blank")


def logic(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield "logic"
    for row in shown["rows"]:
        a, b, c = ("not " * (len(term) > 1) + talk.values(term[-1]) for term in row["terms"])
        one, other = (gate.replace("_", " ").replace("-", " ") for gate in row["ops"])
        in_place = {
            "left": f"open bracket {a} {one} {b} close bracket {other} {c}",
            "right": f"{a} {one} open bracket {b} {other} {c} close bracket",
        }
        afterwards = f"{a} {one} {b} {other} {c}, brackets {row['group']}"
        yield talk.one_of(in_place[row["group"]], afterwards)


def mastermind_simple(talk: Talk, shown: Facts, answers: list[str]) -> Iterator[str]:
    yield talk.one_of("mastermind", "mastermind simple")
    while answers and answers[-1].startswith("query") and len(answers) <= _MOST_QUERIES:
        told, (_, *guess) = len(answers), answers[-1].split()
        exact = sum(map(eq, guess, shown["secret"]))
        yield talk.values([exact, (Counter(guess) & Counter(shown["secret"])).total() - exact])
        if len(answers) == told:
            return
