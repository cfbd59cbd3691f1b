"""Pixels against geometry. At 200x200, one unit is 100 pixels."""

import math

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Layer
from tests.pictures import difference, ink, picture, recorded, rendered
from tests.render.rasteriser import around

BLACK = Colors.black
X, Y = np.arange(200) - 99.5, 99.5 - np.arange(200)[:, None]


def distance_to_outline(corners):
    nearest = np.full((200, 200), np.inf)
    for (x, y), (dx, dy) in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        t = np.clip(((X - x) * dx + (Y - y) * dy) / max(dx * dx + dy * dy, 1e-12), 0, 1)
        nearest = np.minimum(nearest, (X - x - t * dx) ** 2 + (Y - y - t * dy) ** 2)
    return np.sqrt(nearest)


def inside(corners):
    winding = np.zeros((200, 200), int)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        left = (x1 - x0) * (Y - y0) > (y1 - y0) * (X - x0)
        winding += (y0 <= Y) & (y1 > Y) & left
        winding -= (y1 <= Y) & (y0 > Y) & ~left
    return winding != 0


def transformed(draw, degrees, sx, sy, width=1.0):
    """Return the ink, and the matrix that takes the shape's corners to pixels."""
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    pixels = picture(lambda: (setLineWidth(width), rotate(degrees), scale(sx, sy), draw()))
    return ink(pixels), 100 * np.array([[sx * c, sx * s], [-sy * s, sy * c]])


def random_transforms(seed):
    rng = np.random.default_rng(seed)
    stretches = [(1, 1), (-0.7, 0.7), (1, 1 / 16), (1 / 300, 1), rng.uniform(-1, 1, 2)]
    return [(rng.uniform(0, 360), *stretch) for stretch in stretches]


WAVY = around(0.6 + 0.3 * np.sin(np.arange(90) * 0.7))
BOX = np.array([(-0.7, -0.3), (0.7, -0.3), (0.7, 0.3), (-0.7, 0.3)])
FILLED = {
    "box": (lambda: drawFilledBox(BLACK, -1.4, 0.6), BOX),
    "star": (lambda: drawFilledStar(BLACK, 0.9, 0.3), around([0.9, 0.3] * 5, 90)),
    "upside-down star": (lambda: drawFilledStar(BLACK, -0.9, -0.6), around([0.9, 0.6] * 5, 270)),
    "blunt star": (lambda: drawFilledStar(BLACK, 0.1, 0.8), around([0.8] * 5, 54)),
    "heptagon": (lambda: drawFilledRegularConvexPolygon(BLACK, 0.8, 9, 7), around([0.8] * 7, 9)),
    "100-gon": (lambda: drawFilledRegularConvexPolygon(BLACK, 0.8), around([0.8] * 100)),
    "concave": (lambda: drawFilledPolygon(BLACK, WAVY), WAVY),
}
WIRED = {
    "circle": (lambda: drawWiredCircle(BLACK, 0.8), around([0.8] * 120)),
    "box": (lambda: drawWiredBox(BLACK, 1.4, 0.6), BOX),
    "pentagon": (lambda: drawWiredPentagon(BLACK, 0.8), around([0.8] * 5, 90)),
    "repeated corners": (lambda: drawWiredPolygon(BLACK, BOX.repeat(2, axis=0)), BOX),
    "concave": (lambda: drawWiredPolygon(BLACK, WAVY), WAVY),
}


@pytest.mark.parametrize("name", FILLED)
def test_a_fill_covers_its_inside_and_nothing_else(name):
    draw, corners = FILLED[name]
    for transform in random_transforms(1):
        covered, matrix = transformed(draw, *transform)
        x, y = (outline := corners @ matrix).T
        clear_of_edges = distance_to_outline(outline) > 1.0
        assert abs(covered - inside(outline))[clear_of_edges].max() < 0.1
        area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        assert covered.sum() == pytest.approx(area, rel=0.01, abs=15)


@pytest.mark.parametrize("name", WIRED)
@pytest.mark.parametrize("width", [1, 4, 12])
def test_an_outline_has_its_width_and_no_cracks_under_any_transform(name, width):
    draw, corners = WIRED[name]
    for transform in random_transforms(width):
        covered, matrix = transformed(draw, *transform, width)
        expected = np.clip(width / 2 + 0.5 - distance_to_outline(corners @ matrix), 0, 1)
        assert (covered - expected).min() > -0.1
        # Where two far parts of an outline overlap, their soft edges add up.
        assert (covered - expected)[expected == 0].max() < 0.1


