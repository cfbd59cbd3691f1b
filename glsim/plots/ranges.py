"""Round numbers and ranges, for axes and for the bars of a histogram."""

import math

# Beyond these, the arithmetic of a range would overflow or vanish.
LARGEST, SMALLEST = 1e300, 1e-300


def round_step(least: float) -> float:
    """Return the smallest of ... 0.5, 1, 2, 5, 10 ... that is at least `least`."""
    power = math.floor(math.log10(least))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1.0 - 1e-9))


def visible_range(low: float, high: float) -> tuple[float, float]:
    """Give a constant some room. Rounding noise on it is not enlarged."""
    magnitude = max(abs(low), abs(high))
    if high - low > max(1e-9 * magnitude, SMALLEST):
        return low, high
    reach = 0.1 * magnitude if magnitude > SMALLEST else 1.0
    return low - reach, high + reach
