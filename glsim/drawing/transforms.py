"""The transform stack, and the line width and background that stand outside it."""

import math
from typing import Any

import numpy as np
from pyglm import glm

from glsim.colors import ColorLike
from glsim.drawing.arguments import INVISIBLE, as_color, as_number, as_point
from glsim.drawing.pen import IDENTITY, pen
from glsim.support import no_cython as cython
from glsim.support.errors import warn_once
from glsim.vectors import PointLike, vec2

MAX_DEPTH = _MAX_DEPTH = 100_000

# One translation matrix is used again and again: making one costs more than multiplying by it.
_shift = glm.mat3()
_shift_origin: Any = np.asarray(_shift)[:2, 2].data
_RADIANS_PER_DEGREE = math.pi / 180.0


def beginTransformation() -> None:
    """Save the current transform."""
    pen.stack.append(pen.matrix)
    if len(pen.stack) > _MAX_DEPTH:
        raise ValueError(
            f"transforms nest at most {MAX_DEPTH:,} deep: "
            "give each beginTransformation() an endTransformation()"
        )


def endTransformation() -> None:
    """Go back to the transform that the matching beginTransformation() saved."""
    try:
        pen.matrix = pen.stack.pop()
    except IndexError:
        pen.matrix = IDENTITY
        warn_once("an endTransformation() has no beginTransformation()")


class transformation:
    """Begins a transformation, and ends it when the `with` block ends."""

    __slots__ = ()

    def __enter__(self) -> None:
        beginTransformation()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        endTransformation()


@cython.locals(offset=vec2)
def translate(x: float | PointLike, y: float | None = None) -> None:
    """Move what is drawn next, by a vector or by x and y."""
    if y is None:
        offset = x if type(x) is vec2 else as_point("translate", "a lone argument", x)
        x, y = offset.x, offset.y
    try:
        _shift_origin[0] = x
        _shift_origin[1] = y
    except (TypeError, ValueError, OverflowError):
        return translate(as_number("translate", "x", x), as_number("translate", "y", y))
    pen.matrix = pen.matrix * _shift


def rotate(degrees: float) -> None:
    """Turn what is drawn next anticlockwise."""
    if type(degrees) is not float:
        degrees = as_number("rotate", "degrees", degrees)
    # Reduced as a double, so that an angle that has grown for hours still turns smoothly.
    pen.matrix = glm.rotate(pen.matrix, degrees % 360.0 * _RADIANS_PER_DEGREE)


def scale(sx: float, sy: float) -> None:
    """Stretch what is drawn next. Line widths stay as they are."""
    if type(sx) is not float or type(sy) is not float:
        sx, sy = as_number("scale", "sx", sx), as_number("scale", "sy", sy)
    pen.matrix = glm.scale(pen.matrix, glm.vec2(sx, sy))


def getRadian(degrees: float) -> float:
    """Return the angle in radians."""
    return math.radians(degrees)


def setLineWidth(pixels: float) -> None:
    """Set the width of lines and outlines, from now on."""
    if type(pixels) is not float or pixels > 3.4e38:
        pixels = as_number("setLineWidth", "pixels", pixels)
    if pixels < 0.0:
        raise ValueError(f"setLineWidth: pixels must be 0 or more, not {pixels:g}")
    pen.line_width = pixels


def setBackgroundColor(color: ColorLike) -> None:
    """Set the colour behind everything, from this frame on."""
    packed = as_color("setBackgroundColor", "color", color)
    if packed is not INVISIBLE:
        pen.background = packed