@pytest.mark.parametrize("width", [0, 0.25, 1, 2.5, 10])
@pytest.mark.parametrize("ratio", [1, 2])
def test_a_line_measures_its_width_in_logical_pixels(width, ratio):
    drawing = recorded(
        lambda: (
            setLineWidth(width),
            scale(1, 16),
            drawLine(BLACK, (-1, 0.002), BLACK, (1e9, 0.002)),
        )
    )
    pixels = offscreen().pixels([Layer(drawing, View((200, 200), ratio))])
    assert ink(pixels)[:, 150].sum() == pytest.approx(width * ratio, abs=0.2)


@pytest.mark.parametrize(
    "draw", [drawWiredSquare, drawWiredCircle, drawFilledPentagon, drawFilledCircle]
)
def test_a_translucent_shape_is_one_coat_of_paint(draw):
    covered = ink(picture(lambda: (setLineWidth(14), draw(RGB(0, 0, 0, 0.5), 0.7))))
    assert covered.max() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: drawLine(BLACK, (0.1, 0.1), BLACK, (0.1, 0.1)),
        lambda: drawLine(BLACK, (0, 0), BLACK, (1e-8, 1e-8)),
        lambda: drawArrow(BLACK, (0, 0), (0, 0)),
        lambda: drawFilledCircle(BLACK, 0),
        lambda: drawWiredCircle(BLACK, 0),
        lambda: drawFilledBox(BLACK, 1, 0),
        lambda: drawWiredBox(BLACK, 0, 0),
        lambda: drawFilledStar(BLACK, 0.5, 0),
        lambda: drawFilledPentagon(BLACK, 0),
        lambda: drawFilledTriangle(BLACK, (0, 0), (0.2, 0.1), (0.4, 0.2)),
        lambda: drawFilledPolygon(BLACK, []),
        lambda: (scale(0, 0), drawFilledCircle(BLACK, 1), drawFilledStar(BLACK, 1, 0.5)),
        lambda: (translate(1e30, 0), drawFilledCircle(BLACK, 1), drawText(BLACK, "far")),
    ],
)
def test_a_shape_of_no_size_draws_nothing(draw, capsys):
    assert not ink(rendered(lambda: (setLineWidth(8), draw()), View((200, 200)))).any()
    assert capsys.readouterr().err == ""


def test_a_huge_circle_keeps_a_clean_edge():
    covered = ink(picture(lambda: (translate(0, -1000), drawFilledCircle(BLACK, 1000))))
    assert covered.sum(axis=0) == pytest.approx(100.5, abs=0.1)


def test_an_arrow_ends_at_its_tip_with_a_wider_head():
    covered = ink(picture(lambda: drawArrow(BLACK, (-0.5, 0), (0.5, 0), 0.2))).sum(axis=0)
    assert covered[[49, 50, 100, 150]] == pytest.approx([0, 1, 1, 0], abs=0.01)
    assert covered[131] == pytest.approx(15, abs=1)


def test_the_background_colour_lies_behind_everything():
    pixels = picture(lambda: (drawFilledSquare(Colors.red, 1), setBackgroundColor(RGB(1, 2, 3))))
    assert [pixels[0, 0].tolist(), pixels[100, 100].tolist()] == [[1, 2, 3], [255, 0, 0]]


@pytest.mark.parametrize("radius", [0.015, 0.06])
def test_the_fast_paths_for_balls_change_no_pixel_visibly(radius):
    places = np.random.default_rng(5).uniform(-1.02, 1.02, (300, 2))

    def balls(between):
        for place in places:
            with transformation():
                translate(place)
                drawFilledCircle(RGB(255, 105, 180, 200), radius)
                between()
                drawWiredCircle(BLACK, radius + 0.001)

    apart = picture(lambda: balls(lambda: drawFilledBox(BLACK, 0, 0)))
    assert difference(picture(lambda: balls(lambda: None)), apart) <= 3


