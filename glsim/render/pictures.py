"""Giving each image and glyph its place in the atlas, at the resolution that this view needs."""

import weakref
from collections.abc import Sequence

import numpy as np
from PIL import Image

from glsim.drawing.bitmaps import Bitmap
from glsim.drawing.draw_list import IMAGE, PIXEL_ART, Shapes
from glsim.render.atlas import Atlas, Pixels, Place
from glsim.render.glyphs import GlyphPicture
from glsim.render.instances import Instances, Placement, is_one_of


def place_pictures(
    quads: Instances,
    shapes: Shapes,
    placement: Placement,
    pictures: Sequence[Bitmap | GlyphPicture],
    atlas: Atlas,
) -> None:
    chosen = np.flatnonzero(is_one_of(quads["kind"], IMAGE, PIXEL_ART))
    which = shapes["index"][chosen].astype(np.intp)
    sizes = np.array([_size_of(picture) for picture in pictures]).T.take(which, axis=1)
    shown = abs(placement[:2].take(chosen, axis=1))
    # Each axis is halved until it has at most two texels to a pixel, all of which the shader reads.
    halvings = np.log2(np.fmax(0.999 * sizes / np.fmax(shown, 1.0), 1.0)).astype(np.intp)
    keys = which << 16 | halvings[0] << 8 | halvings[1]
    versions = np.unique(keys)
    places = [_place(pictures[v >> 16], v >> 8 & 0xFF, v & 0xFF, atlas) for v in versions.tolist()]
    version = versions.searchsorted(keys)
    rectangles = np.array([place.rectangle for place in places], np.float32)
    quads["texel_rectangle"][chosen] = rectangles.take(version, axis=0)
    quads["texture"][chosen] = np.array([place.page.texture.glo for place in places])[version]

    is_glyph = np.array([type(picture) is GlyphPicture for picture in pictures])
    if is_glyph.any():  # Past the largest size of glyph, the shader sharpens the enlarged edge.
        enlargement = (shown / sizes).max(axis=0) * is_glyph[which]
        quads["sharpening"][chosen] = np.clip(np.rint(0.8 * enlargement) - 1.0, 0.0, 255.0)


def _size_of(picture: object) -> tuple[int, int]:
    if isinstance(picture, GlyphPicture):
        return picture.size
    return picture.pixels.size if isinstance(picture, Bitmap) else (1, 1)


def _place(picture: Bitmap | GlyphPicture, across: int, down: int, atlas: Atlas) -> Place:
    def reduced() -> Pixels:
        image = picture.pixels
        size = (max(1, image.width >> across), max(1, image.height >> down))
        return np.asarray(image.resize(size, Image.Resampling.BOX))

    name = weakref.ref(picture) if isinstance(picture, Bitmap) else picture
    return atlas.place((name, across, down), reduced)
