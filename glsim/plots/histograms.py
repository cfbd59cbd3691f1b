"""Counting values into bars."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.plots.ranges import LARGEST, round_step, visible_range

MAX_BINS = 200
MAX_VALUE = 0.1 * LARGEST  # Leaves room to round a range outward.

_USUAL_BINS = 40  # at most
_MOST_WHOLE_NUMBERS = 101  # that get a bar each: marks from 0 to 100


@dataclass(frozen=True, slots=True)
class Binning:
    """What the program asked for. None leaves it to the values."""

    low: float | None
    high: float | None
    bins: int | None
    whole: bool  # Whole numbers lie in the middles of bars, not on their edges.


@dataclass(frozen=True, slots=True, eq=False)
class Bars:
    asked: Binning
    left: float
    right: float
    counts: NDArray[np.float32]
    expected: NDArray[np.float32] | None  # by the theoretical curve
    outside: int
    mean: float

    @property
    def width(self) -> float:
        return (self.right - self.left) / len(self.counts)


def count(
    values: NDArray[Any], asked: Binning, curve: Callable[[Any], float] | None, before: Bars | None
) -> Bars:
    """Return the bars of these finite `values`."""
    left, right, bins = _layout(values, asked, before)
    width = (right - left) / bins
    inside = values[(left <= values) & (values <= right)]
    # The nudge keeps 0.3 in the bar that starts at 0.3, though 0.3 / 0.1 falls just short of 3.
    places = np.minimum(((inside - left) / width + 1e-9).astype(np.intp), bins - 1)
    counts = np.bincount(places, minlength=bins).astype(np.float32)
    expected = None
    if curve and len(values):
        middles = left + width * (np.arange(bins) + 0.5)
        xs = middles.astype(int) if asked.whole and width == 1.0 else middles
        with np.errstate(over="ignore"):
            expected = np.array([curve(x) * width * len(values) for x in xs.tolist()], np.float32)
    mean = float(values.mean()) if len(values) else math.nan
    return Bars(asked, left, right, counts, expected, len(values) - len(inside), mean)


def _layout(values: NDArray[Any], asked: Binning, before: Bars | None) -> tuple[float, float, int]:
    """Return the outer edges and the number of bars."""
    low, high = _wanted_range(values, asked)
    if before and before.asked == asked:  # Bars that moved in every frame could not be read.
        fits = before.left <= low and high <= before.right
        if fits and high - low >= (before.right - before.left) / 3.0:
            return before.left, before.right, len(before.counts)
    if asked.whole:
        numbers = round(high - low)
        width = 1 if numbers <= _MOST_WHOLE_NUMBERS else math.ceil(numbers / _USUAL_BINS)
        bins = math.ceil(numbers / width)
        return low, low + bins * width, bins
    step = round_step((high - low) / 10.0)
    left = min(low, math.floor(low / step) * step) if asked.low is None else low
    right = max(high, math.ceil(high / step) * step) if asked.high is None else high
    round_bins = round((right - left) / round_step((right - left) / _USUAL_BINS))
    return left, right, asked.bins or round_bins


def _wanted_range(values: NDArray[Any], asked: Binning) -> tuple[float, float]:
    low, high = asked.low, asked.high
    if low is None or high is None:
        ends = [end for end in (low, high) if end is not None]
        if len(values):
            ends += [float(values.min()), float(values.max())]
        least = min(ends, default=0.0) if low is None else low
        most = max(ends, default=1.0) if high is None else high
        if not asked.whole:
            least, most = visible_range(least, most)
        low, high = least if low is None else low, most if high is None else high
    return (math.floor(low) - 0.5, math.ceil(high) + 0.5) if asked.whole else (low, high)
