"""One game: the dialogue's state, and everyone who is told what happens in it."""

from collections.abc import Callable, Iterable

from grammar.dialogue.listening import Listening, listening
from grammar.dialogue.replies import Reply
from grammar.dialogue.state import State
from grammar.dialogue.turns import Dialogue, is_finished
from grammar.events import Event, Heard, Hearing
from grammar.expert import expert

Observer = Callable[[Event], None]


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
        self.input_observers: list[Callable[[Hearing | None], None]] = []
        """Told of each utterance that changed the state, and with None of each such silence."""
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
        changed = reply[0] is not self.state and (hearing is None or _bears_on_the_bomb(reply))
        self.state, events = reply
        for event in events:
            self.tell(event)
        for observer in self.input_observers if changed else ():
            observer(hearing)


def _bears_on_the_bomb(reply: Reply) -> bool:
    """Other talk is kept only if the next line may be read in its light."""
    state, events = reply
    return (
        isinstance(events[0], Heard)
        or bool(state.turn or state.hints)
        or state.objection is not None
    )
