"""Turning images and text into textured quads, each at the resolution that this view needs."""

import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from glsim.drawing.bitmaps import Bitmap
from glsim.drawing.draw_list import IMAGE, TEXT, Shapes, axis_lengths
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas, Pixels, Place
from glsim.render.glyphs import glyph_quads
from glsim.render.instances import as_shapes, as_words, replace_each

_CRISP = -1.0  # As `sharpening`, it asks for the nearest texel.


def place_pictures(shapes: Shapes, assets: Sequence[Any], view: View, atlas: Atlas) -> Shapes:
    """Leave no TEXT, and give each IMAGE its texture coordinates in `size`."""
    if not assets:
        return shapes
    shapes = as_shapes(as_words(shapes).copy())
    _place_images(shapes, assets, view, atlas)
    glyphs = {
        index: glyph_quads(shapes[index], assets[int(shapes["size"][index, 0])], view, atlas)
        for index in np.flatnonzero(shapes["kind"] == TEXT).tolist()
    }
    return replace_each(shapes, glyphs) if glyphs else shapes


def _place_images(shapes: Shapes, assets: Sequence[Any], view: View, atlas: Atlas) -> None:
    images = np.flatnonzero(shapes["kind"] == IMAGE)
    if not len(images):
        return
    which = shapes["size"][images, 0].astype(np.intp)
    sizes = np.array([asset.pixels.size if type(asset) is Bitmap else (1, 1) for asset in assets])
    shown = view.scale * axis_lengths(shapes)[images]
    # Each axis is halved until it has under two texels to a pixel, so fine detail does not shimmer.
    halvings = np.log2(np.maximum(sizes[which] / np.maximum(shown, 1.0), 1.0)).astype(np.intp)
    versions, version_of = np.unique(
        which << 16 | halvings[:, 0] << 8 | halvings[:, 1], return_inverse=True
    )
    places = [
        _place_bitmap(assets[version >> 16], version >> 8 & 0xFF, version & 0xFF, atlas)
        for version in versions.tolist()
    ]
    shapes["sharpening"][images] = _CRISP * shapes["size"][images, 1]
    shapes["size"][images] = np.array([place.corners for place in places])[version_of]
    shapes["texture"][images] = np.array([p.page.texture.glo for p in places])[version_of]


def _place_bitmap(bitmap: Bitmap, across: int, down: int, atlas: Atlas) -> Place:
    def reduced() -> Pixels:
        size = (max(1, bitmap.pixels.width >> across), max(1, bitmap.pixels.height >> down))
        return np.asarray(bitmap.pixels.resize(size, Image.Resampling.BOX))

    return atlas.place((weakref.ref(bitmap), across, down), reduced)
