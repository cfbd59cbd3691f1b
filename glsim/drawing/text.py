"""drawText, and the laying out of its lines. The renderer makes the glyphs at their size."""

import functools
import os
import sys
import zlib
from struct import Struct
from typing import Literal, NamedTuple

import numpy as np

from glsim.colors import ColorLike
from glsim.drawing.arguments import DefaultSize, as_color, as_number, wrong
from glsim.drawing.draw_list import TEXT
from glsim.drawing.fonts import BUILT_IN, find_font, glyph_of, has
from glsim.drawing.line_breaks import split_lines
from glsim.drawing.pen import add_asset
from glsim.drawing.typesetting import set_line
from glsim.vectors import vec2

MAX_TEXT_LENGTH = 20_000
_SIZE = DefaultSize(0.1)
_SHORT_TEXT = 100  # characters

# In ems.
LINE_SPACING = 1.3
_CAPITAL_HEIGHT = 0.72

# A glyph's number, and its place on the baseline in ems.
LETTER = np.dtype([("glyph", "i8"), ("x", "f8"), ("y", "f8")])
_pack_letter = Struct("qdd").pack

_ALIGN = {"left": 0.0, "center": 0.5, "right": 1.0}
_VALIGN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


class Label(NamedTuple):
    """One drawText's text and layout, as the draw list keeps it."""

    text: str
    align: float
    valign: float
    font: str = BUILT_IN
    width: float | None = None  # In ems. Longer lines wrap.

    @property
    def nbytes(self) -> int:
        return sys.getsizeof(self) + sys.getsizeof(self.text)

    @property
    def fingerprint(self) -> int:
        """A checksum of the content that is the same in every run, wherever the font lies."""
        font = os.path.basename(self.font)  # noqa: PTH119
        content = (self.text, self.align, self.valign, font, self.width)
        return zlib.crc32(ascii(content).encode())


def drawText(
    color: ColorLike,
    text: object,
    size: float = _SIZE,
    align: Literal["left", "center", "right"] = "center",
    valign: Literal["top", "middle", "bottom"] = "middle",
    font: str | os.PathLike[str] | None = None,
    *,
    width: float | None = None,
) -> None:
    """Draw text at the origin: `drawText(Colors.black, f"Score: {score}", 0.2, align="left")`.

    Args:
        color: Such as `Colors.red` or `RGB(255, 0, 0)`.
        text: A string, or anything that `print` takes. A newline starts another line.
        size: The font's size (its em), in drawing units. A capital is about 0.7 of it high.
            The default follows setView(), so it looks the same in any view.
        align: Which side of each line lies at the origin.
        valign: Which part of the whole text lies at the origin: the top of the first line's
            capitals, the last line's baseline, or the middle between them.
        font: A ttf, otf or ttc file, beside the program or installed. A word that it cannot
            spell is drawn in another font.
        width: The most that a line may be wide, in drawing units. A longer line wraps between
            words, or inside a word that is too long by itself.
    """
    packed = as_color("drawText", "color", color)
    size = as_number("drawText", "size", size)
    across, down = _chosen("align", align, _ALIGN), _chosen("valign", valign, _VALIGN)
    label = _label("drawText", text, across, down, font, width, size)
    add_asset(TEXT, packed, size, size, label)


def getTextSize(
    text: object,
    size: float = _SIZE,
    font: str | os.PathLike[str] | None = None,
    *,
    width: float | None = None,
) -> vec2:
    """Return the width and height that drawText gives this `text`, `size`, `font` and `width`.

    They are in drawing units, before any transform. The height runs from the top of the first
    line's capitals to the last line's baseline, so leave a margin for tails and accents:

        width, height = getTextSize("Play", 0.2)
        drawFilledBox(Colors.gold, width + 0.1, height + 0.15)
        drawText(Colors.black, "Play", 0.2)
    """
    size = abs(as_number("getTextSize", "size", size))
    across, down = _extent(_label("getTextSize", text, 0.0, 0.0, font, width, size))
    return vec2(across * size, down * size)


def _chosen(name: str, value: object, choices: dict[str, float]) -> float:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"drawText: {name} must be one of {list(choices)}, not {value!r}")
    return choices[value]


def _label(
    call: str, text: object, align: float, valign: float, font: object, width: object, size: float
) -> Label:
    if font is not None and not isinstance(font, str | os.PathLike):
        raise wrong(call, "font", 'the name of a font file, such as "pixel.ttf"', font)
    path = BUILT_IN if font is None else find_font(font)
    ems = None if width is None else _width_in_ems(call, width, size)
    if len(string := str(text)) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"{call}: text has at most {MAX_TEXT_LENGTH:,} characters, "
            f"not {len(string):,}: draw the part that is on screen"
        )
    return Label(string, align, valign, path, ems)


def _width_in_ems(call: str, width: object, size: float) -> float | None:
    units = as_number(call, "width", width)
    if not units > 0.0:
        raise ValueError(f"{call}: width must be above 0, or None for no wrapping, not {width!r}")
    return units / abs(size) if abs(size) > 0.0 else None


def text_width(line: str) -> float:
    """Return the width of one line, in ems."""
    return _extent(Label(line, 0.0, 0.0))[0]


@functools.cache
def _capital_height(font: str) -> float:
    box = glyph_of("H", font).box if font != BUILT_IN and has(font, "H") else None
    return box[3] if box else _CAPITAL_HEIGHT


def _height(lines: int, font: str) -> float:
    return _capital_height(font) + LINE_SPACING * (lines - 1) if lines else 0.0


@functools.lru_cache(maxsize=1024)
def _extent(label: Label) -> tuple[float, float]:
    lines = split_lines(label.text, label.font, label.width)
    widths = [set_line(line, label.font)[1] for line in lines]
    return max(widths, default=0.0), _height(len(widths), label.font)


def lay_out(label: Label) -> bytes:
    """Return a LETTER for each visible glyph."""
    return _short_layout(label) if len(label.text) <= _SHORT_TEXT else _long_layout(label)


def _layout(label: Label) -> bytes:
    text, align, valign, font, widest = label
    lines = split_lines(text, font, widest)
    baseline = valign * _height(len(lines), font) - _capital_height(font)
    letters = []
    for line in lines:
        glyphs, width = set_line(line, font)
        left = -align * width
        for glyph, x, y in glyphs:
            letters.append(_pack_letter(glyph.number, left + x, baseline + y))
        baseline -= LINE_SPACING
    return b"".join(letters)


# A frame may have thousands of names or numbers, but to keep as many pages would fill memory.
_short_layout = functools.lru_cache(maxsize=8192)(_layout)
_long_layout = functools.lru_cache(maxsize=128)(_layout)
