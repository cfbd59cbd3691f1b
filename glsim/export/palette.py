"""Reduces a drawing to GIF's colours.

Pillow chooses them. Its quantisers would shift flat colours too, so those are left out of it.
"""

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


def palette_for(colors: Packed, flat: Packed) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return a palette of RGB rows for these distinct colours, and each one's index in it."""
    rgb = colors.view(np.uint8).reshape(-1, 4)[:, :3]
    if len(colors) <= MAX_COLORS:
        return rgb, np.arange(len(colors), dtype=np.uint8)
    if len(flat) > MAX_FLAT_COLORS:
        flat = flat[:_FLAT_COLORS_IF_TOO_MANY]
    is_exact = np.isin(colors, np.append(flat, _WHITE))
    exact, others = rgb[is_exact], rgb[~is_exact]
    # Maximum coverage has the smallest worst error, but is too slow for many colours.
    method = Image.Quantize.MAXCOVERAGE if len(others) <= 2048 else Image.Quantize.FASTOCTREE
    reduced = Image.fromarray(others[np.newaxis]).quantize(MAX_COLORS - len(exact), method)
    indices = np.empty(len(colors), np.uint8)
    indices[is_exact] = np.arange(len(exact))
    indices[~is_exact] = len(exact) + np.asarray(reduced)[0]
    return np.vstack([exact, np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)]), indices
