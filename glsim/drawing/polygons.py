"""The shapes that are a closed outline: triangles, regular polygons, wired boxes, any polygon."""

import functools
import math
from array import array
from collections.abc import Iterable
from typing import Any, overload

from glsim.colors import ColorLike
from glsim.drawing.arguments import as_color, as_coordinates, as_number, as_point, wrong
from glsim.drawing.draw_list import INVISIBLE, POLYGON, REGULAR, TRIANGLE
from glsim.drawing.pen import add_non_finite, add_shape, add_shape_at, corners_index, pen
from glsim.support import no_cython as cython
from glsim.vectors import PointLike, vec2

MAX_CORNERS = 10_000

# The lecture's "edge length" is not one: it gives this circumradius.
_TRIANGLE_RADIUS = math.sqrt(2.0) / 2.0


def _packed(coordinates: list[float]) -> bytes:
    """Return x, y, x, y, ... as the draw list keeps them."""
    return array("d", coordinates).tobytes()


def _around(count: int, radius: float = 1.0, degrees: float = 0.0) -> list[float]:
    coordinates = []
    for index in range(count):
        angle = math.radians(degrees + 360.0 * index / count)
        coordinates += [radius * math.cos(angle), radius * math.sin(angle)]
    return coordinates


@functools.lru_cache(maxsize=64)
def _regular_corners(count: int) -> bytes:
    return _packed(_around(count))


_UNIT_SQUARE = _packed([-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5])
_UNIT_TRIANGLE = _packed([0.0, 0.0, 1.0, 0.0, 0.0, 1.0])


def _add_polygon(coordinates: list[float], fill: bytes, stroke: bytes) -> None:
    count = len(coordinates) // 2
    corners = _packed(coordinates)
    if not all(map(math.isfinite, coordinates)):
        add_non_finite()
    elif count > 1:
        width = 0.0 if stroke is INVISIBLE else pen.line_width
        add_shape(POLYGON, fill, stroke, width, 1.0, 1.0, corners_index(corners), count)


def _add_regular(radius: float, degrees: float, count: int, fill: bytes, stroke: bytes) -> None:
    if count > 1:
        angle = math.radians(degrees % 360.0)
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        width = 0.0 if stroke is INVISIBLE else pen.line_width
        corners = corners_index(_regular_corners(count))
        add_shape_at(REGULAR, fill, stroke, width, 0.0, 0.0, x, y, -y, x, corners, count)


def _corners(call: str, points: Any) -> list[float]:
    coordinates = as_coordinates(call, points, MAX_CORNERS + 1)
    if len(coordinates) > 2 * MAX_CORNERS:
        raise ValueError(f"{call}: a polygon has at most {MAX_CORNERS:,} points: split it")
    return coordinates


def drawFilledPolygon(color: ColorLike, points: Iterable[PointLike]) -> None:
    """Fill the polygon through `points`. It may be concave."""
    fill = as_color("drawFilledPolygon", "color", color)
    _add_polygon(_corners("drawFilledPolygon", points), fill, INVISIBLE)


def drawWiredPolygon(color: ColorLike, points: Iterable[PointLike]) -> None:
    """Draw the closed outline through `points`."""
    stroke = as_color("drawWiredPolygon", "color", color)
    _add_polygon(_corners("drawWiredPolygon", points), INVISIBLE, stroke)


def _add_checked_regular(
    call: str, radius: Any, start_theta: Any, segments: Any, fill: bytes, stroke: bytes
) -> None:
    count = as_number(call, "num_segments", segments)
    if not (0 <= count <= MAX_CORNERS and count == int(count)):
        raise ValueError(
            f"{call}: num_segments must be a whole number from 0 to {MAX_CORNERS:,}, not {segments}"
        )
    radius = as_number(call, "radius", radius)
    _add_regular(radius, as_number(call, "start_theta", start_theta), int(count), fill, stroke)


def drawFilledRegularConvexPolygon(
    color: ColorLike, radius: float, start_theta: float = 0.0, num_segments: int = 100
) -> None:
    """Fill a regular polygon whose first corner is at `start_theta` degrees."""
    call = "drawFilledRegularConvexPolygon"
    fill = as_color(call, "color", color)
    _add_checked_regular(call, radius, start_theta, num_segments, fill, INVISIBLE)


def drawWiredRegularConvexPolygon(
    color: ColorLike, radius: float, start_theta: float = 0.0, num_segments: int = 100
) -> None:
    """Outline a regular polygon whose first corner is at `start_theta` degrees."""
    call = "drawWiredRegularConvexPolygon"
    stroke = as_color(call, "color", color)
    _add_checked_regular(call, radius, start_theta, num_segments, INVISIBLE, stroke)


