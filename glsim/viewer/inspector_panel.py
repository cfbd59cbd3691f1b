"""The inspector in the window: its panel of values, and the marker around the chosen object."""

from glsim.colors import RGB
from glsim.drawing.polygons import drawFilledTriangle
from glsim.drawing.viewport import View
from glsim.frame.simulation import Frame
from glsim.input.latch import Cursor
from glsim.overlay.canvas import (
    ALARM,
    HIGHLIGHT,
    LIGHT_INK,
    MARGIN,
    NIGHT,
    SMALL_TEXT,
    Canvas,
    Rect,
    fill,
    width_of,
    wrap,
    write,
)
from glsim.rewind.findings import Address, Finding, Line
from glsim.rewind.inspector import Inspector
from glsim.rewind.jobs import Choice
from glsim.rewind.picking import Bounds, bounds_of, shape_at
from glsim.rewind.timeline import Timeline
from glsim.rewind.values import Value
from glsim.support.errors import GlsimError
from glsim.viewer.paused import BAR_HEIGHT

_WIDTH, _LINE, _INDENT, _TEXT = 500.0, 20.0, 14.0, 14.0
_MOST_HEIGHT = 0.6  # of the window. The wheel scrolls the rest.
_QUIET_INK, _CHANGED_INK = RGB(165, 178, 198), RGB(110, 231, 183)
_HINT = "Click a list or object to open it, and a number or vector to plot it."


