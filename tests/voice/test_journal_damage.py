"""A journal gives back the very bomb that was killed, or says that it cannot."""

import json
import os
import shutil
from random import Random

import pytest

from benchmarks.kills import script
from grammar.dialogue.resuming import remembered
from grammar.expert import expert
from tests.journals import STORED, Resumed, held
from tests.talk import CASES, DIALOGUE, EDGEWORK, GRID, ROWS, SOLVED, TRITS, Talk, cases, heard

WIRES = "four wires red blue red black"
OTHER_ENDING, O4 = {"karnaugh": "o4"}, "11001*1100101111"


def given(home, sample):
    home.mkdir(exist_ok=True)
    return shutil.copyfile(sample, home / "journal.jsonl")


def scrambled_talk(seed):
    """Bits of many dialogues, so that it breaks off anywhere, with doubts and second thoughts."""
    random, lines = Random(seed), []
    for dialogue in random.sample(cases("talk/bomb-1") + cases("dialogues"), 12):
        lines += dialogue["lines"][: random.randint(1, 9)]
        lines += random.choices(["undo", "strike", "row two", "cancel", "done", "no", ...], k=1)
    return [
        heard(line, confidence=0.7) if line is not ... and random.random() < 0.2 else line
        for line in lines
    ]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_line_the_journal_holds_the_very_bomb(seed):
    game = Resumed()
    for line in scrambled_talk(seed):
        game(line)
        assert held(game.stored()) == held(remembered(game.state)), line


@pytest.mark.parametrize("version", [1, 2])
def test_no_changed_bit_resumes_another_bomb_in_silence(home, version):
    lines = ("serial KT4NE3", "two batteries", "wires", "red blue")
    talk = Talk()
    bombs = [talk.bomb, *((talk(line), talk.bomb)[1] for line in lines)]
    if version == 1:
        whole = (STORED / "journal-1-checked.jsonl").read_bytes()
    else:
        (first := Resumed())(*lines)
        first.die()
        whole = (home / "journal.jsonl").read_bytes()
    for at in Random(version).sample(range(8 * len(whole)), 120):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        spoiled = bytearray(whole)
        spoiled[at // 8] ^= 1 << at % 8
        (home / "journal.jsonl").write_bytes(spoiled)
        game = Resumed()
        game("yes")
        game.leave()
        if game.warnings:
            assert game.bomb in bombs
            assert "damaged" in game.opening or "cannot be resumed" in game.opening
            assert spoiled in [path.read_bytes() for path in home.iterdir()]
        else:
            assert game.bomb == bombs[-1], at


@pytest.mark.parametrize("edit", [lambda a, b, c: [a, c], lambda a, b, c: [a, c, b]])
def test_a_line_that_is_missing_or_out_of_place_is_damage(home, edit):
    (first := Resumed())(*EDGEWORK[:3])
    first.die()
    header, *lines = (path := home / "journal.jsonl").read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header, *edit(*lines)]))
    game = Resumed().crash()
    assert len(list(home.glob("damaged-*"))) == 1
    assert "line 3" in game.warnings[0]
    assert game.opening.endswith("the latest ones are missing. Resume the last bomb?")
    game("yes")
    assert game.bomb == Talk(EDGEWORK[0]).bomb


def test_a_journal_that_an_editor_has_saved_is_whole(home):
    (first := Resumed())(*SOLVED[:-1])
    first.die()
    text = (path := home / "journal.jsonl").read_text("utf-8")
    path.write_text(text + "\n", "utf-8-sig", newline="\r\n")
    game = Resumed()
    game("yes", ROWS[3])
    assert (game.answers, game.warnings) == ([TRITS], [])


def test_a_wrong_serial_in_a_version_1_journal_gives_no_answer(home):
    given(home, CASES / "files" / "journal-one-bit.jsonl")
    game = Resumed()
    assert "damaged" in game.opening
    assert game("yes", WIRES) == "Serial's last digit?"
    game("three")
    assert game.answers == ["3"]


