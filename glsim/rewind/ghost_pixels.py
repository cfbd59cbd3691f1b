"""The ghost of a picture, or of a field of coloured cells, that has changed where it lies.

Under the new one it would be hidden, and over it, it would veil it. So only those of its pixels
go on top that stood out from the background, where the new ones do not.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glsim.drawing.bitmaps import Bitmap
from glsim.render.instances import Flags

_LONGEST_SIDE = 400  # A larger picture is compared at this size, to keep up the frame rate.
_SAMPLES = 2000  # About so many pixels are enough to find the background.


def vanished_pixels(old: Bitmap, new: Bitmap) -> Bitmap | None:
    """Return the old picture, transparent except for what has vanished.

    There is no result for a sprite on a transparent background: the whole old one can go under it.
    """
    width, height = (min(side, _LONGEST_SIDE) for side in old.pixels.size)
    before, after = (
        np.frombuffer(each.pixels.resize((width, height), Image.Resampling.BOX).tobytes(), "u4")
        for each in (old, new)
    )
    if (after >> 24 == 0).mean() > 0.5:
        return None
    kept = before * has_vanished(before, after)
    return Bitmap(Image.frombytes("RGBa", (width, height), kept.tobytes()))


def has_vanished(before: NDArray[np.uint32], after: NDArray[np.uint32]) -> Flags:
    """Return where the old colour stood out from the background, and the new one does not."""
    old, new = _channels(before), _channels(after)
    step = len(before) // _SAMPLES | 1
    samples = np.hstack([old[:, ::step], new[:, ::step]])
    background = np.median(samples, axis=1, keepdims=True).astype(np.int16)
    old_contrast, new_contrast = (abs(each - background).max(axis=0) for each in (old, new))
    vanished: Flags = old_contrast > 2 * new_contrast + 1  # The median may have been rounded.
    return vanished


def _channels(colors: NDArray[np.uint32]) -> NDArray[np.int16]:
    """Return a row for each of red, green, blue and alpha."""
    return colors.view(np.uint8).reshape(-1, 4).T.astype(np.int16, order="C")
