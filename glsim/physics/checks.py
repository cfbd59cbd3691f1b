"""Turn what the user gave into clean arrays and numbers, or say what is wrong with it."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.records import Box, Floats, Integers, Rules
from glsim.support.ordering import refuse_unordered

MOST_BALLS = 2_000_000
MOST_WALLS = 1_000_000
# Within these bounds no product in a step overflows or vanishes.
SMALLEST, LARGEST = 1e-30, 1e30
LARGEST_MOTION = 1e100


def _listed(name: str, value: Any) -> Any:
    """Unpack vec2s, generators and the like, at any depth, into what numpy reads."""
    if hasattr(value, "__array__") or isinstance(value, str | bytes):
        return value
    if not isinstance(value, Iterable):
        return value
    refuse_unordered(value, name)
    return [_listed(name, item) for item in value]


def _in_any_order(name: str, value: Any) -> Any:
    """Ids and indices may come in a set, or be the keys of a dict."""
    return _listed(name, list(value) if isinstance(value, set | frozenset | dict) else value)


def _floats(name: str, value: object, wanted: str) -> Floats:
    listed = _listed(name, value)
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


def require_finite(name: str, array: Floats, largest: float = LARGEST_MOTION) -> None:
    require_within(name, array, -largest, largest, f"a finite number, at most {largest:g} in size")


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
    require_finite(name, array, LARGEST)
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


def box_velocity(value: object) -> Box:
    wanted = "the speeds of (left, bottom, right, top), such as (0, 0, -0.1, 0)"
    return Box(*_several("box_velocity", value, 4, wanted))


def points(name: str, value: object, largest: float = LARGEST_MOTION) -> Floats:
    """One pair, of shape (2,), or many, of shape (n, 2)."""
    wanted = "an (x, y) pair or an array of shape (n, 2)"
    array = _floats(name, value, wanted)
    if array.shape not in ((0,), (2,)) and array.shape[1:] != (2,):
        raise ValueError(f"{name} has shape {array.shape}: give {wanted}")
    require_finite(name, array, largest)
    return array if array.size else array.reshape(0, 2)


def require_at_most(name: str, total: int, most: int, things: str) -> None:
    if total > most:
        raise ValueError(f"{name} would make {total:,} {things}: give at most {most:,} in all")


def walls(
    start: object, end: object, radius: object, already: int
) -> tuple[Floats, Floats, Floats, bool]:
    """The starts, ends and radii of new walls, and whether just one was given, as bare pairs."""
    starts, ends = points("start", start, LARGEST), points("end", end, LARGEST)
    if starts.ndim == ends.ndim == 2 and len(starts) != len(ends):
        raise ValueError(
            f"end has {len(ends)} points but start has {len(starts)}: give one end for each start"
        )
    starts, ends = np.broadcast_arrays(starts, ends)
    count = starts.size // 2
    require_at_most("start", already + count, MOST_WALLS, "walls")
    radii = _one_or_each("radius", radius, (count,), "number", "wall")
    require_within("radius", radii, 0.0, LARGEST, f"a number from 0 to {LARGEST:g}")
    is_one = starts.ndim == 1
    return starts.reshape(-1, 2), ends.reshape(-1, 2), np.broadcast_to(radii, count), is_one


def _one_or_each(
    name: str, value: object, shape: tuple[int, ...], noun: str, thing: str = "ball"
) -> Floats:
    wanted = f"one {noun} for all, or one for each {thing}"
    array = _floats(name, value, wanted)
    if array.shape == (0,) and shape[0] == 0:
        return array.reshape(shape)
    if array.shape not in (shape, shape[1:]):
        raise ValueError(
            f"{name} has shape {array.shape} for {shape[0]} {thing}s: "
            f"give {wanted}, of shape {shape}"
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


def require_room(radii: Floats, after: Rules) -> None:
    """The box that a step's pistons would leave must still be one, and hold each ball."""
    left, bottom, right, top = after.bounds
    room, widest = min(right - left, top - bottom), 2.0 * radii.max(initial=0.0)
    if room <= 0.0 or room < widest or max(map(abs, after.box)) > LARGEST:
        raise ValueError(
            f"box_velocity is {tuple(after.box_velocity)}, which would make the box "
            f"({', '.join(f'{side:g}' for side in after.box)}) with a ball {widest:g} wide: "
            "give box_velocity (0, 0, 0, 0) before the box gets that small"
        )


def search(ids: Integers, known: Integers) -> Integers:
    """The index of each id among the ascending `known` ones, or -1."""
    if not len(known):
        return np.full(ids.shape, -1, np.int64)
    indices = np.searchsorted(known, ids).clip(max=len(known) - 1)
    return np.where(known[indices] == ids, indices, -1)


def places(name: str, value: object, known: Integers, thing: str, listing: str) -> Integers:
    """The index of one id, or of each of several. All must be known."""
    ids = np.asarray(
        _in_any_order(name, value), dtype=None if hasattr(value, "__array__") else object
    )
    if ids.dtype.kind not in "iu":
        for index, item in np.ndenumerate(ids):
            if not isinstance(item, Integral) or isinstance(item, bool) or abs(int(item)) >= 2**63:
                raise TypeError(f"{_at(name, index)} is {item!r:.60}: give an id from {listing}")
    indices = search(ids.astype(np.int64), known)
    if (indices < 0).any():
        index = tuple(np.argwhere(indices < 0)[0])
        raise ValueError(
            f"{_at(name, index)} is {ids[index]}, and no {thing} has that id now: "
            f"give one from {listing}"
        )
    return indices


def selection(value: object, count: int) -> NDArray[np.bool_]:
    """An index, several, or a mask, as a mask."""
    which = np.asarray(_in_any_order("which", value))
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
