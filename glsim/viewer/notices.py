"""Short messages near the bottom of the window, which fade."""

import time

from glsim.colors import RGB
from glsim.overlay.canvas import (
    LIGHT_INK,
    MARGIN,
    NIGHT,
    Canvas,
    Rect,
    fill,
    width_of,
    wrap,
    write,
)
from glsim.support.errors import tell
from glsim.viewer.paused import BAR_HEIGHT

_SHORTEST_SECONDS, _FADE_SECONDS = 3.0, 1.0
_READING_SPEED = 15.0  # characters a second
_LINE, _PADDING = 21.0, 14.0
_TOGETHER_SECONDS = 0.05  # Messages that come this close are shown as one.


class Notices:
    """Shows the latest message for as long as it takes to read."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._began = self._ends = 0.0

    @property
    def any(self) -> bool:
        return time.perf_counter() < self._ends

    def show(self, text: str, seconds: float = _SHORTEST_SECONDS) -> None:
        now = time.perf_counter()
        earlier = self._texts if now < self._began + _TOGETHER_SECONDS else []
        self._texts = [*dict.fromkeys([*earlier, text])]
        self._began = now
        self._ends = now + max(seconds, sum(map(len, self._texts)) / _READING_SPEED)

    def announce(self, text: str) -> None:
        """Show it, and print it too."""
        self.show(text)
        tell(text)

    def clear(self) -> None:
        self._ends = 0.0

    def draw(self, canvas: Canvas, status: str = "", room: Rect | None = None) -> None:
        """`status` stays for as long as it is given. `room` is the width that is free."""
        room = room or Rect(0.0, 0.0, canvas.width, canvas.height)
        texts = [*(self._texts if self.any else ()), *filter(None, [status])]
        text_room = room.width - 2.0 * (MARGIN + _PADDING)
        lines = [line for text in texts for line in wrap(text, text_room, 8)]
        if not lines:
            return
        opacity = 1.0 if status else min((self._ends - time.perf_counter()) / _FADE_SECONDS, 1.0)
        width, height = max(map(width_of, lines)) + 2.0 * _PADDING, len(lines) * _LINE + 13.0
        middle, top = room.left + 0.5 * room.width, canvas.height - BAR_HEIGHT - MARGIN - height
        fill(_faded(NIGHT, opacity), Rect(middle - 0.5 * width, top, width, height))
        for row, line in enumerate(lines):
            write(
                _faded(LIGHT_INK, opacity), line, middle, top + 17.0 + row * _LINE, align="center"
            )


def _faded(color: RGB, opacity: float) -> RGB:
    return RGB(color.r, color.g, color.b, color.a * max(opacity, 0.0))
