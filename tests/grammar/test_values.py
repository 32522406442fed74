"""The community's ways of saying and typing things."""

import pytest

from grammar.dialogue.turns import MOST_CHARACTERS
from grammar.expert import expert
from grammar.modules.mods.yellow.slots import determinant_in
from grammar.words.synonyms import SynonymError
from tests.talk import CIPHER, EDGEWORK, GRID, LETTERS, ROWS, TRITS, Talk, cases


@pytest.mark.parametrize("case", cases("dialogues"), ids=lambda case: case["name"])
def test_dialogues(case):
    assert Talk(*case["lines"]).answers == case["answers"]


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        ("serial number is alfa indigo niner south umbrella fife", "serial", "A I 9 S U 5"),
        ("serial x-ray juliett oh | fox trot whisky 2", "serial", "X J 0 F W 2"),
        ("kt4ne3", "serial", "K T 4 N E 3"),
        ("Serial: K T 4 N E 3.", "serial", "K T 4 N E 3"),
        ("serial | kilo tango four november echo three", "serial", "K T 4 N E 3"),
        ("serial A C 4 A B 3", "serial", "A C 4 A B 3"),
        ("three batteries in two holders", "batteries", "3"),
        ("um, we have three | in two", "batteries", "3"),
        ("no batteries", "batteries", "0"),
        ("batteries is four", "batteries", "4"),
        ("3B 2H", "batteries", "3"),
        ("3 bateries", "batteries", "3"),
        ("lit freak, unlit clear", "indicators", "2"),
        ("lit mike S A | two ports | unlit november sierra alpha", "indicators", "2"),
        ("lit bob | unlit bob", "indicators", "1"),
        ("lit null unlit null", "indicators", "2"),
        ("lit freak | car | done", "indicators", "2"),
        ("indicators lit sound and unlit turn", "indicators", "2"),
        ("*FRK CLR", "indicators", "2"),
        ("lit FRK unlit SND", "indicators", "2"),
        ("plate serial parallel, plate DVI RJ, empty plate", "ports", "4"),
        ("plate PS two RJ forty five stereo RCA DVI D", "ports", "4"),
        ("plate PS/2 RJ-45 DVI-D | plate USB HDMI", "ports", "5"),
        ("plate parallel | serial | done", "ports", "2"),
        ("ports DVI parallel", "ports", "2"),
        ("plate parallel serial kilo tango four november echo three", "ports", "1"),
        ("plate serial two indicators", "ports", "1"),
        ("empty plate", "ports", "0"),
        ("[Parallel, Serial] [Empty] [DVI-D, Stereo RCA, PS/2]", "ports", "5"),
        ("3B2H", "batteries", "3"),
        ("3B 2H // lit FRK [Parallel] // Serial: KT4NE3", "indicators", "1"),
        ("3B 2H // FRK // Parallel, Serial // KT4NE3", "ports", ""),
        ("3 batteries // KT4NE3", "batteries", ""),
        ("1B 1H // 2B4HA3", "serial", "2 B 4 H A 3"),
        ("3B 2H // KT4NE3", "ports", "0"),
        ("*FRK(Red) CLR // 123456 // Monday // KT4NE3", "indicators", "2"),
        ("*FRK // 123456 // [RJ45] // KT4NE3", "serial", "K T 4 N E 3"),
    ],
)
def test_edgework(lines, key, value):
    assert Talk(*lines.split(" | ")).value(key) == value


