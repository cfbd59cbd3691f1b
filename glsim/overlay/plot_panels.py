"""The graphs, down the right side of the window."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB
from glsim.drawing.text import text_width
from glsim.frame.clock import TIME_STEP
from glsim.overlay.axes import Axis, short
from glsim.overlay.canvas import (
    FAINT_INK,
    INK,
    MARGIN,
    PAPER,
    SMALL_TEXT,
    TEXT_SIZE,
    Canvas,
    Rect,
    dot,
    fill,
    write,
)
from glsim.overlay.chart import LABELS_HEIGHT, Chart, draw_line, faded
from glsim.overlay.histogram_panels import draw_histogram
from glsim.plots.curves import Curve, Graph, Plots

SPAN = 600  # frames across a graph, once it is full

_FIRST_SPAN = 120
_WIDTH, _PADDING, _GAP = 250.0, 10.0, 6.0
_TITLE_HEIGHT, _LEGEND_ROW, _FOOT = 29.0, 18.0, 6.0
_MOST_LEGEND_ROWS = 8
_CHART_HEIGHTS = {"time": 96.0, "x": 190.0, "histogram": 170.0}  # where there is room
_MOST_SQUEEZED = 0.28
_COLORS = (
    *(RGB(37, 99, 235), RGB(217, 72, 15), RGB(22, 138, 74), RGB(147, 51, 234)),
    *(RGB(161, 116, 0), RGB(8, 140, 170), RGB(219, 39, 140), RGB(71, 81, 97)),
)


@dataclass(frozen=True, slots=True)
class _Panel:
    graph: Graph
    rect: Rect
    chart: Rect
    x_labels: bool


def frames_shown(cursor: int, latest: int, ghost_latest: int = 0) -> tuple[int, int]:
    """Return the first and last frame of a graph. It scrolls back to keep the cursor in sight."""
    last = min(latest, cursor + SPAN * 9 // 10)
    last = max(last, min(ghost_latest, max(SPAN, cursor + SPAN // 3)))
    return max(1, last - SPAN + 1), last


def draw_plots(
    plots: Plots, canvas: Canvas, cursor: int, latest: int, ghost: Plots | None = None
) -> None:
    """Draw the graphs at frame `cursor`, over those of an older run, the `ghost`."""
    ghost, cursor, latest = ghost or Plots(), max(cursor, 1), max(latest, 1)
    first, last = frames_shown(cursor, latest, ghost.latest)
    panels, colors = _lay_out(plots, canvas), _colors(plots)
    for panel in panels:
        graph = panel.graph
        fill(PAPER, panel.rect)
        _draw_heading(panel, plots, colors[graph], cursor)
        if graph.kind == "histogram":
            draw_histogram(graph.title, plots, ghost, cursor, panel.chart)
        else:
            _draw_curves(panel, plots, ghost, colors[graph], range(first, last + 1), cursor)
    if hidden := len(plots.graphs) - len(panels):
        x, y = panels[-1].rect.right, panels[-1].rect.bottom + 11.0
        write(FAINT_INK, f"and {hidden} more: see --csv", x, y, SMALL_TEXT, "right")


def _legend_rows(graph: Graph, plots: Plots) -> int:
    names = list(plots.graphs[graph])
    return 0 if names == [graph.title] else min(len(names), _MOST_LEGEND_ROWS)


def _lay_out(plots: Plots, canvas: Canvas) -> list[_Panel]:
    """Return the panels that fit. Crowded, they get lower, and share the labels of the time."""
    room = canvas.height - 76.0  # The pause bar lies under them.
    heads: dict[Graph, float] = {}
    fixed, wanted = LABELS_HEIGHT, 0.0
    for graph in plots.graphs:
        head = _TITLE_HEIGHT + _LEGEND_ROW * _legend_rows(graph, plots)
        more = head + _FOOT + _GAP + LABELS_HEIGHT * (graph.kind != "time")
        if heads and fixed + more + _MOST_SQUEEZED * (wanted + _CHART_HEIGHTS[graph.kind]) > room:
            break
        heads[graph], fixed, wanted = head, fixed + more, wanted + _CHART_HEIGHTS[graph.kind]
    timed = [graph for graph in heads if graph.kind == "time"]
    own_labels = LABELS_HEIGHT * (len(timed) - 1)
    crowded = room - fixed - own_labels < 0.55 * wanted
    spare = room - fixed - (0.0 if crowded else own_labels)
    squeeze = min(1.0, max(_MOST_SQUEEZED, spare / max(wanted, 1.0)))

    width = canvas.panel_width(_WIDTH)
    left, top, panels = canvas.width - MARGIN - width, MARGIN, []
    for graph, head in heads.items():
        labels = not (crowded and graph in timed[:-1])
        height = squeeze * _CHART_HEIGHTS[graph.kind]
        chart = Rect(left + 6.0, top + head, width - 6.0 - _PADDING, height)
        rect = Rect(left, top, width, head + height + LABELS_HEIGHT * labels + _FOOT)
        panels.append(_Panel(graph, rect, chart, labels))
        top = rect.bottom + _GAP
    return panels


def _colors(plots: Plots) -> dict[Graph, dict[str, RGB]]:
    """A name keeps its colour from graph to graph, unless another curve there has it."""
    usual: dict[str, int] = {}
    colors = {}
    for graph, names in plots.graphs.items():
        taken: dict[str, int] = {}
        for name in names:
            index = usual.setdefault(name, len(usual)) % len(_COLORS)
            while len(taken) < len(_COLORS) and index in taken.values():
                index = (index + 1) % len(_COLORS)
            taken[name] = index
        colors[graph] = {name: _COLORS[index] for name, index in taken.items()}
    return colors


def _draw_heading(panel: _Panel, plots: Plots, colors: dict[str, RGB], cursor: int) -> None:
    """Write the title and the legend, with each curve's value at the cursor."""
    graph, curves = panel.graph, plots.graphs[panel.graph]
    left, right, y = panel.rect.left + _PADDING, panel.rect.right - _PADDING, panel.rect.top + 15.0

    def write_row(name: str, label: str, x: float, y: float, size: float) -> None:
        value = _reading(graph, curves[name], plots, cursor)
        write(
            FAINT_INK if graph.kind == "histogram" else colors[name], value, right, y, size, "right"
        )
        # Whole steps of room, or a long name would tremble as the value's digits change.
        taken = 24.0 * math.ceil(text_width(value) * size / 24.0)
        write(INK, label, x, y, size, room=right - x - max(taken, 48.0) - 4.0)

    rows = _legend_rows(graph, plots)
    title = f"{graph.title} (log)" if _is_log(curves) else graph.title
    if not rows:
        write_row(graph.title, title, left, y, TEXT_SIZE)
        return
    write(INK, title, left, y, room=right - left)
    for row, name in enumerate(list(curves)[:rows], 1):
        y += _LEGEND_ROW
        if row == rows < len(curves):
            write(FAINT_INK, f"and {len(curves) - rows + 1} more", left, y, SMALL_TEXT)
        else:
            fill(colors[name], Rect(left, y - 1.5, 13.0, 3.0))
            write_row(name, name, left + 18.0, y, 14.0)


