"""Renders what is to be said, and hands it to the sound card a block at a time."""

import itertools
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from grammar.events import Line, Say, Tone
from models.sound import RATE, Floats, silence
from voice.audio.synthesiser import Synthesiser
from voice.errors import Fault
from voice.storage.settings import Settings

_BRISK = 1.25
_PACE_STEP = 1.15
_GAP_SECONDS = 0.08
_GROUP_GAP_SECONDS = 0.26
_REMEMBERED_BLOCKS = 1500
_WAITING_TONES = 3
_SECONDS_TO_START = 3
"""A wireless headset may take a good part of this to wake."""
_SECONDS_TO_CLOSE = 3
_NOW, _SOME_TIME = range(2)


def _tone(*notes: tuple[float, float]) -> Floats:
    parts = []
    for hertz, seconds in notes:
        phase = 2 * np.pi * hertz * np.arange(int(RATE * seconds)) / RATE
        parts.append(0.12 * np.sin(phase) * np.hanning(len(phase)))
    return np.concatenate(parts).astype(np.float32)


_STAIRS = ((587, 0.07), (784, 0.07), (1175, 0.07))
_TONES = {
    "tick": _tone((1500, 0.04)),
    "puzzled": _tone((440, 0.09), (330, 0.14)),
    "muted": _tone(*reversed(_STAIRS)),
    "unmuted": _tone(*_STAIRS),
}


@dataclass
class _Sound:
    speech: int
    """Which Say it belongs to."""
    samples: Floats
    line: Line


class Speaker:
    def __init__(self, settings: Settings, warn: Callable[[str], None]) -> None:
        self.held = False
        """While held, speech waits where it is."""
        self.played = 0
        """Samples handed over so far, silence included."""
        self._settings, self._warn = settings, warn
        self._synthesiser = Synthesiser(settings.voice, warn)
        self._jobs: queue.PriorityQueue[tuple[int, int, Callable[[], object]]]
        self._jobs, self._order = queue.PriorityQueue(), itertools.count()
        self._sounds: deque[_Sound] = deque()
        self._tone = silence(0)
        self._tones: deque[Floats] = deque(maxlen=_WAITING_TONES)
        self._history: deque[tuple[int, Floats, Line]] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._speech = self._rendered = self._spoke_until = 0
        self._failure = ""
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    @property
    def line(self) -> Line | None:
        """What is being said."""
        return next((s.line for s in self._sounds.copy() if s.speech == self._speech), None)

    @property
    def busy(self) -> bool:
        has_tone = bool(self._tones or len(self._tone))
        return self._rendered != self._speech or has_tone or self.line is not None

    def say(self, speech: Say) -> None:
        """In place of whatever was still to be said."""
        self._speech += 1
        self.held = False
        self._post(_NOW, partial(self._speak, self._speech, speech))

    def wait(self) -> None:
        """Until all has been said, or the sound card has stopped asking for it."""
        played, moved_at = self.played, time.monotonic()
        while self.busy and time.monotonic() - moved_at < _SECONDS_TO_START:
            time.sleep(0.1)
            if played != self.played:
                played, moved_at = self.played, time.monotonic()
        # The device still holds the last word.
        time.sleep(0.2)

    def hush(self) -> None:
        self.say(Say(()))

    def sound(self, tone: Tone) -> None:
        """From any thread. Tones take turns, so that a tick cannot hide the mute key's."""
        self._tones.append(_TONES[tone.name])

    def warm_up(self) -> None:
        """While there is nothing else to do, render the words that answers are made of."""
        self._post(_SOME_TIME, self._warm_up)

    def supply(self, count: int) -> Floats:
        """The next samples. Called by the sound card, so it never waits."""
        block = np.zeros(count, np.float32)
        if self._tones and not len(self._tone):
            self._tone = self._tones.popleft()
        if not self._sounds and not len(self._tone):
            self.played += count
            return block
        while self._sounds and self._sounds[0].speech != self._speech:
            self._sounds.popleft()
        if self._sounds and not self.held:
            sound = self._sounds[0]
            part, sound.samples = sound.samples[:count], sound.samples[count:]
            block[: len(part)] = part * self._settings.volume
            self._history.append((self.played, block.copy(), sound.line))
            self._spoke_until = self.played + count
            if not len(sound.samples):
                self._sounds.popleft()
        tone, self._tone = self._tone[:count], self._tone[count:]
        block[: len(tone)] += tone * self._settings.volume
        self.played += count
        return block

    def speech_between(self, start: int, stop: int) -> tuple[Floats, list[Line]]:
        """The speech that was played between two counts of samples, without the tones."""
        samples, lines = np.zeros(stop - start, np.float32), list[Line]()
        for at, block, line in reversed(self._history.copy()) if self._spoke_until > start else ():
            if at + len(block) <= start:
                break
            if at < stop:
                part = block[max(start - at, 0) : stop - at]
                samples[max(at - start, 0) :][: len(part)] = part
                lines[:0] = [] if lines and lines[0] is line else [line]
        return samples, lines

    def close(self) -> None:
        self._synthesiser.close()
        self.hush()
        # Python may abort if it exits while onnxruntime is at work.
        self._worker.join(_SECONDS_TO_CLOSE)

    def _post(self, priority: int, job: Callable[[], object]) -> None:
        self._jobs.put((priority, next(self._order), job))

    def _work(self) -> None:
        while not self._synthesiser.closed:
            try:
                self._jobs.get()[-1]()
            except Fault as fault:
                if str(fault) != self._failure and not self._synthesiser.closed:
                    self._warn(f"{fault} Until then, replies are only printed.")
                self._failure = str(fault)

    def _warm_up(self) -> None:
        for text in self._synthesiser.warm_up():
            opening = self._synthesiser.stream(text, self._settings.rate)
            self._post(_SOME_TIME, partial(next, opening))

    def _speak(self, number: int, speech: Say) -> None:
        try:
            for line in speech.lines if number == self._speech else ():
                for samples in self._synthesiser.stream(line.text, self._rate(line, speech.pace)):
                    if number != self._speech:
                        return
                    self._sounds.append(_Sound(number, samples, line))
                gap = _GAP_SECONDS if line.group is None else _GROUP_GAP_SECONDS
                self._sounds.append(_Sound(number, silence(gap / _PACE_STEP**speech.pace), line))
        finally:
            self._rendered = number

    def _rate(self, line: Line, pace: int) -> int:
        style = _BRISK if line.brisk else 1.0
        return round(self._settings.rate * style * _PACE_STEP**pace)
