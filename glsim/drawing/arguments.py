"""Converting the arguments of a drawing call, and naming the one that is wrong."""

import math
import reprlib
from typing import Any

from glsim.colors import RGB
from glsim.drawing.draw_list import INVISIBLE as INVISIBLE
from glsim.drawing.pen import warn_non_finite
from glsim.vectors import number, vec2

_FLOAT32_MAX = 3.4e38


def wrong(call: str, name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{call}: {name} must be {expected}, not {reprlib.repr(value)}")


def as_number(call: str, name: str, value: Any) -> float:
    if type(value) is float and -_FLOAT32_MAX < value < _FLOAT32_MAX:
        return value
    try:
        result = number(value)
    except OverflowError:
        return math.inf
    except TypeError:
        raise wrong(call, name, "a number", value) from None
    return result * math.inf if abs(result) > _FLOAT32_MAX else result


def as_point(call: str, name: str, value: Any) -> vec2:
    if type(value) is vec2:
        return value
    try:
        return vec2(value)
    except TypeError:
        raise wrong(call, name, "a vec2 or a pair of numbers", value) from None


def as_color(call: str, name: str, value: Any) -> bytes:
    """Return the RGBA bytes. A colour with NaN or inf in it draws nothing."""
    try:
        packed = (value if type(value) is RGB else RGB(value))._packed
    except TypeError:
        raise wrong(call, name, "a colour such as Colors.red or RGB(255, 0, 0)", value) from None
    if packed is None:
        warn_non_finite()
        return INVISIBLE
    return packed
