import codecs

from solver.dictionary import is_english, six_letter_words


def test_an_offensive_word_is_never_a_guess():
    word = codecs.decode("ERGNEQ", "rot13")
    assert is_english(word)
    assert word not in six_letter_words()
    assert "REWARD" in six_letter_words()


def test_a_word_is_found_wherever_it_stands_in_the_list():
    assert all(map(is_english, ("a", "zürich", *list(six_letter_words())[::20])))
    assert not any(map(is_english, ("", "aaaaaa", "rewar", "rewardz", "zzzzzz", "あ")))
