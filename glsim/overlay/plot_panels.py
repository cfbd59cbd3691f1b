"""The graphs, down the right side of the window."""

import math
from dataclasses import dataclass

from glsim.colors import RGB
from glsim.drawing.transforms import scale, transformation
from glsim.overlay.axes import short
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
    width_of,
    write,
)
from glsim.overlay.chart import LABELS_HEIGHT
from glsim.overlay.curve_panels import CurveChart, Moment, is_log, point_at
from glsim.overlay.histogram_panels import draw_histogram
from glsim.overlay.panel_state import PanelState
from glsim.overlay.slider_panels import SLIDER_WIDTH
from glsim.plots.curves import Curve, Graph, Plots

_PAUSE_BAR = 76.0  # The panels leave this much room under them.
_ENLARGED_TEXT = 1.4
_OPAQUE_PAPER = RGB(PAPER, a=1.0)  # The scene would show through an enlarged graph.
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
    """Where one graph lies. Its rectangles are drawn `zoom` times as large."""

    plots: Plots
    graph: Graph
    rect: Rect
    chart: Rect
    x_labels: bool = True
    zoom: float = 1.0

    def point_of(self, canvas: Canvas, cursor: tuple[float, float]) -> tuple[float, float]:
        x, y = canvas.point_of(cursor)
        return x / self.zoom, y / self.zoom


def draw_plots(
    plots: Plots,
    canvas: Canvas,
    frame: int,
    latest: int,
    ghost: Plots | None = None,
    state: PanelState | None = None,
) -> None:
    """Draw the graphs at `frame`, over those of an older run, the `ghost`."""
    ghost, moment = ghost or Plots(), Moment(frame, latest)
    panels, left_out = _lay_out(plots, canvas, state or PanelState())
    colors = {shown: _colors(shown) for shown in {panel.plots for panel in panels}}
    for panel in panels:
        graph, own_colors = panel.graph, colors[panel.plots][panel.graph]
        with transformation():
            scale(panel.zoom, panel.zoom)
            fill(PAPER if panel.zoom == 1.0 else _OPAQUE_PAPER, panel.rect)
            _draw_heading(panel, own_colors, frame)
            if graph.kind == "histogram":
                draw_histogram(graph.title, plots, ghost, frame, panel.chart)
            else:
                chart = CurveChart(graph, panel.plots, ghost, moment, panel.chart)
                chart.draw(own_colors, panel.x_labels)
    if left_out:
        x, y = panels[-1].rect.right, panels[-1].rect.bottom + 11.0
        write(FAINT_INK, f"and {left_out} more: see --csv", x, y, SMALL_TEXT, "right")


def graph_at(
    plots: Plots, canvas: Canvas, state: PanelState, cursor: tuple[float, float]
) -> Graph | None:
    """Return the graph whose panel is under the cursor."""
    panel = _panel_at(plots, canvas, state, cursor)
    return panel.graph if panel else None


def frame_at(
    plots: Plots,
    canvas: Canvas,
    frame: int,
    latest: int,
    ghost: Plots | None,
    state: PanelState,
    cursor: tuple[float, float],
) -> int | None:
    """Return the frame that the cursor points at, in what draw_plots draws for these arguments."""
    panel = _panel_at(plots, canvas, state, cursor)
    if not panel or panel.graph.kind == "histogram":
        return None
    moment = Moment(frame, latest)
    chart = CurveChart(panel.graph, panel.plots, ghost or Plots(), moment, panel.chart)
    return chart.frame_at(*panel.point_of(canvas, cursor))


def column_left(canvas: Canvas) -> float:
    """Return where the column of graphs begins."""
    return canvas.width - MARGIN - canvas.panel_width(_WIDTH)


def _panel_at(
    plots: Plots, canvas: Canvas, state: PanelState, cursor: tuple[float, float]
) -> _Panel | None:
    panels, _ = _lay_out(plots, canvas, state)
    return next((p for p in panels if p.rect.holds(*p.point_of(canvas, cursor))), None)


def _legend_rows(plots: Plots, graph: Graph) -> int:
    names = list(plots.graphs[graph])
    return 0 if names == [graph.title] else min(len(names), _MOST_LEGEND_ROWS)


def _head_height(plots: Plots, graph: Graph) -> float:
    return _TITLE_HEIGHT + _LEGEND_ROW * _legend_rows(plots, graph)


def _lay_out(plots: Plots, canvas: Canvas, state: PanelState) -> tuple[list[_Panel], int]:
    """Return the panels that are shown, and how many more there was no room for."""
    if state.hidden:
        return [], 0
    graphs = [(owner, g) for owner in (state.watched, plots) if owner for g in owner.graphs]
    for owner, graph in graphs:
        if graph == state.enlarged:
            return [_enlarged(owner, graph, canvas)], 0
    panels = _column(graphs, canvas)
    return panels, len(graphs) - len(panels)


