"""Turning text into a picture for each glyph, at the resolution that this view needs."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from glsim.drawing.draw_list import IMAGE, PIXEL_ART, TEXT, Points, Shapes
from glsim.drawing.fonts import GLYPHS, Glyph, pixel_grid, rasterise
from glsim.drawing.text import LETTER, Label, lay_out
from glsim.drawing.viewport import View
from glsim.render.instances import Indices, Placement, distinct, spread, taken

_SMALLEST_GLYPH, _LARGEST_GLYPH = 8, 1024  # pixels to the em


class GlyphPicture(NamedTuple):
    """A glyph at one size. It is rasterised only when the atlas lacks it."""

    glyph: Glyph
    em: int
    box: tuple[int, int, int, int]  # left, bottom, right, top, in its own pixels

    @classmethod
    def of(cls, glyph: Glyph, em: int) -> "GlyphPicture":
        assert glyph.box
        left, bottom, right, top = (int(side * em) for side in glyph.box)
        margin = 2 + em // 128  # The box was measured at another size.
        return cls(glyph, em, (left - margin, bottom - margin, right + margin, top + margin))

    @property
    def size(self) -> tuple[int, int]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    @property
    def pixels(self) -> Image.Image:
        return Image.merge("RGBa", [rasterise(*self)] * 4)


def spell_out(
    shapes: Shapes, placement: Placement, assets: tuple[Any, ...], view: View
) -> tuple[Shapes, Placement, tuple[Any, ...]]:
    """Put a picture for each glyph that shows in the place of each TEXT, and add it to `assets`."""
    texts = np.flatnonzero(shapes["kind"] == TEXT)
    if not len(texts):
        return shapes, placement, assets
    layouts = [lay_out(asset) if type(asset) is Label else b"" for asset in assets]
    letters, label = np.frombuffer(b"".join(layouts), LETTER), shapes["index"][texts]
    lengths = np.array(list(map(len, layouts))) // LETTER.itemsize
    text, place = spread(lengths[label])
    letters = letters.take((lengths.cumsum() - lengths)[label][text] + place)
    x_axis, y_axis, origin = placement.take(texts[text], axis=1)
    origin += x_axis * letters["x"] + y_axis * letters["y"]
    middle = 0.5 * complex(*view.size)
    shows = np.flatnonzero(abs(origin - middle) < abs(middle) + 2.0 * (abs(x_axis) + abs(y_axis)))
    text, x_axis, y_axis = text[shows], x_axis[shows], y_axis[shows]

    # Between 1.4 and 2 texels to a pixel, in steps, so that growing text makes few sizes.
    texels = np.clip(2.0 * np.maximum(abs(x_axis), abs(y_axis)), _SMALLEST_GLYPH, _LARGEST_GLYPH)
    em = np.exp2(np.floor(2.0 * np.log2(texels)) / 2.0).astype(np.intp)
    numbers, glyph = distinct(letters["glyph"][shows])
    glyphs = [GLYPHS[number] for number in numbers]
    grids = np.array([pixel_grid(each.font) or 0 for each in glyphs], np.intp)
    crisp_em = _crisp_em(grids[glyph], x_axis, y_axis) if grids.any() else 0 * em
    em = np.where(crisp_em, crisp_em, em)
    ems, size = distinct(em)
    versions, version = distinct(glyph * len(ems) + size)
    pictures = [GlyphPicture.of(glyphs[v // len(ems)], ems[v % len(ems)]) for v in versions]
    boxes = np.reshape([[side / p.em for side in p.box] for p in pictures], (-1, 4))
    left, bottom, right, top = boxes.T.take(version, axis=1)

    copies = np.ones(len(shapes), np.intp)
    copies[texts] = np.bincount(text, minlength=len(texts))
    source = np.arange(len(shapes)).repeat(copies)
    shapes, placement = taken(shapes, source), placement.take(source, axis=1)
    new = np.flatnonzero(shapes["kind"] == TEXT)
    shapes["kind"][new] = np.where(crisp_em, PIXEL_ART, IMAGE)
    shapes["index"][new] = len(assets) + version
    placement[0, new], placement[1, new] = x_axis * (right - left), y_axis * (top - bottom)
    placement[2, new] = origin[shows] + 0.5 * (x_axis * (left + right) + y_axis * (bottom + top))
    return shapes, placement, (*assets, *pictures)


def _crisp_em(grid: Indices, x_axis: Points, y_axis: Points) -> Indices:
    """Return the size for a pixel font if each of its pixels covers whole ones, or 0."""
    parts = np.array([x_axis.real, x_axis.imag, y_axis.real, y_axis.imag])
    whole = (np.rint(parts / grid) * grid).astype(np.intp)
    fits = (abs(parts - whole) < 0.01).all(axis=0) & (np.count_nonzero(whole, axis=0) == 2)
    em = np.gcd.reduce(whole)
    return np.where(fits & (em <= _LARGEST_GLYPH), em, 0)
