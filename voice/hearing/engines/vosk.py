"""Vosk, held to the grammar as far as its bigram model can be. The parser checks the rest."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from grammar.events import Hearing, Reading
from grammar.syntax.graph import Position
from grammar.words.tokens import SPELLINGS
from models.sound import RATE, Floats
from models.store import ModelError

_UNKNOWN = "[unk]"
_ALTERNATIVES = 6


class VoskEngine:
    def __init__(self, folder: Path, spellings: Mapping[str, Sequence[str]] = SPELLINGS) -> None:
        self._model = _load(folder)
        self._spellings = spellings
        self._grammar = lru_cache(maxsize=8)(self._write_grammar)
        self._meanings: dict[tuple[str, ...], str] = {}

    def spelling(self, word: str) -> str | None:
        """The word as the model knows it. Vosk itself would drop an unknown one silently."""
        for way in (word, *self._spellings.get(word, ())):
            if all(self._model.vosk_model_find_word(part) >= 0 for part in way.split()):
                self._meanings[tuple(way.split())] = word
                return way
        return None

    def learn(self, word: str, examples: Iterable[Floats]) -> bool:
        return self.spelling(word) is not None

    def listen(self, grammar: Position) -> Callable[[Floats], Hearing]:
        phrases, pieces = self._grammar(grammar), []

        def hear(piece: Floats) -> Hearing:
            pieces.append((piece.clip(-1, 1) * 32767).astype(np.int16).tobytes())
            return self._hear(phrases, b"".join(pieces)) if phrases else Hearing((), 0.0)

        return hear

    def _hear(self, phrases: str, audio: bytes) -> Hearing:
        # Vosk gives word confidences or alternatives, never both, so the audio is decoded twice.
        words = [
            word for part in self._decode(phrases, audio, 0) for word in part.get("result", ())
        ]
        text = self._ours([word["word"] for word in words])
        if not text or _UNKNOWN in text:
            return Hearing((Reading(text),) if text else (), 0.0)
        readings = {text: 0.0}
        parts = self._decode(phrases, audio, _ALTERNATIVES)
        for part in (part["alternatives"] for part in parts if part["alternatives"][0]["text"]):
            best = self._ours(part[0]["text"].split())
            for other in part[1:]:
                rival = text.replace(best, self._ours(other["text"].split()), 1)
                readings.setdefault(rival, part[0]["confidence"] - other["confidence"])
        ranked = sorted((Reading(*each) for each in readings.items()), key=lambda r: r.cost)
        return Hearing(tuple(ranked), min(word["conf"] for word in words))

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

    def _write_grammar(self, start: Position) -> str:
        """Sentences that between them hold every pair of words that may follow each other."""
        spell = lru_cache(maxsize=None)(self.spelling)
        phrases: dict[tuple[str, str], str] = {}
        waiting: list[tuple[Position, tuple[str, ...]]] = [(start, ())]
        seen = set()
        for position, words in waiting:
            for word in position.costs:
                if (way := spell(word)) is None:
                    continue
                phrases.setdefault((words[-1] if words else "", way), " ".join((*words, way)))
                if (key := (position.after(word), way)) not in seen:
                    seen.add(key)
                    waiting.append((key[0], (*words, way)))
        unknown = [_UNKNOWN] if self._model.vosk_model_find_word(_UNKNOWN) >= 0 else []
        # An empty grammar would crash the library.
        return json.dumps([*phrases.values(), *unknown], ensure_ascii=False) if phrases else ""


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
