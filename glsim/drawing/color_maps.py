"""getColorMap: numbers as colours.

The maps are paths through OKLab, a colour space in which equal steps look equal.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB
from glsim.drawing.arguments import wrong
from glsim.support.errors import did_you_mean
from glsim.vectors import number, vec2, vec3

MapName: TypeAlias = Literal["sequential", "diverging"]

_NAMES = ("sequential", "diverging")
_STEPS = 256
_NAN_COLOR = (128, 128, 128)  # in neither map

# The definition of OKLab: two matrices, with a cube between them.
_LAB_TO_CONES = np.array(
    [[1.0, 0.396338, 0.215804], [1.0, -0.105561, -0.063854], [1.0, -0.089484, -1.291486]]
)
_CONES_TO_RGB = np.array(
    [
        [4.076742, -3.307712, 0.230970],
        [-1.268438, 2.609757, -0.341319],
        [-0.004196, -0.703419, 1.707615],
    ]
)


@overload
def getColorMap(values: float, low: float, high: float, name: MapName = ...) -> RGB: ...
@overload
def getColorMap(
    values: NDArray[Any] | Sequence[Any], low: float, high: float, name: MapName = ...
) -> NDArray[np.uint8]: ...
def getColorMap(
    values: Any, low: float, high: float, name: MapName = "sequential"
) -> RGB | NDArray[np.uint8]:
    """Return the colour of a number, or the colours of an array: `getColorMap(speed, 0, 5)`.

    Args:
        values: A number gives an RGB. An array gives one with a last axis of 3 added, of ints
            from 0 to 255, as ImageObject and drawFilledCircles take it. NaN is grey.
        low: The value at the start of the map. Values beyond either end get that end's colour.
        high: The value at its end. If it is below `low`, the map runs backwards.
        name: "sequential" brightens evenly, from dark blue through red to pale yellow.
            "diverging" is for values with a sign: blue, white in the middle, and red.

    Example:
        ImageObject(getColorMap(potential, -1, 1, "diverging")).draw()
        drawFilledCircles(getColorMap(speeds, 0, 5), positions, 0.01)
    """
    if not isinstance(name, str) or name not in _NAMES:
        raise ValueError(
            f"getColorMap: name must be one of {list(_NAMES)}, not {name!r}."
            + did_you_mean(str(name), _NAMES)
        )
    numbers, low, high = _numbers(values), _end("low", low), _end("high", high)
    with np.errstate(all="ignore"):
        fractions = (numbers - low) / (high - low)
    if low == high:  # A field that is the same everywhere, scaled by its own min() and max().
        fractions = np.where(numbers == low, 0.5 if name == "diverging" else 0.0, fractions)
    places = np.where(np.isnan(fractions), _STEPS + 1, fractions.clip(0.0, 1.0) * _STEPS + 0.5)
    colors: NDArray[np.uint8] = _table(name).take(places.astype(np.intp), axis=0)
    return colors if numbers.ndim else RGB(colors.tolist())


def _numbers(values: object) -> NDArray[np.float64]:
    if isinstance(values, vec2 | vec3):
        raise wrong("getColorMap", "values", "numbers, such as its .getMagnitude()", values)
    try:
        array = np.asarray(values)
    except ValueError:  # Its rows differ in length.
        array = np.asarray(None)
    if array.dtype.kind == "c":
        raise wrong("getColorMap", "values", "real numbers, such as its .real or abs()", values)
    if array.dtype.kind not in "fiub":
        raise wrong("getColorMap", "values", "a number or an array of numbers", values)
    return array.astype(np.float64, copy=False)


def _end(name: str, value: object) -> float:
    try:
        end = number(value)
    except TypeError:
        raise wrong("getColorMap", name, "a number", value) from None
    if not math.isfinite(end):
        raise ValueError(f"getColorMap: {name} must be a finite number, not {end}")
    return end


@functools.cache
def _table(name: MapName) -> NDArray[np.uint8]:
    """Return the map's colours in order, and then that of NaN."""
    along = np.linspace(0.0, 1.0, _STEPS + 1)
    if name == "sequential":
        lightness = 0.22 + 0.75 * along
        chroma = 0.07 + 0.11 * np.sin(math.pi * along)
        hue = 275.0 + 190.0 * along
    else:
        strength = abs(2.0 * along - 1.0)
        lightness = 0.98 - 0.53 * strength
        chroma = 0.17 * strength
        hue = np.where(along < 0.5, 245.0 + 17.0 * strength, 42.0 - 17.0 * strength)
    angle = np.radians(hue)
    lab = np.column_stack([lightness, chroma * np.cos(angle), chroma * np.sin(angle)])
    light = ((lab @ _LAB_TO_CONES.T) ** 3 @ _CONES_TO_RGB.T).clip(0.0, 1.0)
    srgb = np.where(light > 0.0031308, 1.055 * light ** (1.0 / 2.4) - 0.055, 12.92 * light)
    return np.vstack([np.rint(255.0 * srgb), _NAN_COLOR]).astype(np.uint8)
