"""Word Scramble."""

from random import Random

from grammar.api import *
from grammar.words.values import characters
from solver.mods import anagrams
from solver.mods.word_scramble import LETTERS, WORDS, unscrambled

_TALK = ("BUTTON", "CASING", "DEFUSE", "DISARM", "KEYPAD", "LETTER", "MODULE", "WIDGET")
"""Said of any bomb, so they are confirmed unless the player says that they are the word."""
SCRAMBLE = word_slot(
    "letters",
    run(LETTERS, "letter"),
    (word for word in WORDS if word not in _TALK),
    question="Its six letters?",
    constraint=Constraint(lambda cells: bool(unscrambled(cells)), "Those make none of its words."),
)


def _typed(token: str) -> Meaning | None:
    """A shuffle may happen to be an English word, such as PAPERS."""
    return characters(token) if unscrambled(token.upper()) not in ("", token.upper()) else None


_SAYS = any_of("says|spells|reads, word is")
_PHRASES = choice(
    idiom(*(series(_SAYS, word.lower(), *map(Mark, map(Value, word))) for word in _TALK)),
    *(series(w.lower(), *(Mark(Value(each, everyday=True)) for each in w)) for w in _TALK),
    idiom("all jumbled|scrambled|shuffled|mixed up?", f"the|this|a {'|'.join(_TALK).lower()}"),
    Typed(f"[a-z]{{{LETTERS}}}", _typed),
)


def play(bomb: Bomb) -> Steps:
    if "".join(map(str, bomb.entry(SCRAMBLE).values)) in anagrams.WORDS:
        yield Stuck("That word is from Anagrams, which looks the same. Say anagrams, and the word.")
    word = unscrambled((yield from bomb.read(SCRAMBLE)))
    working = because("no other word in the game's list has those letters")
    yield Tell(word, spoken_run(word).capitalize(), f"{word.capitalize()}.", working=working)


def deal(random: Random, edgework: Edgework) -> Puzzle:
    return [{SCRAMBLE: random.sample(random.choice(WORDS), LETTERS)}]


MODULE = Module(**described(__file__), slots=(SCRAMBLE,), play=play, phrases=_PHRASES, deal=deal)