def test_a_synonym_that_was_removed_costs_nothing():
    first = Resumed(expert({"ketchup": "red"}))
    first("wire sequence", "ketchup to charlie", "blue to alpha", ...)
    game = first.crash()
    game("yes", "red to bravo", ...)
    assert (game.answers[-1], game.warnings) == ("cut", [])


@pytest.mark.parametrize(("then", "now"), [({}, OTHER_ENDING), (OTHER_ENDING, {})])
def test_a_bomb_keeps_its_rules_and_the_next_one_follows_the_settings(then, now):
    (first := Resumed(rules=then))(*SOLVED[:-1])
    game = first.crash(rules=now).crash(rules=now)
    game("yes", ROWS[3], "other ending", "other ending")
    assert game.answers == [(O4 if then else TRITS), (TRITS if then else O4), game.answers[0]]
    game.leave()

    (first := Resumed(rules=then))(*SOLVED[:-1])
    game = first.crash(rules=now)
    game("yes", "new bomb", *SOLVED)
    assert (game.answers, game.state.notes.rules) == ([O4 if now else TRITS], now)


def test_a_version_1_journal_follows_the_settings_and_says_if_they_differ(home):
    given(home, STORED / "journal-1.jsonl")
    assert Resumed().opening == "The rules have changed since. Resume the last bomb?"


def test_a_version_1_journal_of_a_whole_bomb_still_meets_its_checksums(home):
    given(home, STORED / "journal-1-whole-bomb.jsonl")
    game = Resumed()
    assert (game.opening, game.warnings) == ("Resume the last bomb?", [])


def test_a_version_1_journal_gives_its_own_bomb_where_its_words_now_mean_something_else(home):
    given(home, STORED / "journal-1-misread.jsonl")
    (game := Resumed())("yes")
    assert (game.value("batteries"), game.state.notes.casing.strikes) == ("2", 1)
    assert game.warnings == []


def test_a_version_1_journal_needs_its_synonyms_and_says_so(home):
    given(home, sample := CASES / "files" / "journal-synonym.jsonl")
    game = Resumed(expert({"ketchup": "red"}))
    game("yes", "red to bravo", ...)
    assert (game.answers[-1], game.warnings) == ("cut", [])
    game.leave()

    given(home, sample)
    game = Resumed()
    assert (game.offered, "line 4" in game.warnings[0]) == (None, True)
    assert "tell me all of it again" in game.opening


def test_a_journal_with_no_checksums_is_not_trusted_with_words_that_mean_nothing_now(home):
    path = given(home, STORED / "journal-1-spoken.jsonl")
    path.write_bytes(path.read_bytes().replace(b"one star zero", b"one snowflake zero"))
    assert "have them read back" in Resumed().opening


@pytest.mark.parametrize("is_recent", [True, False])
@pytest.mark.parametrize(
    "header",
    [{"format": "ktane-voice journal", "version": 3}, {"format": "diary", "version": 1}],
)
def test_a_journal_that_is_not_ours_to_read_is_left_as_it_is(home, header, is_recent):
    home.mkdir()
    (path := home / "journal.jsonl").write_text(text := json.dumps(header), "utf-8")
    if not is_recent:
        os.utime(path, (0, 0))
    first = Resumed()
    assert ["journal.jsonl" in warning for warning in first.warnings] == [True] * is_recent
    first(*SOLVED[:-1])
    game = first.crash()
    game("yes", ROWS[3])
    game.leave()
    assert (game.answers, path.read_text("utf-8")) == ([TRITS], text)


def test_a_bomb_with_a_module_that_this_release_lacks_is_named_and_kept(home, monkeypatch):
    (first := Resumed())(*SOLVED[:-1])
    first.die()
    before = (home / "journal.jsonl").read_bytes()
    monkeypatch.delitem(DIALOGUE.language.modules, "karnaugh")
    (game := Resumed()).leave()
    assert ("upgrade" in game.warnings[0], game.offered) == (True, None)
    assert (home / "journal.jsonl").read_bytes() == before


