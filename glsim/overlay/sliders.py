"""The sliders, down the left side of the window."""

import math
from collections.abc import Mapping

from glsim.drawing.text import text_width
from glsim.frame.sliders import Slider
from glsim.overlay.canvas import (
    ACCENT,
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

_WIDTH, _HEIGHT, _PADDING = 190.0, 48.0, 14.0
_NOTCHES = 100  # at least, so that a drag can land on a round number


def _panels(sliders: Mapping[str, Slider], canvas: Canvas) -> dict[str, Rect]:
    rows = max(1, int((canvas.height - 60.0) // _HEIGHT))
    return {
        name: Rect(
            MARGIN + index // rows * _WIDTH, MARGIN + index % rows * _HEIGHT, _WIDTH, _HEIGHT
        )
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
    digits = math.ceil(math.log10(_NOTCHES / span))
    return round(value, digits) if 0.0 < fraction < 1.0 else value


def draw_sliders(
    sliders: Mapping[str, Slider],
    values: Mapping[str, float],
    canvas: Canvas,
    moved: Mapping[str, float] | None = None,
) -> None:
    """Draw the `values` that a frame had, and the choices `moved` since, not yet in effect."""
    for name, panel in _panels(sliders, canvas).items():
        slider, track = sliders[name], _track(panel)
        had = slider.value(values.get(name))
        value = slider.value((moved or {}).get(name, had))
        reached = track.width * (value - slider.low) / (slider.high - slider.low)
        shown = f"{had:.6g}" if value == had else f"{had:.6g} → {value:.6g}"
        fill(PAPER, panel)
        fill(RULE, track)
        fill(ACCENT, Rect(track.left, track.top, reached, track.height))
        dot(ACCENT, track.left + reached, track.top + 0.5 * track.height, 6.5)
        write(
            INK,
            name,
            track.left,
            panel.top + 15.0,
            room=track.width - text_width(shown) * TEXT_SIZE - 6.0,
        )
        write(ACCENT, shown, track.right, panel.top + 15.0, align="right")
