"""Phrases, whole modules and other talk, through the product's own listener and dialogue."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from grammar.script import Ask, Confirm

from benchmarks.speech import GAME_SOUNDS, QUIET, Speech, cough, load, random_peak
from benchmarks.trials import STATES, Trial, module_trials, phrase_trials
from grammar.dialogue.rehearsal import Player
from grammar.dialogue.state import State
from grammar.events import Event, Heard, Say, Solved
from grammar.expert import expert
from models.sound import RATE, Floats, silence, trimmed
from voice.game.session import PATIENCE, Session
from voice.hearing.detector import FRAME, VoiceDetector
from voice.hearing.engines.loading import load_engine
from voice.hearing.listener import Listener

Row = dict[str, Any]
RIGHT, ASKED, WRONG = OUTCOMES = ("right", "asked again", "wrongly accepted")
BASELINE = "pocketsphinx"
_MOST_TURNS = 30
_SECONDS_A_WORD = 1 / 3
_REACTION_SECONDS = 0.4

_DIALOGUE = expert()
_speech = cache(Speech)
_detector = cache(VoiceDetector)
_engine = cache(load_engine)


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

    def listener(self, session: Session) -> Listener:
        (detector := _detector()).reset()
        if self.engine == BASELINE:
            from benchmarks.baseline import baseline_listener

            return baseline_listener(session, detector)
        return Listener(_engine(self.engine, self.vosk_folder), session, detector=detector)


def run(job: Job) -> list[Row]:
    rows = {"phrases": _phrases, "modules": _modules, "talk": _other_talk}[job.part](job)
    labels = {name: getattr(job, name) for name in ("part", "engine", "condition", "narrowband")}
    return [labels | row for row in rows]


@cache
def state_named(name: str) -> State:
    session = Session(_DIALOGUE)
    for line in STATES[name]:
        session.type(line)
    return session.state


def _facts(state: State) -> object:
    bomb = state.bomb
    values = {key: (entry.best.cells, entry.aim) for key, entry in bomb.entries.items()}
    confirmed = {key: entry.confirmed for key, entry in bomb.entries.items() if entry.confirmed}
    return values, confirmed, bomb.script, bomb.rules, state.stopped, state.pace, state.stepping


def _phrases(job: Job) -> Iterator[Row]:
    speech = _speech(job.folder)
    for number, trial in enumerate(phrase_trials(speech, job.count, job.narrowband, job.seed)):
        name = trial.recording.stem if trial.recording else str(number)
        random = Random(f"{job.seed} {name}")
        if trial.recording:
            audio = trimmed(load(trial.recording))
        else:
            audio = speech.splice(trial.speaker, trial.text, random)
        staged = speech.staged(audio, job.condition, random)
        yield _phrase(job, trial, staged, len(audio) / RATE) | {"trial": name}


def _phrase(job: Job, trial: Trial, audio: Floats, seconds: float) -> Row:
    events: list[Event] = []
    before = state_named(trial.state)
    spoken, typed = Session(_DIALOGUE, before, [events.append]), Session(_DIALOGUE, before)
    listener = job.listener(spoken)
    started = time.process_time()
    listener.feed(audio)
    listener.pause()
    cpu = time.process_time() - started
    pieces = [event.text for event in events if isinstance(event, Heard)]
    # The true words are typed with the same pauses, which bear on how numbers are split.
    words = iter(trial.text.split())
    for piece in pieces[:-1]:
        typed.type(" ".join(islice(words, len(piece.split()))))
    typed.type(" ".join(words))

    notes, field = spoken.state.bomb.notes, spoken.state.bomb.touched
    doubted = field and not field.self_checking and notes.doubtful_cells(field)
    questioned = isinstance(spoken.state.bomb.step, Confirm) and spoken.state.bomb != before.bomb
    if doubted or questioned or _facts(spoken.state) == _facts(before):
        outcome = ASKED
    else:
        outcome = RIGHT if _facts(spoken.state) == _facts(typed.state) else WRONG
    heard = " | ".join(pieces)
    described = {"kind": trial.kind, "speaker": trial.speaker, "text": trial.text, "heard": heard}
    return described | {"outcome": outcome, "cpu": cpu, "seconds": seconds}


def _modules(job: Job) -> Iterator[Row]:
    speech = _speech(job.folder)
    trials = module_trials(speech, _DIALOGUE.language, job.count, job.narrowband, job.seed)
    for number, (player, speaker) in enumerate(trials):
        row = _module(job, player, speaker, Random(f"{job.seed} {number}"))
        yield row | {"kind": player.script.key, "speaker": speaker}


def _module(job: Job, player: Player, speaker: str, random: Random) -> Row:
    """The player reads every row unasked, then answers questions and repeats what was missed."""
    speech, events, answers = _speech(job.folder), list[Event](), list[str]()
    session = Session(_DIALOGUE, observers=[events.append])
    session.type(player.opener)
    listener, rows = job.listener(session), list(player.rows())
    peak = random_peak(random)
    seconds, repeats, asked_for = 0.0, 0, set[object]()
    for _ in range(_MOST_TURNS):
        step, before = session.state.bomb.step, session.state
        text = rows[0] if rows else player.reply(before)
        if text is None or answers:
            break
        expected = isinstance(step, Ask) and step.field not in (*asked_for, *player.script.fields)
        if not rows:
            repeats += not expected
            asked_for.add(before.bomb.asked)
        events.clear()
        if set(text.split()) <= speech.words[speaker].keys():
            audio = speech.staged(speech.splice(speaker, text, random), job.condition, random, peak)
            seconds += _feed_until_heard(listener, audio, events) + _REACTION_SECONDS
        else:
            session.type(text)
            seconds += len(text.split()) * _SECONDS_A_WORD + 2 * _REACTION_SECONDS
        if rows and session.state.bomb == before.bomb:
            repeats += 1
        elif rows:
            rows.pop(0)
        if not rows and session.state.bomb.half_read:
            session.fall_silent()
            seconds += PATIENCE
        answers = [event.data["answer"] for event in events if isinstance(event, Solved)]
        words = sum(len(event.text.split()) for event in events if isinstance(event, Say))
        seconds += 0 if answers else words * _SECONDS_A_WORD
    solved = answers == [player.answer]
    outcome = WRONG if answers and not solved else RIGHT if solved and not repeats else ASKED
    return {"outcome": outcome, "solved": solved, "repeats": repeats, "seconds": seconds}


def _feed_until_heard(listener: Listener, audio: Floats, events: list[Event]) -> float:
    """Seconds from the first word to the last reaction to it."""
    reacted, count = len(audio), 0
    for start in range(0, len(audio), FRAME):
        listener.feed(audio[start : start + FRAME])
        if len(events) > count:
            reacted, count = start + FRAME, len(events)
    listener.pause()
    return reacted / RATE - 0.5


def _other_talk(job: Job) -> Iterator[Row]:
    speech, random = _speech(job.folder), Random(job.seed)
    clips = [
        ("talk", c.path.stem, speech.staged(load(c.path), QUIET, random))
        for c in speech.clips["chatter"]
    ]
    clips += [("background", c.path.stem, load(c.path)) for c in speech.clips["noise"]]
    clips += [
        ("game sound", name, make(5 * RATE, random) / np.float32(3))
        for name, make in GAME_SOUNDS.items()
    ]
    clips += [("cough", str(n), speech.staged(cough(random), QUIET, random)) for n in range(20)]
    for kind, name, audio in clips:
        for state in STATES:
            events: list[Event] = []
            session = Session(_DIALOGUE, state_named(state), [events.append])
            listener = job.listener(session)
            listener.feed(np.concatenate([audio, silence(1)]))
            listener.pause()
            heard = " | ".join(event.text for event in events if isinstance(event, Heard))
            changed = _facts(session.state) != _facts(state_named(state))
            outcome = WRONG if changed else RIGHT
            yield {
                "kind": kind,
                "speaker": name,
                "state": state,
                "heard": heard,
                "outcome": outcome,
            }
