"""The values that one run has plotted.

Each number has a column, as in the CSV. A curve reads one or two, and a graph holds curves.
"""

import itertools
import math
import unicodedata
from array import array
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glsim.colors import RGB
from glsim.plots.histograms import Bars
from glsim.plots.profiles import Profile, ProfileHistory
from glsim.plots.thinning import thin_line, thin_scatter
from glsim.support.errors import GlsimError, did_you_mean

MAX_PLOTS, MAX_HISTOGRAMS = 256, 16
# In frames.
PLOT_HISTORY = 8192  # Kept exactly: as far as rewinding reaches, and a graph's width more.
USUAL_SPAN, WHOLE_RUN = 600, 10**12

_BLOCK = 256  # frames that move into the archives at once
_MOST_ARCHIVED = 8192  # points of a curve
_MOST_EXTRA_DOTS = 32_768

Points: TypeAlias = NDArray[np.float64]  # Three rows: frame, x and y. Against time, x is the frame.


class Graph(NamedTuple):
    """Which panel a curve is in."""

    title: str
    kind: Literal["time", "x", "histogram"]  # what runs across it


class Look(NamedTuple):
    """How the program asked for a curve to be shown."""

    log: bool = False
    color: RGB | None = None
    span: int | None = None  # in frames
    dots: bool = False


@dataclass(slots=True, eq=False)
class Curve:
    """One name in one graph. A profile's columns hold its highest and lowest values."""

    column: str
    x_column: str | None = None
    low_column: str | None = None  # Only a profile has it.
    look: Look = Look()  # noqa: RUF009
    # How many points it has had, and how many of them came straight after another.
    count: int = 0
    joined: int = 0
    last_frame: int = -1
    archive: Points = field(default_factory=lambda: np.zeros((3, 0)))  # its older points, thinned
    # A column holds one point a frame. These dots came before that one, in the same frame.
    extra_dots: Points = field(default_factory=lambda: np.zeros((3, 0)))

    @property
    def is_profile(self) -> bool:
        return self.low_column is not None

    @property
    def is_scatter(self) -> bool:
        return self.look.dots or 2 * self.joined < self.count


