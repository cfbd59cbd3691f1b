"""The curves of one graph, as they stand at one frame."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB
from glsim.frame.clock import TIME_STEP
from glsim.overlay.axes import Axis
from glsim.overlay.canvas import FAINT_INK, INK, Rect, dot, fill
from glsim.overlay.chart import Chart, draw_dots, draw_line, faded
from glsim.plots.curves import PLOT_HISTORY, USUAL_SPAN, Curve, Graph, Plots, Points
from glsim.plots.thinning import thin_line

_FIRST_SPAN = 120  # frames across a time graph that has only just begun
_CLICK_REACH = 20.0  # from a point of an x-y graph


@dataclass(frozen=True, slots=True)
class Moment:
    """The frame that is shown, and the last that has been run."""

    frame: int
    latest: int


def frames_shown(
    frame: int, latest: int, ghost_latest: int = 0, span: int = USUAL_SPAN
) -> tuple[int, int]:
    """Return the first and last frame of a graph. It scrolls back to keep `frame` in sight."""
    last = min(latest, frame + span * 9 // 10)
    last = max(1, last, min(ghost_latest, max(span, frame + span // 3)))
    return max(1, last - span + 1), last


def is_log(curves: dict[str, Curve]) -> bool:
    return any(curve.look.log for curve in curves.values())


def point_at(graph: Graph, curve: Curve, plots: Plots, frame: int) -> tuple[float, float] | None:
    """Return the curve's x and y in that frame. A scatter's last point stays until the next."""
    first = frame - plots.span(graph, curve) + 1 if curve.is_scatter else frame
    _, xs, ys = plots.points(curve, first, frame)
    known = np.flatnonzero(~np.isnan(xs) & ~np.isnan(ys))
    if curve.is_profile or not len(known):
        return None
    x, y = float(xs[known[-1]]), float(ys[known[-1]])
    return (x if curve.x_column else x * TIME_STEP), y


class CurveChart:
    """A graph's curves on axes that fit them, over those of an older run, the `ghost`."""

    def __init__(
        self, graph: Graph, plots: Plots, ghost: Plots, moment: Moment, room: Rect
    ) -> None:
        self._graph, self._plots, self._ghost = graph, plots, ghost
        self._moment, self._room = moment, room
        self._curves, self._old_curves = plots.graphs[graph], ghost.graphs.get(graph, {})
        self._new = {name: self._points(plots, c) for name, c in self._curves.items()}
        self._old = {name: self._points(ghost, c) for name, c in self._old_curves.items()}

        _, xs, ys = np.hstack([*self._new.values(), *self._old.values()])
        log = is_log(self._curves)
        up = Axis.around(np.concatenate([ys, *self._recent_extremes()]), log)
        if graph.kind == "time":
            self._chart = Chart(room, self._time_axis(), up)
        else:
            profiles = (plots.profile(curve, moment.frame) for curve in self._curves.values())
            may_be_an_orbit = not log and not any(p and p.is_function for p in profiles)
            self._chart = Chart(room, Axis.around(xs), up, same_scale=may_be_an_orbit)

    def draw(self, colors: dict[str, RGB], x_labels: bool) -> None:
        chart, area, frame = self._chart, self._chart.area, self._moment.frame
        chart.draw_axes(x_labels)
        if self._graph.kind == "time":
            x = area.left + area.width * float(chart.x.fractions(frame * TIME_STEP))
            fill(FAINT_INK, Rect(x - 0.5, area.top, 1.0, area.height))
        for name, points in self._old.items():
            self._draw_curve(self._old_curves[name], faded(colors.get(name, INK)), points)
        for name, points in self._new.items():
            self._draw_curve(self._curves[name], colors[name], points)
        for name, curve in self._curves.items():
            if point := point_at(self._graph, curve, self._plots, frame):
                ((x, y),) = chart.points([point[0]], [point[1]])
                if area.holds(x, y, margin=1.0):
                    dot(colors[name], x, y, 3.5)
        chart.draw_notes("too old to show" if self._has_forgotten_a_profile() else "")

    def frame_at(self, x: float, y: float) -> int | None:
        """Return the frame at that place on the canvas. Against x, that of the nearest point."""
        area, across = self._chart.area, self._chart.x
        if not area.holds(x, y):
            return None
        if self._graph.kind == "time":
            seconds = across.low + area.fraction_across(x) * (across.high - across.low)
            return min(round(seconds / TIME_STEP), self._moment.latest)
        frames, xs, ys = np.hstack(list(self._new.values()))[:, ::-1]  # Of equals, the latest.
        distances = np.hypot(*(self._chart.points(xs, ys) - (x, y)).T)
        near = (distances < _CLICK_REACH) & ~np.isnan(frames)
        return int(frames[near][distances[near].argmin()]) if near.any() else None

    def _frames(self, span: int) -> tuple[int, int]:
        return frames_shown(self._moment.frame, self._moment.latest, self._ghost.latest, span)

    def _time_span(self) -> int:
        return self._plots.span(self._graph, next(iter(self._curves.values())))

    def _time_axis(self) -> Axis:
        span = self._time_span()
        first, last = self._frames(span)
        last = max(last, min(span, _FIRST_SPAN))
        return Axis((first - 1) * TIME_STEP, last * TIME_STEP, unit=" s")

    def _points(self, plots: Plots, curve: Curve) -> Points:
        """Return what is in sight of a curve, with time in seconds. A profile's frames are NaN."""
        if curve.is_profile:
            profile = plots.profile(curve, self._moment.frame)
            if not profile:
                return np.zeros((3, 0))
            return np.array([np.full(len(profile.xs), np.nan), profile.xs, profile.ys])
        if self._graph.kind == "x":
            points = plots.points(curve, *self._frames(plots.span(self._graph, curve)))
            # Where old points have been thinned out, a line between the rest would be false.
            return np.insert(points, np.flatnonzero(np.diff(points[0]) > 1) + 1, np.nan, axis=1)
        points = plots.points(curve, *self._frames(self._time_span()))
        if not curve.is_scatter and points.shape[1] > USUAL_SPAN:
            points = points[:, thin_line(points[0], points[2], int(self._room.width) + 100)]
        points[1] *= TIME_STEP
        return points

    def _recent_extremes(self) -> list[NDArray[np.float64]]:
        """Return how far the profiles have lately reached, so that a wave's axis keeps still."""
        extremes, frame = [], self._moment.frame
        for curve in self._curves.values():
            if curve.low_column:
                first = frame - min(self._plots.span(self._graph, curve), PLOT_HISTORY) + 1
                for column in (curve.low_column, curve.column):
                    extremes.append(self._plots.history(column, max(first, 1), frame))
        return extremes

    def _has_forgotten_a_profile(self) -> bool:
        plots, frame = self._plots, self._moment.frame
        return any(
            curve.is_profile
            and not plots.profile(curve, frame)
            and np.isfinite(plots.history(curve.column, frame, frame)).all()
            for curve in self._curves.values()
        )

    def _draw_curve(self, curve: Curve, color: RGB, points: Points) -> None:
        places = self._chart.points(points[1], points[2])
        if curve.is_scatter:
            draw_dots(color, places)
        else:
            draw_line(color, places)
