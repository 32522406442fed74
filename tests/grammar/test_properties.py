from random import Random

from grammar.commands import RETRACTION
from grammar.edgework import EDGEWORK, describe
from grammar.parser import parse
from grammar.pronunciations import PRONUNCIATIONS
from grammar.sampling import sample
from grammar.script import Answer
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.dialogue.rehearsal import Player, random_edgework
from grammar.events import Say, Tone
from grammar.syntax.phrases import words_of
from grammar.words.values import spoken_run
from tests.talk import DIALOGUE, Talk, cases, heard

LANGUAGE = DIALOGUE.language
seeds = st.integers(0, 2**32).map(Random)


def in_some_state(random):
    lines = random.choice(cases("dialogues"))["lines"]
    return Talk(*lines[: random.randint(0, len(lines))])


def sentence_for(game, random):
    return " ".join(sample(LANGUAGE.phrase(game.state.context), random)[0][:14])


@settings(max_examples=400)
@given(seeds)
def test_any_split_gives_the_same_answer_or_a_question(random):
    script = random.choice(list(LANGUAGE.scripts.values()))
    player = Player.facing(script, random_edgework(random), random)
    counts = [describe(field, player.truth[field]) for field in EDGEWORK[1:]]
    edgework = [f"serial {spoken_run(player.truth[EDGEWORK[0]])}", *counts]
    random.shuffle(edgework)
    cut = random.randint(0, 4)
    words = " ".join([*edgework[:cut], player.opener, *player.rows(), *edgework[cut:]]).split()
    chance = random.choice((0.1, 0.3, 0.7, 1.0))
    text = "".join(word + ("|" if random.random() < chance else " ") for word in words)
    game = Talk(*filter(None, text.split("|")), ...)
    assert set(game.answers) <= {player.answer}
    said = [event.text for event in game.events if isinstance(event, Say)]
    asked = said and said[-1].endswith(("?", "again."))
    assert game.answers or asked or Tone("puzzled") in game.events


@settings(max_examples=300)
@given(seeds)
def test_undo_restores_each_earlier_state(random):
    game, bombs = in_some_state(random), {}
    game("start listening")
    for _ in range(8):
        depth, bomb = len(game.state.past), game.state.bomb
        game(sentence_for(game, random), "start listening")
        if len(game.state.past) > depth:
            bombs[depth] = bomb
    while len(game.state.past) - 1 in bombs:
        game("undo")
        assert game.state.bomb == bombs[len(game.state.past)]


def test_a_sampled_sentence_parses_back_to_its_one_meaning():
    """The parser refuses a sentence with two meanings, so this also shows that none has."""
    random = Random(1)
    for context in LANGUAGE.contexts():
        for _ in range(1500):
            words, meaning = sample(LANGUAGE.phrase(context), random)
            if words:
                parsed = parse(LANGUAGE.graph(context), words, LANGUAGE.words)
                assert parsed and parsed.complete, (words, context.focus and context.focus.key)
                assert parsed.meaning == meaning, words


@settings(max_examples=300)
@given(seeds, st.lists(st.text() | st.text("01*-/[] ,bhkt39"), max_size=4))
def test_arbitrary_text_never_raises(random, texts):
    game = in_some_state(random)
    game(*texts, ..., "start listening")
    assert game("status")


@settings(max_examples=300)
@given(seeds)
def test_no_run_of_sentences_raises_or_answers_in_doubt(random):
    game = in_some_state(random)
    for _ in range(15):
        readings = (sentence_for(game, random), (sentence_for(game, random), 9 * random.random()))
        game(heard(*readings, confidence=random.choice((0.6, 1, 1))), *[...] * random.randint(0, 1))
        if isinstance(answer := game.state.bomb.step, Answer):
            assert game.state.bomb.notes.lacking(*answer.edgework) is None


def test_every_word_has_a_pronunciation_and_no_other_does():
    assert LANGUAGE.words | words_of(RETRACTION) == PRONUNCIATIONS.keys()