@pytest.mark.parametrize(
    "numbers",
    [
        "01-17-07 | 16-19-16 | 00-24-17 | 19-24-15 | 21-01-15 | 09-02-14",
        "1 17 7 16 19 16 0 24 17 19 24 15 21 1 15 9 2 14",
        "zero one one seven zero seven | one six one nine one six | zero zero two four one seven"
        " | one nine two four one five | two one zero one one five | zero nine zero two one four",
        "page three 19 24 15 21 1 15 9 2 14 | page two 1 17 7 16 19 16 0 24 17",
        "1 17 7 16 19 16 zero twenty | four seventeen | 19 24 15 twenty-one one 15 | 9 2 14",
        "row one 1 17 7 | row two 16 19 16 | row three 0 24 17"
        " | row one 19 24 15 | row two 21 1 15 | row three 9 2 14",
        "1 17 7 | page two 1 17 7 | 16 19 16 | 0 24 17 | 19 24 15 21 1 15 9 2 14",
        "1 17 7 | page two 16 19 16 | 0 24 17 | 19 24 15 21 1 15 9 2 14",
        "page two white 1 17 7 16 19 16 0 24 17 page three 19 24 15 21 1 15 9 2 14",
    ],
)
def test_matrices(numbers):
    assert Talk("3x3 yellow cipher", "botvat", *numbers.split(" | ")).answers == ["BRIDLE"]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("minus one nine nine seven", "-1997"),
        ("negative three thousand six hundred and twenty five", "-3625"),
        ("thirty six twenty five", "3625"),
        ("nineteen oh five", "1905"),
        ("eleven thousand three", "11003"),
        ("twenty four hundred fifty three", "2453"),
        ("-3,625", "-3625"),
        ("minus one nine | nine seven", "-1997"),
    ],
)
def test_determinants(words, value):
    held = Talk(LETTERS[0], *f"middle screen {words}".split(" | ")).value("middle screen")
    assert determinant_in([int(w) if w.isdigit() else w for w in held.split()]) == int(value)


@pytest.mark.parametrize("row", ["one stare zero one", "won star zreo one", "uh one star, oh one."])
def test_slips_are_mended(row):
    assert Talk("not karnaugh", row).value("grid") == "1 * 0 1"


@pytest.mark.parametrize("opening", [GRID[:2], LETTERS[:1], LETTERS, (*EDGEWORK, *GRID), CIPHER])
@pytest.mark.parametrize(
    "talk",
    [
        *("nice one", "gone", "thanks", "one moment", "for", "to"),
        *(
            "and the one",
            "oh no",
            "oh well",
            "oh okay",
            "the one",
            "see https://a.example",
        ),
        *("I have one", "so that is like one"),
    ],
)
def test_other_talk_changes_nothing(opening, talk):
    game = Talk(*opening)
    before = game.bomb
    assert game(talk) == ""
    assert game.bomb == before


@pytest.mark.parametrize("opening", [GRID[:2], LETTERS, CIPHER])
@pytest.mark.parametrize("talk", ["cancel culture", "undo history", "where is my copy"])
def test_other_talk_with_a_word_of_ours_at_most_gets_a_reply(opening, talk):
    game = Talk(*opening)
    before = game.bomb
    game(talk)
    assert game.bomb == before


def test_a_stray_word_is_passed_over_and_what_was_taken_is_said_back():
    assert Talk(*LETTERS)("one seventeen banana seven").startswith("One, seventeen, seven.")


def test_a_slip_that_may_be_either_of_two_values_is_neither():
    assert Talk(*LETTERS, "one zine seven").value("matrices") == "1 9 7"
    assert not {"5", "9"} & set(Talk(*LETTERS, "one fine seven").value("matrices").split())


def test_a_number_above_25_is_named_and_the_rest_kept():
    game = Talk(*LETTERS, "1 17 7")
    assert "not 61" in game("16 19 61")
    assert game.value("matrices") == "1 17 7"


def test_an_overlong_line_is_refused():
    game = Talk(*GRID[:2])
    assert str(MOST_CHARACTERS) in game("one " * 1_000_000)
    assert game.value("grid") == "1 * 0 1"


def test_synonyms():
    synonyms = {"splat": "star", "Kay Map": "not karnaugh", "bats": "batteries"}
    dialogue = expert(synonyms)
    lines = (*EDGEWORK, "3 bats", "kay map one splat zero one", *ROWS[1:])
    assert Talk(*lines, dialogue=dialogue).answers == [TRITS]


@pytest.mark.parametrize("synonyms", [{"one": "two"}, {"splat": "trombone"}, {"": "one"}])
def test_bad_synonyms(synonyms):
    with pytest.raises(SynonymError):
        expert(synonyms)


def test_a_count_that_is_too_large_is_refused():
    assert "three to six wires" in Talk("wires")("seven wires all red")


def test_a_count_that_is_too_large_fills_no_more_than_the_list_holds():
    game = Talk("wires", "seven", "the rest red", ...)
    assert (len(game.value("wires").split()), game.answers) == (6, [])
