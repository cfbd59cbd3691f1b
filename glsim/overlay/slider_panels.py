"""The sliders, down the left side of the window."""

import math
from collections.abc import Mapping
from dataclasses import replace

from glsim.colors import RGB
from glsim.drawing.polygons import drawFilledTriangle
from glsim.drawing.text import text_width
from glsim.overlay.canvas import (
    ACCENT,
    FAINT_INK,
    INK,
    MARGIN,
    PAPER,
    RULE,
    TEXT_SIZE,
    Canvas,
    Rect,
    dot,
    fill,
    write,
)
from glsim.plots.sliders import Slider

_WIDTH, _HEIGHT, _PADDING = 190.0, 48.0, 14.0
_PENDING = RGB(217, 72, 15)
_ARROW_WIDTH = 20.0
_NOTCHES = 100  # at least, so that a drag can land on a round number


def _panels(sliders: Mapping[str, Slider], canvas: Canvas) -> dict[str, Rect]:
    rows = max(1, int((canvas.height - 60.0) // _HEIGHT))
    width = canvas.panel_width(_WIDTH)
    return {
        name: Rect(MARGIN + index // rows * width, MARGIN + index % rows * _HEIGHT, width, _HEIGHT)
        for index, name in enumerate(sliders)
    }


def _track(panel: Rect) -> Rect:
    return Rect(panel.left + _PADDING, panel.top + 32.0, panel.width - 2.0 * _PADDING, 4.0)


def slider_at(
    sliders: Mapping[str, Slider], canvas: Canvas, cursor: tuple[float, float]
) -> str | None:
    point = canvas.point_of(cursor)
    return next(
        (name for name, rect in _panels(sliders, canvas).items() if rect.holds(*point)), None
    )


def value_at(
    sliders: Mapping[str, Slider], name: str, canvas: Canvas, cursor: tuple[float, float]
) -> float:
    slider = sliders[name]
    fraction = _track(_panels(sliders, canvas)[name]).fraction_across(canvas.point_of(cursor)[0])
    span = slider.high - slider.low
    value = slider.low + fraction * span
    if slider.step:
        return slider.value(value)
    digits = math.ceil(math.log10(_NOTCHES / span))
    return round(value, digits) if 0.0 < fraction < 1.0 else value


def draw_sliders(
    sliders: Mapping[str, Slider],
    values: Mapping[str, float],
    canvas: Canvas,
    moved: Mapping[str, float] | None = None,
) -> None:
    """Draw the `values` that a frame had, and the choices `moved` since, not yet in effect."""
    # Backwards, so that a new value lies over the next column, not under it.
    for name, panel in reversed(_panels(sliders, canvas).items()):
        slider, track, y = sliders[name], _track(panel), panel.top + 15.0
        had = slider.value(values.get(name))
        value = slider.value(moved[name]) if moved and name in moved else had
        if value == had:
            fill(PAPER, panel)
        else:
            fill(PAPER, replace(panel, width=panel.width + _ARROW_WIDTH + _width(value)))
            _draw_arrow(track.right + 4.0, track.right + _ARROW_WIDTH - 4.0, y)
            write(_PENDING, _text(value), track.right + _ARROW_WIDTH, y)
        fill(RULE, track)
        fill(ACCENT, replace(track, width=_place(slider, had, track) - track.left))
        color = ACCENT if value == had else _PENDING
        dot(color, _place(slider, value, track), track.top + 0.5 * track.height, 6.5)
        write(INK, name, track.left, y, room=track.width - _width(had) - 6.0)
        write(ACCENT, _text(had), track.right, y, align="right")


def _place(slider: Slider, value: float, track: Rect) -> float:
    return track.left + track.width * ((value - slider.low) / (slider.high - slider.low))


def _text(value: float) -> str:
    return f"{value:.10g}" if isinstance(value, int) else f"{value:.6g}"


def _width(value: float) -> float:
    return text_width(_text(value)) * TEXT_SIZE


def _draw_arrow(tail: float, tip: float, y: float) -> None:
    """The built-in font has none."""
    fill(FAINT_INK, Rect(tail, y - 0.75, tip - tail - 4.0, 1.5))
    drawFilledTriangle(FAINT_INK, (tip, y), (tip - 6.0, y - 4.0), (tip - 6.0, y + 4.0))
