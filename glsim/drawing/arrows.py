"""Arrows, for velocities and forces."""

from glsim.colors import ColorLike
from glsim.drawing.arguments import as_color, as_number, as_point
from glsim.drawing.polygons import drawFilledTriangle
from glsim.drawing.shapes import drawLine
from glsim.vectors import PointLike, vec2

LONGEST_HEAD = 0.6  # of the arrow
HALF_WIDTH_OF_HEAD = 0.4
SHAFT_INSIDE_HEAD = 0.15  # Hides the seam between two anti-aliased edges, if opaque.


def drawArrow(color: ColorLike, start: PointLike, end: PointLike, head_size: float = 0.05) -> None:
    """Draw a line with a head whose tip is at `end`. A short arrow has a smaller head."""
    opaque = as_color("drawArrow", "color", color)[3] == 255
    tail, tip = as_point("drawArrow", "start", start), as_point("drawArrow", "end", end)
    head_size = abs(as_number("drawArrow", "head_size", head_size))
    length = (tip - tail).getMagnitude()
    if length == 0.0:
        return
    head = (tip - tail) * min(head_size / length, LONGEST_HEAD)
    across = vec2(-head.y, head.x) * HALF_WIDTH_OF_HEAD
    drawLine(color, tail, color, tip - head * (1.0 - SHAFT_INSIDE_HEAD * opaque))
    drawFilledTriangle(color, tip, tip - head + across, tip - head - across)
