"""A streaming MP4, in the form that players expect: H.264, 4:2:0, BT.709, even sides."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glsim.support.saving import replacing

_BT709 = 1
_LIMITED_RANGE = 1
_PLAYABLE_IF_KILLED = {"movflags": "hybrid_fragmented+frag_keyframe", "flush_packets": "1"}


class Mp4Encoder:
    """Writes frames to an MP4 file as they come."""

    UPDATES_PER_FRAME = 1

    def __init__(self, path: Path, width: int, height: int) -> None:
        import av

        self._path = path
        self._file = av.open(str(path), "w", format="mp4", options=_PLAYABLE_IF_KILLED)
        self._stream = self._file.add_stream(
            "libx264", rate=60, options={"preset": "veryfast", "crf": "18"}
        )
        self._padding = (0, height % 2), (0, width % 2), (0, 0)
        codec = self._stream.codec_context
        codec.width, codec.height = width + width % 2, height + height % 2
        codec.pix_fmt = "yuv420p"
        codec.gop_size = 60  # Each key frame writes out the second before it.
        codec.thread_count = 4  # Each thread holds back a frame.
        codec.thread_type = "FRAME"  # Encodes beside the game instead of making it wait.
        # Untagged, a player guesses these from the size and shifts the colours.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _LIMITED_RANGE
        self._file.start_encoding()
        self._converter = av.video.reformatter.VideoReformatter()
        self._frames = 0

    def write(self, pixels: NDArray[np.uint8]) -> None:
        import av

        rgb = av.VideoFrame.from_ndarray(np.pad(pixels, self._padding, "edge"), "rgb24")
        frame = self._converter.reformat(
            rgb, format="yuv420p", dst_colorspace=_BT709, dst_color_range=_LIMITED_RANGE
        )
        frame.pts = self._frames
        self._frames += 1
        self._file.mux(self._stream.encode(frame))

    def close(self) -> None:
        """Copy it with its index first, so that it plays before a download ends."""
        import av

        with self._file:
            self._file.mux(self._stream.encode())
        with (
            replacing(self._path) as path,
            av.open(str(self._path)) as source,
            av.open(str(path), "w", format="mp4", options={"movflags": "faststart"}) as copy,
        ):
            stream = copy.add_stream_from_template(source.streams.video[0])
            delay = source.streams.video[0].start_time or 0  # Fragments do not start at time 0.
            for packet in source.demux():
                if packet.pts is not None and packet.dts is not None:
                    packet.stream, packet.pts, packet.dts = (
                        stream,
                        packet.pts - delay,
                        packet.dts - delay,
                    )
                    copy.mux(packet)
