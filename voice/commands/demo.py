"""`ktane-voice demo`: a random bomb, spoken by a synthetic voice and really recognised."""

import sys
from collections import Counter
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from random import Random

from grammar.dialogue.reply.board import board_of
from grammar.dialogue.reply.prompts import prompt
from grammar.dialogue.turns import Dialogue
from grammar.events import Event, Line, Say, Solved
from grammar.rehearsal import SILENCE, Player, edgework_of, random_bomb, random_casing
from models.sound import silence
from voice.audio.sound_card import SoundCard
from voice.audio.speaker import Speaker
from voice.audio.synthesiser import Synthesiser
from voice.commands.modules import lookalike_named, module_named
from voice.display.printing import printer, warn
from voice.display.terminal import print_board
from voice.errors import Fault
from voice.game.session import Session
from voice.hearing.engines.loading import load_engine
from voice.hearing.listener import Listener
from voice.storage.settings import Settings

_MOST_UTTERANCES = 60
_TRIES_ALOUD = 2
_MOST_SHARE_TYPED = 1 / 3


@dataclass(frozen=True)
class Options:
    engine: str = "auto"
    vosk_model: str | None = None
    json: bool = False
    seed: int | None = None
    module: str | None = None
    typed: bool = False
    aloud: Settings | None = None
    """The voice and the speaker to play it through."""


def demo(options: Options) -> None:
    session, random = Session(verbatim=[printer(options.json)]), Random(options.seed)
    players = _players(options.module, session.dialogue, random)
    with ExitStack() as cleanup:
        stage = _Stage(session, options, random, cleanup)
        missed = [player.module.title for player in players if not stage.play(player)]
    if stage.spoken:
        warn(f"Lines spoken: {stage.spoken}. Typed, after two tries aloud: {stage.given_up}.")
    if missed or stage.given_up > _MOST_SHARE_TYPED * stage.spoken:
        raise Fault(
            f"The demo was misunderstood in {', '.join(missed) or 'too many lines'}; "
            "try your own voice with `ktane-voice check`."
        )


def _players(name: str | None, dialogue: Dialogue, random: Random) -> list[Player]:
    """One for each module of a random bomb, or for the module that is named."""
    modules = list(dialogue.language.modules.values())
    bomb = random_bomb(modules, random) if name is None else [module_named(name, dialogue)]
    casing = random_casing(random)
    if name and (lookalike := lookalike_named(name, bomb[0])):
        return [Player(bomb[0], casing, lookalike.deal(random, edgework_of(casing)))]
    return [Player.facing(module, casing, random) for module in bomb]


class _Stage:
    """Carries the player's words to the assistant, and both sides to the audience."""

    def __init__(
        self, session: Session, options: Options, random: Random, cleanup: ExitStack
    ) -> None:
        self._session, self._random = session, random
        self.spoken = self.given_up = 0
        self._draws = sys.stdout.isatty() and not options.json
        self._events: list[Event] = []
        session.observers.append(self._events.append)
        self._listener: Listener | None = None
        self._speaker: Speaker | None = None
        if not options.typed:
            self._listener = Listener(
                load_engine(options.engine, options.vosk_model, warn), session
            )
            self._voice = cleanup.enter_context(closing(Synthesiser(warn=warn)))
            self._speaker = _open_speaker(options.aloud, cleanup) if options.aloud else None

    def play(self, player: Player) -> bool:
        """Whether the answers given were those of the puzzle itself."""
        given: list[str] = []
        tries = Counter[tuple[str, str]]()
        for _ in range(_MOST_UTTERANCES):
            if (words := player.reply(self._session.state)) is None:
                break
            self._events.clear()
            moment = (words, f"{len(given)} {prompt(self._session.state.notes)}")
            tries[moment] += 1
            self._utter(words, tries[moment])
            given += [event.data["answer"] for event in self._events if isinstance(event, Solved)]
            for event in self._events:
                self._sound(event)
        is_right, answers = given == player.answers, "; ".join(player.answers)
        warn(f"Right: {answers}." if is_right else f"Wrong: it should have been {answers}.")
        if self._draws:
            print_board(board_of(self._session.state))
        return is_right

    def _utter(self, words: str, attempt: int) -> None:
        if words == SILENCE:
            self._session.fall_silent()
        elif self._listener is None:
            self._session.type(words)
        elif attempt > _TRIES_ALOUD:
            self.given_up += 1
            warn(f"Not understood aloud, so it is typed: {words}")
            self._session.type(words)
        else:
            self.spoken += attempt == 1
            self._sound(Say((Line(words),), pace=-1))
            speech = self._voice.render(words, self._random.randint(140, 175))
            for audio in (silence(0.3), speech, silence(1)):
                self._listener.feed(audio)

    def _sound(self, event: Event) -> None:
        if self._speaker and isinstance(event, Say):
            self._speaker.say(event)
            self._speaker.wait()


def _open_speaker(settings: Settings, cleanup: ExitStack) -> Speaker | None:
    speaker = cleanup.enter_context(closing(Speaker(settings, warn)))
    with suppress(Fault):
        card = cleanup.enter_context(closing(SoundCard(warn)))
        card.open_output(settings.output, speaker.supply)
        return speaker
    return None
