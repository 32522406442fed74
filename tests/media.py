"""Recordings as other programs write them."""

import io
from fractions import Fraction

import av
import numpy as np
import soundfile
import soxr

from models.sound import RATE


def encoded(tracks, container, codec, rate=48_000, video=False, **options):
    """Each track is 16 kHz audio, with a column for each channel or with one channel."""
    with av.open(file := io.BytesIO(), "w", container, options=options) as output:
        picture = output.add_stream("mpeg4", 1, width=16, height=16) if video else None
        columns = [track.reshape(len(track), -1) for track in tracks]
        layouts = [{1: "mono", 2: "stereo", 6: "5.1"}[each.shape[1]] for each in columns]
        streams = [output.add_stream(codec, rate, layout=layout) for layout in layouts]
        for number, stream in enumerate(streams, 1):
            stream.metadata["title"] = f"Track{number}"
            if codec == "libmp3lame":
                stream.codec_context.options = {"flags": "+qscale", "global_quality": "236"}
        for second in range(len(tracks[0]) // RATE + 2 if video else 0):
            frame = av.VideoFrame(16, 16, "yuv420p")
            frame.pts = second
            output.mux(picture.encode(frame))
        for stream, layout, audio in zip(streams, layouts, columns, strict=True):
            samples = np.ascontiguousarray(soxr.resample(audio, RATE, rate), np.float32)
            frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", layout)
            frame.rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
            output.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


def written_by_soundfile(audio, container, subtype, rate=RATE):
    resampled = soxr.resample(audio, RATE, rate)
    soundfile.write(file := io.BytesIO(), resampled, rate, subtype, format=container)
    return file.getvalue()
