"""plot() and slider(): values that a program shows, and values that its user sets."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.arguments import wrong
from glsim.errors import GlsimError, did_you_mean
from glsim.vectors import number

MAX_PLOTS = 256
MAX_SLIDERS = 32
MAX_NAME_LENGTH = 200
PLOT_HISTORY = 8192  # frames: as far as rewinding reaches, and a graph's width more


@dataclass(frozen=True, slots=True)
class Slider:
    low: float
    high: float
    default: float


class Probes:
    """The plots and sliders of one run of a program."""

    def __init__(self, settings: Mapping[str, float] | None = None) -> None:
        self.sliders: dict[str, Slider] = {}
        self.plotted: dict[str, float] = {}  # in the latest frame
        # What --set asked for, until its slider appears and it can be checked.
        self.unclaimed = {
            _name("slider", name): _number("slider", name, value)
            for name, value in (settings or {}).items()
        }
        self.chosen: dict[str, float] = {}
        self._history: dict[str, NDArray[np.float64]] = {}

    @property
    def plot_names(self) -> list[str]:
        return list(self._history)

    def for_restart(self) -> "Probes":
        """Return fresh probes that keep what the user has set."""
        fresh = Probes(self.unclaimed)
        fresh.chosen = self.chosen
        return fresh

    def adopt_early_sliders(self) -> None:
        """Show the sliders that a game asked for as it was built, before it had a run."""
        early, _active[0] = _active[0].sliders, Probes()
        for name, slider in early.items():
            self.declare(name, slider)

    def value_of(self, name: str) -> float:
        slider = self.sliders[name]
        return min(max(self.chosen.get(name, slider.default), slider.low), slider.high)

    def declare(self, name: str, slider: Slider) -> None:
        if name not in self.sliders and len(self.sliders) >= MAX_SLIDERS:
            raise ValueError(
                f"slider: '{name}' is one more than the limit of {MAX_SLIDERS}: "
                "keep each name the same from frame to frame"
            )
        self.sliders[name] = slider
        if name in self.unclaimed:
            value = self.unclaimed.pop(name)
            if not slider.low <= value <= slider.high:
                raise GlsimError(
                    f"cannot set '{name}' to {value:g}: "
                    f"choose from {slider.low:g} to {slider.high:g}"
                )
            self.chosen[name] = value

    def refuse_unclaimed(self, may_yet_appear: Callable[[str], bool] = lambda _: False) -> None:
        for name in filterfalse(may_yet_appear, self.unclaimed):
            known = ", ".join(f"'{known}'" for known in self.sliders) or "none"
            hint = did_you_mean(name, self.sliders)
            raise GlsimError(f"there is no slider '{name}' to set. The sliders: {known}.{hint}")

    def add_point(self, name: str, value: float) -> None:
        if name not in self._history:
            if len(self._history) >= MAX_PLOTS:
                raise ValueError(
                    f"plot: '{name}' is one more than the limit of {MAX_PLOTS}: "
                    "keep each name the same from frame to frame"
                )
            self._history[name] = np.full(PLOT_HISTORY, np.nan)
        self.plotted[name] = value

    def end_frame(self, frame: int) -> None:
        for name, values in self._history.items():
            values[frame % PLOT_HISTORY] = self.plotted.get(name, math.nan)

    def history(self, name: str, first: int, last: int) -> NDArray[np.float64]:
        """Return the values of those frames, with NaN where there is none."""
        return self._history[name].take(np.arange(first, last + 1), mode="wrap")


_active = [Probes()]  # The first stands in outside any run.


@contextmanager
def collecting(probes: Probes) -> Iterator[None]:
    """Send plot() and slider() to these probes."""
    _active.append(probes)
    try:
        yield
    finally:
        _active.pop()


def _name(call: str, name: object) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise wrong(call, "name", f"text of 1 to {MAX_NAME_LENGTH} characters", name)
    return unicodedata.normalize("NFC", name)


def _number(call: str, name: str, value: object) -> float:
    try:
        return number(value)
    except TypeError:
        raise wrong(call, name, "a number", value) from None


def plot(name: str, value: float) -> None:
    """Add this frame's `value` to the live graph called `name`. NaN leaves a gap."""
    name, value = _name("plot", name), _number("plot", "value", value)
    if len(_active) > 1:
        _active[-1].add_point(name, value)


def slider(name: str, low: float, high: float, default: float) -> float:
    """Show a slider from `low` to `high`, and return where it stands now."""
    name = _name("slider", name)
    low, high = _number("slider", "low", low), _number("slider", "high", high)
    default = _number("slider", "default", default)
    if not (low <= default <= high and 0.0 < high - low < math.inf):
        raise ValueError(
            f"slider: '{name}' needs finite numbers with low < high and the default between them, "
            f"not {low:g}, {high:g} and {default:g}"
        )
    _active[-1].declare(name, Slider(low, high, default))
    return _active[-1].value_of(name)
