"""An axis: its range, and round numbers to mark along it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glsim.plots.ranges import LARGEST, SMALLEST, round_step, visible_range

_MARGIN = 0.05  # of the range, at each end
_MOST_DIGITS = 6  # of a label
_CLOSEST = 0.6  # of the room that a label would like


class Tick(NamedTuple):
    """A label, and how far along its axis it stands."""

    fraction: float
    label: str


@dataclass(frozen=True, slots=True)
class Axis:
    """The range of values that one side of a graph shows."""

    low: float  # With `log`, the two ends are powers of ten.
    high: float
    log: bool = False
    whole: bool = False  # It counts things, so it marks no halves.
    unit: str = ""  # It follows the last label.

    @staticmethod
    def around(values: NDArray[np.float64], log: bool = False) -> "Axis":
        """Return an axis that holds all of `values` that can be drawn."""
        values = values[_drawable(values, log)]
        low, high = visible_range(values.min(), values.max()) if len(values) else (1.0, 10.0)
        if log:
            low, high = math.log10(max(low, SMALLEST)), math.log10(high)
        margin = _MARGIN * (high - low)
        return Axis(low - margin, high + margin, log)

    def stretched(self, factor: float) -> "Axis":
        extra = 0.5 * (factor - 1.0) * (self.high - self.low)
        return Axis(self.low - extra, self.high + extra, self.log)

    def fractions(self, values: ArrayLike) -> NDArray[np.float64]:
        """Return how far along each value lies, or NaN if it cannot be drawn."""
        places = np.asarray(values, np.float64)
        places = np.where(_drawable(places, self.log), places, np.nan)
        return ((np.log10(places) if self.log else places) - self.low) / (self.high - self.low)

    def ticks(self, room: float) -> tuple[list[Tick], str]:
        """Return ticks for an axis that is `room` labels long, and what their labels count from.

        That is "" unless they would differ only after many digits.
        """
        span, origin = self.high - self.low, ""
        if self.log and (span > 4.0 or 2.0 < span < room / _CLOSEST):
            powers = _round_numbers(self.low, self.high, room, whole=True)
            ticks = [Tick((p - self.low) / span, _power_of_ten(int(p))) for p in powers]
            return _thinned(ticks, room), origin
        if self.log and span > 0.8:
            powers = [math.floor(self.low) + n for n in range(5)]
            values = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 5)]
            values = [value for value in values if self.low <= math.log10(value) <= self.high]
        elif self.log:
            values = _round_numbers(10.0**self.low, 10.0**self.high, room, self.whole)
        else:
            values = _round_numbers(self.low, self.high, room, self.whole)
        values = [value for value in values if _drawable(np.array(value), self.log)]
        labels = [short(value, 15) for value in values]
        if any(short(value, _MOST_DIGITS) != short(value, 15) for value in values):
            origin = min(labels, key=len)
            offsets = [value - values[labels.index(origin)] for value in values]
            labels = [f"+{short(o, 3)}" if o > 0.0 else short(o, 3) for o in offsets]
        return _thinned(list(map(Tick, self.fractions(values).tolist(), labels)), room), origin


def _thinned(ticks: list[Tick], room: float) -> list[Tick]:
    kept = ticks[:1]
    for tick in ticks[1:]:
        if (tick.fraction - kept[-1].fraction) * room > _CLOSEST:
            kept.append(tick)
    return kept


def short(value: float, digits: int) -> str:
    """Write a number to that many digits, in few characters: 0.25, 12000 or 2.5e-7."""
    mantissa, _, power = f"{value + 0.0:.{digits - 1}e}".partition("e")
    if not power or -4 <= int(power) < 6:
        return f"{float(f'{value + 0.0:.{digits}g}'):.15g}"
    return f"{float(mantissa):.15g}e{int(power)}"


def _power_of_ten(power: int) -> str:
    return short(10.0**power, 1) if abs(power) < 4 else f"1e{power}"


def _drawable(values: NDArray[np.float64], log: bool) -> NDArray[np.bool_]:
    return (values > (SMALLEST if log else -LARGEST)) & (values < LARGEST)


def _round_numbers(low: float, high: float, room: float, whole: bool) -> list[float]:
    """Return the multiples of a round step that lie in the range: two at least, for a scale."""

    def multiples(parts: float) -> list[float]:
        step = round_step(max((high - low) / parts, 1.0 if whole else 0.0))
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        return [n * step for n in range(first, last + 1)]

    numbers = multiples(max(room, 1.0))
    for parts in (5.0, 12.0):  # On a low axis, make do with the outermost of a finer step.
        if len(numbers) < 2 or (numbers[1] - numbers[0]) * room <= _CLOSEST * (high - low):
            finer = multiples(parts)
            numbers = finer[:1] + finer[1:][-1:]
    return numbers
