"""Turning text into a textured quad for each glyph, at the resolution that this view needs."""

import math
from functools import partial

import numpy as np

from glsim.drawing.draw_list import IMAGE, SHAPE, TRANSFORM, Shapes
from glsim.drawing.fonts import Glyph, rasterise
from glsim.drawing.text import Label, lay_out
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas, Pixels

# Pixels to the em. Past the largest, the shader sharpens the enlarged edge instead.
_SMALLEST_GLYPH, _LARGEST_GLYPH = 8, 1024


def _glyph_pixels(glyph: Glyph, size: int, box: tuple[int, int, int, int]) -> Pixels:
    return np.asarray(rasterise(glyph, size, box))[..., None].repeat(4, axis=2)


def glyph_quads(text: np.void, label: Label, view: View, atlas: Atlas) -> Shapes:
    (ax, ay), (bx, by), (ox, oy) = (text[part].tolist() for part in TRANSFORM)
    em = view.scale * max(math.hypot(ax, ay), math.hypot(bx, by))
    # Between 1.4 and 2 texels to a pixel, in steps, so that growing text makes few sizes.
    ideal = 2.0 ** (math.floor(2.0 * math.log2(max(2.0 * em, _SMALLEST_GLYPH))) / 2.0)
    size = min(round(ideal), _LARGEST_GLYPH)
    reach_x = 0.5 * view.size[0] / view.scale + 2.0 * (abs(ax) + abs(bx))
    reach_y = 0.5 * view.size[1] / view.scale + 2.0 * (abs(ay) + abs(by))

    rows = []
    for glyph, x, y in lay_out(label):
        at_x, at_y = ox + ax * x + bx * y, oy + ay * x + by * y
        if abs(at_x - view.camera.x) > reach_x or abs(at_y - view.camera.y) > reach_y:
            continue
        assert glyph.box
        left, bottom, right, top = glyph.box
        margin = 2 + size // 128  # The box was measured at another size.
        box = (
            int(left * size) - margin,
            int(bottom * size) - margin,
            int(right * size) + margin,
            int(top * size) + margin,
        )
        place = atlas.place(
            (glyph.character, glyph.font, size), partial(_glyph_pixels, glyph, size, box)
        )
        width, height = (box[2] - box[0]) / size, (box[3] - box[1]) / size
        x, y = box[0] / size + 0.5 * width, box[1] / size + 0.5 * height
        x_axis, y_axis = (ax * width, ay * width), (bx * height, by * height)
        centre = (at_x + ax * x + bx * y, at_y + ay * x + by * y)
        rows.append((x_axis, y_axis, centre, place.corners, place.page.texture.glo))

    quads = np.zeros(len(rows), SHAPE)
    for field, column in zip(
        (*TRANSFORM, "size", "texture"), zip(*rows, strict=True), strict=False
    ):
        quads[field] = column
    quads["color"], quads["kind"] = text["color"], IMAGE
    quads["sharpening"] = min(255, max(0, round(0.8 * em / size) - 1))
    return quads
