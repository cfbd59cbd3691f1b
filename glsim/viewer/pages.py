"""The viewer's text: the help page and errors."""

from glsim.colors import RGB
from glsim.overlay.canvas import (
    ALARM,
    HIGHLIGHT,
    LIGHT_INK,
    MARGIN,
    NIGHT,
    Canvas,
    Rect,
    fill,
    wrap,
    write,
)

_LINE, _PADDING = 21.0, 22.0


def draw_help(
    canvas: Canvas, about: str, keys: list[tuple[str, str]], figures: str, viewer_keys: bool
) -> None:
    if not viewer_keys:
        figures = f"This game keeps Esc, G and the F-keys: hold Shift with an F-key.\n{figures}"
    width = min(760.0, canvas.width - 2.0 * MARGIN)
    text_room = width - 2.0 * _PADDING
    rows = int((canvas.height - 2.0 * _PADDING) // _LINE) - len(keys) - 5
    intro = [*wrap(about, text_room, max(rows, 1)), ""] if about else []
    footer = ["", *wrap(figures, text_room, 3)]
    height = (len(intro) + len(keys) + len(footer)) * _LINE + 2.0 * _PADDING
    page = Rect(
        0.5 * (canvas.width - width), max(0.0, 0.5 * (canvas.height - height)), width, height
    )
    fill(NIGHT, page)

    x, y = page.left + _PADDING, page.top + _PADDING + 0.5 * _LINE
    for row, line in enumerate(intro):
        write(LIGHT_INK, line, x, y + row * _LINE)
    for row, (key, meaning) in enumerate(keys, len(intro)):
        write(HIGHLIGHT, key, x, y + row * _LINE)
        write(LIGHT_INK, meaning, x + 115.0, y + row * _LINE)
    for row, line in enumerate(footer, len(intro) + len(keys)):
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
