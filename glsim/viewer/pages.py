"""The viewer's text: the help page, an error, and short notices."""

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
from glsim.viewer.paused import BAR_HEIGHT

_LINE, _PADDING = 21.0, 22.0

KEYS = (
    ("F1", "show or hide this help"),
    ("F2", "pause or play"),
    ("F3", "step one frame"),
    ("F5", "restart the program"),
    ("F6, F7", "slower, faster"),
    ("F8", "save a screenshot"),
    ("F9", "start or stop recording a GIF"),
    ("G", "show or hide the grid"),
    ("Esc", "quit"),
    ("Left, Right", "while paused: a frame back or forward"),
    ("Down, Up", "while paused: a second back or forward"),
    ("Wheel, drag", "while paused: zoom and pan, or drag the timeline"),
)


def draw_help(canvas: Canvas, about: str, figures: str) -> None:
    width = min(760.0, canvas.width - 2.0 * MARGIN)
    text_room = width - 2.0 * _PADDING
    rows = int((canvas.height - 2.0 * _PADDING) // _LINE) - len(KEYS) - 4
    intro = [*wrap(about, text_room, max(rows, 1)), ""] if about else []
    footer = ["", *wrap(figures, text_room, 2)]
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
    # The end of a traceback says what went wrong. Carets would not line up in this font.
    lines = [
        (LIGHT_INK if line.startswith((" ", "Traceback")) else ALARM, piece)
        for line in error.splitlines()[-rows:]
        if line.strip(" ^~")
        for piece in wrap(line, canvas.width - 2.0 * _PADDING, 8)
    ]
    for row, (color, line) in enumerate(lines[-rows:]):
        write(color, line, _PADDING, 3.0 * _PADDING + row * _LINE)


def draw_notice(canvas: Canvas, notice: str) -> None:
    notice = shorten(notice, canvas.width - 60.0)
    width = text_width(notice) * TEXT_SIZE + 28.0
    panel = Rect(0.5 * (canvas.width - width), canvas.height - BAR_HEIGHT - 44.0, width, 34.0)
    fill(NIGHT, panel)
    write(LIGHT_INK, notice, 0.5 * canvas.width, panel.top + 17.0, align="center")
