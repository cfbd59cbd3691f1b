"""Arrows, for velocities and forces."""

import math

from glsim.colors import ColorLike
from glsim.drawing.arguments import DefaultSize, as_color, as_number, as_point
from glsim.drawing.draw_list import INVISIBLE, LINE, TRIANGLE
from glsim.drawing.pen import add_non_finite, add_shape_at, pen
from glsim.support import no_cython as cython
from glsim.vectors import PointLike, vec2

HEAD_SIZE = DefaultSize(0.05)
HALF_WIDTH_OF_HEAD = 0.4  # of its length
LONGEST_HEAD = 0.6  # of the arrow
SHAFT_INSIDE_HEAD = 0.15  # Hides the seam between two anti-aliased edges, if opaque.


@cython.locals(tail=vec2, tip=vec2)
def drawArrow(
    color: ColorLike, start: PointLike, end: PointLike, head_size: float = HEAD_SIZE
) -> None:
    """Draw a line with a head whose tip is at `end`. A short arrow has a smaller head."""
    packed = as_color("drawArrow", "color", color)
    tail, tip = as_point("drawArrow", "start", start), as_point("drawArrow", "end", end)
    head_size = abs(as_number("drawArrow", "head_size", head_size))
    x, y, tip_x, tip_y = float(tail.x), float(tail.y), float(tip.x), float(tip.y)
    dx, dy = tip_x - x, tip_y - y
    length = math.hypot(dx, dy)
    if not math.isfinite(length):
        add_non_finite()
    elif length > 0.0:
        head = min(head_size / length, LONGEST_HEAD)
        shaft = 1.0 - head * (1.0 - SHAFT_INSIDE_HEAD) if packed[3] == 255 else 1.0 - head
        add_shape_at(LINE, packed, packed, pen.line_width, x, y, dx * shaft, dy * shaft, 0.0, 0.0)
        back_x, back_y = -dx * head, -dy * head
        side_x, side_y = back_y * HALF_WIDTH_OF_HEAD, -back_x * HALF_WIDTH_OF_HEAD
        ax, ay, bx, by = back_x + side_x, back_y + side_y, back_x - side_x, back_y - side_y
        add_shape_at(TRIANGLE, packed, INVISIBLE, 0.0, tip_x, tip_y, ax, ay, bx, by)
