"""Transcripts and audio, in order, as one dialogue."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from grammar.dialogue.notes.state import Notes, State
from grammar.events import Event, Heard, Solved
from grammar.expert import expert
from voice.commands.replay.run import Run
from voice.commands.replay.sources import open_source
from voice.display.printing import printer, warn
from voice.errors import InputError
from voice.game.session import Session
from voice.storage.transcripts import SILENCE, Transcript

if TYPE_CHECKING:
    from voice.audio.files import AudioFile

_NAMES_SHOWN = 6


class _Tally:
    def __init__(self) -> None:
        self.answers: list[str] = []
        self.heard = 0

    def __call__(self, event: Event) -> None:
        self.heard += isinstance(event, Heard)
        if isinstance(event, Solved):
            self.answers.append(event.data["answer"])


def replay_files(paths: Sequence[Path], run: Run) -> None:
    with ExitStack() as cleanup:
        # Every file is opened first, so that a bad one is reported before minutes of work.
        sources = [open_source(path, run.options.track or 1, cleanup) for path in paths]
        transcripts = [source for source in sources if isinstance(source, Transcript)]
        rules = {key: version for each in transcripts for key, version in each.rules.items()}
        dialogue, tally, listener = expert(), _Tally(), None
        state = State(Notes(rules=rules))
        session = Session(dialogue, state, [tally], verbatim=[printer(run.options.json)])
        for source in sources:
            heard_before = tally.heard
            if isinstance(source, Transcript):
                _play(_players_lines(source, session, run.options.speaker), session)
            else:
                from voice.hearing.listener import Listener

                listener = listener or Listener(run.engine(), session)
                for block in run.blocks(source):
                    listener.feed(block)
                listener.pause()
            if tally.heard == heard_before:
                _report_nothing_heard(source, run)
    session.fall_silent()
    if any(each.expected is not None for each in transcripts):
        expected = [answer for each in transcripts for answer in each.expected or ()]
        run.compare("The transcript", expected, tally.answers, "compare what was heard")


def _play(lines: Sequence[str], session: Session) -> None:
    for line in lines:
        if line == SILENCE:
            session.fall_silent()
        else:
            session.type(line)


def _players_lines(transcript: Transcript, session: Session, chosen: str | None) -> list[str]:
    """An expert who reads the rows back would double them, so the speakers must not disagree."""
    lines_of: dict[str, list[str]] = {}
    for each in transcript.utterances:
        lines_of.setdefault(each.speaker.casefold(), []).append(each.text)
    names = list(dict.fromkeys(each.speaker for each in transcript.utterances if each.speaker))
    listed = ", ".join(names[:_NAMES_SHOWN]) + ", ..." * (len(names) > _NAMES_SHOWN)
    if chosen and names:
        if chosen.casefold() not in lines_of:
            raise InputError(f"{transcript.name} has no speaker {chosen}; it has {listed}.")
        return lines_of[chosen.casefold()]
    everyone = [each.text for each in transcript.utterances]
    if len(lines_of) > 1:
        together = _answers(everyone, session)
        if any(_answers(lines, session) not in ([], together) for lines in lines_of.values()):
            raise InputError(
                f"The answers of {transcript.name} depend on who is the player ({listed}); "
                "name one with --speaker."
            )
    return everyone


def _answers(lines: Sequence[str], session: Session) -> list[str]:
    """What the lines would lead to. The session is left as it is."""
    _play([*lines, SILENCE], Session(session.dialogue, session.state, [tally := _Tally()]))
    return tally.answers


def _report_nothing_heard(source: "Transcript | AudioFile", run: Run) -> None:
    if isinstance(source, Transcript):
        if source.utterances or not (source.rules or source.expected is not None):
            warn(f"Nothing in {source.name} was understood.")
    elif len(source.titles) == 1:
        warn(f"Nothing in {source.name} was heard as meant for the assistant.")
    else:
        tracks = (f"{number} {title}".strip() for number, title in enumerate(source.titles, 1))
        run.bad_input.append(
            f"Nothing was heard on track {source.track} of {source.name}, which has "
            f"{len(source.titles)} ({', '.join(tracks)}); name the microphone's with --track."
        )
