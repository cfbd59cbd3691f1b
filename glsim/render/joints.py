"""Finding the joints: the parts of shapes' edges along which they abut others.

Edges are sorted by direction, then into lines, then along each line, so no pairs are tried.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.viewport import View
from glsim.render.segments import Flags, Floats, Indices, Points, Segments, spread

TOUCHING = 1 / 16  # pixels: more than float32 loses a thousand units from the origin
_MANY_LINES, _EXACT, _ROW = 1000, 1 / 512, 3  # lines, pixels, edges on each side
_PARALLEL = 3e-5  # radians
_ODD_TURN = np.exp(0.1234j)  # Directions wrap around here, where no program's edges point.
_APART = 1e5  # pixels: gives each line a stretch of its own on one number line
# Where this many pixels of edge lie on one line, as when thousands of boxes rest on a floor, they
# are measured in coarse steps, which bounds the work.
_CROWDED, _COARSE = 50_000, 4.0

# An edge is a joint where one that faces it has a higher rank. An opaque shape's rank is its
# place in the frame. Any other lies below all of those, but looks higher if it is nearly opaque.
_NOTHING, _SHEER, _SHEER_NEIGHBOUR, _HIGHEST = -2.0, -1.5, -1.0, np.inf
_NEARLY_OPAQUE = 192


@dataclass(frozen=True, slots=True)
class Joints:
    """For each edge, the part where its shape is to paint under a neighbour."""

    begin: Floats  # 0 is the edge's start and 1 its end. With no joint, `end` is the lesser.
    end: Floats
    lone: Flags  # It touches no other edge.


def find_joints(segments: Segments, alpha: NDArray[np.uint32], view: View) -> Joints | None:
    """`alpha` is each shape's, from 0 to 255. Return None if there are no joints."""
    facing = _facing_edges(segments, view)
    return _joints(segments, alpha, *facing) if facing else None


def _groups(values: Floats, near: float) -> tuple[Indices, Indices]:
    """Return a number for each value, the same for near ones and rising; and one of each group."""
    order = values.argsort()
    rising = values[order]
    steps, gap = rising[1:] - rising[:-1], near
    while True:
        begins = np.concatenate([[True], steps > gap])
        firsts = np.flatnonzero(begins)
        if not (rising[np.append(firsts[1:], 0) - 1] - rising[firsts] > 2.0 * near).any():
            break
        gap /= 4.0  # In a crowd, near ones chain together into groups that are too wide.
    numbers = np.empty_like(order)
    numbers[order] = begins.cumsum() - 1
    return numbers, order[firsts]


def _facing_edges(
    segments: Segments, view: View
) -> tuple[Indices, Indices, Indices, Points] | None:
    """Find the edges in view that lie on one line with an edge that faces them.

    Return their indices, their lines' numbers, 0 or 1 for the side of the line that their shape is
    on, and what to multiply them by to lay them along the x axis.
    """
    start, step = segments.start, segments.step
    area = segments.twice_areas()
    lengths = abs(step)
    thick = abs(area) > 2.0 * TOUCHING * np.add.reduceat(lengths, segments.firsts)
    middle, margin = start + 0.5 * step, 2.0
    found = np.flatnonzero(
        thick[segments.owner]
        & (lengths > 0.0)
        & (2.0 * abs(middle.real) - abs(step.real) < view.size[0] + margin)
        & (2.0 * abs(middle.imag) - abs(step.imag) < view.size[1] + margin)
    )
    if not len(found):
        return None
    anticlockwise = step[found] * (np.sign(area)[segments.owner[found]] / lengths[found])
    side = ((anticlockwise * _ODD_TURN).imag < 0.0).astype(np.intp)
    forward = anticlockwise * (1 - 2 * side)
    direction, examples = _groups(np.angle(forward), _PARALLEL)
    turn = forward[examples].conj()[direction]
    across = _APART * direction + (middle[found] * turn).imag
    line, examples = _groups(across, TOUCHING)
    sides = np.bincount(2 * line + side, minlength=2 * len(examples))
    both = np.minimum(sides[0::2], sides[1::2])
    if len(examples) > _MANY_LINES:
        # Some edges meet by chance now, and each joint costs time. Keep exact ones, and rows.
        exact = np.abs(across - across[examples][line]) < _EXACT
        sides = np.bincount(2 * line + side, exact, 2 * len(examples))
        both = (both >= _ROW) | (np.minimum(sides[0::2], sides[1::2]) > 0)
    faced = np.flatnonzero(both[line])
    return (found[faced], line[faced], side[faced], turn[faced]) if len(faced) else None


def _joints(
    segments: Segments,
    alpha: NDArray[np.uint32],
    found: Indices,
    line: Indices,
    side: Indices,
    turn: Points,
) -> Joints | None:
    start, step = (segments.start[found] * turn).real, (segments.step[found] * turn).real
    # The edges' ends cut each line into stretches, and an edge runs along some in a row.
    ends = np.concatenate([start + np.minimum(step, 0.0), start + np.maximum(step, 0.0)])
    ends = np.clip(ends, -0.4 * _APART, 0.4 * _APART)
    crowded = np.bincount(line, np.minimum(abs(step), 0.1 * _CROWDED)) > _CROWDED
    ends = np.where(np.tile(crowded[line], 2), _COARSE * np.round(ends / _COARSE), ends)
    marks, examples = _groups(_APART * np.tile(line, 2) + ends, TOUCHING)
    first, last = marks.reshape(2, -1)
    edge, place = spread(last - first)
    stretch = first[edge] + place
    here = 2 * stretch + side[edge]

    owner = segments.owner[found]
    opaque = alpha[owner] == 255
    own = np.where(opaque, owner, _SHEER)
    shown = np.where(alpha[owner] < _NEARLY_OPAQUE, _SHEER_NEIGHBOUR, _HIGHEST)
    shown = np.where(opaque, own, shown)
    for attempt in range(2):
        highest = np.full(2 * len(examples), _NOTHING)
        np.maximum.at(highest, here, shown[edge])
        opposite = highest[here ^ 1]
        joint = opposite > own[edge]
        low, high = last.copy(), first.copy()
        np.minimum.at(low, edge[joint], stretch[joint])
        np.maximum.at(high, edge[joint], stretch[joint] + 1)
        # An edge has one joint. A floor with crates here and there leaves the work to the crates.
        gaps = edge[(opposite == _NOTHING) & (low[edge] < stretch) & (stretch < high[edge])]
        if attempt or not len(gaps):
            break
        shown[gaps] = _HIGHEST
        own[gaps[opaque[gaps]]] = len(alpha)

    joined = np.flatnonzero(low < high)
    if not len(joined):
        return None
    # A joint that reaches a corner goes on around it.
    lower = np.where(low == first, -_APART, ends[examples][low] - start) / step
    upper = np.where(high == last, _APART, ends[examples][high] - start) / step
    begin, end = np.ones(len(segments.owner)), np.zeros(len(segments.owner))
    begin[found[joined]] = np.minimum(lower, upper)[joined]
    end[found[joined]] = np.maximum(lower, upper)[joined]
    lone = np.ones(len(segments.owner), bool)
    lone[found[edge[opposite > _NOTHING]]] = False
    return Joints(begin, end, lone)
