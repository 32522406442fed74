"""What other Python bots for this game use: PocketSphinx with a JSGF, and 0.8 s of silence."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from pocketsphinx import Decoder

from grammar.api.slots import Slot
from grammar.dialogue.language.language import Language
from grammar.dialogue.language.listening import Listening
from grammar.events import Hearing, Reading
from grammar.syntax import phrases
from grammar.syntax.phrases import Choice, Phrase, Rare, Repeat, Series, Typed, Word
from models.lexicon import pronunciations
from models.sound import RATE, Floats
from voice.cli import main
from voice.game.session import Session
from voice.hearing.detector import VoiceDetector
from voice.hearing.engines.engine import Impression
from voice.hearing.listener import FRAME_SECONDS, Listener, Pauses

TUNING = {"wip": 1e-3, "silprob": 0.1, "bestpath": False}
_PAUSE = round(0.8 / FRAME_SECONDS)
_COMMANDS = "repeat, undo, read back, cancel, new bomb, slower, faster, help, status, strike"


def jsgf(phrase: Phrase) -> str | None:
    """Empty if the phrase holds no word, and None if it can only be typed."""
    match phrase:
        case Word(text):
            return text
        case Typed():
            return None
        case Series(parts):
            texts = list(map(jsgf, parts))
            return None if None in texts else " ".join(filter(None, texts))
        case Choice(options):
            ways = [way for way in map(jsgf, options) if way is not None]
            either = " | ".join(filter(None, ways))
            grouped = f"( {either} )" if all(ways) else f"[ {either} ]"
            return (either and grouped) if ways else None
        case Repeat(part):
            return (once := jsgf(part)) and f"( {once} )+"
        case Rare(part):
            return jsgf(part)
    return ""


def _turn(language: Language, due: Slot | None, is_asked: bool) -> Phrase:
    """The values that are due, one plain command, or a module's name.

    PocketSphinx needs minutes to compile our whole grammar, and hears edgework in everything if
    that is left in. This smaller grammar makes it both quicker and more accurate.
    """
    names = (module.names for module in language.modules.values())
    openers = (phrases.example(phrases.any_of(n) if isinstance(n, str) else n) for n in names)
    values = [phrases.repeat(due.values) if due.shape.size > 1 else due.values] if due else []
    return phrases.choice(*values, *["yes|no"] * is_asked, phrases.any_of(_COMMANDS), *openers)


@cache
def _decoder(language: Language, due: Slot | None, is_asked: bool) -> Any:
    turn = _turn(language, due, is_asked)
    entries = [
        f"{word}{f'({n + 1})' if n else ''} {' '.join(phone.rstrip('012') for phone in way)}\n"
        for word in sorted(phrases.words_of(turn))
        for n, way in enumerate(pronunciations(word))
    ]
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(folder) / "words.dict"
        dictionary.write_text("".join(entries), encoding="ascii")
        decoder = Decoder(dict=str(dictionary), lm=None, samprate=RATE, loglevel="FATAL", **TUNING)
    decoder.add_jsgf_string("bomb", f"#JSGF V1.0; grammar bomb; public <turn> = {jsgf(turn)};")
    decoder.activate_search("bomb")
    return decoder


class PocketSphinx:
    def prepare(self, listening: Listening) -> Any:
        return _decoder(listening.book.language, listening.due, listening.is_asked)

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        return False

    def listen(self, listening: Listening) -> Callable[[Floats], Impression]:
        decoder, pieces = self.prepare(listening), []

        def hear(piece: Floats) -> Impression:
            pieces.append(piece)
            audio = np.concatenate(pieces)
            audio = audio * (0.5 / np.abs(audio).max(initial=1e-9))
            decoder.start_utt()
            decoder.process_raw((audio * 32767).astype(np.int16).tobytes(), full_utt=True)
            decoder.end_utt()
            best = decoder.hyp()
            return Impression.final(Hearing((Reading(best.hypstr),)) if best else Hearing((), 0.0))

        return hear


def baseline_listener(session: Session, detector: VoiceDetector | None = None) -> Listener:
    return Listener(PocketSphinx(), session, detector, Pauses(_PAUSE, _PAUSE, _PAUSE, _PAUSE))


def _live_listener(_: object, session: Session) -> Listener:
    return baseline_listener(session)


if __name__ == "__main__":
    # The product's own `play`, with only the listener exchanged.
    with (
        patch("voice.game.conversation.Listener", _live_listener),
        patch("voice.game.sound.load_engine", lambda *_: PocketSphinx()),
    ):
        sys.exit(main())
