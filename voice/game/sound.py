"""Sets up live sound from the settings, and carries on with whatever part of it works."""

import time
from collections.abc import Callable
from functools import partial

from grammar.events import Line, Say, Tone
from models.sound import Floats
from models.store import ModelError
from voice.audio.devices import NOUNS, Kind, NoSuchDevice, silence_library_messages
from voice.audio.sound_card import SoundCard
from voice.audio.speaker import Speaker
from voice.audio.talk_key import KeyGate
from voice.display.printing import warn
from voice.display.status import METER_STEPS, Activity, Status
from voice.errors import Fault, InputError
from voice.game.conversation import Conversation, voice_for
from voice.game.large_ear import Arrival
from voice.game.learning import learn_synonyms
from voice.game.session import Session
from voice.hearing.engines.both import BothEars
from voice.hearing.engines.engine import Engine
from voice.hearing.engines.loading import load_engine, load_small_ear, wants_large_ear
from voice.storage.recording import Recorder
from voice.storage.settings import Settings

_STOPPED_SECONDS = 1.0
_SECONDS_BEFORE_REST = 3.0


class Sound:
    def __init__(
        self,
        settings: Settings,
        named_devices: frozenset[str],
        session: Session,
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        """`post` runs a task on the main thread."""
        self.conversation: Conversation | None = None
        self._settings, self._named, self._session = settings, named_devices, session
        self._post = post
        self._speaker = Speaker(settings, warn)
        self._card = SoundCard(
            lambda message: post(partial(self._announce, message)),
            lambda kind: post(partial(self._welcome, kind)),
        )
        self._gate = KeyGate(settings.talk_key, settings.mute_key, self._sound_mute)
        self._engine: Engine | None = None
        self._arrival: Arrival | None = None
        self._recorder: Recorder | None = None
        self._fed_at = self._active_at = time.monotonic()

    @property
    def status(self) -> Status:
        talk, microphone, settings = self.conversation, self._card.name("input"), self._settings
        if not (talk and microphone):
            return Status(Activity.NO_MICROPHONE)
        level, coming = round(talk.level * METER_STEPS), self._arrival and self._arrival.progress
        showing = partial(Status, microphone=microphone, level=level, coming=coming or "")
        if self._gate.muted:
            return showing(Activity.MUTED, key=settings.mute_key)
        if talk.listener.in_utterance:
            return showing(Activity.HEARING)
        if settings.talk_key and self._gate.is_shut:
            return showing(Activity.KEY_UP, key=settings.talk_key)
        return showing(Activity.SPEAKING if self._speaker.line else Activity.LISTENING)

    @property
    def is_deaf(self) -> bool:
        stopped = time.monotonic() - self._fed_at > _STOPPED_SECONDS
        return self.conversation is not None and (self._gate.muted or stopped)

    @property
    def group(self) -> int | None:
        line = self._speaker.line
        return line.group if line else None

    def open(self) -> None:
        silence_library_messages()
        card, settings = self._card, self._settings
        speak = partial(card.open_output, supply=self._speaker.supply)
        if self._try("output", settings.output, speak):
            self._start_speaking()
        if self._try("input", settings.input, partial(card.open_input, receive=self._receive)):
            self._load_engine()

    def start(self, recorder: Recorder | None) -> None:
        self._recorder = recorder
        self._start_listening()
        self._card.watch()

    def tend(self) -> None:
        if self.conversation and time.monotonic() - self._fed_at > _STOPPED_SECONDS:
            self.conversation.pause()
        talk = self.conversation
        hearing = talk is not None and talk.listener.in_utterance
        if self._arrival and not hearing:
            self._arrival.tend()
        self._card.in_use = hearing or (self._speaker.busy and bool(self._card.name("output")))
        # The echo guard needs the two streams to keep in step, unless there is no echo.
        if self._speaker.busy or hearing or (talk and talk.guard.echo is not False):
            self._active_at = time.monotonic()
        self._card.rest_output(time.monotonic() - self._active_at > _SECONDS_BEFORE_REST)

    def finish_speaking(self) -> None:
        self._card.rest_output(False)
        self._speaker.wait()

    def close(self) -> None:
        if self._arrival:
            self._arrival.close()
        self._gate.close()
        self._speaker.close()
        self._card.close()

    def _start_speaking(self) -> None:
        self._session.observers.insert(0, voice_for(self._speaker, self._session))
        self._speaker.warm_up()

    def _load_engine(self) -> None:
        choice = (self._settings.engine, self._settings.vosk_model)
        self._engine = (
            BothEars(load_small_ear()) if wants_large_ear(*choice) else load_engine(*choice)
        )
        learn_synonyms(self._engine, self._session.dialogue.language, warn)

    def _start_listening(self) -> None:
        if self._engine:
            self._fed_at = time.monotonic()
            self.conversation = Conversation(
                self._session, self._engine, self._speaker, self._gate, self._recorder
            )
            warn(f"Listening on {self._card.name('input')}. Ctrl-C ends the game.")
        if isinstance(self._engine, BothEars):
            self._arrival = Arrival(self._engine, self._recorder)

    def _welcome(self, kind: Kind) -> None:
        """A device that was missing at the start has been plugged in."""
        if kind == "output":
            self._start_speaking()
        else:
            try:
                self._load_engine()
            except (Fault, ModelError) as error:
                warn(f"{error} Typing still works.")
                return
            self._start_listening()
        self._announce(f"The {NOUNS[kind]} is ready.")

    def _try(self, kind: Kind, name: str, open_device: Callable[[str], None]) -> bool:
        try:
            open_device(name)
        except NoSuchDevice as error:
            if kind in self._named:
                raise InputError(str(error)) from error
            warn(f"{error} The default is used instead.")
            return self._try(kind, "", open_device)
        except Fault as fault:
            fallback = "type what you would say" if kind == "input" else "replies are only printed"
            warn(f"{fault} Until then, {fallback}.")
            return False
        return True

    def _receive(self, audio: Floats) -> None:
        if self.conversation:
            self._fed_at = time.monotonic()
            self._post(partial(self.conversation.feed, audio, self._speaker.played, self._fed_at))

    def _sound_mute(self, is_muted: bool) -> None:
        """At once, from the keys' thread, since the main one may be recognising."""
        if self._card.name("output"):
            self._speaker.sound(Tone("muted" if is_muted else "unmuted"))
            self._card.rest_output(False)

    def _announce(self, message: str) -> None:
        """The game covers the terminal, so faults are also said aloud."""
        warn(message)
        if not self._speaker.busy:
            self._session.tell(Say((Line(message.split(";")[0].rstrip(".") + "."),)))
