"""Makes sound files, and listens to what the mixer puts out."""

import av
import numpy as np

from glsim.sound import output

CODECS = {"wav": "pcm_s16le", "mp3": "libmp3lame", "ogg": "vorbis", "flac": "flac"}


def tone(hertz, seconds, rate=48_000):
    return np.round(16_000 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate))


def write_sound(path, *channels, rate=48_000, codec=None, container=None, **options):
    container = container or path.suffix[1:].lower()
    layout = {1: "mono", 2: "stereo", 3: "3.0", 4: "quad", 6: "5.1", 8: "7.1"}[len(channels)]
    with av.open(str(path), "w", format=container, options=options) as file:
        stream = file.add_stream(
            codec or CODECS[container], rate=rate, layout=layout, options={"strict": "-2"}
        )
        interleaved = np.array(channels, np.int16).T.reshape(1, -1).copy()
        frame = av.AudioFrame.from_ndarray(interleaved, "s16", layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return path


def read_with_ffmpeg(path):
    """Return the file as rows of left and right at 48 kHz, by a decoder other than glsim's."""
    resampler = av.AudioResampler("s16p", "stereo", 48_000)
    with av.open(str(path)) as file:
        frames = [part for frame in file.decode() for part in resampler.resample(frame)]
    return np.hstack([frame.to_ndarray() for frame in frames]).T


def listen(frames):
    """Return the mixer's next frames as rows of left and right."""
    return np.array(output._output.mixer.mix(frames)).reshape(-1, 2)
