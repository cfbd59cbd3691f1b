"""Many outlines' edges at once, in pixels. A point is a complex number, x + iy."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import Edges, Shapes
from glsim.drawing.viewport import View

Points: TypeAlias = NDArray[np.complex128]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]


def as_points(pairs: NDArray[np.float32]) -> Points:
    return pairs.view(np.complex64)[:, 0].astype(np.complex128)


def spread(counts: Indices) -> tuple[Indices, Indices]:
    """Number the members of groups of these sizes: return each one's group, and its place in it."""
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


@dataclass(frozen=True, slots=True)
class Segments:
    """The edges of some shapes, shape after shape."""

    owner: Indices  # which of those shapes each belongs to
    firsts: Indices  # where each shape's edges begin
    start: Points  # in pixels from the middle of the view
    step: Points  # from start to end

    @classmethod
    def of(cls, shapes: Shapes, edges: Edges, view: View) -> "Segments":
        """Take the edges that each shape's `size` names, as a POLYGON's does."""
        first, counts = shapes["size"][:, :2].T.astype(np.intp)
        owner, place = spread(counts)
        local = edges.take(first[owner] + place, axis=0)
        x_axis = (view.scale * as_points(shapes["x_axis"]))[owner]
        y_axis = (view.scale * as_points(shapes["y_axis"]))[owner]
        origin = view.scale * (as_points(shapes["origin"]) - complex(view.camera.x, view.camera.y))
        x0, y0, x1, y1 = local.T.astype(np.float64, order="C")
        start = origin[owner] + x_axis * x0 + y_axis * y0
        step = x_axis * (x1 - x0) + y_axis * (y1 - y0)
        return cls(owner, counts.cumsum() - counts, start, step)

    def twice_areas(self) -> Floats:
        """Return twice the area inside each shape's edges, positive if they run anticlockwise."""
        return np.add.reduceat((self.start.conj() * self.step).imag, self.firsts)