def _is_log(curves: dict[str, Curve]) -> bool:
    return any(curve.log for curve in curves.values())


def _reading(graph: Graph, curve: Curve, plots: Plots, frame: int) -> str:
    if graph.kind == "histogram":
        bars = plots.bars(graph.title, frame)
        return f"mean {short(bars.mean, 3)}" if bars and not math.isnan(bars.mean) else ""
    (x,), (y,) = _points(curve, plots, range(frame, frame + 1))
    if math.isnan(x) or math.isnan(y):
        return ""
    return f"{short(x, 2)}, {short(y, 2)}" if graph.kind == "x" else short(y, 6)


def _points(curve: Curve, plots: Plots, frames: range) -> NDArray[np.float64]:
    """Return a row of x, or of seconds, and a row of y."""
    ys = plots.history(curve.column, frames[0], frames[-1])
    if curve.x_column:
        return np.array([plots.history(curve.x_column, frames[0], frames[-1]), ys])
    return np.array([np.arange(frames.start, frames.stop) * TIME_STEP, ys])


def _draw_curves(
    panel: _Panel, plots: Plots, ghost: Plots, colors: dict[str, RGB], frames: range, cursor: int
) -> None:
    graph, curves = panel.graph, plots.graphs[panel.graph]
    new = {name: _points(curve, plots, frames) for name, curve in curves.items()}
    old = {name: _points(c, ghost, frames) for name, c in ghost.graphs.get(graph, {}).items()}
    xs, ys = np.hstack([*new.values(), *old.values()])
    log = _is_log(curves)
    if graph.kind == "time":
        start, span = frames.start - 1, max(len(frames), _FIRST_SPAN)
        across = Axis(start * TIME_STEP, (start + span) * TIME_STEP, unit=" s")
    else:
        across = Axis.around(xs)
    chart = Chart(panel.chart, across, Axis.around(ys, log), graph.kind == "x" and not log)
    chart.draw_axes(panel.x_labels)

    if graph.kind == "time":
        x = chart.area.left + chart.area.width * float(across.fractions(cursor * TIME_STEP))
        fill(FAINT_INK, Rect(x - 0.5, chart.area.top, 1.0, chart.area.height))
    for name, points in old.items():
        draw_line(faded(colors.get(name, INK)), chart.points(*points))
    for name, points in new.items():
        places = chart.points(*points)
        draw_line(colors[name], places)
        if np.isfinite(here := places[cursor - frames.start]).all():
            dot(colors[name], here[0], here[1], 3.5)
    chart.draw_notes()
