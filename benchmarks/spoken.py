"""What the assistant says, and what each phrase could be mistaken for."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise, product
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from benchmarks.bombs.factory import NEEDY, SOLVABLE, random_casing
from benchmarks.bombs.game import attempt
from benchmarks.bombs.talk import Talk
from grammar.dialogue.notes.state import Manner, State
from grammar.events import Event, Line, Say, Solved
from grammar.expert import expert
from grammar.words.values import NATO
from models.lexicon import pronunciations
from voice.audio.phonemes import NUMBER_WORDS, words_of
from voice.game.session import Session
from voice.storage.settings import MANNERS

_DEALS = {**SOLVABLE, **NEEDY}
_COMMANDS = ("strike", "undo", "done", "new bomb", "stop listening", "start listening")


def _list(text: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in text.split())


DIGITS = NUMBER_WORDS[:10]
KINDS = {
    "digits": (*DIGITS, "star"),
    "numbers": NUMBER_WORDS[10:22],
    "letter names": tuple(ascii_uppercase),
    "colours": _list("red blue yellow green black white"),
    "ordinals": _list("first second third fourth fifth sixth last"),
    "directions": _list("up down left right"),
    "places": _list("top middle bottom"),
    "actions": _list("cut skip hold tap press release yes no"),
    "letters": tuple(NATO.values()),
    "keypad": _list("""balloon a_t lambda lightning kitty cursive_h backwards_c euro curly_q
        hollow_star question_mark copyright pumpkin double_k melted_three six paragraph b_t
        smiley_face pitchfork forward_c alien_three filled_star train_tracks a_e
        n_with_hat omega"""),
    "password": _list("""about after again below could every first found great house large learn
        never other place plant point right small sound spell still study their there these thing
        think three water where which world would write"""),
    "morse": _list("""shell halls slick trick boxes leaks strobe bistro flick bombs break brick
        steak sting vector beats"""),
    "labels": _list("""ready first no blank nothing yes what left right middle okay wait press you
        you_are your uh_huh uh_uh done next hold sure like"""),
}  # fmt: skip
"""Each word of a kind is a rival of the others."""
_LETTER_NAMES = dict(
    zip(
        "bcdgjkopqrtuvyz",
        "be see dee gee jay kay oh pea cue are tea you vee why zee".split(),
        strict=True,
    )
)


class Reply(NamedTuple):
    module: str
    manner: Manner
    speech: Say
    is_answer: bool


def replies(puzzles: int, seed: int, manners: Sequence[Manner] = MANNERS) -> Iterator[Reply]:
    """To the simulated player, who gave the edgework before. Each manner gets the same puzzles."""
    dialogue = expert()
    for (module, deal), manner, number in product(_DEALS.items(), manners, range(puzzles)):
        random, events = Random(f"{seed} {module} {number}"), list[Event]()
        session = Session(dialogue, State(manner=manner), [events.append])
        talk = Talk(session, random_casing(random), random)
        talk.read_edgework()
        events.clear()
        attempt(talk, module, deal(random, talk.casing))
        for before, event in pairwise([None, *events]):
            if isinstance(event, Say):
                yield Reply(module, manner, event, isinstance(before, Solved))


def stock_replies() -> Iterator[Say]:
    """To each module's name and example, to the commands, and to edgework."""
    dialogue, events = expert(), list[Event]()
    for module in dialogue.language.modules.values():
        for lines in ((module.title, "help"), (module.example, *_COMMANDS)):
            session = Session(dialogue, observers=[events.append])
            for line in lines:
                session.type(line)
    for seed in range(10):
        random, session = Random(seed), Session(dialogue, observers=[events.append])
        Talk(session, random_casing(random), random).read_edgework()
    return (event for event in events if isinstance(event, Say))


def lone_words() -> list[Line]:
    return [Line(f"{word}.", group=0) for word in dict.fromkeys(chain(*KINDS.values()))]


def plain(text: str) -> str:
    return " ".join(word.rstrip(".") for word in words_of(text))


def letters_as_words(text: str) -> str:
    """As a recogniser that learned from books would write them."""
    return " ".join(_LETTER_NAMES.get(word, word) for word in text.split())


@cache
def sound_alike(one: str, other: str) -> bool:
    """Whether they differ in spelling at most."""

    def sounds(text: str) -> set[str]:
        heard = {""}
        for word in plain(text).split():
            ways = {" ".join(way) for way in pronunciations(word)} or {word}
            heard = {f"{start} {way}" for start in heard for way in ways}
        return {each.translate({ord(stress): None for stress in "012"}) for each in heard}

    joined = {plain(text).replace(" ", "") for text in (one, other)}
    return len(joined) == 1 or bool(sounds(one) & sounds(other))


def rivals(text: str) -> list[str]:
    """The text with one word of a kind changed for another, left out or doubled."""
    spoken, found = f" {plain(text)} ", set[str]()
    for words in (list(map(plain, kind)) for kind in KINDS.values()):
        for word in words:
            for at in (at for at in range(len(spoken)) if spoken.startswith(f" {word} ", at)):
                start, end = spoken[:at], spoken[at + len(word) + 1 :]
                others = (other for other in words if not sound_alike(word, other))
                found |= {f"{start} {other}{end}" for other in (*others, f"{word} {word}")}
                found.add(start + end)
    return sorted({each.strip() for each in found} - {""})
