"""What other Python bots for this game use: PocketSphinx with a JSGF, and 0.8 s of silence."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from grammar.pronunciations import PRONUNCIATIONS
from grammar.sampling import can_be_said
from pocketsphinx import Decoder

from grammar import commands
from grammar.dialogue.language import Context, Language
from grammar.events import Hearing, Reading
from grammar.syntax.graph import Position
from grammar.syntax.phrases import Choice, Phrase, Rare, Repeat, Series, Word, choice
from models.sound import RATE, Floats
from voice.cli import main
from voice.game.session import Session
from voice.hearing.detector import VoiceDetector
from voice.hearing.listener import FRAME_SECONDS, Listener

TUNING = {"wip": 1e-3, "silprob": 0.1, "bestpath": False}
_PAUSE = round(0.8 / FRAME_SECONDS)


def jsgf(phrase: Phrase) -> str:
    """Empty if the phrase holds no word."""
    match phrase:
        case Word(text):
            return text
        case Series(parts):
            return " ".join(filter(None, map(jsgf, parts)))
        case Choice(options):
            ways = [jsgf(option) for option in options if can_be_said(option)]
            either = " | ".join(filter(None, ways))
            return either and (f"( {either} )" if all(ways) else f"[ {either} ]")
        case Repeat(part):
            return f"( {jsgf(part)} )+"
        case Rare(part):
            return jsgf(part)
    return ""


def _turn(language: Language, context: Context) -> str:
    """The values that are due, or one command.

    PocketSphinx needs over a minute to compile our whole grammar, and hears edgework in everything
    if that is left in. This smaller grammar makes it both quicker and more accurate.
    """
    ways = [field.values for field in dict.fromkeys((context.focus, *context.unfilled)) if field]
    ways += [commands.YES, commands.NO] if context.yes_or_no else []
    ways += [*language.commands(), *(script.opener for script in language.scripts.values())]
    return jsgf(choice(*ways))


@cache
def _decoder(language: Language, context: Context) -> Any:
    entries = [
        f"{word}{f'({number + 1})' if number else ''} {' '.join(way).replace('1', '')}\n"
        for word, ways in PRONUNCIATIONS.items()
        for number, way in enumerate(ways)
    ]
    grammar = f"#JSGF V1.0; grammar bomb; public <turn> = {_turn(language, context)};"
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(folder) / "words.dict"
        dictionary.write_text("".join(entries), encoding="ascii")
        decoder = Decoder(dict=str(dictionary), lm=None, samprate=RATE, loglevel="FATAL", **TUNING)
    decoder.add_jsgf_string("bomb", grammar)
    decoder.activate_search("bomb")
    return decoder


class PocketSphinx:
    def __init__(self, session: Session) -> None:
        self._session = session

    def prepare(self) -> Any:
        """Compile the present grammar, so that this is not counted as time spent listening."""
        return _decoder(self._session.dialogue.language, self._session.state.context)

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        return False

    def listen(self, grammar: Position) -> Callable[[Floats], Hearing]:
        decoder, pieces = self.prepare(), []

        def hear(piece: Floats) -> Hearing:
            pieces.append(piece)
            audio = np.concatenate(pieces)
            audio = audio * (0.5 / np.abs(audio).max(initial=1e-9))
            decoder.start_utt()
            decoder.process_raw((audio * 32767).astype(np.int16).tobytes(), full_utt=True)
            decoder.end_utt()
            best = decoder.hyp()
            return Hearing((Reading(best.hypstr),)) if best else Hearing((), 0.0)

        return hear


def baseline_listener(session: Session, detector: VoiceDetector | None = None) -> Listener:
    engine = PocketSphinx(session)
    engine.prepare()
    return Listener(engine, session, _PAUSE, _PAUSE, detector)


def _live_listener(_: object, session: Session) -> Listener:
    session.observers.append(lambda event: PocketSphinx(session).prepare())
    return baseline_listener(session)


if __name__ == "__main__":
    # The product's own `play`, with only the listener exchanged.
    with (
        patch("voice.game.conversation.Listener", _live_listener),
        patch("voice.game.sound.load_engine", lambda *_: PocketSphinx(Session())),
    ):
        sys.exit(main())
