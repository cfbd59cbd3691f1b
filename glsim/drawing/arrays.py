"""Many circles, lines or arrows in one call, from numpy arrays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glsim.colors import RGB, ColorLike
from glsim.drawing.arguments import as_color, as_coordinates, as_number, wrong
from glsim.drawing.arrows import HALF_WIDTH_OF_HEAD, HEAD_SIZE, LONGEST_HEAD, SHAFT_INSIDE_HEAD
from glsim.drawing.draw_list import (
    CIRCLE,
    INVISIBLE,
    LINE,
    POLYLINE,
    SHAPE,
    TRIANGLE,
    Shapes,
    as_points,
)
from glsim.drawing.pen import add_non_finite, add_rows, add_shape, corners_index, pen
from glsim.support.ordering import refuse_unordered
from glsim.vectors import PointLike

MAX_POLYLINE_POINTS = 100_000

_WHOLE_RECORD = np.dtype((np.void, SHAPE.itemsize))  # Copied whole, not field by field.

# What cannot be drawn becomes NaN or inf, and the frame drops it.
_quietly = np.errstate(invalid="ignore", over="ignore")


def _numbers(call: str, name: str, expected: str, values: Any) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):  # Its rows differ in length.
        array = np.asarray(None)
    if array.dtype.kind not in "fiu":
        refuse_unordered(values, f"{call}: {name}")
        if isinstance(values, list | tuple):
            for row in values:
                refuse_unordered(row, f"{call}: a row of {name}")
        raise wrong(call, name, expected, values)
    return array


def _misshapen(call: str, name: str, expected: str, array: NDArray[Any]) -> ValueError:
    return ValueError(f"{call}: {name} must be {expected}, not of shape {array.shape}")


def _positions(call: str, name: str, values: Any, count: int | None = None) -> NDArray[Any]:
    expected = f"an array of shape ({'n' if count is None else count}, 2)"
    array = _numbers(call, name, expected, values)
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] != 2 or count not in (None, len(array)):
        raise _misshapen(call, name, expected, array)
    return array.astype(np.float64, copy=False)


def _colors(call: str, colors: Any, count: int) -> NDArray[np.uint32]:
    """Return one packed colour, or one for each shape."""
    if isinstance(colors, list | tuple) and colors and hasattr(colors[0], "__len__"):
        # One by one, since each has its own alpha and its own choice of ints or floats.
        packed = b"".join([as_color(call, "each of colors", color) for color in colors])
        colors = np.frombuffer(packed, np.uint8).reshape(-1, 4)
    if isinstance(colors, RGB):
        return np.frombuffer(as_color(call, "colors", colors), np.uint32)
    expected = f"one colour, or an array of shape ({count}, 3) or ({count}, 4)"
    array = _numbers(call, "colors", expected, colors)
    if array.shape in ((3,), (4,)):
        return np.frombuffer(as_color(call, "colors", colors), np.uint32)
    if array.size == count == 0:
        return np.zeros(0, np.uint32)
    if array.shape not in ((count, 3), (count, 4)):
        raise _misshapen(call, "colors", expected, array)
    rgba = np.full((count, 4), 255, np.uint8)
    levels = array if array.dtype.kind != "f" else array.astype(np.float64) * 255.0 + 0.5
    for channel, column in enumerate(levels.T):
        rgba[:, channel] = column if column.dtype == np.uint8 else np.clip(column, 0, 255)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        add_non_finite()
        rgba[~np.isfinite(array).all(axis=1)] = 0
    return rgba.view(np.uint32).ravel()


def _add_rows(kind: int, rows: int, shapes_per_row: int = 1, size: float = 0.0) -> Shapes:
    """Record shapes of that size, with the pen's line width and view, and no colour yet."""
    template = np.zeros(1, SHAPE)
    template["x_axis"], template["y_axis"] = size * np.reshape(pen.transform[:4], (2, 2))
    template["kind"], template["line_width"] = kind, pen.line_width
    template["view"] = pen.view
    shapes = add_rows(rows, shapes_per_row)
    shapes.view(_WHOLE_RECORD)[:] = template.view(_WHOLE_RECORD)
    return shapes


def _set_axis(axis: NDArray[np.float64], x: NDArray[Any], y: NDArray[Any]) -> None:
    xx, xy, yx, yy = pen.transform[:4]
    axis[:, 0], axis[:, 1] = xx * x + yx * y, xy * x + yy * y


def _set_origin(shapes: Shapes, positions: NDArray[Any]) -> None:
    x, y = positions.T
    xx, xy, yx, yy, ox, oy, _ = pen.transform
    origins = np.empty(positions.shape)  # So that the records are gone through only once.
    origins[:, 0], origins[:, 1] = xx * x + yx * y + ox, xy * x + yy * y + oy
    as_points(shapes["origin"])[:] = as_points(origins)


