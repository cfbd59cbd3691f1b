# mypy: disable-error-code="attr-defined"
"""The shapes that one record describes: circles, boxes, stars, lines and points.

Programs draw circles and boxes thousands of times a frame, nearly always with an RGB and numbers.
So those calls pack their arguments as they come, and if that fails, start again with plain ones.
"""

import math
import struct
from typing import Any

import numpy as np
from pyglm import glm

from glsim.colors import RGB, ColorLike
from glsim.drawing.arguments import as_color, as_number, as_point
from glsim.drawing.draw_list import BOX, CIRCLE, INVISIBLE, LINE, POINT, STAR
from glsim.drawing.pen import SHAPE_BYTES, add_shape, need_room, pen, tape, warn_non_finite
from glsim.drawing.polygons import draw_folded_star
from glsim.support import no_cython as cython
from glsim.vectors import PointLike, vec2

if not cython.compiled:  # draw_list.pxd has these in C.
    from glsim.drawing.draw_list import bytes_of, pack_shape

MIN_GRID_SPACING = 1e-4
_GRID_REACH = 2.0
_NOT_PLAIN = (AttributeError, TypeError, ValueError, OverflowError, struct.error)

# One matrix places every line: making one costs more than the rest of the call.
_line = glm.mat3(0, 0, 0, 0, 0, 0, 0, 0, 1)
_line_along: Any = np.asarray(_line)[:2, 0].data
_line_start: Any = np.asarray(_line)[:2, 2].data


def _plain(call: str, color: ColorLike, **numbers: Any) -> list[Any]:
    """Return the arguments as an RGB and floats, or say what is wrong."""
    need_room(1)
    levels = [level / 255.0 for level in as_color(call, "color", color)]
    return [RGB(levels), *[as_number(call, name, value) for name, value in numbers.items()]]


def drawFilledCircle(color: ColorLike, radius: float) -> None:
    """Draw a disc. Its edge is stroked too, so it grows by half the line width."""
    try:
        matrix, width = bytes_of(pen.matrix), pen.line_width
        pack_shape(tape, pen.at, matrix, radius, width, 0.0, 0.0, color._packed, INVISIBLE, CIRCLE)
        pen.at += SHAPE_BYTES
    except _NOT_PLAIN:
        drawFilledCircle(*_plain("drawFilledCircle", color, radius=radius))


def drawWiredCircle(color: ColorLike, radius: float) -> None:
    """Draw a circle's outline."""
    try:
        matrix, width = bytes_of(pen.matrix), pen.line_width
        pack_shape(tape, pen.at, matrix, 0.0, 0.0, radius, width, INVISIBLE, color._packed, CIRCLE)
        pen.at += SHAPE_BYTES
    except _NOT_PLAIN:
        drawWiredCircle(*_plain("drawWiredCircle", color, radius=radius))


def drawFilledBox(color: ColorLike, width: float, height: float) -> None:
    """Draw a rectangle."""
    try:
        matrix = bytes_of(pen.matrix)
        pack_shape(tape, pen.at, matrix, width, height, 0.0, 0.0, color._packed, INVISIBLE, BOX)
        pen.at += SHAPE_BYTES
    except _NOT_PLAIN:
        drawFilledBox(*_plain("drawFilledBox", color, width=width, height=height))


def drawFilledSquare(color: ColorLike, edge_length: float) -> None:
    """Draw a square."""
    fill = as_color("drawFilledSquare", "color", color)
    edge = as_number("drawFilledSquare", "edge_length", edge_length)
    add_shape(BOX, pen.matrix, fill, INVISIBLE, (edge, edge, 0.0, 0.0))


def drawFilledStar(color: ColorLike, outer_radius: float, inner_radius: float) -> None:
    """Draw a five-pointed star, a tip up."""
    fill = as_color("drawFilledStar", "color", color)
    outer = as_number("drawFilledStar", "outer_radius", outer_radius)
    inner = as_number("drawFilledStar", "inner_radius", inner_radius)
    if outer * inner < 0.0:
        draw_folded_star(fill, outer, inner)
    else:
        add_shape(STAR, pen.matrix, fill, INVISIBLE, (outer, inner, 0.0, 0.0))


def _add_line(color0: bytes, color1: bytes, x: float, y: float, dx: float, dy: float) -> None:
    _line_start[0], _line_start[1], _line_along[0], _line_along[1] = x, y, dx, dy
    add_shape(LINE, pen.matrix * _line, color0, color1, (pen.line_width, 0.0, 0.0, 0.0))


@cython.locals(start=vec2, end=vec2)
def drawLine(
    color0: ColorLike, position0: PointLike, color1: ColorLike, position1: PointLike
) -> None:
    """Draw a line whose colour blends from end to end."""
    start = position0 if type(position0) is vec2 else as_point("drawLine", "position0", position0)
    end = position1 if type(position1) is vec2 else as_point("drawLine", "position1", position1)
    first, last = as_color("drawLine", "color0", color0), as_color("drawLine", "color1", color1)
    if first is not INVISIBLE and last is not INVISIBLE:
        _add_line(first, last, start.x, start.y, end.x - start.x, end.y - start.y)


def drawPoint(color: ColorLike, position: PointLike, size: float) -> None:
    """Draw an upright square of `size` pixels."""
    fill = as_color("drawPoint", "color", color)
    at = as_point("drawPoint", "position", position)
    size = as_number("drawPoint", "size", size)
    matrix = glm.translate(pen.matrix, glm.vec2(at.x, at.y))
    add_shape(POINT, matrix, fill, INVISIBLE, (size, size, 0.0, 0.0))


def drawGrid(color: ColorLike, dx: float) -> None:
    """Draw lines at the multiples of `dx` between -2 and 2."""
    packed = as_color("drawGrid", "color", color)
    dx = as_number("drawGrid", "dx", dx)
    if not math.isfinite(dx):
        warn_non_finite()
        return
    if dx < MIN_GRID_SPACING:
        raise ValueError(f"drawGrid: dx must be at least {MIN_GRID_SPACING}, not {dx:g}")
    last = math.ceil(_GRID_REACH / dx - 1e-9) - 1
    offsets = [step * dx for step in range(-last, last + 1)]
    for x in offsets:
        _add_line(packed, packed, x, -_GRID_REACH, 0.0, 2.0 * _GRID_REACH)
    for y in offsets:
        _add_line(packed, packed, -_GRID_REACH, y, 2.0 * _GRID_REACH, 0.0)
