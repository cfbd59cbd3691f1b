"""What the shaders are told of each quad, and array helpers for making those rows."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import TEXT, TRANSFORM, Points

# One quad, in pixels. A field is the shaders' input `in_<field>`, and is explained there.
INSTANCE = np.dtype(
    [
        *((field, "c8") for field in TRANSFORM),
        ("color", "u4"),
        ("color2", "u4"),
        ("line_width", "f4"),
        ("kind", "i4"),
        ("seamless", "i4"),
        ("ring", "f4", 2),
        ("inner_radius", "f4"),
        ("edges", "i4", 3),
        ("texel_rectangle", "f4", 4),
        ("sharpening", "f4"),
        ("texture", "i4"),  # OpenGL's name for the texture that holds a picture
    ]
)

# The kinds that only the renderer makes.
ELLIPSE = TEXT + 1  # a CIRCLE that its transform does not keep round
OUTLINE = TEXT + 2  # one edge of a line

# Shaders have only float32, which is good to 0.01 pixel up to this size.
HUGE = 16384.0

Instances: TypeAlias = NDArray[np.void]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
# Three rows: each shape's x axis, y axis and origin, in pixels and still in doubles.
Placement: TypeAlias = Points


def is_one_of(kinds: NDArray[Any], *wanted: int) -> Flags:
    found: Flags = kinds == wanted[0]
    for kind in wanted[1:]:
        found |= kinds == kind
    return found


def taken(records: NDArray[np.void], indices: Indices) -> NDArray[np.void]:
    """Return records[indices]. As rows of plain numbers, numpy copies them far faster."""
    words = records.view(np.uint32).reshape(-1, records.itemsize // 4)
    return words.take(indices, axis=0).reshape(-1).view(records.dtype)


def joined(parts: list[Instances]) -> Instances:
    return np.concatenate([part.view(np.uint32) for part in parts]).view(INSTANCE)


def spread(counts: NDArray[Any]) -> tuple[Indices, Indices]:
    """Number the members of groups of these sizes: return each one's group, and its place in it."""
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts).repeat(counts)


def clamped(points: Points, low: complex, high: complex) -> Points:
    """Return the nearest points of the upright rectangle from `low` to `high`."""
    result = np.empty_like(points)
    result.real = np.fmin(np.fmax(points.real, low.real), high.real)  # These drop a NaN too.
    result.imag = np.fmin(np.fmax(points.imag, low.imag), high.imag)
    return result
