"""Teaching an engine the words of the player's synonyms."""

from collections.abc import Callable
from contextlib import closing

from grammar.dialogue.language import Language
from voice.audio.synthesiser import Synthesiser
from voice.errors import Fault
from voice.hearing.engines.engine import Engine

_RATES = (130, 170)


def learn_synonyms(engine: Engine, language: Language, warn: Callable[[str], None]) -> None:
    """No pronouncing dictionary is installed, so the system's voice says each new word."""
    with closing(Synthesiser()) as synthesiser:
        for word in sorted(language.words - language.own_words):
            try:
                known = engine.learn(word, (synthesiser.render(word, rate) for rate in _RATES))
            except Fault:
                known = False
            if not known:
                warn(f"The recogniser cannot learn the word {word!r}, so it only works typed.")
