"""Drawing the viewer's own panels, in units of about a pixel from the window's top left."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from glsim.colors import RGB
from glsim.drawing import pen
from glsim.drawing.fonts import BUILT_IN
from glsim.drawing.line_breaks import split_lines
from glsim.drawing.shapes import drawFilledBox, drawFilledCircle
from glsim.drawing.text import drawText, text_width
from glsim.drawing.transforms import scale, transformation, translate
from glsim.drawing.viewport import Camera, View
from glsim.render.renderer import Layer

INK = RGB(30, 36, 48)
FAINT_INK = RGB(100, 110, 126)
RULE = RGB(203, 210, 220)
PAPER = RGB(246, 248, 251, 240)
ACCENT = RGB(37, 99, 235)
NIGHT = RGB(22, 27, 38, 246)
LIGHT_INK = RGB(238, 241, 246)
HIGHLIGHT = RGB(255, 209, 102)
ALARM = RGB(255, 123, 123)

MARGIN = 10.0
TEXT_SIZE = 15.0
SMALL_TEXT = 13.0  # 10 pixels at 640x480


@dataclass(frozen=True, slots=True)
class Rect:
    """A rectangle on the canvas, where y runs downward."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        across = self.left - margin <= x <= self.right + margin
        return across and self.top - margin <= y <= self.bottom + margin

    def fraction_across(self, x: float) -> float:
        return min(max((x - self.left) / max(self.width, 1.0), 0.0), 1.0)


class Canvas:
    """Its unit grows with the window, so that panels stay readable on a projector."""

    def __init__(self, view: View) -> None:
        self._view = replace(view, camera=Camera())
        width, height = view.logical_size
        self._in_proportion = max(0.6, min(width / 1067.0, height / 800.0))
        legible = min(0.8, width / 800.0, height / 600.0)  # Smaller only where panels need it.
        self.unit = max(self._in_proportion, legible)
        self.width, self.height = width / self.unit, height / self.unit

    def panel_width(self, usual: float) -> float:
        """Where the unit is enlarged to be legible, a panel narrows so as to hide less."""
        return usual * max(0.83, self._in_proportion / self.unit)

    def point_of(self, cursor: tuple[float, float]) -> tuple[float, float]:
        return cursor[0] / self.unit, cursor[1] / self.unit

    def layer(self, draw: Callable[[], None]) -> Layer:
        def from_top_left() -> None:
            translate(-self.width / self.height, 1.0)
            scale(2.0 / self.height, -2.0 / self.height)
            draw()

        return Layer(pen.record(from_top_left)[0], self._view)


def fill(color: RGB, rect: Rect) -> None:
    with transformation():
        translate(rect.left + 0.5 * rect.width, rect.top + 0.5 * rect.height)
        drawFilledBox(color, rect.width, rect.height)


def dot(color: RGB, x: float, y: float, radius: float) -> None:
    with transformation():
        translate(x, y)
        drawFilledCircle(color, radius)


def write(
    color: RGB,
    text: str,
    x: float,
    y: float,
    size: float = TEXT_SIZE,
    align: Literal["left", "center", "right"] = "left",
    room: float | None = None,
) -> None:
    """Write one line, with its middle at height `y`. It shrinks, then is cut, to fit `room`."""
    if room is not None:
        size = min(size, max(SMALL_TEXT, 0.999 * room / max(width_of(text, 1.0), 1.0)))
        text = shorten(text, room, size)
    with transformation():
        translate(x, y)
        scale(1.0, -1.0)
        drawText(color, text, size, align)


def width_of(text: str, size: float = TEXT_SIZE) -> float:
    return size * text_width(text)


def _fitting(text: str, width: float, size: float) -> int:
    """Return how many characters fit in `width`: always one at least."""
    used = 0.0
    for count, character in enumerate(text):
        used += width_of(character, size)
        if used > width:
            return max(count, 1)
    return len(text)


def shorten(text: str, width: float, size: float = TEXT_SIZE) -> str:
    text = " ".join(text.split())
    if _fitting(text, width, size) == len(text):
        return text
    half = 0.5 * (width - size)  # Like names often differ only at the end.
    return f"{text[: _fitting(text, half, size)]}...{text[-_fitting(text[::-1], half, size) :]}"


@functools.lru_cache(maxsize=256)  # A page asks in every frame.
def wrap(text: str, width: float, most_lines: int) -> Sequence[str]:
    lines = split_lines(text.rstrip("\n"), BUILT_IN, width / TEXT_SIZE)
    return lines[:most_lines] if text else []
