from random import Random

import numpy as np

from benchmarks.word_loop import WordLoop, in_order
from models.head import BLANK, PHONES, phone_numbers
from models.lexicon import pronunciations

WORDS = "zero one six seven nine star oh no".split()


def scores_of(labels):
    scores = np.full((len(labels), len(PHONES)), -20, np.float32)
    scores[np.arange(len(labels)), labels] = 0
    return scores


def test_clear_phones_give_their_words():
    loop = WordLoop(WORDS)
    for random in map(Random, range(60)):
        words, labels = random.choices(WORDS, k=random.randint(0, 6)), [BLANK]
        for word in words:
            for phone in phone_numbers(random.choice(pronunciations(word))):
                labels += [BLANK] * random.randint(phone == labels[-1], 2)
                labels += [phone] * random.randint(1, 3)
        assert loop(scores_of(labels)) == words


def test_a_held_phone_is_one_phone():
    held = scores_of(phone_numbers("N AY N N OW".split()))
    assert WordLoop(["nine", "no", "oh"])(held) == ["nine", "oh"]


def test_in_order_takes_one_word_from_each_choice():
    scores = scores_of([BLANK, *phone_numbers("W AH N OW S T AA R".split()), BLANK])
    assert in_order([WORDS, WORDS, WORDS], scores) == ["one", "oh", "star"]
    assert in_order([["one"], ["zero", "star"]], scores) == ["one", "star"]
