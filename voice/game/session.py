"""One game: the dialogue's state, and everyone who is told what happens in it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from grammar.dialogue.listening import Listening, listening
from grammar.dialogue.replies import Reply
from grammar.dialogue.state import State
from grammar.dialogue.turns import Dialogue, is_finished
from grammar.events import Event, Heard, Hearing, Reading
from grammar.expert import expert

Observer = Callable[[Event], None]
_OTHER_TALK = (Reading("gossip"),)


class Session:
    """Live play, typing and replay all come through here."""

    def __init__(
        self,
        dialogue: Dialogue | None = None,
        state: State | None = None,
        observers: Iterable[Observer] = (),
    ) -> None:
        self.dialogue = dialogue or expert()
        self.state = state or State()
        self.observers = list(observers)
        self.input_observers: list[Callable[[Hearing | None, State], None]] = []
        """Told of each utterance, or with None each silence, that leads to another state."""
        self._foreseen: tuple[State, Hearing, Reply] | None = None

    @property
    def patience(self) -> float | None:
        """Seconds from the player's last word until `fall_silent` is next due, if it is."""
        return self.dialogue.patience(self.state)

    @property
    def listening(self) -> Listening:
        return listening(self.dialogue.language, self.state)

    def foresee(self, hearing: Hearing) -> Reply:
        """What hearing this would lead to. The work is kept, in case it is then heard."""
        if not (
            self._foreseen and self._foreseen[0] is self.state and self._foreseen[1] is hearing
        ):
            self._foreseen = (self.state, hearing, self.dialogue.hear(self.state, hearing))
        return self._foreseen[2]

    def is_finished(self, hearing: Hearing) -> bool:
        return is_finished(self.state, self.foresee(hearing))

    def hear(self, hearing: Hearing) -> None:
        self._commit(hearing, self.foresee(hearing))

    def type(self, text: str) -> None:
        self.hear(Hearing.typed(text))

    def fall_silent(self) -> None:
        self._commit(None, self.dialogue.after_silence(self.state))

    def tell(self, event: Event) -> None:
        for observer in self.observers:
            observer(event)

    def _commit(self, hearing: Hearing | None, reply: Reply) -> None:
        if self.input_observers and reply[0] != self.state:
            kept = hearing and self._discreet(hearing, reply)
            for observer in self.input_observers:
                observer(kept, reply[0])
        self.state, events = reply
        for event in events:
            self.tell(event)

    def _discreet(self, hearing: Hearing, reply: Reply) -> Hearing:
        """Other talk loses its words, unless the next line may be read in their light."""
        if isinstance(reply[1][0], Heard):
            return hearing
        wordless = replace(hearing, readings=_OTHER_TALK)
        return wordless if self.dialogue.hear(self.state, wordless)[0] == reply[0] else hearing
