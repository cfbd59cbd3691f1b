"""Counting values into bars."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glsim.plots.ranges import LARGEST, round_step, visible_range

MAX_BINS = 200
MAX_COUNTED = 10_000_000  # values in one call
MAX_VALUE = 0.1 * LARGEST  # Leaves room to round a range outward.

_FEWEST_BINS, _USUAL_BINS = 16, 40
_MOST_SINGLE_VALUES = 101  # that get a bar each: marks from 0 to 100
_FEWEST_LEVELS, _MOST_LEVELS = 8, 4096  # Fewer may be evenly spaced by chance. More make no comb.
_MOST_ASKS = 12  # calls of the theory for one bar of whole numbers


@dataclass(frozen=True, slots=True)
class Binning:
    """What the program asked for. None leaves it to the values."""

    low: float | None
    high: float | None
    bins: int | None
    whole: bool  # Whole numbers lie in the middles of bars, not on their edges.


class Lattice(NamedTuple):
    """Evenly spaced levels that all the values lie on, such as the even numbers, or tenths."""

    origin: float
    step: float

    def nearest(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.origin + self.step * np.rint((values - self.origin) / self.step)

    def between(self, low: float, high: float) -> range:
        """Return the numbers of the levels in that range, where level 0 is the origin."""
        first = math.ceil((low - self.origin) / self.step - 0.01)
        return range(first, math.floor((high - self.origin) / self.step + 0.01) + 1)


@dataclass(frozen=True, slots=True, eq=False)
class Bars:
    """A histogram in one frame."""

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
    given: NDArray[np.float64],
    asked: Binning,
    curve: Callable[[Any], float] | None,
    before: Bars | None,
) -> Bars:
    """Return the bars of the `given` values. NaN is left out, and inf lies outside."""
    values = inside = given[abs(given) < MAX_VALUE]
    if asked.low is not None:
        inside = inside[inside >= asked.low]
    if asked.high is not None:
        inside = inside[inside <= asked.high]
    low, high = _wanted_range(inside, asked)
    lattice = _lattice(inside, low, high, asked.whole)
    left, right, bins = _layout(low, high, asked, lattice, before)
    if lattice:
        counts = _tally(lattice.nearest(inside), left, right, bins)
        counts = _without_comb(counts, lattice, left, right, asked)
    else:
        counts = _tally(inside, left, right, bins)
    expected, width = None, (right - left) / bins
    if curve and len(values):
        middles = left + width * (np.arange(bins) + 0.5)
        densities = [_density(curve, x, width, asked.whole) for x in middles.tolist()]
        with np.errstate(over="ignore"):
            expected = (np.array(densities) * width * len(values)).astype(np.float32)
    mean = float(values.mean()) if len(values) else math.nan
    outside = len(given) - int(np.isnan(given).sum()) - len(inside)
    return Bars(asked, left, right, counts, expected, outside, mean)


def _density(curve: Callable[[Any], float], middle: float, width: float, whole: bool) -> float:
    """Return the theory's height in one bar. A theory of whole numbers is only asked about ints."""
    if not whole:
        return curve(middle)
    asks = min(max(round(width), 1), _MOST_ASKS)
    first = math.floor(middle - 0.5 * asks + 1.0)  # of the whole numbers nearest to the middle
    return sum(map(curve, range(first, first + asks))) / asks


def _tally(
    values: NDArray[np.float64], left: float, right: float, bins: int
) -> NDArray[np.float32]:
    # The nudge keeps 0.3 in the bar that starts at 0.3, though 0.3 / 0.1 falls just short of 3.
    places = ((values - left) / ((right - left) / bins) + 1e-9).astype(np.intp)
    return np.bincount(places.clip(0, bins - 1), minlength=bins).astype(np.float32)


