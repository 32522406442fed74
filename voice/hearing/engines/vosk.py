"""Vosk, with a bigram model of the words that are likely in each state."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from grammar.dialogue.language.listening import ENGLISH, UNKNOWN, Listening
from grammar.events import Hearing, Reading
from grammar.words.tokens import SPELLINGS
from models.sound import RATE, Floats
from models.store import ModelError
from voice.hearing.engines.engine import MOST_CONFIDENCE, Impression

_UNKNOWN = "[unk]"
_ALTERNATIVES = 6
_SENTENCES = 2000
_WORDS_WITH_PAIRS = 250
_MOST_FOLLOWERS = 80
_LEAST_PAIR = 0.01


class VoskEngine:
    def __init__(self, folder: Path, spellings: Mapping[str, Sequence[str]] = SPELLINGS) -> None:
        self._model = _load(folder)
        self._spellings = spellings
        self._grammar = lru_cache(maxsize=64)(self._write_grammar)
        self._spelling = cache(self.spelling)
        self._meanings: dict[tuple[str, ...], str] = {(_UNKNOWN,): UNKNOWN}

    def spelling(self, word: str) -> str | None:
        """The word as the model knows it. Vosk itself would drop an unknown one silently."""
        for way in (word, *self._spellings.get(word, ())):
            if all(self._model.vosk_model_find_word(part) >= 0 for part in way.split()):
                self._meanings[tuple(way.split())] = word
                return way
        return None

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        return self.spelling(word) is not None

    def prepare(self, listening: Listening) -> None:
        self._grammar(listening)

    def listen(self, listening: Listening) -> Callable[[Floats], Impression]:
        phrases, pieces = self._grammar(listening), []

        def hear(piece: Floats) -> Impression:
            pieces.append((piece.clip(-1, 1) * 32767).astype(np.int16).tobytes())
            return Impression.final(self._hear(listening, phrases, b"".join(pieces)))

        return hear

    def _hear(self, listening: Listening, phrases: str, audio: bytes) -> Hearing:
        if not phrases:
            return Hearing((), 0.0)
        # Vosk gives word confidences or alternatives, never both, so the audio is decoded twice.
        words = [
            word for part in self._decode(phrases, audio, 0) for word in part.get("result", ())
        ]
        text = self._ours([word["word"] for word in words])
        if not text:
            return Hearing((), 0.0)
        readings = {text: 0.0}
        parts = self._decode(phrases, audio, _ALTERNATIVES)
        for part in (part["alternatives"] for part in parts if part["alternatives"][0]["text"]):
            best = self._ours(part[0]["text"].split())
            for other in part[1:]:
                rival = text.replace(best, self._ours(other["text"].split()), 1)
                readings.setdefault(rival, part[0]["confidence"] - other["confidence"])
        ranked = sorted((Reading(*each) for each in readings.items()), key=lambda r: r.cost)
        distinct: dict[tuple[str, ...], Reading] = {}
        for reading in ranked:
            distinct.setdefault(listening.gist(reading.text.split()), reading)
        weighty = [word for word in words if listening.gist(self._ours([word["word"]]).split())]
        confidence = min(word["conf"] for word in weighty or words)
        return Hearing(tuple(distinct.values()), min(confidence, MOST_CONFIDENCE))

    def _decode(self, phrases: str, audio: bytes, alternatives: int) -> list[Any]:
        # A recogniser is cheap, whereas changing one's grammar can abort the process.
        recogniser = vosk.KaldiRecognizer(self._model, RATE, phrases)
        recogniser.SetWords(True)
        recogniser.SetMaxAlternatives(alternatives)
        results = [recogniser.Result()] if recogniser.AcceptWaveform(audio) else []
        parts = map(json.loads, [*results, recogniser.FinalResult()])
        return [part for part in parts if not alternatives or part.get("alternatives")]

    def _ours(self, words: Sequence[str]) -> str:
        """Turn fallback spellings back into the grammar's words, longest first."""
        ours, at = [], 0
        while at < len(words):
            ways = (way for way in self._meanings if tuple(words[at : at + len(way)]) == way)
            way = max(ways, key=len, default=(words[at],))
            ours.append(self._meanings.get(way, way[0]))
            at += len(way)
        return " ".join(ours)

    def _write_grammar(self, listening: Listening) -> str:
        """Vosk counts its bigram from these sentences, so each comes as often as it is likely."""
        known = {word: self._spelling(word) for word in listening.known}
        ways = {word: way for word, way in known.items() if way}
        first = _chances(listening, most=len(known))
        sentences = [
            ways[word]
            for word in sorted(ways)
            for _ in range(max(round(first[word] * _SENTENCES), 1))
        ]
        for word in sorted(ways, key=lambda word: (-first[word], word))[:_WORDS_WITH_PAIRS]:
            following = _chances(listening.after(word), most=_MOST_FOLLOWERS).items()
            likely = (other for other, chance in following if chance >= _LEAST_PAIR)
            sentences += [f"{ways[word]} {ways[other]}" for other in likely if other in ways]
        if sentences and self._model.vosk_model_find_word(_UNKNOWN) >= 0:
            share = sum(share for share, words in listening.mixture() if words is ENGLISH)
            sentences += [_UNKNOWN] * round(share * _SENTENCES)
        # An empty grammar would crash the library.
        return json.dumps(sentences, ensure_ascii=False) if sentences else ""


def _chances(listening: Listening, most: int) -> dict[str, float]:
    """Of the words of those kinds that have at most so many."""
    chances: dict[str, float] = defaultdict(float)
    for share, words in listening.mixture():
        if len(words.chances) <= most:
            for word, chance in words.chances.items():
                chances[word] += share * chance
    return chances


def _load(folder: Path) -> Any:
    if not all((folder / "graph" / name).is_file() for name in ("HCLr.fst", "Gr.fst")):
        raise ModelError(
            f"{folder} is not a Vosk model that can obey a grammar; name the folder of a small "
            "model, with graph/HCLr.fst and graph/Gr.fst in it."
        )
    vosk.SetLogLevel(-1)
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # The library raises nothing more specific.
        raise ModelError(
            f"Vosk cannot load {folder}; unpack the model again, to a path of ASCII characters."
        ) from error
