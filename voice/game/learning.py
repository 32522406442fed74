"""Teaching an engine the words of the player's synonyms."""

from collections.abc import Callable
from contextlib import closing

from grammar.dialogue.language.language import Language
from voice.audio.synthesiser import Synthesiser
from voice.errors import Fault
from voice.hearing.engines.engine import Engine

_RATES = (130, 170)


def learn_synonyms(engine: Engine, language: Language, warn: Callable[[str], None]) -> None:
    """The assistant's own voice says each word that the engine's dictionary lacks."""
    if not language.synonyms:
        return
    with closing(Synthesiser(warn=warn)) as synthesiser:
        for word in sorted({word for words in language.synonyms for word in words}):
            try:
                known = engine.learn(word, (synthesiser.render(word, rate) for rate in _RATES))
            except Fault:
                known = False
            if not known:
                warn(f"The recogniser cannot learn the word {word!r}, so it only works typed.")
