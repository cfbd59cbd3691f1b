"""Converting the arguments of a drawing call, and naming the one that is wrong."""

import math
import reprlib
from typing import Any

from glsim.colors import RGB
from glsim.drawing.draw_list import INVISIBLE as INVISIBLE
from glsim.drawing.pen import warn_non_finite
from glsim.vectors import number, vec2


def wrong(call: str, name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{call}: {name} must be {expected}, not {reprlib.repr(value)}")


def as_number(call: str, name: str, value: Any) -> float:
    if type(value) is float and -3.4e38 < value < 3.4e38:
        return value
    try:
        result = number(value)
    except OverflowError:
        return math.inf
    except TypeError:
        raise wrong(call, name, "a number", value) from None
    return result * math.inf if abs(result) > 3.4e38 else result  # as a float32 would hold it


def as_point(call: str, name: str, value: Any) -> vec2:
    if type(value) is vec2:
        return value
    try:
        return vec2(value)
    except TypeError:
        raise wrong(call, name, "a vec2 or a pair of numbers", value) from None


def _to_color(call: str, name: str, value: Any) -> RGB:
    try:
        return RGB(value)
    except TypeError:
        raise wrong(call, name, "a colour such as Colors.red or RGB(255, 0, 0)", value) from None


def as_color(call: str, name: str, value: Any) -> bytes:
    """Return the RGBA bytes. A colour with NaN or inf in it draws nothing."""
    color = value if type(value) is RGB else _to_color(call, name, value)
    if color._packed is None:
        warn_non_finite()
        return INVISIBLE
    return color._packed
