"""The grid that G toggles: the lecture's in the usual view, or round steps of a scene's units."""

import math
from dataclasses import dataclass
from fractions import Fraction

from glsim.colors import Colors
from glsim.drawing.draw_list import SceneView
from glsim.drawing.pen import pen
from glsim.drawing.shapes import drawGrid, drawLine
from glsim.drawing.transforms import setLineWidth, setView, transformation, translate
from glsim.drawing.viewport import View

_USUAL_STEP = 0.5
_MOST_STEPS = 10  # from the bottom of the window to its top
_WIDEST = 16.0  # window heights that have lines


@dataclass(frozen=True, slots=True)
class GridLine:
    """One line. Its value is a fraction, since near Jupiter a float cannot hold a round one."""

    value: Fraction
    offset: float  # from the middle of the scene's view, in the scene's units


@dataclass(frozen=True, slots=True)
class SceneGrid:
    """The lines that cross a window."""

    step: Fraction
    columns: list[GridLine]
    rows: list[GridLine]

    @staticmethod
    def of(scene: SceneView, view: View) -> "SceneGrid":
        camera, unit = view.camera, 0.5 * scene.height
        # The slight zoom that makes room for the pause bar must not change the step.
        step = _round_step(scene.height / 2.0 ** round(math.log2(camera.zoom)) / _MOST_STEPS)
        up = unit / camera.zoom
        across = up * min(view.size[0] / view.size[1], _WIDEST)
        return SceneGrid(
            step,
            _lines(scene.x, unit * camera.x - across, unit * camera.x + across, step),
            _lines(scene.y, unit * camera.y - up, unit * camera.y + up, step),
        )


def draw_view_grid(scene: SceneView | None, view: View) -> None:
    """Draw the lines for a view that setView() chose, or with None, for the usual one."""
    line_width = pen.line_width
    setLineWidth(1.0)
    if scene is None:
        drawGrid(Colors.gray, _USUAL_STEP)
    else:
        _draw_scene_grid(scene, SceneGrid.of(scene, view))
    setLineWidth(line_width)


def _draw_scene_grid(scene: SceneView, grid: SceneGrid) -> None:
    left, right = grid.columns[0].offset, grid.columns[-1].offset
    bottom, top = grid.rows[0].offset, grid.rows[-1].offset
    with transformation():
        setView((scene.x, scene.y), scene.height)
        translate(scene.x, scene.y)
        for column in grid.columns:
            drawLine(Colors.gray, (column.offset, bottom), Colors.gray, (column.offset, top))
        for row in grid.rows:
            drawLine(Colors.gray, (left, row.offset), Colors.gray, (right, row.offset))


def _round_step(least: float) -> Fraction:
    """Return the smallest of ... 0.5, 1, 2, 5, 10 ... that is at least `least`, exactly."""
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= 0.999 * least)


def _lines(middle: float, low: float, high: float, step: Fraction) -> list[GridLine]:
    """Return the lines between two offsets from `middle`, and the next one at each end."""
    exact = Fraction(middle)
    first = math.floor((exact + Fraction(low)) / step)
    last = math.ceil((exact + Fraction(high)) / step)
    return [GridLine(n * step, float(n * step - exact)) for n in range(first, last + 1)]
