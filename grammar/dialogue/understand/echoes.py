"""A line may begin with our answer, as the player enters it, and go on to the next stage."""

from itertools import takewhile

from grammar.dialogue.notes.state import State
from grammar.words.roles import HESITATIONS
from grammar.words.tokens import COMMA
from grammar.words.weighing import VALUE_WORDS

_TAKEN = [(word,) for word in "okay worked works got alright good yep nice cool now".split()]
_DOING = HESITATIONS | {COMMA, "okay", "pressed", "pressing", "label", "the", "then", "and"}


def without_our_answer(state: State, words: tuple[str, ...]) -> tuple[str, ...]:
    """In "blue, okay, now red green" the blue is ours."""
    module = state.notes.module
    spoken = " ".join(line.text for line in state.last if line.group is not None).lower()
    ours = [word for word in (each.strip(".,") for each in spoken.split()) if word in VALUE_WORDS]
    if not (ours and module and module.stages > 1):
        return words
    lead = tuple(takewhile(lambda word: word in VALUE_WORDS or word in _DOING, words))
    for stop in range(1, len(lead) + 1):
        is_ours = [word for word in lead[:stop] if word in VALUE_WORDS] == ours
        if is_ours and words[stop:][:1] in _TAKEN and VALUE_WORDS.intersection(words[stop:]):
            return words[stop:]
    return words