def test_any_mix_of_shapes_keeps_its_order(either_path):
    rng = np.random.default_rng(6)
    shapes = [drawFilledCircle, drawFilledSquare, drawFilledPentagon, drawFilledTriangle]
    shapes += [
        lambda color, size: drawFilledStar(color, size, size / 2),
        lambda c, s: drawText(c, "+", 9 * s),
    ]
    runs = [(rng.choice(shapes), rng.choice([1, 1, 1, 1, 300])) for _ in range(60)]
    calls = [shape for shape, length in runs for _ in range(length)]
    for last in (*rng.integers(len(calls), size=5), len(calls)):
        pixels = picture(
            lambda: [
                shape(RGB(n % 256, n // 256, 0), 0.05) for n, shape in enumerate(calls[:last], 1)
            ]
        )
        assert difference(pixels[100, 100], (last % 256, last // 256, 0)) == 0
        assert offscreen().renderer.draw_calls <= (
            2 * len(runs) if either_path == "software" else 2
        )


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_a_drawing_in_metres_or_nanometres_looks_the_same(unit):
    def draw(k):
        scale(1 / k, 1 / k)
        drawFilledBox(Colors.red, 1.8 * k, 0.4 * k)
        drawFilledStar(Colors.blue, 0.8 * k, 0.3 * k)
        drawWiredCircle(BLACK, 0.9 * k)
        drawFilledPentagon(Colors.gold, 0.2 * k)
        drawLine(BLACK, (0, 0), BLACK, (k, k))
        drawText(BLACK, "a", 0.3 * k)

    assert difference(picture(lambda: draw(unit)), picture(lambda: draw(1.0))) <= 2


@pytest.mark.parametrize("alpha", [1.0, 0.4])
@pytest.mark.parametrize("count", [7, 60, 3000])
def test_a_thick_curve_has_no_cracks_and_one_coat(count, alpha):
    x = np.linspace(-0.9, 0.9, count)
    points = np.column_stack([x, 0.5 * np.sin(7 * x)])
    covered = ink(picture(lambda: (setLineWidth(20), drawPolyline((0.0, 0.0, 0.0, alpha), points))))
    coarse = 100 * points[np.linspace(0, count - 1, min(count, 100)).astype(int)]
    distance = distance_to_outline(np.vstack([coarse, coarse[::-1]]))
    assert covered[distance < 9] == pytest.approx(alpha, abs=0.005)
    assert not covered[distance > 11].any()


@pytest.mark.parametrize("alpha", [1.0, 0.4])
def test_a_polyline_to_far_away_stays_on_its_line(alpha):
    points = [(-1e4, 0.5), (0.5, 0.5), (0.5, -1e4)]
    covered = ink(picture(lambda: (setLineWidth(4), drawPolyline((0.0, 0.0, 0.0, alpha), points))))
    for across in (covered[:100, :140].T, covered[60:, 100:]):
        assert across[:, 48:52] == pytest.approx(alpha, abs=0.1)
        assert across.sum(axis=1) == pytest.approx(4 * alpha, abs=0.1)


def test_a_line_too_costly_for_cells_still_has_no_cracks(monkeypatch):
    monkeypatch.setattr("glsim.render.outlines._MOST_STROKE_VISITS", 0)
    x = np.repeat(np.linspace(0, 1, 1000) ** 3 - 0.5, 2)
    covered = ink(
        picture(lambda: (setLineWidth(4), drawPolyline(BLACK, np.column_stack([x, 0 * x]))))
    )
    assert covered[98:102, 50:150].min() == 1
    assert covered[99, [46, 49, 150, 153]].tolist() == [0, 1, 1, 0]


def test_one_ring_among_many_dots_is_drawn():
    def draw():
        drawFilledCircles(BLACK, np.full((300, 2), 0.9), 0.01)
        drawWiredCircle(BLACK, 0.04)

    assert ink(picture(draw))[90:110, 90:110].sum() == pytest.approx(8 * np.pi, rel=0.05)


@pytest.mark.parametrize("radius", [0.1, 0.3, 0.6, 1.5])
def test_a_speck_has_about_the_ink_of_its_area(radius):
    places = np.dstack(np.mgrid[-0.9:0.9:0.1013, -0.9:0.9:0.1013]).reshape(-1, 2)
    covered = ink(
        picture(lambda: (setLineWidth(0), drawFilledCircles(BLACK, places, radius / 100)))
    )
    assert covered.sum() / len(places) == pytest.approx(np.pi * radius**2, rel=0.35, abs=0.025)


@pytest.mark.parametrize("name", WIRED)
@pytest.mark.parametrize("stretch", [1, 0.6])
def test_an_outline_thinner_than_a_pixel_fades(name, stretch):
    draw, corners = WIRED[name]
    covered, matrix = transformed(draw, 20, 1, stretch, width=0.2)
    length = np.hypot(*((corners - np.roll(corners, 1, axis=0)) @ matrix).T).sum()
    assert covered.max() < 0.4
    assert covered.sum() == pytest.approx(0.2 * length, rel=0.1)
