"""Which fonts there are, what characters they have, and a glyph at any size."""

import functools
import math
import os
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from glsim.drawing import installed_fonts
from glsim.support.errors import warn_once
from glsim.support.files import find_file

# The files that Windows, macOS and Linux have, in that order.
KOREAN_FONTS = ("malgun.ttf", "AppleSDGothicNeo.ttc", "NanumGothic.ttf", "NotoSansCJK-Regular.ttc")
SYMBOL_FONTS = ("segoeui.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf")
MATH_FONTS = ("seguisym.ttf", "Apple Symbols.ttf", "DejaVuMathTeXGyre.ttf")

BUILT_IN = ""  # Pillow's own font, which makes ASCII look the same on every machine.
_MEASURING_SIZE = 256
_NO_CHARACTER = "\uffff"
# A variable font starts at whatever style its maker chose, often the thinnest.
_REGULAR_STYLE = {b"weight": 400, b"wght": 400, b"width": 100, b"wdth": 100}
_FINEST_PIXEL_GRID = 48
# A font that lacks ² or ₁ draws its own 2 or 1 this small and this high, in ems. Borrowed ones
# differ in size from digit to digit, and those of Korean fonts are too small to read.
_SCRIPT_SCALE = 0.7
_SCRIPT_RISE = {"<super>": 0.33, "<sub>": -0.15}


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character's measures in ems, from its place on the baseline, with y upward."""

    character: str
    font: str
    advance: float
    box: tuple[float, float, float, float] | None  # Its ink: left, bottom, right, top.
    number: int = field(compare=False)  # its place in GLYPHS


GLYPHS: list[Glyph] = []  # all that have been measured


@functools.lru_cache(maxsize=64)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    if name == BUILT_IN:
        built_in = ImageFont.load_default(size)
        assert isinstance(built_in, ImageFont.FreeTypeFont)
        return built_in
    # Pillow has its other layout only on some machines, and text should be the same on all.
    font = ImageFont.FreeTypeFont(name, size, layout_engine=ImageFont.Layout.BASIC)
    _choose_regular_style(font)
    return font


def _choose_regular_style(font: ImageFont.FreeTypeFont) -> None:
    try:
        axes = font.get_variation_axes()
    except OSError:  # It is not a variable font.
        return
    values: list[float] = []
    for axis in axes:
        wanted = _REGULAR_STYLE.get((axis["name"] or b"").lower(), axis["default"] or 0)
        values.append(min(max(wanted, axis["minimum"] or 0), axis["maximum"] or 0))
    font.set_variation_by_axes(values)


@functools.cache
def _installed(names: tuple[str, ...]) -> str | None:
    path = installed_fonts.with_file_name(names)
    return str(path) if path else None


def find_font(name: str | os.PathLike[str]) -> str:
    """Return the path of a font that lies beside the program, or is installed."""
    return _find_font(os.fspath(name), Path.cwd(), sys.modules.get("__main__"))


@functools.lru_cache(maxsize=64)  # A game asks in every frame.
def _find_font(name: str, *_whereabouts: object) -> str:
    try:
        path = find_file(name)
    except FileNotFoundError as error:
        file_name = PureWindowsPath(name).name
        installed = installed_fonts.with_file_name([file_name])
        installed = installed or installed_fonts.with_family_name(name)
        if not installed:
            raise FileNotFoundError(f"{error} No installed font has that name either.") from None
        path = installed
    try:
        ImageFont.FreeTypeFont(path, _MEASURING_SIZE).getmask("H")
    except OSError as reason:
        raise ValueError(
            f"cannot load the font {path}: {reason}. It must be a whole ttf, otf or ttc file "
            "with outlines, which bitmap-only fonts and colour emoji fonts lack."
        ) from None
    return str(path)


def typefaces(first: str) -> Iterator[str]:
    """Yield the fonts to try, best first. Those of the system are sought only when needed."""
    yield from dict.fromkeys([first, BUILT_IN])
    yield from filter(None, map(_installed, (KOREAN_FONTS, SYMBOL_FONTS, MATH_FONTS)))


def has(name: str, character: str) -> bool:
    """Return whether the font can draw the character."""
    return _has_glyph(name, _drawn_as(name, character)[0])