def test_an_old_bomb_that_cannot_be_written_anew_stays_but_is_not_taken_for_whole(scanner):
    (first := Resumed())(*SOLVED[:-1])
    scanner(refusals=99)
    (game := first.crash())("yes", ROWS[3])
    assert (game.answers, "Cannot write" in game.warnings[0]) == ([TRITS], True)
    game = game.crash()
    assert "the latest ones are missing" in game.opening
    game("yes", ROWS[3])
    assert game.answers == [TRITS]


def test_an_old_file_that_is_no_journal_is_left_as_it_is(home):
    home.mkdir()
    (path := home / "journal.jsonl").write_text("my own notes", "utf-8")
    os.utime(path, (0, 0))
    Resumed().leave()
    assert path.read_text("utf-8") == "my own notes"


@pytest.mark.parametrize(
    "between",
    [
        ["stop listening", "start listening"],
        ["cancel"],
        ["the needy says vent gas"],
        ["password"],
        ["undo"],
        ["my dog got a strike"],
    ],
)
def test_the_offer_outlasts_all_but_a_reply_or_another_bomb(between):
    (first := Resumed())(*SOLVED[:-1])
    (second := first.crash())(*between)
    assert second.state.offer is second.offered
    game = second.crash()
    game(*between, "yes", ROWS[3])
    assert game.answers[-1] == TRITS


@pytest.mark.parametrize("line", ["no", "new bomb", "two batteries", "wires red blue white"])
def test_a_reply_or_another_bomb_ends_the_offer(line):
    (first := Resumed())(*SOLVED[:-1])
    (game := first.crash())(line, "yes", ROWS[3])
    assert TRITS not in game.answers
    assert "KT4NE3" not in Talk.value(game, "serial").replace(" ", "")


def test_a_strike_during_the_offer_counts_for_the_resumed_bomb():
    (first := Resumed())(*SOLVED[:-1], "strike")
    assert first.crash()("strike", "yes") == "Resumed. Two strikes. Row four?"


def test_a_bomb_that_may_be_over_is_still_offered():
    (first := Resumed())(*SOLVED[:-1], "bomb defused")
    (game := first.crash())("yes", ROWS[3])
    assert game.answers == [TRITS]


@pytest.mark.parametrize(("reply", "batteries"), [("no", "3"), ("yes", "")])
def test_whether_it_is_a_new_bomb_is_asked_again(reply, batteries):
    (first := Resumed())(*SOLVED, "serial AB1CD2")
    game = first.crash()
    assert game("yes") == "Resumed. Is this a new bomb?"
    game(reply)
    assert (game.value("serial"), game.value("batteries")) == ("A B 1 C D 2", batteries)
    assert game.crash()("yes").count("new bomb") == 0


def test_a_version_1_journal_in_which_the_resuming_was_undone(home):
    given(home, STORED / "journal-1-undone.jsonl")
    (game := Resumed())("yes")
    assert (game.value("serial"), game.value("batteries"), game.warnings) == ("", "2", [])


@pytest.mark.parametrize("reply", ["yes", f"yes, {ROWS[2]}"])
def test_undo_straight_after_resuming_keeps_the_bomb(reply):
    (first := Resumed())(*EDGEWORK, *GRID[:3])
    game = first.crash()
    assert game(reply, "undo") == "Nothing to undo."
    game(*ROWS[2 + ("," in reply) :])
    assert game.answers == [TRITS]


def test_resuming_hears_no_line_again(monkeypatch):
    first = Resumed()
    first(*(step.line or ... for step in script(DIALOGUE, "normal", seed=2)))
    monkeypatch.setattr(DIALOGUE, "hear", pytest.fail)
    assert held(first.crash().journal.state) == held(remembered(first.state))


@pytest.mark.parametrize("name", ["journal-1-every-module.jsonl", "journal-2.jsonl"])
def test_a_stored_bomb_with_every_module_opens_whole(home, name):
    given(home, STORED / name)
    game = Resumed()
    game("yes", ROWS[3])
    if name == "journal-2.jsonl":
        assert game.transcript.endswith("Row two: zero star one one?")
        game("yes")
    assert (game.answers, game.warnings) == ([TRITS], [])
    assert len({sheet.module for sheet in game.state.notes.sheets}) == 15
