"""Many circles, lines or arrows in one call, from numpy arrays."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glsim.colors import RGB, ColorLike
from glsim.drawing.arguments import as_color, as_number, as_point, wrong
from glsim.drawing.arrows import HALF_WIDTH_OF_HEAD, LONGEST_HEAD, SHAFT_INSIDE_HEAD
from glsim.drawing.draw_list import CIRCLE, INVISIBLE, LINE, POLYGON, POLYLINE, SHAPE, Shapes
from glsim.drawing.pen import add_many, add_shape, pen, warn_non_finite
from glsim.drawing.polygons import stored
from glsim.vectors import PointLike, vec2

MAX_POLYLINE_POINTS = 100_000

# An arrow's head, pointing along x with its tip at the origin.
_HEAD = np.array([(0, 0), (-1, HALF_WIDTH_OF_HEAD), (-1, -HALF_WIDTH_OF_HEAD)], np.float32)
_HEAD_EDGES = np.hstack([_HEAD, np.roll(_HEAD, -1, axis=0)]).tobytes()
_OPAQUE_SHAPE = np.dtype((np.void, SHAPE.itemsize))  # Copied whole, not field by field.

# What cannot be drawn becomes NaN or inf, and the frame skips it with its own warning.
_quietly = np.errstate(invalid="ignore", over="ignore")


def _numbers(call: str, name: str, expected: str, values: Any) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        raise wrong(call, name, expected, values) from None
    if array.dtype.kind not in "fiu":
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
    return array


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
        warn_non_finite()
        rgba[~np.isfinite(array).all(axis=1)] = 0
    return rgba.view(np.uint32).ravel()


def _add_shapes_at(positions: NDArray[Any], kind: int, size: tuple[float, ...]) -> Shapes:
    """Record shapes under the current transform, each translated to its position."""
    template = np.zeros(1, SHAPE)
    template.view(np.float32)[:9] = np.ravel(pen.matrix.to_list())
    template["size"], template["kind"] = size, kind
    shapes = add_many(len(positions))
    shapes.view(_OPAQUE_SHAPE)[:] = template.view(_OPAQUE_SHAPE)
    _place(shapes["origin"], positions, translated=True)
    return shapes


def _place(target: NDArray[np.float32], vectors: NDArray[Any], *, translated: bool) -> None:
    # In float32 and in glm's order, so that the result is that of the single calls.
    x, y = vectors[:, 0].astype(np.float32), vectors[:, 1].astype(np.float32)
    x_axis, y_axis, origin = pen.matrix.to_list()
    for axis in (0, 1):
        target[:, axis] = x * x_axis[axis] + y * y_axis[axis] + origin[axis] * translated


@_quietly
def _add_circles(call: str, colors: Any, positions: Any, radii: Any, *, ring: bool) -> None:
    centres = _positions(call, "positions", positions)
    expected = f"one number, or an array of shape ({len(centres)},)"
    sizes = _numbers(call, "radii", expected, radii)
    if sizes.shape not in ((), (len(centres),)):
        raise _misshapen(call, "radii", expected, sizes)
    packed = _colors(call, colors, len(centres))
    strokes = (0.0, 0.0, 0.0, pen.line_width) if ring else (0.0, pen.line_width, 0.0, 0.0)
    shapes = _add_shapes_at(centres, CIRCLE, strokes)
    shapes["size"][:, 2 if ring else 0] = sizes
    shapes["color2" if ring else "color"] = packed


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
    shapes = _add_shapes_at(tails, LINE, (pen.line_width, 0.0, 0.0, 0.0))
    _place(shapes["x_axis"], np.subtract(tips, tails, dtype=np.float64), translated=False)
    shapes["color"] = shapes["color2"] = packed


@_quietly
def drawArrows(
    colors: ColorLike | ArrayLike, starts: ArrayLike, ends: ArrayLike, head_size: float = 0.05
) -> None:
    """Draw many arrows as drawArrow does, such as those of a field.

    Args:
        colors: One colour, or an array of shape (n, 3) or (n, 4) with one for each arrow.
        starts: The tails, of shape (n, 2).
        ends: The tips, of shape (n, 2).
        head_size: The length of a head. A short arrow has a smaller one.

    Example:
        drawArrows(Colors.blue, positions, positions + 0.1 * velocities)
    """
    tails = _positions("drawArrows", "starts", starts)
    tips = _positions("drawArrows", "ends", ends, len(tails))
    packed = _colors("drawArrows", colors, len(tails))
    head_size = abs(as_number("drawArrows", "head_size", head_size))
    spans = np.subtract(tips, tails, dtype=np.float64)
    heads = spans * np.minimum(head_size / np.hypot(*spans.T).clip(1e-300), LONGEST_HEAD)[:, None]
    overlap = SHAFT_INSIDE_HEAD * (packed >> 24 == 255)[:, None]
    head_edges = stored(_HEAD_EDGES, len(tails))

    places = np.hstack([tails, tips]).reshape(-1, 2)
    shapes = _add_shapes_at(places, LINE, (pen.line_width, 0.0, 0.0, 0.0))
    shafts, triangles = shapes[0::2], shapes[1::2]
    _place(shafts["x_axis"], spans - heads * (1.0 - overlap), translated=False)
    shafts["color"] = shafts["color2"] = triangles["color"] = packed
    _place(triangles["x_axis"], heads, translated=False)
    _place(triangles["y_axis"], heads[:, ::-1] * (-1, 1), translated=False)
    triangles["kind"], triangles["size"] = POLYGON, (*head_edges, 0.0, 0.0)


def _path(points: Any) -> NDArray[Any]:
    if not isinstance(points, np.ndarray):
        try:
            listed = list(islice(points, MAX_POLYLINE_POINTS + 1))
        except TypeError:
            raise wrong("drawPolyline", "points", "a list of positions", points) from None
        for index, point in enumerate(listed):
            if type(point) is not vec2:
                listed[index] = as_point("drawPolyline", f"points[{index}]", point)
        points = np.transpose([[point.x for point in listed], [point.y for point in listed]])
    path = _positions("drawPolyline", "points", points)
    if len(path) > MAX_POLYLINE_POINTS:
        raise ValueError(
            f"drawPolyline: a line has at most {MAX_POLYLINE_POINTS:,} points: "
            "keep only the latest, or every second one"
        )
    return path


@_quietly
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
    path = _path(points).astype(np.float32)
    if not np.isfinite(path).all():
        warn_non_finite()
    elif len(path) > 1:
        edges = stored(np.hstack([path[:-1], path[1:]]).tobytes())
        add_shape(POLYLINE, pen.matrix, INVISIBLE, stroke, (*edges, pen.line_width, 0))
