"""Choosing the shapes that are painted so as to leave no seam: see coat() in common.glsl.

That makes an edge a quarter pixel bolder, and more stepped where it slants. So thick, upright
boxes and pictures get it always, and other filled shapes only when they abut another.
"""

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import BOX, IMAGE, PIXEL_ART, TRIANGLE, Points
from glsim.render.instances import Flags, Indices, Placement, Quads
from glsim.render.outlines import Outlines

_THICK, _TOUCHING = 4.0, 1 / 16  # Pixels. A thinner box would flicker as it moves.
_OWNER_MASK = (1 << 24) - 1


def find_tiles(
    quads: Quads, placement: Placement, outlines: Outlines | None, letters: Flags
) -> Flags:
    tiles, keys = np.zeros(quads.count, bool), []
    if len(triangles := np.flatnonzero(quads.are(TRIANGLE))):
        x_axis, y_axis, origin = _columns(placement, triangles)
        keys += [_corner_keys(origin + step, triangles) for step in (0.0, x_axis, y_axis)]
    if outlines:
        is_filled = (quads["color2"][outlines.shapes] == 0)[outlines.owner]
        owners = outlines.shapes[outlines.owner[is_filled]]
        keys.append(_corner_keys(outlines.start[is_filled], owners))
    if len(boxes := np.flatnonzero(quads.are(BOX, IMAGE, PIXEL_ART) & ~letters)):
        x_axis, y_axis, origin = _columns(placement, boxes)
        tiles[boxes] = found = _upright_or_in_a_row(x_axis, y_axis, origin)
        if keys or not found.all():
            for diagonal in (0.5 * (x_axis + y_axis), 0.5 * (x_axis - y_axis)):
                keys.append(_corner_keys(origin + diagonal, boxes))
                keys.append(_corner_keys(origin - diagonal, boxes))
    if keys:
        tiles[_sharing_a_corner(np.concatenate(keys))] = True
    return tiles


def _columns(placement: Placement, chosen: Indices) -> Placement:
    """Return placement[:, chosen], with no copy if they are one run, as they mostly are."""
    first, end = chosen[0], chosen[-1] + 1
    return placement[:, first:end] if end - first == len(chosen) else placement.take(chosen, axis=1)


def _upright_or_in_a_row(x_axis: Points, y_axis: Points, origin: Points) -> Flags:
    """The boxes that are thick and upright, or touch the one drawn before or after, as bars do."""
    width, height = abs(x_axis), abs(y_axis)
    slant = np.minimum(abs(x_axis.imag) + abs(y_axis.real), abs(x_axis.real) + abs(y_axis.imag))
    tiles: Flags = (slant < 0.01) & (np.minimum(width, height) >= _THICK)
    if not tiles.all():
        size = width + height
        a = np.flatnonzero(abs(origin[1:] - origin[:-1]) < size[1:] + size[:-1])
        b = a + 1
        step = (origin[b] - origin[a]) * x_axis[b].conj() / width[b]  # along b's own axes
        gap_across = abs(step.real) - 0.5 * (width[a] + width[b])
        gap_up = abs(step.imag) - 0.5 * (height[a] + height[b])
        touch = abs(np.maximum(gap_across, gap_up)) < _TOUCHING
        in_a_row = touch & (abs((x_axis[a] / x_axis[b]).imag) < 1e-6)  # Only parallel ones.
        tiles[a[in_a_row]] = tiles[b[in_a_row]] = True
    return tiles


def _corner_keys(corners: Points, owners: Indices) -> NDArray[np.int64]:
    """Return numbers that begin with a hash of each corner's place, and end in its owner."""
    corners *= 1.0 / _TOUCHING
    corners += 0.3719 + 0.3719j  # They are rounded at an odd place, where no program's lie.
    keys = corners.view(float).astype(np.int32).view(np.int64)
    keys *= 0x1E3779B97F4A7C15
    keys &= ~_OWNER_MASK
    keys |= owners
    return keys


def _sharing_a_corner(keys: NDArray[np.int64]) -> Indices:
    """One sort brings shared corners together."""
    keys.sort()
    pairs = np.flatnonzero((keys[1:] ^ keys[:-1]).view(np.uint64) <= _OWNER_MASK)
    pairs = pairs[keys[pairs] != keys[pairs + 1]]
    return np.asarray(keys[np.append(pairs, pairs + 1)] & _OWNER_MASK)
