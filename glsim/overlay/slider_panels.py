"""The sliders and buttons, down the left side of the window."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

from glsim.colors import RGB
from glsim.drawing.polygons import drawFilledTriangle
from glsim.overlay.axes import short
from glsim.overlay.canvas import (
    ACCENT,
    FAINT_INK,
    INK,
    LIGHT_INK,
    MARGIN,
    PAPER,
    RULE,
    Canvas,
    Rect,
    dot,
    fill,
    width_of,
    write,
)
from glsim.plots.sliders import Button, Control, Slider

SLIDER_WIDTH = 190.0

_HEIGHT, _BUTTON_HEIGHT, _PADDING = 48.0, 40.0, 14.0
_BUTTON_FACE = RGB(219, 230, 254)
_PENDING = RGB(217, 72, 15)
_ARROW_WIDTH = 20.0
_NOTCHES = 100  # at least, so that a drag can land on a round number


def _panels(controls: Mapping[str, Control], canvas: Canvas) -> dict[str, Rect]:
    width, left, top, panels = canvas.panel_width(SLIDER_WIDTH), MARGIN, MARGIN, {}
    for name, control in controls.items():
        height = _BUTTON_HEIGHT if isinstance(control, Button) else _HEIGHT
        if top > MARGIN and top + height > canvas.height - 50.0:
            left, top = left + width, MARGIN
        panels[name] = Rect(left, top, width, height)
        top += height
    return panels


def _track(panel: Rect) -> Rect:
    return Rect(panel.left + _PADDING, panel.top + 32.0, panel.width - 2.0 * _PADDING, 4.0)


def _control_at(
    controls: Mapping[str, Control], canvas: Canvas, cursor: tuple[float, float]
) -> str | None:
    point = canvas.point_of(cursor)
    panels = _panels(controls, canvas)
    return next((name for name, rect in panels.items() if rect.holds(*point)), None)


def slider_at(
    controls: Mapping[str, Control], canvas: Canvas, cursor: tuple[float, float]
) -> str | None:
    name = _control_at(controls, canvas, cursor)
    return name if name and not isinstance(controls[name], Button) else None


def button_at(
    controls: Mapping[str, Control], canvas: Canvas, cursor: tuple[float, float]
) -> str | None:
    name = _control_at(controls, canvas, cursor)
    return name if name and isinstance(controls[name], Button) else None


def value_at(
    controls: Mapping[str, Control], name: str, canvas: Canvas, cursor: tuple[float, float]
) -> float:
    slider = controls[name]
    assert isinstance(slider, Slider)
    fraction = _track(_panels(controls, canvas)[name]).fraction_across(canvas.point_of(cursor)[0])
    span = slider.high - slider.low
    value = slider.low + fraction * span
    if slider.step:
        return slider.value(value)
    digits = math.ceil(math.log10(_NOTCHES / span))
    return round(value, digits) if 0.0 < fraction < 1.0 else value


def draw_sliders(
    controls: Mapping[str, Control],
    values: Mapping[str, float],
    canvas: Canvas,
    moved: Mapping[str, float] | None = None,
    pressed: Collection[str] = (),
) -> None:
    """Draw the `values` that a frame had, and the choices `moved` since, not yet in effect.

    The buttons that are named in `pressed` are drawn dark.
    """
    # Backwards, so that a new value lies over the next column, not under it.
    for name, panel in reversed(_panels(controls, canvas).items()):
        control = controls[name]
        if isinstance(control, Button):
            _draw_button(name, panel, name in pressed)
        else:
            had = control.value(values.get(name))
            value = control.value(moved[name]) if moved and name in moved else had
            _draw_slider(name, control, panel, had, value)


def _draw_button(name: str, panel: Rect, pressed: bool) -> None:
    face = Rect(panel.left + _PADDING, panel.top + 6.0, panel.width - 2.0 * _PADDING, 28.0)
    fill(PAPER, panel)
    fill(ACCENT, face)
    if not pressed:
        fill(_BUTTON_FACE, Rect(face.left + 1.0, face.top + 1.0, face.width - 2.0, 26.0))
    x, y = face.left + 0.5 * face.width, face.top + 0.5 * face.height
    write(LIGHT_INK if pressed else INK, name, x, y, align="center", room=face.width - 8.0)


def _draw_slider(name: str, slider: Slider, panel: Rect, had: float, value: float) -> None:
    track, y = _track(panel), panel.top + 15.0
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
    return f"{value:.10g}" if isinstance(value, int) else short(value, 6)


def _width(value: float) -> float:
    return width_of(_text(value))


def _draw_arrow(tail: float, tip: float, y: float) -> None:
    """The built-in font has none."""
    fill(FAINT_INK, Rect(tail, y - 0.75, tip - tail - 4.0, 1.5))
    drawFilledTriangle(FAINT_INK, (tip, y), (tip - 6.0, y - 4.0), (tip - 6.0, y + 4.0))
