"""The viewer's text: the help page, an error, and short notices."""

from glsim.colors import RGB
from glsim.drawing.text import text_width
from glsim.overlay.canvas import (
    ALARM,
    HIGHLIGHT,
    LIGHT_INK,
    MARGIN,
    NIGHT,
    TEXT_SIZE,
    Canvas,
    Rect,
    fill,
    shorten,
    wrap,
    write,
)
from glsim.rewind.inspection import Finding
from glsim.viewer.paused import BAR_HEIGHT

_LINE, _PADDING = 21.0, 22.0
_QUIET_INK = RGB(165, 178, 198)

KEYS = (
    ("F1", "show or hide this help"),
    ("F2", "pause or play"),
    ("F3", "step one frame"),
    ("F4", "clear the ghost of the old future, and the inspector"),
    ("F5", "restart the program"),
    ("F6, F7", "slower, faster"),
    ("F8", "save a screenshot"),
    ("F9", "start or stop recording a GIF"),
    ("G", "show or hide the grid"),
    ("Esc", "quit"),
    ("Left, Right", "while paused: a frame back or forward"),
    ("Down, Up", "while paused: a second back or forward"),
    ("Wheel, drag", "while paused: zoom and pan, or drag the timeline"),
    ("Enter", "while paused: go on from the frame shown"),
    ("Click", "while paused: what drew this, and what it holds"),
)


def draw_help(canvas: Canvas, about: str, figures: str, viewer_keys: bool) -> None:
    if not viewer_keys:
        figures = f"This game keeps Esc, G and the F-keys: hold Shift with an F-key.\n{figures}"
    width = min(760.0, canvas.width - 2.0 * MARGIN)
    text_room = width - 2.0 * _PADDING
    rows = int((canvas.height - 2.0 * _PADDING) // _LINE) - len(KEYS) - 5
    intro = [*wrap(about, text_room, max(rows, 1)), ""] if about else []
    footer = ["", *wrap(figures, text_room, 3)]
    height = (len(intro) + len(KEYS) + len(footer)) * _LINE + 2.0 * _PADDING
    page = Rect(
        0.5 * (canvas.width - width), max(0.0, 0.5 * (canvas.height - height)), width, height
    )
    fill(NIGHT, page)

    x, y = page.left + _PADDING, page.top + _PADDING + 0.5 * _LINE
    for row, line in enumerate(intro):
        write(LIGHT_INK, line, x, y + row * _LINE)
    for row, (key, meaning) in enumerate(KEYS, len(intro)):
        write(HIGHLIGHT, key, x, y + row * _LINE)
        write(LIGHT_INK, meaning, x + 115.0, y + row * _LINE)
    for row, line in enumerate(footer, len(intro) + len(KEYS)):
        write(HIGHLIGHT, line, x, y + row * _LINE)


def draw_error(canvas: Canvas, error: str, remedy: str) -> None:
    fill(NIGHT, Rect(0.0, 0.0, canvas.width, canvas.height))
    write(HIGHLIGHT, f"{remedy} Esc quits.", _PADDING, _PADDING + 8.0, 18.0)
    rows = max(1, int((canvas.height - 4.0 * _PADDING) // _LINE))
    for row, (color, line) in enumerate(_traceback_lines(canvas, error, rows)):
        write(color, line, _PADDING, 3.0 * _PADDING + row * _LINE)


def draw_failure(canvas: Canvas, error: str) -> None:
    """Show the end of a traceback over the top of a paused frame."""
    lines = _traceback_lines(canvas, error, max(2, int(0.35 * canvas.height // _LINE)))
    fill(NIGHT, Rect(0.0, 0.0, canvas.width, len(lines) * _LINE + _PADDING))
    for row, (color, line) in enumerate(lines):
        write(color, line, _PADDING, _PADDING + row * _LINE)


def _traceback_lines(canvas: Canvas, error: str, rows: int) -> list[tuple[RGB, str]]:
    # The end of a traceback says what went wrong. Carets would not line up in this font.
    return [
        (LIGHT_INK if line.startswith((" ", "Traceback")) else ALARM, piece)
        for line in error.splitlines()[-2 * rows :]
        if line.strip(" ^~")
        for piece in wrap(line, canvas.width - 2.0 * _PADDING, 8)
    ][-rows:]


def draw_finding(canvas: Canvas, finding: Finding) -> None:
    """Show what a click found, in the lower corner that is further from it."""
    width = min(470.0, canvas.width - 2.0 * MARGIN)
    room, bottom = width - 2.0 * MARGIN, canvas.height - BAR_HEIGHT - MARGIN
    heading = [(HIGHLIGHT, finding.title)]
    heading += [(_QUIET_INK, line) for note in finding.notes for line in wrap(note, room, 2)]
    rows = [(LIGHT_INK, *row) for row in finding.members.items()]
    rows += [(_QUIET_INK, *row) for row in finding.variables.items()]
    most = max(1, int((bottom - 3.0 * MARGIN) // _LINE) - len(heading))
    if len(rows) > most:
        rows[most - 1 :] = [(_QUIET_INK, "...", f"and {len(rows) - most + 1} more")]
    height = (len(heading) + len(rows)) * _LINE + 2.0 * MARGIN
    left = canvas.width - MARGIN - width if finding.on_the_right else MARGIN
    fill(NIGHT, Rect(left, bottom - height, width, height))
    x, y = left + MARGIN, bottom - height + MARGIN + 0.5 * _LINE
    for index, (color, line) in enumerate(heading):
        write(color, line, x, y + index * _LINE)
    for index, (color, name, value) in enumerate(rows, len(heading)):
        write(color, name, x, y + index * _LINE, room=0.27 * room)
        value = shorten(value, 0.7 * room, 13.0)
        write(color, value, x + 0.3 * room, y + index * _LINE, room=0.7 * room)


def draw_notices(canvas: Canvas, notices: list[str]) -> None:
    lines = [line for notice in notices for line in wrap(notice, canvas.width - 60.0, 4)]
    width = max(map(text_width, lines)) * TEXT_SIZE + 28.0
    height = len(lines) * _LINE + 13.0
    panel = Rect(
        0.5 * (canvas.width - width), canvas.height - BAR_HEIGHT - MARGIN - height, width, height
    )
    fill(NIGHT, panel)
    for row, line in enumerate(lines):
        write(LIGHT_INK, line, 0.5 * canvas.width, panel.top + 17.0 + row * _LINE, align="center")
