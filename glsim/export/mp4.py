"""A streaming MP4, in the form that players expect: H.264, 4:2:0, BT.709, even sides."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_BT709 = 1
_LIMITED_RANGE = 1


class Mp4Encoder:
    UPDATES_PER_FRAME = 1

    def __init__(self, path: Path, width: int, height: int) -> None:
        import av

        self._file = av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"})
        self._stream = self._file.add_stream(
            "libx264", rate=60, options={"preset": "veryfast", "crf": "18"}
        )
        self._padding = (0, height % 2), (0, width % 2), (0, 0)
        codec = self._stream.codec_context
        codec.width, codec.height = width + width % 2, height + height % 2
        codec.pix_fmt = "yuv420p"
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
        with self._file:
            self._file.mux(self._stream.encode())
