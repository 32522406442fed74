"""Recordings from OBS, phones and editors are heard whole, and damaged ones say where."""

import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.rig.voices import with_pauses
from models.sound import RATE, silence
from tests.media import encoded, written_by_soundfile
from tests.talk import ROWS, TRITS
from voice.audio.files import stream
from voice.commands.replay import sources
from voice.errors import InputError

BEFORE = Path(__file__).parent.parent / "cases" / "files" / "before-audio.txt"
TIMES = np.arange(8 * RATE) / RATE
SWEEP = (0.4 * np.sin(2 * np.pi * (200 + 100 * TIMES) * TIMES)).astype(np.float32)


def wav(audio):
    return written_by_soundfile(audio, "WAV", "PCM_16")


def claiming(size):
    return lambda audio: wav(audio)[:40] + size.to_bytes(4, "little") + wav(audio)[44:]


def joined(write):
    """Cut at the quietest moment near the middle."""

    def join(audio):
        middle = np.abs(audio[3 * RATE : 5 * RATE]).reshape(10, -1).max(axis=1).argmin()
        return b"".join(map(write, np.split(audio, [3 * RATE + (2 * middle + 1) * RATE // 10])))

    return join


def ogg(audio):
    return written_by_soundfile(audio, "OGG", "VORBIS")


def mp3(audio, **options):
    return encoded([audio], "mp3", "libmp3lame", 44_100, **options)


WHOLE = {
    "obs.mkv": lambda audio: encoded([np.c_[audio, audio]], "matroska", "aac", video=True),
    "obs.mp4": lambda audio: encoded([audio], "mp4", "aac", video=True),
    "phone.m4a": lambda audio: encoded([audio], "ipod", "aac", 44_100),
    "browser.webm": lambda audio: encoded([audio], "webm", "libopus", live="1"),
    "variable.mp3": lambda audio: mp3(np.r_[audio, silence(2)], write_xing="0"),
    "chained.ogg": joined(ogg),
    "unclosed.wav": claiming(0),
    "antiphase.wav": lambda audio: wav(np.c_[audio, -audio]),
    "no suffix, 12:30": lambda audio: encoded([audio], "matroska", "flac"),
    "8-bit.wav": lambda audio: written_by_soundfile(audio, "WAV", "PCM_U8", 8000),
    "ü.WAV": lambda audio: written_by_soundfile(np.tile(audio, (6, 1)).T, "WAV", "FLOAT", 96_000),
}
FURTHER = {
    "fragments.mp4": lambda audio: encoded(
        [audio], "mp4", "aac", movflags="empty_moov", frag_duration="1000000"
    ),
    "indexed first.flv": lambda audio: encoded([audio], "flv", "aac"),
    "a.ts": lambda audio: encoded([audio], "mpegts", "aac"),
    "a.flac": lambda audio: written_by_soundfile(np.c_[audio, audio], "FLAC", "PCM_24", 44_100),
    "a.aiff": lambda audio: written_by_soundfile(audio, "AIFF", "PCM_16", 22_050),
    "a.mp3": mp3,
    "a.ogg": ogg,
    "a.wav": wav,
    "joined.mp3": joined(mp3),
    "padded.mp3": lambda audio: mp3(audio) + bytes(3000),
    "chained.opus": joined(lambda audio: encoded([audio], "ogg", "libopus")),
    "stale header.wav": claiming(2000),
    "streamed.wav": claiming(0xFFFFFFFF),
    "arecord.wav": claiming(0x7FFFFFFF),
    "tagged.wav": lambda audio: wav(audio) + b"LIST\5\0\0\0INFO!",
    "right only.wav": lambda audio: wav(np.c_[0 * audio, 2 * audio]),
    "uneven antiphase.wav": lambda audio: wav(np.c_[0.9 * audio, -1.1 * audio]),
    "sixteen channels.wav": lambda audio: wav(np.tile(np.c_[audio, -audio], 8)),
}
FORMS = WHOLE | FURTHER


def write(folder, name, data):
    path = folder / (name.replace(":", "") if sys.platform == "win32" else name)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", FORMS)
def test_all_of_the_sound_comes_out(tmp_path, capfd, name):
    audio = np.concatenate(list(stream(write(tmp_path, name, FORMS[name](SWEEP)))))
    assert float(audio @ audio) == pytest.approx(float(SWEEP @ SWEEP), rel=0.12)
    last_pitch = np.abs(np.fft.rfft(audio[7 * RATE : 8 * RATE])).argmax()
    assert 1550 < last_pitch < 1800
    assert capfd.readouterr().err == ""


def test_two_voices_on_two_channels_are_both_kept(tmp_path):
    path = write(tmp_path, "a.wav", wav(np.c_[SWEEP, SWEEP[::-1] / 2]))
    audio = np.concatenate(list(stream(path)))
    assert float(audio @ audio) == pytest.approx(1.25 / 4 * float(SWEEP @ SWEEP), rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("name", WHOLE)
def test_it_is_answered(replayed, engine, tmp_path, name):
    path = write(tmp_path, name, WHOLE[name](with_pauses(ROWS)[:-RATE]))
    assert replayed(BEFORE, path) == [TRITS]


@pytest.mark.parametrize("cut", [0, 1])
@pytest.mark.parametrize(
    "name",
    [
        "browser.webm",
        "fragments.mp4",
        "indexed first.flv",
        "a.flac",
        "a.aiff",
        "a.mp3",
        "a.wav",
        "obs.mkv",
        "a.ogg",
    ],
)
def test_a_file_that_ends_early_gives_what_it_has_and_says_where(tmp_path, name, cut):
    data, seconds = FORMS[name](SWEEP), 0
    with pytest.raises(InputError, match="cut short") as caught:
        for block in stream(write(tmp_path, name, data[: len(data) * 4 // 5 + cut])):
            seconds += len(block) / RATE
    assert 3 < seconds < 7.5
    assert int(str(caught.value).partition("after 0:00:0")[2][0]) == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize("name", ["obs.mkv", "phone.m4a", "a.flac", "a.mp3", "chained.opus"])
def test_damage_in_the_middle_is_placed(tmp_path, name):
    data = bytearray(FORMS[name](SWEEP))
    data[len(data) // 3 : len(data) // 3 + 1500] = bytes(1500)
    with pytest.raises(InputError, match=r"(damaged at|after) 0:00:0[1-3]"):
        list(stream(write(tmp_path, name, data)))


@pytest.mark.slow
def test_a_recording_that_obs_never_closed_is_answered_and_reported(replayed, engine, tmp_path):
    data = WHOLE["obs.mkv"](np.r_[with_pauses(ROWS), SWEEP / 100])
    with pytest.raises(InputError, match="cut short"):
        replayed(BEFORE, write(tmp_path, "obs.mkv", data[: len(data) * 9 // 10]))
    assert replayed.answers == [TRITS]


@pytest.mark.slow
def test_the_microphones_track_is_asked_for_and_used(replayed, engine, tmp_path):
    tracks = [SWEEP / 10, with_pauses(ROWS)]
    path = write(tmp_path, "obs.mkv", encoded(tracks, "matroska", "aac", video=True))
    with pytest.raises(InputError, match=r"track 1 .*1 Track1, 2 Track2.*--track"):
        replayed(BEFORE, path)
    assert replayed(BEFORE, path, track=2) == [TRITS]
    with pytest.raises(InputError, match=r"no audio track 3; .* up to 2"):
        replayed(BEFORE, path, track=3)


@pytest.mark.slow
def test_an_mp4_through_a_pipe(engine):
    data = encoded([SWEEP / 10, with_pauses(ROWS)], "mp4", "aac")
    command = [sys.executable, "-m", "voice", "replay", "--track", "2", BEFORE, "-"]
    result = subprocess.run(command, input=data, capture_output=True)
    assert (result.returncode, TRITS.encode() in result.stdout) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no endless device")
def test_endless_sound_is_refused(replayed, monkeypatch):
    monkeypatch.setattr(sources, "_PIPED_MEGABYTES", 2)
    with pytest.raises(InputError, match="limit of 2 MB"):
        replayed(Path("/dev/zero"))


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.wav", b"RIFF junk"), ("a.flac", b""), ("a.bin", bytes(range(256)) * 4), ("a.mp4", None)],
    ids=range(4),
)
def test_what_is_no_recording_is_named(replayed, tmp_path, name, data):
    data = WHOLE["phone.m4a"](SWEEP)[:20_000] if data is None else data
    with pytest.raises(InputError, match=f"{name} is damaged"):
        replayed(write(tmp_path, name, data))


def test_a_playlist_leads_nowhere(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        write(tmp_path, "a.ts", FORMS["a.ts"](SWEEP))
        for entry in (f"http://127.0.0.1:{server.getsockname()[1]}/a.ts", tmp_path / "a.ts"):
            text = f"#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\n{entry}\n#EXT-X-ENDLIST\n"
            with pytest.raises(InputError):
                list(stream(write(tmp_path, "list.m3u8", text.encode())))
        with pytest.raises(BlockingIOError):
            server.accept()
