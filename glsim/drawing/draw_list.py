"""One frame's drawing as plain data, in call order."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# One shape's record. Each kind has a unit shape, which the first three fields put in place: its
# point (u, v) goes to origin + u * x_axis + v * y_axis, counted from the middle of its view.
SHAPE = np.dtype(
    [
        ("x_axis", "f8", 2),
        ("y_axis", "f8", 2),
        ("origin", "f8", 2),
        ("line_width", "f8"),  # in logical pixels
        ("color", "u4"),  # RGBA bytes: the fill, or the start of a line
        ("color2", "u4"),  # The stroke, or the end of a line
        ("index", "u4"),  # Where its corners begin in `corners`, or its place in `assets`
        ("corner_count", "u4"),
        ("inner_radius", "f4"),  # of a star
        ("kind", "u2"),
        ("view", "u2"),  # Its place in `views`
    ]
)
TRANSFORM = ("x_axis", "y_axis", "origin")
_DOUBLES = SHAPE.itemsize // 8
_CHECKED_DOUBLES = 7  # Only the fields up to line_width can be NaN or inf.

Shapes: TypeAlias = NDArray[np.void]
Points: TypeAlias = NDArray[np.complex128]  # A point is x + iy, so a product turns and scales.

# The kinds, and their unit shapes.
CIRCLE = 0  # of radius 1
BOX = 1  # the square of side 1 around (0, 0)
LINE = 2  # from (0, 0) to (1, 0)
POINT = 3  # an upright square at the origin, `line_width` wide
STAR = 4  # with its tips on the circle of radius 1, one of them up
TRIANGLE = 5  # through (0, 0), (1, 0) and (0, 1), filled
POLYGON = 6  # through its corners
REGULAR = 7  # a POLYGON whose corners are evenly spaced on the circle of radius 1
POLYLINE = 8  # an open line through its corners
IMAGE = 9  # a picture on the square of a BOX
PIXEL_ART = 10  # an IMAGE whose pixels stay crisp
TEXT = 11  # with an em of 1

WHITE = b"\xff\xff\xff\xff"
INVISIBLE = bytes(4)


class SceneView(NamedTuple):
    """What setView() chose: the point in the middle of the window, and the height shown."""

    x: float = 0.0
    y: float = 0.0
    height: float = 2.0

    def from_usual(self, x: float, y: float) -> tuple[float, float]:
        """Return the point that this view shows where the usual view shows (x, y)."""
        return self.x + 0.5 * self.height * x, self.y + 0.5 * self.height * y

    def to_usual(self, x: float, y: float) -> tuple[float, float]:
        return 2.0 * (x - self.x) / self.height, 2.0 * (y - self.y) / self.height


USUAL_VIEW = SceneView()


@dataclass(frozen=True, slots=True)
class DrawList:
    """The shapes of one frame, and what they refer to."""

    records: bytes = b""
    outlines: bytes = b""  # the corners of polygons and polylines
    assets: tuple[Any, ...] = ()  # bitmaps and labels
    background: bytes = WHITE
    views: tuple[SceneView, ...] = (USUAL_VIEW,)
    dropped_indices: bytes = b""  # `dropped`, packed

    @property
    def shapes(self) -> Shapes:
        return np.frombuffer(self.records, SHAPE)

    @property
    def corners(self) -> Points:
        return np.frombuffer(self.outlines, np.complex128)

    @property
    def dropped(self) -> tuple[int, ...]:
        """The indices, in call order, of the shapes that were left out for NaN or inf."""
        return tuple(np.frombuffer(self.dropped_indices, np.intp).tolist())

    def only(self, chosen: slice | NDArray[Any] | list[int]) -> "DrawList":
        """Return a drawing of the shapes that a slice, indices or a mask chooses."""
        return replace(self, records=self.shapes[chosen].tobytes())

    @np.errstate(over="ignore")
    def reach(self) -> float:
        """Return about how many screen heights from the middle the furthest shape reaches."""
        shapes, radii = self.shapes, np.ones(len(self.shapes))
        outlined = shapes["corner_count"] > 0
        firsts, outline = np.unique(shapes["index"][outlined], return_inverse=True)
        radii[outlined] = np.maximum.reduceat(abs(self.corners), firsts)[outline]
        x_axis, y_axis, origin = (abs(as_points(shapes[field])) for field in TRANSFORM)
        reaches = self.zooms(shapes) * (origin + radii * np.maximum(x_axis, y_axis))
        return 0.5 * float(reaches.max(initial=0.0))

    @property
    def scene_view(self) -> SceneView | None:
        """The view from setView() that has the most shapes, if any has one."""
        if len(self.views) == 1:
            return None
        counts = np.bincount(self.shapes["view"], minlength=len(self.views))[1:]
        return self.views[1 + int(counts.argmax())] if counts.any() else None

    def seen_through(self, new: SceneView | None) -> "DrawList":
        """Return this drawing as it would be with `new` in place of its scene's view."""
        old = self.scene_view
        if old is None or new is None or new == old:
            return self
        shapes, which = self.shapes.copy(), self.views.index(old, 1)
        shapes["origin"][shapes["view"] == which] += (old.x - new.x, old.y - new.y)
        views = (*self.views[:which], new, *self.views[which + 1 :])
        return replace(self, records=shapes.tobytes(), views=views)

    def zooms(self, shapes: Shapes) -> NDArray[np.float64]:
        """Return how many units of the usual view each of these shapes has to its own unit."""
        return np.array([2.0 / view.height for view in self.views]).take(shapes["view"])


def as_points(pairs: NDArray[Any]) -> Points:
    """Return the same memory, of shape (n, 2), as n points."""
    return pairs.view(np.complex128)[:, 0]


def drop_non_finite(records: bytes) -> tuple[bytes, bytes]:
    """Return the records that have no NaN or inf, and the indices of the others."""
    doubles = np.frombuffer(records, np.float64).reshape(-1, _DOUBLES)
    finite = np.isfinite(doubles)
    for column in range(_CHECKED_DOUBLES, _DOUBLES):
        finite[:, column] = True
    if finite.all():
        return records, b""
    kept = finite.all(axis=1)
    return doubles[kept].tobytes(), np.flatnonzero(~kept).tobytes()
