"""A streaming GIF: each frame holds only the pixels that changed, with a palette of their own."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from glsim.export.palette import MAX_FLAT_COLORS, Packed, distinct, flat_colors, pack, palette_for

_WHITE = b"\xff\xff\xff"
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


def _span(flags: NDArray[np.bool_]) -> tuple[int, int]:
    places = np.flatnonzero(flags)
    return (int(places[0]), int(places[-1])) if len(places) else (0, 0)


class GifEncoder:
    """Writes frames to a GIF file as they come."""

    # Players slow down a delay under 20 ms, so 60 a second cannot be had; 50 would stutter.
    UPDATES_PER_FRAME = 2

    def __init__(self, path: Path, width: int, height: int) -> None:
        self._file = path.open("wb")
        blank = Image.new("P", (width, height))
        blank.putpalette(_WHITE * 2)  # For frames in which nothing changed.
        header, _ = GifImagePlugin.getheader(blank, info={"loop": 0})
        self._file.writelines(header)
        self._index_of = np.empty(1 << 24, np.uint8)  # An entry for every RGB colour.
        self._previous: NDArray[np.uint8] | None = None
        self._frames = 0

    def write(self, pixels: NDArray[np.uint8]) -> None:
        """Append a frame, which the caller must not change afterwards."""
        flat = flat_colors(pixels)
        if len(flat) > MAX_FLAT_COLORS:
            # They cannot all be exact. Reducing only what changed would paint shapes in stripes.
            palette, everywhere = self._reduced(pack(pixels), flat)
            pixels = palette.take(everywhere, axis=0)
        change = _Change(self._previous, pixels)
        palette, changed = self._reduced(change.pixels, flat)
        transparent = len(palette)
        indices = np.full(change.mask.shape, transparent, np.uint8)
        indices[change.mask] = changed
        patch = Image.fromarray(indices)
        patch.putpalette(palette.tobytes() + _WHITE)
        chunks = GifImagePlugin.getdata(
            patch,
            change.corner,
            duration=self._start_ms(self._frames + 1) - self._start_ms(self._frames),
            transparency=transparent,
            disposal=_KEEP_UNDER_NEXT_FRAME,
            include_color_table=len(palette) > 0,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow holds the list in a cycle, which Python 3.14 is slow to collect.
        self._file.write(_END)  # The next frame replaces it: a killed run leaves a whole file.
        self._file.seek(-len(_END), os.SEEK_CUR)
        self._file.flush()
        self._previous = pixels
        self._frames += 1

    def close(self) -> None:
        self._file.close()

    def _reduced(self, pixels: Packed, flat: Packed) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """Return a palette for the pixels, and each pixel's index in it."""
        colors = distinct(pixels)
        palette, indices = palette_for(colors, flat)
        self._index_of[colors & 0xFFFFFF] = indices
        return palette, self._index_of.take(pixels & 0xFFFFFF)

    def _start_ms(self, frame: int) -> int:
        """GIF counts in 10 ms. Rounding each start, not each delay, keeps the speed true."""
        return 10 * round(frame * self.UPDATES_PER_FRAME * 100 / 60)