def _without_comb(
    counts: NDArray[np.float32], lattice: Lattice, left: float, right: float, asked: Binning
) -> NDArray[np.float32]:
    """Where some bars span more levels than others, scale each count to the bars' true width."""
    numbers, bins = lattice.between(left, right), len(counts)
    if len(numbers) > 2 * _MOST_LEVELS:
        return counts
    levels = lattice.origin + lattice.step * np.arange(numbers.start, numbers.stop)
    spanned = _tally(levels, left, right, bins)
    if spanned.min() == 0 or spanned.min() == spanned.max():
        return counts
    # Bars that the program chose, such as ten for marks from 0 to 100, keep their plain counts.
    if asked.bins and (spanned.min() >= 10 or spanned[:-1].min() == spanned[:-1].max()):
        return counts
    scaled: NDArray[np.float32] = counts * spanned.mean() / spanned
    return scaled


def _lattice(values: NDArray[np.float64], low: float, high: float, whole: bool) -> Lattice | None:
    """Return the levels that the values lie on, unless they are continuous."""
    otherwise = Lattice(0.0, 1.0) if whole else None
    if whole and high - low < _MOST_SINGLE_VALUES:
        return otherwise
    if len(np.unique(values[: _MOST_LEVELS + 1])) > _MOST_LEVELS:  # Quicker than sorting them all.
        return otherwise
    levels = np.unique(values)
    gaps = np.diff(levels)
    gaps = gaps[gaps > 0.1 * (high - low) / _MOST_LEVELS]  # Less is rounding noise.
    if len(gaps) + 1 < _FEWEST_LEVELS:
        return otherwise
    reach = float(levels[-1] - levels[0])
    lattice = Lattice(float(levels[0]), reach / round(reach / gaps.min()))
    if abs(lattice.nearest(levels) - levels).max() > 0.005 * lattice.step:
        return otherwise
    return lattice


def _layout(
    low: float, high: float, asked: Binning, lattice: Lattice | None, before: Bars | None
) -> tuple[float, float, int]:
    """Return the outer edges and the number of bars."""
    if lattice and not asked.bins:
        levels = lattice.between(low, high)
        left = lattice.origin + lattice.step * (levels.start - 0.5)
        right, bins = left + lattice.step * len(levels), _bins_for(len(levels))
    else:
        step = round_step((high - low) / 10.0)
        left = min(low, math.floor(low / step) * step) if asked.low is None else low
        right = max(high, math.ceil(high / step) * step) if asked.high is None else high
        bins = asked.bins or round((right - left) / round_step((right - left) / _USUAL_BINS))
    if before and before.asked == asked and _still_suits(before, low, high, lattice):
        return before.left, before.right, len(before.counts)
    return left, right, bins


def _still_suits(bars: Bars, low: float, high: float, lattice: Lattice | None) -> bool:
    """Bars that moved in every frame could not be read, so they stay while they can."""
    if bars.asked.low is not None and bars.asked.high is not None:
        return False  # The new ones are as steady.
    if lattice and bars.width < 0.99 * lattice.step:
        return False
    if bars.asked.whole:
        low, high = low - 0.5, high + 0.5
        if high - low <= _MOST_SINGLE_VALUES and bars.width != 1.0:
            return False
    return bars.left <= low and high <= bars.right and high - low >= (bars.right - bars.left) / 3.0


def _bins_for(levels: int) -> int:
    """Return a number of bars that share the levels equally, if there is one."""
    if levels <= _MOST_SINGLE_VALUES:
        return levels
    choices = [*range(_USUAL_BINS, _FEWEST_BINS - 1, -1), *range(_USUAL_BINS, _MOST_SINGLE_VALUES)]
    return next((bins for bins in choices if levels % bins == 0), _USUAL_BINS)


def _wanted_range(values: NDArray[np.float64], asked: Binning) -> tuple[float, float]:
    low, high = asked.low, asked.high
    if low is None or high is None:
        ends = [end for end in (low, high) if end is not None]
        if len(values):
            ends += [float(values.min()), float(values.max())]
        least, most = min(ends, default=0.0), max(ends, default=1.0)
        if not asked.whole:
            least, most = visible_range(least, most)
        elif not len(values):
            least, most = math.floor(least), math.ceil(most)
        low, high = least if low is None else low, most if high is None else high
    return low, high
