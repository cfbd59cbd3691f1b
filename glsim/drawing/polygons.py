"""The shapes that are a closed outline: triangles, regular polygons, wired boxes, any polygon."""

import functools
import math
import operator
from collections.abc import Iterable, Sequence
from itertools import islice, starmap
from struct import Struct
from typing import Any, overload

from pyglm import glm

from glsim.colors import ColorLike
from glsim.drawing.arguments import INVISIBLE, as_color, as_number, as_point, wrong
from glsim.drawing.draw_list import POLYGON, REGULAR
from glsim.drawing.pen import add_shape, pen, warn_non_finite
from glsim.vectors import PointLike, vec2

MAX_CORNERS = 10_000
MAX_CORNERS_PER_FRAME = 4_000_000

_EDGE_BYTES = 16
_pack_edge = Struct("4f").pack
# The lecture's "edge length" is not one: it gives this circumradius.
_TRIANGLE_RADIUS = math.sqrt(2.0) / 2.0

Corners = Sequence[tuple[float, float]]


def _edges_of(corners: Corners) -> bytes:
    return b"".join(starmap(_pack_edge, map(operator.add, corners, [*corners[1:], corners[0]])))


def _around(count: int, radius: float = 1.0, degrees: float = 0.0) -> Corners:
    angles = [math.radians(degrees + 360.0 * index / count) for index in range(count)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


@functools.lru_cache(maxsize=64)
def _regular_edges(count: int) -> bytes:
    return _edges_of(_around(count))


_UNIT_SQUARE = _edges_of([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def stored(edges: bytes, uses: int = 1) -> tuple[int, int]:
    """Keep an outline with the frame. Return its first edge and its number of edges."""
    first = pen.shared_outlines.get(edges)
    count = len(edges) // _EDGE_BYTES
    pen.corners += count * uses
    if pen.corners > MAX_CORNERS_PER_FRAME:
        raise ValueError(
            f"a frame holds at most {MAX_CORNERS_PER_FRAME:,} polygon corners: "
            "draw fewer, or use circles for round shapes"
        )
    if first is None:
        first = pen.shared_outlines[edges] = len(pen.outlines) // _EDGE_BYTES
        pen.outlines += edges
    return first, count


def _add_outline(kind: int, matrix: glm.mat3, edges: bytes, fill: bytes, stroke: bytes) -> None:
    first, count = stored(edges)
    width = 0.0 if stroke is INVISIBLE else pen.line_width
    add_shape(kind, matrix, fill, stroke, (first, count, width, 0))


def _add_polygon(corners: Corners, fill: bytes, stroke: bytes) -> None:
    if not all(abs(x) + abs(y) < 1e38 for x, y in corners):
        warn_non_finite()
    elif len(corners) > 1:
        _add_outline(POLYGON, pen.matrix, _edges_of(corners), fill, stroke)


def _add_regular(radius: float, degrees: float, count: int, fill: bytes, stroke: bytes) -> None:
    if count > 1:
        turned = glm.rotate(pen.matrix, math.radians(degrees % 360.0))
        matrix = glm.scale(turned, glm.vec2(radius))
        _add_outline(REGULAR, matrix, _regular_edges(count), fill, stroke)


def _corners(call: str, points: Any, naming: str = "points[{}]") -> Corners:
    try:
        listed = list(islice(points, MAX_CORNERS + 1))
    except TypeError:
        raise wrong(call, "points", "a list of positions", points) from None
    if len(listed) > MAX_CORNERS:
        raise ValueError(f"{call}: a polygon has at most {MAX_CORNERS:,} points: split it")
    for index, point in enumerate(listed):
        if type(point) is not vec2:
            listed[index] = as_point(call, naming.format(index), point)
    return [(point.x, point.y) for point in listed]


def drawFilledPolygon(color: ColorLike, points: Iterable[PointLike]) -> None:
    """Fill the polygon through `points`. It may be concave."""
    fill = as_color("drawFilledPolygon", "color", color)
    _add_polygon(_corners("drawFilledPolygon", points), fill, INVISIBLE)


def drawWiredPolygon(color: ColorLike, points: Iterable[PointLike]) -> None:
    """Draw the closed outline through `points`."""
    stroke = as_color("drawWiredPolygon", "color", color)
    _add_polygon(_corners("drawWiredPolygon", points), INVISIBLE, stroke)


def _regular(call: str, radius: Any, start_theta: Any, segments: Any) -> tuple[float, float, int]:
    count = as_number(call, "num_segments", segments)
    if not (count.is_integer() and 0 <= count <= MAX_CORNERS):
        raise ValueError(
            f"{call}: num_segments must be a whole number from 0 to {MAX_CORNERS:,}, not {segments}"
        )
    radius = as_number(call, "radius", radius)
    return radius, as_number(call, "start_theta", start_theta), int(count)


def drawFilledRegularConvexPolygon(
    color: ColorLike, radius: float, start_theta: float = 0.0, num_segments: int = 100
) -> None:
    """Fill a regular polygon whose first corner is at `start_theta` degrees."""
    call = "drawFilledRegularConvexPolygon"
    fill = as_color(call, "color", color)
    _add_regular(*_regular(call, radius, start_theta, num_segments), fill, INVISIBLE)


def drawWiredRegularConvexPolygon(
    color: ColorLike, radius: float, start_theta: float = 0.0, num_segments: int = 100
) -> None:
    """Outline a regular polygon whose first corner is at `start_theta` degrees."""
    call = "drawWiredRegularConvexPolygon"
    stroke = as_color(call, "color", color)
    _add_regular(*_regular(call, radius, start_theta, num_segments), INVISIBLE, stroke)


def drawFilledPentagon(color: ColorLike, radius: float) -> None:
    """Fill a pentagon, a corner up. Its edge is stroked too."""
    packed = as_color("drawFilledPentagon", "color", color)
    _add_regular(as_number("drawFilledPentagon", "radius", radius), 90.0, 5, packed, packed)


def drawWiredPentagon(color: ColorLike, radius: float) -> None:
    """Outline a pentagon, a corner up."""
    stroke = as_color("drawWiredPentagon", "color", color)
    _add_regular(as_number("drawWiredPentagon", "radius", radius), 90.0, 5, INVISIBLE, stroke)


def _triangle(call: str, fill: bytes, stroke: bytes, edge: Any, *corners: Any) -> None:
    v0, v1, v2 = corners
    if v0 is None and v1 is None and v2 is None:
        radius = as_number(call, "edge_length", edge) * _TRIANGLE_RADIUS
        _add_regular(radius, 90.0, 3, fill, stroke)
        return
    # Passed by position, the first corner arrives in the place of edge_length.
    given = [value for value in (edge, v0, v1, v2) if value is not None]
    if len(given) != 3:
        raise wrong(call, "its size", "an edge length or three corners", given)
    _add_polygon(_corners(call, given, "v{}"), fill, stroke)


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
    matrix = glm.scale(pen.matrix, glm.vec2(width, height))
    _add_outline(POLYGON, matrix, _UNIT_SQUARE, INVISIBLE, stroke)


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
    for index, tip in enumerate(tips):
        _add_polygon([tip, pentagon[index], pentagon[(index + 1) % 5]], fill, INVISIBLE)
