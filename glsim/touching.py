"""touchingPairs: which of many circles touch, without trying every pair."""

import math
import reprlib
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from glsim.support.ordering import refuse_unordered
from glsim.vectors import number, vec2

MAX_NEAR_PAIRS = 30_000_000

# Smaller circles are searched as if they were this large: below it, a squared distance is 0.
_SMALLEST_RADIUS = 1e-150

_pack = struct.Struct("3d").pack

T = TypeVar("T")
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def touchingPairs(objects: Iterable[T]) -> list[tuple[T, T]]:
    """Return the pairs `(a, b)` whose distance is at most the sum of their radii.

    They are the pairs that `for i ...: for j in range(i + 1, n):` would find, in its order. The
    time grows with the number of objects, not with its square.

    Args:
        objects: Objects of any classes, each with a position `.pos` and a number `.radius`.

    Example:
        >>> from types import SimpleNamespace as Ball
        >>> balls = [Ball(pos=vec2(x, 0), radius=0.5) for x in (0, 5, 1)]
        >>> for a, b in touchingPairs(balls):
        ...     print(a.pos.x, b.pos.x)
        0.0 1.0
    """
    if not isinstance(objects, Iterable):
        raise TypeError(f"touchingPairs needs a list of objects, not {reprlib.repr(objects)}")
    refuse_unordered(objects, "touchingPairs: objects")
    listed = list(objects)
    x, y, radii = _circles_of(listed)
    found = [np.zeros(0, np.intp)]
    with np.errstate(over="ignore"):
        for i, j in _near_pairs(x, y, radii):
            dx, dy = x[i] - x[j], y[i] - y[j]
            touch = np.sqrt(dx * dx + dy * dy) <= radii[i] + radii[j]  # as getMagnitude() rounds
            i, j = i[touch], j[touch]
            found.append(np.minimum(i, j) * len(listed) + np.maximum(i, j))
    firsts, seconds = np.divmod(np.sort(np.concatenate(found)), len(listed) or 1)
    return [(listed[a], listed[b]) for a, b in zip(firsts.tolist(), seconds.tolist(), strict=True)]


def _circles_of(objects: Sequence[Any]) -> Floats:
    """Return the rows x, y and radius."""
    packed = bytearray()
    try:
        for each in objects:  # In one pass, since visiting an object costs more than reading it.
            pos = each.pos
            if type(pos) is not vec2:
                pos = vec2(pos)
            packed += _pack(pos.x, pos.y, each.radius)
    except (AttributeError, TypeError, struct.error):
        _name_the_culprit(objects)
        raise
    circles = np.frombuffer(packed).reshape(-1, 3).T.copy()
    if not np.isfinite(circles).all():
        _name_the_culprit(objects)
    return circles


def _name_the_culprit(objects: Sequence[Any]) -> None:
    for index, each in enumerate(objects):
        who = f"touchingPairs: objects[{index}] (of class {type(each).__name__})"
        for name in ("pos", "radius"):
            if not hasattr(each, name):
                raise AttributeError(f"{who} has no .{name}: each needs .pos and .radius") from None
        refuse_unordered(each.pos, f"{who}: its pos")
        holds = f"has pos {reprlib.repr(each.pos)} and radius {reprlib.repr(each.radius)}"
        try:
            numbers = (*vec2(each.pos), number(each.radius))
        except TypeError:
            raise TypeError(f"{who} {holds}: they must be a vec2 and a number") from None
        if not all(map(math.isfinite, numbers)):
            raise ValueError(f"{who} {holds}: look for a division by zero") from None


def _near_pairs(x: Floats, y: Floats, radii: Floats) -> Iterator[tuple[Indices, Indices]]:
    """Yield the indices of pairs that may touch, each pair once.

    The circles are grouped by size, so that a giant does not coarsen the search among the rest. A
    group is sorted into columns as wide as its circles, and by height in each. A circle of that
    size or less can then touch only a short run in its own column and in the two beside it.
    """
    radii = np.maximum(radii, _SMALLEST_RADIUS)
    sizes = np.ceil(np.log2(radii) - np.log2(radii.max(initial=_SMALLEST_RADIUS)))
    total = 0
    for size in np.unique(sizes):
        seekers = np.flatnonzero(sizes <= size)
        largest = radii[sizes == size].max()
        width = np.ldexp(2.0, np.frexp(largest)[1])  # A power of two, which divides exactly.
        # numpy sorts complex numbers by their real part, and then by their imaginary part.
        places = np.floor(x[seekers] / width) + 1j * y[seekers]
        order = places.argsort()
        seekers, places = seekers[order], places[order]
        in_group = sizes[seekers] == size
        group, group_places = seekers[in_group], places[in_group]
        reach = np.zeros(len(seekers), complex)
        reach.imag = 1.001 * (radii[seekers] + largest)

        for side in (-1, 0, 1):
            # Two of the group would find each other: only the earlier in this order looks.
            looks = ~in_group if side < 0 else np.ones_like(in_group)
            if side:  # So far out that floats cannot count columns, there is none beside.
                looks &= places.real + side != places.real
            starts = group_places.searchsorted(places[looks] + side - reach[looks], "left")
            ends = group_places.searchsorted(places[looks] + side + reach[looks], "right")
            if side == 0:
                starts[in_group] = np.arange(1, len(group) + 1)
            counts = ends - starts
            total += counts.sum()
            if total > MAX_NEAR_PAIRS:
                raise ValueError(
                    f"touchingPairs: more than {MAX_NEAR_PAIRS:,} pairs touch or nearly touch: "
                    "spread the objects out, or make them smaller"
                )
            run_offsets = (starts - counts.cumsum() + counts).repeat(counts)
            yield seekers[looks].repeat(counts), group[np.arange(len(run_offsets)) + run_offsets]
