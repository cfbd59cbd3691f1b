"""The shapes that one record describes: circles, boxes, stars, lines and points."""

import math

from glsim.colors import RGB, ColorLike
from glsim.drawing.arguments import as_color, as_number, as_point
from glsim.drawing.draw_list import BOX, CIRCLE, INVISIBLE, LINE, POINT, STAR
from glsim.drawing.pen import (
    SHAPE_BYTES,
    add_non_finite,
    add_shape,
    add_shape_at,
    pack_plain_shape,
    pen,
    tape,
)
from glsim.drawing.polygons import draw_folded_star
from glsim.support import no_cython as cython
from glsim.vectors import PointLike, vec2

# Programs draw circles and boxes thousands of times a frame, and in Python each call costs time.
# So uncompiled, given an RGB and floats, those three do add_shape's work themselves.
_SHORTCUT = not cython.compiled

MIN_GRID_SPACING = 1e-4
_GRID_REACH = 2.0
_SHORTEST_TIP = math.cos(math.pi / 5)  # of a star's inner radius: a shorter one hides inside


# fmt: off
def drawFilledCircle(color: ColorLike, radius: float) -> None:
    """Draw a disc. Its edge is stroked too, so it grows by half the line width."""
    if _SHORTCUT and type(color) is RGB and type(radius) is float and color._packed:
        end, fill = pen.end, color._packed
        if end < pen.limit:
            xx, xy, yx, yy, x, y, view = pen.transform
            pack_plain_shape(tape, end, xx * radius, xy * radius, yx * radius, yy * radius, x, y,
                             pen.line_width, fill, fill, CIRCLE, view)
            pen.end = end + SHAPE_BYTES
            return
    fill = as_color("drawFilledCircle", "color", color)
    size = as_number("drawFilledCircle", "radius", radius)
    add_shape(CIRCLE, fill, fill, pen.line_width, size, size)


def drawWiredCircle(color: ColorLike, radius: float) -> None:
    """Draw a circle's outline."""
    if _SHORTCUT and type(color) is RGB and type(radius) is float and color._packed:
        end = pen.end
        if end < pen.limit:
            xx, xy, yx, yy, x, y, view = pen.transform
            pack_plain_shape(tape, end, xx * radius, xy * radius, yx * radius, yy * radius, x, y,
                             pen.line_width, INVISIBLE, color._packed, CIRCLE, view)
            pen.end = end + SHAPE_BYTES
            return
    stroke = as_color("drawWiredCircle", "color", color)
    size = as_number("drawWiredCircle", "radius", radius)
    add_shape(CIRCLE, INVISIBLE, stroke, pen.line_width, size, size)


def drawFilledBox(color: ColorLike, width: float, height: float) -> None:
    """Draw a rectangle."""
    if _SHORTCUT and type(color) is RGB and type(width) is type(height) is float and color._packed:
        end = pen.end
        if end < pen.limit:
            xx, xy, yx, yy, x, y, view = pen.transform
            pack_plain_shape(tape, end, xx * width, xy * width, yx * height, yy * height, x, y,
                             0.0, color._packed, INVISIBLE, BOX, view)
            pen.end = end + SHAPE_BYTES
            return
    fill = as_color("drawFilledBox", "color", color)
    across = as_number("drawFilledBox", "width", width)
    add_shape(BOX, fill, INVISIBLE, 0.0, across, as_number("drawFilledBox", "height", height))
# fmt: on


def drawFilledSquare(color: ColorLike, edge_length: float) -> None:
    """Draw a square."""
    fill = as_color("drawFilledSquare", "color", color)
    edge = as_number("drawFilledSquare", "edge_length", edge_length)
    add_shape(BOX, fill, INVISIBLE, 0.0, edge, edge)


def drawFilledStar(color: ColorLike, outer_radius: float, inner_radius: float) -> None:
    """Draw a five-pointed star, a tip up."""
    fill = as_color("drawFilledStar", "color", color)
    outer = as_number("drawFilledStar", "outer_radius", outer_radius)
    inner = as_number("drawFilledStar", "inner_radius", inner_radius)
    if outer < 0.0 < inner or inner < 0.0 < outer:
        draw_folded_star(fill, outer, inner)
        return
    if not abs(outer) >= abs(inner) * _SHORTEST_TIP:
        outer = inner * _SHORTEST_TIP + 0.0 * outer  # A NaN in either radius stays.
    add_shape(STAR, fill, INVISIBLE, 0.0, outer, outer, 0, 0, inner / outer if outer else 0.0)


def _add_line(color0: bytes, color1: bytes, x: float, y: float, dx: float, dy: float) -> None:
    add_shape_at(LINE, color0, color1, pen.line_width, x, y, dx, dy, 0.0, 0.0)


@cython.locals(start=vec2, end=vec2, x=cython.double, y=cython.double)
def drawLine(
    color0: ColorLike, position0: PointLike, color1: ColorLike, position1: PointLike
) -> None:
    """Draw a line whose colour blends from end to end."""
    start = position0 if type(position0) is vec2 else as_point("drawLine", "position0", position0)
    end = position1 if type(position1) is vec2 else as_point("drawLine", "position1", position1)
    first, last = as_color("drawLine", "color0", color0), as_color("drawLine", "color1", color1)
    if first is not INVISIBLE and last is not INVISIBLE:
        x, y = float(start.x), float(start.y)
        _add_line(first, last, x, y, float(end.x) - x, float(end.y) - y)


@cython.locals(at=vec2)
def drawPoint(color: ColorLike, position: PointLike, size: float) -> None:
    """Draw an upright square of `size` pixels."""
    fill = as_color("drawPoint", "color", color)
    at = as_point("drawPoint", "position", position)
    side = abs(as_number("drawPoint", "size", size))
    add_shape_at(POINT, fill, fill, side, float(at.x), float(at.y), 0.0, 0.0, 0.0, 0.0)


def drawGrid(color: ColorLike, dx: float) -> None:
    """Draw lines at the multiples of `dx` between -2 and 2."""
    packed = as_color("drawGrid", "color", color)
    dx = as_number("drawGrid", "dx", dx)
    if not math.isfinite(dx):
        add_non_finite()
        return
    if dx < MIN_GRID_SPACING:
        raise ValueError(f"drawGrid: dx must be at least {MIN_GRID_SPACING}, not {dx:g}")
    last = math.ceil(_GRID_REACH / dx - 1e-9) - 1
    offsets = [step * dx for step in range(-last, last + 1)]
    for x in offsets:
        _add_line(packed, packed, x, -_GRID_REACH, 0.0, 2.0 * _GRID_REACH)
    for y in offsets:
        _add_line(packed, packed, -_GRID_REACH, y, 2.0 * _GRID_REACH, 0.0)
