"""A streaming GIF: each frame holds only the pixels that changed, with a palette of their own."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from glsim.export.palette import Quantizer, pack

_TWO_WHITES = b"\xff" * 6  # The smallest global palette, for frames in which nothing changed.
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_UNDER_NEXT_FRAME = 1


class GifEncoder:
    # Players slow down a delay under 20 ms, so 60 a second cannot be had; 50 would stutter.
    UPDATES_PER_FRAME = 2

    def __init__(self, path: Path, width: int, height: int) -> None:
        self._file = path.open("wb")
        self._file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF0, 0, 0))
        self._file.write(_TWO_WHITES + _LOOP_FOREVER)
        self._quantizer = Quantizer()
        self._previous: NDArray[np.uint8] | None = None
        self._frames = 0

    def write(self, pixels: NDArray[np.uint8]) -> None:
        """Append a frame, which the caller must not change afterwards."""
        if self._previous is None:
            rows, columns = slice(0, None), slice(0, None)
            colors = pack(pixels)
            changed = np.ones(colors.shape, bool)
        else:
            rows, columns = _changed_area(self._previous, pixels)
            colors = pack(pixels[rows, columns])
            changed = colors != pack(self._previous[rows, columns])
        palette, chosen = self._quantizer.reduce(colors[changed])
        transparent = len(palette)
        indices = np.full(colors.shape, transparent, np.uint8)
        indices[changed] = chosen
        patch = Image.fromarray(indices)
        patch.putpalette(palette.tobytes() + b"\xff\xff\xff")
        self._file.writelines(
            GifImagePlugin.getdata(
                patch,
                (columns.start, rows.start),
                duration=self._start_ms(self._frames + 1) - self._start_ms(self._frames),
                transparency=transparent,
                disposal=_KEEP_UNDER_NEXT_FRAME,
                include_color_table=len(palette) > 0,
            )
        )
        self._previous = pixels
        self._frames += 1

    def close(self) -> None:
        with self._file:
            self._file.write(b";")

    def _start_ms(self, frame: int) -> int:
        """GIF counts in 10 ms. Rounding each start, not each delay, keeps the speed true."""
        return 10 * round(frame * self.UPDATES_PER_FRAME * 100 / 60)


def _changed_area(before: NDArray[np.uint8], after: NDArray[np.uint8]) -> tuple[slice, slice]:
    """Return the rows and columns that hold every change; one pixel if there is none."""
    differs = (before != after).reshape(len(after), -1)
    rows = np.flatnonzero(differs.any(axis=1))
    if not len(rows):
        return slice(0, 1), slice(0, 1)
    columns = np.flatnonzero(differs.any(axis=0)) // 3
    return slice(int(rows[0]), rows[-1] + 1), slice(int(columns[0]), columns[-1] + 1)
