"""A pair of axes with their grid and labels, and lines drawn against them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glsim.colors import RGB
from glsim.drawing.arrays import drawFilledCircles, drawLines
from glsim.drawing.transforms import setLineWidth
from glsim.overlay.axes import Axis
from glsim.overlay.canvas import FAINT_INK, PAPER, RULE, SMALL_TEXT, Rect, fill, width_of, write

LABELS_HEIGHT = 17.0  # under a chart

_GRID = RGB(226, 231, 238)
_LABEL_INK = RGB(71, 81, 97)
_ROW = 19.0  # between labels up the side, at least
_MOST_LABELS = 12.0  # along an axis
_LONG_LINE = 3000  # points
_NARROWEST_GUTTER = 34.0  # Most labels fit, so graphs line up and keep still.


class Chart:
    """It fills `room`, apart from the labels of `x`, which hang under it."""

    def __init__(self, room: Rect, x: Axis, y: Axis, same_scale: bool = False) -> None:
        self.x, self.y = x, y
        self._mark_y(room)
        # An orbit stays round, unless x and y are too unlike to be of one unit.
        if same_scale and 1.0 / 3.0 < self._aspect() < 3.0:
            self.y = y.stretched(max(1.0, self._aspect()))
            self._mark_y(room)
            self.x = x.stretched(1.0 / self._aspect())
        self._x_ticks, self._x_origin = self.x.ticks(min(self.area.width / 28.0, _MOST_LABELS))
        widest = max((_width(tick.label) for tick in self._x_ticks), default=0.0)
        if widest > 20.0:
            labels = min(self.area.width / (widest + 14.0), _MOST_LABELS)
            self._x_ticks, self._x_origin = self.x.ticks(labels)

    def _mark_y(self, room: Rect) -> None:
        """Choose the labels up the side, and leave the curves the rest of the room."""
        self._y_ticks, self._y_origin = self.y.ticks(min(room.height / _ROW, _MOST_LABELS))
        gutter = max([_NARROWEST_GUTTER, *(_width(tick.label) + 5.0 for tick in self._y_ticks)])
        self.area = Rect(room.left + gutter, room.top, room.width - gutter, room.height)

    def _aspect(self) -> float:
        """Return how many times as high as wide a square would be drawn."""
        across, up = float(self.x.high - self.x.low), float(self.y.high - self.y.low)
        return across / up * self.area.height / self.area.width

    def points(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        """Return places on the canvas, with NaN in those that cannot be drawn."""
        across, up, area = self.x.fractions(xs), self.y.fractions(ys), self.area
        return np.column_stack([area.left + area.width * across, area.bottom - area.height * up])

    def draw_axes(self, x_labels: bool = True) -> None:
        area = self.area
        for fraction, label in self._x_ticks:
            x = area.left + area.width * fraction
            fill(RULE if label == "0" else _GRID, Rect(x - 0.5, area.top, 1.0, area.height))
            if x_labels:
                unit = self.x.unit if fraction == self._x_ticks[-1].fraction else ""
                left = min(x - 0.5 * _width(label), area.right + 9.0 - _width(label + unit))
                write(_LABEL_INK, label + unit, left, area.bottom + 11.0, SMALL_TEXT)
        for fraction, label in self._y_ticks:
            y = area.bottom - area.height * fraction
            fill(RULE if label == "0" else _GRID, Rect(area.left, y - 0.5, area.width, 1.0))
            write(_LABEL_INK, label, area.left - 5.0, y, SMALL_TEXT, "right")
        fill(FAINT_INK, Rect(area.left - 0.5, area.top, 1.0, area.height))
        fill(FAINT_INK, Rect(area.left, area.bottom - 0.5, area.width, 1.0))

    def draw_notes(self, remark: str = "") -> None:
        """Write, over the curves, what the labels count from, and a remark at the top right."""
        area = self.area
        if self._y_origin:
            _note(f"from {self._y_origin}", area.left + 2.0, area.top)
        if self._x_origin:
            text = f"from {self._x_origin}"
            _note(text, area.right - _width(text) - 6.0, area.bottom - 16.0)
        if remark:
            _note(remark, area.right - _width(remark) - 6.0, area.top)


def _note(text: str, left: float, top: float) -> None:
    fill(PAPER, Rect(left, top, _width(text) + 6.0, 15.0))
    write(_LABEL_INK, text, left + 3.0, top + 7.5, SMALL_TEXT)


def draw_line(color: RGB, points: NDArray[np.float64], width: float = 2.0) -> None:
    """Join the points, leaving a gap at each NaN."""
    known = np.isfinite(points[:, 0] + points[:, 1])
    joined = known[:-1] & known[1:]
    is_long = len(points) > _LONG_LINE  # Drawn boldly, it would fill its graph.
    setLineWidth(0.5 * width if is_long else width)
    drawLines(color, points[:-1][joined], points[1:][joined])
    if not is_long:
        drawFilledCircles(color, points[known], 0.01)  # Rounds the joins.
    setLineWidth(1.0)
    lone = known.copy()
    lone[:-1] &= ~joined
    lone[1:] &= ~joined
    if lone.any():
        draw_dots(color, points[lone])


def draw_dots(color: RGB, points: NDArray[np.float64]) -> None:
    """Draw the points unjoined. The more there are, the smaller, so that a pattern shows."""
    points = points[np.isfinite(points[:, 0] + points[:, 1])]
    drawFilledCircles(color, points, np.interp(len(points), (20, 200, 2000), (2.2, 1.1, 0.3)))


def faded(color: RGB) -> RGB:
    """Return a paler colour. A translucent one would darken where its pieces overlap."""
    return RGB(*(0.63 + 0.37 * level for level in (color.r, color.g, color.b)))


def _width(label: str) -> float:
    return width_of(label, SMALL_TEXT)
