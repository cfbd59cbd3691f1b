"""Choosing the shapes that are painted so as to leave no seam: see coat() in common.glsl.

That makes an edge a quarter pixel bolder, and more stepped where it slants. So thick, upright
boxes and pictures get it always, and other filled shapes only when they abut another.
"""

import numpy as np

from glsim.drawing.draw_list import BOX, IMAGE, PIXEL_ART, Points, Shapes
from glsim.render.instances import Flags, Indices, Placement, is_one_of
from glsim.render.outlines import Outlines

# In pixels.
_THICK = 4.0  # A thinner box would flicker as it moves.
_TOUCHING = 1 / 16
_ODD_PLACE = 0.3719  # Corners are rounded here, where no program's lie.
_OWNER_BITS = 24


def find_tiles(
    shapes: Shapes, kinds: Indices, placement: Placement, outlines: Outlines | None
) -> Flags:
    boxes = np.flatnonzero(is_one_of(kinds, BOX, IMAGE, PIXEL_ART))
    x_axis, y_axis, origin = placement if len(boxes) == len(kinds) else placement[:, boxes]
    width, height = abs(x_axis.real) + abs(y_axis.real), abs(x_axis.imag) + abs(y_axis.imag)
    area = abs(x_axis.real * y_axis.imag - x_axis.imag * y_axis.real)
    upright = width * height - area < 0.01 * np.minimum(width, height)  # It fills its bounds.
    tiles = np.zeros(len(kinds), bool)
    tiles[boxes] = upright & (np.minimum(width, height) >= _THICK)
    if tiles[boxes].all() and outlines is None:
        return tiles

    if upright.any():  # Thin columns of any heights, drawn side by side, may share no corner.
        step = np.diff(origin)
        gap = np.maximum(
            abs(step.real) - 0.5 * (width[1:] + width[:-1]),
            abs(step.imag) - 0.5 * (height[1:] + height[:-1]),
        )
        pairs = np.flatnonzero(upright[1:] & upright[:-1] & (abs(gap) < _TOUCHING))
        tiles[boxes[pairs]] = tiles[boxes[pairs + 1]] = True

    rising, falling = 0.5 * (x_axis + y_axis), 0.5 * (x_axis - y_axis)
    corners = [origin + rising, origin - rising, origin + falling, origin - falling]
    owners = [boxes] * 4
    if outlines:
        is_filled = (shapes["color2"][outlines.shapes] == 0)[outlines.owner]
        corners.append(outlines.start[is_filled])
        owners.append(outlines.shapes[outlines.owner[is_filled]])
    tiles[_sharing_a_corner(np.concatenate(corners), np.concatenate(owners))] = True
    return tiles


def _sharing_a_corner(corners: Points, owners: Indices) -> Indices:
    """One sort, of numbers made of a place and then an owner, brings shared corners together."""
    scaled = corners.view(float)
    scaled *= 1.0 / _TOUCHING
    scaled += _ODD_PLACE
    grid = scaled.astype(np.int64)
    keys = (grid[0::2] * 1_000_003 + grid[1::2]) << _OWNER_BITS | owners
    keys.sort()
    differences = (keys[1:] ^ keys[:-1]).view(np.uint64)
    shared = np.flatnonzero((differences > 0) & (differences < 1 << _OWNER_BITS))
    return np.append(keys[shared], keys[shared + 1]) & (1 << _OWNER_BITS) - 1
