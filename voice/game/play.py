"""`ktane-voice play`: the live loop. Devices post to one queue, and one thread does the rest."""

import queue
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from grammar.dialogue.notes.state import State
from grammar.dialogue.reply.board import board_of
from grammar.dialogue.resuming import after_restart
from grammar.events import Event, Heard, Ignored, Line, Say
from grammar.expert import expert
from voice.display import terminal
from voice.display.printing import print_reasons, printer, warn
from voice.display.status import Activity, Status
from voice.errors import Fault, InputError
from voice.game.closing import on_closing
from voice.game.session import Session
from voice.storage.changes import change_between
from voice.storage.journal import Journal
from voice.storage.recording import Recorder, Start
from voice.storage.settings import Settings, lost_settings, save_settings

if TYPE_CHECKING:
    from voice.display.overlay import Overlay
    from voice.game.sound import Sound

_IDLE_SECONDS = 0.25


@dataclass(frozen=True)
class Options:
    typed: bool = False
    json: bool = False
    overlay_port: int | None = None
    record: Path | None = None
    named: frozenset[str] = frozenset()
    """Of input, output and record, those that the command line names, which must then work."""
    show_ignored: bool = False
    why: bool = False


def play(settings: Settings, options: Options) -> None:
    # A launcher may have left Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with ExitStack() as cleanup:
        game = Game(settings, options, cleanup)
        cleanup.enter_context(on_closing(game.quit))
        game.run()


class Game:
    def __init__(self, settings: Settings, options: Options, cleanup: ExitStack) -> None:
        self._tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._running = True
        self._heard: Heard | Ignored = Heard("")
        self._shown: object = None
        self._typed_at: float | None = None
        dialogue = expert(settings.synonyms)
        self._journal = Journal(dialogue, warn)
        cautions = (_settings_caution(), self._journal.caution)
        state, self._opening = after_restart(self._journal.state, settings.rules, *cautions)
        state = replace(state, pace=settings.pace, manner=settings.manner)
        self._saved = _choices(state)
        self.session = Session(dialogue, state, [self._observe])
        self.session.keepers.append(self._journal.keep)

        self._sound: Sound | None = None
        if not options.typed:
            from voice.game import sound

            self._sound = sound.Sound(settings, options.named, self.session, self._tasks.put)
            cleanup.callback(self._sound.close)
            self._sound.open()
        self._recorder = self._start_recording(settings, options, cleanup)
        shows_all = options.json or options.show_ignored
        told = self.session.verbatim if shows_all else self.session.observers
        told.append(printer(options.json))
        self.session.debugger = print_reasons if options.why else None
        self._overlay = _start_overlay(options.overlay_port, cleanup)
        self._journal.keep(state)
        if self._sound:
            self._sound.start(self._recorder)
        self._screen = self._start_typing(options, cleanup)

    def run(self) -> None:
        try:
            self._play()
        except KeyboardInterrupt:
            self.quit()
        finally:
            # Once the terminal has closed, printing may fail, and that is no crash.
            if not self._running:
                self._journal.end(self.session.state)

    def quit(self) -> None:
        self._running = False

    def _play(self) -> None:
        for event in self._opening or [Say((Line("Ready."),))]:
            self.session.tell(event)
        while self._running:
            self._show()
            with suppress(queue.Empty):
                self._tasks.get(timeout=_IDLE_SECONDS)()
            if self._sound:
                self._sound.tend()
            if self._typed_at and time.monotonic() - self._typed_at > (
                self.session.patience or inf
            ):
                self._fall_silent()

    def _start_recording(
        self, settings: Settings, options: Options, cleanup: ExitStack
    ) -> Recorder | None:
        if not options.record:
            return None
        resumed = change_between(State(), self._journal.state)
        start = Start(
            dict(settings.rules), dict(settings.synonyms), resumed, manner=settings.manner
        )
        try:
            recorder = Recorder(options.record, start, warn)
        except InputError as error:
            if "record" in options.named:
                raise
            warn(f"{error} This game is not recorded.")
            return None
        self.session.record(recorder)
        cleanup.callback(recorder.close)
        return recorder

    def _start_typing(self, options: Options, cleanup: ExitStack) -> terminal.Screen | None:
        def on_line(line: str | None) -> None:
            self._tasks.put(partial(self._type, line))

        if options.json or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            terminal.read_piped_lines(on_line)
            return None
        screen = terminal.Screen(on_line, lambda: self._tasks.put(self.quit))
        cleanup.callback(screen.close)
        return screen

    def _type(self, line: str | None) -> None:
        if line is None:
            if not (self._sound and self._sound.conversation):
                self._fall_silent()
                if self._sound:
                    self._sound.finish_speaking()
                self.quit()
        elif text := line.partition("#")[0].strip():
            if self._recorder:
                self._recorder.note("typed", text)
            self.session.type(text)
            self._typed_at = time.monotonic()

    def _fall_silent(self) -> None:
        if self._recorder:
            self._recorder.note("silence")
        before = self.session.state
        self.session.fall_silent()
        if self.session.state == before:
            self._typed_at = None

    def _observe(self, event: Event) -> None:
        if isinstance(event, Heard):
            self._typed_at = None
        if isinstance(event, Heard) or (isinstance(event, Ignored) and event.text):
            self._heard = event
        chosen = _choices(self.session.state)
        if changes := {name: new for name, new in chosen.items() if new != self._saved[name]}:
            self._saved = chosen
            try:
                save_settings(**changes)
            except Fault as fault:
                warn(str(fault))

    def _show(self) -> None:
        if not (self._overlay or self._screen):
            return
        sound, state = self._sound, self.session.state
        group = sound.group if sound else None
        muted = sound is not None and sound.is_deaf
        status = sound.status if sound and self._screen else Status()
        shown = (state, self._heard, group, muted, status)
        if shown == self._shown:
            return
        self._shown = shown
        board = board_of(state, group)
        if not board.listening and status.activity in (Activity.LISTENING, Activity.TYPING):
            status = replace(status, activity=Activity.STOPPED)
        board = replace(board, listening=board.listening and not muted)
        if self._overlay:
            self._overlay.show(board, self._heard.text, isinstance(self._heard, Heard))
        if self._screen:
            self._screen.show(board, status)


def _settings_caution() -> str:
    """The game covers the terminal, and the defaults may mean a strike or an open microphone."""
    if lost_settings() & {"rules", "talk_key", "mute_key"}:
        return "My settings are damaged, so your rules and keys may not apply."
    return ""


def _choices(state: State) -> dict[str, object]:
    """The settings that the player can change by talking."""
    return {"rules": state.notes.rules, "pace": state.pace, "manner": state.manner}


def _start_overlay(port: int | None, cleanup: ExitStack) -> "Overlay | None":
    if port is None:
        return None
    from voice.display.overlay import Overlay

    try:
        overlay = Overlay(port)
    except OSError:
        warn(f"Port {port} is in use, so there is no overlay; pick another with --overlay-port.")
        return None
    cleanup.callback(overlay.close)
    warn(f"The overlay is at {overlay.url}")
    return overlay
