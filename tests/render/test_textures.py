"""Pictures and glyphs on their way through the atlas."""

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from glsim.hosts.offscreen import offscreen
from glsim.render import atlas
from tests.pictures import difference, ink, rendered


def filling(image, size):
    return rendered(
        lambda: (scale(2 * size[0] / size[1] / image.ratio, 2), image.draw()), View(size)
    )


def test_the_edge_of_a_smooth_picture_takes_nothing_from_its_far_side():
    corners = np.uint8([[0, 80], [160, 240]])
    assert difference(filling(ImageObject(corners), (40, 40))[::39, ::39, 0], corners) == 0


def test_pictures_too_large_to_share_a_texture_are_upright_and_each_their_own():
    rows = np.linspace(0, 255, 700).astype(np.uint8)[:, None].repeat(4, axis=1)
    images = [ImageObject(rows), ImageObject(rows[::-1])]

    def draw():
        scale(2, 2)
        for image, x in zip(images, (-2 / 700, 4 / 700), strict=True):
            translate(x, 0)
            image.draw()

    assert difference(rendered(draw, View((8, 700)))[..., 0], np.hstack([rows, rows[::-1]])) <= 1


def test_a_squashed_picture_is_averaged_only_along_the_squashed_axis():
    rows, columns = np.indices((256, 32))
    image = ImageObject(np.dstack([rows % 3 == 0, columns % 2, columns % 2]).astype(float))
    pixels = filling(image, (32, 16))
    assert difference(pixels[..., 0], 85) <= 12
    assert difference(pixels[..., 1], 255 * (columns[:16] % 2)) <= 1


def test_the_atlas_drops_what_is_idle_and_keeps_what_each_frame_uses(monkeypatch):
    monkeypatch.setattr(atlas, "_BUDGET_BYTES", 3 * 4 * 700)
    made = []
    with offscreen().context as context:
        store = atlas.Atlas(context)
        for frame in [*range(9), 0]:
            for key in ("always", frame):
                store.place(key, lambda: made.append(key) or np.zeros((1, 700, 4), np.uint8))
            store.end_frame()
            assert store.nbytes <= 3 * 4 * 700
        store.release()
    assert made == ["always", *range(9), 0]


def test_a_huge_glyph_has_a_sharp_edge():
    def stem():
        translate(shift, 0)
        drawText(Colors.black, "l", 400)

    view = View((100, 50))
    shift = 0.0
    # The stem is some 800 pixels wide: walk to its edge.
    while ink(rendered(stem, view))[25, 0] > 0.5:
        shift += 2.0
    row = ink(rendered(stem, view))[25]
    assert (row.min(), row.max()) == pytest.approx((0, 1), abs=0.02)
    assert ((row > 0.1) & (row < 0.9)).sum() <= 2
