"""A line may begin with our answer, as the player enters it, and go on to the next stage."""

from itertools import takewhile

from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.words.roles import HESITATIONS
from grammar.words.tokens import COMMA, tokenize
from grammar.words.weighing import VALUE_WORDS

_TAKEN = [(word,) for word in "okay worked works got alright good yep nice cool now".split()]
_DOING = HESITATIONS | {COMMA, "okay", "pressed", "pressing", "label", "the", "then", "and"}
_BETWEEN = _DOING | {"press", "type", "query", "submit", "flip", "with", "in", "to", "on", "a"}
_GOING_ON = ("go", "that", "gives", "gave", "next")


def without_our_answer(state: State, words: tuple[str, ...]) -> tuple[str, ...]:
    """In "blue, okay, now red green" the blue is ours."""
    module = state.notes.module
    if module and module.is_rare:
        return _without_a_mods_answer(state, words)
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


def _without_a_mods_answer(state: State, words: tuple[str, ...]) -> tuple[str, ...]:
    """Its words may be any, and are often the values of the same module."""
    so_far = progress(state.notes)
    tells = so_far.latest[-1:] if any(line.group is not None for line in state.last) else []
    places = [at for at, word in enumerate(words) if word not in _BETWEEN]
    for text in (each for tell in tells for each in (" ".join(tell.groups), tell.answer)):
        ours = [word for word in tokenize(text) if word not in _BETWEEN]
        if not (
            ours and len(places) >= len(ours) and [words[at] for at in places[: len(ours)]] == ours
        ):
            continue
        rest = words[places[len(ours) - 1] + 1 :]
        # With a value next, these may be the first values of a stage.
        if rest and (so_far.is_finished or rest[:1] in _TAKEN or rest[0] in _GOING_ON):
            return rest
    return words