@functools.lru_cache(maxsize=65536)
def _drawn_as(name: str, character: str) -> tuple[str, float, float]:
    """Return the font's character that stands for this one, its scale and its rise in ems."""
    match unicodedata.decomposition(character).split():
        case [kind, code] if kind in _SCRIPT_RISE and not _has_glyph(name, character):
            plain = chr(int(code, 16)).replace("\N{MINUS SIGN}", "-")
            if _has_glyph(name, plain):
                return plain, _SCRIPT_SCALE, _SCRIPT_RISE[kind]
    return character, 1.0, 0.0


@functools.lru_cache(maxsize=65536)
def _has_glyph(name: str, character: str) -> bool:
    font = _font(name, 24)
    mask, missing = bytes(font.getmask(character)), bytes(font.getmask(_NO_CHARACTER))
    # Some fonts list characters that they draw nothing for.
    return character == " " or (mask != missing and any(mask) != character.isspace())


@functools.lru_cache(maxsize=64)
def pixel_grid(name: str) -> int | None:
    """Return how many pixels a pixel font has to the em, or None for any other font.

    A pixel font is made of squares, so the edges of its letters lie on one grid, but for a slip
    or two of its maker's.
    """
    if name == BUILT_IN:
        return None
    size = 1024
    edges: list[int] = []
    for letter in "ISa2가":
        if has(name, letter):
            mask, (left, top) = _font(name, size).getmask2(letter, "L", anchor="ls")
            levels = np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])
            ink = np.pad(levels > 127, 1)
            edges += (left + np.flatnonzero(np.diff(ink, axis=1).any(axis=0))).tolist()
            edges += (top + np.flatnonzero(np.diff(ink, axis=0).any(axis=1))).tolist()
    for grid in range(4, _FINEST_PIXEL_GRID + 1):
        step = size / grid
        on_grid = [edge for edge in edges if abs(math.remainder(edge, step)) <= 2.0]
        if len(on_grid) > 0.9 * len(edges):
            return grid
    return None


def _warn_of_boxes() -> None:
    if _installed(KOREAN_FONTS):
        warn_once("some text shows as boxes: it has characters, such as emoji, that no font has")
    else:
        warn_once(
            "no Korean font was found, so some text shows as boxes: "
            "install one (on Debian or Ubuntu, the package fonts-nanum)"
        )


@functools.cache
def glyph_of(character: str, name: str = BUILT_IN) -> Glyph:
    if not has(name, character):
        _warn_of_boxes()
        name = BUILT_IN
    # Measures come in whole pixels, so a pixel font's are exact at a multiple of its grid.
    em = _MEASURING_SIZE - _MEASURING_SIZE % (pixel_grid(name) or 1)
    drawn, scale, rise = _drawn_as(name, character)
    font = _font(name, em * scale)
    # The font's own box reaches to the baseline and the pen, which a mark's ink does not.
    mask, (x, y) = font.getmask2(drawn, "L", anchor="ls")
    box = None
    if ink := mask.getbbox():
        left, top, right, bottom = ink
        box = ((x + left) / em, rise - (y + bottom) / em, (x + right) / em, rise - (y + top) / em)
    GLYPHS.append(Glyph(character, name, font.getlength(drawn) / em, box, len(GLYPHS)))
    return GLYPHS[-1]


def rasterise(glyph: Glyph, size: int, box: tuple[int, int, int, int]) -> Image.Image:
    """Return the glyph's coverage inside `box`, at `size` pixels to the em."""
    # At a small size, hinting would move a pixel font's edges off its grid.
    factor = max(1, _MEASURING_SIZE // size) if pixel_grid(glyph.font) else 1
    left, bottom, right, top = (side * factor for side in box)
    coverage = Image.new("L", (right - left, top - bottom))
    drawn, scale, rise = _drawn_as(glyph.font, glyph.character)
    font = _font(glyph.font, size * factor * scale)
    pen = (-left, top - rise * size * factor)
    ImageDraw.Draw(coverage).text(pen, drawn, fill=255, font=font, anchor="ls")
    return coverage.reduce(factor)
