"""The values that one run has plotted.

Each number has a column, as in the CSV. A curve reads one or two, and a graph holds curves.
"""

import itertools
import math
import unicodedata
from array import array
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glsim.plots.histograms import Bars
from glsim.support.errors import GlsimError, did_you_mean

MAX_PLOTS, MAX_HISTOGRAMS = 256, 16
PLOT_HISTORY = 8192  # frames: as far as rewinding reaches, and a graph's width more


class Graph(NamedTuple):
    title: str
    kind: Literal["time", "x", "histogram"]  # what runs across it


@dataclass(slots=True)
class Curve:
    column: str
    x_column: str | None = None
    log: bool = False


class Plots:
    def __init__(self, keep_all: bool = False) -> None:
        self.plotted: dict[str, float] = {}  # in the latest frame, by column
        self.latest = 0  # That frame's number. Each game of a run counts from 1.
        self.graphs: dict[Graph, dict[str, Curve]] = {}
        self._curves: dict[tuple[str, str, bool], Curve] = {}
        self._history: dict[str, array[float]] = {}
        self._counted: dict[str, Bars] = {}  # in the latest frame
        self._bars: dict[str, list[Bars | None]] = {}
        self._keep_all = keep_all
        self._frames_ended = 0  # of all its games
        self._whole: dict[str, array[float]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._history)

    def begin_frame(self) -> None:
        self.plotted, self._counted = {}, {}

    def add_point(self, name: str, value: float, title: str, x: float | None, log: bool) -> None:
        key = name, title, x is not None
        curve = self._curves.get(key) or self._add_curve(*key)
        curve.log = log
        self.plotted[curve.column] = value
        if curve.x_column and x is not None:
            self.plotted[curve.x_column] = x

    def add_bars(self, name: str, bars: Bars) -> None:
        graph = Graph(name, "histogram")
        if name not in self._bars:
            _refuse_past("histogram", name, len(self._bars), MAX_HISTOGRAMS)
            self._bars[name] = [None] * PLOT_HISTORY
            self.graphs[graph] = {name: Curve(self._add_column(f"{name}: mean"))}
        self._counted[name] = bars
        self.plotted[self.graphs[graph][name].column] = bars.mean

    def end_frame(self, frame: int) -> None:
        slot, plotted = frame % PLOT_HISTORY, self.plotted
        for column, values in self._history.items():
            values[slot] = plotted.get(column, math.nan)
        for column, values in self._whole.items():
            values.append(plotted.get(column, math.nan))
        for name, past in self._bars.items():
            past[slot] = self._counted.get(name) or self.bars(name, frame - 1)
        self.latest = frame
        self._frames_ended += 1

    def history(self, column: str, first: int, last: int) -> NDArray[np.float64]:
        """Return the values of those frames, with NaN where there is none."""
        frames = np.arange(first, last + 1)
        values = np.frombuffer(self._history[column])[frames % PLOT_HISTORY]
        held = (self.latest - PLOT_HISTORY < frames) & (frames <= self.latest)
        return np.where(held, values, np.nan)

    def bars(self, name: str, frame: int) -> Bars | None:
        """Return a histogram as it stood in that frame."""
        held = name in self._bars and max(0, self.latest - PLOT_HISTORY) < frame <= self.latest
        return self._bars[name][frame % PLOT_HISTORY] if held else None

    def whole_history(self, column: str) -> NDArray[np.float64]:
        """Return a value for each frame so far, counting on from game to game as the CSV does."""
        column = unicodedata.normalize("NFC", column)
        if column not in self._whole:
            known = ", ".join(f"'{known}'" for known in self._whole) or "none yet"
            hint = did_you_mean(column, self._whole)
            raise GlsimError(f"there is no plot '{column}'. The plots: {known}.{hint}")
        return np.array(self._whole[column])

    def _add_curve(self, name: str, title: str, has_x: bool) -> Curve:
        _refuse_past("plot", name, len(self._curves), MAX_PLOTS)
        column = self._add_column(name, *([f"{name} ({title})"] if title != name else []))
        curve = Curve(column, self._add_column(f"{column}: x") if has_x else None)
        self._curves[name, title, has_x] = curve
        self.graphs.setdefault(Graph(title, "x" if has_x else "time"), {})[name] = curve
        return curve

    def _add_column(self, *wishes: str) -> str:
        """Add a column under the first of these names that is free, or else with a number."""
        numbered = (f"{wishes[-1]} ({n})" for n in itertools.count(2))
        column = next(c for c in itertools.chain(wishes, numbered) if c not in self._history)
        self._history[column] = array("d", [math.nan]) * PLOT_HISTORY
        if self._keep_all:
            self._whole[column] = array("d", [math.nan]) * self._frames_ended
        return column


def _refuse_past(call: str, name: str, count: int, limit: int) -> None:
    if count >= limit:
        raise ValueError(
            f"{call}: '{name}' is one more than the limit of {limit}: "
            "keep each name the same from frame to frame"
        )
