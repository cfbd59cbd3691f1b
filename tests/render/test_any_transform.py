"""Every shape under any transform, camera and pixel ratio, against a second rasteriser."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from glsim import *
from glsim.drawing.viewport import Camera, View
from tests.pictures import difference, rendered
from tests.render.rasteriser import Paper, around, bar, coat, rectangle, stroke

SIZE = (112, 80)


class Case:
    """A random view, transform, colour and line width; and the paper that they should give."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.ratio = [1.0, 1.5, 2.0][seed % 3]
        camera, zoom = rng.uniform(-3, 3, 2), 2 ** rng.uniform(-2, 2)
        self.view = View(SIZE, self.ratio, Camera(*camera, zoom))
        self.offset = camera + rng.uniform(-0.7, 0.7, 2) / zoom
        self.degrees, self.inner_degrees = rng.uniform(0, 360, 2) * (seed % 5 > 0)
        stretch = [(1, 1), (-1, 1), rng.uniform(0.4, 1, 2), rng.uniform(0.4, 1, 2) * (1, -1)]
        self.stretch = np.multiply(stretch[seed % 4], rng.uniform(0.6, 1.5) / zoom)
        self.line_width = rng.uniform(1, 4)
        self.color = (*rng.permutation([0, 40, 200]).tolist(), [255, 160][seed % 2])
        self.paper = Paper(SIZE)
        self._camera, self._unit = camera, zoom * SIZE[1] / 2

    def pixels_of(self, points):
        def turned(z, degrees):
            return z * np.exp(1j * np.radians(degrees))

        z = turned(np.asarray(points) @ [1, 1j], self.inner_degrees)
        z = turned(z.real * self.stretch[0] + 1j * z.imag * self.stretch[1], self.degrees)
        world = np.stack([z.real, z.imag], axis=-1) + self.offset
        return (world - self._camera) * self._unit + np.divide(SIZE, 2)

    @property
    def width(self):
        return self.line_width * self.ratio

    @property
    def upright(self):
        return self.degrees == self.inner_degrees == 0

    def fill(self, corners, stroked=False, seamless=False):
        corners = self.pixels_of(corners)
        self.paper.paint([corners, *stroke(corners, self.width * stroked)], self.color, seamless)

    def outline(self, corners, closed=True, color=None):
        self.paper.paint(stroke(self.pixels_of(corners), self.width, closed), color or self.color)

    def line(self, start, end, color=None):
        ends = self.pixels_of([start, end])
        self.paper.paint([bar(*ends, self.width)], self.color if color is None else color)

    def draw(self, shape):
        setLineWidth(self.line_width)
        translate(self.offset)
        rotate(self.degrees)
        scale(*self.stretch)
        rotate(self.inner_degrees)
        shape(self)


SHAPES = {}


def shape(function):
    SHAPES[function.__name__] = function


def circle(radius):
    return around([radius] * 60)


def wavy(count):
    return around(0.75 + 0.2 * np.sin(np.arange(count) * 10 * np.pi / count))


TRIANGLE = np.array([(-0.7, -0.5), (0.9, -0.1), (0.1, 0.8)])
BOX = rectangle(1.4, 0.8)
for name, call, arguments, corners in [
    ("box", "Box", (-1.4, 0.8), BOX),
    ("square", "Square", (1.1,), rectangle(1.1, 1.1)),
    ("triangle", "Triangle", (1.2,), around([1.2 * 0.5**0.5] * 3, 90)),
    ("three corners", "Triangle", TRIANGLE, TRIANGLE),
    ("pentagon", "Pentagon", (0.8,), around([0.8] * 5, 90)),
    ("circle", "Circle", (0.7,), circle(0.7)),
    ("heptagon", "RegularConvexPolygon", (0.8, 9, 7), around([0.8] * 7, 9)),
    ("16-gon", "RegularConvexPolygon", (0.9, 0, 16), around([0.9] * 16)),
    ("100-gon", "RegularConvexPolygon", (0.8,), around([0.8] * 100)),
    ("concave", "Polygon", (wavy(60),), wavy(60)),
    ("repeated corners", "Polygon", (BOX.repeat([2, 1, 3, 2], axis=0),), BOX),
]:

    def filled(case, call=call, arguments=arguments, corners=corners):
        globals()[f"drawFilled{call}"](case.color, *arguments)
        case.fill(
            corners, call in ("Circle", "Pentagon"), call in ("Box", "Square") and case.upright
        )

    def wired(case, call=call, arguments=arguments, corners=corners):
        globals()[f"drawWired{call}"](case.color, *arguments)
        case.outline(corners)

    SHAPES |= {f"filled {name}": filled, f"wired {name}": wired}


@shape
def star(case):
    sign, inner = case.rng.choice([-1, 1]), case.rng.uniform(0.3, 0.6)
    drawFilledStar(case.color, sign * 0.9, sign * inner)
    case.fill(sign * around([0.9, inner] * 5, 90))


@shape
def blended_line(case):
    other = (255, 200, 0, case.color[3])
    drawLine(case.color, TRIANGLE[0], other, TRIANGLE[1])
    start, end = case.pixels_of(TRIANGLE[:2])
    along = (case.paper.centres() - start) @ (end - start) / np.sum((end - start) ** 2)
    case.line(*TRIANGLE[:2], case.color + along[..., None] * np.subtract(other, case.color))


