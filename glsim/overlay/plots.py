"""The graphs, down the right side of the window."""

import numpy as np
from numpy.typing import NDArray

from glsim.colors import RGB
from glsim.drawing.arrays import drawFilledCircles, drawLines
from glsim.drawing.transforms import setLineWidth
from glsim.frame.plots import Plots
from glsim.overlay.canvas import (
    FAINT_INK,
    INK,
    MARGIN,
    PAPER,
    RULE,
    Canvas,
    Rect,
    dot,
    fill,
    write,
)

SPAN = 600  # frames across a graph, once it is full

_FIRST_SPAN = 120
_WIDTH, _TALLEST, _SHORTEST, _GAP = 250.0, 130.0, 64.0, 6.0
_LARGEST = 1e300  # Beyond this, the range of a graph would overflow.
_COLORS = (RGB(37, 99, 235), RGB(217, 72, 15), RGB(22, 138, 74), RGB(147, 51, 234))


def frames_shown(cursor: int, latest: int, ghost_latest: int = 0) -> tuple[int, int]:
    """Return the first and last frame of a graph. It scrolls back to keep the cursor in sight."""
    last = min(latest, cursor + SPAN * 9 // 10)
    last = max(last, min(ghost_latest, max(SPAN, cursor + SPAN // 3)))
    return max(1, last - SPAN + 1), last


def value_range(values: NDArray[np.float64]) -> tuple[float, float]:
    """Return the bottom and top of a graph. Rounding noise on a constant is not enlarged."""
    low, high = float(values.min()), float(values.max())
    magnitude = max(abs(low), abs(high))
    if high - low > 1e-9 * magnitude:
        return low, high
    reach = 0.1 * magnitude or 1.0
    return low - reach, low + reach


def draw_plots(
    plots: Plots, canvas: Canvas, cursor: int, latest: int, ghost: Plots | None = None
) -> None:
    names = plots.names
    room = canvas.height - 70.0
    shown = names[: max(1, int(room // _SHORTEST))]
    height = max(_SHORTEST, min(_TALLEST, room / max(len(shown), 1)))
    first, last = frames_shown(cursor, latest, ghost.latest if ghost else 0)
    for index, name in enumerate(shown):
        panel = Rect(canvas.width - MARGIN - _WIDTH, MARGIN + index * height, _WIDTH, height - _GAP)
        values = plots.history(name, first, last)
        old = (ghost or Plots()).history(name, first, last)
        _draw_plot(name, values, old, cursor - first, panel, _COLORS[index % len(_COLORS)])
    if len(shown) < len(names):
        more = f"and {len(names) - len(shown)} more: see --csv"
        write(FAINT_INK, more, canvas.width - MARGIN, MARGIN + room + 6.0, 12.0, "right")


def _draw_plot(
    name: str,
    values: NDArray[np.float64],
    old: NDArray[np.float64],
    cursor: int,
    panel: Rect,
    color: RGB,
) -> None:
    area = Rect(panel.left + 58.0, panel.top + 32.0, panel.width - 68.0, panel.height - 42.0)
    fill(PAPER, panel)
    write(INK, name, panel.left + 10.0, panel.top + 15.0, room=panel.width - 95.0)
    known = abs(values) < _LARGEST
    if not known.any():
        return
    low, high = value_range(np.append(values[known], old[abs(old) < _LARGEST]))
    xs = area.left + area.width * np.arange(len(values)) / (max(len(values), _FIRST_SPAN) - 1)
    ys = area.bottom - area.height * (np.where(known, values, low) - low) / (high - low)

    digits = next(n for n in range(3, 18) if f"{low:.{n}g}" != f"{high:.{n}g}")
    for value, y in ((high, area.top), (low, area.bottom)):
        fill(RULE, Rect(area.left, y - 0.5, area.width, 1.0))
        write(FAINT_INK, f"{value:.{digits}g}", area.left - 5.0, y, 11.0, "right", room=51.0)
    if low < 0.0 < high:
        fill(RULE, Rect(area.left, area.top + area.height * high / (high - low), area.width, 1.0))
    fill(FAINT_INK, Rect(xs[cursor] - 0.5, area.top, 1.0, area.height))

    faint = np.column_stack([xs, area.bottom - area.height * (old - low) / (high - low)])
    joined = (abs(old[:-1]) < _LARGEST) & (abs(old[1:]) < _LARGEST)
    drawLines(RGB(color.r, color.g, color.b, 0.4), faint[:-1][joined], faint[1:][joined])
    points = np.column_stack([xs, ys])
    joined = known[:-1] & known[1:]
    setLineWidth(2.0)
    drawLines(color, points[:-1][joined], points[1:][joined])
    drawFilledCircles(color, points[known], 0.01)  # Rounds the joins, and shows a lone value.
    setLineWidth(1.0)
    if known[cursor]:
        dot(color, xs[cursor], ys[cursor], 3.0)
        write(
            color,
            f"{values[cursor]:.6g}",
            panel.right - 10.0,
            panel.top + 15.0,
            align="right",
            room=72.0,
        )
