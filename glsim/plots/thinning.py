"""Choosing fewer points that give the same picture. Each function returns the indexes to keep."""

import math

import numpy as np
from numpy.typing import NDArray

from glsim.plots.ranges import LARGEST, SMALLEST

_FINEST_GRID = 1024.0  # cells along a side


def thin_line(steps: NDArray[np.float64], ys: NDArray[np.float64], parts: int) -> NDArray[np.intp]:
    """Keep the lowest point, the highest and a gap (NaN) in each of at most `parts` parts.

    `steps` are rising whole numbers, such as frames. This is min-max decimation: no peak is lost.
    """
    if len(ys) <= 2 * parts:
        return np.arange(len(ys))
    # With a power of two, the parts keep their edges as the line grows.
    part = steps // 2 ** math.ceil(math.log2((steps[-1] - steps[0]) / parts))
    starts = np.flatnonzero(np.diff(part, prepend=-1))
    sizes = np.diff(starts, append=len(ys))
    lowest = np.repeat(np.fmin.reduceat(ys, starts), sizes)
    highest = np.repeat(np.fmax.reduceat(ys, starts), sizes)
    kept = np.zeros(len(ys), bool)
    kept[[0, -1]] = True
    for wanted in (ys == lowest, ys == highest, np.isnan(ys)):
        found = np.flatnonzero(wanted)
        kept[found[np.diff(part[found], prepend=-1) != 0]] = True  # the first in each part
    return np.flatnonzero(kept)


def thin_scatter(xs: NDArray[np.float64], ys: NDArray[np.float64], most: int) -> NDArray[np.intp]:
    """Keep the outermost points, and the latest in each cell of a grid that leaves about `most`."""
    known = np.flatnonzero((abs(xs) < LARGEST) & (abs(ys) < LARGEST))[::-1]
    if len(known) <= most:
        return known[::-1]
    xs, ys = xs[known], ys[known]
    outermost = np.array([xs.argmin(), xs.argmax(), ys.argmin(), ys.argmax()])
    across, up = ((v - v.min()) / max(np.ptp(v), SMALLEST) for v in (xs, ys))
    kept, cells = np.arange(len(known)), _FINEST_GRID
    while len(kept) > most:
        cell = np.floor(across * cells) * (cells + 1.0) + np.floor(up * cells)
        kept = np.unique(cell, return_index=True)[1]
        cells = math.floor(0.7 * cells)
    return np.unique(known[np.concatenate([kept, outermost])])
