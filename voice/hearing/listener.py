"""Finds the utterances in a stream of audio, and ends each as early as the grammar allows."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import inf
from statistics import fmean
from typing import NamedTuple, Protocol

import numpy as np

from grammar.dialogue.language.listening import Listening
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.choose import CERTAIN, NEAR_MISS
from grammar.events import Hearing
from models.sound import RATE, Floats
from voice.hearing.detector import ENDS_BELOW, FRAME, STARTS_ABOVE, VoiceDetector
from voice.hearing.engines.engine import Engine, Impression
from voice.hearing.recent import Recent

FRAME_SECONDS = FRAME / RATE

# All in frames.
_LEAD_IN = 16
_ROOM = 64
_THINKING_TIME = 2
_A_REAL_PAUSE = 8
_LONGEST_SECOND_LOOK = round(8 / FRAME_SECONDS)
_LONGEST_PIECE = round(10 / FRAME_SECONDS)
_LONGEST_UTTERANCE = round(30 / FRAME_SECONDS)
_FORGOTTEN = round(4 / FRAME_SECONDS)

_CLEAR_OF_NOISE = 300
"""The ratio of powers, between a voice at its loudest and the room."""
_NOTHING = Impression.final(Hearing((), 0.0))


class Pauses(NamedTuple):
    """In frames."""

    between_pieces: int = 1
    """Recognising starts here, so that it is done by the time that a pause ends the turn."""
    after_values: int = 4
    after_a_sentence: int = 14
    """A player who talks in sentences may go on after a comma; one who reads bare values, not."""
    full: int = 20


class Session(Protocol):
    state: State

    @property
    def listening(self) -> Listening: ...

    @property
    def patience(self) -> float | None: ...

    def would_take(self, hearing: Hearing) -> bool: ...

    def is_finished(self, hearing: Hearing) -> bool: ...

    def hear(self, hearing: Hearing) -> None: ...

    def fall_silent(self) -> None: ...


class Listener:
    """Time here is counted in audio, so a file and a microphone give the same turns."""

    def __init__(
        self,
        engine: Engine,
        session: Session,
        detector: VoiceDetector | None = None,
        pauses: Pauses | None = None,
    ) -> None:
        self.deliver: Callable[[Hearing], None] = session.hear
        self.quiet_frames = 0
        self._paused = 0
        """For how many frames, before this piece of the utterance."""
        self._engine, self._session = engine, session
        self._pauses = pauses or Pauses()
        self._detect = detector or VoiceDetector()
        self._unframed = np.zeros(0, np.float32)
        self._lead_in: deque[Floats] = deque(maxlen=_LEAD_IN)
        self._room: deque[float] = deque(maxlen=_ROOM)
        """The power of the latest frames with no voice."""
        self._piece: list[tuple[float, Floats]] = []
        self._hear: Callable[[Floats], Impression] | None = None
        self._impression = _NOTHING
        self._recognised: list[Floats] = []
        self._recent = Recent()
        self._state: State | None = None
        self._waited, self._patience = 0, inf
        self._follow_state()

    @property
    def in_utterance(self) -> bool:
        return self._hear is not None

    @property
    def may_be_for_us(self) -> bool:
        """Whether there is an utterance whose start has not already shown it to be other talk."""
        return self.in_utterance and not self._is_other_talk

    @property
    def _is_other_talk(self) -> bool:
        """The small ear garbles most real sentences, so its word alone is not enough."""
        first, is_taken = self._impression.first, self._session.would_take
        is_garbled = bool(first.readings) and first.confidence < NEAR_MISS
        return is_garbled and not is_taken(self._impression.considered())

    @property
    def _power(self) -> float:
        return max((float(frame @ frame) for frame in self._recognised), default=0.0)

    def feed(self, audio: Floats) -> None:
        audio = np.concatenate([self._unframed, audio])
        whole = len(audio) - len(audio) % FRAME
        self._unframed = audio[whole:]
        for frame in audio[:whole].reshape(-1, FRAME):
            self._take(frame)

    def pause(self) -> None:
        """The audio stops here, for now."""
        if self._piece:
            self._recognise(len(self._piece))
        self._end()
        self._lead_in.clear()
        self._detect.reset()

    def _take(self, frame: Floats) -> None:
        voice = self._detect(frame)
        if voice >= (ENDS_BELOW if self.in_utterance else STARTS_ABOVE):
            if not self._piece:
                self._paused = self.quiet_frames if self.in_utterance else 0
            self.quiet_frames = 0
            self._hear = self._hear or self._engine.listen(self._session.listening)
            self._piece += [(1.0, earlier) for earlier in self._lead_in]
            self._lead_in.clear()
        else:
            self.quiet_frames += 1
            self._room.append(float(frame @ frame))
        if self._piece or not self.quiet_frames:
            self._piece.append((voice, frame))
        else:
            self._lead_in.append(frame)

        if self._piece and self.quiet_frames >= self._pauses.between_pieces:
            self._end_piece()
        elif len(self._piece) >= _LONGEST_PIECE:
            later_half = range(_LONGEST_PIECE // 2, len(self._piece) - 1)
            self._recognise(min(later_half, key=lambda index: self._piece[index][0]))
        if self._is_over():
            self._end()
        if self.quiet_frames == self._pauses.full:
            self._look_again()
        if self.quiet_frames >= self._pauses.full or len(self._recognised) >= _LONGEST_UTTERANCE:
            self._end()
        if self.quiet_frames == _FORGOTTEN:
            self._recent = Recent()
        self._wait()

    def _end_piece(self) -> None:
        """Music stirs the detector in a pause, and must not make one turn of two lines."""
        before, length = self._impression.first.text, len(self._piece)
        self._recognise(length)
        if before and self._impression.first.text == before and self._paused >= _A_REAL_PAUSE:
            self.quiet_frames = min(max(length, self._paused), self._pauses.full)

    def _is_over(self) -> bool:
        first = self._impression.first
        if not first.readings or self._piece:
            return False
        is_bare = self._session.listening.is_bare
        # Asked before the pause is out, since the session keeps the reply that it works out.
        if self.quiet_frames < self._pause(is_bare(first.text)) - _THINKING_TIME:
            return False
        hearing = self._impression.considered()
        is_finished = bool(hearing.readings) and self._session.is_finished(hearing)
        return is_finished and self.quiet_frames >= self._pause(is_bare(hearing.text))

    def _pause(self, is_bare: bool) -> int:
        return self._pauses.after_values if is_bare else self._pauses.after_a_sentence

    def _wait(self) -> None:
        """A silence runs from the last word, or from whatever changed the state after it."""
        self._waited = self._waited + 1 if self.quiet_frames else 0
        if self.in_utterance:
            return
        if self._session.state is not self._state:
            self._waited = 0
            self._follow_state()
        if self._waited * FRAME_SECONDS >= self._patience:
            before, self._patience = self._session.state, inf
            self._session.fall_silent()
            if self._session.state == before:
                self._state = self._session.state

    def _follow_state(self) -> None:
        self._state, self._patience = self._session.state, self._session.patience or inf
        self._engine.prepare(self._session.listening)

    def _recognise(self, count: int) -> None:
        frames = [frame for _, frame in self._piece[:count]]
        self._piece = self._piece[count:]
        self._hear = self._hear or self._engine.listen(self._session.listening)
        self._recognised += frames
        self._impression = self._weighed(self._hear(np.concatenate(frames)))

    def _weighed(self, impression: Impression) -> Impression:
        first, considered = impression
        weighed = partial(self._recent.weighed, power=self._power)

        def weigh_again() -> Hearing:
            hearing = considered()
            return weighed(hearing, is_word_for_word=hearing is not first)

        return Impression(weighed(first), cache(weigh_again))

    def _look_again(self) -> None:
        """In noise the detector can cut a word in two, or miss a soft last one.

        So an unfinished turn is heard once more, in one piece and with its pause.
        """
        first, frames = self._impression.considered(), [*self._recognised, *self._lead_in]
        is_worth_it = len(frames) <= _LONGEST_SECOND_LOOK and not self._recent.amid_talk
        if not (first.readings and self._lead_in and is_worth_it):
            return
        hear = self._engine.listen(self._session.listening)
        second = self._weighed(hear(np.concatenate(frames))).considered()
        # Other talk must not get two even chances.
        credible = first.confidence >= NEAR_MISS or second.confidence >= CERTAIN
        if credible and self._session.is_finished(second):
            self._impression = Impression.final(second)
            self._lead_in.clear()

    def _is_noisy(self) -> bool:
        """Judged by a full pause, which follows any row that stops short."""
        if not self.in_utterance or self.quiet_frames < self._pauses.full:
            return False
        return self._power < _CLEAR_OF_NOISE * fmean(self._room)

    def _end(self) -> None:
        hearing, spoke = self._impression.considered(), self.in_utterance
        if self._is_noisy():
            hearing = replace(hearing, may_lack_words=True)
        self._recent.note(hearing, self._power, self._is_other_talk)
        self._hear, self._impression, self._recognised = None, _NOTHING, []
        if spoke:
            self.deliver(hearing)
            self._follow_state()
