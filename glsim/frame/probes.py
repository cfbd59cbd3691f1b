"""plot(), histogram(), slider() and button(): what a program shows, and what its user sets."""

import functools
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB, ColorLike
from glsim.drawing.arguments import as_color, wrong
from glsim.frame.clock import TIME_STEP
from glsim.frame.current import current
from glsim.plots.curves import WHOLE_RUN, Look
from glsim.plots.histograms import MAX_BINS, MAX_COUNTED, MAX_VALUE, Binning, count
from glsim.plots.profiles import MAX_PROFILE_POINTS, Profile
from glsim.plots.ranges import LARGEST, SMALLEST
from glsim.plots.sliders import Button, Slider
from glsim.support.errors import warn_once
from glsim.support.ordering import refuse_unordered
from glsim.vectors import number, vec2, vec3

MAX_NAME_LENGTH = 200

_BUTTON = Button()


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
    except OverflowError:
        raise ValueError(f"{call}: {name} is past 1e308: scale it, or use its logarithm") from None


def checked_settings(settings: Mapping[str, float]) -> dict[str, float]:
    return {_name("slider", name): _number("slider", name, v) for name, v in settings.items()}


def plot(
    name: str,
    value: float | Iterable[float],
    *,
    graph: str | None = None,
    x: float | Iterable[float] | None = None,
    log: bool = False,
    color: ColorLike | None = None,
    span: float | None = None,
    dots: bool = False,
) -> None:
    """Add this frame's point to a live curve: `plot("height", self.pos.y)`.

    Args:
        name: The curve's name. Keep it the same from frame to frame.
        value: The point's height. NaN leaves a gap. A list or array is a whole curve, which
            replaces that of the last frame.
        graph: A title. Curves with the same one share their axes, with a legend.
        x: The point's place across the graph, instead of the time. For an array, one place for
            each value.
        log: Whether the heights are on a logarithmic scale, where 0 or less leaves a gap.
        color: The curve's colour.
        span: How many seconds are shown, instead of 10. `math.inf` shows the whole run.
        dots: Whether to draw separate dots instead of a line: a scatter plot.

    Example:
        plot("kinetic", kinetic, graph="energy")
        plot("potential", potential, graph="energy", color=Colors.red, span=math.inf)
        plot("phase space", self.vel.y, x=self.pos.y)
        plot("string", heights, x=positions)
    """
    name = _name("plot", name)
    title = name if graph is None else _name("plot", graph, "graph")
    look = Look(_flag("log", log), _color(color), _frames_in(span), _flag("dots", dots))
    run = current.run
    if type(value) is not float and _is_many(value):
        profile = _profile(name, value, x, look.dots)
        if run.simulation:
            run.plots.add_profile(name, profile, title, look)
        else:
            warn_once("plot() draws nothing outside update(): move the call into update()")
    else:
        value = _number("plot", "value", value)
        x = None if x is None else _number("plot", "x", x)
        if run.simulation:
            run.plots.add_point(name, value, title, x, look)


def _flag(name: str, value: object) -> bool:
    if isinstance(value, np.ndarray) or value not in (False, True):
        raise wrong("plot", name, "True or False", value)
    return bool(value)


def _color(color: ColorLike | None) -> RGB | None:
    return None if color is None else RGB(tuple(as_color("plot", "color", color)[:3]))


def _frames_in(span: float | None) -> int | None:
    if span is None:
        return None
    seconds = _number("plot", "span", span)
    if not seconds > 0.0:
        raise ValueError(f"plot: span must be a time above 0 seconds, or math.inf, not {span}")
    return max(2, round(min(seconds / TIME_STEP, WHOLE_RUN)))


def _is_many(value: object) -> bool:
    if isinstance(value, vec2 | vec3):
        raise wrong("plot", "value", "a number, such as the vector's .x or .getMagnitude()", value)
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str)


def _profile(name: str, values: object, positions: object, dots: bool) -> Profile:
    refuse_unordered(values, "plot: value")
    refuse_unordered(positions, "plot: x")
    ys = _numbers("plot", "value", values, MAX_PROFILE_POINTS)
    xs = _numbers(
        "plot", "x", range(len(ys)) if positions is None else positions, MAX_PROFILE_POINTS
    )
    if len(xs) != len(ys):
        raise ValueError(
            f"plot: x must have one number for each of the {len(ys):,} values of '{name}', "
            f"not {len(xs):,}"
        )
    return Profile.of(xs.astype(np.float64), ys.astype(np.float64), dots)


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
    name, sample = _name("histogram", name), _numbers("histogram", "values", values, MAX_COUNTED)
    asked = _binning(name, low, high, bins, sample)
    if curve is not None and not callable(curve):
        raise wrong("histogram", "curve", "a function, such as lambda x: math.exp(-x)", curve)

    def density(x: float) -> float:
        return _number("histogram", "what curve returns", curve and curve(x))

    run = current.run
    if run.simulation:
        before = run.plots.bars(name, run.plots.latest)
        bars = count(sample.astype(np.float64), asked, density if curve else None, before)
        run.plots.add_bars(name, bars)


def _numbers(call: str, name: str, values: Any, limit: int) -> NDArray[Any]:
    too_many = f"{call}: {name} can have at most {limit:,} numbers: pass a part, such as [::10]"
    if isinstance(values, range):
        values = values[: limit + 1]
        listed: Any = np.arange(values.start, values.stop, values.step)
    elif isinstance(values, Iterable) and not isinstance(values, np.ndarray | Mapping | list):
        listed = list(islice(values, limit + 1))  # A generator may have no end.
    else:
        listed = values
    if isinstance(listed, list) and len(listed) > limit:
        raise ValueError(too_many)
    try:
        array = np.asarray(listed)
        if array.dtype.kind == "O" and array.ndim == 1:  # Fractions, or ints past 64 bits
            array = np.array([number(item) for item in array])
    except (TypeError, ValueError, OverflowError):
        array = np.asarray(None)
    if array.dtype.kind == "c":
        raise wrong(call, name, "real numbers, such as its .real or abs()", values)
    if array.ndim != 1 or array.dtype.kind not in "fiub":
        raise wrong(call, name, "a flat list or array of numbers", values)
    if len(array) > limit:
        raise ValueError(too_many)
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        return np.where(values.mask, np.nan, array)
    return array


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
    if len(ends) == 2 and math.ceil(ends[0]) > ends[1]:  # No whole number lies between them.
        whole = False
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


def button(name: str) -> bool:
    """Show a button among the sliders, and return True in the one frame after it is clicked.

    Example:
        if button("start again"):
            self.reset()
    """
    name, run = _name("button", name), current.run
    if run.sliders.declared.get(name) is not _BUTTON:
        run.sliders.declare(name, _BUTTON)
    return name in run.input.buttons
