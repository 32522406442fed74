"""Whatever part of the edgework is told, the truth stays possible, and few questions find it."""

from random import Random

import pytest

from grammar.api import Bomb
from grammar.api.facts import FACTS, FACTS_ABOUT
from grammar.rehearsal import edgework_of, random_casing
from grammar.words.pasted import LABELS
from solver.edgework import PORTS
from tests.talk import Talk

ARGUMENTS = {"character": range(6), "has_port": PORTS, "port_count": PORTS}


def true_lines(truth, random):
    yield from (f"serial {' '.join(truth.serial)}", f"it ends in {truth.last_digit}")
    yield from (f"{truth.batteries} batteries", f"{truth.batteries} in {truth.holders}")
    yield from (f"{truth.indicators} indicators", f"{truth.ports} ports")
    yield f"{truth.lit_count} lit indicators and {truth.unlit_count} unlit indicators"
    lamps = [f"{'lit' if label in truth.lit else 'unlit'} {label}" for label in truth.labels]
    yield ", ".join(lamps) or "no indicators"
    yield ", ".join(f"{port} port" for port in truth.port_names) or "no ports"
    for label in random.sample(LABELS[:3], 2):
        yield from [f"no lit {label}"] * (label not in truth.lit)
        yield from [f"no unlit {label}"] * (label not in truth.unlit)
    yield from (f"no {port} port" for port in PORTS[:3] if port not in truth.port_names)
    yield from (f"{truth.modules} modules", f"{truth.solved} of them are solved")


def in_any_order(value):
    return tuple(sorted(value)) if isinstance(value, tuple) else value


@pytest.mark.parametrize("seed", range(40))
def test_the_truth_is_never_ruled_out(seed):
    random = Random(seed)
    truth = edgework_of(random_casing(random))
    lines = random.sample(list(true_lines(truth, random)), random.randint(1, 8))
    casing = Talk(*lines, "chess").state.notes.casing
    facts = [(name, fact, getattr(truth, name)) for name, fact in FACTS.items()]
    for name, about in FACTS_ABOUT.items():
        arguments = ARGUMENTS.get(name, LABELS)
        facts += [(f"{name} {a}", about(a), getattr(truth, name)(a)) for a in arguments]
    for name, fact, value in facts:
        possible = list(map(in_any_order, fact.possible(casing)))
        assert not possible or in_any_order(value) in possible, (name, lines)


def decided(rule, *lines):
    steps = Bomb([], Talk(*lines, "chess").state.notes.casing, "").decide(rule)
    try:
        question = next(steps)
    except StopIteration as result:
        return result.value
    return getattr(question, "question", "") or question.asking or question.slot.name


@pytest.mark.parametrize(
    ("rule", "lines", "outcome"),
    [
        (lambda e: e.batteries > 99 or e.is_odd or not e.is_odd, (), True),
        (lambda e: e.has_lit("BOB") and e.has_port("dvi"), (), "Is there a lit B O B?"),
        (lambda e: e.has_lit("BOB") and e.has_port("dvi"), ("no dvi port",), False),
        (lambda e: sum(map(e.has_lit, LABELS[:3])), (), "Which indicators, lit and unlit?"),
        (lambda e: e.has_indicator("CAR"), ("no lit car", "no unlit car"), False),
        (lambda e: e.unlit_count, ("three indicators", "one lit indicator"), 2),
        (lambda e: e.d_batteries, (), "Batteries, in how many holders?"),
        (lambda e: e.d_batteries, ("one battery",), 1),
        (lambda e: e.aa_batteries, ("three holders", "five batteries"), 4),
        (lambda e: e.holders, ("three in two", "one more battery"), "holders"),
        (lambda e: e.has_duplicate_ports, ("ports rca rca dvi",), True),
        (lambda e: e.port_kinds, ("[PS/2, Stereo RCA] [PS2, RJ45] // KT4NE3",), 3),
        (lambda e: e.character(1), ("KT4NE3",), "T"),
        (lambda e: e.plate_count, (), "plates"),
        (lambda e: e.modules, ("a hundred and one modules",), 101),
        (lambda e: e.modules, ("three modules left",), "modules"),
        (lambda e: e.minutes, ("we have four minutes",), "minutes"),
        (lambda e: e.minutes, ("we started with twenty five minutes",), 25),
        (lambda e: e.two_factor, ("two factor 123456 054321",), (123456, 54321)),
    ],
)
def test_a_rule_gets_its_result_or_the_one_question(rule, lines, outcome):
    assert decided(rule, *lines) == outcome


def test_the_solved_count_is_asked_for_anew_after_another_module():
    game = Talk("KT4NE3, two batteries, no two factor", "five modules zero solved", "combo lock")
    assert game("three wires red blue blue", "combo lock") == "How many are solved now?"
    game("one")
    assert game.answers == ["5 5 10", "3", "6 6 12"]
