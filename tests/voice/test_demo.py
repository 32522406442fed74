import json

import pytest

from tests.talk import DIALOGUE
from voice.commands.demo import Options, demo
from voice.commands.modules import list_modules, module_named
from voice.errors import InputError
from voice.game import session

MODULES = DIALOGUE.language.modules
KINDS = {kind.key: kind for module in MODULES.values() for kind in (module, *module.lookalikes)}


@pytest.fixture
def played(capsys, monkeypatch):
    """The events of a typed demo."""
    # Compiling the grammar anew would take most of each test's time.
    monkeypatch.setattr(session, "expert", lambda: DIALOGUE)

    def run(**options):
        demo(Options(json=True, typed=True, **options))
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return run


def answered(events):
    return {event["module"] for event in events if event["event"] == "answer"}


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_bomb_has_six_modules_and_one_is_needy(played, seed):
    needy = sorted(MODULES[key].needy for key in answered(played(seed=seed)))
    assert needy == [False] * 5 + [True]


def test_a_seed_gives_the_same_bomb_again(played):
    assert played(seed=7) == played(seed=7) != played(seed=8)


@pytest.mark.parametrize("key", KINDS)
def test_one_module(played, key):
    assert answered(played(module=key, seed=1)) == {key}


@pytest.mark.parametrize(
    ("name", "key"),
    [("Wire-Sequence", "wire_sequence"), ("simon says", "simon"), ("plain_karnaugh", "karnaugh")],
)
def test_a_module_is_found_by_its_key_or_its_names(name, key):
    assert module_named(name, DIALOGUE).key == key


@pytest.mark.parametrize(("name", "hint"), [("mmaaze", "try maze"), ("trombone", "; see")])
def test_an_unknown_module_is_named_with_a_hint(name, hint):
    with pytest.raises(InputError, match=f"{name}.*{hint}"):
        module_named(name, DIALOGUE)


def test_the_list_has_every_module_with_its_example(capsys):
    list_modules(as_json=True)
    listed = map(json.loads, capsys.readouterr().out.splitlines())
    examples = {each["module"]: each["example"] for each in listed}
    assert examples == {key: module.example for key, module in KINDS.items()}
    list_modules(as_json=False)
    text = " ".join(capsys.readouterr().out.split())
    assert all(module.title in text and module.example in text for module in KINDS.values())


@pytest.mark.parametrize(
    ("search", "keys"),
    [
        ("simon", {"simon", "simon_states"}),
        ("Semafore", {"semaphore"}),
        ("two_bits", {"two_bits"}),
        ("master", {"mastermind_simple"}),
        ("the dial of a school locker", {"combination_lock"}),
    ],
)
def test_the_list_can_be_searched(capsys, search, keys):
    list_modules(as_json=True, search=search)
    assert {json.loads(line)["module"] for line in capsys.readouterr().out.splitlines()} == keys


def test_a_search_that_finds_nothing_says_so():
    with pytest.raises(InputError, match="trombone"):
        list_modules(as_json=False, search="trombone")