class Plots:
    """The recent frames are kept exactly, in a ring. Older ones are thinned, or dropped.

    With `keep_all`, every column is also kept whole.
    """

    def __init__(self, keep_all: bool = False) -> None:
        self.plotted: dict[str, float] = {}  # in the latest frame, by column
        self.latest = 0  # That frame's number. Each game of a run counts from 1.
        self.graphs: dict[Graph, dict[str, Curve]] = {}
        self._curves: dict[tuple[str, str, bool], Curve] = {}
        self._history: dict[str, array[float]] = {}
        self._archived_until = 0
        self._extra_dots: dict[Curve, list[tuple[float, float]]] = {}  # in the latest frame
        self._counted: dict[str, Bars] = {}  # in the latest frame
        self._bars: dict[str, list[Bars | None]] = {}
        self._given: dict[str, Profile] = {}  # in the latest frame, by column
        self._profiles = ProfileHistory(PLOT_HISTORY)
        self._keep_all = keep_all
        self._frames_ended = 0  # of all its games
        self._whole: dict[str, array[float]] = {}

    @staticmethod
    def of_whole_run(title: str, curves: Mapping[str, ArrayLike]) -> "Plots":
        """Return one time graph, from each curve's value in every frame from frame 1."""
        plots = Plots()
        columns = {name: np.asarray(values, np.float64) for name, values in curves.items()}
        plots.latest = max(map(len, columns.values()), default=0)
        plots._archived_until = old = max(0, plots.latest - PLOT_HISTORY)
        for name, values in columns.items():
            curve = plots._add_curve(name, title, has_x=False)
            curve.look = Look(span=WHOLE_RUN)
            frames = np.arange(1, len(values) + 1)
            np.frombuffer(plots._history[curve.column])[frames[old:] % PLOT_HISTORY] = values[old:]
            curve.archive = _thinned(curve, np.array([frames, frames, values])[:, :old])
        return plots

    @property
    def names(self) -> list[str]:
        return list(self._history)

    def begin_frame(self) -> None:
        self.plotted, self._counted, self._given, self._extra_dots = {}, {}, {}, {}

    def add_point(self, name: str, value: float, title: str, x: float | None, look: Look) -> None:
        key = name, title, x is not None
        curve = self._curves.get(key) or self._add_curve(*key)
        if curve.low_column:
            raise _of_both_kinds(name)
        curve.look = look
        if look.dots and curve.column in self.plotted:
            last_x = self.plotted[curve.x_column] if curve.x_column else math.nan
            self._extra_dots.setdefault(curve, []).append((last_x, self.plotted[curve.column]))
        self.plotted[curve.column] = value
        if curve.x_column and x is not None:
            self.plotted[curve.x_column] = x
        if curve.last_frame != self._frames_ended and not math.isnan(value):
            if curve.count and curve.last_frame == self._frames_ended - 1:
                curve.joined += 1
            curve.count += 1
            curve.last_frame = self._frames_ended

    def add_profile(self, name: str, profile: Profile, title: str, look: Look) -> None:
        curve = self._curves.get((name, title, True))
        if not curve:
            _refuse_past("plot", name, len(self._curves), MAX_PLOTS)
            high, low = (self._add_column(name, title, f": {end}") for end in ("max", "min"))
            curve = self._curves[name, title, True] = Curve(high, low_column=low)
            self.graphs.setdefault(Graph(title, "x"), {})[name] = curve
        if not curve.low_column:
            raise _of_both_kinds(name)
        curve.look = look
        self._given[curve.column] = profile
        self.plotted[curve.column] = float(np.fmax.reduce(profile.ys, initial=math.nan))
        self.plotted[curve.low_column] = float(np.fmin.reduce(profile.ys, initial=math.nan))

    def add_bars(self, name: str, bars: Bars) -> None:
        graph = Graph(name, "histogram")
        if name not in self._bars:
            _refuse_past("histogram", name, len(self._bars), MAX_HISTOGRAMS)
            self._bars[name] = [None] * PLOT_HISTORY
            self.graphs[graph] = {name: Curve(self._add_column(name, name, ": mean"))}
        self._counted[name] = bars
        self.plotted[self.graphs[graph][name].column] = bars.mean

    def end_frame(self, frame: int) -> None:
        if frame != self.latest + 1:
            self._forget_the_last_game(frame)
        if frame - self._archived_until > PLOT_HISTORY:
            self._archive_a_block()
        slot, plotted = frame % PLOT_HISTORY, self.plotted
        for column, values in self._history.items():
            values[slot] = plotted.get(column, math.nan)
        for column, values in self._whole.items():
            values.append(plotted.get(column, math.nan))
        for name, past in self._bars.items():
            past[slot] = self._counted.get(name) or self.bars(name, frame - 1)
        for curve, dots in self._extra_dots.items():
            _keep_extra_dots(curve, frame, dots)
        if self._given or self._profiles.holds(0):
            self._profiles.add_frame(self._given)
        self.latest = frame
        self._frames_ended += 1

    def span(self, graph: Graph, curve: Curve) -> int:
        """Return how many frames of the curve are shown. Against time, a graph has one span."""
        if graph.kind == "time":
            asked = [other.look.span for other in self.graphs[graph].values() if other.look.span]
            return max(asked, default=USUAL_SPAN)
        if curve.is_scatter and not curve.is_profile:
            return curve.look.span or WHOLE_RUN
        return curve.look.span or USUAL_SPAN

    def points(self, curve: Curve, first: int, last: int) -> Points:
        """Return the curve's points in those frames, oldest first. NaN is a gap."""
        points = self._points_of_columns(curve, first, last)
        if curve.look.dots and curve.extra_dots.size:
            points = np.hstack([_between(curve.extra_dots, first, last), points])
            points = points[:, points[0].argsort(kind="stable")]
        return points

    def _points_of_columns(self, curve: Curve, first: int, last: int) -> Points:
        old = _between(curve.archive, first, last)
        first, last = max(first, self._archived_until + 1), min(last, self.latest)
        frames = np.arange(first, last + 1)
        xs = self.history(curve.x_column, first, last) if curve.x_column else frames
        return np.hstack([old, np.array([frames, xs, self.history(curve.column, first, last)])])

    def profile(self, curve: Curve, frame: int) -> Profile | None:
        """Return a profile as it stood in that frame, if it had begun and is still held."""
        return self._profiles.get(curve.column, self.latest - frame)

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

    def _forget_the_last_game(self, frame: int) -> None:
        for values in self._history.values():
            np.frombuffer(values).fill(math.nan)
        for curve in self._curves.values():
            curve.archive = curve.extra_dots = np.zeros((3, 0))
        self._bars = {name: [None] * PLOT_HISTORY for name in self._bars}
        self._profiles = ProfileHistory(PLOT_HISTORY)
        self._archived_until = frame - 1

    def _archive_a_block(self) -> None:
        """Save what the ring is about to overwrite, as far back as each curve can be shown."""
        last = self._archived_until + _BLOCK
        for graph, curves in self.graphs.items():
            for curve in curves.values():
                if graph.kind != "histogram" and not curve.is_profile:
                    first = last - self.span(graph, curve)
                    curve.archive = _thinned(curve, self._points_of_columns(curve, first, last))
                    curve.extra_dots = _between(curve.extra_dots, first, self.latest)
        self._archived_until = last

    def _add_curve(self, name: str, title: str, has_x: bool) -> Curve:
        _refuse_past("plot", name, len(self._curves), MAX_PLOTS)
        curve = Curve(self._add_column(name, title))
        if has_x:
            curve.x_column = self._add_column(curve.column, curve.column, ": x")
        self._curves[name, title, has_x] = curve
        self.graphs.setdefault(Graph(title, "x" if has_x else "time"), {})[name] = curve
        return curve

    def _add_column(self, name: str, title: str, ending: str = "") -> str:
        """Add a column. If its name is taken, the graph's title is added, or else a number."""
        wishes = [name + ending]
        if title != name:
            wishes.append(f"{name} ({title}){ending}")
        numbered = (f"{wishes[-1]} ({n})" for n in itertools.count(2))
        column = next(c for c in itertools.chain(wishes, numbered) if c not in self._history)
        self._history[column] = array("d", [math.nan]) * PLOT_HISTORY
        if self._keep_all:
            self._whole[column] = array("d", [math.nan]) * self._frames_ended
        return column


