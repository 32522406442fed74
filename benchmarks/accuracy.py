"""Phrases, whole modules and other talk, through the product's own listener and dialogue."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.engines import BASELINE, engine_named
from benchmarks.rig.voices import HELD_OUT, say
from benchmarks.speech import GAME_SOUNDS, QUIET, Speech, cough, load, random_peak
from benchmarks.trials import RECORDED, STATES, Trial, module_trials, phrase_trials, real_trials
from grammar.api.doubts import checks
from grammar.api.steps import Ask, Check
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import State
from grammar.events import Event, Heard, Hearing, Say, Solved
from grammar.expert import expert
from grammar.rehearsal import SILENCE, Player, random_casing
from models.manifest import read_packs
from models.sound import RATE, Floats
from voice.game.session import Session
from voice.hearing.detector import FRAME, VoiceDetector
from voice.hearing.listener import Listener

Row = dict[str, Any]
RIGHT, ASKED, WRONG = OUTCOMES = ("right", "asked again", "wrongly accepted")
_MOST_TURNS = 40
_SECONDS_A_WORD = 1 / 3
_REACTION_SECONDS = 0.4
_CHAT = Path(__file__).parent.parent / "tests" / "cases" / "chat.txt"

DIALOGUE = expert()
_speech = cache(Speech)
_detector = cache(VoiceDetector)


@dataclass(frozen=True)
class Job:
    part: str
    engine: str
    condition: str
    narrowband: bool
    count: int
    folder: Path
    seed: int
    vosk_folder: Path | None = None

    @property
    def speech(self) -> Speech:
        return _speech(self.folder / "dev")

    def listener(self, session: Session) -> Listener:
        (detector := _detector()).reset()
        if self.engine == BASELINE:
            from benchmarks.baseline import baseline_listener

            return baseline_listener(session, detector)
        return Listener(engine_named(self.engine, self.vosk_folder), session, detector=detector)


def run(job: Job) -> list[Row]:
    labels = {name: getattr(job, name) for name in ("part", "engine", "condition", "narrowband")}
    return [labels | row for row in PARTS[job.part](job)]


@cache
def state_after(*lines: str) -> State:
    session = Session(DIALOGUE)
    for line in lines:
        session.type(line)
    return session.state


def facts(state: State) -> object:
    """All that the player could have changed."""
    notes = state.notes
    asked = progress(notes).question
    return notes.held, notes.stack, notes.rules, asked, state.stopped, state.pace, state.stepping


def _phrases(job: Job) -> Iterator[Row]:
    speech = job.speech
    for number, trial in enumerate(phrase_trials(speech, job.count, job.narrowband, job.seed)):
        yield _phrase(job, trial, str(number))


def _real(job: Job) -> Iterator[Row]:
    for number, trial in enumerate(islice(real_trials(job.folder / "general-dev"), job.count)):
        yield _phrase(job, trial, str(number))


def _phrase(job: Job, trial: Trial, name: str) -> Row:
    speech, random, events = job.speech, Random(f"{job.seed} {name}"), list[Event]()
    audio = speech.splice(trial.speaker, trial.text, random) if trial.audio is None else trial.audio
    staged, before = speech.staged(audio, job.condition, random), state_after(*STATES[trial.state])
    spoken, typed = Session(DIALOGUE, before, verbatim=[events.append]), Session(DIALOGUE, before)
    listener = job.listener(spoken)
    started = time.process_time()
    listener.feed(staged)
    listener.pause()
    cpu = time.process_time() - started
    pieces = [event.text for event in events if isinstance(event, Heard)]
    # The true words are typed with the same pauses, which bear on how numbers are split.
    words = iter(trial.text.split())
    for piece in pieces[:-1]:
        typed.type(" ".join(islice(words, len(piece.split()))))
    typed.type(" ".join(words))

    is_right = facts(spoken.state) == facts(typed.state)
    is_asked = _is_doubted(spoken.state) and not (is_right and _is_doubted(typed.state))
    if is_asked or facts(spoken.state) == facts(before):
        outcome = ASKED
    else:
        outcome = RIGHT if is_right else WRONG
    heard = " | ".join(pieces)
    described = {"kind": trial.kind, "speaker": trial.speaker, "text": trial.text, "heard": heard}
    measured = {"outcome": outcome, "cpu": cpu, "seconds": len(audio) / RATE, "turns": len(pieces)}
    return described | measured | {"trial": name}


def _is_doubted(state: State) -> bool:
    notes = state.notes
    if isinstance(progress(notes).question, Check):
        return True
    place = notes.focus
    return bool(place and not place.slot.self_checking and checks(notes.entry(place)))


def _modules(job: Job) -> Iterator[Row]:
    speech = job.speech
    trials = module_trials(speech, DIALOGUE.language, job.count, job.narrowband, job.seed)
    for number, (player, speaker) in enumerate(trials):
        random = Random(f"{job.seed} {number}")

        def spliced(text: str, speaker: str = speaker, random: Random = random) -> Floats | None:
            is_recorded = set(text.split()) <= speech.words[speaker].keys()
            return speech.splice(speaker, text, random) if is_recorded else None

        yield _module(job, player, spliced, random) | {"speaker": speaker}


def _synthetic_modules(job: Job) -> Iterator[Row]:
    for key, module in DIALOGUE.language.modules.items():
        for number in range(job.count * (key not in RECORDED)):
            random, voice = Random(f"{job.seed} {key} {number}"), HELD_OUT[number % len(HELD_OUT)]
            player = Player.facing(module, random_casing(random), random)
            yield _module(job, player, partial(say, voice=voice), random) | {"speaker": voice}


def _module(job: Job, player: Player, voice: Callable[[str], Floats | None], random: Random) -> Row:
    """The player reads every row unasked, then answers questions and repeats what was missed."""
    events, answers = list[Event](), list[str]()
    session = Session(DIALOGUE, observers=[events.append])
    listener, peak = job.listener(session), random_peak(random)
    rows = [player.opener, *(player.rows() if player.module.key in RECORDED else ())]
    seconds, repeats = 0.0, 0
    for _ in range(_MOST_TURNS):
        before = session.state
        text = rows[0] if rows else player.reply(before)
        if text is None or answers == player.answers or _is_wrong(answers, player):
            break
        question = progress(before.notes).question
        is_again = isinstance(question, Ask) and question.start is not None
        repeats += not rows and (is_again or isinstance(question, Check))
        events.clear()
        if text == SILENCE:
            seconds += session.patience or 0
            session.fall_silent()
        elif (audio := voice(text)) is not None:
            audio = job.speech.staged(audio, job.condition, random, peak)
            seconds += _feed_until_heard(listener, audio, events) + _REACTION_SECONDS
        else:
            session.type(text)
            seconds += len(text.split()) * _SECONDS_A_WORD + 2 * _REACTION_SECONDS
        if session.state.notes is before.notes:
            repeats += 1
        elif rows:
            rows.pop(0)
        answers += [event.data["answer"] for event in events if isinstance(event, Solved)]
        words = sum(len(event.text.split()) for event in events if isinstance(event, Say))
        seconds += 0 if answers == player.answers else words * _SECONDS_A_WORD
    solved = _joined(answers) == _joined(player.answers)
    outcome = WRONG if _is_wrong(answers, player) else RIGHT if solved and not repeats else ASKED
    return {"kind": player.module.key, "outcome": outcome, "solved": solved, "seconds": seconds}


def _joined(answers: list[str]) -> str:
    """Verdicts on wires may come one by one or together."""
    return " ".join(answers)


def _is_wrong(answers: list[str], player: Player) -> bool:
    return not _joined(player.answers).startswith(_joined(answers))


def _feed_until_heard(listener: Listener, audio: Floats, events: list[Event]) -> float:
    """Seconds from the first word to the last reaction to it."""
    reacted, count = len(audio), 0
    for start in range(0, len(audio), FRAME):
        listener.feed(audio[start : start + FRAME])
        if len(events) > count:
            reacted, count = start + FRAME, len(events)
    listener.pause()
    return reacted / RATE - 0.5


def _sentences(job: Job) -> Iterator[Row]:
    """Word for word, while a grid is being read, which is when values are most expected."""
    clips = (clip for clip in read_packs(job.folder / "general-dev") if clip.kind == "sentence")
    for number, clip in enumerate(islice(clips, job.count)):
        hearings = list[Hearing]()
        listener = job.listener(Session(DIALOGUE, state_after(*STATES["grid"], "1*01")))
        listener.deliver = hearings.append
        listener.feed(job.speech.staged(clip.audio, job.condition, Random(f"{job.seed} {number}")))
        listener.pause()
        heard = [word for hearing in hearings for word in hearing.text.split()]
        errors = Levenshtein.distance(clip.words, heard)
        yield {"words": len(clip.words), "errors": errors, "outcome": WRONG if errors else RIGHT}


def _other_sounds(job: Job) -> Iterator[tuple[str, Floats]]:
    speech, random = job.speech, Random(job.seed)
    sentences = (c.audio for c in read_packs(job.folder / "general-dev") if c.kind == "sentence")
    chat = enumerate(_CHAT.read_text(encoding="utf-8").splitlines())
    voices: dict[str, Iterable[Floats]] = {
        "real sentences": sentences,
        "real meetings, commands and lone words": (load(c.path) for c in speech.clips["chatter"]),
        "talk to the chat, synthetic": (say(line, HELD_OUT[n % len(HELD_OUT)]) for n, line in chat),
        "coughs, synthetic": (cough(random) for _ in range(20)),
    }
    for kind, clips in voices.items():
        yield from ((kind, speech.staged(audio, QUIET, random)) for audio in clips)
    yield from (("music, ambience and typing", load(c.path)) for c in speech.clips["noise"])
    for make in GAME_SOUNDS.values():
        yield "game sounds", make(5 * RATE, random) / np.float32(3)


def _other_talk(job: Job) -> Iterator[Row]:
    """Each clip in `count` states, taken in turn."""
    openers = (module.example.partition(",")[0] for module in DIALOGUE.language.modules.values())
    states = cycle(dict.fromkeys([*STATES.values(), *((opener,) for opener in openers)]))
    for kind, audio in _other_sounds(job):
        for lines in islice(states, job.count):
            events: list[Event] = []
            session = Session(DIALOGUE, state_after(*lines), verbatim=[events.append])
            listener = job.listener(session)
            listener.feed(audio)
            listener.pause()
            heard = " | ".join(event.text for event in events if isinstance(event, Heard))
            outcome = RIGHT if facts(session.state) == facts(state_after(*lines)) else WRONG
            yield {"kind": kind, "state": lines[-1:], "heard": heard, "outcome": outcome}


PARTS = {
    "phrases": _phrases,
    "real": _real,
    "modules": _modules,
    "synthetic": _synthetic_modules,
    "sentences": _sentences,
    "talk": _other_talk,
}
