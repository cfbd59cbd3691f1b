"""drawText, and the laying out of its lines. The renderer makes the glyphs at their size."""

import functools
import sys
import unicodedata
from dataclasses import dataclass
from typing import Literal

from pyglm import glm

from glsim.colors import ColorLike
from glsim.drawing.arguments import as_color, as_number
from glsim.drawing.draw_list import TEXT
from glsim.drawing.fonts import Glyph, glyph_of
from glsim.drawing.pen import add_shape, asset_index, pen

MAX_TEXT_LENGTH = 20_000

# In ems.
LINE_SPACING = 1.3
_CAPITAL_HEIGHT = 0.72

_ALIGN = {"left": 0.0, "center": 0.5, "right": 1.0}
_VALIGN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    align: float
    valign: float

    @property
    def nbytes(self) -> int:
        return sys.getsizeof(self) + sys.getsizeof(self.text)


def drawText(
    color: ColorLike,
    text: object,
    size: float = 0.1,
    align: Literal["left", "center", "right"] = "center",
    valign: Literal["top", "middle", "bottom"] = "middle",
) -> None:
    """Draw `text` at the origin, with an em of `size`. The alignments say which part lies there."""
    packed = as_color("drawText", "color", color)
    size = as_number("drawText", "size", size)
    for name, value, choices in (("align", align, _ALIGN), ("valign", valign, _VALIGN)):
        if not isinstance(value, str) or value not in choices:
            raise ValueError(f"drawText: {name} must be one of {list(choices)}, not {value!r}")
    label = Label(str(text), _ALIGN[align], _VALIGN[valign])
    if len(label.text) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"drawText: text has at most {MAX_TEXT_LENGTH:,} characters, "
            f"not {len(label.text):,}: draw the part that is on screen"
        )
    matrix = glm.scale(pen.matrix, glm.vec2(size))
    add_shape(TEXT, matrix, packed, size=(asset_index(label), 0, 0, 0))


def _glyphs(line: str) -> list[Glyph]:
    # Composed, or Hangul from a Mac falls into loose letters.
    composed = unicodedata.normalize("NFC", line).expandtabs(4)
    return [glyph_of(c) for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs")]


def text_width(line: str) -> float:
    """Return the width of one line, in ems."""
    return sum(glyph.advance for glyph in _glyphs(line))


@functools.lru_cache(maxsize=256)
def lay_out(label: Label) -> list[tuple[Glyph, float, float]]:
    """Return each visible glyph, with its place on the baseline in ems."""
    lines = label.text.splitlines()
    height = _CAPITAL_HEIGHT + LINE_SPACING * (len(lines) - 1)
    placed = []
    for row, line in enumerate(lines):
        x = -label.align * text_width(line)
        y = label.valign * height - _CAPITAL_HEIGHT - LINE_SPACING * row
        for glyph in _glyphs(line):
            if glyph.box:
                placed.append((glyph, x, y))
            x += glyph.advance
    return placed
