"""Turn what the user gave into clean arrays and numbers, or say what is wrong with it."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.records import Box, Floats

MOST_BALLS = 2_000_000
# Within these bounds no product in a step overflows or vanishes.
SMALLEST, LARGEST = 1e-30, 1e30
LARGEST_MOTION = 1e100


def _listed(value: Any) -> Any:
    """Unpack vec2s, generators and the like, at any depth, into what numpy reads."""
    if hasattr(value, "__array__") or isinstance(value, str | bytes):
        return value
    return [_listed(item) for item in value] if isinstance(value, Iterable) else value


def _floats(name: str, value: object, wanted: str) -> Floats:
    listed = _listed(value)
    try:
        array = np.asarray(listed)
    except ValueError:
        shapes = [np.shape(np.array(item, dtype=object)) for item in listed]
        odd = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), 0)
        raise ValueError(
            f"{name}[{odd}] is {listed[odd]!r:.60} but {name}[0] is {listed[0]!r:.60}: "
            f"give {wanted}"
        ) from None
    if array.dtype.kind not in "iuf":
        for index, item in np.ndenumerate(np.asarray(listed, dtype=object)):
            is_number = isinstance(item, Real) and not isinstance(item, bool)
            if not is_number or abs(item) > 1e300:
                raise TypeError(f"{_at(name, index)} is {item!r:.60}: give {wanted}")
    return array.astype(np.float64, order="C")


def _at(name: str, index: Iterable[int]) -> str:
    subscript = ", ".join(str(i) for i in index)
    return f"{name}[{subscript}]" if subscript else name


def require_within(name: str, array: Floats, low: float, high: float, wanted: str) -> None:
    # NaN fails every comparison, so it is caught too.
    if array.size and not (array.min() >= low and array.max() <= high):
        index = tuple(np.argwhere(~((array >= low) & (array <= high)))[0])
        raise ValueError(f"{_at(name, index)} is {array[index]}: give {wanted}")


def require_finite(name: str, array: Floats) -> None:
    wanted = f"a finite number, at most {LARGEST_MOTION:g} in size"
    require_within(name, array, -LARGEST_MOTION, LARGEST_MOTION, wanted)


def number(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, float) and low <= value <= high:  # every step's dt: spare it numpy
        return float(value)
    wanted = f"a number from {low:g} to {high:g}"
    array = _floats(name, value, wanted)
    if array.ndim:
        raise TypeError(f"{name} is {value!r:.60}: give {wanted}")
    require_within(name, array, low, high, wanted)
    return float(array)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_):
        raise TypeError(f"{name} is {value!r:.60}: give True or False")
    return bool(value)


def _several(name: str, value: object, count: int, wanted: str) -> list[float]:
    array = _floats(name, value, wanted)
    if array.shape != (count,):
        raise ValueError(f"{name} is {value!r:.60}: give {wanted}")
    require_within(name, array, -LARGEST, LARGEST, f"a finite number, at most {LARGEST:g} in size")
    return [float(item) for item in array]


def gravity(value: object) -> tuple[float, float]:
    x, y = _several("gravity", value, 2, "an (x, y) pair such as (0, -9.8)")
    return x, y


def box(value: object) -> Box:
    wanted = "(left, bottom, right, top) with left < right and bottom < top"
    result = Box(*_several("box", value, 4, wanted))
    if result.left >= result.right or result.bottom >= result.top:
        raise ValueError(f"box is {tuple(result)}: give {wanted}")
    return result


def positions(value: object, already: int) -> Floats:
    """One pair or many, as (n, 2), for a world that `already` has some balls."""
    wanted = "an (x, y) pair or an array of shape (n, 2)"
    array = _floats("positions", value, wanted)
    if array.shape not in ((0,), (2,)) and array.shape[1:] != (2,):
        raise ValueError(f"positions has shape {array.shape}: give {wanted}")
    if (total := already + array.size // 2) > MOST_BALLS:
        raise ValueError(
            f"positions would make {total:,} balls: give at most {MOST_BALLS:,} in all"
        )
    require_finite("positions", array)
    return array.reshape(-1, 2)


def _one_or_each(name: str, value: object, shape: tuple[int, ...], noun: str) -> Floats:
    wanted = f"one {noun} for all, or one for each ball"
    array = _floats(name, value, wanted)
    if array.shape == (0,) and shape[0] == 0:
        return array.reshape(shape)
    if array.shape not in (shape, shape[1:]):
        raise ValueError(
            f"{name} has shape {array.shape} for {shape[0]} balls: give {wanted}, of shape {shape}"
        )
    return array


def pairs(name: str, value: object, count: int) -> Floats:
    array = _one_or_each(name, value, (count, 2), "(x, y) pair")
    require_finite(name, array)
    return np.broadcast_to(array, (count, 2))


def positives(name: str, value: object, count: int) -> Floats:
    array = _one_or_each(name, value, (count,), "number")
    wanted = f"a positive number, from {SMALLEST:g} to {LARGEST:g}"
    require_within(name, array, SMALLEST, LARGEST, wanted)
    return np.broadcast_to(array, (count,))


def require_fit(radii: Floats, walls: Box) -> None:
    largest = min(walls.right - walls.left, walls.top - walls.bottom) / 2
    wanted = f"a radius of at most {largest:g}, or a larger box"
    require_within("radii", radii, 0.0, largest, wanted)


def selection(value: object, count: int) -> NDArray[np.bool_]:
    """An index, several, or a mask, as a mask."""
    which = np.asarray(_listed(value))
    if which.dtype == bool and which.ndim:
        if which.shape != (count,):
            raise ValueError(
                f"which has shape {which.shape} for {count} balls: give a mask of shape ({count},)"
            )
        return which
    if which.size and (which.dtype.kind not in "iu" or which.ndim > 2):
        raise TypeError(f"which is {value!r:.60}: give an index, a list of them, or a mask")
    outside = (which < -count) | (which >= count)
    if outside.any():
        index = tuple(np.argwhere(outside)[0])
        raise IndexError(
            f"{_at('which', index)} is {which[index]}: give an index below {count}, "
            "the number of balls"
        )
    mask = np.zeros(count, bool)
    mask[which.astype(np.intp)] = True
    return mask
