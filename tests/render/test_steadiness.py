"""A thin line keeps its ink, within 20%, as it moves across a pixel."""

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from tests.pictures import ink, rendered

pytestmark = pytest.mark.usefixtures("either_path")


def inks(draw, degrees=0):
    """Return the ink in the middle column as the drawing moves up by a pixel. A unit is a pixel."""

    def moved(lift):
        scale(1 / 160, 1 / 160)
        translate(0.5, lift)
        rotate(degrees)
        draw()

    pictures = [rendered(lambda: moved(lift), View((8, 320))) for lift in np.arange(8) / 8]
    return np.array([ink(pixels)[:, 4].sum() for pixels in pictures])


@pytest.mark.parametrize("degrees", [0, 90, 20])
@pytest.mark.parametrize("smooth", [True, False])
def test_a_line_in_a_shrunk_picture(smooth, degrees):
    paper = np.ones((256, 256))
    paper[128] = 0
    picture = ImageObject(paper.T if degrees == 90 else paper, smooth=smooth)
    for side in (250, 200, 150, 133, 128, 127, 67, 50):
        true = side / 256 / np.cos(np.radians(degrees % 90))
        found = inks(lambda: (scale(side, side), picture.draw()), degrees)
        assert found == pytest.approx(true, rel=0.2), side


@pytest.mark.parametrize("squash", [1, 0.3])
def test_the_bar_of_a_small_letter(squash):
    for size in (5, 6, 8, 9, 11, 13, 16, 23):
        found = inks(lambda: (scale(1, squash), drawText(Colors.black, "_", size)))
        assert found == pytest.approx(found.mean(), rel=0.2), size


@pytest.mark.parametrize("thickness", [0.3, 1, 1.5, 3.9, 4, 4.5])
def test_a_thin_box(thickness):
    found = inks(lambda: drawFilledBox(Colors.black, 100, thickness))
    assert found == pytest.approx(thickness, rel=0.2)