def _enlarged(plots: Plots, graph: Graph, canvas: Canvas) -> _Panel:
    """It leaves the sliders and the pause bar in sight."""
    zoom, head = _ENLARGED_TEXT, _head_height(plots, graph)
    left, top = (2.0 * MARGIN + canvas.panel_width(SLIDER_WIDTH)) / zoom, MARGIN / zoom
    width = max((canvas.width - MARGIN) / zoom - left, _WIDTH / zoom)
    height = max((canvas.height - _PAUSE_BAR) / zoom - head - LABELS_HEIGHT - _FOOT, 30.0)
    chart = Rect(left + 6.0, top + head, width - 6.0 - _PADDING, height)
    rect = Rect(left, top, width, head + height + LABELS_HEIGHT + _FOOT)
    return _Panel(plots, graph, rect, chart, zoom=zoom)


def _column(graphs: list[tuple[Plots, Graph]], canvas: Canvas) -> list[_Panel]:
    """Return the panels that fit. Crowded, they get lower, and share the labels of the time."""
    room = canvas.height - _PAUSE_BAR
    fitting: list[tuple[Plots, Graph]] = []
    # Time graphs with one span have the same labels, which the last of them always shows.
    last_of_span: dict[int, tuple[Plots, Graph]] = {}
    fixed = wanted = optional_labels = 0.0
    for plots, graph in graphs:
        span = plots.span(graph, next(iter(plots.graphs[graph].values())))
        can_share = graph.kind == "time" and span in last_of_span
        more = _head_height(plots, graph) + _FOOT + _GAP + (0.0 if can_share else LABELS_HEIGHT)
        if fitting and fixed + more + _MOST_SQUEEZED * (wanted + _CHART_HEIGHTS[graph.kind]) > room:
            break
        fitting.append((plots, graph))
        fixed, wanted = fixed + more, wanted + _CHART_HEIGHTS[graph.kind]
        if can_share:
            optional_labels += LABELS_HEIGHT
        if graph.kind == "time":
            last_of_span[span] = plots, graph
    crowded = room - fixed - optional_labels < 0.55 * wanted
    spare = room - fixed - (0.0 if crowded else optional_labels)
    squeeze = min(1.0, max(_MOST_SQUEEZED, spare / max(wanted, 1.0)))

    left, top, width, panels = column_left(canvas), MARGIN, canvas.panel_width(_WIDTH), []
    for plots, graph in fitting:
        labels = not crowded or graph.kind != "time" or (plots, graph) in last_of_span.values()
        head, height = _head_height(plots, graph), squeeze * _CHART_HEIGHTS[graph.kind]
        chart = Rect(left + 6.0, top + head, width - 6.0 - _PADDING, height)
        rect = Rect(left, top, width, head + height + (LABELS_HEIGHT if labels else 0.0) + _FOOT)
        panels.append(_Panel(plots, graph, rect, chart, labels))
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
        colors[graph] = {
            name: _visible(names[name].look.color or _COLORS[i]) for name, i in taken.items()
        }
    return colors


def _draw_heading(panel: _Panel, colors: dict[str, RGB], frame: int) -> None:
    """Write the title and the legend, with each curve's value in that frame."""
    plots, graph, curves = panel.plots, panel.graph, panel.plots.graphs[panel.graph]
    left, right, y = panel.rect.left + _PADDING, panel.rect.right - _PADDING, panel.rect.top + 15.0

    def write_row(name: str, label: str, x: float, y: float, size: float) -> None:
        value = _reading(graph, curves[name], plots, frame)
        color = FAINT_INK if graph.kind == "histogram" else _legible(colors[name])
        write(color, value, right, y, size, "right")
        # Whole steps of room, or a long name would tremble as the value's digits change.
        taken = 24.0 * math.ceil(width_of(value, size) / 24.0)
        if not curves[name].is_profile:
            taken = max(taken, 48.0)
        write(INK, label, x, y, size, room=right - x - taken - 4.0)

    rows = _legend_rows(plots, graph)
    title = f"{graph.title} (log)" if is_log(curves) else graph.title
    if not rows:
        write_row(graph.title, title, left, y, TEXT_SIZE)
        return
    write(INK, title, left, y, room=right - left)
    for row, name in enumerate(list(curves)[:rows], 1):
        y += _LEGEND_ROW
        if row == rows < len(curves):
            write(FAINT_INK, f"and {len(curves) - rows + 1} more", left, y, SMALL_TEXT)
            break
        if curves[name].look.dots:
            dot(colors[name], left + 6.5, y, 3.0)
        else:
            fill(colors[name], Rect(left, y - 1.5, 13.0, 3.0))
        write_row(name, name, left + 18.0, y, 14.0)


def _visible(color: RGB) -> RGB:
    """The curve of a white ball is grey, since the panel is white too."""
    return color * 0.65 if min(color) > 0.85 else color


def _legible(color: RGB) -> RGB:
    """Return the colour, darkened if text in it would be too pale for the panel."""
    brightness = 0.3 * color.r + 0.6 * color.g + 0.1 * color.b
    return color * (0.5 / brightness) if brightness > 0.5 else color


def _reading(graph: Graph, curve: Curve, plots: Plots, frame: int) -> str:
    if graph.kind == "histogram":
        bars = plots.bars(graph.title, frame)
        return f"mean {short(bars.mean, 3)}" if bars and not math.isnan(bars.mean) else ""
    point = point_at(graph, curve, plots, frame)
    if not point:
        return ""
    x, y = point
    return f"{short(x, 2)}, {short(y, 2)}" if graph.kind == "x" else short(y, 6)
