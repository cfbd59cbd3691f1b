"""The transform stack and the view, and the line width and background that stand outside them."""

import math

from glsim.colors import ColorLike
from glsim.drawing.arguments import as_color, as_number, as_point
from glsim.drawing.draw_list import INVISIBLE, SceneView
from glsim.drawing.pen import Transform, pen
from glsim.support import no_cython as cython
from glsim.support.errors import warn_once
from glsim.vectors import PointLike, vec2

MAX_DEPTH = _MAX_DEPTH = 100_000
MAX_VIEWS = 50_000
_LEAST_HEIGHT, _GREATEST_HEIGHT = 1e-100, 1e100
_RADIANS_PER_DEGREE = math.pi / 180.0


if not cython.compiled:  # transforms.pxd has it in C.
    _saved: list[Transform] = [pen.transform] * MAX_DEPTH


def beginTransformation() -> None:
    """Save the current transform and view."""
    depth = pen.depth
    if depth >= _MAX_DEPTH:
        raise ValueError(
            f"transforms nest at most {MAX_DEPTH:,} deep: "
            "give each beginTransformation() an endTransformation()"
        )
    _saved[depth] = pen.transform
    pen.depth = depth + 1


def endTransformation() -> None:
    """Go back to the transform and view that the matching beginTransformation() saved."""
    depth = pen.depth - 1
    if depth >= pen.outer_depth:
        pen.transform, pen.depth = _saved[depth], depth
    else:
        pen.enter_view(pen.view)
        warn_once("an endTransformation() has no beginTransformation()")


class transformation:
    """Begins a transformation, and ends it when the `with` block ends."""

    __slots__ = ()

    def __enter__(self) -> None:
        beginTransformation()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        endTransformation()


@cython.locals(offset=vec2, right=cython.double, up=cython.double)
def translate(x: float | PointLike, y: float | None = None) -> None:
    """Move what is drawn next, by a vector or by x and y."""
    if y is None:
        offset = x if type(x) is vec2 else as_point("translate", "a lone argument", x)
        x, y = offset.x, offset.y
    right = x if type(x) is float else as_number("translate", "x", x)
    up = y if type(y) is float else as_number("translate", "y", y)
    xx, xy, yx, yy, ox, oy, view = pen.transform
    pen.transform = xx, xy, yx, yy, xx * right + yx * up + ox, xy * right + yy * up + oy, view


@cython.locals(angle=cython.double, cos=cython.double, sin=cython.double)
def rotate(degrees: float) -> None:
    """Turn what is drawn next anticlockwise."""
    # Reduced first, so that an angle that has grown for hours still turns smoothly.
    angle = as_number("rotate", "degrees", degrees) % 360.0 * _RADIANS_PER_DEGREE
    cos, sin = math.cos(angle), math.sin(angle)
    xx, xy, yx, yy, x, y, view = pen.transform
    xx, yx = xx * cos + yx * sin, yx * cos - xx * sin
    xy, yy = xy * cos + yy * sin, yy * cos - xy * sin
    pen.transform = xx, xy, yx, yy, x, y, view


@cython.locals(across=cython.double, up=cython.double)
def scale(sx: float, sy: float) -> None:
    """Stretch what is drawn next. Line widths stay as they are."""
    across = sx if type(sx) is float else as_number("scale", "sx", sx)
    up = sy if type(sy) is float else as_number("scale", "sy", sy)
    xx, xy, yx, yy, x, y, view = pen.transform
    pen.transform = xx * across, xy * across, yx * up, yy * up, x, y, view


def setView(center: PointLike | None = None, height: float | None = None) -> None:
    """Choose what part of the world the window shows, for what is drawn next.

    It takes the place of any transform. Each frame starts in the usual view, which runs from -1
    to 1 upward, and `setView()` goes back to it, for a score or a caption.

    Args:
        center: The position in the middle of the window.
        height: How many units the window shows from bottom to top.

    Example:
        setView(earth.pos, 1e9)  # in metres
        drawFilledCircles(Colors.blue, [earth.pos, moon.pos], [6.4e6, 1.7e6])
        setView()
        drawText(Colors.black, f"Day {day}")
    """
    if center is None and height is None:
        pen.enter_view(0)
        return
    view = _checked_view(center, height)
    if not pen.in_frame:
        warn_once("setView() lasts for one frame: call it in update()")
    if view not in pen.view_indices:
        if len(pen.views) > MAX_VIEWS:
            raise ValueError(
                f"setView: a frame has at most {MAX_VIEWS:,} views: use translate() for each object"
            )
        pen.view_indices[view] = len(pen.views)
        pen.views.append(view)
    pen.enter_view(pen.view_indices[view])


def _checked_view(center: object, height: object) -> SceneView:
    x, y = as_point("setView", "center", center)
    x, y = as_number("setView", "center", x), as_number("setView", "center", y)
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"setView: center must have no NaN or inf in it, not ({x:g}, {y:g})")
    shown = as_number("setView", "height", height)
    if not _LEAST_HEIGHT <= shown <= _GREATEST_HEIGHT:
        raise ValueError(
            f"setView: height must be above 0, from {_LEAST_HEIGHT:g} to {_GREATEST_HEIGHT:g}, "
            f"not {shown:g}"
        )
    return SceneView(x, y, shown)


def getRadian(degrees: float) -> float:
    """Return the angle in radians."""
    return math.radians(degrees)


def setLineWidth(pixels: float) -> None:
    """Set the width of lines and outlines, from now on."""
    if type(pixels) is not float:
        pixels = as_number("setLineWidth", "pixels", pixels)
    if pixels < 0.0:
        raise ValueError(f"setLineWidth: pixels must be 0 or more, not {pixels:g}")
    pen.line_width = pixels


def setBackgroundColor(color: ColorLike) -> None:
    """Set the colour behind everything, from this frame on."""
    packed = as_color("setBackgroundColor", "color", color)
    if packed is not INVISIBLE:
        pen.background = packed
