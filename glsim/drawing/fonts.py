"""Which font draws a character, and its glyph at any size."""

import functools
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from glsim.errors import warn_once

# Pillow looks these up in the system's font folders: Windows, macOS, then Linux.
KOREAN_FONTS = ("malgun.ttf", "AppleSDGothicNeo.ttc", "NanumGothic.ttf", "NotoSansCJK-Regular.ttc")
SYMBOL_FONTS = ("segoeui.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf")

_BUILT_IN = ""  # Pillow's own font, which makes ASCII look the same on every machine.
_MEASURING_SIZE = 256
_NO_CHARACTER = "\uffff"


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character's measures in ems, from its place on the baseline, with y upward."""

    character: str
    font: str
    advance: float
    box: tuple[float, float, float, float] | None  # left, bottom, right, top; None if blank


@functools.lru_cache(maxsize=64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(name, size) if name else ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@functools.cache
def _installed(names: tuple[str, ...]) -> str | None:
    for name in names:
        try:
            return str(_font(name, _MEASURING_SIZE).path)
        except OSError:
            continue
    return None


def _has(name: str, character: str) -> bool:
    font = _font(name, 24)
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))


def _font_for(character: str) -> str:
    if character.isascii():
        return _BUILT_IN
    for names in (KOREAN_FONTS, SYMBOL_FONTS):
        if (name := _installed(names)) and _has(name, character):
            return name
    if _has(_BUILT_IN, character):
        return _BUILT_IN
    if _installed(KOREAN_FONTS):
        warn_once("some text shows as boxes: it has characters, such as emoji, that no font has")
    else:
        warn_once(
            "no Korean font was found, so some text shows as boxes: "
            "install one (on Debian or Ubuntu, the package fonts-nanum)"
        )
    return _BUILT_IN


@functools.lru_cache(maxsize=16384)
def glyph_of(character: str) -> Glyph:
    name = _font_for(character)
    font = _font(name, _MEASURING_SIZE)
    left, top, right, bottom = (
        part / _MEASURING_SIZE for part in font.getbbox(character, anchor="ls")
    )
    box = (left, -bottom, right, -top) if bottom > top else None
    return Glyph(character, name, font.getlength(character) / _MEASURING_SIZE, box)


def rasterise(glyph: Glyph, size: int, box: tuple[int, int, int, int]) -> Image.Image:
    """Return the glyph's coverage inside `box`, at `size` pixels to the em."""
    left, bottom, right, top = box
    coverage = Image.new("L", (right - left, top - bottom))
    ImageDraw.Draw(coverage).text(
        (-left, top), glyph.character, fill=255, font=_font(glyph.font, size), anchor="ls"
    )
    return coverage
