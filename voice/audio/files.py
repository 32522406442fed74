"""Any recording that FFmpeg decodes, streamed as 16 kHz mono."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain, groupby
from pathlib import Path

import av
import av.logging
import numpy as np

from models.sound import RATE, Floats
from voice.audio.headers import ogg_is_closed, wav_seconds
from voice.errors import InputError

_RATES = range(4_000, 384_001)
_SLACK_SECONDS = 0.5
_OPTIONS = {
    # A playlist must not lead to other files, or to the network.
    "protocol_whitelist": "none",
    # A WAV that was never closed holds more than its header says.
    "ignore_length": "1",
}
_TAG_OR_PADDING = re.compile(rb"\0*(ID3|TAG|APETAGEX|LYRICSBEGIN|\Z)")

# Much damage shows only in FFmpeg's log.
av.logging.set_level(av.logging.WARNING)
av.logging.set_skip_repeated(False)
logging.getLogger("libav").addHandler(logging.NullHandler())


def stream(path: Path) -> Iterator[Floats]:
    return AudioFile(path).blocks()


class AudioFile:
    def __init__(self, path: Path, track: int = 1, name: str = "") -> None:
        """Tracks count from 1, as in OBS. `name` stands for the path in messages."""
        self.path, self.track, self.name = path, track, name or str(path)
        with av.logging.Capture() as log, self._open() as container:
            tracks = container.streams.audio
            if not 1 <= track <= len(tracks):
                remedy = f"give --track up to {len(tracks)}" if tracks else "record it with sound"
                raise InputError(f"{self.name} has no audio track {track}; {remedy}.")
            self.titles = [each.metadata.get("title", "") for each in tracks]
            """One for each track, and empty where it has none."""
            self.seconds = container.duration / av.time_base if container.duration else None
            """Good enough for a progress bar."""
            self._format, chosen = container.format.name, tracks[track - 1]
            self._promised = float((chosen.duration or 0) * (chosen.time_base or 0))
        self._is_unfinished = self._complains(log)
        if self._format == "wav":
            self._promised, self._is_unfinished = wav_seconds(path), False
        elif self._format == "ogg":
            self._promised, self._is_unfinished = 0.0, not ogg_is_closed(path)
        elif any("Estimating duration" in text for *_, text in log):
            self._promised = 0.0
        self._reached = 0.0
        self._damaged_at: float | None = None

    def blocks(self) -> Iterator[Floats]:
        """A second at a time. Damage is raised at the end, after all that could be read."""
        with self._open() as container:
            yield from _mono(_resampled(self._frames(container)))
        if self._damaged_at is not None and self._reached - self._damaged_at > _SLACK_SECONDS:
            raise InputError(
                f"{self.name} is damaged at {_clock(self._damaged_at)}, so words may be missing; "
                "export it again."
            )
        is_short = self._promised - self._reached > _SLACK_SECONDS
        if is_short or self._is_unfinished or self._damaged_at is not None:
            raise InputError(
                f"{self.name} is cut short or unreadable after {_clock(self._reached)}; "
                "copy or export it again."
            )

    @contextmanager
    def _open(self) -> Iterator[av.container.InputContainer]:
        try:
            # As a file and not a path, which FFmpeg would take for a URL if it held a colon.
            with (
                self.path.open("rb") as file,
                av.open(file, "r", container_options=_OPTIONS, metadata_errors="replace") as opened,
            ):
                yield opened
        except (av.FFmpegError, OSError, ValueError) as error:
            raise InputError(
                f"{self.name} is damaged or unfinished, or is not text or a recording "
                f"({getattr(error, 'strerror', error)}); export it again."
            ) from error

    def _frames(self, container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
        chosen = container.streams.audio[self.track - 1]
        if chosen.codec_context is None:
            raise ValueError("its codec is unknown")
        chosen.codec_context.thread_count = 1
        start = float((chosen.start_time or 0) * (chosen.time_base or 0))
        packets = container.demux(chosen)
        while (frames := self._decode_next(packets)) is not None:
            for frame in frames:
                if frame.rate not in _RATES:
                    raise ValueError(f"it claims {frame.rate} Hz")
                begins = max(self._reached, (frame.time or 0) - start)
                self._reached = begins + frame.samples / frame.rate
                yield frame

    def _decode_next(
        self, packets: Iterator["av.Packet[av.AudioStream]"]
    ) -> list[av.AudioFrame] | None:
        """None at the end."""
        packet, frames = None, None
        with av.logging.Capture() as log:
            try:
                packet = next(packets, None)
                frames = None if packet is None else packet.decode()
                is_bad = packet is not None and packet.is_corrupt
            except av.FFmpegError:
                frames = []
                is_tag = packet is not None and _TAG_OR_PADDING.match(bytes(packet))
                is_bad = not (self._format == "mp3" and is_tag)
        # A WAV is read past its stated end, so only its length can tell.
        if (is_bad or self._complains(log)) and self._format != "wav" and self._damaged_at is None:
            self._damaged_at = self._reached
        return frames

    def _complains(self, log: Iterable[tuple[int, str, str]]) -> bool:
        """Whether the container is at fault. Decoders also grumble at files that play well."""
        own = ((level, text) for level, name, text in log if name == self._format)
        return any(level <= av.logging.ERROR or "corrupt" in text for level, text in own)


def _resampled(frames: Iterable[av.AudioFrame]) -> Iterator[Floats]:
    """With a column for each channel. Joined files may change their form on the way."""
    for _, run in groupby(frames, lambda frame: (frame.rate, frame.layout.name, frame.format.name)):
        resampler = av.AudioResampler("flt", rate=RATE, frame_size=RATE)
        for frame in chain(run, [None]):
            if frame is not None:
                # Times that jump back, as at a join, would upset the resampler.
                frame.pts = None
            for block in resampler.resample(frame):
                samples = np.nan_to_num(block.to_ndarray(), posinf=0, neginf=0)
                yield samples.reshape(block.samples, -1).clip(-100, 100).astype(np.float32)


def _mono(blocks: Iterable[Floats]) -> Iterator[Floats]:
    """The mean of the channels, with those in opposite phase turned over so as not to cancel."""
    for channels, run in groupby(blocks, lambda block: block.shape[1]):
        agreement = np.zeros((channels, channels))
        for block in run:
            agreement += block.T @ block
            signs = np.where(agreement[agreement.diagonal().argmax()] < 0, -1, 1)
            yield (block @ (signs * signs[0] / channels)).astype(np.float32)


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=int(min(seconds, 1e9))))
