"""A streaming GIF: each frame holds only the pixels that changed, with a palette of their own."""

import os
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from glsim.export.palette import MAX_FLAT_COLORS, Palette, distinct, flat_colors, pack

_TWO_WHITES = b"\xff" * 6  # The smallest global palette, for frames in which nothing changed.
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_END = b";"
_KEEP_UNDER_NEXT_FRAME = 1


class _Change:
    """The smallest box around what differs between two frames; all of it with no `before`."""

    def __init__(self, before: NDArray[np.uint8] | None, after: NDArray[np.uint8]) -> None:
        if before is None:
            self.corner = (0, 0)
            box = pack(after)
            self.mask = np.ones(box.shape, bool)
        else:
            differs = (before != after).reshape(len(after), -1)
            top, bottom = _span(differs.any(axis=1))
            left, right = (place // 3 for place in _span(differs.any(axis=0)))
            area = np.s_[top : bottom + 1, left : right + 1]
            self.corner = (left, top)
            box = pack(after[area])
            self.mask = box != pack(before[area])
        self.pixels = box[self.mask]
        self.colors = distinct(self.pixels)


def _span(flags: NDArray[np.bool_]) -> tuple[int, int]:
    places = np.flatnonzero(flags)
    return (int(places[0]), int(places[-1])) if len(places) else (0, 0)


class GifEncoder:
    # Players slow down a delay under 20 ms, so 60 a second cannot be had; 50 would stutter.
    UPDATES_PER_FRAME = 2

    def __init__(self, path: Path, width: int, height: int) -> None:
        self._file = path.open("wb")
        self._file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF0, 0, 0))
        self._file.write(_TWO_WHITES + _LOOP_FOREVER)
        self._index_of = np.empty(1 << 24, np.uint8)  # An entry for every RGB colour.
        self._previous: NDArray[np.uint8] | None = None
        self._held_palette: Palette | None = None
        self._tolerated_error = 0.0
        self._frames = 0

    def write(self, pixels: NDArray[np.uint8]) -> None:
        """Append a frame, which the caller must not change afterwards."""
        change, palette = self._plan(pixels)
        self._index_of[change.colors & 0xFFFFFF] = palette.indices(change.colors)
        transparent = len(palette.rgb)
        indices = np.full(change.mask.shape, transparent, np.uint8)
        indices[change.mask] = self._index_of.take(change.pixels & 0xFFFFFF)
        patch = Image.fromarray(indices)
        patch.putpalette(palette.rgb.tobytes() + b"\xff\xff\xff")
        self._file.writelines(
            GifImagePlugin.getdata(
                patch,
                change.corner,
                duration=self._start_ms(self._frames + 1) - self._start_ms(self._frames),
                transparency=transparent,
                disposal=_KEEP_UNDER_NEXT_FRAME,
                include_color_table=len(palette.rgb) > 0,
            )
        )
        self._file.write(_END)  # The next frame replaces it: a killed run leaves a whole file.
        self._file.seek(-len(_END), os.SEEK_CUR)
        self._file.flush()
        self._previous = pixels
        self._frames += 1

    def close(self) -> None:
        self._file.close()

    def _plan(self, pixels: NDArray[np.uint8]) -> tuple[_Change, Palette]:
        """Choose what to paint, and with which colours.

        With too many flat colours to keep exact, a new palette each frame would paint moving
        shapes in stripes. Then one palette is held, and replacing it repaints everything.
        """
        flat = flat_colors(pixels)
        crowded = len(flat) > MAX_FLAT_COLORS
        change, held = _Change(self._previous, pixels), self._held_palette
        if crowded and held and held.worst_error(change.colors) <= self._tolerated_error:
            return change, held
        if crowded or held:
            change = _Change(None, pixels)
        palette = Palette(change.colors, flat)
        self._held_palette = palette if crowded else None
        if crowded:
            self._tolerated_error = 1.5 * palette.worst_error(change.colors)
        return change, palette

    def _start_ms(self, frame: int) -> int:
        """GIF counts in 10 ms. Rounding each start, not each delay, keeps the speed true."""
        return 10 * round(frame * self.UPDATES_PER_FRAME * 100 / 60)
