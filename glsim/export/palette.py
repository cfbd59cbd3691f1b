"""Reduces a drawing to GIF's colours. Flat areas stay exact; soft edges are approximated."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Packed: TypeAlias = NDArray[np.uint32]

MAX_COLORS = 255  # GIF's last index means "unchanged".
MAX_FLAT_COLORS = 160
_FLAT_COLORS_IF_TOO_MANY = 32
_WHITE = np.array([0xFFFFFFFF], np.uint32)


def pack(pixels: NDArray[np.uint8]) -> Packed:
    """Return RGB rows with each pixel as one number."""
    padded = Image.fromarray(pixels).tobytes("raw", "RGBX")
    return np.frombuffer(padded, np.uint32).reshape(pixels.shape[:2])


def distinct(pixels: Packed) -> Packed:
    # Asking for counts makes numpy sort, which is several times quicker here than its hashing.
    return np.unique(pixels, return_counts=True)[0]


def flat_colors(pixels: NDArray[np.uint8]) -> Packed:
    """Return the colours that fill an area of about 4x4 pixels or more, the commonest first."""
    corner, opposite = pack(pixels[:-2:4, :-2:4]), pack(pixels[2::4, 2::4])
    colors, counts = np.unique(corner[corner == opposite], return_counts=True)
    return colors[np.argsort(-counts, kind="stable")]


class Palette:
    """Up to MAX_COLORS entries that stand for some distinct colours."""

    def __init__(self, colors: Packed, flat: Packed) -> None:
        if len(colors) > MAX_COLORS:
            if len(flat) > MAX_FLAT_COLORS:
                flat = flat[:_FLAT_COLORS_IF_TOO_MANY]
            exact = np.union1d(np.intersect1d(flat, colors, assume_unique=True), _WHITE)
            colors = np.union1d(exact, _representatives(colors, MAX_COLORS - len(exact)))
        self._entries = colors
        self.rgb = _unpack(colors)

    def indices(self, colors: Packed) -> NDArray[np.uint8]:
        """Return the nearest entry to each of these distinct colours."""
        _, exact, entries = np.intersect1d(colors, self._entries, True, return_indices=True)
        indices = np.zeros(len(colors), np.uint8)
        if len(exact) < len(colors):
            holder = Image.new("P", (1, 1))
            holder.putpalette(self.rgb.tobytes())
            indices[:] = np.asarray(
                _strip(colors).quantize(palette=holder, dither=Image.Dither.NONE)
            )
        indices[exact] = entries  # Pillow's nearest colour can be a few levels off.
        return indices

    def worst_error(self, colors: Packed) -> int:
        shown = self.rgb[self.indices(colors)].astype(np.int16)
        return int(np.abs(shown - _unpack(colors)).max(initial=0))


def _representatives(colors: Packed, count: int) -> Packed:
    # One colour from every small cube that has any, so that a rare one is not overlooked.
    _, one_per_cube = np.unique(colors & 0xF0F0F0, return_index=True)
    sample = np.append(colors[one_per_cube], colors[:: len(colors) // 1024 + 1])
    # Maximum coverage keeps the worst error small, which is what shows on an edge.
    reduced = _strip(sample).quantize(count, Image.Quantize.MAXCOVERAGE)
    return pack(np.asarray(reduced.convert("RGB")))


def _unpack(colors: Packed) -> NDArray[np.uint8]:
    return colors.view(np.uint8).reshape(-1, 4)[:, :3]


def _strip(colors: Packed) -> Image.Image:
    return Image.fromarray(_unpack(colors)[np.newaxis])
