"""espeak is real. For macOS, pyttsx3's engine and driver are, over a stand-in for Cocoa."""

import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from voice.audio.speech_worker import Engine
from voice.audio.system_voice import SystemVoice


@pytest.mark.slow
def test_every_line_is_rendered_whole_and_at_its_own_rate():
    with closing(SystemVoice()) as voice:
        lengths = {225: [], 150: []}
        for rate in (225, 150) * 40:
            lengths[rate].append(len(voice.render("Press three one two two.", rate)))
    for each in lengths.values():
        assert max(each) < 1.05 * min(each)
    assert min(lengths[150]) > 1.3 * max(lengths[225])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "used"), [("", "English"), ("Gone", "English"), ("German",) * 2])
def test_a_voice_is_english_unless_another_is_named(name, used):
    with closing(SystemVoice(name)) as voice:
        assert voice.name.startswith(used)
        assert "English (America)" in voice.english
        assert "German" in voice.others


class Cocoa:
    """A run loop, and a synthesiser that finishes a file one turn of that loop after it began."""

    def __init__(self):
        self.saved, self._due, self._writing = [], [], None
        self._voice, self._delegate, self._stopper = "de_DE", None, None
        tts = MagicMock(startSpeakingString_toURL_=self._start, stopSpeaking=self._abandon)
        tts.voice = lambda: self._voice
        tts.setVoice_ = lambda voice: setattr(self, "_voice", voice)
        tts.setDelegate_ = lambda delegate: setattr(self, "_delegate", delegate)
        kit, foundation, helper = MagicMock(), MagicMock(), MagicMock()
        voices = {"en_US": "Samantha", "de_DE": "Anna"}
        kit.NSSpeechSynthesizer.alloc().initWithVoice_.return_value = tts
        kit.NSSpeechSynthesizer.availableVoices.return_value = voices
        kit.NSSpeechSynthesizer.attributesForVoice_ = lambda id: {
            "VoiceIdentifier": id,
            "VoiceName": voices[id],
            "VoiceLocaleIdentifier": id,
        }
        foundation.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
            lambda _, driver, *rest: self._due.append(lambda: driver.onPumpFirst_(None))
        )
        foundation.NSRunLoop.currentRunLoop().runMode_beforeDate_ = self._turn
        helper.stopEventLoop = lambda: self._stopper and self._stopper.stop()
        foundation.NSObject = helper.PyObjCAppHelperRunLoopStopper = type(
            "NSObject",
            (),
            {
                "alloc": classmethod(lambda cls: cls()),
                "init": lambda self: self,
                "shouldRun": lambda self: not self.shouldStop,
                "addRunLoopStopper_toRunLoop_": lambda new, _: setattr(self, "_stopper", new),
                "removeRunLoopStopperFromRunLoop_": lambda _: setattr(self, "_stopper", None),
            },
        )
        self.modules = {
            "objc": SimpleNamespace(python_method=lambda method: method, super=super),
            "AppKit": kit,
            "Foundation": foundation,
            "PyObjCTools": SimpleNamespace(AppHelper=helper),
            "PyObjCTools.AppHelper": helper,
        }

    def _start(self, text, url):
        self._writing = text
        self._due.append(self._finish)

    def _abandon(self):
        self._writing = None

    def _finish(self):
        if self._writing:
            self.saved.append((self._writing, self._voice))
            self._delegate.speechSynthesizer_didFinishSpeaking_(None, True)

    def _turn(self, *_):
        return bool(self._due) and (self._due.pop(0)() or True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another version of pyttsx3")
def test_macos_saves_every_line_and_finds_the_english_voice(monkeypatch):
    import pyttsx3

    cocoa = Cocoa()
    for name, module in cocoa.modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    engine = Engine(pyttsx3.Engine("nsss", debug=True))
    monkeypatch.setattr("voice.audio.speech_worker.sys", SimpleNamespace(platform="darwin"))
    assert list(engine.voices.items()) == [("Anna", False), ("Samantha", True)]
    lines = ["one", "two", "three", "four"]
    for line in lines:
        engine.save(line, "Samantha", 180, "speech.wav")
    assert cocoa.saved == [(line, "en_US") for line in lines]


def test_windows_voices_are_told_apart_by_name():
    from pyttsx3.voice import Voice

    names = ["Microsoft Hedda Desktop - German", "Microsoft Zira Desktop - English (United States)"]
    properties = {"voice": names[0], "voices": [Voice(name, name) for name in names]}
    engine = Engine(SimpleNamespace(getProperty=properties.get))
    assert engine.voices == {names[0]: False, names[1]: True}
