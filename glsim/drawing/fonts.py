"""Which fonts there are, what characters they have, and a glyph at any size."""

import functools
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from glsim.support.errors import warn_once
from glsim.support.files import find_file

# Pillow looks these up in the system's font folders: Windows, macOS, then Linux.
KOREAN_FONTS = ("malgun.ttf", "AppleSDGothicNeo.ttc", "NanumGothic.ttf", "NotoSansCJK-Regular.ttc")
SYMBOL_FONTS = ("segoeui.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf")
MATH_FONTS = ("seguisym.ttf", "Apple Symbols.ttf", "DejaVuMathTeXGyre.ttf")

BUILT_IN = ""  # Pillow's own font, which makes ASCII look the same on every machine.
_MEASURING_SIZE = 256
_NO_CHARACTER = "\uffff"


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character's measures in ems, from its place on the baseline, with y upward."""

    character: str
    font: str
    advance: float
    box: tuple[float, float, float, float] | None  # Its ink: left, bottom, right, top.


@functools.lru_cache(maxsize=64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # Pillow has its other layout only on some machines, and text should be the same on all.
    basic = ImageFont.Layout.BASIC
    font = (
        ImageFont.truetype(name, size, layout_engine=basic)
        if name
        else ImageFont.load_default(size)
    )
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


def find_font(name: str | os.PathLike[str]) -> str:
    """Return the path of a font that lies beside the program, or is installed."""
    return _find_font(os.fspath(name), Path.cwd(), sys.modules.get("__main__"))


@functools.lru_cache(maxsize=64)  # A game asks in every frame.
def _find_font(name: str, *_whereabouts: object) -> str:
    try:
        path = find_file(name)
    except FileNotFoundError:
        if name and (installed := _installed((name,))):
            return installed
        raise
    try:
        # Not truetype(), which would take an installed font in place of a damaged one.
        ImageFont.FreeTypeFont(path, _MEASURING_SIZE).getmask("H")
    except OSError as reason:
        raise ValueError(
            f"cannot load the font {path}: {reason}. It must be a whole ttf, otf or ttc file "
            "with outlines, which colour emoji fonts lack."
        ) from None
    return str(path)


def typefaces(first: str) -> Iterator[str]:
    """Yield the fonts to try, best first. Those of the system are sought only when needed."""
    yield from dict.fromkeys([first, BUILT_IN])
    yield from filter(None, map(_installed, (KOREAN_FONTS, SYMBOL_FONTS, MATH_FONTS)))


@functools.lru_cache(maxsize=65536)
def has(name: str, character: str) -> bool:
    font = _font(name, 24)
    mask, missing = bytes(font.getmask(character)), bytes(font.getmask(_NO_CHARACTER))
    # Some fonts list characters that they draw nothing for.
    return character == " " or (mask != missing and any(mask) != character.isspace())


def _warn_of_boxes() -> None:
    if _installed(KOREAN_FONTS):
        warn_once("some text shows as boxes: it has characters, such as emoji, that no font has")
    else:
        warn_once(
            "no Korean font was found, so some text shows as boxes: "
            "install one (on Debian or Ubuntu, the package fonts-nanum)"
        )


@functools.lru_cache(maxsize=16384)
def glyph_of(character: str, name: str = BUILT_IN) -> Glyph:
    if not has(name, character):
        _warn_of_boxes()
        name = BUILT_IN
    font, em = _font(name, _MEASURING_SIZE), _MEASURING_SIZE
    # The font's own box reaches to the baseline and the pen, which a mark's ink does not.
    mask, (x, y) = font.getmask2(character, "L", anchor="ls")
    box = None
    if ink := mask.getbbox():
        left, top, right, bottom = ink
        box = ((x + left) / em, -(y + bottom) / em, (x + right) / em, -(y + top) / em)
    return Glyph(character, name, font.getlength(character) / em, box)


def rasterise(glyph: Glyph, size: int, box: tuple[int, int, int, int]) -> Image.Image:
    """Return the glyph's coverage inside `box`, at `size` pixels to the em."""
    left, bottom, right, top = box
    coverage = Image.new("L", (right - left, top - bottom))
    ImageDraw.Draw(coverage).text(
        (-left, top), glyph.character, fill=255, font=_font(glyph.font, size), anchor="ls"
    )
    return coverage
