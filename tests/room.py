"""The real conversation in a simulated room, whose echo a test can delay, stretch and turn up."""

import time

import numpy as np

from models.sound import RATE, silence
from tests.talk import Talk
from voice.audio.speaker import Speaker
from voice.audio.talk_key import KeyGate
from voice.game.conversation import Conversation, voice_for
from voice.storage.recording import Recorder, Start
from voice.storage.settings import Settings

_MICROPHONE_BLOCK, _SPEAKER_BLOCK = 1024, 320
_KERNEL = np.arange(-15, 17)


class Room:
    def __init__(self, engine, folder):
        self.delay = 0.28
        """Seconds from handing a sample over to getting it back."""
        self.gain = 0.3
        self.drift = 0.0
        """Seconds that the delay grows by in each second."""
        self.game = Talk()
        self.speaker = Speaker(Settings(), warn=print)
        self.game.observers.append(voice_for(self.speaker, self.game))
        recorder = Recorder(folder, Start(rules={}, synonyms={}), warn=print)
        self.game.record(recorder)
        self._recorder = recorder
        self.conversation = Conversation(self.game, engine, self.speaker, KeyGate("", ""), recorder)
        self._random = np.random.default_rng(0)
        self._played = silence(1)
        self._now = len(self._played)

    def type(self, *lines):
        for line in lines:
            self._recorder.note("typed", line)
            self.game(line)
            self._wait_for_rendering()

    def wait(self, seconds):
        self.speak(silence(seconds))

    def wait_for_quiet(self):
        """Returns how long the reply took."""
        start = self._now
        while self.speaker.busy:
            self.wait(0.06)
        seconds = (self._now - start) / RATE
        self.wait(1)
        return seconds

    def speak(self, audio, stall=False):
        """With `stall`, the microphone's blocks all arrive at the end."""
        audio = np.pad(audio, (0, -len(audio) % _MICROPHONE_BLOCK))
        waiting = []
        for block in audio.reshape(-1, _MICROPHONE_BLOCK):
            hiss = self._random.normal(0, 3e-4, len(block))
            waiting.append((block + self._echo() + hiss).astype(np.float32))
            while waiting and not stall:
                self.conversation.feed(waiting.pop(), self.speaker.played)
        for block in waiting:
            self.conversation.feed(block, self.speaker.played)

    def close(self):
        self.speaker.close()
        self._recorder.close()

    def _wait_for_rendering(self):
        """Time stands still meanwhile, so that every run is the same."""
        while self.speaker._rendered != self.speaker._speech:
            time.sleep(0.002)

    def _echo(self):
        self._wait_for_rendering()
        start, self._now = self._now, self._now + _MICROPHONE_BLOCK
        while len(self._played) < self._now:
            self._played = np.concatenate([self._played, self.speaker.supply(_SPEAKER_BLOCK)])
        self.delay += self.drift * _MICROPHONE_BLOCK / RATE
        whole, fraction = divmod(start - self.delay * RATE, 1)
        kernel = np.sinc(_KERNEL - fraction) * np.hanning(len(_KERNEL))
        played = self._played[int(whole) + _KERNEL[0] :][: _MICROPHONE_BLOCK + len(_KERNEL) - 1]
        return self.gain * np.correlate(played, kernel)
