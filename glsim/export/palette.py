"""Reduces a drawing to GIF's colours. Flat areas stay exact; only soft edges are approximated."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

MAX_COLORS = 255  # GIF's last index means "unchanged".
_MAX_EXACT = 64
_MAX_SAMPLE = 2048
_WHITE = 0xFFFFFFFF


def pack(pixels: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """Return RGB rows with each pixel as one number."""
    padded = Image.fromarray(pixels).tobytes("raw", "RGBX")
    return np.frombuffer(padded, np.uint32).reshape(pixels.shape[:2])


class Quantizer:
    def __init__(self) -> None:
        self._row_of = np.empty(1 << 24, np.uint8)  # An entry for every RGB colour.

    def reduce(self, pixels: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """Return up to MAX_COLORS rows of RGB for these packed pixels, and each pixel's row."""
        colors, counts = np.unique(pixels, return_counts=True)
        if len(colors) <= MAX_COLORS:
            palette, rows = _unpack(colors), np.arange(len(colors), dtype=np.uint8)
        else:
            counts[colors == _WHITE] = len(pixels)
            commonest = np.argpartition(counts, -_MAX_EXACT)[-_MAX_EXACT:]
            palette, rows = _approximate(colors, commonest)
        self._row_of[colors & 0xFFFFFF] = rows
        return palette, self._row_of.take(pixels & 0xFFFFFF)


def _approximate(
    colors: NDArray[np.uint32], exact: NDArray[np.intp]
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    sample = np.random.default_rng(0).choice(colors, min(len(colors), _MAX_SAMPLE), replace=False)
    # Maximum coverage keeps the worst error small, which is what shows on an edge.
    spread = _strip(sample).quantize(MAX_COLORS - len(exact), Image.Quantize.MAXCOVERAGE)
    others = np.array(spread.getpalette(), np.uint8).reshape(-1, 3)[: MAX_COLORS - len(exact)]
    palette = np.vstack([_unpack(colors[exact]), others])
    spread.putpalette(palette.tobytes())
    rows = np.array(_strip(colors).quantize(palette=spread, dither=Image.Dither.NONE))[0]
    rows[exact] = np.arange(len(exact))  # Pillow's nearest colour can be a few levels off.
    return palette, rows


def _unpack(colors: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return colors.view(np.uint8).reshape(-1, 4)[:, :3]


def _strip(colors: NDArray[np.uint32]) -> Image.Image:
    return Image.fromarray(_unpack(colors)[np.newaxis])
