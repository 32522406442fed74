"""`ktane-voice demo`: a random bomb, spoken by a synthetic voice and really recognised."""

from contextlib import ExitStack, closing, suppress
from random import Random

from grammar.dialogue.rehearsal import Player, random_edgework
from grammar.events import Event, Line, Say, Solved
from models.sound import silence
from voice.audio.sound_card import SoundCard
from voice.audio.speaker import Speaker
from voice.audio.synthesiser import Synthesiser
from voice.display.printing import printer, warn
from voice.errors import Fault
from voice.game.session import Session
from voice.hearing.engines.engine import Engine
from voice.hearing.listener import Listener
from voice.storage.settings import Settings

_MOST_UTTERANCES = 40


def demo(engine: Engine, random: Random, json: bool, aloud: Settings | None) -> None:
    """`aloud` holds the voice and the speaker to play it through."""
    events: list[Event] = []
    session = Session(observers=[printer(json), events.append])
    listener, edgework = Listener(engine, session), random_edgework(random)
    with ExitStack() as cleanup:
        synthesiser = cleanup.enter_context(closing(Synthesiser(warn=warn)))
        speaker = _open_speaker(aloud, cleanup) if aloud else None
        for script in session.dialogue.language.scripts.values():
            player, given = Player.facing(script, edgework, random), []
            for _ in range(_MOST_UTTERANCES):
                if (words := player.reply(session.state)) is None:
                    break
                _play(speaker, Say((Line(words),), pace=-1))
                events.clear()
                for audio in (silence(0.3), synthesiser.render(words, random.randint(140, 175))):
                    listener.feed(audio)
                listener.feed(silence(1))
                given += [event.data["answer"] for event in events if isinstance(event, Solved)]
                for event in events:
                    _play(speaker, event)
            if given != [player.answer]:
                raise Fault(
                    f"The demo's {script.title} should have given {player.answer}; its own "
                    "voice was misheard, so try your own with `ktane-voice check`."
                )
            warn(f"{script.title}: {player.answer} is right.")


def _open_speaker(settings: Settings, cleanup: ExitStack) -> Speaker | None:
    speaker = cleanup.enter_context(closing(Speaker(settings, warn)))
    with suppress(Fault):
        card = cleanup.enter_context(closing(SoundCard(warn)))
        card.open_output(settings.output, speaker.supply)
        return speaker
    return None


def _play(speaker: Speaker | None, event: Event) -> None:
    if speaker and isinstance(event, Say):
        speaker.say(event)
        speaker.wait()