def _between(points: Points, first: int, last: int) -> Points:
    return points[:, (first <= points[0]) & (points[0] <= last)]


def _keep_extra_dots(curve: Curve, frame: int, dots: list[tuple[float, float]]) -> None:
    xs, ys = np.array(dots).T
    frames = np.full(len(dots), frame)
    new = np.array([frames, xs if curve.x_column else frames, ys])
    curve.extra_dots = _thinned(curve, np.hstack([curve.extra_dots, new]), _MOST_EXTRA_DOTS)


def _thinned(curve: Curve, points: Points, most: int = _MOST_ARCHIVED) -> Points:
    if points.shape[1] <= most:
        return points
    frames, xs, ys = points
    if not curve.x_column and not curve.is_scatter:
        return points[:, thin_line(frames, ys, most // 4)]
    if curve.look.log:
        ys = np.log10(np.where(ys > 0.0, ys, np.nan))
    return points[:, thin_scatter(xs, ys, most * 3 // 4)]


def _of_both_kinds(name: str) -> ValueError:
    return ValueError(f"plot: '{name}' was given both a number and an array: use two names")


def _refuse_past(call: str, name: str, count: int, limit: int) -> None:
    if count >= limit:
        raise ValueError(
            f"{call}: '{name}' is over the limit of {limit} names: "
            "keep each name the same from frame to frame"
        )
