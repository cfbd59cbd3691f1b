"""What the shaders are told of each quad."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import TEXT, Points, Shapes

# One instance of the quad, in pixels. A field is the shaders' input `in_<field>`, explained there.
INSTANCE = np.dtype(
    [
        *[("x_axis", "c8"), ("y_axis", "c8"), ("origin", "c8"), ("line_width", "f4")],
        *[("color", "u4"), ("color2", "u4"), ("kind", "i4"), ("seamless", "i4")],
        *[("ring", "f4", 2), ("inner_radius", "f4"), ("edges", "i4", 3)],
        *[("texel_rectangle", "f4", 4), ("sharpening", "f4"), ("texture", "i4")],
    ]
)

# The kinds that only the renderer makes.
ELLIPSE = TEXT + 1  # a CIRCLE that its transform does not keep round
OUTLINE = TEXT + 2  # one edge of a line

HUGE = 16384.0  # Shaders have only float32, which is good to 0.01 pixel up to this size.

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
# Three rows: each shape's x axis, y axis and origin, in pixels and still in doubles.
Placement: TypeAlias = Points


class Quads(dict[str, NDArray[Any]]):
    """An array for each field of INSTANCE, which numpy works on far faster than on records."""

    @property
    def count(self) -> int:
        return len(self["kind"])

    def __missing__(self, field: str) -> NDArray[Any]:
        return self.setdefault(field, np.zeros(self.count, INSTANCE[field]))

    def taken(self, indices: Indices) -> "Quads":
        return Quads({field: values.take(indices, axis=0) for field, values in self.items()})

    def are(self, *kinds: int) -> Flags:
        return is_one_of(self["kind"], *kinds)


def is_one_of(kinds: NDArray[Any], *wanted: int) -> Flags:
    found: Flags = kinds == wanted[0]
    for kind in wanted[1:]:
        found |= kinds == kind
    return found


def taken(shapes: Shapes, indices: Indices) -> Shapes:
    """Return shapes[indices]. As rows of plain numbers, numpy copies them far faster."""
    words = shapes.view(np.uint64).reshape(-1, shapes.itemsize // 8)
    return words.take(indices, axis=0).reshape(-1).view(shapes.dtype)


def spread(counts: NDArray[Any]) -> tuple[Indices, Indices]:
    """Number the members of groups of these sizes: return each one's group, and its place in it."""
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts).repeat(counts)


def distinct(numbers: NDArray[Any]) -> tuple[list[int], Indices]:
    """Return the different numbers and each one's place among them: np.unique, for small ints."""
    occurs = np.zeros(int(numbers.max(initial=0)) + 1, bool)
    occurs[numbers] = True
    rising, places = np.flatnonzero(occurs), np.empty(len(occurs), np.intp)
    places[rising] = np.arange(len(rising))
    return rising.tolist(), places.take(numbers)


def clamped(points: Points, low: complex, high: complex) -> Points:
    """Return the nearest points of the upright rectangle from `low` to `high`, with no NaN."""
    x = np.fmin(np.fmax(points.real, low.real), high.real)
    return x + 1j * np.fmin(np.fmax(points.imag, low.imag), high.imag)
