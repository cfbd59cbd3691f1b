"""Shapes far larger than the window keep their edges to a tenth of a pixel."""

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from tests.pictures import difference, ink, rendered

pytestmark = pytest.mark.usefixtures("either_path")

BLACK, VIEW = Colors.black, View((100, 100))
X, Y = np.arange(100) - 49.5, 49.5 - np.arange(100)[:, None]
SOLID = ImageObject(np.zeros((3, 3)))


def under(draw, sx=1.0, sy=1.0):
    def shape(size):
        translate(0, -size * sy)
        scale(sx, sy)
        draw(size)

    return shape


def star(size):
    rotate(-np.degrees(np.arctan2(0.5 * np.cos(np.pi / 5) - 1, 0.5 * np.sin(np.pi / 5))))
    translate(-0.25 * size * np.sin(np.pi / 5), -size * (0.5 + 0.25 * np.cos(np.pi / 5)))
    drawFilledStar(BLACK, size, size / 2)


# Each covers what is below y = 0, or draws a line along it.
GROUNDS = {
    "disc": under(lambda r: drawFilledCircle(BLACK, r)),
    "discs": lambda r: drawFilledCircles(BLACK, [(0, -r), (9 * r, 0)], r),
    "ellipse": under(lambda r: drawFilledCircle(BLACK, r), 1.0, 0.3),
    "flat ellipse": under(lambda r: drawFilledCircle(BLACK, r), 1.0, 0.02),
    "box": under(lambda r: drawFilledBox(BLACK, -3 * r, 2 * r)),
    "picture": under(lambda r: (scale(2 * r, 2 * r), SOLID.draw())),
    "star": star,
    "triangle": lambda r: drawFilledTriangle(BLACK, (-r, 0), (0, -r), (2 * r, 0)),
    "polygon": lambda r: drawFilledPolygon(
        BLACK, [(r, -r), (r, 0), (-r, 0), (-r, -r), (0, -r / 2)]
    ),
}
LINES = {
    "ring": under(lambda r: drawWiredCircle(BLACK, r)),
    "oval": under(lambda r: drawWiredCircle(BLACK, r), 0.7, 1.0),
    "line": lambda r: drawLine(BLACK, (-r, 0), BLACK, (2 * r, 0)),
    "lines": lambda r: drawLines(BLACK, [(-r, 0), (r, r)], [(2 * r, 0), (r, -r)]),
    "wired box": under(lambda r: drawWiredSquare(BLACK, 2 * r)),
    "polyline": lambda r: drawPolyline(BLACK, [(r, r), (r, 0), (-r, 0), (-r, -r)]),
}


@pytest.mark.parametrize("name", {**GROUNDS, **LINES})
def test_a_huge_shapes_edge_is_where_it_should_be(name):
    rng = np.random.default_rng(len(name))
    for size in (150, 160, 170, 180, 300, 1e3, 1e5, 1e7, 1e10):
        degrees, lift = rng.uniform(5, 40) + 90 * rng.integers(4), rng.uniform(-5, 5)

        def draw():
            setLineWidth(3 if name in LINES else 0)
            rotate(degrees)
            translate(0, lift / 50)
            {**GROUNDS, **LINES}[name](size)

        turned = (X + 1j * Y) * np.exp(-1j * np.radians(degrees))
        height = turned.imag - lift
        expected = np.clip(2 - abs(height) if name in LINES else 0.5 - height, 0, 1)
        error = abs(ink(rendered(draw, VIEW)) - expected)
        assert error[abs(turned.real) < (10 if size < 1e5 else 99)].max() < 0.1, size


@pytest.mark.parametrize("name", ["box", "picture", "star"])
def test_a_shape_that_the_window_cuts_keeps_a_straight_edge(name):
    rng = np.random.default_rng(0)
    for _ in range(60):
        size, degrees, lift = rng.uniform(8, 40), rng.uniform(0, 360), rng.uniform(-40, 40)

        def draw():
            rotate(degrees)
            translate(0, lift / 50)
            GROUNDS[name](size)

        height = ((X + 1j * Y) * np.exp(-1j * np.radians(degrees))).imag - lift
        error = abs(ink(rendered(draw, VIEW)) - np.clip(0.5 - height, 0, 1))
        assert error.max() < 0.1, (size, degrees, lift)


def test_a_huge_line_and_picture_show_the_right_part():
    ramp = ImageObject(np.linspace(0, 1, 256)[:, None] * np.linspace(0, 1, 256))

    def draw():
        with transformation():
            scale(1e6, 1e6)
            translate(-0.25, 0.1)
            ramp.draw()
        setLineWidth(4)
        drawLine(RGB(0, 0, 0), (-1e9, 0), RGB(200, 0, 0), (3e9, 0))

    pixels = rendered(draw, VIEW)
    assert difference(pixels[:40], 255 * 0.75 * 0.6) <= 2
    assert difference(pixels[50], (50, 0, 0)) == 0


def test_a_huge_picture_is_still_smooth_between_its_pixels():
    black_and_white = ImageObject(np.array([[0.0, 1.0]]))
    pixels = rendered(lambda: (scale(1e6, 1e6), translate(0.25, 0), black_and_white.draw()), VIEW)
    assert difference(pixels, 64) <= 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [1e20, 1e150, 1e300, 1.7e308])
def test_shapes_too_large_for_doubles_do_not_spoil_the_frame(size):
    def draw():
        for shape in (*GROUNDS.values(), *LINES.values(), lambda r: drawText(BLACK, "a", r)):
            with transformation():
                rotate(10)
                shape(size)
        drawFilledCircle(Colors.red, 0.5)

    with np.errstate(over="ignore"):
        assert rendered(draw, VIEW)[50, 50].tolist() == [255, 0, 0]


def test_a_floor_that_never_ends_is_drawn():
    def draw():
        drawLine(BLACK, (-1e30, 0.51), BLACK, (1e30, 0.51))
        translate(0, -0.5)
        drawFilledBox(BLACK, 1e30, 1)

    assert ink(rendered(draw, VIEW)).sum(axis=0) == pytest.approx(51, abs=0.05)
