"""The numbers of a scene's grid, along the bottom and the left of the window."""

import math
from decimal import Context, Decimal
from fractions import Fraction

from glsim.colors import RGB
from glsim.drawing.draw_list import SceneView
from glsim.drawing.view_grid import SceneGrid
from glsim.drawing.viewport import View
from glsim.overlay.canvas import INK, LIGHT_INK, SMALL_TEXT, Canvas, Rect, fill, width_of, write

_HEIGHT = 17.0  # of a label
_PADDING = 3.0
_BACKING_ALPHA = 200  # A label must be legible over a line or a picture too.
_EXACT = Context(prec=500)  # digits, for any float in any view


def draw_grid_labels(
    scene: SceneView, view: View, canvas: Canvas, background: bytes, covered: float
) -> None:
    """`covered` is how much of the canvas's bottom the pause bar hides."""
    grid = SceneGrid.of(scene, view)
    pixel = canvas.height / view.size[1]
    unit = 2.0 / scene.height * view.scale * pixel
    x_origin, y_origin = view.origin[0] * pixel, canvas.height - view.origin[1] * pixel
    top = canvas.height - covered - _HEIGHT - _PADDING

    texts = labels_of([column.value for column in grid.columns])
    # Long numbers, such as those of a metre near Jupiter, stand at every second or third line.
    every = math.ceil((max(map(_width, texts)) + 2.0 * _PADDING) / (float(grid.step) * unit))
    for column, text in zip(grid.columns, texts, strict=True):
        width = _width(text)
        left = x_origin + column.offset * unit - 0.5 * width
        if column.value % (every * grid.step) == 0 and 0.0 <= left <= canvas.width - width:
            _draw_label(text, Rect(left, top, width, _HEIGHT), background)

    texts = labels_of([row.value for row in grid.rows])
    for row, text in zip(grid.rows, texts, strict=True):
        box = Rect(_PADDING, y_origin - row.offset * unit - 0.5 * _HEIGHT, _width(text), _HEIGHT)
        if box.top >= 0.0 and box.bottom <= top:
            _draw_label(text, box, background)


def labels_of(values: list[Fraction]) -> list[str]:
    """Write round numbers in full: all as 1500, or all as 1.5e11 if that is much shorter."""
    numbers = [_EXACT.divide(Decimal(value.numerator), value.denominator) for value in values]
    numbers = [number.normalize(_EXACT) for number in numbers]
    plain = [f"{number:f}" for number in numbers]
    scientific = [f"{number:e}".replace("e+", "e") if number else "0" for number in numbers]
    if max(map(len, scientific)) + 2 < max(map(len, plain)):
        return scientific
    return plain


def _width(text: str) -> float:
    return width_of(text, SMALL_TEXT) + 2.0 * _PADDING


def _draw_label(text: str, box: Rect, background: bytes) -> None:
    red, green, blue, _ = background
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 128
    fill(RGB(red, green, blue, _BACKING_ALPHA), box)
    write(
        LIGHT_INK if is_dark else INK,
        text,
        box.left + _PADDING,
        box.top + 0.5 * box.height,
        SMALL_TEXT,
    )
