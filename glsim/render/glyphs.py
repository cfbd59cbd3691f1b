"""Turning text into a textured quad for each glyph, at the resolution that this view needs."""

import math
from functools import partial

import numpy as np

from glsim.drawing.draw_list import IMAGE, SHAPE, TRANSFORM, Shapes
from glsim.drawing.fonts import Glyph, pixel_grid, rasterise
from glsim.drawing.text import Label, lay_out
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas, Pixels

# Pixels to the em. Past the largest, the shader sharpens the enlarged edge instead.
_SMALLEST_GLYPH, _LARGEST_GLYPH = 8, 1024
_NEAREST_TEXEL = -1  # As `sharpening`.


def _glyph_pixels(glyph: Glyph, size: int, box: tuple[int, int, int, int]) -> Pixels:
    return np.asarray(rasterise(glyph, size, box))[..., None].repeat(4, axis=2)


def _crisp_size(font: str, axes: list[float]) -> int | None:
    """Return the size to rasterise a pixel font at, if each of its pixels covers whole pixels.

    `axes` is an em along the text's x and y, in the screen's pixels.
    """
    grid = pixel_grid(font)
    if grid is None or not all(abs(math.remainder(part, grid)) < 0.01 for part in axes):
        return None
    ax, ay, bx, by = map(round, axes)
    is_upright = ay == bx == 0 or ax == by == 0
    size = math.gcd(ax, ay, bx, by)
    return size if is_upright and 0 < size <= _LARGEST_GLYPH else None


def glyph_quads(text: np.void, label: Label, view: View, atlas: Atlas) -> Shapes:
    (ax, ay), (bx, by), (ox, oy) = (text[part].tolist() for part in TRANSFORM)
    em = view.scale * max(math.hypot(ax, ay), math.hypot(bx, by))
    # Between 1.4 and 2 texels to a pixel, in steps, so that growing text makes few sizes.
    ideal = 2.0 ** (math.floor(2.0 * math.log2(max(2.0 * em, _SMALLEST_GLYPH))) / 2.0)
    smooth_size = min(round(ideal), _LARGEST_GLYPH)
    smooth_sharpening = min(255, max(0, round(0.8 * em / smooth_size) - 1))
    crisp_size = _crisp_size(label.font, [view.scale * part for part in (ax, ay, bx, by)])
    reach_x = 0.5 * view.size[0] / view.scale + 2.0 * (abs(ax) + abs(bx))
    reach_y = 0.5 * view.size[1] / view.scale + 2.0 * (abs(ay) + abs(by))

    rows = []
    for glyph, x, y in lay_out(label):
        at_x, at_y = ox + ax * x + bx * y, oy + ay * x + by * y
        if abs(at_x - view.camera.x) > reach_x or abs(at_y - view.camera.y) > reach_y:
            continue
        size, sharpening = smooth_size, smooth_sharpening
        if crisp_size and glyph.font == label.font:
            size, sharpening = crisp_size, _NEAREST_TEXEL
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
        rows.append((x_axis, y_axis, centre, place.corners, place.page.texture.glo, sharpening))

    quads = np.zeros(len(rows), SHAPE)
    for field, column in zip(
        (*TRANSFORM, "size", "texture", "sharpening"), zip(*rows, strict=True), strict=False
    ):
        quads[field] = column
    quads["color"], quads["kind"] = text["color"], IMAGE
    return quads
