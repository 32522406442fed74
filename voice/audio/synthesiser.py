"""Text to samples, in the voice that the settings name or the next that works."""

from collections.abc import Callable, Iterator

import numpy as np

from models import catalogue, store
from models.sound import Floats, silence
from voice.audio.neural_voice import NeuralVoice
from voice.audio.system_voice import SystemVoice
from voice.errors import Fault
from voice.hearing.engines.loading import fetch_with_progress

NEURAL = NeuralVoice.name
SYSTEM = "system"
"""Stands for the system's English voice, whatever its name."""


class Synthesiser:
    def __init__(self, voice: str = "", warn: Callable[[str], None] = lambda _: None) -> None:
        """Fetches the neural voice if it is wanted. All else waits for the first use."""
        self._name, self._warn = voice or NEURAL, warn
        self._voice: NeuralVoice | SystemVoice | None = None
        self.closed = False
        if self._name == NEURAL:
            try:
                _fetch()
            except store.ModelError as error:
                self._use_system(error)

    @property
    def name(self) -> str:
        """Of the voice that is really used."""
        return self._opened().name

    def stream(self, text: str, rate: int) -> Iterator[Floats]:
        """In pieces, at 16 kHz, with no silence at either end. `rate` is in words a minute."""
        try:
            yield from self._opened().stream(text, rate)
        except store.ModelError as error:
            self._use_system(error)
            yield from self._opened().stream(text, rate)

    def render(self, text: str, rate: int) -> Floats:
        return np.concatenate([silence(0), *self.stream(text, rate)])

    def warm_up(self) -> tuple[str, ...]:
        """Returns the texts whose first pieces are worth rendering ahead."""
        try:
            return self._opened().warm_up()
        except store.ModelError as error:
            self._use_system(error)
            return self._opened().warm_up()

    def close(self) -> None:
        self.closed = True
        if self._voice:
            self._voice.close()

    def _use_system(self, error: store.ModelError) -> None:
        self._warn(f"{error} Until then, the system's voice is used.")
        self._name, self._voice = "", None

    def _opened(self) -> NeuralVoice | SystemVoice:
        if self.closed:
            raise Fault("Speech has been shut down.")
        if self._voice is None:
            self._voice = NeuralVoice() if self._name == NEURAL else self._open_system()
        return self._voice

    def _open_system(self) -> NeuralVoice | SystemVoice:
        try:
            voice = SystemVoice(self._name, self._warn)
        except Fault as fault:
            # Without a name, the neural voice has failed already.
            if not self._name:
                raise
            self._warn(f"{fault} Until then, {NEURAL} is used.")
            _fetch()
            return NeuralVoice()
        if self._name not in ("", SYSTEM, voice.name):
            self._warn(f"There is no voice {self._name!r}; pick one with `ktane-voice check`.")
        return voice


def _fetch() -> None:
    if not store.is_current(catalogue.VOICE):
        fetch_with_progress(catalogue.VOICE)
