"""A histogram's bars, with the theory's curve over them."""

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB
from glsim.overlay.axes import Axis
from glsim.overlay.canvas import INK, Rect, fill
from glsim.overlay.chart import Chart, draw_line, faded
from glsim.plots.curves import Plots
from glsim.plots.histograms import Bars

_BAR = RGB(96, 143, 245)
_STEADY_FRAMES = 30  # The scale holds the tallest bar of so many frames, or it would tremble.


def draw_histogram(name: str, plots: Plots, ghost: Plots, frame: int, room: Rect) -> None:
    bars, old = plots.bars(name, frame), ghost.bars(name, frame)
    if not bars:
        return
    shown = [bars, old] if old else [bars]
    # Wider bars catch more values, so the ghost's are scaled to the width of these.
    old_counts = old.counts * min(bars.width / old.width, 1e9) if old else np.zeros(0)
    recent = (plots.bars(name, frame - back) for back in range(_STEADY_FRAMES))
    alike = [past.counts for past in recent if past and past.width == bars.width]
    heights = np.concatenate([*alike, old_counts, () if bars.expected is None else bars.expected])
    tallest = float(heights[np.isfinite(heights)].max(initial=1.0))
    left, right = min(b.left for b in shown), max(b.right for b in shown)
    x_axis = Axis(left, right, whole=bars.asked.whole)
    chart = Chart(room, x_axis, Axis(0.0, 1.08 * tallest, whole=True))
    chart.draw_axes()

    edges, area = _edges(bars), chart.area
    width = area.width * (bars.width / (right - left))
    gap = 1.0 if width > 4.0 else 0.0
    for x, y in chart.points(edges[:-1], bars.counts)[bars.counts > 0].tolist():
        fill(_BAR, Rect(x + 0.5 * gap, y, width - gap, area.bottom - y))
    if old:
        outline = chart.points(np.repeat(_edges(old), 2)[1:-1], np.repeat(old_counts, 2))
        draw_line(faded(INK), outline, 1.5)
    if bars.expected is not None:
        middles = 0.5 * (edges[:-1] + edges[1:])
        draw_line(INK, chart.points(middles, np.maximum(bars.expected, 0.0)))
    chart.draw_notes(f"{bars.outside:,} outside" if bars.outside else "")


def _edges(bars: Bars) -> NDArray[np.float64]:
    return np.linspace(bars.left, bars.right, len(bars.counts) + 1)
