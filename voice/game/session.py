"""One game: the dialogue's state, and everyone who is told what happens in it."""

from collections.abc import Callable, Iterable

from grammar.dialogue.language.listening import Listening, listening
from grammar.dialogue.notes.state import State
from grammar.dialogue.reply.report import Reply
from grammar.dialogue.turns import Dialogue, is_finished
from grammar.dialogue.understand.reasons import reasons
from grammar.events import Event, Heard, Hearing, Silence, discreet
from grammar.expert import expert
from voice.storage.recording import Recorder

Observer = Callable[[Event], None]


class Session:
    """Live play, typing and replay all come through here."""

    def __init__(
        self,
        dialogue: Dialogue | None = None,
        state: State | None = None,
        observers: Iterable[Observer] = (),
        verbatim: Iterable[Observer] = (),
    ) -> None:
        self.dialogue = dialogue or expert()
        self.state = state or State()
        self.observers = list(observers)
        """Told only the words that were used."""
        self.verbatim = list(verbatim)
        """Told all words, which the player must have asked for."""
        self.keepers: list[Callable[[State], None]] = []
        """Told of each new state, before anyone hears the reply."""
        self.debugger: Callable[[list[str]], None] | None = None
        """Told why each line is read as it is."""
        self._foreseen: tuple[State, Hearing, Reply] | None = None

    @property
    def patience(self) -> float | None:
        """Seconds from the player's last word until `fall_silent` is next due, if it is."""
        return self.dialogue.patience(self.state)

    @property
    def listening(self) -> Listening:
        return listening(self.dialogue.language, self.state)

    def record(self, recorder: Recorder) -> None:
        self.verbatim.append(recorder)
        self.keepers.append(recorder.follow)

    def foresee(self, hearing: Hearing) -> Reply:
        """What hearing this would lead to. The work is kept, in case it is then heard."""
        if not (
            self._foreseen and self._foreseen[0] is self.state and self._foreseen[1] is hearing
        ):
            self._foreseen = (self.state, hearing, self.dialogue.hear(self.state, hearing))
        return self._foreseen[2]

    def would_take(self, hearing: Hearing) -> bool:
        return isinstance(self.foresee(hearing)[1][0], Heard)

    def is_finished(self, hearing: Hearing) -> bool:
        return is_finished(self.state, self.foresee(hearing))

    def hear(self, hearing: Hearing) -> None:
        if self.debugger and hearing.readings and not self.state.stopped:
            self.debugger(reasons(self.dialogue.language, self.state, hearing))
        self._commit(self.foresee(hearing))

    def type(self, text: str) -> None:
        self.hear(Hearing.typed(text))

    def fall_silent(self) -> None:
        reply = self.dialogue.after_silence(self.state)
        if reply[0] != self.state:
            self.tell(Silence())
        self._commit(reply)

    def tell(self, event: Event) -> None:
        for observer in self.observers:
            observer(discreet(event))
        for observer in self.verbatim:
            observer(event)

    def _commit(self, reply: Reply) -> None:
        before, (self.state, events) = self.state, reply
        if self.keepers and self.state != before:
            for keeper in self.keepers:
                keeper(self.state)
        for event in events:
            self.tell(event)
