"""Live sound around a session: who has the floor, and whose voice was that."""

from collections.abc import Callable
from math import log10

import numpy as np

from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.dialogue.understand.choose import doubted
from grammar.events import Event, Heard, Hearing, Ignored, Line, Say, Tone
from models.sound import RATE, Floats, silence
from voice.audio.clock import Clock
from voice.audio.echo import BLOCK, EchoGuard, sounds_like
from voice.audio.speaker import Speaker
from voice.audio.talk_key import KeyGate
from voice.game.session import Session
from voice.hearing.detector import FRAME
from voice.hearing.engines.engine import Engine
from voice.hearing.listener import Listener
from voice.storage.recording import Recorder

_LONGEST_WAIT = 8 * RATE
"""How long, in all, one reply waits for talk that may not be meant for us."""
_LEAST_SHARE_LEFT = 0.05
"""Of an utterance's energy. With less, it is a scrap of our echo, whatever word it sounds like."""


def voice_for(speaker: Speaker, session: Session) -> Callable[[Event], None]:
    """An observer that speaks the session's replies."""

    def speak(event: Event) -> None:
        if isinstance(event, Say):
            speaker.say(event)
        elif isinstance(event, Tone):
            speaker.sound(event)
        elif isinstance(event, Heard) and not _ends_an_answered_sentence(session.state):
            speaker.hush()

    return speak


def _ends_an_answered_sentence(state: State) -> bool:
    """The late end of the sentence that brought an answer is no reason to cut it short."""
    return bool(state.turn and state.turn.bridges and progress(state.notes).is_finished)


class Conversation:
    def __init__(
        self,
        session: Session,
        engine: Engine,
        speaker: Speaker,
        gate: KeyGate,
        recorder: Recorder | None,
    ) -> None:
        self.level = 0.0
        """The microphone's recent peak: 0 at -50 dB, 1 at full scale."""
        self.gate, self.guard = gate, EchoGuard()
        self.listener = Listener(engine, session)
        self.listener.deliver = self._deliver
        self._session, self._speaker, self._recorder = session, speaker, recorder
        self._unblocked = silence(0)
        self._clock = Clock()
        self._began = self._waited = 0
        self._tainted = self._leaked = False
        self._energy = self._energy_left = 0.0
        """Of this utterance, before and after the echo guard."""

    def feed(self, audio: Floats, played: int, arrived_at: float | None = None) -> None:
        """Audio from the microphone, with the speaker's count and the time at its arrival."""
        peak = float(np.abs(audio).max(initial=1e-9))
        self.level = min(max(1 + log10(peak) / 2.5, self.level - 0.03, 0.0), 1.0)
        audio = np.concatenate([self._unblocked, audio])
        whole = len(audio) - len(audio) % BLOCK
        near, self._unblocked = audio[:whole], audio[whole:]
        if not whole:
            return
        self._clock.advance(whole, played - len(self._unblocked))
        far = self._speaker.speech_between(self._clock.now - whole, self._clock.now)[0]
        talking = self.listener.in_utterance
        if not talking:
            self._began = self._clock.now
            self._energy = self._energy_left = 0.0
        had_echo = self.guard.echo
        cleaned = self.guard.clean(near, far, talking)
        self._energy += float(near @ near)
        self._energy_left += float(cleaned @ cleaned)
        # Until the echo was found, it passed for the player's voice.
        self._tainted = talking and (self._tainted or bool(self.guard.echo and not had_echo))
        self._leaked = talking and (self._leaked or self.guard.leaks)
        for passed in self.gate(cleaned, arrived_at):
            if self._recorder:
                self._recorder.audio((passed.clip(-1, 1) * 32767).round().astype("<i2").tobytes())
            self.listener.feed(passed)
        self._yield_floor(whole)

    def pause(self) -> None:
        """The microphone has stopped: what it gave so far still counts."""
        if self.listener.in_utterance:
            if self._recorder:
                self._recorder.note("pause")
            self.listener.pause()
        self._speaker.held, self.level = False, 0.0

    def _yield_floor(self, samples: int) -> None:
        """Speech waits while the player talks, and goes on if that was not meant for us."""
        if not (is_speaking := self._speaker.busy):
            self._waited = 0
        may_be_heard = is_speaking and self.guard.echo is not None and not self._tainted
        talking = may_be_heard and self.listener.may_be_for_us
        self._speaker.held = talking and self._waited < _LONGEST_WAIT
        self._waited += samples * self._speaker.held

    def _deliver(self, hearing: Hearing) -> None:
        may_be_ours = self.guard.echo is not False and sounds_like(hearing.text, self._overlapped())
        is_scrap = self._energy_left < _LEAST_SHARE_LEFT * self._energy
        if self._tainted or may_be_ours or (is_scrap and self.guard.echo):
            if self._recorder:
                self._recorder.note("own voice", hearing.text)
            self._session.tell(Ignored(""))
            return
        if self._leaked:
            # Our words may be mixed in with the player's.
            hearing = doubted(hearing)
            if self._recorder:
                self._recorder.note("mixed voices")
        before = self._session.state
        self._session.hear(hearing)
        if self._session.state.notes is not before.notes:
            self._waited = 0

    def _overlapped(self) -> list[Line]:
        """Our lines that the utterance could be made of. None, if it outlasted their echo."""
        reach, speech_between = self.guard.reach, self._speaker.speech_between
        ended = self._clock.now - self.listener.quiet_frames * FRAME
        if not speech_between(ended - reach, ended)[1]:
            return []
        return speech_between(min(self._began, ended) - reach, ended)[1]