def drawFilledPentagon(color: ColorLike, radius: float) -> None:
    """Fill a pentagon, a corner up. Its edge is stroked too."""
    packed = as_color("drawFilledPentagon", "color", color)
    _add_regular(as_number("drawFilledPentagon", "radius", radius), 90.0, 5, packed, packed)


def drawWiredPentagon(color: ColorLike, radius: float) -> None:
    """Outline a pentagon, a corner up."""
    stroke = as_color("drawWiredPentagon", "color", color)
    _add_regular(as_number("drawWiredPentagon", "radius", radius), 90.0, 5, INVISIBLE, stroke)


@cython.locals(a=vec2, b=vec2, c=vec2, x=cython.double, y=cython.double)
def _triangle(call: str, fill: bytes, stroke: bytes, edge: Any, v0: Any, v1: Any, v2: Any) -> None:
    if v0 is None and v1 is None and v2 is None:
        radius = as_number(call, "edge_length", edge) * _TRIANGLE_RADIUS
        _add_regular(radius, 90.0, 3, fill, stroke)
        return
    # Passed by position, the first corner arrives in the place of edge_length.
    if v2 is None and edge is not None and v0 is not None and v1 is not None:
        v0, v1, v2 = edge, v0, v1
    else:
        given = [value for value in (edge, v0, v1, v2) if value is not None]
        if len(given) != 3:
            raise wrong(call, "its size", "an edge length or three corners", given)
        v0, v1, v2 = given
    a, b, c = as_point(call, "v0", v0), as_point(call, "v1", v1), as_point(call, "v2", v2)
    x, y = float(a.x), float(a.y)
    xx, xy, yx, yy = float(b.x) - x, float(b.y) - y, float(c.x) - x, float(c.y) - y
    if stroke is INVISIBLE:
        add_shape_at(TRIANGLE, fill, stroke, 0.0, x, y, xx, xy, yx, yy)
    else:
        corners = corners_index(_UNIT_TRIANGLE)
        add_shape_at(POLYGON, fill, stroke, pen.line_width, x, y, xx, xy, yx, yy, corners, 3)


@overload
def drawFilledTriangle(color: ColorLike, edge_length: float) -> None: ...
@overload
def drawFilledTriangle(color: ColorLike, v0: PointLike, v1: PointLike, v2: PointLike) -> None: ...
def drawFilledTriangle(  # type: ignore[misc]
    color: ColorLike, edge_length: Any = None, v0: Any = None, v1: Any = None, v2: Any = None
) -> None:
    """Fill a triangle: a regular one with a corner up, or one through three corners."""
    fill = as_color("drawFilledTriangle", "color", color)
    _triangle("drawFilledTriangle", fill, INVISIBLE, edge_length, v0, v1, v2)


@overload
def drawWiredTriangle(color: ColorLike, edge_length: float) -> None: ...
@overload
def drawWiredTriangle(color: ColorLike, v0: PointLike, v1: PointLike, v2: PointLike) -> None: ...
def drawWiredTriangle(  # type: ignore[misc]
    color: ColorLike, edge_length: Any = None, v0: Any = None, v1: Any = None, v2: Any = None
) -> None:
    """Outline a triangle: a regular one with a corner up, or one through three corners."""
    stroke = as_color("drawWiredTriangle", "color", color)
    _triangle("drawWiredTriangle", INVISIBLE, stroke, edge_length, v0, v1, v2)


def _add_wired_box(stroke: bytes, width: float, height: float) -> None:
    corners = corners_index(_UNIT_SQUARE)
    add_shape(POLYGON, INVISIBLE, stroke, pen.line_width, width, height, corners, 4)


def drawWiredBox(color: ColorLike, width: float, height: float) -> None:
    """Outline a rectangle."""
    stroke = as_color("drawWiredBox", "color", color)
    width = as_number("drawWiredBox", "width", width)
    _add_wired_box(stroke, width, as_number("drawWiredBox", "height", height))


def drawWiredSquare(color: ColorLike, edge_length: float) -> None:
    """Outline a square."""
    stroke = as_color("drawWiredSquare", "color", color)
    edge = as_number("drawWiredSquare", "edge_length", edge_length)
    _add_wired_box(stroke, edge, edge)


def draw_folded_star(fill: bytes, outer_radius: float, inner_radius: float) -> None:
    """Draw a star whose radii differ in sign, so that each tip crosses the middle."""
    tips, pentagon = _around(5, outer_radius, 90.0), _around(5, inner_radius, 54.0)
    _add_polygon(pentagon, fill, INVISIBLE)
    for index in range(0, 10, 2):
        base = (pentagon + pentagon)[index : index + 4]
        _add_polygon(tips[index : index + 2] + base, fill, INVISIBLE)
