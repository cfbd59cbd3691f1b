"""Choosing the shapes that are painted so as to leave no seam: see coat() in common.glsl.

That makes an edge a quarter pixel bolder, and more stepped where it slants. So thick, upright
boxes and pictures get it always, and other filled shapes only when they abut another.
"""

import numpy as np

from glsim.drawing.draw_list import BOX, IMAGE, PIXEL_ART, TRIANGLE, Points
from glsim.render.instances import Flags, Indices, Placement, Quads
from glsim.render.outlines import Outlines

_THICK, _TOUCHING = 4.0, 1 / 16  # Pixels. A thinner box would flicker as it moves.
_OWNER_MASK = (1 << 24) - 1


def find_tiles(quads: Quads, placement: Placement, outlines: Outlines | None) -> Flags:
    tiles, corners, owners = np.zeros(quads.count, bool), [], []
    if len(triangles := np.flatnonzero(quads.are(TRIANGLE))):
        x_axis, y_axis, origin = placement.take(triangles, axis=1)
        corners += [origin, origin + x_axis, origin + y_axis]
        owners += [triangles] * 3
    if outlines:
        is_filled = (quads["color2"][outlines.shapes] == 0)[outlines.owner]
        corners.append(outlines.start[is_filled])
        owners.append(outlines.shapes[outlines.owner[is_filled]])
    if len(boxes := np.flatnonzero(quads.are(BOX, IMAGE, PIXEL_ART))):
        x_axis, y_axis, origin = placement.take(boxes, axis=1)
        tiles[boxes] = _upright_or_in_a_row(x_axis, y_axis, origin)
        if corners or not tiles[boxes].all():
            rising, falling = 0.5 * (x_axis + y_axis), 0.5 * (x_axis - y_axis)
            corners += [origin + rising, origin - rising, origin + falling, origin - falling]
            owners += [boxes] * 4
    if corners:
        tiles[_sharing_a_corner(np.concatenate(corners), np.concatenate(owners))] = True
    return tiles


def _upright_or_in_a_row(x_axis: Points, y_axis: Points, origin: Points) -> Flags:
    """The boxes that are thick and upright, or touch the one drawn before or after, as bars do."""
    width, height = abs(x_axis), abs(y_axis)
    slant = np.minimum(abs(x_axis.imag) + abs(y_axis.real), abs(x_axis.real) + abs(y_axis.imag))
    tiles: Flags = (slant < 0.01) & (np.minimum(width, height) >= _THICK)
    if not tiles.all():
        step = np.diff(origin) * x_axis[1:].conj()  # along its own axes, times its width
        gap_across = abs(step.real) / width[1:] - 0.5 * (width[1:] + width[:-1])
        gap_up = abs(step.imag) / width[1:] - 0.5 * (height[1:] + height[:-1])
        row = np.flatnonzero(abs(np.maximum(gap_across, gap_up)) < _TOUCHING)
        row = row[abs((x_axis[row] / x_axis[row + 1]).imag) < 1e-6]  # Only parallel ones.
        tiles[row] = tiles[row + 1] = True
    return tiles


def _sharing_a_corner(corners: Points, owners: Indices) -> Indices:
    """One sort, of keys that hash a place and end in its owner, brings shared corners together."""
    corners *= 1.0 / _TOUCHING
    corners += 0.3719 + 0.3719j  # They are rounded at an odd place, where no program's lie.
    keys = corners.view(float).astype(np.int32).view(np.int64)
    keys *= 0x1E3779B97F4A7C15
    keys &= ~_OWNER_MASK
    keys |= owners
    keys.sort()
    pairs = np.flatnonzero((keys[1:] ^ keys[:-1]).view(np.uint64) <= _OWNER_MASK)
    pairs = pairs[keys[pairs] != keys[pairs + 1]]
    return np.asarray(keys[np.append(pairs, pairs + 1)] & _OWNER_MASK)
