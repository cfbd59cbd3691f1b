"""plot(), histogram() and slider(): values that a program shows, and values that its user sets."""

import functools
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.arguments import wrong
from glsim.frame.current import current
from glsim.plots.histograms import MAX_BINS, MAX_VALUE, Binning, count
from glsim.plots.ranges import LARGEST, SMALLEST
from glsim.plots.sliders import Slider
from glsim.vectors import number

MAX_NAME_LENGTH = 200


def _name(call: str, name: object, argument: str = "name") -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise wrong(call, argument, f"text of 1 to {MAX_NAME_LENGTH} characters", name)
    return unicodedata.normalize("NFC", name)


def _number(call: str, name: str, value: object) -> float:
    if type(value) is float:
        return value
    try:
        return number(value)
    except TypeError:
        raise wrong(call, name, "a number", value) from None


def checked_settings(settings: Mapping[str, float]) -> dict[str, float]:
    return {_name("slider", name): _number("slider", name, v) for name, v in settings.items()}


def plot(
    name: str, value: float, *, graph: str | None = None, x: float | None = None, log: bool = False
) -> None:
    """Add this frame's point to a live curve: `plot("height", self.pos.y)`.

    Args:
        name: The curve's name. Keep it the same from frame to frame.
        value: The point's height. NaN leaves a gap.
        graph: A title. Curves with the same one share their axes, with a legend.
        x: The point's place across the graph, instead of the time.
        log: Whether the heights are on a logarithmic scale, where 0 or less leaves a gap.

    Example:
        plot("kinetic", kinetic, graph="energy")
        plot("potential", potential, graph="energy")
        plot("phase space", self.vel.y, x=self.pos.y)
    """
    name, value = _name("plot", name), _number("plot", "value", value)
    title = name if graph is None else _name("plot", graph, "graph")
    x = None if x is None else _number("plot", "x", x)
    if log not in (False, True):
        raise wrong("plot", "log", "True or False", log)
    run = current.run
    if run.simulation:
        run.plots.add_point(name, value, title, x, log)


def histogram(
    name: str,
    values: Iterable[float],
    low: float | None = None,
    high: float | None = None,
    *,
    bins: int | None = None,
    curve: Callable[[Any], float] | None = None,
) -> None:
    """Show how `values` are spread, as live bars: `histogram("speed", speeds)`.

    Args:
        name: The title. Keep it the same from frame to frame.
        values: All the numbers to count, in a list, an array or a generator. NaN is left out.
        low: Where the bars start. Without it, they follow the values.
        high: Where they end, likewise.
        bins: How many bars. Without it there are about 30, or one for each whole number if
            the values are ints.
        curve: The theory to draw over the bars: a function from one value to its probability
            density or, for ints, to its probability.

    Example:
        histogram("two dice", self.throws, 2, 12, curve=lambda k: (6 - abs(k - 7)) / 36)
    """
    name, sample = _name("histogram", name), _sample(values)
    asked = _binning(name, low, high, bins, sample)
    if curve is not None and not callable(curve):
        raise wrong("histogram", "curve", "a function, such as lambda x: math.exp(-x)", curve)

    def density(x: float) -> float:
        return _number("histogram", "what curve returns", curve and curve(x))

    run = current.run
    if run.simulation:
        sample = sample.astype(np.float64, copy=False)
        before = run.plots.bars(name, run.plots.latest)
        bars = count(sample[abs(sample) < MAX_VALUE], asked, density if curve else None, before)
        run.plots.add_bars(name, bars)


def _sample(values: Any) -> NDArray[Any]:
    listable = isinstance(values, Iterable) and not isinstance(values, np.ndarray | Mapping)
    listed = list(values) if listable else values
    try:
        sample = np.asarray(listed)
    except ValueError:  # Some of them are lists.
        sample = np.asarray(None)
    if sample.ndim != 1 or sample.dtype.kind not in "fiub":
        raise wrong("histogram", "values", "a flat list or array of numbers", values)
    return sample


def _binning(name: str, low: object, high: object, bins: Any, sample: NDArray[Any]) -> Binning:
    least = None if low is None else _number("histogram", "low", low)
    most = None if high is None else _number("histogram", "high", high)
    ends = [end for end in (least, most) if end is not None]
    if not all(abs(end) < MAX_VALUE for end in ends) or (ends[1:] and ends[1] - ends[0] < SMALLEST):
        raise ValueError(
            f"histogram: '{name}' needs finite numbers with low < high, not {low} and {high}"
        )
    if bins is not None and _number("histogram", "bins", bins) not in range(1, MAX_BINS + 1):
        raise ValueError(f"histogram: bins must be a whole number from 1 to {MAX_BINS}, not {bins}")
    whole = bins is None and sample.dtype.kind != "f"
    if whole:  # Past 15 digits, a float has no halves to put the edges at.
        whole = all(
            abs(float(x)) < 1e15 for x in (*ends, sample.min(initial=0), sample.max(initial=0))
        )
    return Binning(least, most, None if bins is None else int(bins), whole)


@overload
def slider(name: str, low: int, high: int, default: int, step: int) -> int: ...
@overload
def slider(
    name: str, low: float, high: float, default: float, step: float | None = None
) -> float: ...
def slider(name: str, low: float, high: float, default: float, step: float | None = None) -> float:
    """Show a slider, and return where it stands now: `gravity = slider("gravity", 0, 20, 9.8)`.

    Args:
        name: Its label, and its name for `--set`. Keep it the same from frame to frame.
        low: The value at its left end.
        high: The value at its right end.
        default: Where it stands until it is moved.
        step: It stops only at `low`, `low + step` and so on. If both are whole numbers, it
            returns an int.

    Example:
        for i in range(slider("balls", 1, 20, 5, step=1)):
            ...
    """
    name = _name("slider", name)
    low, high = _number("slider", "low", low), _number("slider", "high", high)
    default = _number("slider", "default", default)
    step = None if step is None else _number("slider", "step", step)
    asked, sliders = _checked_slider(name, low, high, default, step), current.run.sliders
    if sliders.declared.get(name) is not asked:
        sliders.declare(name, asked)
    return asked.value(sliders.in_effect.get(name))


@functools.lru_cache(maxsize=256)  # A replay asks for the same ones in thousands of frames.
def _checked_slider(
    name: str, low: float, high: float, default: float, step: float | None
) -> Slider:
    if not (low <= default <= high and 0.0 < high - low < math.inf):
        raise ValueError(
            f"slider: '{name}' needs finite numbers with low < high and the default between them, "
            f"not {low:g}, {high:g} and {default:g}"
        )
    if step is not None and not (high - low) / LARGEST < step <= (high - low) * (1.0 + 1e-9):
        raise ValueError(
            f"slider: '{name}' needs a step above 0 and at most {high - low:g}, not {step:g}"
        )
    asked = Slider(low, high, default, step)
    if not asked.allows(default):
        raise ValueError(f"slider: '{name}' cannot have the default {default:g}: {asked.choices}")
    return asked
