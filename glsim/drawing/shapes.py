# mypy: disable-error-code="attr-defined"
"""The shapes that one record describes: circles, boxes, stars, lines and points.

Programs make these calls thousands of times a frame, so each first packs its arguments as they
are, and converts them only if that fails.
"""

import math
from collections.abc import Callable
from struct import Struct

from pyglm import glm

from glsim.colors import ColorLike
from glsim.drawing.arguments import INVISIBLE, NOT_PLAIN, as_color, as_number, as_point
from glsim.drawing.draw_list import BOX, LINE, POINT, STAR
from glsim.drawing.pen import SHAPE_BYTES, add, pen, tape, warn_non_finite
from glsim.drawing.polygons import draw_folded_star
from glsim.vectors import PointLike, vec2

MIN_GRID_SPACING = 1e-4
_GRID_REACH = 2.0


def _packers(layout: str) -> tuple[Callable[..., bytes], Callable[..., None]]:
    return Struct(layout).pack, Struct(layout).pack_into


# Each fills the fields of draw_list.SHAPE that it needs. CIRCLE is 0, so padding spells it.
_pack_fill, _put_fill = _packers("36s ff8x 4s4x 4x")
_pack_ring, _put_ring = _packers("36s 8xff 4x4s 4x")
_pack_two_sizes, _put_two_sizes = _packers("36s ff8x 4s4x I")
_pack_line, _put_line = _packers("36s f12x 4s4s I")

_mat3 = glm.mat3


def drawFilledCircle(color: ColorLike, radius: float) -> None:
    """Draw a disc. Its edge is stroked too, so it grows by half the line width."""
    try:
        _put_fill(tape, pen.at, pen.matrix.to_bytes(), radius, pen.line_width, color._packed)
        pen.at += SHAPE_BYTES
    except NOT_PLAIN:
        packed = as_color("drawFilledCircle", "color", color)
        radius = as_number("drawFilledCircle", "radius", radius)
        add(_pack_fill(pen.matrix.to_bytes(), radius, pen.line_width, packed))


def drawWiredCircle(color: ColorLike, radius: float) -> None:
    """Draw a circle's outline."""
    try:
        _put_ring(tape, pen.at, pen.matrix.to_bytes(), radius, pen.line_width, color._packed)
        pen.at += SHAPE_BYTES
    except NOT_PLAIN:
        packed = as_color("drawWiredCircle", "color", color)
        radius = as_number("drawWiredCircle", "radius", radius)
        add(_pack_ring(pen.matrix.to_bytes(), radius, pen.line_width, packed))


def drawFilledBox(color: ColorLike, width: float, height: float) -> None:
    """Draw a rectangle."""
    try:
        _put_two_sizes(tape, pen.at, pen.matrix.to_bytes(), width, height, color._packed, BOX)
        pen.at += SHAPE_BYTES
    except NOT_PLAIN:
        packed = as_color("drawFilledBox", "color", color)
        width = as_number("drawFilledBox", "width", width)
        height = as_number("drawFilledBox", "height", height)
        add(_pack_two_sizes(pen.matrix.to_bytes(), width, height, packed, BOX))


def drawFilledSquare(color: ColorLike, edge_length: float) -> None:
    """Draw a square."""
    packed = as_color("drawFilledSquare", "color", color)
    edge = as_number("drawFilledSquare", "edge_length", edge_length)
    add(_pack_two_sizes(pen.matrix.to_bytes(), edge, edge, packed, BOX))


def drawFilledStar(color: ColorLike, outer_radius: float, inner_radius: float) -> None:
    """Draw a five-pointed star, a tip up."""
    try:
        packed = color._packed
        shape = _pack_two_sizes(pen.matrix.to_bytes(), outer_radius, inner_radius, packed, STAR)
    except NOT_PLAIN:
        packed = as_color("drawFilledStar", "color", color)
        outer_radius = as_number("drawFilledStar", "outer_radius", outer_radius)
        inner_radius = as_number("drawFilledStar", "inner_radius", inner_radius)
        shape = _pack_two_sizes(pen.matrix.to_bytes(), outer_radius, inner_radius, packed, STAR)
    if outer_radius * inner_radius < 0.0:
        draw_folded_star(packed or INVISIBLE, outer_radius, inner_radius)
    else:
        add(shape)


def drawLine(
    color0: ColorLike, position0: PointLike, color1: ColorLike, position1: PointLike
) -> None:
    """Draw a line whose colour blends from end to end."""
    start = position0 if type(position0) is vec2 else as_point("drawLine", "position0", position0)
    end = position1 if type(position1) is vec2 else as_point("drawLine", "position1", position1)
    along = _mat3(end.x - start.x, end.y - start.y, 0.0, 0.0, 0.0, 0.0, start.x, start.y, 1.0)
    matrix = (pen.matrix * along).to_bytes()
    try:
        _put_line(tape, pen.at, matrix, pen.line_width, color0._packed, color1._packed, LINE)
        pen.at += SHAPE_BYTES
    except NOT_PLAIN:
        packed = as_color("drawLine", "color0", color0), as_color("drawLine", "color1", color1)
        if packed[0] is not INVISIBLE and packed[1] is not INVISIBLE:
            add(_pack_line(matrix, pen.line_width, *packed, LINE))


def drawPoint(color: ColorLike, position: PointLike, size: float) -> None:
    """Draw an upright square of `size` pixels."""
    packed = as_color("drawPoint", "color", color)
    at = as_point("drawPoint", "position", position)
    size = as_number("drawPoint", "size", size)
    matrix = glm.translate(pen.matrix, glm.vec2(at.x, at.y))
    add(_pack_two_sizes(matrix.to_bytes(), size, size, packed, POINT))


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
    length = 2.0 * _GRID_REACH
    upright = [_mat3(0, length, 0, 0, 0, 0, x, -_GRID_REACH, 1) for x in offsets]
    level = [_mat3(length, 0, 0, 0, 0, 0, -_GRID_REACH, y, 1) for y in offsets]
    for along in upright + level:
        add(_pack_line((pen.matrix * along).to_bytes(), pen.line_width, packed, packed, LINE))