@shape
def point(case):
    drawPoint(case.color, (0.3, -0.2), 9)
    square = rectangle(9 * case.ratio, 9 * case.ratio)
    case.paper.paint([case.pixels_of((0.3, -0.2)) + square], case.color)


@shape
def grid(case):
    drawGrid(case.color, 1.5)
    for at in (-1.5, 0, 1.5):
        case.line((at, -2), (at, 2))
        case.line((-2, at), (2, at))


@shape
def picture_of_an_array(case):
    texels = case.rng.integers(0, 256, (2, 3, 3))
    ImageObject(texels.repeat(200, axis=0).repeat(200, axis=1)).draw((255, 255, 255, case.color[3]))
    under = case.paper.pixels.copy()
    whole = case.paper.coverage([case.pixels_of(rectangle(1.5, 1))])
    paint = coat(whole, case.color[3] / 255, case.upright) / np.maximum(whole, 1e-9)
    for row, column in np.ndindex(2, 3):
        square = rectangle(0.5, 0.5) + np.array([0.5 * column - 0.5, 0.25 - 0.5 * row])
        covered = case.paper.coverage([case.pixels_of(square)]) * paint
        case.paper.pixels += covered * (texels[row, column] - under)


@shape
def arrays(case):
    places, radii = case.rng.uniform(-0.8, 0.8, (3, 2)), case.rng.uniform(0.15, 0.3, 3)
    drawFilledCircles(case.color, places, radii)
    drawWiredCircles(case.color, -places, radii)
    drawLines(case.color, places, -places)
    for place, radius in zip(places, radii, strict=True):
        case.fill(place + circle(radius), stroked=True)
        case.outline(circle(radius) - place)
        case.line(place, -place)


@shape
def arrows(case):
    tails, tips = np.array([(-0.8, -0.6), (0.7, 0.5)]), np.array([(0.7, -0.4), (0.1, 0.7)])
    drawArrows(case.color, tails, tips, 0.5)
    for tail, tip in zip(tails, tips, strict=True):
        head = (tip - tail) * min(0.6, 0.5 / np.hypot(*(tip - tail)))
        side = 0.4 * head[::-1] * (1, -1)
        case.line(tail, tip - head * (0.85 if case.color[3] == 255 else 1))
        case.fill([tip, tip - head + side, tip - head - side])


@shape
def zigzag(case):
    corners = [(-0.9, -0.6), (-0.4, 0.7), (0.0, -0.5), (0.8, 0.1), (0.3, 0.8)]
    drawPolyline(case.color, corners)
    case.outline(corners, closed=False)


@shape
def trail_that_creeps_and_crosses_itself(case):
    def path(t):
        return 0.9 * np.column_stack([np.sin(2 * t), np.sin(3 * t)])

    drawPolyline(case.color, path(5 * np.linspace(0, 1, 5000) ** 3))
    case.outline(path(np.linspace(0, 5, 150)), closed=False)


@shape
def polygon_of_tiny_edges(case):
    drawWiredPolygon(case.color, around([0.3] * 4000))
    case.outline(circle(0.3))


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_where_its_geometry_is(name):
    for seed in range(12):
        case = Case(60 * len(name) + seed)
        pixels = rendered(lambda: case.draw(SHAPES[name]), case.view)
        assert_alike(pixels, case.paper.pixels, f"seed {seed}")


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_the_same_at_any_scale_and_far_from_the_origin(name):
    for seed, unit in enumerate([1e-30, 1e-17, 1e22, 1e30]):

        def far_away():
            place = 2e10 * unit * np.array([0.7, -0.6])
            scale(1 / unit, 1 / unit)
            translate(-place)
            translate(place + 0.25 * unit)
            scale(unit, unit)
            Case(seed).draw(SHAPES[name])

        view = Case(seed).view
        near = rendered(lambda: (translate(0.25, 0.25), Case(seed).draw(SHAPES[name])), view)
        assert difference(rendered(far_away, view), near) <= 5  # 0.02 of a pixel


def assert_alike(actual, expected, label=""):
    """One pixel may differ at a corner, where the two smooth differently; a patch may not."""
    error = (actual - expected) / 255
    patches = sliding_window_view(error, (4, 4), axis=(0, 1)).mean(axis=(-1, -2))
    assert expected.min() < 200, label
    assert abs(error).max() < 0.5, label
    assert abs(patches).max() < 0.08, label


@pytest.mark.parametrize(("x", "y", "size"), [(0, 0, 1), (0.3, 0, 1), (0, 0.3, 1), (0, 0, 1.5)])
def test_a_ring_shares_its_discs_quad_only_under_the_same_transform(x, y, size):
    paper, black, gold = Paper(SIZE), (0, 0, 0, 160), (255, 200, 0, 255)

    def draw():
        setLineWidth(2)
        drawFilledCircle(gold, 0.4)
        translate(x, y)
        scale(size, size)
        setLineWidth(3)
        drawWiredCircle(black, 0.45)

    middle = np.divide(SIZE, 2)
    disc, ring = middle + circle(16), middle + 40 * np.array([x, y]) + circle(18 * size)
    paper.paint([disc, *stroke(disc, 4)], gold)
    paper.paint(stroke(ring, 6), black)
    assert_alike(rendered(draw, View(SIZE, 2.0)), paper.pixels)
