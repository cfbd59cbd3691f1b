"""Giving each image and glyph its place in the atlas, at the resolution that this view needs."""

import weakref
from typing import Any

import numpy as np
from PIL import Image

from glsim.drawing.bitmaps import Bitmap
from glsim.drawing.draw_list import IMAGE, PIXEL_ART, Shapes
from glsim.render.atlas import Atlas, Pixels, Place
from glsim.render.glyphs import GlyphPicture
from glsim.render.instances import Flags, Placement, Quads, distinct


def place_pictures(
    quads: Quads, shapes: Shapes, placement: Placement, pictures: tuple[Any, ...], atlas: Atlas
) -> Flags:
    """Fill in the fields that picture.glsl reads. Return which quads are letters."""
    letters = np.zeros(quads.count, bool)
    if not len(chosen := np.flatnonzero(quads.are(IMAGE, PIXEL_ART))):
        return letters
    used, which = distinct(shapes["index"][chosen])
    pictures = tuple(pictures[index] for index in used)
    sizes = [each.size if type(each) is GlyphPicture else each.pixels.size for each in pictures]
    enlargement = abs(placement[:2].take(chosen, axis=1)) / np.transpose(sizes).take(which, axis=1)
    # Each axis is halved until it has at most two texels to a pixel, all of which the shader reads.
    halvings = np.clip(-np.frexp(1.001 * enlargement)[1], 0, 13)
    versions, version = distinct(which << 8 | halvings[0] << 4 | halvings[1])
    places = [_place(pictures[v >> 8], v >> 4 & 0xF, v & 0xF, atlas) for v in versions]
    # Other shapes get the last one's values, and never read them.
    slots = np.full(quads.count, -1)
    slots[chosen] = version
    quads["texel_rectangle"] = np.array([place.rectangle for place in places], "f4").take(slots, 0)
    quads["texture"] = np.array([place.page.texture.glo for place in places])[slots]

    is_glyph = np.array([type(picture) is GlyphPicture for picture in pictures])
    if is_glyph.any():  # Past the largest size of glyph, the shader sharpens the enlarged edge.
        letters[chosen] = is_glyph[which]
        steepness = np.where(letters[chosen], np.rint(0.8 * enlargement.max(axis=0)), 0.0)
        quads["sharpening"][chosen] = np.clip(steepness - 1.0, 0.0, 255.0)
    return letters


def _place(picture: Bitmap | GlyphPicture, across: int, down: int, atlas: Atlas) -> Place:
    def reduced() -> Pixels:
        image = picture.pixels
        size = (max(1, image.width >> across), max(1, image.height >> down))
        return np.asarray(image.resize(size, Image.Resampling.BOX))

    name = weakref.ref(picture) if isinstance(picture, Bitmap) else picture
    return atlas.place((name, across, down), reduced)