@_quietly
def _add_circles(call: str, colors: Any, positions: Any, radii: Any, *, ring: bool) -> None:
    centres = _positions(call, "positions", positions)
    expected = f"one number, or an array of shape ({len(centres)},)"
    sizes = _numbers(call, "radii", expected, radii)
    if sizes.shape not in ((), (len(centres),)):
        raise _misshapen(call, "radii", expected, sizes)
    packed = _colors(call, colors, len(centres))
    sizes = sizes.astype(np.float64, copy=False)
    shapes = _add_rows(CIRCLE, len(centres), size=0.0 if sizes.ndim else float(sizes))
    _set_origin(shapes, centres)
    if sizes.ndim:
        as_points(shapes["x_axis"])[:] = complex(*pen.transform[0:2]) * sizes
        as_points(shapes["y_axis"])[:] = complex(*pen.transform[2:4]) * sizes
    shapes["color2"] = packed
    if not ring:
        shapes["color"] = packed


def drawFilledCircles(
    colors: ColorLike | ArrayLike, positions: ArrayLike, radii: ArrayLike
) -> None:
    """Draw a disc at each of `positions`, with one colour and radius or one each."""
    _add_circles("drawFilledCircles", colors, positions, radii, ring=False)


def drawWiredCircles(colors: ColorLike | ArrayLike, positions: ArrayLike, radii: ArrayLike) -> None:
    """Outline a circle at each of `positions`, with one colour and radius or one each."""
    _add_circles("drawWiredCircles", colors, positions, radii, ring=True)


@_quietly
def drawLines(colors: ColorLike | ArrayLike, starts: ArrayLike, ends: ArrayLike) -> None:
    """Draw a line from each of `starts` to each of `ends`, with one colour or one each."""
    tails = _positions("drawLines", "starts", starts)
    tips = _positions("drawLines", "ends", ends, len(tails))
    packed = _colors("drawLines", colors, len(tails))
    shapes = _add_rows(LINE, len(tails))
    _set_origin(shapes, tails)
    _set_axis(shapes["x_axis"], *(tips - tails).T)
    shapes["color"] = shapes["color2"] = packed


@_quietly
def drawArrows(
    colors: ColorLike | ArrayLike, starts: ArrayLike, ends: ArrayLike, head_size: float = HEAD_SIZE
) -> None:
    """Draw many arrows as drawArrow does, such as those of a field.

    Args:
        colors: One colour, or an array of shape (n, 3) or (n, 4) with one for each arrow.
        starts: The tails, of shape (n, 2).
        ends: The tips, of shape (n, 2).
        head_size: The length of a head. A short arrow has a smaller one. The default follows
            setView(), so it looks the same in any view.

    Example:
        drawArrows(Colors.blue, positions, positions + 0.1 * velocities)
    """
    tails = _positions("drawArrows", "starts", starts)
    tips = _positions("drawArrows", "ends", ends, len(tails))
    packed = _colors("drawArrows", colors, len(tails))
    head_size = abs(as_number("drawArrows", "head_size", head_size))
    dx, dy = (tips - tails).T
    head = np.minimum(head_size / np.hypot(dx, dy).clip(1e-300), LONGEST_HEAD)
    shaft = 1.0 - head * np.where(packed >> 24 == 255, 1.0 - SHAFT_INSIDE_HEAD, 1.0)
    back_x, back_y = -dx * head, -dy * head
    side_x, side_y = back_y * HALF_WIDTH_OF_HEAD, -back_x * HALF_WIDTH_OF_HEAD

    shapes = _add_rows(LINE, len(tails), 2)
    shafts, heads = shapes[0::2], shapes[1::2]
    _set_origin(shafts, tails)
    _set_axis(shafts["x_axis"], dx * shaft, dy * shaft)
    shafts["color"] = shafts["color2"] = heads["color"] = packed
    _set_origin(heads, tips)
    _set_axis(heads["x_axis"], back_x + side_x, back_y + side_y)
    _set_axis(heads["y_axis"], back_x - side_x, back_y - side_y)
    heads["kind"], heads["line_width"] = TRIANGLE, 0.0


def _path(points: Any) -> NDArray[Any]:
    if not isinstance(points, np.ndarray):
        coordinates = as_coordinates("drawPolyline", points, MAX_POLYLINE_POINTS + 1)
        points = np.array(coordinates, np.float64).reshape(-1, 2)
    path = _positions("drawPolyline", "points", points)
    if len(path) > MAX_POLYLINE_POINTS:
        raise ValueError(
            f"drawPolyline: a line has at most {MAX_POLYLINE_POINTS:,} points: "
            "keep only the latest, or every second one"
        )
    return path


def drawPolyline(color: ColorLike, points: Iterable[PointLike] | ArrayLike) -> None:
    """Draw an open line through `points`, at the line width, with round joins and ends.

    Args:
        color: Its colour. A translucent line is one coat of paint, even where it crosses itself.
        points: Positions in a list or any other sequence, or an array of shape (n, 2).

    Example:
        self.trail.append(self.ball.pos.copy())
        drawPolyline(RGB(0.0, 0.0, 1.0, 0.4), self.trail[-200:])
    """
    stroke = as_color("drawPolyline", "color", color)
    path = _path(points)
    if not np.isfinite(path).all():
        add_non_finite()
    elif len(path) > 1:
        corners = corners_index(path.tobytes())
        add_shape(POLYLINE, INVISIBLE, stroke, pen.line_width, 1.0, 1.0, corners, len(path))
