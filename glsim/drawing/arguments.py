"""Converting the arguments of a drawing call, and naming the one that is wrong."""

import math
import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any

from glsim.colors import RGB
from glsim.drawing.draw_list import INVISIBLE
from glsim.drawing.pen import add_non_finite, view_in_force
from glsim.support import no_cython as cython
from glsim.support.ordering import refuse_unordered
from glsim.vectors import number, vec2


class DefaultSize(float):
    """A size in the usual view's units. As an argument, it looks as large in any other view."""

    __slots__ = ()


def wrong(call: str, name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{call}: {name} must be {expected}, not {reprlib.repr(value)}")


def as_number(call: str, name: str, value: Any) -> float:
    if type(value) is float:
        return value
    if type(value) is DefaultSize:
        return value * 0.5 * view_in_force().height
    try:
        return number(value)
    except OverflowError:
        return math.inf
    except TypeError:
        raise wrong(call, name, "a number", value) from None


def as_point(call: str, name: str, value: Any) -> vec2:
    if type(value) is vec2:
        return value
    try:
        return vec2(value)
    except TypeError:
        refuse_unordered(value, f"{call}: {name}")
        raise wrong(call, name, "a vec2 or a pair of numbers", value) from None


@cython.locals(position=vec2)
def as_coordinates(call: str, points: Iterable[Any], most: int) -> list[float]:
    """Return x, y, x, y, ... of the positions, or of the first `most` of them."""
    refuse_unordered(points, f"{call}: points")
    try:
        limited = islice(points, most)
    except TypeError:
        raise wrong(call, "points", "a list of positions", points) from None
    coordinates: list[float] = []
    for point in limited:
        if type(point) is not vec2:
            point = as_point(call, f"points[{len(coordinates) // 2}]", point)
        position = point
        coordinates.append(position.x)
        coordinates.append(position.y)
    return coordinates


def _to_color(call: str, name: str, value: Any) -> RGB:
    try:
        return RGB(value)
    except TypeError:
        refuse_unordered(value, f"{call}: {name}")
        raise wrong(call, name, "a colour such as Colors.red or RGB(255, 0, 0)", value) from None


def as_color(call: str, name: str, value: Any) -> bytes:
    """Return the RGBA bytes. A colour with NaN or inf in it draws nothing."""
    color = value if type(value) is RGB else _to_color(call, name, value)
    if color._packed is None:
        add_non_finite()
        return INVISIBLE
    return color._packed