class InspectorPanel:
    """Shows what the inspector finds or, on the frame where it stopped, a function's variables."""

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self.pinned: tuple[int, Finding] | None = None  # after the number of its frame
        self._finding: Finding | None = None
        self._lines: list[Line] = []
        self._first_line = 0
        self._on_the_right = False
        # The values of the last two frames shown, to see which have changed.
        self._number = 0
        self._values: dict[Address, Value] = {}
        self._values_before: dict[Address, Value] = {}
        self._bounds: Bounds | None = None
        self._bounds_of: tuple[Finding | None, View] | None = None

    def pin(self, number: int, finding: Finding) -> None:
        self.pinned = number, finding

    def close(self) -> None:
        self._inspector.choose(None)
        self.pinned = self._finding = None
        self._lines, self._first_line, self._values, self._values_before = [], 0, {}, {}

    def choose(self, frame: Frame, view: View, cursor: Cursor) -> None:
        self.close()
        self._inspector.choose(Choice(frame.number, shape_at(frame.drawing, view, cursor)))
        self._on_the_right = cursor[0] < 0.5 * view.logical_size[0]

    def update(self, frame: Frame, game_index: int, timeline: Timeline, view: View) -> None:
        if self.pinned and self.pinned[0] == frame.number:
            self._finding = self.pinned[1]
        else:
            self._finding = self._inspector.finding(frame.number, game_index, timeline)
        finding = self._finding
        self._lines = list(finding.lines(self._inspector.opened)) if finding else []
        if values := {line.address: line.value for line in self._lines if line.value}:
            if frame.number != self._number:
                self._number, self._values_before = frame.number, self._values
            self._values = values
        if not self._bounds_of or self._bounds_of[0] is not finding or self._bounds_of[1] != view:
            self._bounds_of = finding, view
            self._bounds = bounds_of(frame.drawing, finding.shapes, view) if finding else None

    def holds(self, canvas: Canvas, cursor: Cursor) -> bool:
        return self._finding is not None and self._rect(canvas).holds(*canvas.point_of(cursor))

    def scroll(self, steps: float) -> None:
        self._first_line -= round(3 * steps)

    def click(self, canvas: Canvas, cursor: Cursor, game_index: int, timeline: Timeline) -> None:
        top = self._rect(canvas).top + MARGIN + len(self._heading(canvas)) * _LINE
        row, shown = int((canvas.point_of(cursor)[1] - top) // _LINE), self._shown_lines(canvas)
        if not (self._finding and 0 <= row < len(shown)):
            return
        line = shown[row]
        if line.can_open:
            self._inspector.opened ^= {line.address}
        elif line.value and line.value.numbers:
            if self.pinned and self._finding is self.pinned[1]:
                raise GlsimError("to plot a value, first click the object or the background")
            self._inspector.plot(
                self._finding, self._number, line.address, game_index, timeline.last
            )

    def free_side(self, canvas: Canvas) -> Rect | None:
        """Return the part of the window beside the panel, if it is open and there is one."""
        width = canvas.width - _WIDTH - MARGIN
        if not self._finding or width < 0.5 * _WIDTH:
            return None
        return Rect(0.0 if self._on_the_right else _WIDTH + MARGIN, 0.0, width, canvas.height)

    def draw_marker(self, canvas: Canvas) -> None:
        """Draw a corner bracket at each corner of the object's bounds."""
        if not (self._finding and self._bounds):
            return
        left, top, right, bottom = (side / canvas.unit for side in self._bounds)
        for color, width in ((NIGHT, 5.0), (HIGHLIGHT, 2.5)):
            for x, inward_x in ((left - 5.0, 1.0), (right + 5.0, -1.0)):
                for y, inward_y in ((top - 5.0, 1.0), (bottom + 5.0, -1.0)):
                    fill(color, _bar_between(x, y, x + 9.0 * inward_x, y, width))
                    fill(color, _bar_between(x, y, x, y + 9.0 * inward_y, width))

    def draw(self, canvas: Canvas) -> None:
        if not self._finding:
            return
        rect, heading, shown = self._rect(canvas), self._heading(canvas), self._shown_lines(canvas)
        fill(NIGHT, rect)
        x, y = rect.left + MARGIN, rect.top + MARGIN + 0.5 * _LINE
        for color, text in heading:
            write(color, text, x, y)
            y += _LINE
        for line in shown:
            self._draw_line(line, x, y, rect.width - 2.0 * MARGIN)
            y += _LINE
        if shown:
            hidden = len(self._lines) - len(shown)
            footer = f"{hidden:,} more lines: turn the wheel here." if hidden else _HINT
            write(_QUIET_INK, footer, x, y, SMALL_TEXT, room=rect.width - 2.0 * MARGIN)

    def _draw_line(self, line: Line, x: float, y: float, room: float) -> None:
        indent = (line.depth + 1) * _INDENT
        if not line.value:
            write(_QUIET_INK, line.label, x + indent - _INDENT, y, SMALL_TEXT)
            return
        if line.can_open:
            _draw_arrow(x + indent - 8.0, y, is_open=line.address in self._inspector.opened)
        column = max(0.3 * room, indent + 0.15 * room)
        write(LIGHT_INK, line.label, x + indent, y, _TEXT, room=column - indent - 6.0)
        note_room = width_of(line.note, SMALL_TEXT) + 8.0 if line.note else 0.0
        before, value = self._values_before.get(line.address, line.value), line.value
        # Compared as text, since NaN equals nothing.
        changed = (before.text, str(before.numbers)) != (value.text, str(value.numbers))
        text = _cut_between_items(value.text, room - column - note_room)
        write(_CHANGED_INK if changed else LIGHT_INK, text, x + column, y, _TEXT)
        write(ALARM, line.note, x + room, y, SMALL_TEXT, "right")

    def _heading(self, canvas: Canvas) -> list[tuple[RGB, str]]:
        assert self._finding
        room = _width(canvas) - 2.0 * MARGIN
        heading = [(HIGHLIGHT, line) for line in wrap(self._finding.title, room, 2)]
        notes = [line for note in self._finding.notes for line in wrap(note, room, 3)]
        return heading + [(_QUIET_INK, line) for line in notes]

    def _shown_lines(self, canvas: Canvas) -> list[Line]:
        most = max(3, int(_MOST_HEIGHT * canvas.height // _LINE) - len(self._heading(canvas)) - 1)
        self._first_line = max(0, min(self._first_line, len(self._lines) - most))
        return self._lines[self._first_line : self._first_line + most]

    def _rect(self, canvas: Canvas) -> Rect:
        shown = len(self._shown_lines(canvas))
        rows = len(self._heading(canvas)) + (shown + 1 if shown else 0)
        width, height = _width(canvas), rows * _LINE + 2.0 * MARGIN
        left = canvas.width - MARGIN - width if self._on_the_right else MARGIN
        return Rect(left, canvas.height - BAR_HEIGHT - MARGIN - height, width, height)


def _width(canvas: Canvas) -> float:
    return min(_WIDTH, canvas.width - 2.0 * MARGIN)


def _cut_between_items(text: str, room: float) -> str:
    """Shorten it at a comma or a space, and so never in the middle of a number."""
    if width_of(text, _TEXT) <= room:
        return text
    while " " in text and width_of(f"{text} ...", _TEXT) > room:
        text = text.rpartition(" ")[0]
    while text.startswith(("'", '"')) and width_of(f"{text} ...", _TEXT) > room:
        text = text[:-1]
    return f"{text} ..."


def _bar_between(x0: float, y0: float, x1: float, y1: float, width: float) -> Rect:
    half = 0.5 * width
    return Rect(min(x0, x1) - half, min(y0, y1) - half, abs(x1 - x0) + width, abs(y1 - y0) + width)


def _draw_arrow(x: float, y: float, *, is_open: bool) -> None:
    if is_open:
        drawFilledTriangle(HIGHLIGHT, (x - 4.0, y - 3.0), (x + 4.0, y - 3.0), (x, y + 4.0))
    else:
        drawFilledTriangle(HIGHLIGHT, (x - 3.0, y - 4.0), (x - 3.0, y + 4.0), (x + 4.0, y))
