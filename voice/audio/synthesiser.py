"""Text to samples, in the voice that the settings name or the nearest that works."""

from collections.abc import Callable

from models.sound import Floats
from voice.audio.system_voice import SystemVoice
from voice.errors import Fault


class Synthesiser:
    def __init__(self, voice: str = "", warn: Callable[[str], None] = lambda _: None) -> None:
        self._name, self._warn = voice, warn
        self._voice: SystemVoice | None = None
        self.closed = False

    def voices(self) -> list[str]:
        return self._opened().english

    def render(self, text: str, rate: int) -> Floats:
        """At 16 kHz, with no silence at either end."""
        return self._opened().render(text, rate)

    def close(self) -> None:
        self.closed = True
        if self._voice:
            self._voice.close()

    def _opened(self) -> SystemVoice:
        if self.closed:
            raise Fault("Speech has been shut down.")
        if self._voice is None:
            self._voice = SystemVoice(self._name, self._warn)
            if self._name not in ("", self._voice.name):
                self._warn(f"There is no voice {self._name!r}; pick one with `ktane-voice check`.")
        return self._voice
